//! Draws on the frame's own picture, and keeps what it covers.

use nineisles_gameboy::{HEIGHT, Model, Picture, WIDTH};
use nineisles_voyage::lettering::{self, Font};

pub const SCREEN: [i32; 2] = [WIDTH as i32, HEIGHT as i32];
const PARCHMENT: [u32; 4] = [0xF8F0D0, 0xE0C898, 0xA88850, 0x382010];
pub const THEME_COLORS: [&str; 4] = ["paper", "light", "shade", "ink"];
pub const COLORS: [(&str, u32); 6] = [
    ("white", 0xFFFFFF),
    ("black", 0x000000),
    ("red", 0xF05040),
    ("green", 0x58D858),
    ("blue", 0x4890F0),
    ("gold", 0xF8C830),
];
const TOAST_MARGIN: i32 = 3;

/// Paper, light, shade and ink: those of the cartridge's own pages.
#[derive(Clone, Copy)]
pub struct Theme(pub [u32; 4]);

impl Theme {
    pub fn new(model: Model, shades: [u32; 4]) -> Self {
        Theme(if model == Model::Dmg { shades } else { PARCHMENT })
    }

    pub fn color_named(self, name: &[u8]) -> Option<u32> {
        let mut named = THEME_COLORS.into_iter().zip(self.0).chain(COLORS);
        named.find(|color| color.0.as_bytes() == name).map(|color| color.1)
    }

    pub fn paper(self) -> u32 {
        self.0[0]
    }

    pub fn light(self) -> u32 {
        self.0[1]
    }

    pub fn shade(self) -> u32 {
        self.0[2]
    }

    pub fn ink(self) -> u32 {
        self.0[3]
    }
}

/// The game's own pixels, where they have been drawn on.
pub struct Overdrawn {
    pixels: Box<[[u32; WIDTH]; HEIGHT]>,
    /// For each row, the first column that is kept and the one past the last.
    spans: [[u8; 2]; HEIGHT],
}

impl Default for Overdrawn {
    fn default() -> Self {
        Overdrawn { pixels: bytemuck::zeroed_box(), spans: [[0; 2]; HEIGHT] }
    }
}

impl Overdrawn {
    /// For when the machine has drawn a new picture.
    pub fn forget(&mut self) {
        self.spans = [[0; 2]; HEIGHT];
    }

    fn keep(&mut self, y: usize, left: usize, right: usize, row: &[u32]) {
        let [first, end] = if self.spans[y] == [0; 2] { [left; 2] } else { self.spans[y].map(usize::from) };
        for part in [left..first, end..right].into_iter().filter(|part| !part.is_empty()) {
            self.pixels[y][part.clone()].copy_from_slice(&row[part]);
        }
        self.spans[y] = [left.min(first) as u8, right.max(end) as u8];
    }
}

pub struct Canvas<'a> {
    picture: &'a mut Picture,
    overdrawn: &'a mut Overdrawn,
    pub theme: Theme,
}

/// `opacity` is in 256ths.
fn blend(under: u32, over: u32, opacity: u32) -> u32 {
    let mix = |mask: u32| ((under & mask) * (256 - opacity) + (over & mask) * opacity) >> 8 & mask;
    mix(0xFF00FF) | mix(0x00FF00)
}

impl<'a> Canvas<'a> {
    pub fn new(picture: &'a mut Picture, overdrawn: &'a mut Overdrawn, theme: Theme) -> Self {
        Canvas { picture, overdrawn, theme }
    }

    pub fn clean_picture(&self) -> Box<Picture> {
        let mut picture = Box::new(self.picture.clone());
        for ((row, kept), span) in
            picture.pixels_mut().chunks_mut(WIDTH).zip(&*self.overdrawn.pixels).zip(self.overdrawn.spans)
        {
            let span = span[0].into()..span[1].into();
            row[span.clone()].copy_from_slice(&kept[span]);
        }
        picture
    }

    /// The rows and the columns of a box that is about to be drawn on, as far as it is on screen.
    fn claim(&mut self, at: [i32; 2], size: [i32; 2]) -> (&mut [[u32; WIDTH]], std::ops::Range<usize>) {
        let [[left, right], [top, bottom]] =
            [0, 1].map(|axis| [at[axis], at[axis] + size[axis].max(0)].map(|end| end.clamp(0, SCREEN[axis]) as usize));
        (top..bottom).for_each(|y| self.overdrawn.keep(y, left, right, &self.picture[y]));
        (&mut self.picture.pixels_mut().as_chunks_mut().0[top..bottom], left..right)
    }

