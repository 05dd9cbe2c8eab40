//! The autoplay bot, with a log of what it pressed and heard, and errands that set scenes for tests.

use std::ops::{Deref, DerefMut};

use nineisles_autoplay::sailor::Passage;
pub use nineisles_autoplay::{
    purser::{GOODS, prices},
    sailor::Temper,
};
use nineisles_gameboy::{Buttons, GameBoy, Memory, Model};
use nineisles_voyage::{
    Atlas, CARTRIDGE, CELL_COLUMNS, CELL_ROWS, CellKind, Point, Seed, Surveyor, TileMap, WORLD_CELLS,
    compass::distance,
    constants as game,
    helm::Console,
    mailbox::{Event, EventKind, Listener},
};
use rayon::prelude::*;

use crate::at_the_pier;

/// A console that keeps what was pressed, and what the mailbox said.
pub struct Logged {
    pub machine: GameBoy,
    pub presses: Vec<Buttons>,
    pub events: Vec<Event>,
    listener: Listener,
}

impl Logged {
    pub fn new(machine: GameBoy) -> Self {
        Logged { machine, presses: vec![], events: vec![], listener: Listener::default() }
    }
}

impl Console for Logged {
    fn run_frame(&mut self, buttons: Buttons) {
        self.machine.run_frame(buttons);
        self.presses.push(buttons);
        self.events.extend(self.listener.take_events(self.machine.memory(Memory::Work)));
    }

    fn read(&mut self, address: u16) -> u8 {
        self.machine.read(address)
    }

    fn read_all(&mut self, address: u16, bytes: &mut [u8]) {
        self.machine.read_all(address, bytes);
    }
}

pub struct World {
    pub atlas: Atlas,
    /// As the player sees it.
    pub map: TileMap,
}

impl World {
    pub fn of(seed: Seed) -> Self {
        let mut map = TileMap { rows: vec![[0; TileMap::WIDTH]; TileMap::HEIGHT] };
        map.rows.par_chunks_mut(CELL_ROWS).enumerate().for_each(|(y, rows)| {
            let mut surveyor = Surveyor::new(seed);
            for x in 0..WORLD_CELLS {
                for (row, tiles) in rows.iter_mut().zip(surveyor.dress(Point { x, y }).1.chunks(CELL_COLUMNS)) {
                    row[x * CELL_COLUMNS..][..CELL_COLUMNS].copy_from_slice(tiles);
                }
            }
        });
        World { atlas: Atlas::survey(seed), map }
    }

    /// Nearest to home first.
    pub fn places(&self, kind: CellKind) -> Vec<Point> {
        let mut places: Vec<Point> = self.atlas.places(kind).collect();
        places.sort_by(|&a, &b| distance(self.atlas.start, a).total_cmp(&distance(self.atlas.start, b)));
        places
    }

    pub fn console(&self, model: Model) -> Logged {
        Logged::new(at_the_pier(&CARTRIDGE, model, self.atlas.seed))
    }
}

pub type Player<'a> = nineisles_autoplay::Bot<'a, Logged>;

pub struct Bot<'a> {
    player: Player<'a>,
    pub world: &'a World,
}

impl<'a> Deref for Bot<'a> {
    type Target = Player<'a>;

    fn deref(&self) -> &Player<'a> {
        &self.player
    }
}

impl DerefMut for Bot<'_> {
    fn deref_mut(&mut self) -> &mut Self::Target {
        &mut self.player
    }
}

pub fn count(player: &Player, kind: EventKind) -> usize {
    player.helm.console.events.iter().filter(|event| event.kind == kind).count()
}

impl<'a> Bot<'a> {
    pub fn new(console: &'a mut Logged, world: &'a World) -> Self {
        Bot { player: Player::new(console, &CARTRIDGE, world.atlas.seed), world }
    }

    /// Sails for the vertex `goal` until `is_done`. Returns false if it sinks first.
    pub fn sail(&mut self, goal: Point, is_done: impl FnMut(&mut Player<'a>) -> bool) -> bool {
        self.player.sail(goal, is_done).unwrap() == Passage::Done
    }

    pub fn sail_into(&mut self, cell: Point, is_done: impl FnMut(&mut Player<'a>) -> bool) -> bool {
        self.sail(Point { x: cell.x * CELL_COLUMNS + 1, y: cell.y * CELL_ROWS + 1 }, is_done)
    }

    pub fn dock_at(&mut self, port: Point) {
        self.helm.hold(Buttons::NONE, 1);
        assert_eq!(self.call_at(port, |_| false).unwrap(), Passage::Done, "on the way to {port:?}");
        self.helm.await_mode(game::MODE_PORT, "port").unwrap();
    }

    /// Buys `item` in `shop`, `times` over.
    pub fn buy(&mut self, shop: &'static str, item: &'static str, times: usize) {
        self.helm.choose(shop).unwrap();
        (0..times).for_each(|_| self.helm.choose(item).unwrap());
        self.helm.tap(Buttons::B);
    }

    pub fn refit_and_leave(&mut self) {
        self.refit(false).unwrap();
        self.helm.choose("Set sail").unwrap();
    }

    /// Goes from port to port until `is_done`.
    pub fn cruise(&mut self, ports: &[Point], mut is_done: impl FnMut(&mut Player<'a>) -> bool) {
        for &port in ports.iter().cycle().take(60) {
            let berth = self.world.atlas.berth(port).unwrap();
            let is_near = |bot: &mut Player| distance(bot.helm.ship(), Point { x: berth.x * 8, y: berth.y * 8 }) < 16.0;
            self.sail(berth, |bot| is_done(bot) || is_near(bot));
            if is_done(self) {
                return;
            }
            self.dock_at(port);
            if self.temper == Temper::Suffer {
                self.helm.choose("Set sail").unwrap();
            } else {
                self.refit_and_leave();
            }
        }
        panic!("the cruise did not come to its end: {:?}", self.helm.console.events);
    }
}
