//! Proves, on the cartridge's own code, that every clue is true and that every isle can be found from three.
//!
//! The search uses only what a captain with no gold can have, so it holds for any other captain too.

use std::sync::LazyLock;

use nineisles_rom::constants as game;
use rayon::prelude::*;

use super::waters::Waters;
use crate::{
    Atlas, CELL_COLUMNS, CELL_ROWS, CellKind, Point, Seed, Surveyor,
    compass::distance,
    fresh_record,
    gazetteer::{self, Landmark},
    journal::{Clue, ClueShape, ClueSource, Journal},
    mailbox::Terms,
};

/// Three clues must leave no more cells than this. An isle's sign is met in 25.
pub const FEW_CELLS: usize = 12;
/// In leagues from the isle. A captain at a nearer place has all but found it.
const LEAST_DISTANCE: f64 = 8.0;
/// The search tries this many of the nearest places first, and then this many.
const PLACES_TRIED: [usize; 2] = [12, 96];
/// The landmarks whose scenes give a clue for no gold, as `scenes/waymarks.asm` has them.
const WAYMARKS: [(u8, ClueShape); 3] = [
    (game::LANDMARK_LIGHTHOUSE, ClueShape::Wedge),
    (game::LANDMARK_CASTAWAY, ClueShape::Ring),
    (game::LANDMARK_SHRINE, ClueShape::Sea),
];
const PER_RING: usize = game::ISLES_PER_RING as usize;
const RINGS: usize = game::ISLE_COUNT as usize / PER_RING;

/// The cells of each ring of isles, which are the same on every seed.
static RING_CELLS: LazyLock<[Vec<Point>; RINGS]> = LazyLock::new(|| {
    let span = |home: u8| usize::from(home - game::OPEN_OCEAN)..=usize::from(home + game::OPEN_OCEAN);
    let mut surveyor = Surveyor::new(Seed(0));
    std::array::from_fn(|ring| {
        let cells = span(game::HOME_Y).flat_map(|y| span(game::HOME_X).map(move |x| Point { x, y }));
        cells.filter(|&cell| surveyor.is_in_ring_of((ring * PER_RING + 1) as u8, cell)).collect()
    })
});

#[derive(Default)]
pub struct ClueProof {
    pub faults: Vec<String>,
    /// Those that were found true or false.
    pub clues: usize,
    /// The most cells that three clues leave of any isle.
    pub cells_left: usize,
}

/// A place to ask for a clue, and what is asked for there.
type Errand = (Point, ClueShape, ClueSource);

/// What is proved of one isle.
struct Inquiry<'a> {
    surveyor: Surveyor,
    /// From 1.
    isle: u8,
    cell: Point,
    /// The record of a new voyage.
    fresh: &'a [u8],
    proof: ClueProof,
}

/// Crake robs one isle of each ring, or none. Each set lists its isles from 0.
fn robberies() -> impl Iterator<Item = Vec<usize>> {
    let choices = PER_RING + 1;
    (0..choices.pow(RINGS as u32)).map(move |set| {
        let robbed = |ring: usize| Some(ring * PER_RING + (set / choices.pow(ring as u32) % choices).checked_sub(1)?);
        (0..RINGS).filter_map(robbed).collect()
    })
}