    pub fn tint(&mut self, at: [i32; 2], size: [i32; 2], color: u32, opacity: u32) {
        let (rows, columns) = self.claim(at, size);
        for row in rows.iter_mut().map(|row| &mut row[columns.clone()]) {
            match opacity {
                256.. => row.fill(color),
                _ => row.iter_mut().for_each(|pixel| *pixel = blend(*pixel, color, opacity)),
            }
        }
    }

    pub fn fill(&mut self, at: [i32; 2], size: [i32; 2], color: u32) {
        self.tint(at, size, color, 256);
    }

    pub fn pixel(&mut self, at: [i32; 2], color: u32) {
        self.fill(at, [1, 1], color);
    }

    pub fn outline(&mut self, [x, y]: [i32; 2], [width, height]: [i32; 2], color: u32) {
        if width > 0 && height > 0 {
            [y, y + height - 1].into_iter().for_each(|y| self.fill([x, y], [width, 1], color));
            [x, x + width - 1].into_iter().for_each(|x| self.fill([x, y], [1, height], color));
        }
    }

    pub fn line(&mut self, from: [i32; 2], to: [i32; 2], color: u32) {
        lettering::line(from, to).for_each(|at| self.pixel(at, color));
    }

    pub fn disc(&mut self, [x, y]: [i32; 2], radius: i32, color: u32) {
        for down in (-radius).max(-y)..=radius.min(SCREEN[1] - y) {
            let half = (i64::from(radius) * i64::from(radius + 1) - i64::from(down).pow(2)).isqrt() as i32;
            self.fill([x - half, y + down], [2 * half + 1, 1], color);
        }
    }

    /// One line of it.
    pub fn text(&mut self, [left, top]: [i32; 2], line: &str, font: Font, color: u32) {
        self.claim([left, top], [font.width(line), font.height() - 1]);
        self.text_on_claimed([left, top], line, font, color);
    }

    /// The same inside a box that has been filled.
    pub(super) fn text_on_claimed(&mut self, at: [i32; 2], line: &str, font: Font, color: u32) {
        font.stamp(line, self.picture, at, color);
    }

    /// As much of a line as fits in `width`, with dots for the rest.
    pub fn text_within(&mut self, at: [i32; 2], line: &str, font: Font, color: u32, width: i32) {
        if font.width(line) <= width + 1 {
            return self.text(at, line, font, color);
        }
        let mut room = width - font.width("..");
        let fits = |&letter: &char| {
            room -= i32::from(font.glyph(letter).advance);
            room >= 0
        };
        self.text(at, &(line.chars().take_while(fits).collect::<String>() + ".."), font, color);
    }

    /// `colors` are `0xAARRGGBB`, row by row.
    pub fn image(&mut self, [left, top]: [i32; 2], width: usize, colors: impl Iterator<Item = u32>) {
        for (index, color) in colors.enumerate() {
            let (at, alpha) = ([left + (index % width) as i32, top + (index / width) as i32], color >> 24);
            self.tint(at, [1, 1], color & 0xFFFFFF, alpha + (alpha >> 7));
        }
    }

    /// The rope border of the cartridge's pages, round a blank page.
    pub fn page(&mut self) {
        let (theme, [right, bottom]) = (self.theme, SCREEN.map(|side| side - 8));
        self.fill([0, 0], SCREEN, theme.paper());
        let across = |y| (8..right).step_by(8).map(move |x| [x, y]).collect::<Vec<_>>();
        let down = |x| (8..bottom).step_by(8).map(move |y| [x, y]).collect();
        let corners = vec![[0, 0], [right, 0], [0, bottom], [right, bottom]];
        for (side, places) in [across(0), across(bottom), down(0), down(right), corners].into_iter().enumerate() {
            lettering::trace_border(side, |x, y, shade| {
                places.iter().for_each(|[left, top]| {
                    self.picture[(top + y) as usize][(left + x) as usize] = theme.0[usize::from(shade)]
                });
            });
        }
    }

    /// A message in a box that ends above row `bottom`. Returns where the box begins.
    pub fn toast(&mut self, message: &str, bottom: i32) -> i32 {
        let (theme, font) = (self.theme, Font::Small);
        let lines: Vec<&str> = font.wrap(message, SCREEN[0] - 4 * TOAST_MARGIN).take(8).collect();
        let size =
            [lines.iter().map(|line| font.width(line)).max().unwrap_or(0) - 1, lines.len() as i32 * font.height() - 1];
        let size = size.map(|side| side + 2 * TOAST_MARGIN);
        let at = [(SCREEN[0] - size[0]) / 2, bottom - size[1] - 2];
        self.fill(at, size, theme.ink());
        self.outline(at, size, theme.light());
        for (y, line) in (at[1] + TOAST_MARGIN..).step_by(font.height() as usize).zip(lines) {
            self.text([at[0] + TOAST_MARGIN, y], line, font, theme.paper());
        }
        at[1]
    }
}
