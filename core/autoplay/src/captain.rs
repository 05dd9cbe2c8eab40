//! Decides where to go next, until the voyage is won or lost.

use nineisles_gameboy::Buttons;
use nineisles_voyage::{Build, Point, Seed, compass::distance, constants as game, helm::Console, record::Voyage};
use serde::Serialize;

use crate::{
    Bot, Stuck, Times,
    pilot::{Way, cell_of, vertex_near},
    purser,
    sailor::{Passage, Temper},
    timesheet::Timesheet,
};

const MAX_ERRANDS: usize = 300;
const RING_SIZE: usize = game::ISLES_PER_RING as usize;
/// How many upgrades it wants before each ring and the finale. It hunts for treasure until it has them.
const UPGRADES_WANTED: [usize; 4] = [0, 4, 6, 8];
const PORT_SEARCH_CELLS: usize = 14;
/// Shares of the hull: below the first it breaks off and runs for port, and below the second it starts nothing new.
const BREAKING_POINT: f64 = 0.35;
const SEAWORTHY: f64 = 0.8;

#[derive(Clone, Copy, PartialEq)]
pub enum Thrift {
    Spends,
    /// It repairs its ship, and neither trades nor upgrades.
    Hoards,
}

#[derive(Debug, Serialize)]
pub struct Report {
    pub seed: String,
    pub won: bool,
    /// From power-on.
    pub frames: u32,
    pub lag_frames: u16,
    #[serde(flatten)]
    pub times: Times,
    pub fragments: u8,
    pub sinkings: u8,
    pub ships_beaten: u8,
    pub upgrades: [u8; 4],
    pub dungeons: usize,
    /// How it lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
}

/// Plays from power-on, in the first slot. `tell` hears of each errand, with the frames so far.
pub fn play(
    console: &mut impl Console,
    build: &Build,
    seed: Seed,
    thrift: Thrift,
    tell: impl FnMut(u32, String),
) -> Report {
    let mut timesheet = Timesheet::new(console, build);
    let mut captain = Captain { bot: Bot::new(&mut timesheet, build, seed), thrift, tell, dungeons: 0 };
    let result = captain.voyage(seed);
    let (helm, dungeons) = (&mut captain.bot.helm, captain.dungeons);
    let (voyage, times) = (helm.voyage(), helm.console.times);
    let sunk = || format!("it sank for the third time, with {} fragments", voyage.fragments);
    Report {
        seed: seed.to_string(),
        won: result.is_ok() && voyage.is_won,
        frames: times.total(),
        lag_frames: helm.word("wLagFrames"),
        times,
        fragments: voyage.fragments,
        sinkings: voyage.sinkings,
        ships_beaten: voyage.ships_beaten,
        upgrades: voyage.upgrades,
        dungeons,
        cause: result.err().map(|stuck| stuck.to_string()).or((!voyage.is_won).then(sunk)),
    }
}

struct Captain<'a, 'b, C, T> {
    bot: Bot<'a, Timesheet<'b, C>>,
    thrift: Thrift,
    tell: T,
    dungeons: usize,
}

fn soundness(voyage: &Voyage) -> f64 {
    voyage.ship.map_or(0.0, |ship| f64::from(ship.hull) / f64::from(voyage.full_hull()))
}

impl<C: Console, T: FnMut(u32, String)> Captain<'_, '_, C, T> {
    fn voyage(&mut self, seed: Seed) -> Result<(), Stuck> {
        self.bot.helm.set_sail(seed)?;
        let mut has_just_docked = false;
        for _ in 0..MAX_ERRANDS {
            let voyage = self.bot.helm.voyage();
            let goal = voyage.treasure.unwrap_or(self.next_landing(&voyage));
            let needs_port = soundness(&voyage) < SEAWORTHY
                || voyage.ship.is_some_and(|ship| ship.tatters > 4 || ship.crew < 12)
                || self.thrift == Thrift::Spends && (purser::can_upgrade(&voyage) || self.wants_map(&voyage));
            let (cell, passage) = if needs_port && !has_just_docked {
                self.bot.temper = if soundness(&voyage) < 0.5 { Temper::Press } else { Temper::Fight };
                let port = self.choose_port(goal, soundness(&voyage) < 0.5)?;
                let passage = self.bot.call_at(port, |bot| {
                    if soundness(&bot.helm.voyage()) < BREAKING_POINT {
                        bot.temper = Temper::Press;
                    }
                    false
                });
                (port, passage?)
            } else {
                self.bot.temper = Temper::Fight;
                let least = BREAKING_POINT.min(soundness(&voyage) - 0.05);
                (
                    goal,
                    self.bot.call_at(goal, |bot| {
                        soundness(&bot.helm.voyage()) < least && soundness(&bot.helm.voyage()) > 0.0
                    })?,
                )
            };

            let mode = self.bot.helm.byte("wMode");
            has_just_docked = mode == game::MODE_PORT;
            let deed = match (passage, mode) {
                (Passage::Sunk, _) => self.turn_pages(game::MODE_WRECK).map(|()| "sank on the way to"),
                (_, game::MODE_PORT) => self.do_business().map(|()| "docked at"),
                (_, game::MODE_ASHORE) => self.bot.walk().map(|()| "went ashore at"),
                _ => Ok("turned back from"),
            }?;
            let after = self.bot.helm.voyage();
            self.dungeons += usize::from(voyage.treasure.is_some() && after.treasure.is_none());
            let (hull, gold) = (after.ship.map_or(0, |ship| ship.hull), after.gold);
            let state =
                format!("{} fragments, {gold} gold, hull {hull}, upgrades {:?}", after.fragments, after.upgrades);
            (self.tell)(self.bot.helm.console.times.total(), format!("{deed} {},{}: {state}", cell.x, cell.y));
            if after.is_won {
                return self.turn_pages(game::MODE_VICTORY);
            } else if self.bot.helm.byte("wMode") == game::MODE_LOGBOOK {
                return Ok(());
            }
        }
        Err(Stuck::Wandering(MAX_ERRANDS))
    }

