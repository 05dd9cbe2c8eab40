//! Chooses a heading in a fight, by picturing the next moments on each, and judges when to fire.
//!
//! The picture is rough: the ship turns and gathers way much as it really does, and the enemy holds its course.

use nineisles_voyage::{
    Point,
    compass::{STEPS, distance, points_between},
    constants as game,
    gunnery::would_hit,
    record::{Ship, ShipKind, Voyage},
    rules,
};

const HORIZON_FRAMES: u8 = 44;
const ACCELERATION: i8 = game::ACCELERATION as i8;
/// The bot reckons speeds in this strength of wind, and scales them for the others.
const MIDDLING_WIND: u8 = 1;
const DODGING_ROOM: f64 = game::HIT_REACH as f64 + 3.0;
const FIGHTING_RANGE: f64 = 56.0;
/// Nearer than these, a loaded enemy cannot be dodged.
const POINT_BLANK: f64 = 44.0;
const JAWS: f64 = 30.0;

fn moved(from: Point, [x, y]: [f64; 2]) -> Point {
    Point { x: (from.x as f64 + x).round() as usize, y: (from.y as f64 + y).round() as usize }
}

/// How well `heading` would serve against `enemies`, the nearest of which comes first.
pub fn merit(
    voyage: &Voyage,
    ship: &Ship,
    enemies: &[Ship],
    heading: usize,
    mut is_water: impl FnMut(Point) -> bool,
) -> f64 {
    let rig =
        f64::from(rules::rig(voyage.upgrades) - ship.tatters) / 32.0 * (0.84 + 0.16 * f64::from(voyage.wind_strength));
    let speeds = rules::speeds(MIDDLING_WIND).map(f64::from);
    let (mut own, mut travelled, mut merit, mut has_fired) = (*ship, [0.0; 2], 0.0, false);
    let mut shots: Vec<_> = voyage.fleet.iter().flatten().filter_map(|other| other.shot).collect();
    for frame in 1..=HORIZON_FRAMES {
        let to_turn = (heading + 8 - usize::from(own.heading)) % 8;
        if frame % game::FRAMES_PER_TURN == 1 && to_turn != 0 {
            own.heading = (own.heading + if to_turn <= 4 { 1 } else { 7 }) % 8;
        }
        let step = STEPS[usize::from(own.heading)];
        let speed =
            speeds[points_between(own.heading.into(), voyage.wind.into())] * rig / (step.0 as f64).hypot(step.1 as f64);
        for (axis, step) in [step.0, step.1].into_iter().enumerate() {
            own.velocity[axis] += ((speed * step as f64) as i8 - own.velocity[axis]).clamp(-ACCELERATION, ACCELERATION);
            travelled[axis] += f64::from(own.velocity[axis]) / 32.0;
        }
        own.position = moved(ship.position, travelled);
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
