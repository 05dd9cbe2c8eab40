//! What the four channels have in common: a length counter, an envelope, a period timer and a DAC.

use super::{
    envelope::Envelope,
    registers::{ChannelControl, EnvelopeControl},
    synth::Synth,
};
use crate::{
    clock::Dot,
    snapshot::{ChannelDetails, Countdown},
};

/// A DAC's output for a sample from 0 to 15, or while it is off.
fn dac_level(sample: Option<u8>) -> i8 {
    sample.map_or(0, |sample| 2 * (sample & 15) as i8 - 15)
}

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

    pub fn envelope_control(&self) -> EnvelopeControl {
        EnvelopeControl(self.registers[2])
    }

    fn control(&self) -> ChannelControl {
        ChannelControl(self.registers[4])
    }

    pub fn frequency(&self) -> u16 {
        u16::from_le_bytes([self.registers[3], (self.control() & ChannelControl::FREQUENCY_HIGH).bits()])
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
        let level = dac_level(sample);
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
        if self.control().contains(ChannelControl::LENGTH_ENABLED) && self.length > 0 {
            self.length -= 1;
            self.is_on &= self.length > 0;
        }
    }

    /// Writes NRx4, and says whether that triggers the channel.
    ///
    /// In the half of the length period that follows a clock, enabling the counter clocks it at once.
    /// Pan Docs, "Audio Details", "Obscure Behavior".
    pub fn write_control(&mut self, value: u8, full_length: u16, follows_length_clock: bool) -> bool {
        let (was_enabled, control) = (self.control().contains(ChannelControl::LENGTH_ENABLED), ChannelControl(value));
        self.registers[4] = value;
        if follows_length_clock && !was_enabled {
            self.clock_length();
        }
        if control.contains(ChannelControl::TRIGGER) && self.length == 0 {
            self.length =
                full_length - u16::from(follows_length_clock && control.contains(ChannelControl::LENGTH_ENABLED));
        }
        control.contains(ChannelControl::TRIGGER)
    }

    pub fn capture(&self, now: Dot) -> ChannelDetails {
        ChannelDetails {
            next_step: if self.is_on { Countdown::to(self.next_step, now) } else { Countdown::NONE },
            is_starting: self.is_on && self.first_step > now,
            length: self.length,
            envelope: self.envelope.capture(),
        }
    }

    /// The channel is silent until `resume_output`.
    pub fn rebuild(registers: [u8; 5], details: &ChannelDetails, now: Dot) -> Self {
        let next_step = details.next_step.end(now);
        Channel {
            registers,
            is_on: next_step.is_some(),
            length: details.length,
            envelope: Envelope::rebuild(&details.envelope),
            next_step: next_step.unwrap_or(0),
            first_step: next_step.filter(|_| details.is_starting).unwrap_or(0),
            ..Channel::default()
        }
    }

    /// Sets the output without a step in the sound, because the speaker is at that level already.
    pub fn resume_output(&mut self, sample: Option<u8>, gains: [u8; 2]) {
        (self.level, self.gains) = (dac_level(sample), gains);
    }

    pub fn is_plausible(&self, now: Dot) -> bool {
        self.envelope.volume < 16
            && self.level.unsigned_abs() < 16
            && self.gains.iter().all(|&gain| gain <= 8)
            && (!self.is_on || (now + 1..now + (1 << 24)).contains(&self.next_step))
    }
}
