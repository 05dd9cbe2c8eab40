//! The sheet that a chart is drawn on: its inks, its scale and the cells that it shows.

use crate::{CELL_COLUMNS, CELL_ROWS, Fog, Point, WORLD_CELLS, kinds::SeaKind};

/// At cell scale a chart is about this wide, within these pixels to a cell.
const WIDTH: usize = 1536;
const CELL_PIXELS: std::ops::RangeInclusive<usize> = 6..=32;
/// A chart of little is still this many cells across, which leaves room for its legend.
const LEAST_CELLS: usize = 64;
const MARGIN_CELLS: usize = 5;
pub(super) const FOOTER_HEIGHT: usize = 84;

/// A picture with a palette of `0x00RRGGBB`.
pub struct Chart {
    pub width: usize,
    pub pixels: Vec<u8>,
    pub palette: Vec<u32>,
}

impl Chart {
    pub fn to_png(&self) -> Vec<u8> {
        nineisles_overlay::image::encode_indexed(&self.pixels, self.width, &self.palette)
    }
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Ink {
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
    Violet,
    SeaName,
    // The deep water of each kind of sea but the home waters.
    Trades,
    Doldrums,
    Fog,
    Current,
    Ice,
    Weed,
    Navy,
}

impl Ink {
    pub fn of_sea(kind: SeaKind) -> Ink {
        match kind {
            SeaKind::Home => Ink::Deep,
            SeaKind::Trades => Ink::Trades,
            SeaKind::Doldrums => Ink::Doldrums,
            SeaKind::Fog => Ink::Fog,
            SeaKind::Current => Ink::Current,
            SeaKind::Ice => Ink::Ice,
            SeaKind::Weed => Ink::Weed,
            SeaKind::Navy => Ink::Navy,
        }
    }
}

pub(super) const INKS: [u32; 22] = [
    0xA4C8C4, 0xCCE4D4, 0xF4E4B0, 0x94B468, 0xA8885C, 0x786048, 0xE4CC9C, 0x88B0B0, 0xCCB080, 0xF8F0D0, 0xC03020,
    0xF0B828, 0x382010, 0x783C98, 0x204870, 0x98CCD4, 0xB8D0BC, 0xB4C0C0, 0xA8BCD4, 0xC0DCE4, 0x9CC4AC, 0x90B4C8,
];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Scale {
    Cell,
    /// One pixel to a tile.
    Tile,
}

/// The cells that a chart shows.
pub(super) struct View {
    pub origin: Point,
    pub cells: [usize; 2],
    pub cell_pixels: [usize; 2],
}

impl View {
    pub fn new(scale: Scale, fog: Option<&Fog>) -> Self {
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

    pub fn width(&self) -> usize {
        self.cells[0] * self.cell_pixels[0]
    }

    pub fn height(&self) -> usize {
        self.cells[1] * self.cell_pixels[1]
    }

    /// The pixel at the middle of a cell.
    pub fn centre(&self, cell: Point) -> [i32; 2] {
        let axis =
            |at: usize, origin: usize, pixels: usize| (at as i32 - origin as i32) * pixels as i32 + pixels as i32 / 2;
        [axis(cell.x, self.origin.x, self.cell_pixels[0]), axis(cell.y, self.origin.y, self.cell_pixels[1])]
    }
}
