//! The cartridge's font and page border, read from its art so that the menu looks like the game.

/// The letters for shades 0 to 3 in a sheet.
const SHADES: &str = ".-+#";

pub const LARGE_FONT: &str = include_str!("../../../rom/art/font.tiles");
pub const SMALL_FONT: &str = include_str!("small.font");
const PAGE_TILES: &str = include_str!("../../../rom/art/page.tiles");

/// Rows of shades, from 0 to 3.
pub type Tile = Vec<Vec<u8>>;

/// The tiles of a sheet, which has them side by side in bands of `height` lines.
pub fn tiles(sheet: &str, height: usize) -> Vec<Tile> {
    let shades = |word: &str| word.chars().map(|pixel| SHADES.find(pixel).unwrap_or(0) as u8).collect::<Vec<u8>>();
    let lines = sheet.lines().filter(|line| !line.is_empty() && !line.starts_with([';', '@']));
    let lines: Vec<Vec<&str>> = lines.map(|line| line.split_whitespace().collect()).collect();
    let bands = lines.chunks(height);
    bands.flat_map(|band| (0..band[0].len()).map(|index| band.iter().map(|row| shades(row[index])).collect())).collect()
}

/// The rows of a tile of up to 8 by 8. The leftmost pixel of each is its highest bit.
pub fn bit_rows(tile: &Tile) -> [u8; 8] {
    let bits = |row: &Vec<u8>| row.iter().zip(0..).map(|(&shade, x)| u8::from(shade != 0) << (7 - x)).sum();
    std::array::from_fn(|y| tile.get(y).map_or(0, bits))
}

/// The top, bottom, left, right and corner tiles of a page's border.
pub fn border() -> Vec<Tile> {
    let section = PAGE_TILES.split('@').find_map(|section| section.strip_prefix("PAGE_BORDER"));
    tiles(section.expect("the cartridge's pages have a border"), 8)
}
