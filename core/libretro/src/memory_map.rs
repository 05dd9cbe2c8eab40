//! Shows the frontend where the machine's memory is, at the addresses that achievements expect.

use libretro_rs::sys::*;
use nineisles_gameboy::{GameBoy, Memory};

use crate::frontend::Frontend;

/// An address, and the part of a memory that is there. The later banks lie above the CPU's own addresses.
const LAYOUT: [(usize, Memory, std::ops::Range<usize>); 7] = [
    (0x8000, Memory::Video, 0..0x2000),
    (0xA000, Memory::Save, 0..0x2000),
    (0xC000, Memory::Work, 0..0x2000),
    (0xFE00, Memory::Objects, 0..0xA0),
    (0xFF80, Memory::High, 0..0x7F),
    (0x10000, Memory::Work, 0x2000..0x8000),
    (0x16000, Memory::Save, 0x2000..0x20000),
];

/// Every bank is a multiple of this.
const PAGE_SIZE: usize = 0x1000;
const ADDRESS_SPACE: usize = 0x40000;

pub fn declare(frontend: &Frontend, machine: &mut GameBoy) {
    let mut descriptors = Vec::new();
    for (address, memory, part) in LAYOUT {
        let memory = machine.memory_mut(memory);
        let pages = memory.chunks_mut(PAGE_SIZE).skip(part.start / PAGE_SIZE).take(part.len().div_ceil(PAGE_SIZE));
        // A page at a time, because a descriptor can only match an aligned power of two.
        descriptors.extend(pages.zip((address..).step_by(PAGE_SIZE)).map(|(page, start)| retro_memory_descriptor {
            flags: 0,
            ptr: page.as_mut_ptr().cast(),
            offset: 0,
            start,
            select: ADDRESS_SPACE - page.len().next_power_of_two(),
            disconnect: 0,
            len: page.len(),
            addrspace: std::ptr::null(),
        }));
    }
    let mut map = retro_memory_map { descriptors: descriptors.as_ptr(), num_descriptors: descriptors.len() as _ };
    // SAFETY: the command takes this struct and copies the list. The memories stay put until the game is unloaded.
    unsafe { frontend.call(RETRO_ENVIRONMENT_SET_MEMORY_MAPS, &mut map) };
}
