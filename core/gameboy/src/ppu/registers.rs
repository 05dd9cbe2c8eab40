//! The PPU's registers and their bits.

pub const LCDC: u8 = 0x40;
pub const STAT: u8 = 0x41;
pub const SCY: u8 = 0x42;
pub const SCX: u8 = 0x43;
pub const LY: u8 = 0x44;
pub const LYC: u8 = 0x45;
pub const BGP: u8 = 0x47;
pub const OBP1: u8 = 0x49;
pub const WY: u8 = 0x4A;
pub const WX: u8 = 0x4B;

pub mod lcdc {
    /// In colour mode: whether the background can cover objects.
    pub const BACKGROUND: u8 = 1 << 0;
    pub const OBJECTS: u8 = 1 << 1;
    pub const TALL_OBJECTS: u8 = 1 << 2;
    pub const BACKGROUND_MAP: u8 = 1 << 3;
    pub const LOW_TILES: u8 = 1 << 4;
    pub const WINDOW: u8 = 1 << 5;
    pub const WINDOW_MAP: u8 = 1 << 6;
    pub const ON: u8 = 1 << 7;
}

pub mod stat {
    pub const LYC_MATCHES: u8 = 1 << 2;
    pub const ON_HBLANK: u8 = 1 << 3;
    pub const ON_VBLANK: u8 = 1 << 4;
    pub const ON_OAM_SCAN: u8 = 1 << 5;
    pub const ON_LYC: u8 = 1 << 6;
    pub const SOURCES: u8 = 0x78;
}

/// Of objects, and in colour mode of background tiles.
pub mod attribute {
    pub const COLOR_PALETTE: u8 = 7;
    pub const BANK: u8 = 1 << 3;
    pub const SECOND_PALETTE: u8 = 1 << 4;
    pub const FLIP_X: u8 = 1 << 5;
    pub const FLIP_Y: u8 = 1 << 6;
    pub const BACKGROUND_WINS: u8 = 1 << 7;
}

/// The registers that decide what a line looks like.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Registers {
    pub control: u8,
    pub scroll_y: u8,
    pub scroll_x: u8,
    pub window_y: u8,
    pub window_x: u8,
    /// BGP, OBP0 and OBP1.
    pub shades: [u8; 3],
}

impl Registers {
    pub fn has(&self, control_bit: u8) -> bool {
        self.control & control_bit != 0
    }

    pub fn object_height(&self) -> u8 {
        if self.has(lcdc::TALL_OBJECTS) { 16 } else { 8 }
    }

    /// Where in VRAM the row of the map for pixel row `y` starts. `map` is the layer's bit of LCDC.
    pub fn map_row(&self, map: u8, y: u8) -> usize {
        (if self.has(map) { 0x1C00 } else { 0x1800 }) + usize::from(y / 8) * 32
    }

    /// Where in VRAM pixel row `y` of a background or window tile is.
    #[inline]
    pub fn tile_row(&self, tile: u8, attributes: u8, y: u8) -> usize {
        let high_block = if self.has(lcdc::LOW_TILES) { 0 } else { usize::from(!tile & 0x80) * 2 };
        let y = if attributes & attribute::FLIP_Y != 0 { !y } else { y };
        bank_of(attributes) + (usize::from(tile) + high_block) * 16 + usize::from(y % 8) * 2
    }
}

pub const VRAM_BANK_SIZE: usize = 0x2000;

pub fn bank_of(attributes: u8) -> usize {
    if attributes & attribute::BANK != 0 { VRAM_BANK_SIZE } else { 0 }
}

/// A bit plane with its leftmost pixel in bit 7.
#[inline]
pub fn oriented(plane: u8, attributes: u8) -> u8 {
    static MIRRORED: [u8; 256] = {
        let (mut table, mut byte) = ([0; 256], 0);
        while byte < 256 {
            table[byte] = (byte as u8).reverse_bits();
            byte += 1;
        }
        table
    };
    if attributes & attribute::FLIP_X != 0 { MIRRORED[usize::from(plane)] } else { plane }
}
