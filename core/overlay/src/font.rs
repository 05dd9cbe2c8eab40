//! The two fonts.

use std::sync::LazyLock;

use crate::art::{self, Tile};

/// ASCII from the space on.
const GLYPH_COUNT: usize = 95;
const LARGE_SPACE_WIDTH: u8 = 4;

#[derive(Clone, Copy, PartialEq)]
pub enum Font {
    /// The cartridge's font, with each letter only as wide as it needs.
    Large,
    Small,
}

#[derive(Clone, Copy)]
pub(crate) struct Glyph {
    /// The leftmost pixel of a row is its highest bit.
    pub rows: [u8; 8],
    /// The glyph's width, with the gap after it.
    pub advance: u8,
}

fn bit_rows(tile: &Tile) -> [u8; 8] {
    let bits = |row: &Vec<u8>| row.iter().zip(0..).map(|(&shade, x)| u8::from(shade != 0) << (7 - x)).sum();
    std::array::from_fn(|y| tile.get(y).map_or(0, bits))
}

fn large_glyph(tile: &Tile) -> Glyph {
    let rows = bit_rows(tile);
    match rows.iter().fold(0, |all, row| all | row) {
        0 => Glyph { rows, advance: LARGE_SPACE_WIDTH },
        columns => Glyph {
            rows: rows.map(|row| row << columns.leading_zeros()),
            advance: (9 - columns.leading_zeros() - columns.trailing_zeros()) as u8,
        },
    }
}

fn small_glyph(tile: &Tile) -> Glyph {
    Glyph { rows: bit_rows(tile), advance: tile[0].len() as u8 + 1 }
}

static GLYPHS: LazyLock<[[Glyph; GLYPH_COUNT]; 2]> = LazyLock::new(|| {
    let (large, small) = (art::tiles(art::LARGE_FONT, 8), art::tiles(art::SMALL_FONT, 6));
    [std::array::from_fn(|index| large_glyph(&large[index])), std::array::from_fn(|index| small_glyph(&small[index]))]
});

impl Font {
    /// The pixels from one line to the next.
    pub fn height(self) -> i32 {
        match self {
            Font::Large => 9,
            Font::Small => 7,
        }
    }

    /// A letter that is not ASCII shows as a question mark.
    pub(crate) fn glyph(self, letter: char) -> &'static Glyph {
        let glyphs = &GLYPHS[self as usize];
        glyphs.get((letter as usize).wrapping_sub(' ' as usize)).unwrap_or(&glyphs[usize::from(b'?' - b' ')])
    }

    pub fn width(self, line: &str) -> i32 {
        line.chars().map(|letter| i32::from(self.glyph(letter).advance)).sum()
    }

    /// Calls `plot` with each pixel of a line of text.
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

    /// Breaks a text into lines of at most `width` pixels, between words where it can.
    pub fn wrap(self, text: &str, width: i32) -> impl Iterator<Item = &str> {
        text.lines().flat_map(move |mut rest| {
            std::iter::from_fn(move || {
                let mut used = 0;
                let overflow = rest.char_indices().find(|&(at, letter)| {
                    used += i32::from(self.glyph(letter).advance);
                    used > width + 1 && at > 0
                });
                let end = overflow.map_or(rest.len(), |(at, letter)| {
                    rest[..at + letter.len_utf8()].rfind(' ').filter(|&at| at > 0).unwrap_or(at)
                });
                let line = &rest[..end];
                rest = rest[end..].trim_start();
                (end > 0).then_some(line)
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::Font;

    #[test]
    fn text_wraps_between_words_and_inside_one_that_is_too_long() {
        let width = Font::Small.width("one two");
        assert_eq!(Font::Small.wrap("one two three\nfour", width).collect::<Vec<_>>(), ["one two", "three", "four"]);
        assert_eq!(Font::Small.wrap("mmmm", Font::Small.width("mm")).collect::<Vec<_>>(), ["mm", "mm"]);
    }
}
