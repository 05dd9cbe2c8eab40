//! Starts a boot ROM or, without one, leaves the machine as each model's would.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use super::{
    board::Board,
    devices::{Devices, is_color_mode},
    memory::Memory,
};
use crate::{
    apu::Synth,
    cartridge::{HEADER_CHECKSUM_AT, LOGO, RealTimeClock},
    clock::POWER_ON,
    cpu::{Cpu, Flags, Registers},
    io::{IF, LCDC, NR52},
    ppu::PaletteRam,
};

impl Board {
    /// Turns the power on. The cartridge's RAM and clock are kept.
    ///
    /// `noise` seeds the garbage that RAM holds at power-on. Without it RAM is zero.
    pub fn boot(&mut self, noise: Option<u64>) -> Cpu {
        let quirks = self.screen.quirks;
        let mut devices = Devices::new(quirks, &self.header);
        if let Some((clock, running)) = devices.mapper.clock_mut().zip(self.devices.mapper.clock()) {
            *clock = RealTimeClock::rebuild(&running.capture(), POWER_ON);
        }
        self.screen.palette_ram = PaletteRam::new(is_color_mode(quirks, &self.header, false));
        self.synth = Synth::new();
        self.install(devices, true);

        let mut noise = noise.map(Xoshiro256PlusPlus::seed_from_u64);
        for memory in [Memory::Work, Memory::High, Memory::Objects] {
            match &mut noise {
                Some(noise) => noise.fill_bytes(self.memory_mut(memory)),
                None => self.memory_mut(memory).fill(0),
            }
        }
        self.screen.vram.fill(0);
        self.screen.blank();
        if self.boot_rom.is_some() { self.start_boot_rom() } else { self.skip_boot_rom() }
    }

    fn start_boot_rom(&mut self) -> Cpu {
        for register in [NR52, LCDC, IF] {
            self.write_from_host(u16::from_be_bytes([0xFF, register]), 0);
        }
        self.reset_divider();
        self.devices.system.is_booting = true;
        self.update_colors();
        self.remap();
        Cpu::default()
    }

    fn skip_boot_rom(&mut self) -> Cpu {
        self.draw_logo();
        let [af, bc, de, hl] = self.screen.quirks.handover(self.screen.color_mode).registers;
        let [a, mut f] = af.to_be_bytes();
        if self.screen.quirks.boot_flags_follow_checksum && self.memory(Memory::Rom)[HEADER_CHECKSUM_AT] == 0 {
            f &= !(Flags::HALF_CARRY | Flags::CARRY).bits();
        }
        Cpu { registers: Registers { a, f, bc, de, hl, sp: 0xFFFE, pc: 0x0100 }, ..Cpu::default() }
    }

    /// Some games animate the cartridge's logo, which the boot ROM leaves in VRAM at twice its size.
    fn draw_logo(&mut self) {
        const REGISTERED_MARK: [u8; 8] = [0x3C, 0x42, 0xB9, 0xA5, 0xB9, 0xA5, 0x42, 0x3C];
        let widen = |nibble: u8| (0..4).fold(0, |wide, bit| wide + (nibble >> bit & 1) * (3 << (2 * bit)));
        let logo = &self.arena.bytes[self.arena.rom_bank(0)..][LOGO];
        let rows = logo.iter().flat_map(|byte| [byte >> 4, byte >> 4, byte & 15, byte & 15].map(widen));
        let vram = &mut self.screen.vram;
        for (plane, row) in vram[16..].iter_mut().step_by(2).zip(rows.chain(REGISTERED_MARK)) {
            *plane = row;
        }
        if self.screen.quirks.boot_leaves_logo_map {
            for tile in 0..24 {
                vram[0x1904 + tile / 12 * 32 + tile % 12] = tile as u8 + 1;
            }
            vram[0x1910] = 25;
        }
    }
}
