//! The land and the water of a chart.

use nineisles_rom::constants as game;
use rayon::prelude::*;

use super::sheet::{Ink, View};
use crate::{Atlas, Cell, CellKind, Fog, Point, TileMap};

/// `x` and `y` are within the cell, in 256ths.
fn ink_in_cell(cell: &Cell, x: u32, y: u32) -> Ink {
    let blend = |from: u32, to: u32, at: u32| from * (256 - at) + to * at;
    let [north_west, north_east, south_west, south_east] = cell.corners.map(u32::from);
    let height = (blend(blend(north_west, north_east, x), blend(south_west, south_east, x), y) >> 16) as u8;
    let from_centre = x.abs_diff(128).pow(2) + y.abs_diff(128).pow(2);
    match cell.kind {
        CellKind::Edge => Ink::Black,
        CellKind::Island if cell.is_islet() && from_centre < 80 * 80 => Ink::Sand,
        CellKind::Island if cell.is_islet() && from_centre < 130 * 130 => Ink::Shallow,
        CellKind::Reef if from_centre < 120 * 120 => Ink::Shallow,
        _ if height >= game::HILL_LEVEL => Ink::Mountain,
        _ if height >= game::JUNGLE_LEVEL => Ink::Jungle,
        _ if height >= game::SEA_LEVEL => Ink::Sand,
        _ if height >= game::SHALLOW_LEVEL => Ink::Shallow,
        _ => Ink::Deep,
    }
}

fn inks_of_tiles() -> [Ink; 256] {
    let mut groups = [
        (game::TILE_DEEP, Ink::Deep),
        (game::TILE_SHALLOW, Ink::Shallow),
        (game::TILE_SHOAL, Ink::Shallow),
        (game::TILE_MAELSTROM, Ink::Paper),
        (game::TILE_FALLS, Ink::Paper),
        (game::TILE_LAIR, Ink::Paper),
        (game::TILE_ROCK, Ink::Rock),
        (game::TILE_PIER, Ink::Rock),
        (game::TILE_COAST, Ink::Sand),
        (game::TILE_SAND, Ink::Sand),
        (game::TILE_CANOPY, Ink::Jungle),
        (game::TILE_HILL, Ink::Mountain),
        (game::TILE_COTTAGE, Ink::Red),
        (game::TILE_SHRINE, Ink::Gold),
        (game::TILE_VOID, Ink::Black),
    ];
    groups.sort_by_key(|group| group.0);
    std::array::from_fn(|tile| groups[groups.partition_point(|group| usize::from(group.0) <= tile) - 1].1)
}

/// Fills the view's part of `pixels` from real tiles if there are any, or else from the heights of the cells' corners.
pub fn paint(pixels: &mut [u8], view: &View, atlas: &Atlas, tiles: Option<&TileMap>, fog: Option<&Fog>) {
    let ([cell_width, cell_height], inks) = (view.cell_pixels, inks_of_tiles());
    let fraction = |at: usize, size: usize| ((256 * at + 128) / size) as u32;
    pixels.par_chunks_mut(view.width()).take(view.height()).enumerate().for_each(|(y, row)| {
        for (column, pixels) in row.chunks_mut(cell_width).enumerate() {
            let at = Point { x: view.origin.x + column, y: view.origin.y + y / cell_height };
            let (cell, y) = (atlas.cell(at), y % cell_height);
            if fog.is_some_and(|fog| !fog.is_charted(at)) {
                pixels.fill(Ink::Blank as u8);
            } else if let Some(tiles) = tiles {
                let tiles = &tiles.rows[at.y * cell_height + y][at.x * cell_width..];
                pixels.iter_mut().zip(tiles).for_each(|(pixel, &tile)| *pixel = inks[usize::from(tile)] as u8);
            } else if cell.kind == CellKind::Sea && cell.corners.iter().all(|&corner| corner < game::SHALLOW_LEVEL) {
                pixels.fill(Ink::Deep as u8);
            } else {
                let ink = |x| ink_in_cell(cell, fraction(x, cell_width), fraction(y, cell_height)) as u8;
                pixels.iter_mut().enumerate().for_each(|(x, pixel)| *pixel = ink(x));
            }
        }
    });
    outline_coasts(&mut pixels[..view.width() * view.height()], view.width());
}

/// Inks the water that touches land to its north or west, and shades what touches it on the other sides.
fn outline_coasts(pixels: &mut [u8], width: usize) {
    let is_land = |ink: u8| (Ink::Sand as u8..=Ink::Mountain as u8).contains(&ink);
    for at in width..pixels.len() - width {
        if pixels[at] <= Ink::Shallow as u8 {
            if is_land(pixels[at - 1]) | is_land(pixels[at - width]) {
                pixels[at] = Ink::Black as u8;
            } else if is_land(pixels[at + 1]) | is_land(pixels[at + width]) {
                pixels[at] = Ink::Rock as u8;
            }
        }
    }
}
