//! Reads a ROM's header.

use super::ROM_BANK_SIZE;

/// What an MBC5 can address.
pub const MAX_ROM_SIZE: usize = 8 << 20;

const HEADER_END: usize = 0x150;
const COLOR_FLAG_AT: usize = 0x143;
const TYPE_AT: usize = 0x147;
const RAM_SIZE_AT: usize = 0x149;

#[derive(Debug, thiserror::Error)]
pub enum RomError {
    #[error("the file has {0} bytes, too few to hold a Game Boy cartridge's header")]
    TooSmall(usize),
    #[error("the file is larger than 8 MiB, the most that a Game Boy cartridge holds")]
    TooLarge,
    #[error("the cartridge uses the {0} mapper, which is not supported")]
    UnsupportedMapper(&'static str),
    #[error("the header names no known cartridge type (${0:02X}): this is not a Game Boy ROM, or it is damaged")]
    UnknownType(u8),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Chip {
    None,
    Mbc1,
    Mbc3,
    Mbc5,
}

#[derive(Clone, Copy)]
pub struct Header {
    pub chip: Chip,
    pub wants_color: bool,
    pub has_battery: bool,
    pub has_clock: bool,
    pub has_rumble: bool,
    /// A power of two. It comes from the file's length, because headers often understate it.
    pub rom_banks: usize,
    pub ram_banks: usize,
}

impl Header {
    pub fn read(rom: &[u8]) -> Result<Self, RomError> {
        if rom.len() < HEADER_END {
            return Err(RomError::TooSmall(rom.len()));
        } else if rom.len() > MAX_ROM_SIZE {
            return Err(RomError::TooLarge);
        }
        let kind = rom[TYPE_AT];
        let unsupported = |name| Err(RomError::UnsupportedMapper(name));
        let chip = match kind {
            0x00 | 0x08 | 0x09 => Chip::None,
            0x01..=0x03 => Chip::Mbc1,
            0x0F..=0x13 => Chip::Mbc3,
            0x19..=0x1E => Chip::Mbc5,
            0x05 | 0x06 => return unsupported("MBC2"),
            0x0B..=0x0D => return unsupported("MMM01"),
            0x20 => return unsupported("MBC6"),
            0x22 => return unsupported("MBC7"),
            0xFC => return unsupported("Pocket Camera"),
            0xFD => return unsupported("TAMA5"),
            0xFE => return unsupported("HuC3"),
            0xFF => return unsupported("HuC1"),
            _ => return Err(RomError::UnknownType(kind)),
        };
        let names_ram = matches!(kind, 0x02 | 0x03 | 0x08 | 0x09 | 0x10 | 0x12 | 0x13 | 0x1A | 0x1B | 0x1D | 0x1E);
        Ok(Header {
            chip,
            wants_color: rom[COLOR_FLAG_AT] & 0x80 != 0,
            has_battery: matches!(kind, 0x03 | 0x09 | 0x0F | 0x10 | 0x13 | 0x1B | 0x1E),
            has_clock: matches!(kind, 0x0F | 0x10),
            has_rumble: matches!(kind, 0x1C..=0x1E),
            rom_banks: rom.len().div_ceil(ROM_BANK_SIZE).next_power_of_two().max(2),
            ram_banks: match rom[RAM_SIZE_AT] {
                1 | 2 => 1,
                3 => 4,
                4 => 16,
                5 => 8,
                _ => names_ram.into(),
            },
        })
    }
}
