//! The letters and icons that the host draws with: the cartridge's own, and a smaller font.

use std::sync::LazyLock;

use crc::{CRC_16_IBM_3740, Crc};
use nineisles_gameboy::Picture;

use crate::{Seed, constants as game, survey::rom_at};

/// ASCII from the space on, in bands of six rows.
const SMALL: &str = include_str!("small.font");
const GLYPH_COUNT: usize = 95;
const LARGE_SPACE: u8 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Font {
    /// The cartridge's, with each letter only as wide as it needs.
    Large,
    Small,
}

/// The leftmost pixel of a row is its highest bit.
#[derive(Clone, Copy)]
pub struct Glyph {
    pub rows: [u8; 8],
    /// With the gap after it.
    pub advance: u8,
}

fn large_glyph(tile: &[u8]) -> Glyph {
    let rows: [u8; 8] = std::array::from_fn(|y| tile[2 * y] | tile[2 * y + 1]);
    match rows.iter().fold(0, |all, row| all | row) {
        0 => Glyph { rows, advance: LARGE_SPACE },
        columns => Glyph {
            rows: rows.map(|row| row << columns.leading_zeros()),
            advance: (9 - columns.leading_zeros() - columns.trailing_zeros()) as u8,
        },
    }
}

fn small_band(band: &[&str]) -> Vec<Glyph> {
    let rows: Vec<Vec<&str>> = band.iter().map(|row| row.split(' ').collect()).collect();
    let bits = |row: &str| row.bytes().zip(0..).map(|(pixel, x)| u8::from(pixel == b'#') << (7 - x)).sum();
    let glyph = |index: usize| Glyph {
        rows: std::array::from_fn(|y| rows.get(y).map_or(0, |row| bits(row[index]))),
        advance: rows[0][index].len() as u8 + 1,
    };
    (0..rows[0].len()).map(glyph).collect()
}

static GLYPHS: LazyLock<[[Glyph; GLYPH_COUNT]; 2]> = LazyLock::new(|| {
    let lines: Vec<&str> = SMALL.lines().filter(|line| !line.is_empty()).collect();
    let (large, small): (_, Vec<Glyph>) = (rom_at("FontTiles"), lines.chunks(6).flat_map(small_band).collect());
    [std::array::from_fn(|index| large_glyph(&large[16 * index..])), std::array::from_fn(|index| small[index])]
});

impl Font {
    /// From one line to the next.
    pub fn height(self) -> i32 {
        [9, 7][self as usize]
    }

    /// What is not ASCII shows as a question mark.
    pub fn glyph(self, letter: char) -> &'static Glyph {
        let glyphs = &GLYPHS[self as usize];
        glyphs.get((letter as usize).wrapping_sub(' ' as usize)).unwrap_or(&glyphs[usize::from(b'?' - b' ')])
    }

    pub fn width(self, line: &str) -> i32 {
        line.chars().map(|letter| i32::from(self.glyph(letter).advance)).sum()
    }

    /// Calls `plot` with each pixel of a line.
    pub fn trace(self, line: &str, mut plot: impl FnMut(i32, i32)) {
        let mut left = 0;
        for glyph in line.chars().map(|letter| self.glyph(letter)) {
            for (y, mut row) in (0..).zip(glyph.rows) {
                while row != 0 {
                    plot(left + 7 - row.trailing_zeros() as i32, y);
                    row &= row - 1;
                }
            }
            left += i32::from(glyph.advance);
        }
    }

    /// Draws a line on the screen. The timer does so in every frame, so a glyph's row has no branch in it.
    #[inline(never)]
    pub fn stamp(self, line: &str, picture: &mut Picture, [mut left, top]: [i32; 2], color: u32) {
        let paint = |pixel: &mut u32, bits: u8, x: usize| {
            *pixel ^= (*pixel ^ color) & u32::from(u32::from(bits) & 0x80 >> x != 0).wrapping_neg();
        };
        for glyph in line.chars().map(|letter| self.glyph(letter)) {
            for (y, &bits) in (top..top + self.height() - 1).zip(&glyph.rows) {
                if y as usize >= picture.height() {
                    continue;
                }
                let row = &mut picture[y as usize];
                match row.get_mut(left as usize..).and_then(<[u32]>::first_chunk_mut::<8>) {
                    Some(pixels) => (0..8).for_each(|x| paint(&mut pixels[x], bits, x)),
                    None => (0..8).for_each(|x| {
                        row.get_mut((left + x) as usize).into_iter().for_each(|pixel| paint(pixel, bits, x as usize));
                    }),
                }
            }
            left += i32::from(glyph.advance);
        }
    }

    /// Breaks a text into lines of at most `width` pixels, between words where it can.
    pub fn wrap(self, text: &str, width: i32) -> impl Iterator<Item = &str> {
        text.lines().flat_map(move |mut rest| {
            std::iter::from_fn(move || {
                let mut used = 0;
                let overflow = rest.char_indices().find(|&(at, letter)| {
                    used += i32::from(self.glyph(letter).advance);
                    used > width + 1 && at > 0
                });
                let end =
                    overflow.map_or(rest.len(), |(at, _)| rest[..at].rfind(' ').filter(|&at| at > 0).unwrap_or(at));
                let line = &rest[..end];
                rest = rest[end..].trim_start();
                (end > 0).then_some(line)
            })
        })
    }
}

/// Calls `plot` with each pixel of a tile of the cartridge's pages, and its shade from 0 to 3.
fn trace_tile(tile: u8, mut plot: impl FnMut(i32, i32, u8)) {
    for (y, [low, high]) in
        (0..8).zip(rom_at("PageTiles")[16 * usize::from(tile - game::TILE_PAGE_ICON)..].as_chunks().0)
    {
        (0..8).for_each(|x| plot(x, y, (low << x >> 7) + 2 * (high << x >> 7)));
    }
}

/// The same for the border of a page: its top, bottom, left, right or corner.
pub fn trace_border(side: usize, plot: impl FnMut(i32, i32, u8)) {
    trace_tile(game::TILE_PAGE_BORDER + side as u8, plot);
}

/// The same for the four icons that the cartridge shows for a seed, which take 44 pixels by 8.
pub fn trace_icons(seed: Seed, mut plot: impl FnMut(i32, i32, u8)) {
    let sum = Crc::<u16>::new(&CRC_16_IBM_3740).checksum(&seed.0.to_be_bytes());
    for place in 0..4 {
        trace_tile(game::TILE_PAGE_ICON + (sum >> (12 - 4 * place) & 15) as u8, |x, y, shade| {
            plot(12 * place + x, y, shade)
        });
    }
}

/// The pixels of a straight line, from one end to the other.
pub fn line([x0, y0]: [i32; 2], [x1, y1]: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    let steps = i64::from((x1 - x0).abs().max((y1 - y0).abs()).max(1));
    let at = move |from: i32, to: i32, step: i64| {
        from + (2 * i64::from(to - from) * step + steps).div_euclid(2 * steps) as i32
    };
    (0..=steps).map(move |step| [at(x0, x1, step), at(y0, y1, step)])
}
