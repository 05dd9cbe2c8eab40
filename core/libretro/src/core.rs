//! A game between a frontend's calls.

use std::{ffi::c_uint, path::Path};

use libretro_rs::sys::{RETRO_MEMORY_RTC, RETRO_MEMORY_SAVE_RAM, RETRO_MEMORY_SYSTEM_RAM, RETRO_MEMORY_VIDEO_RAM};
use nineisles_gameboy::{MAX_BOOT_ROM_SIZE, Memory, Model};
use nineisles_runtime::{Game, Pad, Places, Purpose, Report, files, settings};

use crate::{
    battery::Battery,
    blend::Blender,
    frontend::Frontend,
    input, link, memory_map, options,
    pace::{self, Pace},
};

const OUR_FOLDER: &str = "nineisles";

/// Second-instance run-ahead draws the picture with a copy of the library.
enum Role {
    /// RetroArch 1.14 loads the game into both alike. The second is then given a state before anything else.
    Undecided(Places),
    First,
    Second,
}

impl Role {
    /// Makes it the first, unless it has proved to be the second. Returns whether it is the first.
    fn decide(&mut self, game: &mut Game) -> bool {
        if let Role::Undecided(places) = self {
            game.connect(std::mem::take(places));
            *self = Role::First;
        }
        matches!(self, Role::First)
    }
}

pub struct Core {
    pub frontend: Frontend,
    pub game: Option<Game>,
    has_crashed: bool,
    role: Role,
    pace: Pace,
    battery: Battery,
    blender: Option<Blender>,
}

// SAFETY: the game's `Rc`s and Lua states are all inside it, and it is only reached whole, under a lock.
unsafe impl Send for Core {}

impl Core {
    pub const fn new() -> Self {
        Core {
            frontend: Frontend::new(),
            game: None,
            has_crashed: false,
            role: Role::First,
            pace: Pace::new(),
            battery: Battery::new(),
            blender: None,
        }
    }

    pub fn load(&mut self, rom: Option<&[u8]>, path: Option<&Path>) -> bool {
        self.unload();
        let started = match self.frontend.prepare() {
            true => Game::new(rom, options::config(&self.frontend)).map_err(|error| error.to_string()),
            false => Err("the frontend cannot show 32-bit colour".into()),
        };
        let Ok(mut game) = started.map_err(|cause| self.frontend.warn(&cause)) else { return false };
        if options::is_on(&self.frontend, &settings::BOOT_ROM)
            && let Err(cause) = self.insert_boot_rom(&mut game)
        {
            self.frontend.warn(&format!("starting without a boot ROM: {cause}"));
        }
        if let Some((rom, path)) = rom.zip(path) {
            files::symbols_of(rom, Some(path))
                .map_or_else(|cause| self.frontend.warn(&cause.to_string()), |symbols| game.set_symbols(symbols));
        }
        memory_map::declare(&self.frontend, &mut game.machine());
        self.role = Role::Undecided(self.places(path));
        self.game = Some(game);
        self.apply_options();
        true
    }

    fn places(&self, content: Option<&Path>) -> Places {
        let system = self.frontend.system_folder().map(|system| system.join(OUR_FOLDER));
        let beside = || content.and_then(Path::parent).filter(|folder| folder.is_absolute()).map(Path::to_path_buf);
        let saves = self.frontend.save_folder().or_else(beside).map(|saves| saves.join(OUR_FOLDER));
        // Under the system folder, `mods` is taken.
        let saves_folder = saves.or(system.as_ref().map(|system| system.join("saves")));
        Places {
            has_bundled_mods: true,
            mods_folder: system.map(|system| system.join("mods")),
            mod_files: vec![],
            saves_folder,
        }
    }

    fn insert_boot_rom(&self, game: &mut Game) -> Result<(), String> {
        let name = if game.machine().model() == Model::Dmg { "gb_bios.bin" } else { "gbc_bios.bin" };
        let path = self.frontend.system_folder().ok_or("there is no system folder")?.join(name);
        let explain = |cause: &dyn std::fmt::Display| format!("{}: {cause}", path.display());
        let boot_rom = files::read_up_to(&path, MAX_BOOT_ROM_SIZE).map_err(|cause| explain(&cause))?;
        game.insert_boot_rom(&boot_rom).map_err(|cause| explain(&cause))
    }

