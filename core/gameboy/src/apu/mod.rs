//! Sound: the registers, the 512 Hz sequencer and the mixer.

mod channel;
mod envelope;
mod noise;
mod pulse;
mod sweep;
mod synth;
mod wave;

use channel::Channel;
use envelope::Envelope;
use noise::Noise;
use pulse::Pulse;
use sweep::Sweep;
pub use synth::{Carry, SAMPLE_RATE, Synth, Tails};
use wave::Wave;

use crate::{
    Model, Shortcuts,
    clock::{Dot, POWER_ON},
};

const NR10: u8 = 0x10;
const NR44: u8 = 0x23;
const NR50: u8 = 0x24;
const NR51: u8 = 0x25;
const NR52: u8 = 0x26;
const WAVE_RAM: u8 = 0x30;

const WAVE: usize = 2;
const NOISE: usize = 3;
/// The sequencer is a bit of the divider, and acts on both its edges.
const EDGE_PERIOD: Dot = 4096;

/// The bits of NRx0 to NRx4 that read as 1.
const UNREADABLE: [[u8; 5]; 4] = [
    [0x80, 0x3F, 0x00, 0xFF, 0xBF],
    [0xFF, 0x3F, 0x00, 0xFF, 0xBF],
    [0x7F, 0xFF, 0x9F, 0xFF, 0xBF],
    [0xFF, 0xFF, 0x00, 0x00, 0xBF],
];

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Apu {
    is_powered: bool,
    master_volume: u8,
    panning: u8,
    channels: [Channel; 4],
    pulses: [Pulse; 2],
    sweep: Sweep,
    wave: Wave,
    noise: Noise,
    /// The sequencer's next step, of eight.
    beat: u8,
    next_edge: Dot,
    /// Whether the sequencer's bit is set, so that its next edge is a beat.
    is_bit_set: bool,
    /// If the bit is set when the power comes on, its first fall is missed.
    misses_beat: bool,
    follows_length_clock: bool,
    /// The channels' clocks count from then.
    powered_at: Dot,
}

impl Apu {
    /// As the boot ROM leaves it, with the divider at `divider_count`.
    pub fn new(model: Model, divider_count: u64) -> Self {
        let mut apu = Apu {
            is_powered: true,
            master_volume: 0x77,
            panning: 0xF3,
            channels: Default::default(),
            pulses: Default::default(),
            sweep: Sweep::new(),
            wave: Wave::default(),
            noise: Noise::default(),
            beat: 0,
            next_edge: POWER_ON + EDGE_PERIOD - divider_count % EDGE_PERIOD,
            is_bit_set: divider_count & EDGE_PERIOD != 0,
            misses_beat: false,
            follows_length_clock: false,
            powered_at: 0,
        };
        apu.channels[0] = Channel::after_chime(POWER_ON + 4);
        if model == Model::Cgb {
            apu.wave.ram = std::array::from_fn(|index| if index % 2 == 0 { 0x00 } else { 0xFF });
        }
        apu
    }

    pub fn catch_up(&mut self, now: Dot, synth: &mut Synth, shortcuts: Shortcuts) {
        loop {
            let until = now.min(self.next_edge).min(self.sweep.check_at);
            for (index, channel) in self.channels.iter_mut().enumerate() {
                match index {
                    _ if !channel.is_on || channel.next_step > until => {}
                    WAVE => self.wave.run(channel, until, synth, shortcuts),
                    NOISE => self.noise.run(channel, until, synth, shortcuts),
                    _ => self.pulses[index].run(channel, until, synth, shortcuts),
                }
            }
            if until == self.sweep.check_at {
                self.sweep.check(&mut self.channels[0]);
                self.refresh(0, until, synth);
            } else if until == self.next_edge {
                self.toggle_bit(until, synth);
            } else {
                return;
            }
        }
    }

    fn toggle_bit(&mut self, at: Dot, synth: &mut Synth) {
        (self.next_edge, self.is_bit_set) = (at + EDGE_PERIOD, !self.is_bit_set);
        if self.is_bit_set {
            for channel in self.channels.iter_mut().filter(|channel| channel.is_on) {
                channel.envelope.arm(channel.registers[2]);
            }
        } else if self.is_powered && !std::mem::take(&mut self.misses_beat) {
            self.play_beat(at, synth);
        }
    }

    fn play_beat(&mut self, at: Dot, synth: &mut Synth) {
        self.follows_length_clock = self.beat.is_multiple_of(2);
        for channel in &mut self.channels {
            if self.follows_length_clock {
                channel.clock_length();
            }
            if self.beat % 8 == 6 {
                channel.envelope.count();
            }
            channel.envelope.step(channel.registers[2]);
        }
        if self.beat % 4 == 2 {
            self.sweep.clock(&mut self.channels[0], at);
        }
        self.beat = self.beat.wrapping_add(1);
        (0..4).for_each(|index| self.refresh(index, at, synth));
    }

    /// Zeroing the divider can make the sequencer beat early.
    pub fn divider_will_reset(&mut self, now: Dot, synth: &mut Synth) {
        if self.is_bit_set {
            self.toggle_bit(now, synth);
        }
        self.next_edge = now + EDGE_PERIOD;
    }

