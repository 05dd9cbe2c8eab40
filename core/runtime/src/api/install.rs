//! Hands each table of the API the parts of the game that it needs.

use std::{any::Any, rc::Rc};

use mlua::{Lua, Result};

use super::{
    core::CoreApi, emu::EmuApi, globals::GlobalsApi, gui::GuiApi, input::InputApi, memory::MemoryApi, slots::SlotsApi,
    storage, timer::TimerApi,
};
use crate::{
    cartridge::Cartridge,
    host::MENU_MOD,
    mods::{ModHandle, Roster},
    profile::GameProfile,
    replay::Recorder,
    saves::{SaveKeeper, Snapshots},
    shared::Shared,
};

pub struct Api {
    pub parts: Rc<Snapshots>,
    pub cartridge: Rc<Cartridge>,
    pub keeper: Rc<SaveKeeper>,
    pub recorder: Shared<Recorder>,
    pub roster: Shared<Roster>,
    pub profile: Rc<dyn GameProfile>,
}

impl Api {
    /// Returns what the game's profile keeps for the mod.
    pub fn install(&self, lua: &Lua, handle: &ModHandle) -> Result<Rc<dyn Any>> {
        let Snapshots { machine, clock, controls, mod_table, referee, display, menu, screen, .. } = &*self.parts;
        GlobalsApi { handle: handle.clone(), mod_table: mod_table.clone() }.install(lua)?;
        EmuApi {
            handle: handle.clone(),
            machine: machine.clone(),
            cartridge: self.cartridge.clone(),
            clock: clock.clone(),
            screen: screen.clone(),
            referee: referee.clone(),
        }
        .install(lua)?;
        InputApi { controls: controls.clone(), referee: referee.clone() }.install(lua, handle)?;
        MemoryApi {
            handle: handle.clone(),
            machine: machine.clone(),
            cartridge: self.cartridge.clone(),
            referee: referee.clone(),
        }
        .install(lua)?;
        GuiApi::new(handle.clone(), screen.clone(), menu.clone()).install(lua)?;
        storage::install(lua, handle)?;
        TimerApi {
            handle: handle.clone(),
            referee: referee.clone(),
            display: display.clone(),
            mod_table: mod_table.clone(),
            recorder: self.recorder.clone(),
        }
        .install(lua)?;
        SlotsApi { handle: handle.clone(), keeper: self.keeper.clone(), screen: screen.clone() }.install(lua)?;
        if &*handle.name == MENU_MOD {
            CoreApi {
                handle: handle.clone(),
                roster: self.roster.clone(),
                mod_table: mod_table.clone(),
                menu: menu.clone(),
                referee: referee.clone(),
            }
            .install(lua)?;
        }
        self.profile.install(lua, handle)
    }
}