    fn apply_options(&mut self) {
        let Some(game) = &mut self.game else { return };
        game.set_colors(options::config(&self.frontend).colors);
        let [blends, has_stick, allows_opposites] =
            [settings::FRAME_BLENDING, settings::STICK, settings::OPPOSITE_DIRECTIONS]
                .map(|setting| options::is_on(&self.frontend, &setting));
        self.blender = blends.then(Blender::default);
        self.frontend.input.is_stick_a_dpad = has_stick && !game.machine().has_tilt_sensor();
        self.frontend.input.allows_opposites = allows_opposites;
        self.frontend.input.menu_button = Pad::named(options::choice(&self.frontend, &settings::MENU_BUTTON));
        input::describe(&self.frontend);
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
        let game = self.game.take();
        let has_crashed = std::mem::take(&mut self.has_crashed);
        (self.pace, self.battery, self.blender) = (Pace::new(), Battery::new(), None);
        if let Some(mut game) = game {
            if has_crashed {
                game.settle()
            } else {
                game.close()
            }
            pass_on_reports(&mut game, &self.frontend);
        }
    }

    pub fn crash(&mut self) {
        self.has_crashed = true;
        self.frontend.warn("the emulator has failed; reset the game or load a state");
    }

    pub fn reset(&mut self) {
        if let Some(game) = &mut self.game {
            game.reset();
            self.has_crashed = false;
        }
    }

    pub fn run(&mut self) {
        if options::have_changed(&self.frontend) {
            self.apply_options();
        }
        let (pad, stick) = self.frontend.input.read();
        let Some(game) = &mut self.game else { return };
        if !self.has_crashed {
            self.battery.resume(&mut game.machine());
            let is_first = self.role.decide(game);
            self.pace.observe(&self.frontend, game, is_first);
            game.set_tilt(stick);
            game.run_frame(pad);
            self.battery.store(&mut game.machine());
        }
        pass_on_reports(game, &self.frontend);
        self.frontend.set_rumble(game.is_rumbling() && !self.has_crashed);
        let (picture, sound) = (game.picture(), game.sound());
        let picture = self.blender.as_mut().map_or(&*picture, |blender| blender.blend(&picture));
        self.frontend.present(picture, if self.has_crashed { &[] } else { &sound });
    }

    pub fn state_size(&self) -> usize {
        self.game.as_ref().map_or(0, |game| game.state_size() + link::SIZE)
    }

    pub fn save_state(&mut self, state: &mut [u8]) -> bool {
        let (size, purpose) = (self.state_size(), pace::purpose(&self.frontend));
        let Some(game) = self.game.as_mut().filter(|_| !self.has_crashed && state.len() >= size) else { return false };
        let (state, address) = state[..size].split_last_chunk_mut().expect("the size includes it");
        self.battery.resume(&mut game.machine());
        let is_first = self.role.decide(game);
        game.save_state(state, purpose);
        *address = if purpose == Purpose::SecondInstance && is_first { link::own_address() } else { [0; _] };
        true
    }

    pub fn load_state(&mut self, state: &[u8]) -> bool {
        let Some(game) = &mut self.game else { return false };
        let purpose = pace::purpose(&self.frontend);
        if purpose == Purpose::SecondInstance && !matches!(self.role, Role::First) {
            self.role = Role::Second;
            let address = state.get(game.state_size()..).and_then(<[u8]>::first_chunk);
            // SAFETY: the frontend says that the first instance has just made this state, and it outlives the second.
            address.and_then(|address| unsafe { link::to(address) }).into_iter().for_each(|link| game.follow(link));
        }
        self.role.decide(game);
        self.battery.resume(&mut game.machine());
        let has_loaded =
            game.load_state(state, purpose).map_err(|error| self.frontend.warn(&error.to_string())).is_ok();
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

/// The core's own screen shows them too, but RetroArch's messages stay legible for longer.
fn pass_on_reports(game: &mut Game, frontend: &Frontend) {
    for report in game.take_reports() {
        match report {
            Report::Printed(line) | Report::News(line) => frontend.log(&line),
            Report::ModFailed(cause) => frontend.warn(&format!("mod switched off: {cause}")),
            Report::Problem(cause) => frontend.warn(&cause),
        }
    }
}
