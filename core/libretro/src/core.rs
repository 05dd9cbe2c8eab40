//! A game between a frontend's calls.

use std::{borrow::Cow, ffi::c_uint, path::Path};

use libretro_rs::sys::{RETRO_MEMORY_RTC, RETRO_MEMORY_SAVE_RAM, RETRO_MEMORY_SYSTEM_RAM, RETRO_MEMORY_VIDEO_RAM};
use nineisles_gameboy::{MAX_BOOT_ROM_SIZE, Memory, Model};
use nineisles_host::{DiskHost, files, thread_cpu_time};
use nineisles_pirate::LoadedGame;
use nineisles_runtime::{Game, Purpose, Report, host::Follower, settings};

use crate::{
    battery::Battery,
    blend::Blender,
    frontend::{Enlargement, Frontend},
    input::Input,
    keyboard,
    link::{self, TOKEN_SIZE},
    memory_map, options,
    pace::{self, Pace},
    places::Folders,
};

/// Second-instance run-ahead draws the picture with a copy of the library.
enum Role {
    /// RetroArch 1.14 loads the game into both alike. The second is then given a state before anything else.
    Undecided(Folders),
    /// A second instance finds the first by its token.
    First {
        token: u64,
    },
    Second,
}

impl Role {
    /// Makes it the first, unless it has proved to be the second. Returns the token of a first.
    ///
    /// The frontend copies the saves in after the game has loaded, so this comes at the first use of the machine.
    fn decide(&mut self, game: &mut Game, battery: &mut Battery) -> Option<u64> {
        if let Role::Undecided(folders) = self {
            game.connect(DiskHost::open(folders.places(), &game.name()));
            battery.open(game, folders.launcher());
            *self = Role::First { token: link::new_token() };
        }
        if let Role::First { token } = *self { Some(token) } else { None }
    }
}

