//! Turns bit planes into pixels, eight at a time on vector instructions.

use wide::u32x4;

/// For each nibble of a bit plane, all ones in the pixels whose bit is set.
static MASKS: [u32x4; 16] = {
    let (mut masks, mut bit) = ([[0; 4]; 16], 0);
    while bit < 64 {
        masks[bit / 4][bit % 4] = if (bit / 4) & (8 >> (bit % 4)) != 0 { u32::MAX } else { 0 };
        bit += 1;
    }
    let (mut vectors, mut nibble) = ([u32x4::ZERO; 16], 0);
    while nibble < 16 {
        vectors[nibble] = u32x4::from_array(masks[nibble]);
        nibble += 1;
    }
    vectors
};

#[inline(always)]
pub fn masks(plane: u8) -> [u32x4; 2] {
    [MASKS[usize::from(plane >> 4)], MASKS[usize::from(plane & 15)]]
}

/// Four colours, in the form that turns two bit planes into pixels with ANDs and XORs alone.
#[derive(Clone, Copy, Default)]
pub struct Ink([u32x4; 4]);

impl Ink {
    pub fn new([c0, c1, c2, c3]: [u32; 4]) -> Self {
        Ink([c0, c0 ^ c1, c0 ^ c2, c0 ^ c1 ^ c2 ^ c3].map(u32x4::splat))
    }

    #[inline(always)]
    pub fn pixels(&self, low: u8, high: u8) -> [u32x4; 2] {
        let ([base, if_low, if_high, if_both], low, high) = (self.0, masks(low), masks(high));
        [0, 1].map(|half| base ^ (low[half] & if_low) ^ (high[half] & (if_high ^ (low[half] & if_both))))
    }
}
