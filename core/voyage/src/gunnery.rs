//! Predicts whether a broadside would hit. The rules and their numbers are the cartridge's, in `guns.asm`.

use nineisles_rom::constants as game;

use crate::{
    compass::{STEPS, bearing, offset},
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
    let is_to_starboard = (bearing(ship.position, nearest.position) + 8 - usize::from(ship.heading)) % 8 < 4;
    let (x, y) = STEPS[(usize::from(ship.heading) + if is_to_starboard { 2 } else { 6 }) % 8];
    let speed = if ship.heading.is_multiple_of(2) { game::SHOT_SPEED } else { DIAGONAL_SPEED };
    let step = |beam: isize, velocity: i8| beam as i8 * speed as i8 + ((i16::from(velocity) + 16) >> 5) as i8;
    [step(x, ship.velocity[0]), step(y, ship.velocity[1])]
}

/// Whether round shot on the side of `nearest` would hit `enemy`, if that held its course.
pub fn would_hit(ship: &Ship, nearest: &Ship, enemy: &Ship) -> bool {
    let (step, gap) = (volley_step(ship, nearest), offset(ship.position, enemy.position));
    let [x, y] = [0, 1].map(|axis| f64::from(step[axis]) - f64::from(enemy.velocity[axis]) / 32.0);
    let frames = ((gap.0 * x + gap.1 * y) / (x * x + y * y)).clamp(0.0, FLIGHT_FRAMES.into());
    let miss = (gap.0 - x * frames).abs().max((gap.1 - y * frames).abs());
    enemy.mood != Mood::Submerged && miss < f64::from(game::HIT_REACH - AIM_MARGIN)
}