    fn turn_pages(&mut self, mode: u8) -> Result<(), Stuck> {
        self.bot.helm.await_mode(mode, "its page")?;
        while self.bot.helm.byte("wMode") == mode {
            self.bot.helm.tap(Buttons::A);
            self.bot.helm.await_input();
        }
        Ok(())
    }

    /// The first stop on the shortest tour of what is left of the ring, which ends toward the next ring or home.
    fn next_landing(&mut self, voyage: &Voyage) -> Point {
        let (here, plots) = (cell_of(self.bot.helm.ship()), &self.bot.waters.plots);
        let rings = plots[1..].chunks(RING_SIZE).zip(voyage.plundered.chunks(RING_SIZE));
        let left =
            rings.map(|(isles, done)| isles.iter().zip(done).filter(|isle| !isle.1).map(|isle| *isle.0).collect());
        let rings: Vec<Vec<Point>> =
            left.chain([vec![plots[0]]]).filter(|ring: &Vec<Point>| !ring.is_empty()).collect();
        shortest_tour(here, &rings).1
    }

    fn wants_map(&self, voyage: &Voyage) -> bool {
        let is_short = purser::next_upgrade(voyage).0 < UPGRADES_WANTED[usize::from(voyage.fragments) / RING_SIZE];
        is_short && voyage.treasure.is_none() && voyage.gold >= purser::MAP_PRICE && !purser::can_upgrade(voyage)
    }

    /// The one that is least out of the way to `goal`, or in haste the nearest.
    fn choose_port(&mut self, goal: Point, is_urgent: bool) -> Result<Point, Stuck> {
        let (ship, fragments) = (self.bot.helm.ship(), self.bot.helm.voyage().fragments);
        let (here, waters) = (cell_of(ship), &mut self.bot.waters);
        let onward = |port: Point| distance(port, goal) * if is_urgent { 0.1 } else { 0.7 };
        for reach in [PORT_SEARCH_CELLS, 4 * PORT_SEARCH_CELLS] {
            let mut ports = waters.ports_around(here, reach);
            // With the chart whole, the home port is a landing.
            ports.retain(|&port| fragments < game::ISLE_COUNT || port != waters.plots[0]);
            ports.sort_by_key(|&port| (10.0 * (distance(here, port) + onward(port))) as usize);
            let sailed = ports.into_iter().take(3).filter_map(|port| {
                let tiles = Way::new(vertex_near(ship), waters.approach(port)).length(waters, ship)?;
                Some((tiles + (19.0 * onward(port)) as usize, port))
            });
            if let Some((_, port)) = sailed.min_by_key(|entry| entry.0) {
                return Ok(port);
            }
        }
        Err(Stuck::AtSea(here.x, here.y))
    }

    fn do_business(&mut self) -> Result<(), Stuck> {
        let spends = self.thrift == Thrift::Spends;
        if spends {
            self.bot.sell()?;
        }
        self.bot.refit(spends)?;
        let voyage = self.bot.helm.voyage();
        let wants_map = spends && self.wants_map(&voyage);
        self.bot.carouse(wants_map)?;
        if spends && !wants_map && voyage.fragments < game::ISLE_COUNT - 1 {
            self.bot.speculate()?;
        }
        Ok(self.bot.helm.choose("Set sail")?)
    }
}

/// Its length and its first stop. Each ring is finished before the next.
fn shortest_tour(from: Point, rings: &[Vec<Point>]) -> (f64, Point) {
    let Some((ring, later)) = rings.split_first() else { return (0.0, from) };
    let by_way_of = |&stop: &Point| {
        let rest: Vec<Point> = ring.iter().copied().filter(|&other| other != stop).collect();
        let rings: Vec<Vec<Point>> =
            Some(rest).filter(|rest| !rest.is_empty()).into_iter().chain(later.to_vec()).collect();
        (distance(from, stop) + shortest_tour(stop, &rings).0, stop)
    };
    ring.iter().map(by_way_of).min_by(|a, b| a.0.total_cmp(&b.0)).unwrap_or((0.0, from))
}
