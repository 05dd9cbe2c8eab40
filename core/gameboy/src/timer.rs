//! TIMA, TMA and TAC.

use crate::{
    clock::{Divider, Dot, NEVER, POWER_ON},
    interrupts::{Interrupt, Interrupts},
    io::{IoRegisters, TAC, TIMA, TMA},
    snapshot::Countdown,
};

/// TAC.
#[derive(Clone, Copy, Default, PartialEq, serde::Serialize, serde::Deserialize)]
struct Control(u8);

bitflags::bitflags! {
    impl Control: u8 {
        const RATE = 0b11;
        const RUNNING = 1 << 2;
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Timer {
    counter: u8,
    modulo: u8,
    control: Control,
    synced_at: Dot,
    /// One M-cycle after the last overflow, when TMA is loaded. Until then TIMA reads 0.
    reload_at: Dot,
}

impl Timer {
    pub fn new() -> Self {
        Timer { counter: 0, modulo: 0, control: Control::empty(), synced_at: POWER_ON, reload_at: 0 }
    }

    /// The bit of the divider whose fall counts, while the timer runs.
    fn tap(&self) -> Option<u32> {
        let rate = usize::from((self.control & Control::RATE).bits());
        self.control.contains(Control::RUNNING).then_some([9, 3, 5, 7][rate])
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
                interrupts.request(Interrupt::TIMER);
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
            _ => self.control.bits() | !Control::all().bits(),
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
                self.control = Control::from_bits_truncate(value);
                self.count((was_high && !self.input(divider)).into(), divider);
            }
        }
    }

    /// Fills in the registers, and returns the countdown to a reload.
    pub fn capture(&self, io: &mut IoRegisters, now: Dot) -> Countdown {
        (io[TIMA], io[TMA], io[TAC]) = (self.counter, self.modulo, self.control.bits());
        Countdown::to(self.reload_at, now)
    }

    pub fn rebuild(io: &IoRegisters, reload: Countdown, now: Dot) -> Self {
        let (control, reload_at) = (Control::from_bits_truncate(io[TAC]), reload.end(now).unwrap_or(0));
        Timer { counter: io[TIMA], modulo: io[TMA], control, synced_at: now, reload_at }
    }

    pub fn is_plausible(&self, now: Dot) -> bool {
        self.synced_at == now && self.reload_at <= now + 4
    }
}
