//! A small picture of the screen.

use serde::{Deserialize, Serialize};

const HEIGHT: usize = 72;
const SIZE: usize = 2 * Thumbnail::WIDTH * HEIGHT;

/// 80 by 72 pixels of little-endian RGB565.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thumbnail(#[serde(with = "serde_bytes")] Vec<u8>);

impl Thumbnail {
    pub const WIDTH: usize = 80;

    pub fn black() -> Self {
        Thumbnail(vec![0; SIZE])
    }

    /// Each pixel is the mean of four of the picture's, which is at least twice as wide and high.
    pub fn of(pixels: &[u32], width: usize) -> Self {
        let height = pixels.len() / width;
        let pixel = |index: usize| {
            let at = index / Self::WIDTH * height / HEIGHT * width + index % Self::WIDTH * width / Self::WIDTH;
            let four = [pixels[at], pixels[at + 1], pixels[at + width], pixels[at + width + 1]];
            let mean = |shift: u32| four.iter().map(|color| color >> shift & 0xFF).sum::<u32>() / 4;
            (((mean(16) >> 3) << 11 | (mean(8) >> 2) << 5 | mean(0) >> 3) as u16).to_le_bytes()
        };
        Thumbnail((0..SIZE / 2).flat_map(pixel).collect())
    }

    /// Whether a thumbnail that was decoded from a file has the right size.
    pub fn is_plausible(&self) -> bool {
        self.0.len() == SIZE
    }

    /// The pixels as `0xFFRRGGBB`, row by row.
    pub fn colors(&self) -> impl Iterator<Item = u32> {
        let colors = self.0.as_chunks().0.iter().map(|&bytes| u32::from(u16::from_le_bytes(bytes)));
        colors.map(|color| {
            let [red, green, blue] = [(color >> 11) * 255 / 31, (color >> 5 & 63) * 255 / 63, (color & 31) * 255 / 31];
            0xFF << 24 | red << 16 | green << 8 | blue
        })
    }
}
