//! Addresses at which a frame stops for the host. While there are none, the CPU runs a loop that does not look.

use std::collections::VecDeque;

use crate::clock::Dot;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Touch {
    Read = 1,
    Write = 2,
    Execute = 4,
}

/// A read or a write is told after its instruction, and an execution before it.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub touch: Touch,
    pub address: u16,
    /// What was read or written.
    pub value: u8,
}

pub struct Watches {
    /// For each address, the bits of the touches that count.
    pub touches: [u8; 0x10000],
    pub hits: VecDeque<Hit>,
    /// The last stop before an instruction, which is not made again on going on.
    pub passed: (Dot, u16),
    pub is_any: bool,
}

impl Watches {
    pub fn new() -> Box<Self> {
        Box::new(Watches { touches: [0; 0x10000], hits: VecDeque::new(), passed: (0, 0), is_any: false })
    }

    #[inline(always)]
    pub fn covers(&self, address: u16, touch: Touch) -> bool {
        self.touches[usize::from(address)] & touch as u8 != 0
    }
}
