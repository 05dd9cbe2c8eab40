//! Channel 4: noise from a shift register.

use super::{channel::Channel, synth::Synth};
use crate::{Shortcuts, clock::Dot};

const SHORT: u8 = 1 << 3;

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Noise {
    bits: u16,
}

impl Noise {
    fn period(channel: &Channel) -> Dot {
        (16 * Dot::from(channel.registers[3] & 7)).max(8) << (channel.registers[3] >> 4)
    }

    pub fn sample(&self, channel: &Channel) -> u8 {
        (self.bits & 1) as u8 * channel.volume
    }

    pub fn trigger(&mut self, channel: &mut Channel, now: Dot) {
        self.bits = 0;
        channel.next_step = now + Self::period(channel) + 8;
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
        let (period, is_short) = (Self::period(channel), channel.registers[3] & SHORT != 0);
        // The two slowest settings select no bit of the counter.
        let is_frozen = channel.registers[3] >> 4 >= 14;
        if is_frozen || shortcuts == Shortcuts::On && (channel.volume == 0 || channel.is_muted()) {
            let mut steps = channel.skip_steps(period, until) * u64::from(!is_frozen);
            while steps > 0 {
                let batch = steps.min(if is_short { 6 } else { 14 });
                self.shift(batch, is_short);
                steps -= batch;
            }
            channel.output(Some(self.sample(channel)), until, synth);
        }
        while channel.next_step <= until {
            self.shift(1, is_short);
            channel.output(Some(self.sample(channel)), channel.next_step, synth);
            channel.next_step += period;
        }
    }
}
