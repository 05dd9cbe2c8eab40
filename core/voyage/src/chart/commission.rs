//! What a chart is to show.

use crate::{Fog, ModdedRom, Point, Seed};

/// What to draw.
#[derive(Clone, Debug)]
pub struct Commission {
    pub seed: Seed,
    /// With one, only what it has charted.
    pub fog: Option<Fog>,
    /// The cells that have been sailed through. Without any, a whole world shows a tour of the Nine Isles.
    pub route: Vec<Point>,
    /// The record of a voyage, whose leads put sequels in the place of other landmarks.
    pub voyage: Option<Vec<u8>>,
    /// Mods may have added landmarks.
    pub rom: ModdedRom,
}

impl Commission {
    pub fn of_whole_world(seed: Seed) -> Self {
        Commission { seed, fog: None, route: vec![], voyage: None, rom: ModdedRom::default() }
    }

    pub(super) fn shows(&self, cell: Point) -> bool {
        self.fog.as_ref().is_none_or(|fog| fog.is_charted(cell))
    }
}
