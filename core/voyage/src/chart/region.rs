//! A part of a world in the game's own art.

use nineisles_gameboy::Colors;
use nineisles_rom::constants as game;

use super::sheet::Chart;
use crate::{CELL_COLUMNS, CELL_ROWS, Point, Seed, Surveyor, labels::rom_at};

/// The longest side of a region, in cells. It makes a picture of 5120 by 4608.
pub const MAX_REGION_SIDE: usize = 32;

/// The cells from `origin` on, `size.x` by `size.y` of them, as a Game Boy Color shows them.
pub fn in_game_art(seed: Seed, origin: Point, size: Point) -> Chart {
    let (art, traits) = (rom_at("SeaTiles").as_chunks::<16>().0, rom_at("TileTraits"));
    let width = size.x * CELL_COLUMNS * 8;
    let mut pixels = vec![0; width * size.y * CELL_ROWS * 8];
    let mut surveyor = Surveyor::new(seed);
    for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
        for (index, &tile) in surveyor.draw(Point { x: origin.x + x, y: origin.y + y }).1.iter().enumerate() {
            let (left, top) =
                ((x * CELL_COLUMNS + index % CELL_COLUMNS) * 8, (y * CELL_ROWS + index / CELL_COLUMNS) * 8);
            let first_color = (traits[usize::from(tile)] & game::PALETTE_BITS) * 4;
            for (row, [low, high]) in art[usize::from(tile)].as_chunks().0.iter().enumerate() {
                let colors: [u8; 8] = std::array::from_fn(|x| first_color + (low << x >> 7) + 2 * (high << x >> 7));
                pixels[(top + row) * width + left..][..8].copy_from_slice(&colors);
            }
        }
    }
    let colors = rom_at("Sea_Palettes").as_chunks().0[..4 * (usize::from(game::PALETTE_BITS) + 1)].iter();
    Chart {
        width,
        pixels,
        palette: colors.map(|&color| Colors::PLAIN.from_rgb555(u16::from_le_bytes(color))).collect(),
    }
}
