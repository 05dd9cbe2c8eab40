//! Predicts whether a broadside would hit. The rules and their numbers are the cartridge's, in `guns.asm`.

use nineisles_rom::constants as game;

use crate::{
    compass::{STEPS, bearing, offset},
    kinds::Relic,
    record::{Mood, Ship},
};

/// A volley falls in the last frame of its flight, and hits nothing then.
const FLIGHT_FRAMES: u8 = game::SHOT_FLIGHT - 1;
/// A volley's speed along each axis, on a diagonal.
const DIAGONAL_SPEED: u8 = (game::SHOT_SPEED as u16 * game::DIAGONAL as u16 / 256) as u8;
/// The pixels by which a prediction must be inside the reach of a hit, since an enemy seldom holds its course.
const AIM_MARGIN: u8 = 3;

pub fn is_afloat(ship: &Ship) -> bool {
    !matches!(ship.mood, Mood::Struck | Mood::Sinking)
}

/// The range as the guns' crews judge it, who fire on the side of the nearest ship.
pub fn range(ship: &Ship, other: &Ship) -> usize {
    ship.position.x.abs_diff(other.position.x).max(ship.position.y.abs_diff(other.position.y))
}

/// The pixels across and down that a volley on the side of `nearest` flies in a frame. It carries the ship's way.
pub fn volley_step(ship: &Ship, nearest: &Ship) -> [i8; 2] {
    let turn = match (bearing(ship.position, nearest.position) + 8 - usize::from(ship.heading)) % 8 {
        0 if ship.fittings.has(Relic::BowChaser) => 0,
        4 if ship.fittings.has(Relic::SternChaser) => 4,
        ..4 => 2,
        _ => 6,
    };
    let (x, y) = STEPS[(usize::from(ship.heading) + turn) % 8];
    let speed = if ship.heading.is_multiple_of(2) { game::SHOT_SPEED } else { DIAGONAL_SPEED };
    let step = |beam: isize, velocity: i8| beam as i8 * speed as i8 + ((i16::from(velocity) + 16) >> 5) as i8;
    [step(x, ship.velocity[0]), step(y, ship.velocity[1])]
}

/// The least that a volley on the side of `nearest` would miss `enemy` by, across or down, if that held its course.
pub fn miss(ship: &Ship, nearest: &Ship, enemy: &Ship) -> f64 {
    let (step, gap) = (volley_step(ship, nearest), offset(ship.position, enemy.position));
    let [x, y] = [0, 1].map(|axis| f64::from(step[axis]) - f64::from(enemy.velocity[axis]) / 32.0);
    let flight = FLIGHT_FRAMES + u8::from(ship.fittings.has(Relic::LongNines)) * game::LONG_NINES_FLIGHT;
    let frames = ((gap.0 * x + gap.1 * y) / (x * x + y * y)).clamp(0.0, flight.into());
    (gap.0 - x * frames).abs().max((gap.1 - y * frames).abs())
}

/// Whether round shot on the side of `nearest` would hit `enemy`, if that held its course.
pub fn would_hit(ship: &Ship, nearest: &Ship, enemy: &Ship) -> bool {
    enemy.mood != Mood::Submerged && miss(ship, nearest, enemy) < f64::from(game::HIT_REACH - AIM_MARGIN)
}
