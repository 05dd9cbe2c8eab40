//! A bot that plays the cartridge from the title to the ending, on any emulator.
//!
//! It presses buttons and writes no memory. It reads work RAM, and it knows the world and its rooms, by asking the
//! cartridge's own code on scratch machines.

mod captain;
mod gunner;
pub mod pilot;
pub mod purser;
pub mod sailor;
mod timesheet;
mod walker;

pub use captain::{Report, Thrift, play};
use nineisles_voyage::{
    Build, Seed,
    ashore::Explorer,
    helm::{Console, Helm, Unanswered},
};
use pilot::Waters;
pub use timesheet::Times;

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

pub struct Bot<'a, C> {
    pub helm: Helm<'a, C>,
    pub waters: Waters,
    pub temper: sailor::Temper,
    explorer: Explorer,
    /// What a unit of each good in the hold cost.
    costs: [u16; 4],
}

impl<'a, C: Console> Bot<'a, C> {
    pub fn new(console: &'a mut C, build: &Build, seed: Seed) -> Self {
        let (waters, explorer) = (Waters::new(seed), Explorer::new(build, seed));
        Bot { helm: Helm::new(console, build), waters, temper: sailor::Temper::Fight, explorer, costs: [0; 4] }
    }
}
