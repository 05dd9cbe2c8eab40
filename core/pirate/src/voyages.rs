//! The voyages in a running cartridge, and what the host keeps about them. In any other game there are none.

use std::cell::{Cell, RefCell, RefMut};

use nineisles_gameboy::{GameBoy, Memory};
use nineisles_runtime::Shared;
use nineisles_voyage::{
    ModdedRom,
    battery::SaveRam,
    journal::Journal,
    mailbox::{self, Listener, Screen, Terms},
    record::{self, Voyage},
};
use serde::{Deserialize, Serialize};

use crate::{captains::Fleet, world::World};

/// A voyage for the cartridge to start as soon as it can.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct PendingStart {
    pub slot: u8,
    pub seed: u32,
    pub is_rolled: bool,
    /// Version 3 of the game's data has these after the rest.
    #[serde(skip)]
    pub terms: Terms,
}

/// What the host follows of the game from frame to frame. It is in every save state.
#[derive(Default, Serialize, Deserialize)]
pub struct Tracking {
    pub listener: Listener,
    pub last_cell: Option<[u8; 2]>,
    pub pending_start: Option<PendingStart>,
    pub fleet: Fleet,
}

pub struct Voyages {
    /// There is none unless the cartridge is Nine Isles.
    machine: Option<Shared<GameBoy>>,
    pub tracking: RefCell<Tracking>,
    /// The slot of the voyage that was last started. It is in every save state from version 2 on.
    pub started_slot: Cell<Option<u8>>,
    /// The cartridge's events in this frame.
    pub events: RefCell<Vec<mailbox::Event>>,
    world: RefCell<Option<World>>,
    rom: RefCell<ModdedRom>,
}

impl Voyages {
    pub fn new(machine: Option<Shared<GameBoy>>) -> Self {
        let (tracking, started_slot, events, world, rom) = Default::default();
        Voyages { machine, tracking, started_slot, events, world, rom }
    }

    pub fn is_nine_isles(&self) -> bool {
        self.machine.is_some()
    }

    pub fn work_ram(&self) -> Option<RefMut<'_, [u8]>> {
        Some(RefMut::map(self.machine.as_ref()?.borrow_mut(), |machine| machine.memory_mut(Memory::Work)))
    }

    pub fn battery(&self) -> Option<RefMut<'_, SaveRam>> {
        let machine = self.machine.as_ref()?.borrow_mut();
        RefMut::filter_map(machine, |machine| machine.memory_mut(Memory::Save).try_into().ok()).ok()
    }

    /// The record of the voyage in play, as it stands this instant.
    pub fn record(&self) -> Option<RefMut<'_, [u8]>> {
        RefMut::filter_map(self.work_ram()?, mailbox::live_record).ok()
    }

    pub fn voyage(&self) -> Option<Voyage> {
        self.record().map(|record| Voyage::decode(&record))
    }

    /// A copy of the record, for what cannot borrow the machine.
    pub fn copy_of_record(&self) -> Option<Vec<u8>> {
        self.record().map(|record| record.to_vec())
    }

    /// There is none on the cartridge of release 0.1.0.
    pub fn journal(&self) -> Option<Journal> {
        self.record().filter(|record| record::version(record) > 1).map(|record| Journal::decode(&record))
    }

    /// The slot of the voyage in play, from 0.
    pub fn slot(&self) -> Option<u8> {
        mailbox::slot(&self.work_ram()?)
    }

    pub fn screen(&self) -> Option<Screen> {
        mailbox::screen(&self.work_ram()?)
    }

    pub fn is_at_sea(&self) -> bool {
        self.screen() == Some(Screen::Sea)
    }

    /// The world of the voyage in play.
    pub fn world(&self) -> Option<RefMut<'_, World>> {
        let seed = record::seed(&self.record()?);
        Some(RefMut::map(self.world.borrow_mut(), |world| {
            world.take_if(|world| world.seed != seed);
            world.get_or_insert_with(|| World::new(&self.rom.borrow(), seed))
        }))
    }

    /// The cartridge whose worlds are told of.
    pub fn rom(&self) -> ModdedRom {
        self.rom.borrow().clone()
    }

    pub fn set_rom(&self, rom: ModdedRom) {
        self.rom.replace(rom);
        self.world.take();
    }

    /// Passes over the events that the cartridge has posted so far.
    pub fn skip_events(&self) {
        if let Some(ram) = self.work_ram() {
            self.tracking.borrow_mut().listener.take_events(&ram);
        }
    }
}
