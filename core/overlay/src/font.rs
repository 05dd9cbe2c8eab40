//! The menu's two fonts.

use std::{collections::HashMap, sync::LazyLock};

use font8x8::legacy::LATIN_LEGACY;

use crate::{
    art::{self, Tile, bit_rows},
    cell_font::CellFont,
    kana,
};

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

/// A glyph that is only as wide as it needs.
fn trimmed(rows: [u8; 8]) -> Glyph {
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
    [
        std::array::from_fn(|index| trimmed(bit_rows(&large[index]))),
        std::array::from_fn(|index| small_glyph(&small[index])),
    ]
});

/// Accented letters and signs, from the cell font of the same height, and kana.
static OTHER_GLYPHS: LazyLock<[HashMap<char, Glyph>; 2]> = LazyLock::new(|| {
    [(Font::Large, "5x8", 6), (Font::Small, "4x6", 4)].map(|(font, name, baseline)| {
        let own_baseline = font.glyph('x').rows.iter().rposition(|&row| row != 0).unwrap_or(baseline);
        let row = |rows: &[u16], y: usize| {
            rows.get((y + baseline).wrapping_sub(own_baseline)).map_or(0, |row| row.reverse_bits() >> 8)
        };
        let letters = CellFont::named(name).into_iter().flat_map(CellFont::letters);
        let letters = letters.map(|(letter, rows)| (letter, std::array::from_fn(|y| row(&rows, y) as u8)));
        // These are as bold as the large font, and have the same baseline as its cell font.
        let bold = ('\u{A0}'..).zip(LATIN_LEGACY).filter(|_| font == Font::Large);
        let bold = bold.map(|(letter, rows)| (letter, std::array::from_fn(|y| row(&rows.map(u16::from), y) as u8)));
        letters.chain(bold).chain(kana::letters()).map(|(letter, rows)| (letter, trimmed(rows))).collect()
    })
});

impl Font {
    /// The pixels from one line to the next.
    pub fn height(self) -> i32 {
        match self {
            Font::Large => 9,
            Font::Small => 7,
        }
    }

    /// How many rows `line` is drawn on. Small kana need the gap under the line too.
    pub(crate) fn rows_of(self, line: &str) -> i32 {
        self.height() - i32::from(self == Font::Large || line.is_ascii())
    }

    /// A letter that the font lacks shows as a question mark.
    pub(crate) fn glyph(self, letter: char) -> &'static Glyph {
        let glyphs = &GLYPHS[self as usize];
        let ascii = glyphs.get((letter as usize).wrapping_sub(' ' as usize));
        ascii.or_else(|| OTHER_GLYPHS[self as usize].get(&letter)).unwrap_or(&glyphs[usize::from(b'?' - b' ')])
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
    fn accented_letters_and_kana_have_shapes_of_their_own() {
        for font in [Font::Small, Font::Large] {
            let letters = "?eéèñüßçłœあがぱアガパッツー、";
            let shapes: std::collections::HashSet<_> = letters.chars().map(|letter| font.glyph(letter).rows).collect();
            assert_eq!(shapes.len(), letters.chars().count());
            assert_eq!(font.glyph('海').rows, font.glyph('?').rows);
        }
    }

    #[test]
    fn text_wraps_between_words_and_inside_one_that_is_too_long() {
        let width = Font::Small.width("one two");
        assert_eq!(Font::Small.wrap("one two three\nfour", width).collect::<Vec<_>>(), ["one two", "three", "four"]);
        assert_eq!(Font::Small.wrap("mmmm", Font::Small.width("mm")).collect::<Vec<_>>(), ["mm", "mm"]);
    }
}
