//! Channels 1 and 2: pulse waves.

use super::{channel::Channel, synth::Synth};
use crate::{clock::Dot, config::Shortcuts};

/// Each duty's eight steps, first step in bit 0.
const DUTIES: [u8; 4] = [0b1000_0000, 0b1000_0001, 0b1110_0001, 0b0111_1110];

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Pulse {
    pub step: u8,
    /// The duty is read only as a step begins.
    pub is_high: bool,
}

impl Pulse {
    fn period(channel: &Channel) -> Dot {
        4 * Dot::from(2048 - channel.frequency())
    }

    pub fn sample(&self, channel: &Channel) -> u8 {
        u8::from(self.is_high) * channel.envelope.volume
    }

    /// `tick` is the next tick of the channels' 1 MHz clock.
    pub fn trigger(&mut self, channel: &mut Channel, tick: Dot) {
        channel.start(tick + Self::period(channel) + if channel.is_on { 4 } else { 8 });
        self.is_high &= channel.is_on;
    }

    /// Makes a change to the frequency. A step that begins at this very moment already has the new length.
    pub fn retune(channel: &mut Channel, now: Dot, change: impl FnOnce(&mut Channel)) {
        let has_just_stepped = channel.has_just_stepped(now, Self::period(channel));
        change(channel);
        if has_just_stepped {
            channel.next_step = now + Self::period(channel);
        }
    }

    fn advance(&mut self, steps: u64, channel: &mut Channel, at: Dot, synth: &mut Synth) {
        self.step = self.step.wrapping_add(steps as u8);
        self.is_high = DUTIES[usize::from(channel.registers[1] >> 6)] >> (self.step % 8) & 1 != 0;
        channel.output(Some(self.sample(channel)), at, synth);
    }

    /// A step must be due by `until`.
    pub fn run(&mut self, channel: &mut Channel, until: Dot, synth: &mut Synth, shortcuts: Shortcuts) {
        let period = Self::period(channel);
        if shortcuts == Shortcuts::On && (channel.envelope.volume == 0 || channel.is_muted()) {
            self.advance(channel.skip_steps(period, until), channel, until, synth);
        }
        while channel.next_step <= until {
            self.advance(1, channel, channel.next_step, synth);
            channel.next_step += period;
        }
    }
}