    fn has_dac(&self, index: usize) -> bool {
        let registers = &self.channels[index].registers;
        if index == WAVE { registers[0] & 0x80 != 0 } else { registers[2] & 0xF8 != 0 }
    }

    /// A channel's digital output.
    pub fn sample(&self, index: usize) -> u8 {
        let channel = &self.channels[index];
        match index {
            _ if !channel.is_on => 0,
            WAVE => self.wave.sample(channel),
            NOISE => self.noise.sample(channel),
            _ => self.pulses[index].sample(channel),
        }
    }

    /// Makes a channel's sound follow its registers.
    fn refresh(&mut self, index: usize, at: Dot, synth: &mut Synth) {
        let has_dac = self.has_dac(index);
        self.channels[index].is_on &= has_dac;
        let sample = has_dac.then(|| self.sample(index));
        let gain = |shift: u8| (self.panning >> shift >> index & 1) * ((self.master_volume >> shift & 7) + 1);
        let gains = [gain(4), gain(0)];
        self.channels[index].output(sample, at, synth);
        self.channels[index].set_gains(gains, at, synth);
    }

    fn locate(register: u8) -> (usize, usize) {
        (usize::from(register - NR10) / 5, usize::from(register - NR10) % 5)
    }

    pub fn read(&mut self, register: u8, now: Dot, model: Model) -> u8 {
        match register {
            NR10..=NR44 => {
                let (index, field) = Self::locate(register);
                self.channels[index].registers[field] | UNREADABLE[index][field]
            }
            NR50 => self.master_volume,
            NR51 => self.panning,
            NR52 => {
                (0..4).fold(u8::from(self.is_powered) << 7 | 0x70, |on, i| on | u8::from(self.channels[i].is_on) << i)
            }
            WAVE_RAM.. => self.wave.exposed_byte(&self.channels[WAVE], register & 15, now, model).map_or(0xFF, |b| *b),
            _ => 0xFF,
        }
    }

    pub fn write(&mut self, register: u8, value: u8, now: Dot, model: Model, synth: &mut Synth) {
        match register {
            NR10..=NR44 => {
                let (index, field) = Self::locate(register);
                self.write_channel(index, field, value, now, model);
                return self.refresh(index, now, synth);
            }
            NR50 if self.is_powered => self.master_volume = value,
            NR51 if self.is_powered => self.panning = value,
            NR52 => self.set_power(value & 0x80 != 0, now, model),
            WAVE_RAM.. => {
                let byte = self.wave.exposed_byte(&self.channels[WAVE], register & 15, now, model);
                return byte.into_iter().for_each(|byte| *byte = value);
            }
            _ => {}
        }
        (0..4).for_each(|index| self.refresh(index, now, synth));
    }

    fn write_channel(&mut self, index: usize, field: usize, value: u8, now: Dot, model: Model) {
        let channel = &mut self.channels[index];
        let full_length = if index == WAVE { 256 } else { 64 };
        // A DMG's length counters are not on the sound's power switch.
        if field == 1 && (self.is_powered || model == Model::Dmg) {
            channel.length = full_length - u16::from(value) % full_length;
        }
        match field {
            _ if !self.is_powered => {}
            0 if index == 0 => self.sweep.write(channel, value),
            2 => channel.envelope.disturb(std::mem::replace(&mut channel.registers[2], value), value),
            3 if index == NOISE => Noise::retune(channel, value, now, now - self.powered_at),
            3 if index != WAVE => Pulse::retune(channel, now, |channel| channel.registers[3] = value),
            4 => {
                if channel.write_control(value, full_length, self.follows_length_clock) {
                    self.trigger(index, now, model);
                }
            }
            _ => channel.registers[field] = value,
        }
    }

    fn trigger(&mut self, index: usize, now: Dot, model: Model) {
        let (channel, age) = (&mut self.channels[index], now - self.powered_at);
        let tick = self.powered_at + age.next_multiple_of(4);
        if index == 0 {
            self.sweep.trigger(channel, tick);
        }
        match index {
            WAVE => self.wave.trigger(channel, now, model),
            NOISE => self.noise.trigger(channel, now, age),
            _ => self.pulses[index].trigger(channel, tick),
        }
        (channel.is_on, channel.envelope) = (true, Envelope::new(channel.registers[2]));
    }

    fn set_power(&mut self, is_on: bool, now: Dot, model: Model) {
        if !is_on && self.is_powered {
            (self.master_volume, self.panning, self.beat, self.wave.buffer) = (0, 0, 0, 0);
            (self.pulses, self.sweep, self.noise) = (Default::default(), Sweep::new(), Noise::default());
            for channel in &mut self.channels {
                channel.registers = [0; 5];
                channel.length = if model == Model::Dmg { channel.length } else { 0 };
            }
        } else if is_on && !self.is_powered {
            (self.powered_at, self.misses_beat, self.follows_length_clock) = (now, self.is_bit_set, self.is_bit_set);
        }
        self.is_powered = is_on;
    }

    pub fn is_plausible(&self, now: Dot) -> bool {
        (now + 1..=now + EDGE_PERIOD).contains(&self.next_edge)
            && self.sweep.check_at > now
            && self.powered_at <= now
            && self.channels.iter().all(|channel| channel.is_plausible(now))
    }
}
