//! The bank controllers: MBC1, MBC3 and MBC5.

use super::{
    clock::RealTimeClock,
    header::{Chip, Header},
};
use crate::clock::Dot;

const MOTOR: u8 = 1 << 3;

/// What `$A000-$BFFF` shows.
pub enum RamWindow {
    Nothing,
    Bank(usize),
    ClockRegister(usize),
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Mapper {
    ram_enabled: bool,
    rom_select: u16,
    /// On an MBC1 these are also the high bits of the ROM bank.
    ram_select: u8,
    /// The MBC1 mode in which `ram_select` also moves the first ROM bank and the RAM bank.
    advanced_banking: bool,
    pub clock: RealTimeClock,
}

impl Mapper {
    pub fn new() -> Self {
        Mapper {
            ram_enabled: false,
            rom_select: 1,
            ram_select: 0,
            advanced_banking: false,
            clock: RealTimeClock::new(),
        }
    }

    pub fn write(&mut self, header: &Header, address: u16, value: u8, now: Dot) {
        match (header.chip, address >> 12) {
            (Chip::None, _) => {}
            (Chip::Mbc5, 0 | 1) => self.ram_enabled = value == 0x0A,
            (_, 0 | 1) => self.ram_enabled = value & 0x0F == 0x0A,
            (Chip::Mbc1, 2 | 3) => self.rom_select = (value & 0x1F).max(1).into(),
            // Only the MBC30, which the largest cartridges have, has an eighth bit.
            (Chip::Mbc3, 2 | 3) if header.rom_banks > 128 => self.rom_select = value.max(1).into(),
            (Chip::Mbc3, 2 | 3) => self.rom_select = (value & 0x7F).max(1).into(),
            (Chip::Mbc5, 2) => self.rom_select = self.rom_select & 0x100 | u16::from(value),
            (Chip::Mbc5, 3) => self.rom_select = self.rom_select & 0xFF | u16::from(value & 1) << 8,
            (Chip::Mbc1, 4 | 5) => self.ram_select = value & 3,
            (_, 4 | 5) => self.ram_select = value & 0x0F,
            (Chip::Mbc1, _) => self.advanced_banking = value & 1 != 0,
            (Chip::Mbc3, _) => self.clock.latch(now),
            (Chip::Mbc5, _) => {}
        }
    }

    /// The banks at `$0000` and at `$4000`.
    pub fn rom_banks(&self, header: &Header) -> [usize; 2] {
        let high_bits = if header.chip == Chip::Mbc1 { usize::from(self.ram_select) << 5 } else { 0 };
        let first = if self.advanced_banking { high_bits } else { 0 };
        [first, high_bits | usize::from(self.rom_select)].map(|bank| bank & (header.rom_banks - 1))
    }

    pub fn ram_window(&self, header: &Header) -> RamWindow {
        let bank = match (header.chip, self.ram_select) {
            (Chip::None, _) => 0,
            _ if !self.ram_enabled => return RamWindow::Nothing,
            (Chip::Mbc1, _) if !self.advanced_banking => 0,
            (Chip::Mbc3, select @ 8..=12) if header.has_clock => return RamWindow::ClockRegister((select - 8).into()),
            (Chip::Mbc3, select) if usize::from(select) >= header.ram_banks.max(4) => return RamWindow::Nothing,
            (_, select) if header.has_rumble => select & !MOTOR,
            (_, select) => select,
        };
        header.ram_banks.checked_sub(1).map_or(RamWindow::Nothing, |mask| RamWindow::Bank(usize::from(bank) & mask))
    }

    pub fn is_rumbling(&self, header: &Header) -> bool {
        header.has_rumble && self.ram_select & MOTOR != 0
    }
}
