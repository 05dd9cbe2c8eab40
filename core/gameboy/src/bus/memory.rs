//! Plain memory, and the page tables that reach it without a look at any device.

use crate::cartridge::{CLOCK_RECORD_SIZE, Chip, Header, RAM_BANK_SIZE, ROM_BANK_SIZE, mbc2};

/// A memory, with all its banks. Each keeps its place and size for the life of the machine.
#[derive(Clone, Copy, PartialEq)]
pub enum Memory {
    /// The cartridge's RAM.
    Save,
    /// What the cartridge's battery keeps: its RAM and then, if there is a clock, the record that `store_clock` writes.
    Battery,
    Rom,
    Work,
    Video,
    Objects,
    High,
}

pub const HRAM: u16 = 0xFF80;
pub const HRAM_END: u16 = 0xFFFE;

pub const PAGE_SIZE: usize = 0x1000;
pub const WRAM_SIZE: usize = 8 * PAGE_SIZE;
/// An offset past any arena, so that the bounds check also finds the pages that are not plain memory.
const UNMAPPED: usize = usize::MAX / 2;

/// For each 4 KiB page, what to add to an address to get its place in the arena.
#[derive(Clone, Copy)]
pub struct Pages([usize; 16]);

impl Pages {
    pub const NONE: Self = Pages([UNMAPPED; 16]);

    pub fn map(&mut self, address: usize, size: usize, start: Option<usize>) {
        self.0[address / PAGE_SIZE..][..size / PAGE_SIZE]
            .fill(start.map_or(UNMAPPED, |start| start.wrapping_sub(address)));
    }

    #[inline(always)]
    pub fn index(&self, address: u16) -> usize {
        self.0[usize::from(address) / PAGE_SIZE].wrapping_add(address.into())
    }
}

/// Work RAM, cartridge RAM and ROM, in one allocation that never moves.
pub struct Arena {
    pub bytes: Box<[u8]>,
    save_end: usize,
    rom_start: usize,
}

impl Arena {
    pub fn new(rom: &[u8], header: &Header) -> Self {
        let save_end = WRAM_SIZE + header.ram_size;
        let rom_start = save_end + if header.has_clock { CLOCK_RECORD_SIZE } else { 0 };
        let mut bytes = vec![0xFF; rom_start + header.rom_banks * ROM_BANK_SIZE];
        bytes[rom_start..][..rom.len()].copy_from_slice(rom);
        if header.chip == Chip::Mbc2 {
            bytes[WRAM_SIZE..save_end].fill(mbc2::UNLOADED);
        }
        if header.has_menu_first {
            bytes[rom_start..].rotate_left(2 * ROM_BANK_SIZE);
        }
        Arena { bytes: bytes.into(), save_end, rom_start }
    }

    pub fn wram_bank(bank: usize) -> usize {
        bank * PAGE_SIZE
    }

    pub fn save_bank(bank: usize) -> usize {
        WRAM_SIZE + bank * RAM_BANK_SIZE
    }

    pub fn rom_bank(&self, bank: usize) -> usize {
        self.rom_start + bank * ROM_BANK_SIZE
    }

    pub fn save_ram(&self) -> std::ops::Range<usize> {
        WRAM_SIZE..self.save_end
    }

    /// The clock's record follows the cartridge's RAM, as in a save file. It is empty if there is no clock.
    pub fn clock_record(&self) -> std::ops::Range<usize> {
        self.save_end..self.rom_start
    }
}
