//! Finds the way to a place on the exported map.

use std::{cmp::Reverse, collections::BinaryHeap};

use nineisles_voyage::{Point, TileMap};

/// A step along each heading.
pub const STEPS: [(isize, isize); 8] = [(0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)];
/// The tiles around the start and the goal that a way may use.
const MARGIN: usize = 160;

pub fn ahead(from: Point, heading: usize, distance: usize) -> Point {
    let (x, y) = STEPS[heading % 8];
    Point { x: from.x.wrapping_add_signed(x * distance as isize), y: from.y.wrapping_add_signed(y * distance as isize) }
}

pub fn offset(from: Point, to: Point) -> (f64, f64) {
    (to.x as f64 - from.x as f64, to.y as f64 - from.y as f64)
}

pub fn distance(from: Point, to: Point) -> f64 {
    let (x, y) = offset(from, to);
    x.hypot(y)
}

/// In eighths of a turn, clockwise from north.
pub fn angle(from: Point, to: Point) -> f64 {
    let (x, y) = offset(from, to);
    (x.atan2(-y) / std::f64::consts::FRAC_PI_4).rem_euclid(8.0)
}

pub fn bearing(from: Point, to: Point) -> usize {
    angle(from, to).round() as usize % 8
}

/// The cost of the way to a goal, from each vertex near it.
pub struct Way {
    origin: Point,
    width: usize,
    costs: Vec<u32>,
}

impl Way {
    /// Both are vertices of the tiles.
    pub fn find(map: &TileMap, start: Point, goal: Point) -> Self {
        let origin = Point { x: start.x.min(goal.x) - MARGIN, y: start.y.min(goal.y) - MARGIN };
        let (width, height) = (start.x.abs_diff(goal.x) + 2 * MARGIN, start.y.abs_diff(goal.y) + 2 * MARGIN);
        let (mut way, solid) = (Way { origin, width, costs: vec![u32::MAX; width * height] }, TileMap::solid_tiles());
        let is_clear = |at: Point, reach: usize| {
            map.rows[at.y - reach..at.y + reach]
                .iter()
                .all(|row| row[at.x - reach..at.x + reach].iter().all(|&t| !solid[usize::from(t)]))
        };
        let mut frontier = BinaryHeap::from([Reverse((0, goal.x, goal.y))]);
        while let Some(Reverse((cost, x, y))) = frontier.pop() {
            let at = Point { x, y };
            let Some(index) = way.index(at).filter(|&index| way.costs[index] == u32::MAX && is_clear(at, 1)) else {
                continue;
            };
            way.costs[index] = cost;
            let is_roomy = is_clear(at, 3);
            for heading in (0..8).filter(|heading| is_roomy || heading % 2 == 0) {
                let next = ahead(at, heading, 1);
                frontier.push(Reverse((cost + if is_roomy { [10, 14][heading % 2] } else { 60 }, next.x, next.y)));
            }
        }
        way
    }

    fn index(&self, at: Point) -> Option<usize> {
        let (x, y) = (at.x.checked_sub(self.origin.x).filter(|&x| x < self.width)?, at.y.checked_sub(self.origin.y)?);
        Some(y * self.width + x).filter(|&index| index < self.costs.len())
    }

    /// The heading for a ship at the pixel `ship`, if there is a way from there.
    pub fn heading(&self, ship: Point) -> Option<usize> {
        let cost = |at: Point| self.index(at).map_or(u32::MAX, |index| self.costs[index]);
        let mut at = Point { x: (ship.x + 4) / 8, y: (ship.y + 4) / 8 };
        for _ in 0..2 {
            at = (0..8).map(|heading| ahead(at, heading, 1)).chain([at]).min_by_key(|&next| cost(next))?;
        }
        (cost(at) != u32::MAX).then(|| bearing(ship, Point { x: at.x * 8, y: at.y * 8 }))
    }
}
