//! Starts a boot ROM or, without one, leaves the machine as each model's would.

use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{
    Memory, Model,
    bus::Board,
    cpu::{Cpu, Registers},
};

const LOGO: std::ops::Range<usize> = 0x104..0x134;
const HEADER_CHECKSUM: usize = 0x14D;

/// `noise` seeds the garbage that RAM holds at power-on. Without it RAM is zero.
pub fn boot(board: &mut Board, noise: Option<u64>) -> Cpu {
    board.reset_devices();
    let mut noise = noise.map(Xoshiro256PlusPlus::seed_from_u64);
    for memory in [Memory::Work, Memory::High, Memory::Objects] {
        match &mut noise {
            Some(noise) => noise.fill_bytes(board.memory_mut(memory)),
            None => board.memory_mut(memory).fill(0),
        }
    }
    board.screen.vram.fill(0);
    board.screen.blank();
    if board.boot_rom.is_some() {
        return start_boot_rom(board);
    }
    draw_logo(board);

    let has_checksum = board.arena.bytes[board.arena.rom_bank(0) + HEADER_CHECKSUM] != 0;
    let (a, f, bc, de, hl) = match board.model() {
        Model::Dmg => (0x01, if has_checksum { 0xB0 } else { 0x80 }, 0x0013, 0x00D8, 0x014D),
        Model::Cgb if board.screen.color_mode => (0x11, 0x80, 0x0000, 0xFF56, 0x000D),
        Model::Cgb => (0x11, 0x80, 0x0000, 0x0008, 0x007C),
    };
    Cpu { registers: Registers { a, f, bc, de, hl, sp: 0xFFFE, pc: 0x0100 }, ..Cpu::default() }
}

fn start_boot_rom(board: &mut Board) -> Cpu {
    const SOUND_POWER: u16 = 0xFF26;
    const LCD_CONTROL: u16 = 0xFF40;
    const INTERRUPT_FLAGS: u16 = 0xFF0F;
    for register in [SOUND_POWER, LCD_CONTROL, INTERRUPT_FLAGS] {
        board.write_from_host(register, 0);
    }
    board.reset_divider();
    board.devices.is_booting = true;
    board.settle_boot();
    Cpu::default()
}

/// Some games animate the cartridge's logo, which the boot ROM leaves in VRAM at twice its size.
fn draw_logo(board: &mut Board) {
    const REGISTERED_MARK: [u8; 8] = [0x3C, 0x42, 0xB9, 0xA5, 0xB9, 0xA5, 0x42, 0x3C];
    let widen = |nibble: u8| (0..4).fold(0, |wide, bit| wide + (nibble >> bit & 1) * (3 << (2 * bit)));
    let logo = &board.arena.bytes[board.arena.rom_bank(0)..][LOGO];
    let rows = logo.iter().flat_map(|byte| [byte >> 4, byte >> 4, byte & 15, byte & 15].map(widen));
    let vram = &mut board.screen.vram;
    vram[16..].iter_mut().step_by(2).zip(rows.chain(REGISTERED_MARK)).for_each(|(plane, row)| *plane = row);
    if board.screen.model == Model::Dmg {
        (0..24).for_each(|tile| vram[0x1904 + tile / 12 * 32 + tile % 12] = tile as u8 + 1);
        vram[0x1910] = 25;
    }
}
