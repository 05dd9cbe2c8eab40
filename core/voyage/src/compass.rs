//! Headings, bearings and distances.

use nineisles_gameboy::Buttons;

use crate::Point;

/// A step along each heading, clockwise from north.
pub const STEPS: [(isize, isize); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];

/// The D-pad for each heading.
pub const HEADINGS: [Buttons; 8] = {
    let (up, right, down, left) = (Buttons::UP.0, Buttons::RIGHT.0, Buttons::DOWN.0, Buttons::LEFT.0);
    [
        Buttons(up),
        Buttons(up | right),
        Buttons(right),
        Buttons(down | right),
        Buttons(down),
        Buttons(down | left),
        Buttons(left),
        Buttons(up | left),
    ]
};

pub fn ahead(from: Point, heading: usize, distance: usize) -> Point {
    let (x, y) = STEPS[heading % 8];
    Point { x: from.x.wrapping_add_signed(x * distance as isize), y: from.y.wrapping_add_signed(y * distance as isize) }
}

pub fn offset(from: Point, to: Point) -> (f64, f64) {
    (to.x as f64 - from.x as f64, to.y as f64 - from.y as f64)
}

pub fn distance(from: Point, to: Point) -> f64 {
    let (x, y) = offset(from, to);
    (x * x + y * y).sqrt()
}

/// In eighths of a turn, clockwise from north.
pub fn angle(from: Point, to: Point) -> f64 {
    let (x, y) = offset(from, to);
    (x.atan2(-y) / std::f64::consts::FRAC_PI_4).rem_euclid(8.0)
}

/// The nearest heading. It is the same on every processor, which `angle` is not.
pub fn bearing(from: Point, to: Point) -> usize {
    const TAN_HALF_POINT: f64 = std::f64::consts::SQRT_2 - 1.0;
    let (x, y) = offset(from, to);
    let step =
        |along: f64, across: f64| if along.abs() > across.abs() * TAN_HALF_POINT { along.signum() as isize } else { 0 };
    STEPS.iter().position(|&heading| heading == (step(x, y), step(y, x))).unwrap_or(4)
}

/// The points between two headings, the shorter way round.
pub fn points_between(one: usize, other: usize) -> usize {
    ((one + 12 - other % 8) % 8).abs_diff(4)
}
