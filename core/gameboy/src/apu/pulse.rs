//! Channels 1 and 2: pulse waves, and the first one's frequency sweep.

use super::{channel::Channel, synth::Synth};
use crate::{Shortcuts, clock::Dot};

/// Each duty's eight steps, first step in bit 0.
const DUTIES: [u8; 4] = [0b1000_0000, 0b1000_0001, 0b1110_0001, 0b0111_1110];
const SWEEP_DOWN: u8 = 1 << 3;
const MAX_FREQUENCY: u16 = 0x7FF;

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Pulse {
    step: u8,
}

impl Pulse {
    fn period(channel: &Channel) -> Dot {
        4 * Dot::from(2048 - channel.frequency())
    }

    pub fn sample(&self, channel: &Channel) -> u8 {
        (DUTIES[usize::from(channel.registers[1] >> 6)] >> (self.step & 7) & 1) * channel.volume
    }

    pub fn trigger(channel: &mut Channel, now: Dot) {
        channel.next_step = now + Self::period(channel) + if channel.is_on { 4 } else { 8 };
    }

    pub fn run(&mut self, channel: &mut Channel, until: Dot, synth: &mut Synth, shortcuts: Shortcuts) {
        let period = Self::period(channel);
        if shortcuts == Shortcuts::On && (channel.volume == 0 || channel.is_muted()) {
            self.step = self.step.wrapping_add(channel.skip_steps(period, until) as u8);
            channel.output(Some(self.sample(channel)), until, synth);
        }
        while channel.next_step <= until {
            self.step = self.step.wrapping_add(1);
            channel.output(Some(self.sample(channel)), channel.next_step, synth);
            channel.next_step += period;
        }
    }
}

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Sweep {
    is_active: bool,
    has_subtracted: bool,
    wait: u8,
    frequency: u16,
}

impl Sweep {
    fn pace_and_shift(channel: &Channel) -> (u8, u8) {
        (channel.registers[0] >> 4 & 7, channel.registers[0] & 7)
    }

    pub fn trigger(&mut self, channel: &mut Channel) {
        let (pace, shift) = Self::pace_and_shift(channel);
        *self =
            Sweep { is_active: pace | shift != 0, has_subtracted: false, wait: pace, frequency: channel.frequency() };
        if shift != 0 {
            self.next_frequency(channel);
        }
    }

    /// Turns the channel off if the next frequency is out of range.
    fn next_frequency(&mut self, channel: &mut Channel) -> u16 {
        let current = self.frequency & MAX_FREQUENCY;
        let (change, goes_down) = (current >> Self::pace_and_shift(channel).1, channel.registers[0] & SWEEP_DOWN != 0);
        let next = if goes_down { current - change } else { current + change };
        self.has_subtracted |= goes_down;
        channel.is_on &= next <= MAX_FREQUENCY;
        next
    }

    pub fn clock(&mut self, channel: &mut Channel) {
        let (pace, shift) = Self::pace_and_shift(channel);
        // A pace of 0 waits for 8.
        self.wait = self.wait.wrapping_sub(1) & 7;
        if self.wait != 0 {
            return;
        }
        self.wait = pace;
        if self.is_active && pace != 0 {
            let next = self.next_frequency(channel);
            if next <= MAX_FREQUENCY && shift != 0 {
                self.frequency = next;
                channel.registers[3] = next as u8;
                channel.registers[4] = channel.registers[4] & !7 | (next >> 8) as u8;
                self.next_frequency(channel);
            }
        }
    }

    pub fn write(&self, channel: &mut Channel, value: u8) {
        channel.registers[0] = value;
        channel.is_on &= !self.has_subtracted || value & SWEEP_DOWN != 0;
    }
}
