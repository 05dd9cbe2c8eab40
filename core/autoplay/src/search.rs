//! Works out where an isle can still be: where its clues cross, less the waters that have shown no sign of it.

use std::collections::HashSet;

use nineisles_voyage::{
    Point, Surveyor,
    compass::{bearing, distance, points_between},
    constants as game,
    journal::Clue,
};

/// A league to go is weighed against the cells to be searched there, as if every place were this much farther.
const SETTING_OUT_LEAGUES: f64 = 5.0;
/// Of a large area, only so many cells are weighed as the next place to look.
const MAX_PLACES_WEIGHED: usize = 400;
/// The cells that a league's sailing searches, and twice that because an isle is found halfway on average.
const CELLS_PER_LEAGUE: f64 = 10.0;

pub struct Search {
    isle: u8,
    /// Row by row.
    cells: Vec<Point>,
    clues: Vec<Clue>,
    has_sign: bool,
    next_look: Option<Point>,
}

/// The middle of the island whose pier is in `cell`.
fn middle_of(cell: Point) -> Point {
    Point { x: cell.x, y: cell.y - usize::from(game::ISLAND_MIDDLE) }
}

fn is_within(one: Point, other: Point, reach_squared: u8) -> bool {
    one.x.abs_diff(other.x).pow(2) + one.y.abs_diff(other.y).pow(2) <= reach_squared.into()
}

impl Search {
    /// `isle` is from 1. At first it can be anywhere in its ring.
    pub fn new(surveyor: &mut Surveyor, isle: u8) -> Self {
        let span = |home: u8| usize::from(home - game::OPEN_OCEAN)..=usize::from(home + game::OPEN_OCEAN);
        let all = span(game::HOME_Y).flat_map(|y| span(game::HOME_X).map(move |x| Point { x, y }));
        let cells = all.filter(|&cell| surveyor.is_in_ring_of(isle, cell)).collect();
        Search { isle, cells, clues: vec![], has_sign: false, next_look: None }
    }

    pub fn cells_left(&self) -> usize {
        self.cells.len()
    }

    pub fn has_sign(&self) -> bool {
        self.has_sign
    }

    /// Returns whether any was new.
    pub fn read(&mut self, surveyor: &mut Surveyor, clues: &[Clue]) -> bool {
        let known = self.clues.len();
        for &clue in clues {
            if !self.clues.contains(&clue) {
                self.cells.retain(|&cell| surveyor.admits(clue, cell));
                self.clues.push(clue);
                self.next_look = None;
            }
        }
        self.clues.len() > known
    }

    /// The ship is in `here`, where the lookout sees `sign`: an isle and the heading to its pier.
    pub fn observe(&mut self, here: Point, sign: Option<(u8, usize)>, reach_squared: u8) {
        let is_in_reach = |cell: Point| is_within(here, middle_of(cell), reach_squared);
        match sign {
            Some((isle, heading)) if isle == self.isle => {
                // The cartridge rounds a bearing a little differently, so a neighbouring point will do.
                let is_that_way = |cell| points_between(bearing(here, cell), heading) <= 1;
                self.cells.retain(|&cell| is_in_reach(cell) && is_that_way(cell) && !is_within(here, cell, 2));
                (self.has_sign, self.next_look) = (true, None);
            }
            _ => self.cells.retain(|&cell| !is_in_reach(cell)),
        }
    }

    /// No ship can get there, so no pier is there.
    pub fn rule_out(&mut self, cell: Point) {
        self.cells.retain(|&other| other != cell);
    }

    /// The cell to make for: one with much left to search around it, that is not far.
    pub fn next_look(&mut self, here: Point) -> Option<Point> {
        if self.next_look.is_some_and(|cell| self.cells.contains(&cell)) {
            return self.next_look;
        }
        let left: HashSet<Point> = self.cells.iter().copied().collect();
        let worth = |&cell: &Point| {
            let around = (0..25).map(|at| Point { x: cell.x + at % 5 - 2, y: cell.y + at / 5 - 2 });
            around.filter(|other| left.contains(other)).count() as f64 / (distance(here, cell) + SETTING_OUT_LEAGUES)
        };
        let mut places = self.cells.clone();
        places.sort_by_key(|&cell| cell.x.abs_diff(here.x).pow(2) + cell.y.abs_diff(here.y).pow(2));
        places.truncate(MAX_PLACES_WEIGHED);
        self.next_look =
            places.into_iter().map(|cell| (worth(&cell), cell)).max_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1);
        self.next_look
    }

    /// The leagues that it is likely to take to find the isle.
    pub fn leagues(&self, here: Point) -> f64 {
        let nearest = self.cells.iter().map(|&cell| distance(here, cell)).min_by(f64::total_cmp);
        nearest.map_or(f64::INFINITY, |nearest| nearest + self.cells.len() as f64 / CELLS_PER_LEAGUE)
    }
}
