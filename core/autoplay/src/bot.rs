//! What the bot knows as it plays. `sailor`, `purser` and `walker` give it its skills.

use nineisles_voyage::{
    Build, Seed,
    ashore::Explorer,
    helm::{Console, Helm, Unanswered},
};

use crate::pilot::Waters;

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
    #[error("it was still at sea after {0} errands")]
    Wandering(usize),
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
}

impl<'a, C: Console> Bot<'a, C> {
    pub fn new(console: &'a mut C, build: &Build, seed: Seed) -> Self {
        let (waters, explorer) = (Waters::new(seed), Explorer::new(build, seed));
        Bot { helm: Helm::new(console, build), waters, temper: Temper::Fight, explorer, costs: [0; 4] }
    }
}
