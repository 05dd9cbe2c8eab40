//! A whole world, surveyed.

use nineisles_rom::constants as game;
use rayon::prelude::*;
use serde_json::json;

use crate::{CELL_COLUMNS, CELL_ROWS, Cell, CellKind, Seed, Surveyor, survey::rom_at};

/// Along each side of the world.
pub const WORLD_CELLS: usize = 256;

/// Rows that one thread surveys together, column by column, so that the cartridge's cache of corners serves it.
const BAND_ROWS: usize = 8;

/// A cell, a tile or a pixel, counted from the north-west.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Point {
    pub x: usize,
    pub y: usize,
}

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
}

impl Atlas {
    fn blank(seed: Seed) -> Self {
        let mut isles = Surveyor::new(seed).landmarks();
        Atlas { seed, cells: vec![[Cell::default(); WORLD_CELLS]; WORLD_CELLS], start: isles.remove(0), isles }
    }

    pub fn survey(seed: Seed) -> Self {
        let mut atlas = Self::blank(seed);
        atlas.cells.par_chunks_mut(BAND_ROWS).enumerate().for_each(|(band, cells)| {
            let mut surveyor = Surveyor::new(seed);
            band_cells(band).for_each(|(cell, row)| cells[row][cell.x] = surveyor.describe(cell));
        });
        atlas
    }

    pub fn survey_with_tiles(seed: Seed) -> (Self, TileMap) {
        let (mut atlas, mut map) = (Self::blank(seed), TileMap { rows: vec![[0; TileMap::WIDTH]; TileMap::HEIGHT] });
        let bands = atlas.cells.par_chunks_mut(BAND_ROWS).zip(map.rows.par_chunks_mut(BAND_ROWS * CELL_ROWS));
        bands.enumerate().for_each(|(band, (cells, tile_rows))| {
            let mut surveyor = Surveyor::new(seed);
            for (cell, row) in band_cells(band) {
                let tiles;
                (cells[row][cell.x], tiles) = surveyor.draw(cell);
                for (to, from) in tile_rows[row * CELL_ROWS..].iter_mut().zip(tiles.chunks(CELL_COLUMNS)) {
                    to[cell.x * CELL_COLUMNS..][..CELL_COLUMNS].copy_from_slice(from);
                }
            }
        });
        (atlas, map)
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

    pub fn to_json(&self) -> String {
        let place = |at: Point| json!({ "x": at.x, "y": at.y });
        let letters = |row: &[Cell; WORLD_CELLS]| row.iter().map(|cell| cell.kind.letter()).collect::<String>();
        let world = json!({
            "version": 1,
            "seed": self.seed.to_string(),
            "start": place(self.start),
            "isles": self.isles.iter().copied().map(place).collect::<Vec<_>>(),
            "ports": self.places(CellKind::Port).map(place).collect::<Vec<_>>(),
            "cells": self.cells.iter().map(letters).collect::<Vec<_>>(),
        });
        format!("{world:#}\n")
    }
}
