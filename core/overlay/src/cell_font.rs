//! Fonts whose letters all have one width, in the sizes that other emulators' scripts lay their text out for.

use std::{collections::HashMap, sync::OnceLock};

use embedded_graphics::{
    image::GetPixel,
    mono_font::{MonoFont, iso_8859_1 as western, iso_8859_2 as central, iso_8859_15 as euro},
    prelude::{OriginDimensions, Point},
};

use crate::{kana, surface::Surface};

const MAX_ROWS: usize = 20;
/// The leftmost pixel of a row is its lowest bit.
type Rows = [u16; MAX_ROWS];

/// Each is `0xAARRGGBB`.
#[derive(Clone, Copy)]
pub struct TextColors {
    pub ink: u32,
    pub outline: u32,
    pub background: u32,
}

struct Glyphs {
    ascii: Vec<Rows>,
    others: HashMap<char, Rows>,
}

pub struct CellFont {
    /// The cell's width and height, as in `4x6`.
    pub name: &'static str,
    cell: [i32; 2],
    /// A letter comes from the first of these that has it.
    sources: &'static [&'static MonoFont<'static>],
    glyphs: OnceLock<Glyphs>,
}

const TINY: &[&MonoFont] = &[&western::FONT_4X6, &central::FONT_4X6, &euro::FONT_4X6];

static FONTS: [CellFont; 10] = [
    CellFont::new("4x6", [4, 6], TINY),
    CellFont::new("4x7", [4, 7], TINY),
    CellFont::new("4x8", [4, 8], TINY),
    CellFont::new("5x8", [5, 8], &[&western::FONT_5X8, &central::FONT_5X8, &euro::FONT_5X8]),
    CellFont::new("6x9", [6, 9], &[&western::FONT_6X9]),
    CellFont::new("7x13", [7, 13], &[&western::FONT_7X13]),
    CellFont::new("8x13", [8, 13], &[&western::FONT_8X13]),
    CellFont::new("9x15", [9, 15], &[&western::FONT_9X15]),
    CellFont::new("10x15", [10, 15], &[&western::FONT_9X15_BOLD]),
    CellFont::new("10x20", [10, 20], &[&western::FONT_10X20]),
];

fn rows_in(source: &MonoFont, letter: char) -> Option<Rows> {
    let (index, size) = (source.glyph_mapping.index(letter) as u32, source.character_size);
    (letter == '?' || index != source.glyph_mapping.index('?') as u32).then_some(())?;
    let columns = source.image.size().width / size.width;
    let corner = Point::new((index % columns * size.width) as i32, (index / columns * size.height) as i32);
    let is_set = |x: u32, y: usize| {
        y < size.height as usize
            && source.image.pixel(corner + Point::new(x as i32, y as i32)).is_some_and(|it| it.is_on())
    };
    Some(std::array::from_fn(|y| (0..size.width).map(|x| u16::from(is_set(x, y)) << x).sum()))
}

impl CellFont {
    const fn new(name: &'static str, cell: [i32; 2], sources: &'static [&'static MonoFont<'static>]) -> Self {
        CellFont { name, cell, sources, glyphs: OnceLock::new() }
    }

    pub fn all() -> &'static [CellFont] {
        &FONTS
    }

    pub fn named(name: &str) -> Option<&'static CellFont> {
        FONTS.iter().find(|font| font.name == name)
    }

    fn rows_of(&self, letter: char) -> Option<Rows> {
        self.sources.iter().find_map(|source| rows_in(source, letter))
    }

    /// The letters beyond ASCII, but for kana.
    pub(crate) fn letters(&self) -> impl Iterator<Item = (char, Rows)> {
        ('\u{A0}'..='ž').chain(['€']).filter_map(|letter| Some((letter, self.rows_of(letter)?)))
    }

    fn glyphs(&self) -> &Glyphs {
        self.glyphs.get_or_init(|| {
            let top = (self.cell[1] as usize).saturating_sub(8) / 2;
            let widened = |rows: [u8; 8]| {
                std::array::from_fn(|y| rows.get(y.wrapping_sub(top)).map_or(0, |&row| row.reverse_bits().into()))
            };
            let kana = kana::letters().into_iter().map(|(letter, rows)| (letter, widened(rows)));
            let ascii = ('\0'..='\x7F').map(|letter| self.rows_of(letter).unwrap_or_default()).collect();
            Glyphs { ascii, others: self.letters().chain(kana).collect() }
        })
    }

    /// Kana are eight pixels wide, so in a narrow font each takes two cells.
    fn advance(&self, letter: char) -> i32 {
        if letter > '€' && self.cell[0] < 9 { 2 * self.cell[0] } else { self.cell[0] }
    }

    fn width(&self, line: &str) -> i32 {
        line.chars().map(|letter| self.advance(letter)).sum()
    }

    pub fn measure(&self, text: &str) -> [i32; 2] {
        [text.lines().map(|line| self.width(line)).max().unwrap_or(0), text.lines().count() as i32 * self.cell[1]]
    }

    /// Draws letters that have been gathered side by side, a row at a time. Bit 1 of a row is the pixel at `left`.
    fn stamp(&self, surface: &mut Surface, [left, top]: [i32; 2], ink: &[u64; MAX_ROWS + 4], colors: TextColors) {
        let has_outline = colors.outline >> 24 != 0;
        for (y, rows) in (top - 1..).zip(ink[..self.cell[1].max(8) as usize + 4].windows(3)) {
            let near = if has_outline { rows[0] | rows[1] | rows[2] } else { 0 };
            if near | rows[1] != 0 {
                let outline = (near | near << 1 | near >> 1) & !rows[1];
                surface.stamp([left - 1, y], [(outline, colors.outline), (rows[1], colors.ink)]);
            }
        }
    }

    fn draw_line(&self, surface: &mut Surface, [mut left, top]: [i32; 2], line: &str, colors: TextColors) {
        let (Glyphs { ascii, others }, mut ink, mut used) = (self.glyphs(), [0; MAX_ROWS + 4], 0);
        for letter in line.chars() {
            if used + self.advance(letter) > 61 {
                self.stamp(surface, [left, top], &std::mem::take(&mut ink), colors);
                left += std::mem::take(&mut used);
            }
            let rows = ascii.get(letter as usize).or_else(|| others.get(&letter)).unwrap_or(&ascii[usize::from(b'?')]);
            ink[2..].iter_mut().zip(rows).for_each(|(ink, &row)| *ink |= u64::from(row) << (used + 1));
            used += self.advance(letter);
        }
        self.stamp(surface, [left, top], &ink, colors);
    }

    pub fn draw(&self, surface: &mut Surface, [left, top]: [i32; 2], text: &str, colors: TextColors) {
        for (y, line) in (top..=surface.size()[1]).step_by(self.cell[1] as usize).zip(text.lines()) {
            if colors.background >> 24 != 0 {
                surface.fill([left - 1, y - 1], [self.width(line) + 1, self.cell[1]], colors.background);
            }
            self.draw_line(surface, [left, y], line, colors);
        }
    }
}
