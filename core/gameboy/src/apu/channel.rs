//! What the four channels have in common: a length counter, an envelope, a period timer and a DAC.

use super::{envelope::Envelope, synth::Synth};
use crate::clock::Dot;

const TRIGGER: u8 = 1 << 7;
const LENGTH_ENABLED: u8 = 1 << 6;

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Channel {
    /// NRx0 to NRx4, as written.
    pub registers: [u8; 5],
    pub is_on: bool,
    pub length: u16,
    pub envelope: Envelope,
    /// When the waveform next advances, while the channel is on.
    pub next_step: Dot,
    /// When the first step after the last trigger fell due.
    first_step: Dot,
    /// The DAC's output, from -15 to 15.
    level: i8,
    /// Left and right, from panning and the master volume.
    gains: [u8; 2],
}

impl Channel {
    /// The channel of the boot chime, which has died away.
    pub fn after_chime(next_step: Dot) -> Self {
        let registers = [0, 0x80, 0xF3, 0xC1, 0x07];
        Channel { registers, is_on: true, length: 64, next_step, level: -15, gains: [8; 2], ..Default::default() }
    }

    pub fn frequency(&self) -> u16 {
        u16::from_le_bytes([self.registers[3], self.registers[4] & 7])
    }

    pub fn is_muted(&self) -> bool {
        self.gains == [0; 2]
    }

    pub fn start(&mut self, first_step: Dot) {
        (self.next_step, self.first_step) = (first_step, first_step);
    }

    pub fn has_just_stepped(&self, now: Dot, period: Dot) -> bool {
        self.next_step == now + period && self.first_step <= now
    }

    /// How many steps of `period` fall due by `until`. Moves the timer past them.
    pub fn skip_steps(&mut self, period: Dot, until: Dot) -> u64 {
        let steps = until.checked_sub(self.next_step).map_or(0, |overdue| overdue / period + 1);
        self.next_step += steps * period;
        steps
    }

    /// Feeds the DAC a sample from 0 to 15, or turns it off.
    #[inline]
    pub fn output(&mut self, sample: Option<u8>, at: Dot, synth: &mut Synth) {
        let level = sample.map_or(0, |sample| 2 * (sample & 15) as i8 - 15);
        if level != self.level {
            let change = i16::from(level) - i16::from(self.level);
            synth.step(at, self.gains.map(|gain| change * i16::from(gain)));
            self.level = level;
        }
    }

    pub fn set_gains(&mut self, gains: [u8; 2], at: Dot, synth: &mut Synth) {
        if gains != self.gains && self.level != 0 {
            let change = |side: usize| i16::from(self.level) * (i16::from(gains[side]) - i16::from(self.gains[side]));
            synth.step(at, [change(0), change(1)]);
        }
        self.gains = gains;
    }

    pub fn clock_length(&mut self) {
        if self.registers[4] & LENGTH_ENABLED != 0 && self.length > 0 {
            self.length -= 1;
            self.is_on &= self.length > 0;
        }
    }

    /// Writes NRx4, and says whether that triggers the channel.
    ///
    /// In the half of the length period that follows a clock, enabling the counter clocks it at once.
    pub fn write_control(&mut self, value: u8, full_length: u16, follows_length_clock: bool) -> bool {
        let was_enabled = std::mem::replace(&mut self.registers[4], value) & LENGTH_ENABLED != 0;
        if follows_length_clock && !was_enabled {
            self.clock_length();
        }
        if value & TRIGGER != 0 && self.length == 0 {
            self.length = full_length - u16::from(follows_length_clock && value & LENGTH_ENABLED != 0);
        }
        value & TRIGGER != 0
    }

    pub fn is_plausible(&self, now: Dot) -> bool {
        self.envelope.volume < 16
            && self.level.unsigned_abs() < 16
            && self.gains.iter().all(|&gain| gain <= 8)
            && (!self.is_on || (now + 1..now + (1 << 24)).contains(&self.next_step))
    }
}
