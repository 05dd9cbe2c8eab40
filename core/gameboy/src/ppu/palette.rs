//! From palette registers to the colours on screen.

use crate::Model;

const AUTO_INCREMENT: u8 = 1 << 7;
/// Background palettes come first.
pub const FIRST_OBJECT_PALETTE: usize = 8;

/// How the screen is shown. Colours are `0x00RRGGBB`.
#[derive(Clone, Copy, PartialEq)]
pub struct Colors {
    /// A DMG's four shades, lightest first.
    pub shades: [u32; 4],
    /// Whether to imitate the muted colours of a CGB's screen, which its games were drawn for.
    pub correction: bool,
}

impl Colors {
    pub const GREY: [u32; 4] = [0xFFFFFF, 0xAAAAAA, 0x555555, 0x000000];
    pub const PLAIN: Self = Colors { shades: Self::GREY, correction: false };

    pub fn from_rgb555(&self, color: u16) -> u32 {
        let [red, green, blue] =
            [0, 5, 10].map(|shift| u32::from(color >> shift & 31)).map(|five| five << 3 | five >> 2);
        // Each of the screen's primaries leaks into its neighbours. Greys stay as they are.
        let leaked = [
            (13 * red + 2 * green + blue) / 16,
            (red + 13 * green + 2 * blue) / 16,
            (red + 2 * green + 13 * blue) / 16,
        ];
        let [red, green, blue] = if self.correction { leaked } else { [red, green, blue] };
        red << 16 | green << 8 | blue
    }
}

/// A CGB's palette RAM: the background's half, then the objects'.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct PaletteRam {
    #[serde(with = "serde_bytes")]
    bytes: [u8; 128],
    /// BCPS and OCPS.
    pub selectors: [u8; 2],
}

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
        PaletteRam { bytes: std::array::from_fn(|byte| color(byte / 2).to_le_bytes()[byte % 2]), selectors: [0; 2] }
    }

    fn selected(&self, half: usize) -> usize {
        half * 64 + usize::from(self.selectors[half] & 0x3F)
    }

    pub fn read(&self, half: usize) -> u8 {
        self.bytes[self.selected(half)]
    }

    /// Returns the number of the palette addressed. The selector advances even if the PPU holds the RAM.
    pub fn write(&mut self, half: usize, value: u8, is_accessible: bool) -> usize {
        let index = self.selected(half);
        if is_accessible {
            self.bytes[index] = value;
        }
        if self.selectors[half] & AUTO_INCREMENT != 0 {
            self.selectors[half] = AUTO_INCREMENT | (index as u8 + 1) & 0x3F;
        }
        index / 8
    }

    /// The four colours that a palette holds, before BGP or OBPx choose among them.
    pub fn colors(&self, palette: usize, model: Model, colors: &Colors) -> [u32; 4] {
        let color = |index: usize| u16::from_le_bytes([0, 1].map(|byte| self.bytes[palette * 8 + index * 2 + byte]));
        if model == Model::Dmg { colors.shades } else { std::array::from_fn(|index| colors.from_rgb555(color(index))) }
    }
}
