//! The last resort, for what no count can see: Lua orders two strings of zero bytes a byte at a time, in one instruction.
//! No mod that keeps up with the game comes near it.

use std::{cell::Cell, time::Duration};

use cpu_time::ThreadTime;

const LIMIT: Duration = Duration::from_millis(500);
/// Another mod may have run between two looks, so no one gap is enough.
const LONGEST_GAP: Duration = Duration::from_millis(250);
/// The clock is a system call.
const WORK_PER_LOOK: u64 = 2000;

#[derive(Default)]
pub struct Watchdog {
    work: Cell<u64>,
    last_look: Cell<Option<ThreadTime>>,
    used: Cell<Duration>,
}

impl Watchdog {
    pub fn start_frame(&self) {
        self.used.take();
        self.look_away();
    }

    /// The time until the next look does not count.
    pub fn look_away(&self) {
        self.last_look.take();
    }

    /// After instructions that were charged `work`.
    pub fn barks(&self, work: u64) -> bool {
        self.work.set(self.work.get() + work);
        if self.work.get() < WORK_PER_LOOK {
            return false;
        }
        self.work.take();
        let now = ThreadTime::try_now().ok();
        let gap = self.last_look.replace(now).zip(now).map(|(last, now)| now.duration_since(last));
        self.used.set(self.used.get() + gap.unwrap_or_default().min(LONGEST_GAP));
        self.used.get() > LIMIT
    }
}
