//! Turns sheets of art, which are text grids, into tiles and into constants that name them.
//!
//! `docs/cartridge.md` describes the format.

use std::{error::Error, fs, path::Path};

const SHADES: &str = ".-+#";

type Tile = [u8; 16];
type Grid = Vec<Vec<u8>>;

struct Group {
    name: String,
    /// An assembly expression, stored once for each tile.
    traits: String,
    line: usize,
    /// One picture, or one for each phase of an animation.
    phases: Vec<Grid>,
}

fn parse(text: &str) -> Result<Vec<Group>, (usize, &'static str)> {
    let mut groups: Vec<Group> = Vec::new();
    for (line, text) in (1..).zip(text.lines().map(str::trim)) {
        if let Some(heading) = text.strip_prefix('@') {
            let (name, traits) = heading.split_once(' ').unwrap_or((heading, "0"));
            groups.push(Group { name: name.into(), traits: traits.into(), line, phases: vec![vec![]] });
        } else if !text.is_empty() && !text.starts_with(';') {
            let phases = &mut groups.last_mut().ok_or((line, "pixels come before the first @NAME"))?.phases;
            if text == "~" {
                phases.push(vec![]);
                continue;
            }
            let shades = text.chars().filter(|c| !c.is_whitespace()).map(|c| SHADES.find(c).map(|shade| shade as u8));
            let row: Vec<u8> = shades.collect::<Option<_>>().ok_or((line, "a pixel must be one of . - + #"))?;
            if !row.len().is_multiple_of(8) || phases[0].first().is_some_and(|first| first.len() != row.len()) {
                return Err((line, "a group's rows must have one width, a multiple of 8"));
            }
            phases.last_mut().expect("a group has a phase").push(row);
        }
    }
    Ok(groups)
}

/// Cuts a picture into columns of `height` pixels, left to right and then top to bottom.
fn cut(grid: &Grid, height: usize) -> Vec<Tile> {
    let tile = |rows: &[Vec<u8>], left: usize| -> Tile {
        std::array::from_fn(|byte| {
            rows[byte / 2][left..left + 8].iter().fold(0, |bits, shade| bits << 1 | shade >> (byte % 2) & 1)
        })
    };
    let columns = grid.chunks(height).flat_map(|band| (0..band[0].len()).step_by(8).map(move |left| (band, left)));
    columns.flat_map(|(band, left)| band.chunks(8).map(move |rows| tile(rows, left))).collect()
}

/// Twice the size, with its diagonals smoothed by Andrea Mazzoleni's Scale2x.
fn doubled(grid: &Grid) -> Grid {
    let (height, width) = (grid.len(), grid[0].len());
    let pixel = |x: usize, y: usize| {
        let toward = |at: usize, size: usize| (at / 2 + 2 * (at % 2)).clamp(1, size) - 1;
        let (beside, over) = (grid[y / 2][toward(x, width)], grid[toward(y, height)][x / 2]);
        let (across, under) = (grid[y / 2][toward(x ^ 1, width)], grid[toward(y ^ 1, height)][x / 2]);
        if beside == over && beside != under && over != across { beside } else { grid[y / 2][x / 2] }
    };
    (0..2 * height).map(|y| (0..2 * width).map(|x| pixel(x, y)).collect()).collect()
}

/// Writes `NAME_KIND.2bpp`, `.phases`, `.map` and `.inc` for the sheet `NAME.KIND`, and `GROUP.doubled` for each landmark.
pub fn convert(sheet: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    let name = sheet.file_name().unwrap_or_default().to_string_lossy().replace('.', "_");
    let located = |(line, cause)| format!("{}:{line}: {cause}", sheet.display());
    let groups = parse(&fs::read_to_string(sheet)?).map_err(located)?;
    let height = if name.ends_with("_sprites") { 16 } else { 8 };
    let phase_count = groups.first().map_or(1, |group| group.phases.len());

    let (mut tiles, mut phases) = (Vec::<Tile>::new(), vec![Vec::<Tile>::new(); phase_count]);
    let (mut constants, mut traits) = (String::new(), String::new());
    for group in &groups {
        let rows = group.phases[0].len();
        if rows == 0 || !rows.is_multiple_of(height) || group.phases.iter().any(|phase| phase.len() != rows) {
            return Err(
                located((group.line, "a group's pictures must have one height, in whole tiles or sprites")).into()
            );
        } else if group.phases.len() > 1 {
            if group.phases.len() != phase_count || phases[0].len() != tiles.len() {
                return Err(located((group.line, "animated groups come first, and have equally many phases")).into());
            }
            phases.iter_mut().zip(&group.phases).for_each(|(all, grid)| all.extend(cut(grid, height)));
        }
        if name == "landmarks_tiles" {
            let tiles = cut(&doubled(&group.phases[0]), height);
            fs::write(out.join(format!("{}.doubled", group.name)), tiles.as_flattened())?;
        }
        let own = cut(&group.phases[0], height);
        constants += &format!("EXPORT DEF TILE_{} EQU FIRST_TILE + {}\n", group.name, tiles.len());
        traits += &format!("ds {}, {}\n", own.len(), group.traits);
        tiles.extend(own);
    }
    if name.ends_with("_picture") {
        fs::write(out.join(format!("{name}.map")), share_equal_tiles(&mut tiles))?;
    }
    let upper = name.to_uppercase();
    constants += &format!("DEF {upper} EQU {}\nDEF {upper}_ANIMATED EQU {}\n", tiles.len(), phases[0].len());
    constants += &format!("DEF {upper}_PHASES EQU {phase_count}\nMACRO {name}_traits\n{traits}ENDM\n");
    fs::write(out.join(format!("{name}.2bpp")), tiles.as_flattened())?;
    fs::write(out.join(format!("{name}.phases")), phases.concat().as_flattened())?;
    Ok(fs::write(out.join(format!("{name}.inc")), constants)?)
}

/// Keeps one of each tile, and returns which one goes in each place.
fn share_equal_tiles(tiles: &mut Vec<Tile>) -> Vec<u8> {
    let places = std::mem::take(tiles);
    let number = |tile: Tile| {
        tiles.iter().position(|known| *known == tile).unwrap_or_else(|| {
            tiles.push(tile);
            tiles.len() - 1
        }) as u8
    };
    places.into_iter().map(number).collect()
}
