//! Whether a broadside would hit.

use crate::{
    compass::{STEPS, bearing, offset},
    record::{Mood, Ship},
};

const FLIGHT_FRAMES: u8 = 25;
const AIM_SLACK: f64 = 7.0;

pub fn is_afloat(ship: &Ship) -> bool {
    !matches!(ship.mood, Mood::Struck | Mood::Sinking)
}

/// The range as the guns' crews judge it, who fire on the side of the nearest ship.
pub fn range(ship: &Ship, other: &Ship) -> usize {
    ship.position.x.abs_diff(other.position.x).max(ship.position.y.abs_diff(other.position.y))
}

/// Whether a volley on the side of `nearest` would hit `enemy`. It flies three pixels a frame, and carries the ship's way.
pub fn would_hit(ship: &Ship, nearest: &Ship, enemy: &Ship) -> bool {
    let is_to_starboard = (bearing(ship.position, nearest.position) + 8 - usize::from(ship.heading)) % 8 < 4;
    let beam = STEPS[(usize::from(ship.heading) + if is_to_starboard { 2 } else { 6 }) % 8];
    let (speed, gap) = (if ship.heading.is_multiple_of(2) { 3.0 } else { 2.0 }, offset(ship.position, enemy.position));
    let closing = |axis: usize, beam: isize| {
        speed * beam as f64 + f64::from((i16::from(ship.velocity[axis]) + 16) >> 5)
            - f64::from(enemy.velocity[axis]) / 32.0
    };
    let (x, y) = (closing(0, beam.0), closing(1, beam.1));
    let frames = ((gap.0 * x + gap.1 * y) / (x * x + y * y)).clamp(0.0, FLIGHT_FRAMES.into());
    enemy.mood != Mood::Submerged && (gap.0 - x * frames).abs().max((gap.1 - y * frames).abs()) < AIM_SLACK
}