pub struct Core {
    pub frontend: Frontend,
    pub input: Input,
    game: Option<LoadedGame>,
    /// As it was when the options were last applied.
    is_in_netplay: bool,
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
            input: Input::new(),
            game: None,
            is_in_netplay: false,
            has_crashed: false,
            role: Role::Second,
            pace: Pace::new(),
            battery: Battery::new(),
            blender: None,
        }
    }

    pub fn load(&mut self, rom: Option<&[u8]>, path: Option<&Path>) -> bool {
        self.unload();
        let started = match self.frontend.prepare() {
            true => LoadedGame::new(rom, options::config(&self.frontend)).map_err(|error| error.to_string()),
            false => Err("the frontend cannot show 32-bit colour".into()),
        };
        let Ok(mut game) = started.map_err(|cause| self.frontend.warn(&cause)) else { return false };
        if options::is_on(&self.frontend, &settings::BOOT_ROM)
            && let Err(cause) = self.insert_boot_rom(&mut game)
        {
            self.frontend.warn(&format!("starting without a boot ROM: {cause}"));
        }
        match path.filter(|_| rom.is_some()).map(files::symbols_beside) {
            Some(Ok(symbols)) => game.cartridge().offer_labels(Cow::Owned(symbols)),
            Some(Err(cause)) => self.frontend.warn(&cause.to_string()),
            None => {}
        }
        game.cartridge().file_stem.replace(path.and_then(files::stem));
        memory_map::declare(&self.frontend, &mut game.machine());
        self.role = Role::Undecided(Folders::ask(&self.frontend, path));
        self.game = Some(game);
        self.apply_options();
        true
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
        self.blender = options::is_on(&self.frontend, &settings::FRAME_BLENDING).then(Blender::default);
        self.input.set_layout(&self.frontend, options::layout(&self.frontend, game));
        self.is_in_netplay = game.is_in_netplay();
    }

    pub fn add_cheats(&mut self, codes: &str) {
        if let Some(Err(cause)) = self.game.as_mut().map(|game| game.add_cheats(codes)) {
            self.frontend.warn(&cause.to_string());
        }
    }

    pub fn clear_cheats(&mut self) {
        self.game.iter_mut().for_each(|game| game.clear_cheats());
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

    /// Runs a frame, for [`Self::present`] to pass on once the frontend has made any room that it needs.
    pub fn run(&mut self) -> Option<Enlargement> {
        let is_in_netplay = self.game.as_ref().is_some_and(|game| game.is_in_netplay());
        if options::have_changed(&self.frontend) || is_in_netplay != self.is_in_netplay {
            self.apply_options();
        }
        let (pad, stick) = self.input.read();
        let game = self.game.as_mut()?;
        if !self.has_crashed {
            let is_first = self.role.decide(game, &mut self.battery).is_some();
            self.pace.observe(&self.frontend, game, is_first);
            game.set_tilt(stick);
            if game.wants_devices() {
                let devices = keyboard::read(game, stick, |device, id| self.input.query(device, id));
                game.set_devices(devices);
            }
            Game::run_frame(game, pad);
            self.battery.count_frame();
        }
        // A second instance shows the pictures of the first, which has made room for them.
        game.with_picture(|picture| self.frontend.make_room_for(picture)).filter(|_| !matches!(self.role, Role::Second))
    }

    pub fn present(&mut self) {
        let Some(game) = &mut self.game else { return };
        pass_on_reports(game, &self.frontend);
        self.frontend.set_rumble(game.is_rumbling() && !self.has_crashed);
        game.with_picture(|picture| self.frontend.show(self.blender.as_mut().map_or(picture, |it| it.blend(picture))));
        if !self.has_crashed {
            self.frontend.play(&game.sound());
        }
    }

    pub fn state_size(&self) -> usize {
        self.game.as_ref().map_or(0, |game| game.state_size() + TOKEN_SIZE)
    }

    pub fn save_state(&mut self, state: &mut [u8]) -> bool {
        let (size, purpose) = (self.state_size(), pace::purpose(&self.frontend));
        let Some(game) = self.game.as_mut().filter(|_| !self.has_crashed && state.len() >= size) else { return false };
        if let Some(obstacle) = game.obstacle_to_saving(purpose) {
            self.frontend.warn(obstacle);
            return false;
        }
        let (state, end) = state[..size].split_last_chunk_mut().expect("the size includes it");
        let token = self.role.decide(game, &mut self.battery);
        game.save_state(state, purpose);
        *end = token.filter(|_| purpose == Purpose::SecondInstance).unwrap_or(0).to_le_bytes();
        true
    }

    pub fn load_state(&mut self, state: &[u8]) -> bool {
        let Some(game) = &mut self.game else { return false };
        let purpose = pace::purpose(&self.frontend);
        if purpose == Purpose::SecondInstance && matches!(self.role, Role::Undecided(_)) {
            self.role = Role::Second;
            let token = state.get(game.state_size()..).and_then(<[u8]>::first_chunk).copied().map(u64::from_le_bytes);
            if let Some(link) = token.and_then(link::to) {
                game.set_host(Box::new(Follower::new(link, thread_cpu_time)));
            }
        }
        let is_first = self.role.decide(game, &mut self.battery).is_some();
        if let Err(cause) = game.load_state(state, purpose) {
            self.frontend.warn(&cause.to_string());
            return false;
        }
        if is_first && purpose == Purpose::User {
            self.battery.state_has_loaded(game);
        }
        self.has_crashed = false;
        self.blender.iter_mut().for_each(Blender::forget);
        true
    }

    pub fn answer_follower(&self, asked_token: u64, question: &[u8]) -> Option<Vec<u8>> {
        let is_asked = matches!(self.role, Role::First { token } if token == asked_token);
        self.game.as_ref().filter(|_| is_asked).map(|game| game.answer_follower(question))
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
            Report::Printed(line) | Report::News(line) | Report::Remark(line) => frontend.log(&line),
            Report::ModFailed(cause) => frontend.warn(&format!("mod switched off: {cause}")),
            Report::Problem(cause) => frontend.warn(&cause),
            Report::Exit(status) => frontend.log(&format!("a script is done, with the status {status}")),
            Report::Speed(percent) => pace::set_speed(frontend, percent),
        }
    }
}
