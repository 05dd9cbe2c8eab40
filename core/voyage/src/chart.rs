//! Pictures of a world.

use nineisles_gameboy::Colors;
use nineisles_rom::constants as game;

use crate::{Atlas, CELL_COLUMNS, CELL_ROWS, CellKind, Point, Seed, Surveyor, TileMap, WORLD_CELLS, survey::rom_at};

/// A side of a cell at cell scale, in pixels.
const CELL_PIXELS: usize = 5;
/// The longest side of a region, in cells. It makes a picture of 5120 by 4608.
pub const MAX_REGION_SIDE: usize = 32;

/// A picture with a palette of `0x00RRGGBB`.
pub struct Chart {
    pub width: usize,
    pub pixels: Vec<u8>,
    pub palette: Vec<u32>,
}

#[derive(Clone, Copy)]
enum Ink {
    Deep,
    Shallow,
    Rock,
    Sand,
    Jungle,
    Mountain,
    Town,
    Isle,
    Peril,
    Void,
}

const INKS: [u32; 10] =
    [0x2C68A8, 0x68BCD4, 0x584838, 0xF0E0A8, 0x48983C, 0x887458, 0xD83820, 0xFFD820, 0xE8F0F8, 0x101828];

/// Each cell as a few pixels, with coasts from the heights of its corners.
pub fn at_cell_scale(atlas: &Atlas) -> Chart {
    const WIDTH: usize = WORLD_CELLS * CELL_PIXELS;
    const CENTRE: usize = CELL_PIXELS / 2;
    let terrain = |index: usize| {
        let (x, y) = (index % WIDTH, index / WIDTH);
        let cell = &atlas.cells[y / CELL_PIXELS][x / CELL_PIXELS];
        let (x, y) = (x % CELL_PIXELS, y % CELL_PIXELS);
        let blend = |from: usize, to: usize, at: usize| {
            (from * (2 * (CELL_PIXELS - at) - 1) + to * (2 * at + 1)) / (2 * CELL_PIXELS)
        };
        let [north_west, north_east, south_west, south_east] = cell.corners.map(usize::from);
        let height = blend(blend(north_west, north_east, x), blend(south_west, south_east, x), y) as u8;
        let ink = match (cell.kind, x.abs_diff(CENTRE) + y.abs_diff(CENTRE)) {
            (CellKind::Edge, _) => Ink::Void,
            (CellKind::Port, 0..=1) => Ink::Town,
            (CellKind::Lair | CellKind::Maelstrom, 1) => Ink::Peril,
            (CellKind::Reef, 0) => Ink::Rock,
            (CellKind::Reef, 1) => Ink::Shallow,
            (CellKind::Island, distance @ 0..=2) if cell.is_islet() => [Ink::Jungle, Ink::Sand, Ink::Shallow][distance],
            _ if height >= game::HILL_LEVEL => Ink::Mountain,
            _ if height >= game::JUNGLE_LEVEL => Ink::Jungle,
            _ if height >= game::SEA_LEVEL => Ink::Sand,
            _ if height >= game::SHALLOW_LEVEL => Ink::Shallow,
            _ => Ink::Deep,
        };
        ink as u8
    };
    let mut chart = Chart { width: WIDTH, pixels: (0..WIDTH * WIDTH).map(terrain).collect(), palette: INKS.into() };
    for (cell, ink) in atlas.isles.iter().map(|isle| (isle, Ink::Isle)).chain([(&atlas.start, Ink::Town)]) {
        chart.draw_ring(Point { x: cell.x * CELL_PIXELS + CENTRE, y: cell.y * CELL_PIXELS + CENTRE }, ink);
    }
    chart
}

impl Chart {
    fn draw_ring(&mut self, centre: Point, ink: Ink) {
        const RADIUS: usize = 9;
        for y in centre.y - RADIUS..=centre.y + RADIUS {
            for x in centre.x - RADIUS..=centre.x + RADIUS {
                let squared = x.abs_diff(centre.x).pow(2) + y.abs_diff(centre.y).pow(2);
                if squared <= 2 || ((RADIUS - 2).pow(2)..RADIUS.pow(2)).contains(&squared) {
                    self.pixels[y * self.width + x] = ink as u8;
                }
            }
        }
    }
}

/// One pixel for each tile. A pixel's index in the palette is its tile's number.
pub fn at_tile_scale(map: TileMap) -> Chart {
    let mut groups = [
        (game::TILE_DEEP, Ink::Deep),
        (game::TILE_SHALLOW, Ink::Shallow),
        (game::TILE_SHOAL, Ink::Shallow),
        (game::TILE_MAELSTROM, Ink::Peril),
        (game::TILE_FALLS, Ink::Peril),
        (game::TILE_LAIR, Ink::Peril),
        (game::TILE_ROCK, Ink::Rock),
        (game::TILE_PIER, Ink::Rock),
        (game::TILE_COAST, Ink::Sand),
        (game::TILE_SAND, Ink::Sand),
        (game::TILE_CANOPY, Ink::Jungle),
        (game::TILE_HILL, Ink::Mountain),
        (game::TILE_COTTAGE, Ink::Town),
        (game::TILE_SHRINE, Ink::Isle),
        (game::TILE_VOID, Ink::Void),
    ];
    groups.sort_by_key(|group| group.0);
    let color = |tile: u8| INKS[groups[groups.partition_point(|group| group.0 <= tile) - 1].1 as usize];
    Chart { width: TileMap::WIDTH, pixels: map.rows.into_flattened(), palette: (0..=u8::MAX).map(color).collect() }
}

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
