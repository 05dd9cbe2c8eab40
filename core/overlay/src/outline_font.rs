//! TrueType and OpenType fonts that a script brings.

use ab_glyph::{Font, FontVec, PxScaleFont, ScaleFont, point};

use crate::surface::{Pen, Surface, faded};

/// A glyph of a damaged font can claim any size. One that is more ems than this on a side is left out.
const MAX_GLYPH_EMS: f32 = 3.0;

pub struct OutlineFont(FontVec);

impl OutlineFont {
    pub fn new(file: Vec<u8>) -> Option<Self> {
        FontVec::try_from_vec(file).ok().filter(|font| font.units_per_em().is_some()).map(OutlineFont)
    }

    /// `size` is that of an em, in pixels.
    fn scaled(&self, size: f32) -> PxScaleFont<&FontVec> {
        self.0.as_scaled(size * self.0.height_unscaled() / self.0.units_per_em().unwrap_or(1.0))
    }

    /// The width of a line, and how far it reaches above and below its baseline.
    pub fn measure(&self, line: &str, size: f32) -> [f32; 3] {
        let font = self.scaled(size);
        [line.chars().map(|letter| font.h_advance(font.glyph_id(letter))).sum(), font.ascent(), -font.descent()]
    }

    /// Draws a line from a point on its baseline, in the pen's fill and with its line around that.
    pub fn draw(&self, surface: &mut Surface, [mut left, baseline]: [f32; 2], line: &str, size: f32, pen: Pen) {
        let (font, mut dots) = (self.scaled(size), Vec::new());
        for id in line.chars().map(|letter| font.glyph_id(letter)) {
            let is_seen = (-MAX_GLYPH_EMS * size..surface.size()[0] as f32 + size).contains(&left);
            let glyph =
                is_seen.then(|| font.outline_glyph(id.with_scale_and_position(font.scale, point(left, baseline))));
            left += font.h_advance(id);
            let Some((bounds, glyph)) = glyph.flatten().map(|glyph| (glyph.px_bounds(), glyph)) else { continue };
            if bounds.width().max(bounds.height()) <= MAX_GLYPH_EMS * size {
                let at = |x: u32, y: u32| [(bounds.min.x + x as f32) as i32, (bounds.min.y + y as f32) as i32];
                glyph.draw(|x, y, cover| dots.push((at(x, y), (cover.min(1.0) * 255.0) as u32)));
            }
        }
        dots.retain(|&([x, y], cover)| cover > 0 && x.unsigned_abs().max(y.unsigned_abs()) < 1 << 16);
        for &([x, y], cover) in dots.iter().filter(|_| pen.width > 0) {
            surface.fill([x - pen.width, y - pen.width], [2 * pen.width + 1; 2], faded(pen.line, cover));
        }
        for (at, cover) in dots {
            surface.fill(at, [1, 1], faded(pen.fill, cover));
        }
    }
}
