//! A game between a frontend's calls.

use std::ffi::c_uint;

use libretro_rs::sys::{RETRO_MEMORY_RTC, RETRO_MEMORY_SAVE_RAM, RETRO_MEMORY_SYSTEM_RAM, RETRO_MEMORY_VIDEO_RAM};
use nineisles_gameboy::{GameBoy, MAX_BOOT_ROM_SIZE, Memory, Model};
use nineisles_runtime::{Game, Report, files, find_mods, settings};

use crate::{battery::Battery, blend::Blender, frontend::Frontend, input, memory_map, options};

const MODS_FOLDER: &str = "nineisles/mods";

pub struct Core {
    pub frontend: Frontend,
    game: Option<Game>,
    has_crashed: bool,
    battery: Battery,
    blender: Option<Blender>,
}

// SAFETY: the game's `Rc`s and Lua states are all inside it, and it is only reached whole, under a lock.
unsafe impl Send for Core {}

impl Core {
    pub const fn new() -> Self {
        Core { frontend: Frontend::new(), game: None, has_crashed: false, battery: Battery::new(), blender: None }
    }

    pub fn load(&mut self, rom: Option<&[u8]>) -> bool {
        self.unload();
        let started = match self.frontend.prepare() {
            true => Game::new(rom, options::config(&self.frontend)).map_err(|error| error.to_string()),
            false => Err("the frontend cannot show 32-bit colour".into()),
        };
        let Ok(mut game) = started.map_err(|cause| self.frontend.warn(&cause)) else { return false };
        if options::is_on(&self.frontend, &settings::BOOT_ROM)
            && let Err(cause) = self.insert_boot_rom(&mut game.machine())
        {
            self.frontend.warn(&format!("starting without a boot ROM: {cause}"));
        }
        input::describe(&self.frontend);
        memory_map::declare(&self.frontend, &mut game.machine());
        if let Some(folder) = self.frontend.system_folder().map(|system| system.join(MODS_FOLDER)) {
            match find_mods(&folder) {
                Ok(mods) => mods.iter().for_each(|path| game.load_mod(path)),
                Err(cause) => self.frontend.warn(&format!("cannot read {}: {cause}", folder.display())),
            }
        }
        self.game = Some(game);
        self.apply_options();
        true
    }

    fn insert_boot_rom(&self, machine: &mut GameBoy) -> Result<(), String> {
        let name = if machine.model() == Model::Dmg { "gb_bios.bin" } else { "gbc_bios.bin" };
        let path = self.frontend.system_folder().ok_or("there is no system folder")?.join(name);
        let explain = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
        let boot_rom = files::read_up_to(&path, MAX_BOOT_ROM_SIZE).map_err(|cause| explain(&cause))?;
        machine.insert_boot_rom(&boot_rom).map_err(|cause| explain(&cause))
    }

    fn apply_options(&mut self) {
        let Some(game) = &mut self.game else { return };
        let mut machine = game.machine();
        machine.set_colors(options::config(&self.frontend).colors);
        let [blends, has_stick, allows_opposites] =
            [settings::FRAME_BLENDING, settings::STICK, settings::OPPOSITE_DIRECTIONS]
                .map(|setting| options::is_on(&self.frontend, &setting));
        self.blender = blends.then(Blender::default);
        self.frontend.input.is_stick_a_dpad = has_stick && !machine.has_tilt_sensor();
        self.frontend.input.allows_opposites = allows_opposites;
    }

    pub fn add_cheats(&mut self, codes: &str) {
        if let Some(Err(cause)) = self.game.as_mut().map(|game| game.add_cheats(codes)) {
            self.frontend.warn(&cause.to_string());
        }
    }

    pub fn clear_cheats(&mut self) {
        self.game.iter_mut().for_each(Game::clear_cheats);
    }

    pub fn unload(&mut self) {
        self.frontend.set_rumble(false);
        (self.game, self.has_crashed, self.battery, self.blender) = (None, false, Battery::new(), None);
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
        if options::have_changed(&self.frontend) {
            self.apply_options();
        }
        let (buttons, stick) = self.frontend.input.read();
        let Some(game) = &mut self.game else { return };
        if !self.has_crashed {
            self.battery.resume(&mut game.machine());
            game.machine().tilt(stick);
            game.run_frame(buttons);
            self.battery.store(&mut game.machine());
        }
        for report in game.take_reports() {
            match report {
                Report::Printed(line) => self.frontend.log(&line),
                Report::ModFailed(cause) => self.frontend.warn(&format!("mod switched off: {cause}")),
            }
        }
        let machine = game.machine();
        let picture = self.blender.as_mut().map_or(machine.picture(), |blender| blender.blend(machine.picture()));
        self.frontend.present(picture, if self.has_crashed { &[] } else { machine.sound() });
        self.frontend.set_rumble(machine.is_rumbling() && !self.has_crashed);
    }

    pub fn state_size(&self) -> usize {
        self.game.as_ref().map_or(0, Game::state_size)
    }

    pub fn save_state(&mut self, state: &mut [u8]) -> bool {
        let game = self.game.as_mut().filter(|game| !self.has_crashed && state.len() >= game.state_size());
        let Some(game) = game else { return false };
        self.battery.resume(&mut game.machine());
        game.save_state(state);
        true
    }

    pub fn load_state(&mut self, state: &[u8]) -> bool {
        let Some(game) = &mut self.game else { return false };
        self.battery.resume(&mut game.machine());
        let has_loaded = game.load_state(state).map_err(|error| self.frontend.warn(&error.to_string())).is_ok();
        if has_loaded {
            self.has_crashed = false;
            self.battery.state_has_loaded(&mut game.machine());
            self.blender.iter_mut().for_each(Blender::forget);
        }
        has_loaded
    }

    /// It keeps its address and size until the game is unloaded. Only the clock file is no longer offered once read.
    pub fn memory(&mut self, id: c_uint) -> Option<*mut [u8]> {
        let mut machine = self.game.as_mut()?.machine();
        let memory = match id {
            RETRO_MEMORY_SAVE_RAM if machine.has_battery() => Memory::Battery,
            RETRO_MEMORY_RTC if machine.has_clock() => return self.battery.foreign_clock().map(std::ptr::from_mut),
            RETRO_MEMORY_SYSTEM_RAM => Memory::Work,
            RETRO_MEMORY_VIDEO_RAM => Memory::Video,
            _ => return None,
        };
        Some(std::ptr::from_mut(machine.memory_mut(memory))).filter(|memory| !memory.is_empty())
    }
}
