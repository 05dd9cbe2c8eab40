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
    /// It has a chunk of its own in a state.
    #[serde(skip)]
    pub pace: Pace,
}

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Pace {
    /// Counts the frames in which the game did not read the buttons.
    pub lag_frames: u64,
    pub is_lagging: bool,
    /// A script has stopped the machine, until it or the player says otherwise.
    pub is_paused: bool,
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

    pub fn count_frame(&mut self, is_lagging: bool) {
        self.frames += 1;
        (self.pace.lag_frames, self.pace.is_lagging) = (self.pace.lag_frames + u64::from(is_lagging), is_lagging);
    }

    pub fn is_plausible(&self) -> bool {
        self.tick.max(self.frames).max(self.pace.lag_frames) < 1 << 56
    }
}
