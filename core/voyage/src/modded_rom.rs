//! The built-in cartridge with what mods have put into it.

use std::{ops::Deref, sync::Arc};

use nineisles_rom::CARTRIDGE;

/// By default it is the cartridge as it was made. It is cheap to clone.
#[derive(Clone, Debug, Default)]
pub struct ModdedRom(Option<Arc<[u8]>>);

impl From<Vec<u8>> for ModdedRom {
    fn from(rom: Vec<u8>) -> Self {
        ModdedRom(Some(rom.into()))
    }
}

impl Deref for ModdedRom {
    type Target = [u8];

    fn deref(&self) -> &[u8] {
        self.0.as_deref().unwrap_or(CARTRIDGE.rom)
    }
}
