//! A world as a sea chart, or as JSON.

mod marks;
mod region;
mod terrain;

use std::sync::atomic::AtomicUsize;

pub use region::{MAX_REGION_SIDE, in_game_art};
use serde_json::json;

use crate::{Atlas, CELL_COLUMNS, CELL_ROWS, CellKind, Fog, Point, Seed, Surveyor, WORLD_CELLS};

/// At cell scale a chart is about this wide, within these pixels to a cell.
const WIDTH: usize = 1536;
const CELL_PIXELS: std::ops::RangeInclusive<usize> = 6..=32;
/// A chart of little is still this many cells across, which leaves room for its legend.
const LEAST_CELLS: usize = 64;
const MARGIN_CELLS: usize = 5;
const FOOTER_HEIGHT: usize = 84;

/// A picture with a palette of `0x00RRGGBB`.
pub struct Chart {
    pub width: usize,
    pub pixels: Vec<u8>,
    pub palette: Vec<u32>,
}

#[derive(Clone, Copy, PartialEq)]
enum Ink {
    Deep,
    Shallow,
    Sand,
    Jungle,
    Mountain,
    Rock,
    Blank,
    Grid,
    BlankGrid,
    Paper,
    Red,
    Gold,
    Black,
}

const INKS: [u32; 13] = [
    0xA4C8C4, 0xCCE4D4, 0xF4E4B0, 0x94B468, 0xA8885C, 0x786048, 0xE4CC9C, 0x88B0B0, 0xCCB080, 0xF8F0D0, 0xC03020,
    0xF0B828, 0x382010,
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Cell,
    /// One pixel to a tile.
    Tile,
}

/// What to draw.
#[derive(Clone, Debug)]
pub struct Commission {
    pub seed: Seed,
    /// With one, only what it has charted.
    pub fog: Option<Fog>,
    /// The cells that have been sailed through. Without any, a whole world shows a tour of the Nine Isles.
    pub route: Vec<Point>,
}

/// The cells that a chart shows.
struct View {
    origin: Point,
    cells: [usize; 2],
    cell_pixels: [usize; 2],
}

impl View {
    fn new(scale: Scale, fog: Option<&Fog>) -> Self {
        let span = |axis: fn(Point) -> usize, least: usize| {
            let charted = || fog.into_iter().flat_map(Fog::cells).map(axis);
            let (first, last) = charted().min().zip(charted().max()).unwrap_or((0, WORLD_CELLS));
            let length = (last - first + 1 + 2 * MARGIN_CELLS).clamp(least, WORLD_CELLS);
            (((first + last + 1).saturating_sub(length) / 2).min(WORLD_CELLS - length), length)
        };
        let ((x, across), (y, down)) = (span(|at| at.x, LEAST_CELLS), span(|at| at.y, LEAST_CELLS / 2));
        let side = (WIDTH / across).clamp(*CELL_PIXELS.start(), *CELL_PIXELS.end());
        let cell_pixels = if scale == Scale::Tile { [CELL_COLUMNS, CELL_ROWS] } else { [side; 2] };
        View { origin: Point { x, y }, cells: [across, down], cell_pixels }
    }

    fn width(&self) -> usize {
        self.cells[0] * self.cell_pixels[0]
    }

    fn height(&self) -> usize {
        self.cells[1] * self.cell_pixels[1]
    }

    /// The pixel at the middle of a cell.
    fn centre(&self, cell: Point) -> [i32; 2] {
        let axis =
            |at: usize, origin: usize, pixels: usize| (at as i32 - origin as i32) * pixels as i32 + pixels as i32 / 2;
        [axis(cell.x, self.origin.x, self.cell_pixels[0]), axis(cell.y, self.origin.y, self.cell_pixels[1])]
    }
}

impl Commission {
    pub fn of_whole_world(seed: Seed) -> Self {
        Commission { seed, fog: None, route: vec![] }
    }

    fn shows(&self, cell: Point) -> bool {
        self.fog.as_ref().is_none_or(|fog| fog.is_charted(cell))
    }

    /// `progress` counts up to [`Atlas::BANDS`].
    pub fn draw(&self, scale: Scale, progress: &AtomicUsize) -> Chart {
        let (atlas, tiles) = Atlas::survey_some(self.seed, scale == Scale::Tile, |cell| self.shows(cell), progress);
        let view = View::new(scale, self.fog.as_ref());
        // A whole world of tiles keeps its size, and gives its southern rim to the legend.
        let height = view.height() + if scale == Scale::Tile && self.fog.is_none() { 0 } else { FOOTER_HEIGHT };
        let mut chart = Chart { width: view.width(), pixels: vec![0; view.width() * height], palette: INKS.into() };
        terrain::paint(&mut chart.pixels, &view, &atlas, tiles.as_ref(), self.fog.as_ref());
        marks::annotate(&mut chart, &view, &atlas, self);
        chart
    }

    /// `docs/formats.md` has the keys.
    pub fn to_json(&self, progress: &AtomicUsize) -> String {
        let (atlas, _) = Atlas::survey_some(self.seed, false, |cell| self.shows(cell), progress);
        let mut surveyor = Surveyor::new(self.seed);
        let mut place = |at: Point| json!({ "x": at.x, "y": at.y, "name": surveyor.name(at) });
        let letter = |at: Point| if self.shows(at) { atlas.cell(at).kind.letter() } else { '?' };
        let row = |y| (0..WORLD_CELLS).map(|x| letter(Point { x, y })).collect::<String>();
        let world = json!({
            "version": 1,
            "seed": self.seed.to_string(),
            "start": place(atlas.start),
            "isles": atlas.isles.iter().copied().filter(|&isle| self.shows(isle)).map(&mut place).collect::<Vec<_>>(),
            "ports": atlas.places(CellKind::Port).map(&mut place).collect::<Vec<_>>(),
            "route": self.route.iter().map(|cell| [cell.x, cell.y]).collect::<Vec<_>>(),
            "cells": (0..WORLD_CELLS).map(row).collect::<Vec<_>>(),
        });
        format!("{world:#}\n")
    }
}
