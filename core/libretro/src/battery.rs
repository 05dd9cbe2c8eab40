//! Takes over the save that the frontend copies in, and keeps a cartridge's clock going while the game is closed.
//!
//! The real time is read into the machine only as the game opens. From then on the clock follows the frames.

use std::time::SystemTime;

use nineisles_gameboy::{CLOCK_RECORD_SIZE, DOTS_PER_FRAME, GameBoy};

/// RetroArch loads its automatic state in the background, while the first frames run.
const OPENING_FRAMES: u64 = 120;

pub struct Battery {
    /// Where the frontend puts another core's `.rtc` file.
    foreign_clock: [u8; CLOCK_RECORD_SIZE],
    has_resumed: bool,
    frames_run: u64,
}

fn unix_time() -> u64 {
    SystemTime::UNIX_EPOCH.elapsed().unwrap_or_default().as_secs()
}

impl Battery {
    pub const fn new() -> Self {
        Battery { foreign_clock: [0xFF; CLOCK_RECORD_SIZE], has_resumed: false, frames_run: 0 }
    }

    /// It is offered only until it has been read, and never changed, so that core can still use its file.
    pub fn foreign_clock(&mut self) -> Option<&mut [u8]> {
        (!self.has_resumed).then_some(&mut self.foreign_clock)
    }

    /// The frontend copies the saves in after the game has loaded, so this comes at the first use of the machine.
    pub fn resume(&mut self, machine: &mut GameBoy) {
        if !std::mem::replace(&mut self.has_resumed, true) {
            machine.adopt_save(&self.foreign_clock, unix_time());
        }
    }

    /// A state from an earlier run that is loaded as the game opens must not turn the clock back.
    pub fn state_has_loaded(&mut self, machine: &mut GameBoy) {
        // Run-ahead and rewind load only states of this run, and no frame lasts as long as two.
        if self.frames_run < OPENING_FRAMES && machine.elapsed_dots() > self.frames_run * 2 * DOTS_PER_FRAME {
            self.frames_run = OPENING_FRAMES;
            machine.adopt_save(&self.foreign_clock, unix_time());
        }
    }

    /// After each frame.
    pub fn store(&mut self, machine: &mut GameBoy) {
        self.frames_run += 1;
        if machine.has_clock() {
            machine.store_clock(unix_time());
        }
    }
}
