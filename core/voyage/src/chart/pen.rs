//! Draws lines, symbols and names on a chart.

use nineisles_overlay::Font;

use super::sheet::{Chart, Ink};
use crate::kinds::PortKind;

pub const ROSE_RADIUS: i32 = 56;

pub type Pixel = [i32; 2];

#[derive(Clone, Copy, PartialEq)]
pub enum Symbol {
    Home,
    Isle,
    Port(PortKind),
    Landmark,
    Reef,
    Lair,
    Maelstrom,
}

/// Each kind of port has a shape and an ink of its own. `x` and `y` count from its middle.
fn port_ink(kind: PortKind, x: i32, y: i32, size: i32) -> Option<Ink> {
    let (round, square) = (f64::from(x).hypot(y.into()) + 0.5, x.abs().max(y.abs()));
    // How far within the outline the pixel is.
    let (depth, ink) = match kind {
        PortKind::Town => (size - round as i32 - 1, Ink::Red),
        PortKind::Fort => (size - 1 - square, Ink::SeaName),
        PortKind::Haven => (size - x.abs() - y.abs(), Ink::Black),
        PortKind::Village => ((size - 1 - y).min((y + size) / 2 - x.abs()), Ink::Gold),
        PortKind::Mission => ((size - square).min(1 + size / 6 - x.abs().min(y.abs())), Ink::Paper),
    };
    (depth >= 0).then_some(if depth == 0 { Ink::Black } else { ink })
}

pub struct Pen<'a> {
    pub chart: &'a mut Chart,
    /// The corners of what no name may cover.
    pub taken: Vec<[Pixel; 2]>,
}

