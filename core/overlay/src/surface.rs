//! An image with alpha that can be drawn on, and laid over a picture.

use std::ops::Range;

use crate::{
    image::Image,
    raster::{blend, blend_row, line},
};

/// How a shape is drawn. Colours are `0xAARRGGBB`.
#[derive(Clone, Copy)]
pub struct Pen {
    pub line: u32,
    pub fill: u32,
    /// The line's thickness, inward from the shape's edge.
    pub width: i32,
}

/// Which part of an image goes where.
pub struct Paste {
    pub from: [i32; 2],
    pub from_size: [i32; 2],
    pub to: [i32; 2],
    pub to_size: [i32; 2],
    /// Each channel is multiplied by this colour's.
    pub tint: u32,
}

#[derive(Clone)]
pub struct Surface {
    size: [i32; 2],
    /// `0xAARRGGBB`, row by row.
    pixels: Vec<u32>,
    /// For each row, the columns outside which it is clear. Most overlays cover little, so only these are visited.
    drawn: Vec<Range<usize>>,
    /// Whether what is drawn is mixed with what is there, or replaces it.
    pub blends: bool,
}

/// `color` with its alpha multiplied by `share` 255ths.
pub(crate) fn faded(color: u32, share: u32) -> u32 {
    ((color >> 24) * share / 255) << 24 | color & 0xFF_FFFF
}

#[inline]
fn over(under: u32, color: u32) -> u32 {
    match (color >> 24, under >> 24) {
        (0, _) => under,
        (255, _) | (_, 0) => color,
        (alpha, under_alpha) => {
            let total = alpha + under_alpha * (255 - alpha) / 255;
            total << 24 | blend(under, color, alpha * 256 / total)
        }
    }
}

#[inline]
fn paint(pixels: &mut [u32], color: u32, replaces: bool) {
    if replaces || color >> 24 == 255 {
        pixels.fill(color);
    } else if color >> 24 != 0 {
        pixels.iter_mut().for_each(|pixel| *pixel = over(*pixel, color));
    }
}

/// Writes a row of pixels into two rows of twice its length.
pub fn double_row(row: &[u32], upper: &mut [u32], lower: &mut [u32]) {
    let upper = &mut upper[..2 * row.len()];
    upper.as_chunks_mut().0.iter_mut().zip(row).for_each(|(pair, &pixel)| *pair = [pixel; 2]);
    lower[..upper.len()].copy_from_slice(upper);
}

fn tinted(color: u32, tint: u32) -> u32 {
    let (color, tint) = (color.to_be_bytes(), tint.to_be_bytes());
    u32::from_be_bytes(std::array::from_fn(|index| (u32::from(color[index]) * u32::from(tint[index]) / 255) as u8))
}

/// The columns that an ellipse in a box of `size` covers in row `y` of that box.
fn ellipse_row([width, height]: [i32; 2], y: i32) -> Range<i32> {
    if width <= 0 || !(0..height).contains(&y) {
        return 0..0;
    }
    let down = f64::from(2 * y + 1 - height) / f64::from(height);
    let inset = ((f64::from(width) / 2.0 * (1.0 - (1.0 - down * down).sqrt())).round() as i32).min((width - 1) / 2);
    inset..width - inset
}

impl From<Image> for Surface {
    fn from(Image { width, pixels }: Image) -> Self {
        let height = pixels.len() / width.max(1);
        Surface { size: [width as i32, height as i32], pixels, drawn: vec![0..width; height], blends: true }
    }
}

impl Surface {
    /// A clear surface.
    pub fn new([width, height]: [usize; 2]) -> Self {
        let (pixels, drawn) = (vec![0; width * height], vec![0..0; height]);
        Surface { size: [width as i32, height as i32], pixels, drawn, blends: true }
    }

    pub fn size(&self) -> [i32; 2] {
        self.size
    }

    pub fn pixels(&self) -> &[u32] {
        &self.pixels
    }

    /// How many pixels it takes to clear the surface or to lay it over a picture.
    pub fn drawn_area(&self) -> usize {
        self.drawn.iter().map(|columns| columns.len() + 1).sum()
    }

    pub fn pixel(&self, [x, y]: [i32; 2]) -> Option<u32> {
        let is_inside = (0..self.size[0]).contains(&x) && (0..self.size[1]).contains(&y);
        is_inside.then(|| self.pixels[(y * self.size[0] + x) as usize])
    }

