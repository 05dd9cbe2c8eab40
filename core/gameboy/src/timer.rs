//! TIMA, TMA and TAC.

use crate::{
    clock::{Divider, Dot, NEVER, POWER_ON},
    interrupts::{self, Interrupts},
};

const TIMA: u8 = 0x05;
const TMA: u8 = 0x06;
const TAC_RUNNING: u8 = 1 << 2;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Timer {
    counter: u8,
    modulo: u8,
    control: u8,
    synced_at: Dot,
    /// One M-cycle after the last overflow, when TMA is loaded. Until then TIMA reads 0.
    reload_at: Dot,
}

impl Timer {
    pub fn new() -> Self {
        Timer { counter: 0, modulo: 0, control: 0, synced_at: POWER_ON, reload_at: 0 }
    }

    /// The bit of the divider whose fall counts, while the timer runs.
    fn tap(&self) -> Option<u32> {
        (self.control & TAC_RUNNING != 0).then_some([9, 3, 5, 7][usize::from(self.control & 3)])
    }

    fn is_reloading(&self) -> bool {
        self.reload_at > self.synced_at
    }

    fn next_overflow(&self, divider: Divider) -> Dot {
        self.tap().map_or(NEVER, |bit| divider.nth_fall(bit, self.synced_at, 256 - u64::from(self.counter)))
    }

    /// When the timer next interrupts.
    pub fn next_event(&self, divider: Divider) -> Dot {
        if self.is_reloading() { self.reload_at } else { self.next_overflow(divider).saturating_add(divider.cycle()) }
    }

    /// Brings TIMA up to `now`. Nothing steps the timer: it is a function of the clock.
    pub fn catch_up(&mut self, now: Dot, divider: Divider, interrupts: &mut Interrupts) {
        while self.synced_at < now {
            let is_reloading = self.is_reloading();
            let until = now.min(if is_reloading { self.reload_at } else { self.next_overflow(divider) });
            let ticks = self.tap().map_or(0, |bit| divider.falls_between(bit, self.synced_at, until));
            self.synced_at = until;
            if is_reloading && until == self.reload_at {
                self.counter = self.modulo;
                interrupts.request(interrupts::TIMER);
            } else {
                self.count(ticks, divider);
            }
        }
    }

    fn count(&mut self, ticks: u64, divider: Divider) {
        let total = u64::from(self.counter) + ticks;
        self.counter = total as u8;
        if total > 0xFF {
            self.reload_at = self.synced_at + divider.cycle();
        }
    }

    fn input(&self, divider: Divider) -> bool {
        self.tap().is_some_and(|bit| divider.is_set(bit, self.synced_at))
    }

    /// Zeroing the divider makes its set bits fall.
    pub fn divider_will_reset(&mut self, divider: Divider) {
        self.count(self.input(divider).into(), divider);
    }

    pub fn read(&self, register: u8) -> u8 {
        match register {
            TIMA => self.counter,
            TMA => self.modulo,
            _ => self.control | 0xF8,
        }
    }

    pub fn write(&mut self, register: u8, value: u8, divider: Divider) {
        let has_just_reloaded = self.reload_at == self.synced_at;
        match register {
            TIMA if has_just_reloaded => {}
            TIMA => (self.counter, self.reload_at) = (value, 0),
            TMA if has_just_reloaded => (self.counter, self.modulo) = (value, value),
            TMA => self.modulo = value,
            _ => {
                let was_high = self.input(divider);
                self.control = value & 7;
                self.count((was_high && !self.input(divider)).into(), divider);
            }
        }
    }

    pub fn is_plausible(&self, now: Dot) -> bool {
        self.synced_at == now && self.reload_at <= now + 4
    }
}
