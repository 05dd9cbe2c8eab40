//! Fights a guardian: keeps off the marks of its attacks, and works into the place from which its rule lets a shot count.

use nineisles_voyage::{
    Point,
    compass::{STEPS, bearing, distance, offset, points_between},
    constants as game, gunnery,
    helm::{Console, Helm},
    mailbox::ShotKind,
    record::{Ship, Voyage},
};

use crate::gunner::{HORIZON_FRAMES, Weather, foresee, moved};

const DODGING_ROOM: f64 = 4.0;
const AIM_MARGIN: f64 = 4.0;
/// Of a charge, in pixels a frame.
const CHARGE_SPEED: f64 = 2.4;
/// A shot takes about this long to reach it.
const FLIGHT_FRAMES: u8 = 20;
const SAFE_RANGE: f64 = 46.0;

/// A guardian, as it shows on the screen.
pub struct Guardian {
    body: Ship,
    rule: u8,
    is_open: bool,
    faces_west: bool,
    /// The frames left of its warning, and then of its attack or its rest.
    warning: u8,
    lasts: u8,
    is_charging: bool,
    /// Each one's offset from the captain's ship, and its step.
    hazards: Vec<[f64; 4]>,
}

impl Guardian {
    pub fn seen(helm: &mut Helm<impl Console>, voyage: &Voyage, ship: &Ship) -> Option<Self> {
        let body = voyage.fleet[0].filter(|body| helm.byte("wGuardian") != 0 && gunnery::is_afloat(body))?;
        let bytes: [u8; (game::HAZARD_COUNT * game::HAZARD_SIZE) as usize] = helm.bytes("wHazards");
        let from_ship = |at: u8, own: usize| at.wrapping_sub(own as u8) as i8;
        let hazards = bytes.as_chunks().0.iter().take(helm.byte("wHazardCount").into()).map(|&[x, y, across, down]| {
            [from_ship(x, ship.position.x), from_ship(y, ship.position.y), across as i8, down as i8].map(f64::from)
        });
        let hazards = hazards.collect();
        Some(Guardian {
            body,
            rule: helm.byte("wGuardianRule"),
            is_open: helm.byte("wIsGuardianOpen") != 0,
            faces_west: helm.byte("wIsGuardianMirrored") != 0,
            warning: helm.byte("wGuardianTell"),
            lasts: helm.byte("wGuardianWait"),
            is_charging: helm.byte("wGuardianStep") == game::STEP_CHARGE,
            hazards,
        })
    }

    pub fn position(&self) -> Point {
        self.body.position
    }

    pub fn wanted_shot(&self) -> ShotKind {
        if self.rule == game::RULE_CHAIN { ShotKind::Chain } else { ShotKind::Round }
    }

    fn is_in_line(&self, ship: &Ship) -> bool {
        gunnery::miss(ship, &self.body, &self.body) < f64::from(game::GUARDIAN_REACH) - AIM_MARGIN
    }

    /// Whether a shot would count that was fired in `frames` from now.
    fn would_count(&self, frames: u8) -> bool {
        let is_winding_up = self.rule == game::RULE_INTERRUPT && self.warning > frames + FLIGHT_FRAMES;
        self.is_open || is_winding_up || self.rule == game::RULE_CHAIN
    }

    pub fn should_fire(&self, ship: &Ship) -> bool {
        self.would_count(0) && self.is_in_line(ship)
    }

    /// Where its rule wants the ship: at what range, and on what bearing from it if that matters.
    fn station(&self, wind: usize) -> (f64, Option<usize>) {
        match self.rule {
            game::RULE_ASTERN => (SAFE_RANGE, Some(if self.faces_west { 2 } else { 6 })),
            game::RULE_WINDWARD => (SAFE_RANGE, Some((wind + 4) % 8)),
            game::RULE_CLOSE => (f64::from(game::CLOSE_RANGE) - 10.0, None),
            game::RULE_FAR => (f64::from(game::FAR_RANGE) + 14.0, None),
            _ => (SAFE_RANGE, None),
        }
    }