    pub fn clear(&mut self) {
        for (y, columns) in self.drawn.iter_mut().enumerate().filter(|(_, columns)| columns.end > 0) {
            self.pixels[y * self.size[0] as usize..][std::mem::take(columns)].fill(0);
        }
    }

    fn rows(&self, top: i32, height: i32) -> Range<i32> {
        top.max(0)..(top + height).min(self.size[1])
    }

    /// The pixels of row `y` in `columns` that are on the surface, which now count as drawn.
    #[inline]
    fn claim(&mut self, y: i32, columns: Range<i32>) -> &mut [u32] {
        let (start, end) = (columns.start.max(0) as usize, columns.end.clamp(0, self.size[0]) as usize);
        let Some(drawn) = self.drawn.get_mut(y as usize).filter(|_| start < end) else { return &mut [] };
        *drawn = if drawn.end == 0 { start..end } else { drawn.start.min(start)..drawn.end.max(end) };
        &mut self.pixels[y as usize * self.size[0] as usize..][start..end]
    }

    /// Whether a colour simply replaces these pixels, as it does where nothing is drawn yet.
    fn replaces(&self, y: i32, columns: Range<i32>) -> bool {
        let drawn = &self.drawn[y as usize];
        !self.blends || columns.start >= drawn.end as i32 || columns.end <= drawn.start as i32
    }

    fn span(&mut self, y: i32, columns: Range<i32>, color: u32) {
        let replaces = self.replaces(y, columns.clone());
        paint(self.claim(y, columns), color, replaces);
    }

    pub fn fill(&mut self, [x, y]: [i32; 2], [width, height]: [i32; 2], color: u32) {
        for y in self.rows(y, height) {
            self.span(y, x..x + width, color);
        }
    }

    /// Draws the set bits of each pattern in its colour, on one row. The lowest bit is the pixel at `left`.
    pub(crate) fn stamp(&mut self, [left, y]: [i32; 2], patterns: [(u64, u32); 2]) {
        let all = patterns[0].0 | patterns[1].0;
        let pixels = self.claim(y, left..left + 64 - all.leading_zeros() as i32);
        for (bits, color) in patterns {
            let mut bits = bits.checked_shr((-left).max(0) as u32).unwrap_or(0);
            while let Some(pixel) = pixels.get_mut(bits.trailing_zeros() as usize) {
                *pixel = over(*pixel, color);
                bits &= bits - 1;
            }
        }
    }

    /// Draws one row of a shape: the line over the columns `outer`, but for those of `inner`, which are filled.
    #[inline]
    fn shape_row(&mut self, y: i32, outer: Range<i32>, inner: Range<i32>, pen: Pen) {
        let (start, replaces) = (outer.start.max(0), self.replaces(y, outer.clone()));
        let pixels = self.claim(y, outer);
        let to = ((inner.end - start).max(0) as usize).min(pixels.len());
        let from = ((inner.start - start).max(0) as usize).min(to);
        paint(&mut pixels[..from], pen.line, replaces);
        paint(&mut pixels[from..to], pen.fill, replaces);
        paint(&mut pixels[to..], pen.line, replaces);
    }

    pub fn rect(&mut self, [left, top]: [i32; 2], [width, height]: [i32; 2], pen: Pen) {
        for y in self.rows(top, height) {
            let is_inside = y >= top + pen.width && y < top + height - pen.width;
            let inner = if is_inside { left + pen.width..left + width - pen.width } else { 0..0 };
            self.shape_row(y, left..left + width, inner, pen);
        }
    }

    /// The ellipse that fills a box.
    pub fn ellipse(&mut self, [left, top]: [i32; 2], size: [i32; 2], pen: Pen) {
        for y in self.rows(top, size[1]) {
            let outer = ellipse_row(size, y - top);
            let inner = ellipse_row(size.map(|side| side - 2 * pen.width), y - top - pen.width);
            let shifted = |columns: Range<i32>, by: i32| columns.start + by..columns.end + by;
            self.shape_row(y, shifted(outer, left), shifted(inner, left + pen.width), pen);
        }
    }

    pub fn line(&mut self, from: [i32; 2], to: [i32; 2], color: u32, width: i32) {
        if from[0] == to[0] || from[1] == to[1] {
            let at = [0, 1].map(|axis| from[axis].min(to[axis]) - width / 2);
            return self.fill(at, [0, 1].map(|axis| (from[axis] - to[axis]).abs() + width), color);
        }
        for at in line(from, to) {
            self.fill(at.map(|middle| middle - width / 2), [width; 2], color);
        }
    }

