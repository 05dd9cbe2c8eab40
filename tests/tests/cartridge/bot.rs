//! A captain who presses buttons. It reads the console's RAM and the exported map, and writes nothing.

use nineisles_gameboy::{Buttons, GameBoy, Memory, Model};
use nineisles_tests::HEADINGS;
use nineisles_voyage::{
    Atlas, CARTRIDGE, CELL_COLUMNS, CELL_ROWS, CellKind, Point, Seed, TileMap, constants as game,
    helm::{Console, Helm},
    mailbox::{Event, EventKind, Listener},
    record::{Mood, Ship, ShipKind, Voyage},
};

use crate::{
    at_the_pier,
    pilot::{STEPS, Way, bearing, distance, offset},
};

pub const GOODS: [&str; 4] = ["Rum", "Silk", "Spice", "Cannon"];
const MAX_PASSAGE_FRAMES: usize = 40_000;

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
}

#[derive(Clone, Copy, PartialEq)]
pub enum Temper {
    Fight,
    /// Fights merchants too.
    Plunder,
    Flee,
    /// Lies still under fire.
    Suffer,
}

pub struct World {
    pub atlas: Atlas,
    pub map: TileMap,
}

impl World {
    pub fn of(seed: Seed) -> Self {
        let (atlas, map) = Atlas::survey_with_tiles(seed);
        World { atlas, map }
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

pub struct Bot<'a> {
    pub helm: Helm<'a, Logged>,
    pub world: &'a World,
    pub temper: Temper,
}

impl<'a> Bot<'a> {
    pub fn new(console: &'a mut Logged, world: &'a World) -> Self {
        Bot { helm: Helm::new(console, &CARTRIDGE), world, temper: Temper::Fight }
    }

    pub fn count(&self, kind: EventKind) -> usize {
        self.helm.console.events.iter().filter(|event| event.kind == kind).count()
    }

    fn fight(ship: Ship, enemy: Ship) -> Buttons {
        let (range, toward) = (distance(ship.position, enemy.position), bearing(ship.position, enemy.position));
        let to_starboard = (toward + 8 - usize::from(ship.heading)) % 8 < 4;
        // A volley flies three pixels a frame, and carries the ship's own way.
        let beam = STEPS[(usize::from(ship.heading) + if to_starboard { 2 } else { 6 }) % 8];
        let (speed, gap) =
            (if ship.heading.is_multiple_of(2) { 3.0 } else { 2.0 }, offset(ship.position, enemy.position));
        let closing = |axis: usize, beam: isize| {
            speed * beam as f64 + (f64::from(ship.velocity[axis]) - f64::from(enemy.velocity[axis])) / 32.0
        };
        let misses_by = |frames: u8| {
            (gap.0 - closing(0, beam.0) * f64::from(frames)).hypot(gap.1 - closing(1, beam.1) * f64::from(frames))
        };
        let would_hit = (0..22).any(|frames| misses_by(frames) < 7.0);
        let course = if range > 44.0 { toward } else { (toward + if to_starboard { 6 } else { 2 }) % 8 };
        HEADINGS[course] | if would_hit && enemy.mood != Mood::Submerged { Buttons::B } else { Buttons::NONE }
    }

    /// What a storm or an enemy calls for.
    fn emergency(&self, voyage: &Voyage) -> Option<Buttons> {
        let ship = voyage.ship?;
        if voyage.storm_waves > 0 {
            let turn = (voyage.wind + 8 - ship.heading) % 8;
            return Some(HEADINGS[usize::from(voyage.wind + if matches!(turn, 2..=6) { 4 } else { 0 }) % 8]);
        }
        let is_quarry = |other: &&Ship| {
            !matches!(other.mood, Mood::Struck | Mood::Sinking)
                && (other.kind != ShipKind::Merchant || self.temper == Temper::Plunder)
        };
        let enemy = *voyage
            .fleet
            .iter()
            .flatten()
            .filter(is_quarry)
            .min_by_key(|other| distance(ship.position, other.position) as u32)?;
        Some(match self.temper {
            Temper::Fight | Temper::Plunder => Self::fight(ship, enemy),
            Temper::Suffer => Buttons::NONE,
            Temper::Flee => {
                let away = bearing(enemy.position, ship.position);
                let points_off_wind =
                    |heading: &usize| ((heading + 12 - usize::from(voyage.wind)) % 8).abs_diff(4).max(1);
                HEADINGS[[away, away + 1, away + 7].into_iter().min_by_key(points_off_wind)? % 8]
            }
        })
    }

