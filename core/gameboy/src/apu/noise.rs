//! Channel 4: noise from a shift register.

use super::{channel::Channel, synth::Synth};
use crate::{Shortcuts, clock::Dot};

const SHORT: u8 = 1 << 3;

/// The shift register steps when a chosen bit of a counter rises. The channel's timer drives that counter.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Noise {
    bits: u16,
    counter: u16,
}

/// The timer runs on a 512 kHz clock, and its start is delayed by where in that clock's period it is.
fn phase(age: Dot) -> usize {
    (age / 2 % 4) as usize
}

impl Noise {
    fn count_period(channel: &Channel) -> Dot {
        (8 * Dot::from(channel.registers[3] & 7)).max(4)
    }

    pub fn sample(&self, channel: &Channel) -> u8 {
        (self.bits & 1) as u8 * channel.envelope.volume
    }

    /// `age` is the time since the sound's power came on.
    pub fn trigger(&mut self, channel: &mut Channel, now: Dot, age: Dot) {
        self.bits = 0;
        let period = Self::count_period(channel);
        let delays = match period {
            4 => [8, 10, 8, 10],
            8 => [12, 10, 8, 14],
            _ => [4, 2, 8, 14],
        };
        channel.start(now + period + delays[phase(age)]);
    }

    /// Makes a change to NR43. A count that begins at this very moment already has the new length.
    pub fn retune(channel: &mut Channel, value: u8, now: Dot, age: Dot) {
        let has_just_counted = channel.has_just_stepped(now, Self::count_period(channel));
        channel.registers[3] = value;
        if has_just_counted {
            let period = Self::count_period(channel);
            channel.next_step = now + period + if period == 4 { 0 } else { [4, 2, 0, 6][phase(age)] };
        }
    }

    /// Takes several steps at once: at most 6 in short mode and 14 otherwise, before new bits would feed back.
    #[inline]
    fn shift(&mut self, steps: u64, is_short: bool) {
        let (bits, mask) = (self.bits & 0x7FFF, (1 << steps) - 1);
        let fresh = !(bits ^ bits >> 1) & mask;
        self.bits = bits >> steps | fresh << (15 - steps);
        if is_short {
            self.bits = self.bits & !(mask << (7 - steps)) | fresh << (7 - steps);
        }
    }

    pub fn run(&mut self, channel: &mut Channel, until: Dot, synth: &mut Synth, shortcuts: Shortcuts) {
        let (count_period, is_short) = (Self::count_period(channel), channel.registers[3] & SHORT != 0);
        let (bit, first_count_at) = (channel.registers[3] >> 4, channel.next_step);
        let counts_to_rise = Dot::from((1u16 << bit).wrapping_sub(self.counter).wrapping_sub(1)) % (2 << bit);
        self.counter = self.counter.wrapping_add(channel.skip_steps(count_period, until) as u16);
        let (mut at, period) = (first_count_at + counts_to_rise * count_period, count_period << (bit + 1));
        // The counter has only 14 bits.
        if bit >= 14 || at > until {
            return;
        }
        if shortcuts == Shortcuts::On && (channel.envelope.volume == 0 || channel.is_muted()) {
            let mut steps = (until - at) / period + 1;
            while steps > 0 {
                let batch = steps.min(if is_short { 6 } else { 14 });
                self.shift(batch, is_short);
                steps -= batch;
            }
            return channel.output(Some(self.sample(channel)), until, synth);
        }
        while at <= until {
            self.shift(1, is_short);
            channel.output(Some(self.sample(channel)), at, synth);
            at += period;
        }
    }
}
