//! Turns changes of level into samples, as band-limited steps at the output rate.
//!
//! `blip_buf` works the same way, but its buffer cannot be put in a save state.

use std::{f64::consts::PI, sync::LazyLock};

use wide::{i16x8, i32x4};

use crate::{
    clock::{DOTS_PER_FRAME, DOTS_PER_SECOND, Dot, POWER_ON},
    snapshot::SpeakerDetails,
};

pub const SAMPLE_RATE: u32 = 48_000;

const TAPS: usize = 16;
const PHASES: u64 = 64;
/// The taps of each phase add up to this.
const UNIT: i32 = 1 << 13;
/// Brings the loudest mix (four channels at 15, volume 8) to half of full scale, which leaves room for overshoot.
const OUTPUT_SHIFT: u32 = 8;
/// The output capacitor: a high-pass filter at 15 Hz.
const LEAK_SHIFT: u32 = 9;
/// No frame lasts as long as two.
const CAPACITY: usize = (2 * DOTS_PER_FRAME * SAMPLE_RATE as u64 / DOTS_PER_SECOND) as usize + TAPS;

/// A windowed sinc for each position between two samples. Each tap is an `i16` beside a zero, as `dot` wants it.
static IMPULSES: LazyLock<[[i32; TAPS]; PHASES as usize]> = LazyLock::new(|| {
    const CUTOFF: f64 = 0.8;
    std::array::from_fn(|phase| {
        let shape: [f64; TAPS] = std::array::from_fn(|tap| {
            let x = tap as f64 - (TAPS / 2 - 1) as f64 - (phase as f64 + 0.5) / PHASES as f64;
            // libm, so that every architecture rounds alike.
            libm::sin(PI * CUTOFF * x) / x * (0.54 + 0.46 * libm::cos(2.0 * PI * x / TAPS as f64))
        });
        let scale = f64::from(UNIT) / shape.iter().sum::<f64>();
        let mut taps = shape.map(|tap| libm::round(tap * scale) as i32);
        taps[TAPS / 2] += UNIT - taps.iter().sum::<i32>();
        taps.map(|tap| tap & 0xFFFF)
    })
});

/// What one frame's sound leaves for the next.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Carry {
    /// How far into a sample the next frame starts, in 1/4194304.
    fraction: u32,
    levels: [i32; 2],
    /// The slopes that reach into the next frame.
    tails: [[i32; TAPS]; 2],
}

impl Carry {
    pub fn capture(&self) -> SpeakerDetails {
        let settled = |side: usize| self.tails[side].iter().fold(self.levels[side], |sum, &tap| sum.wrapping_add(tap));
        SpeakerDetails { sample_phase: self.fraction, levels: [0, 1].map(|side| sample_of(settled(side))) }
    }

    pub fn rebuild(details: &SpeakerDetails) -> Self {
        let levels = details.levels.map(|level| i32::from(level) << OUTPUT_SHIFT);
        Carry { fraction: details.sample_phase, levels, tails: [[0; TAPS]; 2] }
    }

    pub fn is_plausible(&self) -> bool {
        u64::from(self.fraction) < DOTS_PER_SECOND
    }
}

#[inline]
fn sample_of(level: i32) -> i16 {
    (level >> OUTPUT_SHIFT).clamp(i16::MIN.into(), i16::MAX.into()) as i16
}

pub struct Synth {
    frame_start: Dot,
    /// How far into a sample the frame starts, in 1/4194304.
    fraction: u64,
    levels: [i32; 2],
    /// The slope of the left and the right signal.
    slopes: Box<[[i32; CAPACITY + TAPS]; 2]>,
    impulses: &'static [[i32; TAPS]; PHASES as usize],
    /// The last frame's samples: left, right.
    pub samples: Vec<[i16; 2]>,
}

impl Synth {
    pub fn new() -> Self {
        Synth {
            frame_start: POWER_ON,
            fraction: 0,
            levels: [0; 2],
            slopes: Box::new([[0; CAPACITY + TAPS]; 2]),
            impulses: &IMPULSES,
            samples: Vec::with_capacity(CAPACITY),
        }
    }

    pub fn carry(&self) -> Carry {
        let tails = self.slopes.each_ref().map(|slopes| std::array::from_fn(|tap| slopes[tap]));
        Carry { fraction: self.fraction as u32, levels: self.levels, tails }
    }

    /// Goes on from a frame that ended at `now`.
    pub fn restore(&mut self, carry: &Carry, now: Dot) {
        (self.frame_start, self.fraction, self.levels) = (now, carry.fraction.into(), carry.levels);
        for (slopes, tail) in self.slopes.iter_mut().zip(&carry.tails) {
            slopes[..TAPS].copy_from_slice(tail);
        }
    }

    fn position(&self, at: Dot) -> u64 {
        (at - self.frame_start) * u64::from(SAMPLE_RATE) + self.fraction
    }

    #[inline]
    pub fn step(&mut self, at: Dot, heights: [i16; 2]) {
        let position = self.position(at);
        let index = ((position / DOTS_PER_SECOND) as usize).min(CAPACITY);
        let impulse = &self.impulses[(position / (DOTS_PER_SECOND / PHASES) % PHASES) as usize];
        let impulse: [i16x8; TAPS / 4] = bytemuck::cast(*impulse);
        for (slopes, height) in self.slopes.iter_mut().zip(heights) {
            for (four, taps) in slopes[index..index + TAPS].as_chunks_mut::<4>().0.iter_mut().zip(impulse) {
                *four = (i32x4::from_array(*four) + taps.dot(i16x8::splat(height))).to_array();
            }
        }
    }

    pub fn end_frame(&mut self, now: Dot) {
        let position = self.position(now);
        let count = ((position / DOTS_PER_SECOND) as usize).min(CAPACITY);
        let [mut left, mut right] = self.levels;
        let integrate = |level: &mut i32, slope: i32| {
            *level = level.wrapping_add(slope).wrapping_sub(*level >> LEAK_SHIFT);
            sample_of(*level)
        };
        let slopes = self.slopes[0][..count].iter().zip(&self.slopes[1]);
        self.samples.clear();
        self.samples.extend(slopes.map(|(&l, &r)| [integrate(&mut left, l), integrate(&mut right, r)]));
        for slopes in self.slopes.iter_mut() {
            slopes.copy_within(count..count + TAPS, 0);
            slopes[TAPS..count + TAPS].fill(0);
        }
        self.levels = [left, right];
        (self.frame_start, self.fraction) = (now, position % DOTS_PER_SECOND);
    }
}