impl Inquiry<'_> {
    fn check(&mut self, clue: Clue) {
        self.proof.clues += 1;
        if !self.surveyor.admits(clue, self.cell) {
            let (isle, Point { x, y }, shape) = (self.isle, clue.cell, clue.shape);
            self.proof.faults.push(format!("the clue ({shape:?}) to isle {isle} from {x},{y} is false"));
        }
    }

    fn check_every_clue(&mut self, places: &[(Point, ClueSource)]) {
        let isle = self.cell;
        for &(cell, source) in places.iter().filter(|place| place.0 != isle) {
            for &shape in ClueShape::ALL {
                let clue = self.surveyor.measure(cell, shape, source, isle);
                self.check(clue);
            }
        }
    }

    /// What the errands give in turn to a new voyage that seeks this isle, or nothing if one tells of another.
    fn run(&mut self, errands: &[Errand], robbed: &[usize]) -> Option<Vec<Clue>> {
        let mut record = self.fresh.to_vec();
        let journal = &mut record[game::VOYAGE_JOURNAL as usize..];
        journal[usize::from(game::JOURNAL_SOUGHT)] = self.isle;
        for isle in robbed {
            journal[usize::from(game::JOURNAL_ISLES) + isle] |= 1 << game::ISLE_ROBBED;
        }
        self.surveyor.set_voyage(&record);
        let clue = |&(cell, shape, source): &Errand| {
            self.surveyor.take_clue(cell, shape, source).filter(|given| given.0 == self.isle).map(|given| given.1)
        };
        errands.iter().map(clue).collect()
    }

    fn narrow(&mut self, cells: &[Point], clue: Clue) -> Vec<Point> {
        cells.iter().copied().filter(|&cell| self.surveyor.admits(clue, cell)).collect()
    }

    /// Adds the best errand until there have been `count`. Returns them, and the cells that they leave.
    fn plan(
        &mut self,
        begun: &[Errand],
        cells: &[Point],
        offers: &[Errand],
        count: usize,
    ) -> (Vec<Errand>, Vec<Point>) {
        let mut best = (begun.to_vec(), cells.to_vec());
        for _ in begun.len()..count {
            let (so_far, cells) = best.clone();
            for &offer in offers.iter().filter(|offer| so_far.iter().all(|done| done.0 != offer.0)) {
                let errands = [&so_far[..], &[offer]].concat();
                let Some(clue) = self.run(&errands, &[]).and_then(|mut clues| clues.pop()) else { continue };
                let left = self.narrow(&cells, clue);
                if left.len() < best.1.len() {
                    best = (errands, left);
                }
            }
        }
        best
    }

    fn locate(&mut self, home: Point, landmarks: &[Landmark]) {
        let (isle, cell) = (self.isle, self.cell);
        let offer = |landmark: &Landmark| {
            let &(_, shape) = WAYMARKS.iter().find(|waymark| waymark.0 == landmark.kind.code())?;
            (distance(landmark.cell, cell) >= LEAST_DISTANCE).then_some((landmark.cell, shape, ClueSource::Landmark))
        };
        let mut offers: Vec<Errand> = landmarks.iter().filter_map(offer).collect();
        offers.sort_by(|one, other| distance(one.0, cell).total_cmp(&distance(other.0, cell)));

        // An inner isle starts with a clue. For any other a bottle, which comes wherever the ship is, names its sea.
        let given = Journal::decode(self.fresh).isles[usize::from(isle - 1)].clues.clone();
        let begun = if given.is_empty() { vec![(home, ClueShape::Sea, ClueSource::Bottle)] } else { vec![] };
        let mut cells = RING_CELLS[usize::from(isle - 1) / PER_RING].clone();
        for clue in given.iter().copied().chain(self.run(&begun, &[]).unwrap_or_default()) {
            self.check(clue);
            cells = self.narrow(&cells, clue);
        }
        let (count, mut errands, mut left) =
            (usize::from(game::CLUES_ENOUGH).saturating_sub(given.len()), vec![], vec![]);
        for tried in PLACES_TRIED {
            (errands, left) = self.plan(&begun, &cells, &offers[..tried.min(offers.len())], count);
            if left.len() <= FEW_CELLS {
                break;
            }
        }
        self.proof.cells_left = left.len();
        if !left.contains(&cell) {
            self.proof.faults.push(format!("isle {isle} is not where its ring and its clues cross"));
        } else if left.len() > FEW_CELLS {
            self.proof.faults.push(format!("three clues that cost no gold leave {} cells for isle {isle}", left.len()));
        }
        let clues = self.run(&errands, &[]);
        if let Some(robbed) = robberies().find(|robbed| self.run(&errands, robbed) != clues) {
            let robbed: Vec<usize> = robbed.iter().map(|isle| isle + 1).collect();
            self.proof.faults.push(format!("isle {isle} has other clues once Crake has robbed {robbed:?}"));
        }
    }
}

/// `rom` is the cartridge, perhaps with some bytes changed.
pub fn prove_clues(rom: &[u8], atlas: &Atlas, waters: &Waters) -> ClueProof {
    // A landmark's cell is all deep water, and has nothing by its corner.
    let is_reached = |cell: Point| waters.reaches(Point { x: cell.x * CELL_COLUMNS + 1, y: cell.y * CELL_ROWS + 1 });
    let landmarks = gazetteer::landmarks(atlas, &Default::default(), None, is_reached);
    let harbours = atlas.places(CellKind::Port).chain(atlas.isles.iter().copied()).map(|cell| (cell, ClueSource::Port));
    let places: Vec<_> = harbours.chain(landmarks.iter().map(|it| (it.cell, ClueSource::Landmark))).collect();
    let fresh = fresh_record(atlas.seed, Terms::default());
    let inquire = |(index, &cell): (usize, &Point)| {
        let (surveyor, isle) = (Surveyor::on(rom, atlas.seed), index as u8 + 1);
        let mut inquiry = Inquiry { surveyor, isle, cell, fresh: &fresh, proof: ClueProof::default() };
        inquiry.check_every_clue(&places);
        inquiry.locate(atlas.start, &landmarks);
        inquiry.proof
    };
    atlas.isles.par_iter().enumerate().map(inquire).reduce(ClueProof::default, |one, other| ClueProof {
        faults: [one.faults, other.faults].concat(),
        clues: one.clues + other.clues,
        cells_left: one.cells_left.max(other.cells_left),
    })
}
