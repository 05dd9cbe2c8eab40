//! The MMM01: a menu chooses a game's share of the ROM and RAM, and from then on it acts as an MBC1.
//! Pan Docs, "MMM01".

use super::{
    controller::{Banks, Controller, opens_ram},
    header::Header,
};
use crate::clock::Dot;

/// In the register at `$0000`.
const MAPPED: u8 = 1 << 6;
/// In the register at `$4000`.
const MODE_LOCKED: u8 = 1 << 6;
/// In the register at `$6000`, as is `ADVANCED_MODE`.
const MULTIPLEXED: u8 = 1 << 6;
const ADVANCED_MODE: u8 = 1;

/// The registers at `$0000`, `$2000`, `$4000` and `$6000`.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Mmm01([u8; 4]);

impl Mmm01 {
    fn is_mapped(&self) -> bool {
        self.0[0] & MAPPED != 0
    }

    /// The bits of the low ROM and RAM bank numbers that choose the game, and that it cannot change.
    fn fixed_bits(&self) -> (u8, u8) {
        (self.0[3] >> 1 & 0x1E, self.0[0] >> 4 & 3)
    }

    /// Bits 5 and 6 of the two ROM banks, and the RAM bank's low bits.
    fn shared_bits(&self) -> ([u8; 2], u8) {
        let (from_menu, from_game) = (self.0[1] >> 5 & 3, self.0[2] & 3);
        let by_mode = if self.0[3] & ADVANCED_MODE != 0 { from_game } else { from_game & self.fixed_bits().1 };
        if self.0[3] & MULTIPLEXED != 0 { ([by_mode, from_game], from_menu) } else { ([from_menu; 2], by_mode) }
    }

    fn rom_banks(&self) -> [usize; 2] {
        if !self.is_mapped() {
            return [0x1FE, 0x1FF];
        }
        let (low, fixed, middle) = (self.0[1] & 0x1F, self.fixed_bits().0, self.shared_bits().0);
        [low & fixed | middle[0] << 5, low | u8::from(low & !fixed == 0) | middle[1] << 5]
            .map(|bank| usize::from(self.0[2] >> 4 & 3) << 7 | usize::from(bank))
    }

    fn ram_bank(&self) -> u8 {
        self.0[2] & 0x0C | self.shared_bits().1
    }
}

impl Controller for Mmm01 {
    fn write(&mut self, _: &Header, address: u16, value: u8, _: Dot) {
        let (register, (fixed_rom, fixed_ram)) = (usize::from(address >> 13), self.fixed_bits());
        let fixed = [0, fixed_rom, fixed_ram, u8::from(self.0[2] & MODE_LOCKED != 0)][register];
        let open = !fixed & if self.is_mapped() { [0x0F, 0x1F, 0x03, 0x01][register] } else { 0x7F };
        self.0[register] = self.0[register] & !open | value & open;
    }

    fn banks(&self, _: &Header) -> Banks {
        Banks {
            rom: self.rom_banks(),
            ram: opens_ram(self.0[0]).then(|| self.ram_bank().into()),
            is_ram_read_only: false,
        }
    }

    fn register_writes(&self) -> Vec<(u16, u8)> {
        // In this order, each register is written before any that locks its bits.
        vec![(0x2000, self.0[1]), (0x6000, self.0[3]), (0x4000, self.0[2]), (0x0000, self.0[0])]
    }
}