impl Pen<'_> {
    pub fn size(&self) -> Pixel {
        [self.chart.width as i32, (self.chart.pixels.len() / self.chart.width) as i32]
    }

    fn pixel(&mut self, [x, y]: Pixel) -> Option<&mut u8> {
        let x = usize::try_from(x).ok().filter(|&x| x < self.chart.width)?;
        self.chart.pixels.get_mut(usize::try_from(y).ok()? * self.chart.width + x)
    }

    pub fn fill(&mut self, [left, top]: Pixel, [width, height]: Pixel, ink: Ink) {
        for at in (top..top + height).flat_map(|y| (left..left + width).map(move |x| [x, y])) {
            self.pixel(at).into_iter().for_each(|pixel| *pixel = ink as u8);
        }
    }

    /// Asks `shape` for the ink of each pixel within `radius`.
    fn stamp(&mut self, [x, y]: Pixel, radius: i32, shape: impl Fn(i32, i32) -> Option<Ink>) {
        for (across, down) in (-radius..=radius).flat_map(|down| (-radius..=radius).map(move |across| (across, down))) {
            shape(across, down).into_iter().for_each(|ink| self.fill([x + across, y + down], [1, 1], ink));
        }
    }

    /// Only the open water and the blank parchment are ruled.
    pub fn rule(&mut self, from: Pixel, to: Pixel) {
        for at in nineisles_overlay::line(from, to) {
            match self.pixel(at) {
                Some(pixel) if *pixel == Ink::Deep as u8 => *pixel = Ink::Grid as u8,
                Some(pixel) if *pixel == Ink::Blank as u8 => *pixel = Ink::BlankGrid as u8,
                _ => {}
            }
        }
    }

    pub fn dashes(&mut self, points: &[Pixel]) {
        let pixels = points.windows(2).flat_map(|leg| nineisles_overlay::line(leg[0], leg[1]).skip(1));
        pixels.enumerate().filter(|(step, _)| step % 10 < 6).for_each(|(_, at)| self.fill(at, [2, 2], Ink::Red));
    }

    pub fn write(&mut self, [left, top]: Pixel, text: &str, font: Font, zoom: i32, ink: Ink) {
        font.trace(text, |x, y| self.fill([left + x * zoom - 1, top + y * zoom - 1], [zoom + 2; 2], Ink::Paper));
        font.trace(text, |x, y| self.fill([left + x * zoom, top + y * zoom], [zoom; 2], ink));
    }

    /// Whether a name of this size would be on the sheet, and `gap` clear of all that is taken.
    pub fn is_free(&self, [left, top]: Pixel, [width, height]: Pixel, gap: i32) -> bool {
        let overlaps = |[from, to]: &[Pixel; 2]| {
            left - gap < to[0] && from[0] < left + width + gap && top - gap < to[1] && from[1] < top + height + gap
        };
        left > 8 && top > 8 && left + width < self.size()[0] - 8 && !self.taken.iter().any(overlaps)
    }

    /// Writes a name that no other may cover.
    pub fn claim(&mut self, at: Pixel, text: &str, (font, zoom): (Font, i32), ink: Ink) {
        self.write(at, text, font, zoom, ink);
        self.taken.push([at, [at[0] + font.width(text) * zoom, at[1] + font.height() * zoom]]);
    }

    /// Writes a name on the first free side of a symbol, if one is.
    pub fn label(&mut self, [x, y]: Pixel, text: &str, (font, zoom): (Font, i32), ink: Ink, gap: i32) {
        let (width, height, near) = (font.width(text) * zoom, font.height() * zoom, 4 + 4 * zoom);
        let sides = [
            [x + near, y - height / 2],
            [x - near - width, y - height / 2],
            [x - width / 2, y + near],
            [x - width / 2, y - near - height],
        ];
        let is_free = |&at: &Pixel| self.is_free(at, [width, height], gap);
        if let Some(at) = sides.into_iter().find(is_free).or((zoom > 1).then_some(sides[0])) {
            self.claim(at, text, (font, zoom), ink);
        }
    }

    /// `size` is about half a cell.
    pub fn symbol(&mut self, at: Pixel, symbol: Symbol, size: i32) {
        let radius = if matches!(symbol, Symbol::Home | Symbol::Isle) { 9 } else { size };
        self.stamp(at, radius, |x, y| {
            let (round, square, diamond) = (f64::from(x).hypot(y.into()), x.abs().max(y.abs()), x.abs() + y.abs());
            let swirl = (f64::from(y).atan2(x.into()) / std::f64::consts::TAU * 3.0 - round).rem_euclid(3.0);
            match symbol {
                Symbol::Home if round < 3.5 || (6.0..8.0).contains(&round) => Some(Ink::Red),
                Symbol::Home if round < 9.2 => Some(if round < 6.0 { Ink::Paper } else { Ink::Black }),
                Symbol::Isle if diamond <= 9 => Some(if (3..=7).contains(&diamond) { Ink::Gold } else { Ink::Black }),
                Symbol::Port(kind) => port_ink(kind, x, y, size),
                Symbol::Landmark if diamond <= size * 2 / 3 => {
                    Some(if diamond < size / 3 { Ink::Paper } else { Ink::Violet })
                }
                Symbol::Reef if (x == 0 || y == 0) && square <= size / 2 => Some(Ink::Rock),
                Symbol::Lair if square < size && (y - ((x + 4 * size) % 4 - 2).abs() * size / 3).abs() <= size / 5 => {
                    Some(Ink::Black)
                }
                Symbol::Maelstrom if round < f64::from(size) && swirl < 1.2 => Some(Ink::Black),
                _ => None,
            }
        });
    }

    pub fn rose(&mut self, at @ [x, y]: Pixel) {
        self.stamp(at, ROSE_RADIUS, |x, y| {
            let point = |along: i32, aside: i32, length: i32| along > 0 && aside.abs() * 5 < length - along;
            let turns = |x: i32, y: i32| [(x, y), (y, -x), (-x, -y), (-y, x)];
            let long = turns(x, y).into_iter().find(|&(along, aside)| point(along, aside, ROSE_RADIUS));
            let short = turns(x + y, y - x).into_iter().find(|&(along, aside)| point(along, aside, ROSE_RADIUS));
            let ring = (x * x + y * y).isqrt() - ROSE_RADIUS / 2;
            match (long, short) {
                (Some((_, aside)), _) => Some(if aside > 0 {
                    Ink::Black
                } else if y < -x.abs() {
                    Ink::Red
                } else {
                    Ink::Paper
                }),
                (_, Some((_, aside))) => Some(if aside > 0 { Ink::Rock } else { Ink::Gold }),
                _ => (0..5).contains(&ring).then_some(if ring % 4 == 0 { Ink::Black } else { Ink::Paper }),
            }
        });
        self.write([x - 6, y - ROSE_RADIUS - 16], "N", Font::Large, 2, Ink::Black);
        self.taken.push([[x - ROSE_RADIUS, y - ROSE_RADIUS - 16], [x + ROSE_RADIUS, y + ROSE_RADIUS]]);
    }

    pub fn border(&mut self, height: i32, [cell_width, cell_height]: Pixel) {
        let width = self.size()[0];
        for (inset, ink) in
            (0..).zip([Ink::Black, Ink::Black, Ink::Paper, Ink::Paper, Ink::Paper, Ink::Paper, Ink::Black])
        {
            [inset, height - 1 - inset].into_iter().for_each(|y| self.fill([inset, y], [width - 2 * inset, 1], ink));
            [inset, width - 1 - inset].into_iter().for_each(|x| self.fill([x, inset], [1, height - 2 * inset], ink));
        }
        // Each bar is four leagues.
        for x in (0..width).step_by(8 * cell_width as usize) {
            [2, height - 6].into_iter().for_each(|y| self.fill([x, y], [4 * cell_width, 4], Ink::Rock));
        }
        for y in (0..height - 4 * cell_height).step_by(8 * cell_height as usize) {
            [2, width - 6].into_iter().for_each(|x| self.fill([x, y], [4, 4 * cell_height], Ink::Rock));
        }
    }
}
