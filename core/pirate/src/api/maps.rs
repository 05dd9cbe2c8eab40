//! The rest of `game`: the maps and scripts of the pirate game, and of Pokemon Gold and Silver.

use std::rc::Rc;

use mlua::{Lua, Result, Table, Value};
use nineisles_gameboy::{GameBoy, Memory};
use nineisles_mapscript::{
    Layout, Pointer, Target,
    maps::{Map, MapId},
    script::Instruction,
    text,
};
use nineisles_runtime::{Shared, mods::ModHandle};
use nineisles_sandbox::{refusal, to_lua};

use crate::{additions::ModAdditions, content::Piece, maps::Maps, room_check};

const MAX_SCRIPT_LINES: usize = 200;
const MAP_WORK: u64 = 20_000;
const PIECE_WORK: u64 = 100_000;

/// The commands from `start` up to the first command that does not go on, with each text written out.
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

pub struct MapsApi {
    pub handle: ModHandle,
    pub machine: Shared<GameBoy>,
    pub maps: Rc<dyn Maps>,
    pub additions: Rc<ModAdditions>,
    pub takes_content: bool,
}

impl MapsApi {
    fn layout(&self) -> Option<Layout> {
        Layout::identify(self.machine.borrow().memory(Memory::Rom)).ok()
    }

    fn map(&self, lua: &Lua, (group, number): (u8, u8)) -> Result<Value> {
        let read = |layout| Map::read(self.machine.borrow().memory(Memory::Rom), &layout, MapId { group, number }).ok();
        to_lua(lua, &self.layout().and_then(read))
    }

    fn script(&self, _: &Lua, pointer: Table) -> Result<Vec<String>> {
        let start = Pointer::new(pointer.raw_get("bank")?, pointer.raw_get("address")?);
        script(self.machine.borrow().memory(Memory::Rom), start)
    }

    /// `function` is the one that the mod has called.
    fn put_in(&self, function: &str, piece: Piece) -> Result<()> {
        if !self.takes_content {
            return Err(refusal(format!("{function} works only in the built-in cartridge")));
        }
        self.handle.check_is_loading(function)?;
        self.handle.meter.hold_memory(piece.size())?;
        for fault in room_check::faults(piece.try_out().map_err(refusal)?) {
            self.handle.complain(&fault);
        }
        self.additions.pieces.borrow_mut().push(piece);
        Ok(())
    }

    pub fn install(self, lua: &Lua) -> Result<()> {
        let game = self.handle.clone().library(lua, "game", self)?;
        game.define("whereabouts", 500, |api, lua, ()| to_lua(lua, &api.maps.whereabouts()))?;
        game.define("maps", 100, |api, _, ()| {
            Ok(api.layout().map(|layout| layout.group_sizes.into_iter().map(u16::from).collect::<Vec<_>>()))
        })?;
        game.define("map", MAP_WORK, Self::map)?;
        game.define("script", MAP_WORK, Self::script)?;
        game.define("flag", 100, |api, _, flag: u16| {
            Ok(api.maps.flag_byte(flag).map(|byte| byte >> (flag % 8) & 1 != 0))
        })?;
        game.define("replace", PIECE_WORK, |api, _, (label, source)| {
            api.put_in("game.replace", Piece::Replacement { label, source })
        })?;
        game.define("add_room", PIECE_WORK, |api, _, (beside, source)| {
            api.put_in("game.add_room", Piece::Room { beside, source })
        })?;
        game.define("add_landmark", PIECE_WORK, |api, _, (name, look, source)| {
            api.put_in("game.add_landmark", Piece::Landmark { name, look, source })
        })?;
        game.define("add_rumour", PIECE_WORK, |api, _, (subject, text)| {
            api.put_in("game.add_rumour", Piece::Rumour { subject, text })
        })
    }
}
