//! A game, frame by frame.

use std::{
    cell::{RefCell, RefMut},
    path::Path,
    rc::Rc,
};

use nineisles_gameboy::{Buttons, Config, GameBoy, RomError};
use nineisles_voyage::{CARTRIDGE, Symbols};

use crate::{
    CheatError, LoadError,
    cheats::Cheats,
    mods::{MAX_MODS, Mod},
    state,
};

/// Something for the user to read.
#[derive(Debug, PartialEq)]
pub enum Report {
    /// A mod called `print`.
    Printed(String),
    /// A mod has been switched off, and this is why.
    ModFailed(String),
}

/// What the mods can reach.
pub(crate) struct Shared {
    pub machine: GameBoy,
    pub symbols: Symbols,
    /// Buttons that mods hold down for the next frame.
    pub held: Buttons,
    pub reports: Vec<Report>,
}

pub struct Game {
    shared: Rc<RefCell<Shared>>,
    mods: Vec<Mod>,
    cheats: Cheats,
    is_nine_isles: bool,
}

impl Game {
    /// Starts `rom`, or without one the pirate game.
    pub fn new(rom: Option<&[u8]>, config: Config) -> Result<Self, RomError> {
        let rom = rom.unwrap_or(CARTRIDGE.rom);
        let is_nine_isles = rom == CARTRIDGE.rom;
        let symbols = if is_nine_isles { Symbols::parse(CARTRIDGE.symbols) } else { Symbols::default() };
        let shared = Shared { machine: GameBoy::new(rom, config)?, symbols, held: Buttons::NONE, reports: vec![] };
        Ok(Game { shared: Rc::new(RefCell::new(shared)), mods: vec![], cheats: Cheats::default(), is_nine_isles })
    }

    pub fn is_nine_isles(&self) -> bool {
        self.is_nine_isles
    }

    pub fn machine(&mut self) -> RefMut<'_, GameBoy> {
        RefMut::map(self.shared.borrow_mut(), |shared| &mut shared.machine)
    }

    /// Runs the mod at `path`. If it fails, now or later, the game goes on without it and a report says why.
    pub fn load_mod(&mut self, path: &Path) {
        let too_many = || Err(format!("{}: at most {MAX_MODS} mods can run at once", path.display()));
        match if self.mods.len() < MAX_MODS { Mod::load(path, &self.shared) } else { too_many() } {
            Ok(loaded) => self.mods.push(loaded),
            Err(cause) => self.shared.borrow_mut().reports.push(Report::ModFailed(cause)),
        }
    }

    /// Adds Game Genie and GameShark codes, joined by `+`. If one is bad, none is added.
    pub fn add_cheats(&mut self, codes: &str) -> Result<(), CheatError> {
        self.cheats.add(codes, &mut self.shared.borrow_mut().machine)
    }

    pub fn clear_cheats(&mut self) {
        self.cheats.clear(&mut self.shared.borrow_mut().machine);
    }

    pub fn run_frame(&mut self, buttons: Buttons) {
        self.cheats.hold(&mut self.shared.borrow_mut().machine);
        let held = std::mem::take(&mut self.shared.borrow_mut().held);
        self.machine().run_frame(buttons | held);
        self.mods.retain(|running| {
            running.on_frame().map_err(|cause| self.shared.borrow_mut().reports.push(Report::ModFailed(cause))).is_ok()
        });
    }

    /// The reports since the last call.
    pub fn take_reports(&mut self) -> Vec<Report> {
        std::mem::take(&mut self.shared.borrow_mut().reports)
    }

    /// The size of every save state of this game.
    pub fn state_size(&self) -> usize {
        state::size(&self.shared.borrow())
    }

    /// `state` must have `state_size` bytes or more.
    pub fn save_state(&self, state: &mut [u8]) {
        state::save(&self.shared.borrow(), state);
    }

    /// Changes nothing unless it succeeds.
    pub fn load_state(&mut self, state: &[u8]) -> Result<(), LoadError> {
        state::load(&mut self.shared.borrow_mut(), state)
    }
}