    /// Whether a shot would count from `own`, as far as that depends on where the ship is.
    fn is_placed(&self, own: &Ship, wind: usize, frames: u8) -> bool {
        let range = gunnery::range(own, &self.body);
        match (self.rule, self.station(wind).1) {
            (_, Some(side)) => points_between(bearing(self.body.position, own.position), side) <= 1,
            (game::RULE_CLOSE, _) => range < game::CLOSE_RANGE.into(),
            (game::RULE_FAR, _) => range >= game::FAR_RANGE.into(),
            _ => self.would_count(frames),
        }
    }

    /// Whether an attack would find a ship that has gone `travelled` in `frame` frames.
    fn strikes(&self, ship: &Ship, travelled: [f64; 2], frame: u8) -> bool {
        let is_near = |[x, y]: [f64; 2], reach: u8| {
            (x - travelled[0]).abs().max((y - travelled[1]).abs()) < f64::from(reach) + DODGING_ROOM
        };
        let body: [f64; 2] = offset(ship.position, self.body.position).into();
        let Some(age) = frame.checked_sub(self.warning).filter(|&age| age <= self.lasts).map(f64::from) else {
            return is_near(body, game::GUARDIAN_BODY);
        };
        if self.is_charging {
            let ([x, y], (across, down)) = (body, STEPS[usize::from(self.body.heading)]);
            let run = age * CHARGE_SPEED / (across as f64).hypot(down as f64);
            return is_near([x + across as f64 * run, y + down as f64 * run], game::GUARDIAN_REACH);
        }
        is_near(body, game::GUARDIAN_BODY)
            || self
                .hazards
                .iter()
                .any(|[x, y, across, down]| is_near([x + across * age, y + down * age], game::HAZARD_REACH))
    }

    fn merit(
        &self,
        weather: &Weather,
        ship: &Ship,
        heading: Option<usize>,
        is_water: &mut impl FnMut(Point) -> bool,
    ) -> f64 {
        let (range, side) = self.station(weather.wind);
        let (mut merit, mut is_hit, mut has_fired) = (0.0, false, false);
        for (frame, own, travelled) in foresee(weather, ship, heading) {
            if frame % 4 == 0 && heading.is_some() && !is_water(own.position) {
                return merit - 40.0 - 3.0 * f64::from(HORIZON_FRAMES - frame);
            }
            if !is_hit && self.strikes(ship, travelled, frame) {
                (is_hit, merit) = (true, merit - 160.0 + f64::from(frame));
            }
            if !has_fired && frame >= ship.reload && self.is_placed(&own, weather.wind, frame) && self.is_in_line(&own)
            {
                (has_fired, merit) = (true, merit + 70.0 - f64::from(frame - ship.reload));
            }
            if frame == HORIZON_FRAMES / 2 {
                merit -= match side.map(|side| STEPS[side]) {
                    Some((x, y)) => {
                        let reach = range / (x as f64).hypot(y as f64);
                        distance(own.position, moved(self.body.position, [x as f64 * reach, y as f64 * reach]))
                    }
                    None => (distance(own.position, self.body.position) - range).abs(),
                };
            }
        }
        merit - heading.map_or(0, |heading| points_between(heading, ship.heading.into())) as f64
    }

    /// The heading to steer, or none to lie still.
    pub fn heading(&self, weather: &Weather, ship: &Ship, mut is_water: impl FnMut(Point) -> bool) -> Option<usize> {
        let is_safe_at_rest =
            || foresee(weather, ship, None).all(|(frame, _, travelled)| !self.strikes(ship, travelled, frame));
        if self.rule == game::RULE_STILL && gunnery::range(ship, &self.body) < 64 && is_safe_at_rest() {
            // A touch of the helm turns the ship without giving it way.
            let abeam = [2, 6].map(|points| (bearing(ship.position, self.body.position) + points) % 8);
            let abeam = abeam.into_iter().min_by_key(|&heading| points_between(heading, ship.heading.into()));
            return abeam.filter(|&heading| ship.velocity == [0, 0] && heading != usize::from(ship.heading));
        }
        let merits = (0..8).map(|heading| (self.merit(weather, ship, Some(heading), &mut is_water), heading));
        merits.max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }
}
