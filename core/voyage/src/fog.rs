//! Which cells a voyage has charted.

use crate::{Point, WORLD_CELLS};

const SIZE: usize = WORLD_CELLS * WORLD_CELLS / 8;

/// A bit for each cell, row by row.
#[derive(Clone, Debug, PartialEq)]
pub struct Fog(pub Box<[u8; SIZE]>);

impl Fog {
    pub fn blank() -> Self {
        Fog(Box::new([0; SIZE]))
    }

    /// The fog of the voyage in `slot`, where it lies in the battery save. Each of the save's four banks is a fog's size.
    pub fn bits(save: &[u8; 4 * SIZE], slot: usize) -> &[u8; SIZE] {
        &save.as_chunks().0[slot]
    }

    pub fn has(bits: &[u8; SIZE], cell: Point) -> bool {
        bits[(cell.y * WORLD_CELLS + cell.x) / 8] >> (cell.x % 8) & 1 != 0
    }

    pub fn is_charted(&self, cell: Point) -> bool {
        Self::has(&self.0, cell)
    }

    pub fn hide(&mut self, cell: Point) {
        self.0[(cell.y * WORLD_CELLS + cell.x) / 8] &= !(1 << (cell.x % 8));
    }

    pub fn cells(&self) -> impl Iterator<Item = Point> {
        let bytes = self.0.iter().enumerate().filter(|(_, byte)| **byte != 0);
        let cells = bytes.flat_map(|(index, _)| 8 * index..8 * index + 8);
        cells
            .map(|index| Point { x: index % WORLD_CELLS, y: index / WORLD_CELLS })
            .filter(|&cell| self.is_charted(cell))
    }
}
