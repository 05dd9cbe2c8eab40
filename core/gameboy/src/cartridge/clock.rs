//! The MBC3's clock. It counts emulated time, so it is deterministic.

use crate::clock::{DOTS_PER_SECOND, Dot, POWER_ON};

const SECONDS: usize = 0;
const FLAGS: usize = 4;
const DAY_HIGH_BIT: u8 = 1 << 0;
const HALTED: u8 = 1 << 6;
const DAYS_OVERFLOWED: u8 = 1 << 7;
const REGISTER_BITS: [u8; 5] = [0x3F, 0x3F, 0x1F, 0xFF, DAY_HIGH_BIT | HALTED | DAYS_OVERFLOWED];

#[derive(serde::Serialize, serde::Deserialize)]
pub struct RealTimeClock {
    running: [u8; 5],
    pub latched: [u8; 5],
    into_second: Dot,
    synced_at: Dot,
}

impl RealTimeClock {
    pub fn new() -> Self {
        RealTimeClock { running: [0; 5], latched: [0; 5], into_second: 0, synced_at: POWER_ON }
    }

    pub fn catch_up(&mut self, now: Dot) {
        if self.running[FLAGS] & HALTED == 0 {
            self.into_second += now - self.synced_at;
        }
        self.synced_at = now;
        while self.into_second >= DOTS_PER_SECOND {
            self.into_second -= DOTS_PER_SECOND;
            self.tick();
        }
    }

    fn tick(&mut self) {
        // A field that was set past its last value wraps at its width, and carries nothing.
        for (field, last) in [59, 59, 23, 255].into_iter().enumerate() {
            if self.running[field] != last {
                self.running[field] = self.running[field].wrapping_add(1) & REGISTER_BITS[field];
                return;
            }
            self.running[field] = 0;
        }
        if self.running[FLAGS] & DAY_HIGH_BIT != 0 {
            self.running[FLAGS] |= DAYS_OVERFLOWED;
        }
        self.running[FLAGS] ^= DAY_HIGH_BIT;
    }

    pub fn latch(&mut self, now: Dot) {
        self.catch_up(now);
        self.latched = self.running;
    }

    pub fn write(&mut self, register: usize, value: u8, now: Dot) {
        self.catch_up(now);
        self.running[register] = value & REGISTER_BITS[register];
        if register == SECONDS {
            self.into_second = 0;
        }
    }

    pub fn is_plausible(&self, now: Dot) -> bool {
        self.synced_at == now && self.into_second < DOTS_PER_SECOND
    }
}
