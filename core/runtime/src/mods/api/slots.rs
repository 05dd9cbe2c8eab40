//! `slots`

use std::sync::Arc;

use mlua::{Lua, Result, Table};
use nineisles_gameboy::Memory;
use nineisles_voyage::{Seed, battery};

use super::{Api, EFFECT_WORK, Library, gui::Pixels, refusal};
use crate::{
    outside::{Answer, Effect, Query},
    session::clipped,
    shared::Request,
    slot::{MAX_NAME_SIZE, Shelf, Slot, SlotId, SlotInfo, Thumbnail},
};

/// For whatever reads or writes a whole state.
const SLOT_WORK: u64 = 500_000;
const INFO_WORK: u64 = 10_000;
/// Other emulators and flash carts pad a save, or add a clock to it.
const MAX_PADDED_BATTERY: usize = (128 << 10) + 64;

fn id(text: &str) -> Result<SlotId> {
    text.parse().map_err(refusal)
}

/// A mod can fill only these shelves, and can overwrite only what the trash will keep.
fn target(api: &Api, text: Option<String>) -> Result<SlotId> {
    match text.as_deref().unwrap_or("saved") {
        name @ ("saved" | "auto" | "resume") => Ok(api.shared().free_slot(name.parse().map_err(refusal)?)),
        other => saved_id(other),
    }
}

fn saved_id(text: &str) -> Result<SlotId> {
    id(text)
        .ok()
        .filter(|id| id.shelf == Shelf::Saved)
        .ok_or_else(|| refusal(format!("{text:?} is not a slot of the shelf \"saved\"")))
}

fn info(api: &Api, lua: &Lua, text: String) -> Result<Option<Table>> {
    let (answer, table) = (api.shared().outside.ask(Query::SlotInfo(id(&text)?)), lua.create_table()?);
    match answer {
        Answer::SlotInfo(info) => {
            table.raw_set("name", info.name.as_str())?;
            table.raw_set("time", info.unix_time)?;
            table.raw_set("frames", info.frames)?;
            table.raw_set("seed", info.voyage.map(|voyage| Seed(voyage.seed).to_string()))?;
            table.raw_set("gold", info.voyage.map(|voyage| voyage.gold))?;
            table.raw_set("fragments", info.voyage.map(|voyage| voyage.fragments))?;
            table.raw_set(
                "has_same_battery",
                info.battery_sum == crc32fast::hash(api.shared().machine.memory(Memory::Save)),
            )?;
        }
        Answer::Failure(cause) => table.raw_set("damage", cause)?,
        _ => return Ok(None),
    }
    Ok(Some(table))
}

/// Writes a slot again, at `to` and perhaps with another name. Returns nothing if it cannot be read.
fn copy(api: &Api, from: SlotId, to: SlotId, name: Option<String>) -> Option<String> {
    let shared = &mut *api.shared();
    let Answer::Slot(Slot { info, state }) = shared.outside.ask(Query::Slot(from)) else { return None };
    let info = name.map_or(info.clone(), |name| {
        Arc::new(SlotInfo { name: clipped(&name, MAX_NAME_SIZE).into(), ..(*info).clone() })
    });
    shared.outside.emit(Effect::Slot { id: to, slot: Some(Slot { info, state }), is_renaming: from == to });
    Some(to.to_string())
}

fn import(api: &Api, file: &[u8]) -> std::result::Result<(), String> {
    let shared = &mut *api.shared();
    let size = shared.machine.memory(Memory::Save).len();
    if !shared.machine.has_battery() || size == 0 {
        return Err("This game has no battery save.".into());
    } else if !(size..=MAX_PADDED_BATTERY).contains(&file.len()) {
        return Err(format!("It has {} bytes, and this game's save has {size}.", file.len()));
    } else if shared.cartridge.is_nine_isles && !battery::is_ours(file) {
        return Err("It is not a Nine Isles save.".into());
    }
    shared.requests.push(Request::ReplaceBattery(file[..size].into()));
    Ok(())
}

