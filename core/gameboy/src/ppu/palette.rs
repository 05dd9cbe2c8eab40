//! A CGB's palette RAM, and the registers that reach it.

use crate::config::Colors;

/// Background palettes come first.
pub const FIRST_OBJECT_PALETTE: usize = 8;
/// The size of the background's half of the RAM, and of the objects'.
pub const PALETTE_HALF_SIZE: usize = 64;

/// BCPS or OCPS.
#[derive(Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Selector(u8);

bitflags::bitflags! {
    impl Selector: u8 {
        const ADDRESS = 0x3F;
        const AUTO_INCREMENT = 1 << 7;
    }
}

impl Selector {
    pub fn address(self) -> usize {
        (self & Self::ADDRESS).bits().into()
    }

    /// Follows a write to the palette RAM, even one that the PPU kept out.
    pub fn advance(&mut self) {
        if self.contains(Self::AUTO_INCREMENT) {
            *self = Self::AUTO_INCREMENT | Selector(self.address() as u8 + 1) & Self::ADDRESS;
        }
    }
}

/// The background's half, then the objects'.
#[derive(Clone, PartialEq)]
pub struct PaletteRam(pub [[u8; PALETTE_HALF_SIZE]; 2]);

impl PaletteRam {
    /// As the boot ROM leaves it: white, or its default colours for a DMG game.
    pub fn new(color_mode: bool) -> Self {
        const GREEN_AND_BLUE: [u16; 4] = [0x7FFF, 0x1BEF, 0x6180, 0x0000];
        const REDS: [u16; 4] = [0x7FFF, 0x421F, 0x1CF2, 0x0000];
        let color = |index: usize| match index / 4 {
            0 if !color_mode => GREEN_AND_BLUE[index % 4],
            8 | 9 if !color_mode => REDS[index % 4],
            _ => 0x7FFF,
        };
        let bytes: [[u8; 2]; PALETTE_HALF_SIZE] = std::array::from_fn(|index| color(index).to_le_bytes());
        PaletteRam(bytemuck::cast(bytes))
    }

    /// The four colours that a palette holds, before BGP or OBPx choose among them.
    pub fn colors(&self, palette: usize, colors: &Colors) -> [u32; 4] {
        let pairs = &self.0.as_flattened().as_chunks().0[4 * palette..][..4];
        std::array::from_fn(|index| colors.from_rgb555(u16::from_le_bytes(pairs[index])))
    }
}