    /// Where edges cross, what is inside an odd number of them is filled.
    pub fn polygon(&mut self, corners: &[[i32; 2]], pen: Pen) {
        let edges = || corners.iter().zip(corners.iter().cycle().skip(1));
        for y in (0..self.size[1]).filter(|_| pen.fill >> 24 != 0) {
            let crossed = edges().filter(|(from, to)| (from[1] <= y) != (to[1] <= y));
            let mut crossings: Vec<i32> =
                crossed.map(|([x0, y0], [x1, y1])| x0 + (y - y0) * (x1 - x0) / (y1 - y0)).collect();
            crossings.sort_unstable();
            for &[start, end] in crossings.as_chunks().0 {
                self.span(y, start..end + 1, pen.fill);
            }
        }
        for (&from, &to) in edges() {
            self.line(from, to, pen.line, pen.width);
        }
    }

    pub fn paste(&mut self, image: &Surface, Paste { from, from_size, to, to_size, tint }: Paste) {
        let source = |axis: usize, at: i32| from[axis] + (at - to[axis]) * from_size[axis] / to_size[axis];
        let blends = self.blends;
        for y in self.rows(to[1], to_size[1]) {
            let source_y = source(1, y);
            for (x, pixel) in (to[0].max(0)..).zip(self.claim(y, to[0]..to[0] + to_size[0])) {
                let Some(color) = image.pixel([source(0, x), source_y]) else { continue };
                let color = if tint == u32::MAX { color } else { tinted(color, tint) };
                *pixel = if blends { over(*pixel, color) } else { color };
            }
        }
    }

    /// Each row that is not clear, and the columns outside which it is.
    pub(crate) fn drawn_rows(&self) -> impl Iterator<Item = (usize, &Range<usize>)> {
        self.drawn.iter().enumerate().filter(|(_, columns)| columns.end > 0)
    }

    /// Lays the surface over an opaque picture, whose rows have `width` pixels.
    pub fn lay_over(&self, picture: &mut [u32], width: usize, [left, top]: [i32; 2]) {
        for (y, columns) in self.drawn_rows() {
            let (start, row) = ((columns.start as i32).max(-left) as usize, y as i32 + top);
            let (Some(colors), Ok(row)) =
                (self.pixels[y * self.size[0] as usize..].get(start..columns.end), usize::try_from(row))
            else {
                continue;
            };
            let under = picture
                .get_mut(row * width..(row + 1) * width)
                .and_then(|row| row.get_mut((start as i32 + left) as usize..));
            let under = under.unwrap_or_default();
            blend_row(under, colors);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PEN: Pen = Pen { line: 0xFF00_0001, fill: 0xFF00_0002, width: 1 };

    fn drawn(size: [usize; 2], draw: impl FnOnce(&mut Surface)) -> String {
        let mut surface = Surface::new(size);
        draw(&mut surface);
        let mut picture = vec![0; size[0] * size[1]];
        surface.lay_over(&mut picture, size[0], [0, 0]);
        surface.clear();
        assert!(surface.pixels.iter().all(|&pixel| pixel == 0));
        let row = |row: &[u32]| row.iter().map(|&pixel| ['.', '#', '+'][pixel as usize]).collect::<String>();
        picture.chunks(size[0]).map(row).collect::<Vec<_>>().join(" ")
    }

    #[test]
    fn shapes_have_a_line_around_their_fill_and_are_clipped() {
        assert_eq!(drawn([4, 4], |surface| surface.rect([-1, 1], [4, 3], PEN)), ".... ###. ++#. ###.");
        assert_eq!(drawn([5, 5], |surface| surface.ellipse([0, 0], [5, 5], PEN)), ".###. #+++# #+++# #+++# .###.");
        let corners = [[0, 0], [4, 0], [0, 4]];
        assert_eq!(drawn([5, 5], |surface| surface.polygon(&corners, PEN)), "##### #++#. #+#.. ##... #....");
        assert_eq!(
            drawn([3, 2], |surface| surface.stamp([-1, 1], [(0b101, PEN.line), (0b11000, PEN.fill)])),
            "... .#+"
        );
    }

    #[test]
    fn two_layers_of_half_white_let_a_quarter_through() {
        let (mut surface, mut picture) = (Surface::new([1, 1]), [0; 4]);
        (0..2).for_each(|_| surface.fill([0, 0], [1, 1], 0x80FF_FFFF));
        surface.lay_over(&mut picture, 2, [1, 1]);
        assert_eq!(picture, [0, 0, 0, 0xBF_BFBF]);
    }
}
