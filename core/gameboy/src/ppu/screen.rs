//! Video memory, and the picture that is made of it.

use super::{
    Colors, HEIGHT, WIDTH,
    fetcher::Fetcher,
    line::Ink,
    objects::LineObjects,
    registers::{Registers, VRAM_BANK_SIZE, lcdc},
};
use crate::{Model, Picture, Shortcuts};

pub type Vram = [u8; 2 * VRAM_BANK_SIZE];
pub type Oam = [u8; 160];

/// What the PPU works on. Apart from the two memories, a save state needs none of it.
pub struct Screen {
    pub vram: Box<Vram>,
    pub oam: Box<Oam>,
    pub picture: Picture,
    pub colors: Colors,
    pub model: Model,
    /// False on a DMG, and on a CGB that runs a DMG game.
    pub color_mode: bool,
    pub shortcuts: Shortcuts,
    /// Eight for the background, eight for objects.
    pub(super) palettes: [[u32; 4]; 16],
    pub(super) inks: [Ink; 16],
    pub(super) objects: LineObjects,
    /// Present while a line is drawn dot by dot.
    pub(super) fetcher: Option<Box<Fetcher>>,
}

impl Screen {
    pub fn new(model: Model, color_mode: bool, colors: Colors, shortcuts: Shortcuts) -> Self {
        Screen {
            vram: bytemuck::zeroed_box(),
            oam: bytemuck::zeroed_box(),
            picture: Picture::new(WIDTH, HEIGHT),
            colors,
            model,
            color_mode,
            shortcuts,
            palettes: Default::default(),
            inks: Default::default(),
            objects: LineObjects::default(),
            fetcher: None,
        }
    }

    pub(super) fn set_palette(&mut self, palette: usize, colors: [u32; 4]) {
        (self.palettes[palette], self.inks[palette]) = (colors, Ink::new(colors));
    }

    /// A CGB spends the time to fetch objects even while they are hidden.
    pub(super) fn fetches_objects(&self, registers: &Registers) -> bool {
        registers.has(lcdc::OBJECTS) || self.model == Model::Cgb
    }

    /// Shows what an LCD that is not driven shows.
    pub fn blank(&mut self) {
        self.picture.pixels_mut().fill(if self.model == Model::Dmg { self.colors.shades[0] } else { 0xFFFFFF });
    }
}
