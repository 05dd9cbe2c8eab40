//! The shift register that holds the background's or the window's next pixels.

use crate::ppu::registers::Attributes;

#[derive(Default)]
pub struct Shifter {
    pub planes: [u8; 2],
    pub attributes: Attributes,
    /// A ninth pixel is a blank one that the window has slipped in.
    pub pixels_left: u8,
}

/// The colour number at `bit` of two bit planes, or 0 past their ends.
#[inline(always)]
pub fn color_at([low, high]: [u8; 2], bit: u8) -> u8 {
    (low.unbounded_shr(bit.into()) & 1) | (high.unbounded_shr(bit.into()) & 1) << 1
}
