//! The bank controllers: which ROM and RAM the CPU sees, and what else is at `$A000`.

use super::{
    RAM_BANK_SIZE,
    clock::RealTimeClock,
    header::{Chip, Header},
    huc3::Huc3,
    mbc2,
    mbc7::Mbc7,
    mmm01::Mmm01,
};
use crate::clock::Dot;

const MOTOR: u8 = 1 << 3;

// What the register at `$0000` opens. All but the first are Hudson's.
const RAM: u8 = 0x0A;
const READ_ONLY_RAM: u8 = 0x00;
const COMMAND: u8 = 0x0B;
const RESPONSE: u8 = 0x0C;
const SEMAPHORE: u8 = 0x0D;
const INFRARED: u8 = 0x0E;

const NO_LIGHT: u8 = 0xC0;
const MBC7_OPEN: u8 = 0x40;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Mapper {
    gate: u8,
    rom_select: u16,
    /// On an MBC1 these are also the high bits of the ROM bank.
    ram_select: u8,
    /// The MBC1 mode in which `ram_select` also moves the first ROM bank and the RAM bank.
    advanced_banking: bool,
    pub clock: RealTimeClock,
    pub mbc7: Mbc7,
    huc3: Huc3,
    mmm01: Mmm01,
}

impl Mapper {
    pub fn new() -> Self {
        Mapper {
            gate: 0,
            rom_select: 1,
            ram_select: 0,
            advanced_banking: false,
            clock: RealTimeClock::new(),
            mbc7: Mbc7::default(),
            huc3: Huc3::default(),
            mmm01: Mmm01::default(),
        }
    }

    pub fn write(&mut self, header: &Header, address: u16, value: u8, now: Dot) {
        if header.chip == Chip::Mmm01 {
            self.mmm01.write(usize::from(address >> 13), value);
        }
        match (header.chip, address >> 12) {
            (Chip::Mbc2, ..4) if address & 0x100 != 0 => self.rom_select = (value & 0x0F).max(1).into(),
            (Chip::Mbc5, 0 | 1) => self.gate = value,
            (_, 0 | 1) | (Chip::Mbc2, 2 | 3) => self.gate = value & 0x0F,
            (Chip::Mbc1, 2 | 3) => self.rom_select = (value & 0x1F).max(1).into(),
            // Only the MBC30, which the largest cartridges have, has an eighth bit.
            (Chip::Mbc3, 2 | 3) if header.rom_banks > 128 => self.rom_select = value.max(1).into(),
            (Chip::Mbc3, 2 | 3) => self.rom_select = (value & 0x7F).max(1).into(),
            (Chip::Mbc5, 2) => self.rom_select = self.rom_select & 0x100 | u16::from(value),
            (Chip::Mbc5, 3) => self.rom_select = self.rom_select & 0xFF | u16::from(value & 1) << 8,
            (Chip::Mbc7 | Chip::Huc1 | Chip::Huc3, 2 | 3) => self.rom_select = value.into(),
            (Chip::Mbc1, 4 | 5) => self.ram_select = value & 3,
            (Chip::Mbc7, 4 | 5) => self.ram_select = value,
            (_, 4 | 5) => self.ram_select = value & 0x0F,
            (Chip::Mbc1, _) => self.advanced_banking = value & 1 != 0,
            (Chip::Mbc3, _) => self.clock.latch(now),
            _ => {}
        }
    }

    /// The banks at `$0000` and at `$4000`.
    pub fn rom_banks(&self, header: &Header) -> [usize; 2] {
        let selected = usize::from(self.rom_select);
        let banks = match header.chip {
            Chip::Mmm01 => self.mmm01.rom_banks(),
            Chip::Mbc1 => {
                let share = if header.is_multicart { 16 } else { 32 };
                let base = usize::from(self.ram_select) * share;
                [if self.advanced_banking { base } else { 0 }, base + selected % share]
            }
            _ => [0, selected],
        };
        banks.map(|bank| bank & (header.rom_banks - 1))
    }

    /// The bank of plain RAM at `$A000`. Without one, `read_port` answers there.
    pub fn ram_bank(&self, header: &Header) -> Option<usize> {
        let banks = header.ram_size / RAM_BANK_SIZE;
        let bank = match (header.chip, self.gate, self.ram_select) {
            (Chip::None, ..) => 0,
            (Chip::Huc1, INFRARED, _) => return None,
            (Chip::Huc1, _, select) | (Chip::Huc3, READ_ONLY_RAM, select) => select,
            _ if self.gate != RAM => return None,
            (Chip::Mmm01, ..) => self.mmm01.ram_bank(),
            (Chip::Mbc1, ..) if !self.advanced_banking => 0,
            (Chip::Mbc3, _, select) if usize::from(select) >= banks.clamp(4, 8) => return None,
            (.., select) if header.has_rumble => select & !MOTOR,
            (.., select) => select,
        };
        Some(usize::from(bank) & banks.checked_sub(1)?)
    }

    /// If not, `write_port` takes writes at `$A000`.
    pub fn is_ram_writable(&self, header: &Header) -> bool {
        self.ram_bank(header).is_some() && (header.chip, self.gate) != (Chip::Huc3, READ_ONLY_RAM)
    }

    pub fn read_port(&self, header: &Header, address: u16, ram: &[u8]) -> u8 {
        match (header.chip, self.gate, self.ram_select) {
            (Chip::Mbc2, RAM, _) => ram[usize::from(address) % ram.len()] | mbc2::UNWIRED,
            (Chip::Mbc3, RAM, select @ 8..=12) if header.has_clock => self.clock.latched[usize::from(select - 8)],
            (Chip::Mbc7, RAM, MBC7_OPEN) if address < 0xB000 => self.mbc7.read(address as u8 >> 4),
            (Chip::Huc1 | Chip::Huc3, INFRARED, _) => NO_LIGHT,
            (Chip::Huc3, RESPONSE, _) => self.huc3.response(),
            _ => 0xFF,
        }
    }

    pub fn write_port(&mut self, header: &Header, address: u16, value: u8, ram: &mut [u8], now: Dot) {
        match (header.chip, self.gate, self.ram_select) {
            (Chip::Mbc2, RAM, _) => ram[usize::from(address) % ram.len()] = value | mbc2::UNWIRED,
            (Chip::Mbc3, RAM, select @ 8..=12) if header.has_clock => self.clock.write((select - 8).into(), value, now),
            (Chip::Mbc7, RAM, MBC7_OPEN) if address < 0xB000 => self.mbc7.write(address as u8 >> 4, value, ram),
            (Chip::Huc3, COMMAND, _) => self.huc3.command = value,
            (Chip::Huc3, SEMAPHORE, _) if value & 1 == 0 => {
                self.clock.catch_up(now);
                self.huc3.execute(&mut self.clock);
            }
            _ => {}
        }
    }

    pub fn is_rumbling(&self, header: &Header) -> bool {
        header.has_rumble && self.ram_select & MOTOR != 0
    }
}
