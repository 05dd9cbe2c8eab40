//! The work and the memory that several sandboxes share.
//!
//! Each sandbox has a small allowance of its own, and draws on the budget only for what it uses beyond that. So a
//! modest script goes on however greedy the others are.

use std::cell::Cell;

use crate::watchdog::CpuClock;

pub const WORK_ALLOWANCE: u64 = 50_000;
pub const MEMORY_ALLOWANCE: usize = 1 << 20;
pub const SHARED_MEMORY: usize = 96 << 20;

/// What the sandboxes are about to do.
#[derive(Clone, Copy)]
pub enum Phase {
    Loading,
    Frame,
    /// A guest script sets itself up in its first frame, and may do a whole search in any other.
    GuestFrame,
}

impl Phase {
    const fn shared_work(self) -> u64 {
        match self {
            Phase::Loading | Phase::GuestFrame => 40_000_000,
            Phase::Frame => 10_000_000,
        }
    }
}

pub struct Budget {
    pub(crate) cpu_clock: CpuClock,
    work_limit: Cell<u64>,
    work: Cell<u64>,
    memory: Cell<usize>,
}

impl Budget {
    pub fn new(cpu_clock: CpuClock) -> Self {
        Budget { cpu_clock, work_limit: Cell::new(0), work: Cell::new(0), memory: Cell::new(0) }
    }

    /// Makes all of the shared work available again.
    pub fn start(&self, phase: Phase) {
        self.work_limit.set(phase.shared_work());
        self.work.set(0);
    }

    pub(crate) fn work_limit(&self) -> u64 {
        self.work_limit.get()
    }

    pub(crate) fn draw_work(&self, work: u64) {
        self.work.set(self.work.get().saturating_add(work));
    }

    pub(crate) fn is_out_of_work(&self) -> bool {
        self.work.get() > self.work_limit.get()
    }

    /// Whether a sandbox that holds `old` bytes may hold `new`.
    pub(crate) fn has_memory_for(&self, old: usize, new: usize) -> bool {
        new <= MEMORY_ALLOWANCE || self.memory.get() + (new - old.max(MEMORY_ALLOWANCE)) <= SHARED_MEMORY
    }

    /// Notes that a sandbox that held `old` bytes now holds `new`.
    pub(crate) fn note_memory(&self, old: usize, new: usize) {
        let [old, new] = [old, new].map(|held| held.saturating_sub(MEMORY_ALLOWANCE));
        self.memory.set(self.memory.get() + new - old);
    }
}
