//! What the mods can reach.

use std::{collections::HashMap, sync::Arc};

use nineisles_gameboy::{GameBoy, Memory};
use nineisles_voyage::{
    CELL_COLUMNS, CELL_ROWS, Cell, Point, Seed, Surveyor, TileMap, WORLD_CELLS,
    battery::SaveRam,
    mailbox,
    record::{self, Voyage},
};

use crate::{
    captains::Captain,
    cartridge::Cartridge,
    gui::{Canvas, Overdrawn, Theme},
    outside::{Answer, Effect, Outside, Query},
    rooms::Rooms,
    session::Session,
    slot::{Shelf, Slot, SlotId, SlotInfo, Thumbnail, VoyageSummary},
    state,
    timer::{Conditions, Practice, Run},
};

const MAX_CELLS_OF_TILES: usize = 256;

/// What a mod has asked for that must wait for the end of the frame.
pub enum Request {
    Save(SlotId, String),
    Load(SlotId),
    /// Replaces the battery save, and turns the power off and on.
    ReplaceBattery(Arc<[u8]>),
    StartRun(String),
    Split(u32),
    EndRun(Run),
    Switch(String, bool),
    Reload,
    /// Gives a place of the fleet a captain, or takes its captain away.
    Appoint(usize, Option<Box<Captain>>),
}

/// The cartridge's generator, and what it has been asked.
pub struct World {
    seed: Seed,
    pub surveyor: Surveyor,
    cells: HashMap<Point, Cell>,
    /// For the last few cells asked about: whether each tile is solid.
    solids: HashMap<Point, Vec<bool>>,
}

impl World {
    pub fn cell(&mut self, at: Point) -> Cell {
        *self.cells.entry(at).or_insert_with(|| self.surveyor.describe(at))
    }

    pub fn is_solid(&mut self, pixel: Point) -> bool {
        let (x, y) = (pixel.x / 8, pixel.y / 8);
        let cell = Point { x: x / CELL_COLUMNS, y: y / CELL_ROWS };
        if self.solids.len() > MAX_CELLS_OF_TILES {
            self.solids.clear();
        }
        let draw = || {
            let is_solid = TileMap::solid_tiles();
            self.surveyor.draw(cell).1.iter().map(|&tile| is_solid[usize::from(tile)]).collect()
        };
        cell.x.max(cell.y) >= WORLD_CELLS
            || self.solids.entry(cell).or_insert_with(draw)[y % CELL_ROWS * CELL_COLUMNS + x % CELL_COLUMNS]
    }
}

pub struct Shared {
    pub machine: GameBoy,
    pub cartridge: Cartridge,
    pub session: Session,
    pub outside: Outside,
    pub rooms: Rooms,
    pub requests: Vec<Request>,
    pub theme: Theme,
    pub overdrawn: Overdrawn,
    /// The frame's picture is there to be drawn on.
    pub can_draw: bool,
    /// A cheat is on.
    pub is_cheating: bool,
    pub world: Option<World>,
}

