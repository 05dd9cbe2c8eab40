//! The game's own count of time.

use nineisles_gameboy::FRAMES_PER_SECOND;
use serde::{Deserialize, Serialize};

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct FrameClock {
    /// Counts every frame, those of the menu too.
    pub tick: u64,
    /// Counts the frames that the machine has run.
    pub frames: u64,
    /// A slot was loaded at the end of the last frame, and the mods have yet to be told.
    pub is_after_slot_load: bool,
    pub netplay: Option<Netplay>,
}

/// What netplay's peers use in place of their own clocks, so that all run the same frames.
#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
pub struct Netplay {
    /// A random number that tells the game of the peer that began it from any other.
    pub id: i64,
    /// The Unix time at tick 0.
    pub epoch: i64,
}

impl FrameClock {
    /// The whole seconds that all ticks so far have taken.
    pub fn seconds(&self) -> i64 {
        (self.tick as f64 / FRAMES_PER_SECOND) as i64
    }

    pub fn is_plausible(&self) -> bool {
        self.tick.max(self.frames) < 1 << 56
    }
}
