//! Pictures as PNG.

use std::{error::Error, io::Cursor};

use png::{ColorType, Transformations};

pub struct Image {
    pub width: usize,
    /// `0xAARRGGBB`, row by row.
    pub pixels: Vec<u32>,
}

/// Refuses an image that is wider or higher than `max_side` before it takes the memory for it.
pub fn decode(file: &[u8], max_side: u32) -> Result<Image, Box<dyn Error>> {
    let mut decoder = png::Decoder::new(Cursor::new(file));
    decoder.set_transformations(Transformations::normalize_to_color8() | Transformations::ALPHA);
    let mut reader = decoder.read_info()?;
    if reader.info().width.max(reader.info().height) > max_side {
        return Err(format!("an image can be at most {max_side} pixels on a side").into());
    }
    let mut bytes = vec![0; reader.output_buffer_size().unwrap_or(0)];
    let frame = reader.next_frame(&mut bytes)?;
    let pixel = |samples: &[u8]| match *samples {
        [red, green, blue, alpha] => u32::from_be_bytes([alpha, red, green, blue]),
        _ => u32::from_be_bytes([samples[samples.len() - 1], samples[0], samples[0], samples[0]]),
    };
    let pixels = bytes[..frame.buffer_size()].chunks(frame.color_type.samples()).map(pixel).collect();
    Ok(Image { width: frame.width as usize, pixels })
}

fn rgb(colors: &[u32]) -> Vec<u8> {
    colors.iter().flat_map(|color| [color >> 16, color >> 8, *color].map(|channel| channel as u8)).collect()
}

fn encode_samples([width, height]: [usize; 2], palette: Option<&[u32]>, samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(ColorType::Rgb);
    if let Some(palette) = palette {
        encoder.set_color(ColorType::Indexed);
        encoder.set_palette(rgb(palette));
    }
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().expect("the picture has a size");
    writer.write_image_data(samples).and_then(|()| writer.finish()).expect("memory takes every write");
    bytes
}

pub fn encode(pixels: &[u32], width: usize) -> Vec<u8> {
    encode_samples([width, pixels.len() / width], None, &rgb(pixels))
}

/// Each of `pixels` is an index into `palette`.
pub fn encode_indexed(pixels: &[u8], width: usize, palette: &[u32]) -> Vec<u8> {
    encode_samples([width, pixels.len() / width], Some(palette), pixels)
}
