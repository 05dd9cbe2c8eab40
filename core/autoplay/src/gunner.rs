//! Chooses a heading in a fight, by picturing the next moments on each, and judges when to fire.
//!
//! The picture is rough: the ship turns and gathers way much as it really does, and the enemy holds its course.

use nineisles_voyage::{
    Point,
    compass::{STEPS, distance, points_between},
    constants as game,
    gunnery::would_hit,
    kinds::Relic,
    record::{Ship, ShipKind, Voyage},
    rules,
};

pub const HORIZON_FRAMES: u8 = 44;
const ACCELERATION: i8 = game::ACCELERATION as i8;
const DODGING_ROOM: f64 = game::HIT_REACH as f64 + 3.0;
const FIGHTING_RANGE: f64 = 56.0;
/// Nearer than these, a loaded enemy cannot be dodged.
const POINT_BLANK: f64 = 44.0;
const JAWS: f64 = 30.0;

pub fn moved(from: Point, [x, y]: [f64; 2]) -> Point {
    Point { x: (from.x as f64 + x).round() as usize, y: (from.y as f64 + y).round() as usize }
}

/// How the captain's ship sails at present.
pub struct Weather {
    pub wind: usize,
    /// By the points from the wind to the heading, in 32nds of a pixel a frame.
    speeds: [f64; 8],
    turn_frames: u8,
}

impl Weather {
    /// `sailing_wind` is the row of the cartridge's speeds.
    pub fn of(voyage: &Voyage, sailing_wind: u8) -> Self {
        let rig = f64::from(rules::rig(voyage.outfit()) - voyage.ship.map_or(0, |ship| ship.tatters)) / 32.0;
        let least = if voyage.relics.contains(&Relic::Sweeps) { game::SWEEPS_SPEED } else { 0 };
        let speeds = rules::speeds(sailing_wind).map(|speed| f64::from(speed.max(least)) * rig);
        Weather { wind: voyage.wind.into(), speeds, turn_frames: rules::turn_frames(voyage.outfit()) }
    }
}

/// The ship in each of the next frames, and how far it has gone, if it steers `heading` or lets its sails go slack.
pub fn foresee(weather: &Weather, ship: &Ship, heading: Option<usize>) -> impl Iterator<Item = (u8, Ship, [f64; 2])> {
    let (mut own, mut travelled) = (*ship, [0.0; 2]);
    (1..=HORIZON_FRAMES).map(move |frame| {
        let to_turn = heading.map_or(0, |heading| (heading + 8 - usize::from(own.heading)) % 8);
        if frame % weather.turn_frames == 1 && to_turn != 0 {
            own.heading = (own.heading + if to_turn <= 4 { 1 } else { 7 }) % 8;
        }
        let step = STEPS[usize::from(own.heading)];
        let slant = if own.heading.is_multiple_of(2) { 1.0 } else { std::f64::consts::FRAC_1_SQRT_2 };
        let (speed, change) = match heading {
            Some(_) => (weather.speeds[points_between(own.heading.into(), weather.wind)] * slant, ACCELERATION),
            None => (0.0, 1),
        };
        for (axis, step) in [step.0, step.1].into_iter().enumerate() {
            own.velocity[axis] +=
                ((speed * step as f64) as i8).saturating_sub(own.velocity[axis]).clamp(-change, change);
            travelled[axis] += f64::from(own.velocity[axis]) / 32.0;
        }
        own.position = moved(ship.position, travelled);
        (frame, own, travelled)
    })
}

/// How well `heading` would serve against `enemies`, the nearest of which comes first.
pub fn merit(
    voyage: &Voyage,
    weather: &Weather,
    ship: &Ship,
    enemies: &[Ship],
    heading: usize,
    is_water: &mut impl FnMut(Point) -> bool,
) -> f64 {
    let (mut merit, mut has_fired) = (0.0, false);
    let mut shots: Vec<_> = voyage.fleet.iter().flatten().filter_map(|other| other.shot).collect();
    for (frame, own, travelled) in foresee(weather, ship, Some(heading)) {
        if frame % 4 == 0 && !is_water(own.position) {
            return merit - 30.0 - 4.0 * f64::from(HORIZON_FRAMES - frame);
        }

        shots.retain(|shot| {
            let gap = |axis: usize| {
                f64::from(shot.offset[axis]) + f64::from(shot.step[axis]) * f64::from(frame) - travelled[axis]
            };
            let is_hit = frame <= shot.frames && gap(0).abs().max(gap(1).abs()) < DODGING_ROOM;
            merit -= if is_hit { 100.0 } else { 0.0 };
            !is_hit
        });
        let later = |enemy: &Ship| Ship {
            position: moved(enemy.position, enemy.velocity.map(|speed| f64::from(speed) * f64::from(frame) / 32.0)),
            ..*enemy
        };
        for enemy in enemies.iter().map(later) {
            let reach = if enemy.kind == ShipKind::Monster { JAWS } else { POINT_BLANK };
            let is_ready = enemy.reload <= frame + 10 && enemy.kind != ShipKind::Merchant;
            merit -= if is_ready { 0.1 } else { 0.02 } * (reach - distance(own.position, enemy.position)).max(0.0);
            if !has_fired && frame >= ship.reload && would_hit(&own, &later(&enemies[0]), &enemy) {
                (has_fired, merit) = (true, merit + 70.0 - f64::from(frame - ship.reload));
            }
        }
        if frame == HORIZON_FRAMES / 2 {
            merit -= (distance(own.position, later(&enemies[0]).position) - FIGHTING_RANGE).abs();
        }
    }
    merit - points_between(heading, ship.heading.into()) as f64
}
