//! A game with the profile that fits its cartridge.

use std::{
    any::Any,
    ops::{Deref, DerefMut},
    rc::Rc,
};

use nineisles_gameboy::{Buttons, Config, Memory, RomError};
use nineisles_mapscript::Layout;
use nineisles_runtime::{
    Game,
    profile::{GameProfile, Services},
};
use nineisles_voyage::{CARTRIDGE, helm::Console};

use crate::{captains::CaptainRunner, nine_isles::NineIsles, other_games::OtherGame};

pub fn choose_profile(services: Services) -> Rc<dyn GameProfile> {
    let has_maps = Layout::identify(services.machine.borrow().memory(Memory::Rom)).is_ok();
    if NineIsles::recognizes(&services) {
        Rc::new(NineIsles::new(services))
    } else if has_maps {
        Rc::new(OtherGame::gold_or_silver(services))
    } else {
        Rc::new(OtherGame::any_cartridge(services))
    }
}

/// A [`Game`] that the bot and the tests can also play as a [`Console`].
pub struct LoadedGame(Game);

impl LoadedGame {
    /// Starts `rom`, or without one Nine Isles.
    pub fn new(rom: Option<&[u8]>, config: Config) -> Result<Self, RomError> {
        Game::new(rom.unwrap_or(CARTRIDGE.rom), config, choose_profile).map(LoadedGame)
    }

    fn nine_isles(&self) -> Option<&NineIsles> {
        (self.profile() as &dyn Any).downcast_ref()
    }

    /// Whether the cartridge is the built-in Nine Isles, and no other build of it.
    pub fn is_built_in(&self) -> bool {
        self.nine_isles().is_some_and(NineIsles::is_built_in)
    }

    /// What runs the rival captains, if the cartridge is Nine Isles.
    pub fn captain_runner(&self) -> Option<Rc<CaptainRunner>> {
        self.nine_isles().map(|profile| profile.captain_runner.clone())
    }
}

impl Deref for LoadedGame {
    type Target = Game;

    fn deref(&self) -> &Game {
        &self.0
    }
}

impl DerefMut for LoadedGame {
    fn deref_mut(&mut self) -> &mut Game {
        &mut self.0
    }
}

impl Console for LoadedGame {
    fn run_frame(&mut self, buttons: Buttons) {
        self.0.run_frame(buttons);
    }

    fn read(&mut self, address: u16) -> u8 {
        self.machine().read(address)
    }

    fn read_all(&mut self, address: u16, bytes: &mut [u8]) {
        self.machine().read_all(address, bytes);
    }
}