impl Shared {
    pub fn canvas(&mut self) -> Canvas<'_> {
        Canvas::new(self.machine.picture_mut(), &mut self.overdrawn, self.theme)
    }

    pub fn record(&mut self) -> Option<&mut [u8; record::SIZE]> {
        mailbox::live_record(self.machine.memory_mut(Memory::Work)).filter(|_| self.cartridge.is_nine_isles)
    }

    pub fn is_at_sea(&self) -> bool {
        self.cartridge.is_nine_isles && mailbox::screen(self.machine.memory(Memory::Work)) == Some(mailbox::Screen::Sea)
    }

    pub fn voyage(&mut self) -> Option<Voyage> {
        self.record().map(|record| Voyage::decode(record))
    }

    /// That of the pirate game.
    pub fn save_ram(&self) -> Option<&SaveRam> {
        self.machine.memory(Memory::Save).try_into().ok().filter(|_| self.cartridge.is_nine_isles)
    }

    /// That of the voyage in play.
    pub fn world(&mut self) -> Option<&mut World> {
        let seed = record::seed(self.record()?);
        self.world.take_if(|world| world.seed != seed);
        Some(self.world.get_or_insert_with(|| World {
            seed,
            surveyor: Surveyor::new(seed),
            cells: HashMap::new(),
            solids: HashMap::new(),
        }))
    }

    pub fn running_run(&mut self) -> Option<&mut Run> {
        self.session.run.as_mut().filter(|run| !run.is_finished())
    }

    pub fn taint(&mut self, reason: Practice) {
        self.running_run().into_iter().for_each(|run| _ = run.conditions.practice.get_or_insert(reason));
    }

    /// Those of the run so far, with what only the outside knows.
    pub fn conditions(&mut self) -> Conditions {
        let Some(run) = &self.session.run else { return Conditions::default() };
        let own = run.conditions;
        match (!run.is_finished()).then(|| self.outside.ask(Query::Conditions { since: run.start })) {
            Some(Answer::Conditions(more)) => {
                Conditions { practice: own.practice.or(more.practice), pauses: own.pauses.saturating_add(more.pauses) }
            }
            _ => own,
        }
    }

    /// Takes the run away, and has it recorded if it was not over.
    pub fn abandon_run(&mut self) {
        let conditions = self.conditions();
        let run = self.session.run.take().filter(|run| !run.is_finished());
        self.requests.extend(run.map(|run| Request::EndRun(Run { conditions, ..run })));
    }

    pub fn unix_time(&mut self) -> i64 {
        if let Answer::Time(seconds) = self.outside.ask(Query::Time) { seconds } else { 0 }
    }

    /// Newest first.
    pub fn shelf(&mut self, shelf: Shelf) -> Arc<[u32]> {
        if let Answer::Numbers(numbers) = self.outside.ask(Query::Shelf(shelf)) { numbers } else { Arc::default() }
    }

    pub fn free_slot(&mut self, shelf: Shelf) -> SlotId {
        let listed = self.shelf(shelf).first().copied();
        let requested = self.requests.iter().filter_map(|request| match request {
            Request::Save(id, _) if id.shelf == shelf => Some(id.number),
            _ => None,
        });
        SlotId { shelf, number: requested.chain(listed).max().unwrap_or(0).saturating_add(1) }
    }

    pub fn snapshot(&self) -> Vec<u8> {
        let mut state = vec![0; state::size(self)];
        state::save(self, &mut state);
        state
    }

    /// The game as it is, without the menu. Only between frames.
    pub fn take_slot(&mut self, name: &str) -> Slot {
        let (menu, toast) = (self.session.menu.take(), self.session.toast.take());
        let thumbnail = menu.as_ref().map(|menu| menu.thumbnail.clone());
        let thumbnail = thumbnail.unwrap_or_else(|| Thumbnail::of(&self.canvas().clean_picture()));
        let (state, voyage) = (self.snapshot().into(), self.voyage());
        (self.session.menu, self.session.toast) = (menu, toast);
        let info = SlotInfo {
            name: name.into(),
            unix_time: self.unix_time(),
            frames: voyage.as_ref().map_or(self.session.frames, |voyage| voyage.frames.into()),
            voyage: voyage.map(|voyage| VoyageSummary {
                seed: voyage.seed.0,
                gold: voyage.gold,
                fragments: voyage.fragments,
            }),
            battery_sum: crc32fast::hash(self.machine.memory(Memory::Save)),
            thumbnail,
        };
        Slot { info: info.into(), state }
    }

    /// Puts `slot` on top of a shelf.
    pub fn shelve(&mut self, shelf: Shelf, slot: Slot) -> SlotId {
        let id = self.free_slot(shelf);
        self.outside.emit(Effect::Slot { id, slot: Some(slot), is_renaming: false });
        id
    }
}
