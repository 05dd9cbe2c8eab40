//! Makes a passage, and deals with what it meets on the way.

use nineisles_gameboy::Buttons;
use nineisles_voyage::{
    Point,
    compass::{HEADINGS, STEPS, bearing, distance, points_between},
    constants as game, gunnery,
    helm::Console,
    mailbox::ShotKind,
    record::{Mood, Ship, ShipKind, Voyage},
};

pub use crate::bot::Temper;
use crate::{
    Bot, Stuck,
    duellist::Guardian,
    gunner::{self, Weather, moved},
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
/// If a current or a coast has held it for this long, it tries another heading.
const PROGRESS_FRAMES: usize = 120;
const TACK_FRAMES: usize = 80;
/// How far ahead it looks for patches, in pixels.
const LOOKOUT_PIXELS: [f64; 4] = [8.0, 16.0, 24.0, 32.0];
/// A spinner holds each heading for this long.
const SPIN_FRAMES: usize = 25;

/// How a passage ended.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passage {
    Done,
    Sunk,
    /// The coasts that are known shut the goal off.
    NoWay,
}

impl<C: Console> Bot<'_, C> {
    fn is_quarry(&self, other: &Ship) -> bool {
        match other.kind {
            _ if !gunnery::is_afloat(other) => false,
            ShipKind::Merchant => self.temper == Temper::Plunder,
            _ => other.mood != Mood::Calm,
        }
    }

    /// The heading that a storm or an enemy calls for, which may be to lie still.
    fn emergency(
        &mut self,
        voyage: &Voyage,
        ship: &Ship,
        guardian: Option<&Guardian>,
        course: usize,
    ) -> Option<Option<usize>> {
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
                let target = guardian.map_or(enemy.position, Guardian::position);
                (gunnery::range(ship, &enemy) < 60 || self.waters.is_open(ship.position, target)).then_some(())?;
                let weather = Weather::of(voyage, self.helm.byte("wSailingWind"));
                let mut is_water =
                    |pixel| self.waters.is_clear(vertex_near(pixel), 1) && !self.waters.is_harmful(pixel);
                if let Some(guardian) = guardian {
                    return Some(guardian.heading(&weather, ship, is_water));
                }
                let merits = (0..8)
                    .map(|heading| (gunner::merit(voyage, &weather, ship, &enemies, heading, &mut is_water), heading));
                merits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| Some(best.1))
            }
        }
    }

    /// Fires, or changes the shot: chain takes a merchant whole.
    fn trigger(&mut self, voyage: &Voyage, ship: &Ship, guardian: Option<&Guardian>) -> Buttons {
        let afloat = || voyage.fleet.iter().flatten().filter(|other| gunnery::is_afloat(other));
        let Some(nearest) = afloat().min_by_key(|other| gunnery::range(ship, other)) else { return Buttons::NONE };
        if !self.is_quarry(nearest) || matches!(self.temper, Temper::Flee | Temper::Suffer) {
            return Buttons::NONE;
        }
        let for_ship = if nearest.kind == ShipKind::Merchant { ShotKind::Chain } else { ShotKind::Round };
        if self.helm.byte("wChosenShot") != guardian.map_or(for_ship, Guardian::wanted_shot).code() {
            return if self.frames_at_sea.is_multiple_of(8) { Buttons::SELECT } else { Buttons::NONE };
        }
        let has_target = guardian.map_or_else(
            || afloat().any(|other| self.is_quarry(other) && gunnery::would_hit(ship, nearest, other)),
            |guardian| guardian.should_fire(ship),
        );
        // A fresh press fires at once, where a held button waits for a ship to be abeam.
        if has_target && ship.reload <= 1 && !self.is_firing { Buttons::B } else { Buttons::NONE }
    }

    /// The nearest heading to `course` that tacks into the wind and keeps off harmful patches, where there is room.
    fn trim(&mut self, voyage: &Voyage, ship: &Ship, course: usize) -> usize {
        let side = if (self.frames_at_sea / TACK_FRAMES).is_multiple_of(2) { 1 } else { 7 };
        let is_in_irons =
            points_between(course, voyage.wind.into()) == 4 && self.helm.byte("wSailingWind") < game::WIND_CALM;
        let turns = if is_in_irons { [side, 8 - side, 0] } else { [0, side, 8 - side] };
        let is_fair = |&heading: &usize| {
            let (x, y) = STEPS[heading];
            let mut ahead =
                LOOKOUT_PIXELS.iter().map(|pixels| moved(ship.position, [x as f64 * pixels, y as f64 * pixels]));
            ahead.all(|pixel| {
                !self.waters.is_harmful(pixel) && (heading == course || self.waters.is_clear(vertex_near(pixel), 2))
            })
        };
        turns.into_iter().map(|turn| (course + turn) % 8).find(is_fair).unwrap_or(course)
    }

    /// The heading for `goal`, by a way that is worked out afresh when a new coast lies across it.
    fn course(&mut self, goal: Point, ship: Point) -> Option<usize> {
        let mut way =
            self.way.take().filter(|way| way.goal == goal).unwrap_or_else(|| Way::new(vertex_near(ship), goal));
        if self.waters.take_new_coast() && !way.is_sound(&mut self.waters, ship) {
            way = Way::new(vertex_near(ship), goal);
        }
        let heading = way.heading(&mut self.waters, ship);
        self.way = Some(way);
        heading
    }

    /// Sails for the vertex `goal` until `is_done`, and stands off and on there until then.
    pub fn sail(&mut self, goal: Point, mut is_done: impl FnMut(&mut Self) -> bool) -> Result<Passage, Stuck> {
        let goal_pixel = Point { x: goal.x * 8, y: goal.y * 8 };
        let (mut sortie, mut last_place, mut is_held) = (0..0, Point::default(), false);
        for frame in 0..MAX_PASSAGE_FRAMES {
            match self.helm.byte("wMode") {
                game::MODE_RELICS => self.choose_relic()?,
                game::MODE_LOADING => self.helm.await_input(),
                _ => {}
            }
            if is_done(self) {
                return Ok(Passage::Done);
            }
            let voyage = self.helm.voyage();
            let Some(ship) = voyage.ship.filter(|ship| ship.mood != Mood::Sinking) else { return Ok(Passage::Sunk) };
            self.frames_at_sea += 1;
            let hulls = voyage.fleet.map(|other| other.map_or(0, |other| other.hull));
            if std::mem::replace(&mut self.hulls, hulls) != hulls
                || self.frames_at_sea - self.last_blow > STALEMATE_FRAMES + BREAK_OFF_FRAMES
            {
                self.last_blow = self.frames_at_sea;
            }
            let Some(mut course) = self.course(goal, ship.position) else { return Ok(Passage::NoWay) };
            if distance(ship.position, goal_pixel) < PIER_PIXELS && !sortie.contains(&frame) {
                sortie = frame + 4..frame + 4 + 8 * SORTIE_TILES;
            }
            course = if sortie.contains(&frame) { (course + 4) % 8 } else { self.trim(&voyage, &ship, course) };

            if frame % PROGRESS_FRAMES == 0 {
                is_held = distance(std::mem::replace(&mut last_place, ship.position), ship.position) < 8.0;
            }
            if is_held && frame % PROGRESS_FRAMES < PROGRESS_FRAMES / 2 {
                course = (course + 1 + frame / PROGRESS_FRAMES % 7) % 8;
            }

            let guardian = Guardian::seen(&mut self.helm, &voyage, &ship);
            let is_stalemate = self.frames_at_sea - self.last_blow > STALEMATE_FRAMES && self.temper != Temper::Suffer;
            let emergency = self
                .emergency(&voyage, &ship, guardian.as_ref(), course)
                .filter(|_| !is_stalemate || voyage.storm_waves > 0);
            let buttons = if self.spins && self.helm.byte("wIsFighting") != 0 && self.helm.byte("wIsDuelling") != 0 {
                HEADINGS[self.frames_at_sea / SPIN_FRAMES % 8] | Buttons::B
            } else {
                let helm = emergency.unwrap_or(Some(course)).map_or(Buttons::NONE, |heading| HEADINGS[heading]);
                helm | self.trigger(&voyage, &ship, guardian.as_ref())
            };
            self.is_firing = buttons.0 & Buttons::B.0 != 0;
            self.helm.hold(buttons, 1);
        }
        Err(Stuck::AtSea(cell_of(goal_pixel).x, cell_of(goal_pixel).y))
    }

    /// Whether the bar offers to dock, to land or to look in `cell`.
    pub fn has_arrived(&mut self, cell: Point) -> bool {
        let is_offered =
            matches!(self.helm.byte("wPrompt"), game::PROMPT_DOCK | game::PROMPT_LAND | game::PROMPT_VISIT);
        is_offered && cell_of(self.helm.ship()) == cell
    }

    /// Sails to a port, an isle, a treasure's islet or a landmark, unless `turns_back`, and goes in.
    pub fn call_at(&mut self, cell: Point, mut turns_back: impl FnMut(&mut Self) -> bool) -> Result<Passage, Stuck> {
        let goal = self.waters.approach(cell);
        while self.helm.byte("wMode") == game::MODE_SEA {
            let passage = self.sail(goal, |bot| bot.has_arrived(cell) || turns_back(bot))?;
            if passage != Passage::Done || !self.has_arrived(cell) {
                return Ok(passage);
            }
            self.helm.tap(Buttons::A);
            self.helm.await_input();
            if self.helm.byte("wMode") == game::MODE_MERCHANT {
                self.helm.tap(Buttons::B);
                self.helm.await_input();
            }
        }
        Ok(Passage::Done)
    }
}
