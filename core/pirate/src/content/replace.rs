//! Leads the cartridge from one of its rooms or scripts to a mod's.

use nineisles_mapscript::{COMMANDS, Origin, Pointer, Target};
use nineisles_voyage::CARTRIDGE;

use super::draft::{Draft, far_pointer, pointer_to};

const FAR_JUMP_SIZE: usize = 4;
/// In a map's record. It keeps every seed from mirroring the replacement, or putting another layout in its place.
const NO_PUZZLE: u8 = 0;

/// The start of a map's record. Its lighting comes later.
pub fn record_of(room: Pointer, tileset: u8) -> [u8; 5] {
    let [bank, low, high] = far_pointer(room);
    [bank, tileset, NO_PUZZLE, low, high]
}

pub fn replace(draft: &mut Draft, label: &str, source: &str) -> Result<(), String> {
    let unknown = || format!("the cartridge has no room or script {label:?}; `nineisles scripts` lists them");
    let (old, book) = (pointer_to(label).ok_or_else(unknown)?, &draft.book);
    if let Some(map) = book.maps.values().find(|map| map.attributes == old) {
        let record = map.id.record(CARTRIDGE.rom, &book.layout).map_err(|fault| fault.to_string())?;
        let (tileset, room) = (map.tileset, draft.assemble(label, source)?);
        draft.write(record.offset(), &record_of(room, tileset));
        return Ok(());
    }
    book.origins.get(&(Target::Script, old)).ok_or_else(unknown)?;
    // Only the script's own text may be covered.
    let is_in_the_way = |(&(_, at), origin): (&(Target, Pointer), &Origin)| {
        (old.plus(1)..old.plus(FAR_JUMP_SIZE)).contains(&at)
            && !matches!(origin, Origin::Command { at, .. } if *at == old)
    };
    if book.origins.iter().any(is_in_the_way) || book.script(old).map(|(_, command)| command.size).sum::<usize>() < 3 {
        return Err(format!("{label} is too short to be replaced alone; replace its room"));
    }
    let far_jump = COMMANDS.iter().position(|command| command.name == "farsjump").unwrap_or_default();
    let [bank, low, high] = far_pointer(draft.assemble(label, source)?);
    draft.write(old.offset(), &[far_jump as u8, bank, low, high]);
    Ok(())
}
