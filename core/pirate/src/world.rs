//! The world of one seed, worked out by the cartridge's generator as it is asked about.

use std::collections::HashMap;

use nineisles_voyage::{CELL_COLUMNS, CELL_ROWS, Cell, Point, Seed, Surveyor, TileMap, WORLD_CELLS};

const MAX_CELLS_OF_TILES: usize = 256;

pub struct World {
    pub seed: Seed,
    pub surveyor: Surveyor,
    /// From the inner ring outward.
    pub isles: Vec<Point>,
    cells: HashMap<Point, Cell>,
    /// Whether each tile is solid, for the last few cells that were asked about.
    solid_tiles: HashMap<Point, Vec<bool>>,
}

impl World {
    pub fn new(rom: &[u8], seed: Seed) -> Self {
        let mut surveyor = Surveyor::on(rom, seed);
        World {
            seed,
            isles: surveyor.plots().split_off(1),
            surveyor,
            cells: HashMap::new(),
            solid_tiles: HashMap::new(),
        }
    }

    pub fn cell(&mut self, at: Point) -> Cell {
        *self.cells.entry(at).or_insert_with(|| self.surveyor.describe(at))
    }

    pub fn is_solid(&mut self, pixel: Point) -> bool {
        let (x, y) = (pixel.x / 8, pixel.y / 8);
        let cell = Point { x: x / CELL_COLUMNS, y: y / CELL_ROWS };
        if self.solid_tiles.len() > MAX_CELLS_OF_TILES {
            self.solid_tiles.clear();
        }
        let draw = || {
            let is_solid = TileMap::solid_tiles();
            self.surveyor.dress(cell).1.iter().map(|&tile| is_solid[usize::from(tile)]).collect()
        };
        cell.x.max(cell.y) >= WORLD_CELLS
            || self.solid_tiles.entry(cell).or_insert_with(draw)[y % CELL_ROWS * CELL_COLUMNS + x % CELL_COLUMNS]
    }
}
