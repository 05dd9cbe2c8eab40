//! A whole world, surveyed.

use std::sync::atomic::{AtomicUsize, Ordering};

use nineisles_rom::constants as game;
use rayon::prelude::*;

use crate::{CELL_COLUMNS, CELL_ROWS, Cell, CellKind, Point, Seed, Surveyor, kinds::SeaKind, labels::rom_at};

/// Along each side of the world.
pub const WORLD_CELLS: usize = 256;

/// Rows that one thread surveys together, column by column, so that the cartridge's cache of corners serves it.
const BAND_ROWS: usize = 8;

type Draw = fn(&mut Surveyor, Point) -> (Cell, &[u8]);

fn band_cells(band: usize) -> impl Iterator<Item = (Point, usize)> {
    let in_band = (0..WORLD_CELLS).flat_map(|x| (0..BAND_ROWS).map(move |row| (x, row)));
    in_band.map(move |(x, row)| (Point { x, y: band * BAND_ROWS + row }, row))
}

pub struct Atlas {
    pub seed: Seed,
    pub cells: Vec<[Cell; WORLD_CELLS]>,
    pub start: Point,
    /// From the inner ring outward.
    pub isles: Vec<Point>,
}

/// Every tile of a world.
pub struct TileMap {
    pub rows: Vec<[u8; TileMap::WIDTH]>,
}

impl TileMap {
    pub const WIDTH: usize = WORLD_CELLS * CELL_COLUMNS;
    pub const HEIGHT: usize = WORLD_CELLS * CELL_ROWS;

    /// For each tile, whether it stops a ship.
    pub fn solid_tiles() -> [bool; 256] {
        let traits = rom_at("TileTraits");
        std::array::from_fn(|tile| traits[tile] & game::SOLID != 0)
    }

    /// For each tile, the kind of sea that it is a patch of.
    pub fn patch_tiles() -> [Option<SeaKind>; 256] {
        let traits = rom_at("TileTraits");
        std::array::from_fn(|tile| {
            SeaKind::from_code(traits[tile] >> game::PATCH_SHIFT).filter(|&kind| kind != SeaKind::Home)
        })
    }
}

impl Atlas {
    /// A survey is done in this many parts.
    pub const BANDS: usize = WORLD_CELLS / BAND_ROWS;

    pub fn survey(seed: Seed) -> Self {
        Self::survey_some(seed, false, |_| true, &AtomicUsize::new(0)).0
    }

    pub fn survey_with_tiles(seed: Seed) -> (Self, TileMap) {
        let (atlas, tiles) = Self::survey_some(seed, true, |_| true, &AtomicUsize::new(0));
        (atlas, tiles.expect("they were asked for"))
    }

    /// With the tiles as a ship meets them: landmarks, patches and the looks of ports are laid over.
    pub fn survey_dressed(seed: Seed) -> (Self, TileMap) {
        let (atlas, tiles) = Self::survey_by(seed, Some(Surveyor::dress), |_| true, &AtomicUsize::new(0));
        (atlas, tiles.expect("they were asked for"))
    }

    /// The cells that are not wanted are left as open sea. `progress` counts the bands.
    pub fn survey_some(
        seed: Seed,
        with_tiles: bool,
        is_wanted: impl Fn(Point) -> bool + Sync,
        progress: &AtomicUsize,
    ) -> (Self, Option<TileMap>) {
        Self::survey_by(seed, with_tiles.then_some(Surveyor::draw), is_wanted, progress)
    }

    fn survey_by(
        seed: Seed,
        draw: Option<Draw>,
        is_wanted: impl Fn(Point) -> bool + Sync,
        progress: &AtomicUsize,
    ) -> (Self, Option<TileMap>) {
        let with_tiles = draw.is_some();
        let mut isles = Surveyor::new(seed).plots();
        let cells = vec![[Cell::default(); WORLD_CELLS]; WORLD_CELLS];
        let mut atlas = Atlas { seed, cells, start: isles.remove(0), isles };
        let mut rows = vec![[0; TileMap::WIDTH]; if with_tiles { TileMap::HEIGHT } else { 0 }];
        let mut tile_bands = rows.chunks_mut(BAND_ROWS * CELL_ROWS);
        let bands: Vec<_> = atlas.cells.chunks_mut(BAND_ROWS).map(|cells| (cells, tile_bands.next())).collect();
        bands.into_par_iter().enumerate().for_each(|(band, (cells, mut tile_rows))| {
            let mut surveyor = None;
            for (cell, row) in band_cells(band).filter(|&(cell, _)| is_wanted(cell)) {
                let surveyor = surveyor.get_or_insert_with(|| Surveyor::new(seed));
                let Some((tile_rows, draw)) = tile_rows.as_mut().zip(draw) else {
                    cells[row][cell.x] = surveyor.describe(cell);
                    continue;
                };
                let tiles;
                (cells[row][cell.x], tiles) = draw(surveyor, cell);
                for (to, from) in tile_rows[row * CELL_ROWS..].iter_mut().zip(tiles.chunks(CELL_COLUMNS)) {
                    to[cell.x * CELL_COLUMNS..][..CELL_COLUMNS].copy_from_slice(from);
                }
            }
            progress.fetch_add(1, Ordering::Relaxed);
        });
        (atlas, with_tiles.then_some(TileMap { rows }))
    }

    pub fn cell(&self, at: Point) -> &Cell {
        &self.cells[at.y][at.x]
    }

    /// The cells of one kind, row by row.
    pub fn places(&self, kind: CellKind) -> impl Iterator<Item = Point> {
        let all = (0..WORLD_CELLS).flat_map(|y| (0..WORLD_CELLS).map(move |x| Point { x, y }));
        all.filter(move |&at| self.cell(at).kind == kind)
    }

    /// The vertex of the world's tiles where a ship lies at a cell's pier.
    pub fn berth(&self, at: Point) -> Option<Point> {
        let [x, y] = self.cell(at).berth?.map(usize::from);
        Some(Point { x: at.x * CELL_COLUMNS + x, y: at.y * CELL_ROWS + y })
    }
}
