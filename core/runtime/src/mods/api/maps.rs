//! The rest of `game`: the maps and scripts of the pirate game, and of Pokemon Gold and Silver.

use mlua::Result;
use nineisles_gameboy::{Address, Memory};
use nineisles_mapscript::{
    Layout, Pointer, Target,
    maps::{Map, MapId},
    script::Instruction,
    text,
};
use nineisles_voyage::constants as game;

use super::{Library, refusal, to_lua};
use crate::{
    rooms::{Replacement, Rooms},
    shared::Shared,
};

/// The player's group, map, y and x in Gold and Silver, and their event flags.
const POKEMON_PLACE: u16 = 0xDA00;
const POKEMON_FLAGS: u16 = 0xD7B7;
const POKEMON_FLAG_COUNT: u16 = 2048;
const MAX_SCRIPT_LINES: usize = 200;
const MAP_WORK: u64 = 20_000;

#[derive(serde::Serialize)]
struct Whereabouts {
    #[serde(flatten)]
    map: MapId,
    x: u8,
    y: u8,
}

fn layout(shared: &Shared) -> Option<Layout> {
    Layout::identify(shared.machine.memory(Memory::Rom)).ok()
}

fn pokemon_byte(shared: &mut Shared, offset: u16) -> u8 {
    shared.machine.peek(Address { bank: Some(1), offset })
}

fn whereabouts(shared: &mut Shared) -> Option<Whereabouts> {
    if !shared.cartridge.is_nine_isles {
        layout(shared)?;
        let [group, number, y, x] = [0, 1, 2, 3].map(|index| pokemon_byte(shared, POKEMON_PLACE + index));
        return Some(Whereabouts { map: MapId { group, number }, x, y }).filter(|_| group != 0);
    }
    let (_, [group, number]) = shared.voyage()?.landing?;
    let spot = shared.machine.peek(shared.cartridge.symbols().get("wPlayerSpot")?);
    Some(Whereabouts { map: MapId { group, number }, x: spot % game::SPOT_ROW, y: spot / game::SPOT_ROW })
}

/// From `start` up to the first command that does not go on, with each text written out.
fn script(rom: &[u8], start: Pointer) -> Result<Vec<String>> {
    let (mut lines, mut at) = (Vec::new(), start);
    while lines.len() < MAX_SCRIPT_LINES {
        let instruction =
            Instruction::decode(rom, at).map_err(|fault| refusal(format!("the script at {start}: {fault}")))?;
        let words = |text| text::decode(rom, text).ok().map(|words| format!("\"{words}\""));
        lines.push(instruction.describe(|target, pointer| {
            (target == Target::Text).then(|| words(pointer)).flatten().unwrap_or(pointer.to_string())
        }));
        if instruction.command.is_last {
            break;
        }
        at = at.plus(instruction.size);
    }
    Ok(lines)
}

pub fn install(library: &Library) -> Result<()> {
    library.define("whereabouts", 500, |api, lua, ()| {
        let whereabouts = whereabouts(&mut api.shared());
        to_lua(lua, &whereabouts)
    })?;
    library.define("maps", 100, |api, _, ()| {
        Ok(layout(&api.shared()).map(|layout| layout.group_sizes.into_iter().map(u16::from).collect::<Vec<_>>()))
    })?;
    library.define("map", MAP_WORK, |api, lua, (group, number): (u8, u8)| {
        let shared = api.shared();
        let map = layout(&shared)
            .and_then(|layout| Map::read(shared.machine.memory(Memory::Rom), &layout, MapId { group, number }).ok());
        to_lua(lua, &map)
    })?;
    library.define("script", MAP_WORK, |api, _, pointer: mlua::Table| {
        let start = Pointer::new(pointer.raw_get("bank")?, pointer.raw_get("address")?);
        script(api.shared().machine.memory(Memory::Rom), start)
    })?;
    library.define("flag", 100, |api, _, flag: u16| {
        let shared = &mut *api.shared();
        let byte = match shared.cartridge.is_nine_isles {
            true => shared
                .record()
                .filter(|_| i32::from(flag) < game::FLAG_COUNT)
                .map(|record| record[usize::from(game::VOYAGE_FLAGS as u16 + flag / 8)]),
            false => layout(shared)
                .filter(|_| flag < POKEMON_FLAG_COUNT)
                .map(|_| pokemon_byte(shared, POKEMON_FLAGS + flag / 8)),
        };
        Ok(byte.map(|byte| byte >> (flag % 8) & 1 != 0))
    })?;
    library.define("replace", 100_000, |api, _, (label, source): (String, String)| {
        let replacement = Replacement { label, source };
        api.shared()
            .cartridge
            .is_this_build()
            .then_some(())
            .ok_or_else(|| refusal("only the built-in cartridge's rooms can be replaced"))?;
        let mut registry = api.register("game.replace")?;
        Rooms::check(&replacement).map(|()| registry.replacements.push(replacement)).map_err(refusal)
    })
}