fn outcome(result: std::result::Result<(), String>) -> (bool, Option<String>) {
    (result.is_ok(), result.err())
}

fn install_batteries(slots: &Library) -> Result<()> {
    slots.define("batteries", INFO_WORK, |api, _, ()| {
        Ok(if let Answer::Names(names) = api.shared().outside.ask(Query::Batteries) { names } else { vec![] })
    })?;
    slots.define("export_battery", SLOT_WORK, |api, _, ()| {
        let shared = &mut *api.shared();
        let save = Some(shared.machine.memory(Memory::Save).to_vec())
            .filter(|save| shared.machine.has_battery() && !save.is_empty());
        Ok(outcome(
            save.map(|save| shared.outside.emit(Effect::ExportBattery(save)))
                .ok_or("This game has no battery save.".into()),
        ))
    })?;
    slots.define("import_battery", SLOT_WORK, |api, _, name: String| {
        let is_listed =
            matches!(api.shared().outside.ask(Query::Batteries), Answer::Names(names) if names.contains(&name));
        let answer = if is_listed { api.shared().outside.ask(Query::Battery(name)) } else { Answer::Nothing };
        Ok(outcome(match answer {
            Answer::Bytes(file) => import(api, &file),
            Answer::Failure(cause) => Err(cause),
            _ => Err("There is no such file.".into()),
        }))
    })?;
    slots.define("restore_battery", SLOT_WORK, |api, _, text: String| {
        let answer = api.shared().outside.ask(Query::Slot(id(&text)?));
        let Answer::Slot(slot) = answer else { return Ok(outcome(Err("The slot cannot be read.".into()))) };
        Ok(outcome(
            crate::state::Parts::of(&slot.state)
                .map_err(|cause| cause.to_string())
                .and_then(|parts| import(api, parts.battery)),
        ))
    })
}

pub fn install(slots: &Library) -> Result<()> {
    slots
        .define("count", 2000, |api, _, shelf: String| Ok(api.shared().shelf(shelf.parse().map_err(refusal)?).len()))?;
    slots.define("id", 2000, |api, _, (shelf, index): (String, usize)| {
        let shelf = shelf.parse().map_err(refusal)?;
        Ok(api.shared().shelf(shelf).get(index.wrapping_sub(1)).map(|&number| SlotId { shelf, number }.to_string()))
    })?;
    slots.define("info", INFO_WORK, info)?;
    slots.define("draw", INFO_WORK, |api, _, (text, Pixels(x), Pixels(y)): (String, _, _)| {
        let Answer::SlotInfo(info) = api.shared().outside.ask(Query::SlotInfo(id(&text)?)) else { return Ok(()) };
        api.draw(0, |canvas| {
            Ok(canvas.image([x, y], Thumbnail::WIDTH, info.thumbnail.colors().map(|color| color | 0xFF << 24)))
        })
    })?;
    slots.define("save", SLOT_WORK, |api, _, (name, to): (String, Option<String>)| {
        let id = target(api, to)?;
        api.shared().requests.push(Request::Save(id, clipped(&name, MAX_NAME_SIZE).into()));
        Ok(id.to_string())
    })?;
    slots
        .define("load", SLOT_WORK, |api, _, text: String| Ok(api.shared().requests.push(Request::Load(id(&text)?))))?;
    slots.define("copy", SLOT_WORK, |api, _, (from, to, name): (String, _, _)| {
        Ok(copy(api, id(&from)?, target(api, to)?, name))
    })?;
    slots.define("rename", SLOT_WORK, |api, _, (text, name): (String, String)| {
        saved_id(&text).map(|id| copy(api, id, id, Some(name)).is_some())
    })?;
    slots.define("delete", 20 * EFFECT_WORK, |api, _, text: String| {
        Ok(api.shared().outside.emit(Effect::Slot { id: saved_id(&text)?, slot: None, is_renaming: false }))
    })?;
    install_batteries(slots)
}
