//! Reads PNG files.

use std::{fs::File, io::BufReader, path::Path};

pub struct Image {
    pub width: usize,
    /// `0x00RRGGBB`, row by row.
    pub pixels: Vec<u32>,
}

impl Image {
    pub fn read(path: &Path) -> Self {
        let file = File::open(path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        let mut decoder = png::Decoder::new(BufReader::new(file));
        decoder.set_transformations(png::Transformations::normalize_to_color8());
        let mut reader = decoder.read_info().expect("a PNG header");
        let mut bytes = vec![0; reader.output_buffer_size().expect("a size")];
        let info = reader.next_frame(&mut bytes).expect("a PNG image");
        let pixels = bytes.chunks(info.color_type.samples()).map(|pixel| match *pixel {
            [red, green, blue, ..] => u32::from_be_bytes([0, red, green, blue]),
            _ => u32::from(pixel[0]) * 0x010101,
        });
        Image { width: info.width as usize, pixels: pixels.collect() }
    }
}

/// How bright a pixel looks, from 0 to 255.
pub fn brightness(pixel: u32) -> u32 {
    let [_, red, green, blue] = pixel.to_be_bytes().map(u32::from);
    (299 * red + 587 * green + 114 * blue) / 1000
}
