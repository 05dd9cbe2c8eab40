//! Draws on the frame's own picture, and keeps the rows that it covers.

use nineisles_gameboy::{HEIGHT, Model, Picture, WIDTH};
use nineisles_voyage::lettering::{self, Font};

pub const SCREEN: [i32; 2] = [WIDTH as i32, HEIGHT as i32];
const PARCHMENT: [u32; 4] = [0xF8F0D0, 0xE0C898, 0xA88850, 0x382010];
const TOAST_MARGIN: i32 = 3;

/// Paper, light, shade and ink: those of the cartridge's own pages.
#[derive(Clone, Copy)]
pub struct Theme(pub [u32; 4]);

impl Theme {
    pub fn new(model: Model, shades: [u32; 4]) -> Self {
        Theme(if model == Model::Dmg { shades } else { PARCHMENT })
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

/// The game's own pixels in the rows that have been drawn on.
#[derive(Default)]
pub struct Overdrawn {
    rows: Vec<(usize, [u32; WIDTH])>,
    is_kept: [u64; HEIGHT.div_ceil(64)],
}

impl Overdrawn {
    /// For when the machine has drawn a new picture.
    pub fn forget(&mut self) {
        self.rows.clear();
        self.is_kept.fill(0);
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
        let mut picture = Box::new(*self.picture);
        self.overdrawn.rows.iter().for_each(|(y, row)| picture[*y] = *row);
        picture
    }

    /// Rows `top` to `bottom`, as far as they are on screen.
    fn rows(&mut self, top: i32, bottom: i32) -> &mut [[u32; WIDTH]] {
        let [top, bottom] = [top, bottom.max(top)].map(|y| y.clamp(0, SCREEN[1]) as usize);
        for y in top..bottom {
            if self.overdrawn.is_kept[y / 64] >> (y % 64) & 1 == 0 {
                self.overdrawn.is_kept[y / 64] |= 1 << (y % 64);
                self.overdrawn.rows.push((y, self.picture[y]));
            }
        }
        &mut self.picture[top..bottom]
    }

    pub fn tint(&mut self, [x, y]: [i32; 2], [width, height]: [i32; 2], color: u32, opacity: u32) {
        let [left, right] = [x, x + width.max(0)].map(|x| x.clamp(0, SCREEN[0]) as usize);
        for row in self.rows(y, y + height).iter_mut().map(|row| &mut row[left..right]) {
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
        let (first, rows) = (top.max(0), self.rows(top, top + font.height() - 1));
        font.trace(line, |x, y| {
            let pixel = rows.get_mut((top + y - first) as usize).and_then(|row| row.get_mut((left + x) as usize));
            pixel.into_iter().for_each(|pixel| *pixel = color);
        });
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
