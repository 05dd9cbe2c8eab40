//! What comes out of the speakers.

use nineisles_gameboy::{Buttons, SAMPLE_RATE};

use crate::{cartridge, run};

/// One second of the left and the right side, after the program has set the sound up.
fn listen(setup: &str) -> [Vec<f64>; 2] {
    let mut machine = run(&cartridge(0, false, &format!("put $FF12, 0\n{setup}\njr @")), 30);
    let mut samples = Vec::new();
    while samples.len() < SAMPLE_RATE as usize {
        machine.run_frame(Buttons::NONE);
        samples.extend_from_slice(machine.sound());
    }
    [0, 1].map(|side| samples[..SAMPLE_RATE as usize].iter().map(|pair| f64::from(pair[side])).collect())
}

fn amplitude_at(samples: &[f64], hertz: f64) -> f64 {
    let turn = std::f64::consts::TAU * hertz / f64::from(SAMPLE_RATE);
    let part = |wave: fn(f64) -> f64| {
        samples.iter().enumerate().map(|(at, sample)| sample * wave(turn * at as f64)).sum::<f64>()
    };
    2.0 * part(f64::sin).hypot(part(f64::cos)) / samples.len() as f64
}

fn square(period: u16, panning: u8) -> String {
    let [low, high] = (2048 - period).to_le_bytes();
    format!("put $FF25, {panning}\nput $FF16, $80\nput $FF17, $F0\nput $FF18, {low}\nput $FF19, $80 | {high}")
}

#[test]
fn a_square_wave_has_its_pitch_its_odd_harmonics_and_its_side() {
    let [left, right] = listen(&square(256, 0x20));
    let fundamental = amplitude_at(&left, 512.0);
    assert!(fundamental > 4000.0);
    assert!((amplitude_at(&left, 3.0 * 512.0) / fundamental - 1.0 / 3.0).abs() < 0.01);
    assert!(amplitude_at(&left, 2.0 * 512.0) < fundamental / 500.0);
    assert!(right.iter().all(|sample| sample.abs() <= 2.0));
}

#[test]
fn harmonics_above_the_output_rate_do_not_fold_back() {
    // 8192 Hz: the fifth harmonic would fold to 7040 Hz at a fifth of the amplitude.
    let [left, _] = listen(&square(16, 0xFF));
    assert!(amplitude_at(&left, 7040.0) < amplitude_at(&left, 8192.0) / 300.0);
}

#[test]
fn the_wave_channel_plays_its_ram_an_octave_lower() {
    let ramp = "FOR BYTE, 16\nput $FF30 + BYTE, BYTE * $11\nENDR\n";
    let [_, right] =
        listen(&format!("{ramp}put $FF25, $04\nput $FF1A, $80\nput $FF1C, $20\nput $FF1D, 0\nput $FF1E, $87"));
    assert!((amplitude_at(&right, 512.0) / amplitude_at(&right, 256.0) - 0.5).abs() < 0.02);
}

#[test]
fn every_frame_has_an_even_share_of_samples_with_the_lcd_on_or_off() {
    for code in ["jr @", "put $FF40, 0\njr @", "put $FF40, 0\nhalt", "stop", "db $DD"] {
        let mut machine = run(&cartridge(0, false, code), 2);
        for _ in 0..100 {
            machine.run_frame(Buttons::NONE);
            assert!((803..=804).contains(&machine.sound().len()), "{code}: {}", machine.sound().len());
        }
    }
}
