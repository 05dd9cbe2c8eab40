//! When the CPU must next stop for a device, and how long a loop that only waits may be skipped.

use crate::clock::Dot;

#[derive(Default)]
pub struct Schedule {
    pub frame_start: Dot,
    pub ppu_due: Dot,
    pub counters_due: Dot,
    /// The CPU runs without a look at any device until this dot.
    pub deadline: Dot,
    /// The registers at the last backward jump, and when that was.
    pub loop_start: ([u64; 2], Dot),
    /// How long all that the loop has read keeps its value. Zero after a write.
    pub loop_stable_until: Dot,
}

impl Schedule {
    #[inline(always)]
    pub fn forget_loop(&mut self) {
        self.loop_stable_until = 0;
    }

    pub fn limit_loop(&mut self, next_change: Dot) {
        self.loop_stable_until = self.loop_stable_until.min(next_change);
    }
}
