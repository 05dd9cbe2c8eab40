//! A part of a world in the game's own art.

use nineisles_gameboy::Colors;
use nineisles_rom::constants as game;

use super::sheet::Chart;
use crate::{
    CELL_COLUMNS, CELL_ROWS, Point, Seed, Surveyor,
    kinds::{LandmarkKind, SeaKind},
    labels::rom_at,
};

/// The longest side of a region, in cells. It makes a picture of 5120 by 4608.
pub const MAX_REGION_SIDE: usize = 32;

const COLORS: usize = 4 * (game::PALETTE_BITS as usize + 1);
/// Those of the picture of a landmark or an isle, which takes the place of the shrine's.
const PICTURE_TILES: usize = (game::TILE_LAIR - game::TILE_SHRINE) as usize;
/// Each kind of sea but the home waters has this many of deep water, and then two pairs for its patch.
const WATER_TILES: usize = (game::TILE_SHALLOW - game::TILE_DEEP) as usize;
/// An isle's picture is no farther from its pier, in cells.
const ISLE_REACH: usize = 2;

type Tile = [u8; 16];

fn sheet(label: &str) -> &'static [Tile] {
    rom_at(label).as_chunks().0
}

/// The tiles that VRAM has in a kind of sea, with a picture in view.
fn tiles_in(sea: SeaKind, picture: Option<&[Tile]>) -> [Tile; 256] {
    let mut tiles = [[0; 16]; 256];
    tiles.iter_mut().zip(sheet("SeaTiles")).for_each(|(tile, art)| *tile = *art);
    if let Some(index) = usize::from(sea.code()).checked_sub(1) {
        let (water, patch) = sheet("WaterPhases")[index * (WATER_TILES + 4)..].split_at(WATER_TILES);
        tiles[game::TILE_DEEP.into()..][..WATER_TILES].copy_from_slice(water);
        for (&first, pair) in rom_at("Patch_Pairs")[2 * index..][..2].iter().zip(patch.chunks(2)) {
            tiles[first.into()..][..2].copy_from_slice(pair);
        }
    }
    if let Some(picture) = picture {
        tiles[game::TILE_SHRINE.into()..][..PICTURE_TILES].copy_from_slice(&picture[..PICTURE_TILES]);
    }
    tiles
}

fn colors_in(surveyor: &mut Surveyor, sea: SeaKind, landmark: Option<LandmarkKind>) -> [u32; COLORS] {
    let size_of_a_sea = (rom_at("Sea_Palettes").len() - rom_at("Sea_Accents").len()) / SeaKind::ALL.len();
    let plain = &rom_at("Sea_Palettes")[usize::from(sea.code()) * size_of_a_sea..];
    let colors = landmark.map_or(plain, |landmark| surveyor.colors_by(landmark, sea)).as_chunks().0;
    std::array::from_fn(|index| Colors::PLAIN.from_rgb555(u16::from_le_bytes(colors[index])))
}

/// The place of a colour in `palette`, to which it is added if it is new.
fn index_in(palette: &mut Vec<u32>, color: u32) -> u8 {
    if !palette.contains(&color) {
        palette.push(color);
    }
    palette
        .iter()
        .position(|&known| known == color)
        .and_then(|it| it.try_into().ok())
        .expect("the seas have few colours")
}

/// The cells from `origin` on, `size.x` by `size.y` of them, each as a Game Boy Color shows it from there at noon.
pub fn in_game_art(seed: Seed, origin: Point, size: Point) -> Chart {
    let (traits, width) = (rom_at("TileTraits"), size.x * CELL_COLUMNS * 8);
    let (mut pixels, mut palette) = (vec![0; width * size.y * CELL_ROWS * 8], vec![]);
    let mut surveyor = Surveyor::new(seed);
    let isles = surveyor.plots().split_off(1);
    for (x, y) in (0..size.y).flat_map(|y| (0..size.x).map(move |x| (x, y))) {
        let cell = Point { x: origin.x + x, y: origin.y + y };
        let (number, landmark) = (surveyor.sea(cell), surveyor.landmark(cell));
        let sea = surveyor.sea_kind(number);
        let isle = isles.iter().position(|isle| isle.x.abs_diff(cell.x).max(isle.y.abs_diff(cell.y)) <= ISLE_REACH);
        let picture = landmark.map(|kind| ("LandmarkTiles", usize::from(kind.code() - 1)));
        let picture = picture.or(isle.map(|isle| ("IsleTiles", isle)));
        let art = tiles_in(sea, picture.map(|(label, index)| &sheet(label)[index * PICTURE_TILES..]));
        let inks = colors_in(&mut surveyor, sea, landmark).map(|color| index_in(&mut palette, color));
        for (index, &tile) in surveyor.dress(cell).1.iter().enumerate() {
            let (left, top) =
                ((x * CELL_COLUMNS + index % CELL_COLUMNS) * 8, (y * CELL_ROWS + index / CELL_COLUMNS) * 8);
            let inks = &inks[usize::from(traits[usize::from(tile)] & game::PALETTE_BITS) * 4..];
            for (row, [low, high]) in art[usize::from(tile)].as_chunks().0.iter().enumerate() {
                let colors: [u8; 8] =
                    std::array::from_fn(|x| inks[usize::from((low << x >> 7) + 2 * (high << x >> 7))]);
                pixels[(top + row) * width + left..][..8].copy_from_slice(&colors);
            }
        }
    }
    Chart { width, pixels, palette }
}
