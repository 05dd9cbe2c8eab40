//! What the bot knows as it plays. `lookout`, `sailor`, `purser`, `visitor` and `walker` give it its skills.

use std::collections::HashSet;

use nineisles_voyage::{
    Build, Point, Seed,
    ashore::Explorer,
    helm::{Console, Helm, Unanswered},
    kinds::{LandmarkKind, Relic},
};

use crate::{
    pilot::{Waters, Way},
    search::Search,
};

/// Why the bot gave up.
#[derive(Debug, thiserror::Error)]
pub enum Stuck {
    #[error(transparent)]
    Unanswered(#[from] Unanswered),
    #[error(transparent)]
    Endless(#[from] nineisles_voyage::ashore::Endless),
    #[error("it found no passage to the cell {0},{1}")]
    AtSea(usize, usize),
    #[error("it found no way on through map {}.{}", .0[0], .0[1])]
    Ashore([u8; 2]),
    #[error("it was still at sea after {0} minutes")]
    Wandering(u32),
}

/// How the bot deals with other ships.
#[derive(Clone, Copy, PartialEq)]
pub enum Temper {
    Fight,
    /// Fights merchants too.
    Plunder,
    /// Holds its course, and fires at whatever comes into line.
    Press,
    Flee,
    /// Lies still under fire.
    Suffer,
}

pub struct Bot<'a, C> {
    pub helm: Helm<'a, C>,
    pub waters: Waters,
    pub temper: Temper,
    pub(crate) explorer: Explorer,
    /// What a unit of each good in the hold cost.
    pub(crate) costs: [u16; 4],
    pub(crate) seed: Seed,
    /// In a duel it only holds the fire button and circles.
    pub spins: bool,

    pub(crate) way: Option<Way>,
    pub(crate) frames_at_sea: usize,
    /// The fleet's, and the frame at sea in which one last changed.
    pub(crate) hulls: [u8; 4],
    pub(crate) last_blow: usize,
    pub(crate) is_firing: bool,

    /// The cell that the lookout last reported on.
    pub(crate) last_cell: Option<Point>,
    pub(crate) charted: HashSet<Point>,
    /// Those on the chart.
    pub(crate) ports: Vec<Point>,
    pub(crate) landmarks: Vec<(Point, LandmarkKind)>,
    /// For each of the Nine Isles.
    pub(crate) searches: Vec<Search>,
    pub(crate) landmarks_met: Vec<LandmarkKind>,
    pub(crate) relics_offered: Vec<Relic>,
}

impl<'a, C: Console> Bot<'a, C> {
    /// One that knows every coast, which suits a test's errands. A whole voyage starts by forgetting them.
    pub fn new(console: &'a mut C, build: &Build, seed: Seed) -> Self {
        Bot {
            helm: Helm::new(console, build),
            waters: Waters::new(seed),
            temper: Temper::Fight,
            explorer: Explorer::new(build, seed),
            costs: [0; 4],
            seed,
            spins: false,
            way: None,
            frames_at_sea: 0,
            hulls: [0; 4],
            last_blow: 0,
            is_firing: false,
            last_cell: None,
            charted: HashSet::new(),
            ports: vec![],
            landmarks: vec![],
            searches: vec![],
            landmarks_met: vec![],
            relics_offered: vec![],
        }
    }
}
