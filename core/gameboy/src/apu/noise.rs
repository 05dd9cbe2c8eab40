//! Channel 4: noise from a shift register. Pan Docs, "Noise channel (CH4)".
//!
//! The counter that clocks it, and the delays of its timer, are findings of SameBoy's research (`Core/apu.c`).

use super::{channel::Channel, registers::NoiseControl, synth::Synth};
use crate::{clock::Dot, config::Shortcuts};

/// The period of the 512 kHz clock that the channel's timer counts.
const TICK: Dot = 8;
/// With a divisor of 0 the timer is bypassed, and the counter runs on the 1 MHz clock.
const HALF_TICK: Dot = TICK / 2;

/// The shift register steps when a chosen bit of a counter rises. The channel's timer drives that counter.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Noise {
    pub bits: u16,
    pub counter: u16,
}

/// Dots until the 512 kHz clock ticks. `age` is the time since the sound's power came on, half a period before a tick.
fn until_tick(age: Dot) -> Dot {
    HALF_TICK.wrapping_sub(age) % TICK
}

impl Noise {
    fn control(channel: &Channel) -> NoiseControl {
        NoiseControl(channel.registers[3])
    }

    fn count_period(channel: &Channel) -> Dot {
        (TICK * Dot::from((Self::control(channel) & NoiseControl::DIVISOR).bits())).max(HALF_TICK)
    }

    pub fn sample(&self, channel: &Channel) -> u8 {
        (self.bits & 1) as u8 * channel.envelope.volume
    }

    /// The timer starts on a tick of its clock, and as a rule lets one more pass first.
    ///
    /// `age` is the time since the sound's power came on.
    pub fn trigger(&mut self, channel: &mut Channel, now: Dot, age: Dot) {
        self.bits = 0;
        let period = Self::count_period(channel);
        let to_clock = until_tick(age) % period.min(TICK);
        let catches_first_tick = period > TICK && age % TICK < HALF_TICK;
        channel.start(now + to_clock + if catches_first_tick { 0 } else { TICK } + period);
    }

    /// Writes NR43. A count that begins at this very moment already has the new length, from the clock's next tick.
    pub fn retune(channel: &mut Channel, value: u8, now: Dot, age: Dot) {
        let has_just_counted = channel.has_just_stepped(now, Self::count_period(channel));
        channel.registers[3] = value;
        if has_just_counted {
            let period = Self::count_period(channel);
            channel.next_step = now + period + if period < TICK { 0 } else { until_tick(age) };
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
        let (count_period, is_short) =
            (Self::count_period(channel), Self::control(channel).contains(NoiseControl::SHORT));
        let (bit, first_count_at) =
            ((Self::control(channel) & NoiseControl::COUNTER_BIT).bits() >> 4, channel.next_step);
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
