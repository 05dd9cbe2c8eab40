//! A game between a frontend's calls.

use std::ffi::c_uint;

use libretro_rs::sys::{RETRO_MEMORY_SAVE_RAM, RETRO_MEMORY_SYSTEM_RAM, RETRO_MEMORY_VIDEO_RAM};
use nineisles_gameboy::Memory;
use nineisles_runtime::{Game, Report, find_mods};

use crate::{frontend::Frontend, input, memory_map, options};

const MODS_FOLDER: &str = "nineisles/mods";

pub struct Core {
    pub frontend: Frontend,
    game: Option<Game>,
    has_crashed: bool,
}

// SAFETY: the game's `Rc`s and Lua states are all inside it, and it is only reached whole, under a lock.
unsafe impl Send for Core {}

impl Core {
    pub const fn new() -> Self {
        Core { frontend: Frontend::new(), game: None, has_crashed: false }
    }

    pub fn load(&mut self, rom: Option<&[u8]>) -> bool {
        self.unload();
        let started = match self.frontend.prepare() {
            true => Game::new(rom, options::config(&self.frontend)).map_err(|error| error.to_string()),
            false => Err("the frontend cannot show 32-bit colour".into()),
        };
        let Ok(mut game) = started.map_err(|cause| self.frontend.warn(&cause)) else { return false };
        input::describe(&self.frontend);
        memory_map::declare(&self.frontend, &mut game.machine());
        if let Some(folder) = self.frontend.system_folder().map(|system| system.join(MODS_FOLDER)) {
            match find_mods(&folder) {
                Ok(mods) => mods.iter().for_each(|path| game.load_mod(path)),
                Err(cause) => self.frontend.warn(&format!("cannot read {}: {cause}", folder.display())),
            }
        }
        self.game = Some(game);
        true
    }

    pub fn unload(&mut self) {
        self.frontend.set_rumble(false);
        (self.game, self.has_crashed) = (None, false);
    }

    pub fn crash(&mut self) {
        self.has_crashed = true;
        self.frontend.warn("the emulator has failed; reset the game or load a state");
    }

    pub fn reset(&mut self) {
        if let Some(game) = &mut self.game {
            game.machine().reset();
            self.has_crashed = false;
        }
    }

    pub fn run(&mut self) {
        let buttons = self.frontend.input.read();
        let Some(game) = &mut self.game else { return };
        if options::have_changed(&self.frontend) {
            game.machine().set_colors(options::config(&self.frontend).colors);
        }
        if !self.has_crashed {
            game.run_frame(buttons);
        }
        for report in game.take_reports() {
            match report {
                Report::Printed(line) => self.frontend.log(&line),
                Report::ModFailed(cause) => self.frontend.warn(&format!("mod switched off: {cause}")),
            }
        }
        let machine = game.machine();
        self.frontend.present(machine.picture(), if self.has_crashed { &[] } else { machine.sound() });
        self.frontend.set_rumble(machine.is_rumbling() && !self.has_crashed);
    }

    pub fn state_size(&self) -> usize {
        self.game.as_ref().map_or(0, Game::state_size)
    }

    pub fn save_state(&self, state: &mut [u8]) -> bool {
        let game = self.game.as_ref().filter(|game| !self.has_crashed && state.len() >= game.state_size());
        game.map(|game| game.save_state(state)).is_some()
    }

    pub fn load_state(&mut self, state: &[u8]) -> bool {
        let Some(game) = &mut self.game else { return false };
        let has_loaded = game.load_state(state).map_err(|error| self.frontend.warn(&error.to_string())).is_ok();
        self.has_crashed &= !has_loaded;
        has_loaded
    }

    /// It keeps its address and size until the game is unloaded.
    pub fn memory(&mut self, id: c_uint) -> Option<*mut [u8]> {
        let mut machine = self.game.as_mut()?.machine();
        let memory = match id {
            RETRO_MEMORY_SAVE_RAM if machine.has_battery() => Memory::Save,
            RETRO_MEMORY_SYSTEM_RAM => Memory::Work,
            RETRO_MEMORY_VIDEO_RAM => Memory::Video,
            _ => return None,
        };
        Some(std::ptr::from_mut(machine.memory_mut(memory))).filter(|memory| !memory.is_empty())
    }
}
