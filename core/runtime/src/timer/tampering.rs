//! Notices what the frontend writes to memory between two frames. RetroArch's own cheats do so, and tell no core.

use nineisles_gameboy::GameBoy;

use crate::input::{EXPOSED_MEMORIES, Poke};

#[derive(Default)]
pub struct TamperWatch {
    /// The start of each of [`EXPOSED_MEMORIES`], as the core last left it.
    copies: [Vec<u8>; EXPOSED_MEMORIES.len()],
}

impl TamperWatch {
    /// Remembers up to `sizes` bytes of each memory.
    pub fn remember(&mut self, machine: &GameBoy, sizes: [usize; EXPOSED_MEMORIES.len()]) {
        for ((copy, memory), size) in self.copies.iter_mut().zip(EXPOSED_MEMORIES).zip(sizes) {
            let memory = machine.memory(memory);
            copy.clear();
            copy.extend_from_slice(&memory[..size.min(memory.len())]);
        }
    }

    /// The bytes that differ from those remembered, which are then forgotten.
    pub fn take_pokes(&mut self, machine: &GameBoy) -> Vec<Poke> {
        let mut pokes = Vec::new();
        for ((copy, memory), index) in self.copies.iter_mut().zip(EXPOSED_MEMORIES).zip(0..) {
            let now = &machine.memory(memory)[..copy.len()];
            if now != copy {
                let changed = (0..).zip(now.iter().zip(copy.iter())).filter(|(_, (new, old))| new != old);
                pokes.extend(changed.map(|(offset, (&value, _))| Poke { memory: index, offset, value }));
            }
            copy.clear();
        }
        pokes
    }
}
