//! Completes the cartridge header, so that a console's boot ROM accepts it.

/// The bitmap that the boot ROM compares before it starts a cartridge.
const LOGO: [u8; 48] = [
    0xCE, 0xED, 0x66, 0x66, 0xCC, 0x0D, 0x00, 0x0B, 0x03, 0x73, 0x00, 0x83, 0x00, 0x0C, 0x00, 0x0D, 0x00, 0x08, 0x11,
    0x1F, 0x88, 0x89, 0x00, 0x0E, 0xDC, 0xCC, 0x6E, 0xE6, 0xDD, 0xDD, 0xD9, 0x99, 0xBB, 0xBB, 0x67, 0x63, 0x6E, 0x0E,
    0xEC, 0xCC, 0xDD, 0xDC, 0x99, 0x9F, 0xBB, 0xB9, 0x33, 0x3E,
];
const LOGO_AT: usize = 0x104;
const TITLE_AT: usize = 0x134;
const ROM_SIZE_AT: usize = 0x148;
const HEADER_CHECKSUM_AT: usize = 0x14D;
const GLOBAL_CHECKSUM_AT: usize = 0x14E;

pub fn fix(rom: &mut [u8]) {
    rom[LOGO_AT..TITLE_AT].copy_from_slice(&LOGO);
    rom[ROM_SIZE_AT] = (rom.len() / 0x8000).ilog2() as u8;
    rom[HEADER_CHECKSUM_AT] = rom[TITLE_AT..HEADER_CHECKSUM_AT].iter().fold(0u8, |sum, byte| sum.wrapping_add(!byte));
    rom[GLOBAL_CHECKSUM_AT..][..2].fill(0);
    let total = rom.iter().fold(0u16, |sum, &byte| sum.wrapping_add(byte.into()));
    rom[GLOBAL_CHECKSUM_AT..][..2].copy_from_slice(&total.to_be_bytes());
}