    /// Sails for the vertex `goal` until `is_done`. Returns false if it has to leave the sea first.
    pub fn sail(&mut self, goal: Point, mut is_done: impl FnMut(&mut Self) -> bool) -> bool {
        let (mut way, mut last_progress) = (None::<Way>, (0, Point::default()));
        for frame in 0..MAX_PASSAGE_FRAMES {
            if is_done(self) {
                return true;
            } else if self.helm.byte("wMode") != game::MODE_SEA {
                return false;
            }
            let (voyage, ship) = (self.helm.voyage(), self.helm.ship());
            if distance(ship, last_progress.1) > 16.0 || self.temper == Temper::Suffer {
                last_progress = (frame, ship);
            }
            if way.as_ref().and_then(|way| way.heading(ship)).is_none() {
                way = Some(Way::find(&self.world.map, Point { x: ship.x / 8, y: ship.y / 8 }, goal));
            }
            let course = HEADINGS[way.as_ref().and_then(|way| way.heading(ship)).expect("there is a way")];
            // A fight can pin it against the land. Then it makes for its goal for a while.
            if frame - last_progress.0 > 300 && voyage.storm_waves == 0 {
                for _ in 0..200 {
                    let heading = way.as_ref().and_then(|way| way.heading(self.helm.ship()));
                    self.helm.hold(heading.map_or(course, |heading| HEADINGS[heading]), 1);
                }
            }
            self.helm.hold(self.emergency(&voyage).unwrap_or(course), 1);
        }
        panic!("no passage to {goal:?}: {:?}", self.helm.voyage());
    }

    pub fn sail_into(&mut self, cell: Point, is_done: impl FnMut(&mut Self) -> bool) -> bool {
        self.sail(Point { x: cell.x * CELL_COLUMNS + 1, y: cell.y * CELL_ROWS + 1 }, is_done)
    }

    pub fn dock_at(&mut self, port: Point) {
        let has_arrived = |bot: &mut Self| {
            bot.helm.byte("wPrompt") == game::PROMPT_DOCK
                && bot.helm.bytes("wShipCellX") == [port.x as u8, port.y as u8]
        };
        assert!(self.sail(self.world.atlas.berth(port).unwrap(), has_arrived), "sunk on the way to {port:?}");
        self.helm.tap(Buttons::A);
        self.helm.await_mode(game::MODE_PORT, "port").unwrap();
    }

    /// Buys `item` in `shop`, `times` over.
    pub fn buy(&mut self, shop: &'static str, item: &'static str, times: usize) {
        self.helm.choose(shop).unwrap();
        (0..times).for_each(|_| self.helm.choose(item).unwrap());
        self.helm.tap(Buttons::B);
    }

    pub fn refit_and_leave(&mut self) {
        let ship = self.helm.voyage().ship.unwrap();
        self.buy("Shipyard", "Repair", usize::from(100 - ship.hull).div_ceil(10));
        self.buy("Shipyard", "Mend", 1);
        self.helm.choose("Set sail").unwrap();
    }

    /// Goes from port to port until `is_done`.
    pub fn cruise(&mut self, ports: &[Point], mut is_done: impl FnMut(&mut Self) -> bool) {
        for &port in ports.iter().cycle().take(60) {
            let berth = self.world.atlas.berth(port).unwrap();
            let is_near = |bot: &mut Self| distance(bot.helm.ship(), Point { x: berth.x * 8, y: berth.y * 8 }) < 16.0;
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

/// Each good's prices to buy and to sell, as the market's page shows them.
pub fn prices(helm: &mut Helm<impl Console>) -> [[u16; 2]; 4] {
    let page = helm.page();
    GOODS.map(|good| {
        let row =
            page.iter().find(|row| row[2..].starts_with(good)).unwrap_or_else(|| panic!("no {good} in {page:#?}"));
        [&row[9..12], &row[13..16]].map(|price| price.trim().parse().unwrap())
    })
}
