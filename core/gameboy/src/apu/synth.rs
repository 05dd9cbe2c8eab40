//! Turns changes of level into samples, as band-limited steps at the output rate.
//!
//! `blip_buf` works the same way, but its buffer cannot be put in a save state.

use std::{f64::consts::PI, sync::LazyLock};

use wide::{i16x8, i32x4};

use crate::clock::{DOTS_PER_FRAME, DOTS_PER_SECOND, Dot, POWER_ON};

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
    frame_start: Dot,
    /// How far into a sample the frame starts, in 1/4194304.
    fraction: u64,
    levels: [i32; 2],
}

/// The slopes that reach into the next frame.
pub type Tails = [[i32; TAPS]; 2];

impl Carry {
    pub fn new() -> Self {
        Carry { frame_start: POWER_ON, fraction: 0, levels: [0; 2] }
    }

    pub fn is_plausible(&self, now: Dot) -> bool {
        self.frame_start == now && self.fraction < DOTS_PER_SECOND
    }
}

pub struct Synth {
    pub carry: Carry,
    /// The slope of the left and the right signal.
    slopes: Box<[[i32; CAPACITY + TAPS]; 2]>,
    impulses: &'static [[i32; TAPS]; PHASES as usize],
    /// The last frame's samples: left, right.
    pub samples: Vec<[i16; 2]>,
}

impl Synth {
    pub fn new() -> Self {
        let slopes = Box::new([[0; CAPACITY + TAPS]; 2]);
        Synth { carry: Carry::new(), slopes, impulses: &IMPULSES, samples: Vec::with_capacity(CAPACITY) }
    }

    pub fn tails(&self) -> Tails {
        self.slopes.each_ref().map(|slopes| std::array::from_fn(|tap| slopes[tap]))
    }

    pub fn restore(&mut self, carry: Carry, tails: Tails) {
        self.carry = carry;
        self.slopes.iter_mut().zip(tails).for_each(|(slopes, tail)| slopes[..TAPS].copy_from_slice(&tail));
    }

    fn position(&self, at: Dot) -> u64 {
        (at - self.carry.frame_start) * u64::from(SAMPLE_RATE) + self.carry.fraction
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
        let [mut left, mut right] = self.carry.levels;
        let integrate = |level: &mut i32, slope: i32| {
            *level = level.wrapping_add(slope).wrapping_sub(*level >> LEAK_SHIFT);
            (*level >> OUTPUT_SHIFT).clamp(i16::MIN.into(), i16::MAX.into()) as i16
        };
        let slopes = self.slopes[0][..count].iter().zip(&self.slopes[1]);
        self.samples.clear();
        self.samples.extend(slopes.map(|(&l, &r)| [integrate(&mut left, l), integrate(&mut right, r)]));
        for slopes in self.slopes.iter_mut() {
            slopes.copy_within(count..count + TAPS, 0);
            slopes[TAPS..count + TAPS].fill(0);
        }
        self.carry.levels = [left, right];
        (self.carry.frame_start, self.carry.fraction) = (now, position % DOTS_PER_SECOND);
    }
}
