//! Fills the places that the cartridge keeps spare for rooms, landmarks and rumours.

use nineisles_mapscript::maps::{MapId, RECORD_SIZE};
use nineisles_voyage::{CARTRIDGE, constants as game, kinds::LandmarkKind, record::Subject};

use super::{
    draft::{Draft, far_pointer, pointer_to},
    replace::record_of,
    wording,
};
use crate::captains::name_of;

fn offset_of(label: &str) -> usize {
    pointer_to(label).expect("the cartridge has the label").offset()
}

/// The room is drawn for dungeons as `beside` is, at the same depth and with the same look.
pub fn room(draft: &mut Draft, beside: &str, source: &str) -> Result<(), String> {
    let dungeon_groups = game::FIRST_DUNGEON_GROUP..game::FIRST_DUNGEON_GROUP + game::PLAN_ROOMS;
    let model = draft.book.maps.values().find(|map| Some(map.attributes) == pointer_to(beside));
    let model = model.filter(|map| dungeon_groups.contains(&map.id.group));
    let model = model.ok_or(format!(
        "{beside:?} is no room of a dungeon, such as IsletSpit, UpperWatch, LowerLanes or VaultRiddle"
    ))?;
    let (id, tileset) = (model.id, model.tileset);
    let size_at = offset_of("Maps_GroupSizes") + usize::from(id.group - 1);
    let size = draft.rom[size_at];
    if size == CARTRIDGE.rom[size_at] + game::SPARE_ROOMS {
        return Err(format!("mods can add {} rooms at each depth of a dungeon", game::SPARE_ROOMS));
    }
    let record_at = |id: MapId| id.record(CARTRIDGE.rom, &draft.book.layout).map_err(|fault| fault.to_string());
    let (own, first) = (record_at(id)?.offset(), record_at(MapId { number: 1, ..id })?.offset());
    let (spare, room) = (first + RECORD_SIZE * usize::from(size), draft.assemble("room", source)?);
    draft.write(spare, &CARTRIDGE.rom[own..][..RECORD_SIZE]);
    draft.write(spare, &record_of(room, tileset));
    draft.write(size_at, &[size + 1]);
    Ok(())
}

/// It has the picture and the chart's icon of the landmark that is named `look`.
pub fn landmark(draft: &mut Draft, name: &str, look: &str, source: &str) -> Result<(), String> {
    let names = || LandmarkKind::all().map(LandmarkKind::name).collect::<Vec<_>>().join(", ");
    let model = LandmarkKind::all().find(|kind| kind.name().eq_ignore_ascii_case(look.trim()));
    let model = model.ok_or_else(|| format!("there is no landmark {look:?}; they are {}", names()))?;
    let count = draft.rom[offset_of("Landmarks_AddedCount")];
    if count == game::SPARE_LANDMARKS {
        return Err(format!("mods can add {count} landmarks"));
    }
    let entry_of =
        |code: u8| offset_of("Landmarks_Entries") + usize::from(code - 1) * usize::from(game::LANDMARK_ENTRY_SIZE);
    let (mut entry, code) = (wording::name(name)?, game::LANDMARK_KINDS + 1 + count);
    let icon = CARTRIDGE.rom[entry_of(model.code()) + entry.len()];
    entry.push(icon);
    // The last answer needs no `end` of its own.
    let scene = far_pointer(draft.assemble(name, &format!("{source}\n    end"))?);
    draft.write(entry_of(code), &entry);
    draft.write(offset_of("Scene_Scripts") + usize::from(code - 1) * scene.len(), &scene);
    draft.write(offset_of("Landmarks_Looks") + usize::from(count), &[model.code()]);
    draft.write(offset_of("Landmarks_AddedCount"), &[count + 1]);
    Ok(())
}

pub fn rumour(draft: &mut Draft, subject: &str, text: &str) -> Result<(), String> {
    let codes = &CARTRIDGE.rom[offset_of("Tavern_Rumour.subjects")..][..game::RUMOUR_SUBJECTS.into()];
    let subjects: Vec<String> = codes.iter().map(|&code| name_of(&Subject::from_code(code))).collect();
    let index = subjects.iter().position(|known| known.eq_ignore_ascii_case(subject.trim()));
    let index = index.ok_or_else(|| format!("a rumour is of one of {}, not {subject:?}", subjects.join(", ")))?;
    if text.contains("{port}") && codes[index] != Subject::Port.code() {
        return Err("only a rumour of a port can have {port}".into());
    }
    let (count, size) = (usize::from(game::TEMPLATES_PER_SUBJECT), usize::from(game::FLOW_LENGTH) + 1);
    let mut places = (index * count..).take(count).map(|place| offset_of("Rumours_Added") + place * size);
    let free = places.find(|&place| draft.rom[place] == 0);
    draft.write(free.ok_or(format!("mods can add {count} rumours of each subject"))?, &wording::rumour(text)?);
    Ok(())
}
