//! Makes a passage, and deals with what it meets on the way.

use nineisles_gameboy::Buttons;
use nineisles_voyage::{
    Point,
    compass::{HEADINGS, bearing, distance, points_between},
    constants as game, gunnery,
    helm::Console,
    record::{Ship, ShipKind, Voyage},
};

pub use crate::bot::Temper;
use crate::{
    Bot, Stuck, gunner,
    pilot::{Way, cell_of, vertex_near},
};

/// Ten minutes.
const MAX_PASSAGE_FRAMES: usize = 36_000;
/// A fight in which nobody is hurt for this long is given up for a while.
const STALEMATE_FRAMES: usize = 900;
const BREAK_OFF_FRAMES: usize = 240;
const PIER_PIXELS: f64 = 20.0;
/// From a pier, to see where a guardian has got to.
const SORTIE_TILES: usize = 3;

/// How a passage ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passage {
    Done,
    Sunk,
}

impl<C: Console> Bot<'_, C> {
    fn is_quarry(&self, other: &Ship) -> bool {
        gunnery::is_afloat(other) && (other.kind != ShipKind::Merchant || self.temper == Temper::Plunder)
    }

    /// The heading that a storm or an enemy calls for, which may be to lie still.
    fn emergency(&mut self, voyage: &Voyage, ship: &Ship, course: usize) -> Option<Option<usize>> {
        let wind = usize::from(voyage.wind);
        if voyage.storm_waves > 0 {
            let is_coming = self.helm.byte("wStormWait") < 40;
            let lean = |&heading: &usize| points_between(heading, if is_coming { ship.heading.into() } else { course });
            return Some([wind, (wind + 4) % 8].into_iter().min_by_key(lean)).filter(|_| is_coming);
        }
        let mut enemies: Vec<Ship> = voyage.fleet.into_iter().flatten().filter(|other| self.is_quarry(other)).collect();
        enemies.sort_by_key(|other| gunnery::range(ship, other));
        let enemy = *enemies.first()?;
        match self.temper {
            Temper::Press => None,
            Temper::Suffer => Some(None),
            Temper::Flee => {
                let away = bearing(enemy.position, ship.position);
                let headings = [away, (away + 1) % 8, (away + 7) % 8].into_iter();
                Some(headings.min_by_key(|&heading| points_between(heading, wind).max(1)))
            }
            Temper::Fight | Temper::Plunder => {
                let is_in_reach =
                    gunnery::range(ship, &enemy) < 60 || self.waters.is_open(ship.position, enemy.position);
                let merits = (0..8).filter(|_| is_in_reach).map(|heading| {
                    let is_water = |pixel| self.waters.is_clear(vertex_near(pixel), 1);
                    (gunner::merit(voyage, ship, &enemies, heading, is_water), heading)
                });
                merits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| Some(best.1))
            }
        }
    }

    fn trigger(&self, voyage: &Voyage, ship: &Ship) -> Buttons {
        let afloat = || voyage.fleet.iter().flatten().filter(|other| gunnery::is_afloat(other));
        let nearest = afloat().min_by_key(|other| gunnery::range(ship, other));
        let has_target = nearest.is_some_and(|nearest| {
            afloat().any(|other| self.is_quarry(other) && gunnery::would_hit(ship, nearest, other))
        });
        if has_target && ship.reload <= 1 && !matches!(self.temper, Temper::Flee | Temper::Suffer) {
            Buttons::B
        } else {
            Buttons::NONE
        }
    }

    /// Sails for the vertex `goal` until `is_done`, and stands off and on there until then.
    pub fn sail(&mut self, goal: Point, mut is_done: impl FnMut(&mut Self) -> bool) -> Result<Passage, Stuck> {
        let goal_pixel = Point { x: goal.x * 8, y: goal.y * 8 };
        let no_passage = || Stuck::AtSea(cell_of(goal_pixel).x, cell_of(goal_pixel).y);
        let mut way = Way::new(vertex_near(self.helm.ship()), goal);
        let (mut hulls, mut last_blow, mut sortie) = ([0; 4], 0, 0..0);
        for frame in 0..MAX_PASSAGE_FRAMES {
            if is_done(self) {
                return Ok(Passage::Done);
            }
            let voyage = self.helm.voyage();
            let Some(ship) = voyage.ship.filter(|ship| ship.hull > 0) else { return Ok(Passage::Sunk) };
            let now = voyage.fleet.map(|other| other.map_or(0, |other| other.hull));
            if std::mem::replace(&mut hulls, now) != now || frame - last_blow > STALEMATE_FRAMES + BREAK_OFF_FRAMES {
                last_blow = frame;
            }

            let mut course = way.heading(&mut self.waters, ship.position).ok_or_else(no_passage)?;
            if distance(ship.position, goal_pixel) < PIER_PIXELS && !sortie.contains(&frame) {
                sortie = frame + 4..frame + 4 + 8 * SORTIE_TILES;
            }
            if sortie.contains(&frame) {
                course = (course + 4) % 8;
            }
            let is_stalemate = frame - last_blow > STALEMATE_FRAMES && self.temper != Temper::Suffer;
            let emergency = self.emergency(&voyage, &ship, course).filter(|_| !is_stalemate || voyage.storm_waves > 0);
            let helm = emergency.unwrap_or(Some(course)).map_or(Buttons::NONE, |heading| HEADINGS[heading]);
            self.helm.hold(helm | self.trigger(&voyage, &ship), 1);
        }
        Err(no_passage())
    }

    /// Whether the bar offers to dock or to land in `cell`.
    pub fn has_arrived(&mut self, cell: Point) -> bool {
        matches!(self.helm.byte("wPrompt"), game::PROMPT_DOCK | game::PROMPT_LAND) && cell_of(self.helm.ship()) == cell
    }

    /// Sails to a port, an isle or a treasure's islet, unless `turns_back`, and goes in.
    pub fn call_at(&mut self, cell: Point, mut turns_back: impl FnMut(&mut Self) -> bool) -> Result<Passage, Stuck> {
        let goal = self.waters.approach(cell);
        while self.helm.byte("wMode") == game::MODE_SEA && !turns_back(self) {
            if self.sail(goal, |bot| bot.has_arrived(cell) || turns_back(bot))? == Passage::Sunk {
                return Ok(Passage::Sunk);
            } else if self.has_arrived(cell) {
                self.helm.tap(Buttons::A);
                self.helm.await_input();
            }
            if self.helm.byte("wMode") == game::MODE_MERCHANT {
                self.helm.tap(Buttons::B);
                self.helm.await_input();
            }
        }
        Ok(Passage::Done)
    }
}
