//! The link port, with nothing plugged in.

use crate::{
    clock::{Divider, Dot, NEVER, POWER_ON},
    interrupts::{self, Interrupts},
};

const TRANSFERRING: u8 = 1 << 7;
const FAST: u8 = 1 << 1;
const INTERNAL_CLOCK: u8 = 1 << 0;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Serial {
    pub data: u8,
    control: u8,
    /// Half-periods of the bit clock until the byte is through.
    edges_left: u8,
    synced_at: Dot,
}

impl Serial {
    pub fn new() -> Self {
        Serial { data: 0, control: 0, edges_left: 0, synced_at: POWER_ON }
    }

    fn tap(&self) -> u32 {
        if self.control & FAST != 0 { 2 } else { 7 }
    }

    pub fn next_event(&self, divider: Divider) -> Dot {
        if self.edges_left == 0 { NEVER } else { divider.nth_fall(self.tap(), self.synced_at, self.edges_left.into()) }
    }

    pub fn catch_up(&mut self, now: Dot, divider: Divider, interrupts: &mut Interrupts) {
        if now > self.synced_at {
            self.clock(divider.falls_between(self.tap(), self.synced_at, now), interrupts);
            self.synced_at = now;
        }
    }

    pub fn divider_will_reset(&mut self, divider: Divider, interrupts: &mut Interrupts) {
        self.clock(divider.is_set(self.tap(), self.synced_at).into(), interrupts);
    }

    fn clock(&mut self, edges: u64, interrupts: &mut Interrupts) {
        for _ in 0..edges.min(self.edges_left.into()) {
            self.edges_left -= 1;
            if self.edges_left.is_multiple_of(2) {
                self.data = self.data << 1 | 1;
            }
            if self.edges_left == 0 {
                self.control &= !TRANSFERRING;
                interrupts.request(interrupts::SERIAL);
            }
        }
    }

    pub fn control(&self, color_mode: bool) -> u8 {
        self.control | if color_mode { 0x7C } else { 0x7E }
    }

    pub fn set_control(&mut self, value: u8, color_mode: bool) {
        self.control = value & (TRANSFERRING | INTERNAL_CLOCK | if color_mode { FAST } else { 0 });
        self.edges_left = if !value & (TRANSFERRING | INTERNAL_CLOCK) == 0 { 16 } else { 0 };
    }

    pub fn is_plausible(&self, now: Dot) -> bool {
        self.synced_at == now
    }
}
