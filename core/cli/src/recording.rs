//! Records what `run` shows as a GIF, and what it plays as a WAV.

use std::{collections::HashMap, io::Cursor};

use anyhow::{Result, ensure};
use nineisles_gameboy::{FRAMES_PER_SECOND, Picture, SAMPLE_RATE};

/// A recording is kept in memory until it is written whole.
const MAX_SIZE: usize = 1 << 30;
/// A GIF counts in hundredths of a second, and viewers slow a picture down that lasts less than two.
const MIN_DELAY: u64 = 2;
/// From 1, which is the best and slowest, to 30.
const QUANTIZER_SPEED: i32 = 10;

#[derive(Default)]
pub struct Gif {
    /// Each picture that has been taken, compressed.
    frames: Vec<gif::Frame<'static>>,
    size: usize,
    last: Option<Picture>,
    /// How many of the game's frames have passed, and the hundredths of a second that the pictures cover.
    count: u64,
    covered: u64,
}

/// Keeps the exact colours if there are few enough.
fn indexed(picture: &Picture) -> gif::Frame<'static> {
    let [width, height] = [picture.width(), picture.height()].map(|side| side as u16);
    let rgb = |color: &u32| <[u8; 3]>::try_from(&color.to_be_bytes()[1..]).unwrap_or_default();
    let (mut palette, mut indices) = (Vec::new(), HashMap::new());
    let mut index_of = |color: &u32| {
        let index = *indices.entry(*color).or_insert_with(|| {
            palette.extend(rgb(color));
            palette.len() / 3 - 1
        });
        u8::try_from(index).ok()
    };
    match picture.pixels().iter().map(&mut index_of).collect::<Option<Vec<u8>>>() {
        Some(pixels) => gif::Frame::from_palette_pixels(width, height, pixels, palette, None),
        None => {
            let samples: Vec<u8> = picture.pixels().iter().flat_map(rgb).collect();
            gif::Frame::from_rgb_speed(width, height, &samples, QUANTIZER_SPEED)
        }
    }
}

impl Gif {
    pub fn add(&mut self, picture: &Picture) -> Result<()> {
        let is_due = self.frames.last().is_none_or(|last| u64::from(last.delay) >= MIN_DELAY);
        let is_nearly_full = self.frames.last().is_some_and(|last| last.delay > u16::MAX - 10);
        if is_due && (is_nearly_full || self.last.as_ref() != Some(picture)) {
            let mut frame = indexed(picture);
            frame.dispose = gif::DisposalMethod::Background;
            frame.make_lzw_pre_encoded();
            self.size += frame.buffer.len();
            ensure!(self.size <= MAX_SIZE, "a GIF can have at most {} MiB", MAX_SIZE >> 20);
            self.frames.push(frame);
            self.last = Some(picture.clone());
        }
        self.count += 1;
        let now = (self.count as f64 * 100.0 / FRAMES_PER_SECOND) as u64;
        if let Some(last) = self.frames.last_mut() {
            last.delay += (now - std::mem::replace(&mut self.covered, now)) as u16;
        }
        Ok(())
    }

    /// It is as large as its largest picture.
    pub fn finish(self) -> Result<Vec<u8>> {
        let largest = |side: fn(&gif::Frame) -> u16| self.frames.iter().map(side).max().unwrap_or(1);
        let mut encoder =
            gif::Encoder::new(Vec::new(), largest(|frame| frame.width), largest(|frame| frame.height), &[])?;
        encoder.set_repeat(gif::Repeat::Infinite)?;
        self.frames.iter().try_for_each(|frame| encoder.write_lzw_pre_encoded_frame(frame))?;
        Ok(encoder.into_inner()?)
    }
}

#[derive(Default)]
pub struct Wav(Vec<[i16; 2]>);

impl Wav {
    pub fn add(&mut self, sound: &[[i16; 2]]) -> Result<()> {
        self.0.extend(sound);
        ensure!(size_of_val(&self.0[..]) <= MAX_SIZE, "a WAV can have at most {} MiB", MAX_SIZE >> 20);
        Ok(())
    }

    pub fn finish(self) -> Result<Vec<u8>> {
        let format = hound::SampleFormat::Int;
        let spec = hound::WavSpec { channels: 2, sample_rate: SAMPLE_RATE, bits_per_sample: 16, sample_format: format };
        let mut file = Cursor::new(Vec::new());
        let mut writer = hound::WavWriter::new(&mut file, spec)?;
        self.0.as_flattened().iter().try_for_each(|&sample| writer.write_sample(sample))?;
        writer.finalize()?;
        Ok(file.into_inner())
    }
}
