//! Finds things in the cartridge by their labels.

use std::sync::OnceLock;

use nineisles_gameboy::Address;
use nineisles_rom::{Build, CARTRIDGE};

use crate::Symbols;

/// The labels of one of our two builds.
pub fn symbols_of(build: &Build) -> &'static Symbols {
    static KNOWN: [OnceLock<Symbols>; 2] = [const { OnceLock::new() }; 2];
    KNOWN[usize::from(!std::ptr::eq(build.symbols, CARTRIDGE.symbols))].get_or_init(|| Symbols::parse(build.symbols))
}

/// Where in the ROM's file a label is.
pub fn rom_offset(Address { bank, offset }: Address) -> usize {
    usize::from(bank.unwrap_or(0)) * 0x4000 + usize::from(offset) % 0x4000
}

/// The bytes of the cartridge from a label on.
pub fn rom_at(label: &str) -> &'static [u8] {
    &CARTRIDGE.rom[rom_offset(symbols_of(&CARTRIDGE)[label])..]
}

/// A string that ends in a zero.
pub fn text_of(bytes: &[u8]) -> String {
    bytes.iter().take_while(|&&byte| byte != 0).map(|&byte| char::from(byte)).collect()
}

/// The string that is `offset` bytes after a label of the cartridge.
pub fn text_at(label: &str, offset: usize) -> String {
    text_of(&rom_at(label)[offset..])
}
