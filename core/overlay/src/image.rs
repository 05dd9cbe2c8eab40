//! Pictures as PNG, and in the GD library's own format, which VBA-rr's scripts pass about.

use std::{error::Error, io::Cursor};

use png::{ColorType, Transformations};

pub struct Image {
    pub width: usize,
    /// `0xAARRGGBB`, row by row.
    pub pixels: Vec<u32>,
}

/// A GD file of true colour starts with this, its width and height, a 1, and the colour that stands for clear.
const GD_MARK: &[u8] = b"\xFF\xFE";
/// One with a palette has a 0 for the 1, then the count of colours too, and the palette after the rest.
const GD_PALETTE_MARK: &[u8] = b"\xFF\xFF";

/// GD's alpha goes from 0 for opaque to 127 for clear.
fn gd_color([alpha, red, green, blue]: [u8; 4]) -> u32 {
    u32::from_be_bytes([255 - (u32::from(alpha.min(127)) * 255 / 127) as u8, red, green, blue])
}

fn decode_gd(file: &[u8], max_side: u32) -> Option<Image> {
    let [_, width, height] = file.as_chunks().0.first_chunk()?.map(|bytes| usize::from(u16::from_be_bytes(bytes)));
    (width.min(height) > 0 && width.max(height) <= max_side as usize).then_some(())?;
    let pixels = if file.starts_with(GD_MARK) {
        file.get(11..)?.as_chunks().0.get(..width * height)?.iter().map(|&color| gd_color(color)).collect()
    } else {
        let (palette, indices) = file.get(13..)?.split_at_checked(4 * 256)?;
        let color = |[red, green, blue, alpha]: [u8; 4]| gd_color([alpha, red, green, blue]);
        indices.get(..width * height)?.iter().map(|&index| color(palette.as_chunks().0[usize::from(index)])).collect()
    };
    Some(Image { width, pixels })
}

/// Each of `pixels` is `0xAARRGGBB`.
pub fn encode_gd(pixels: &[u32], width: usize) -> Vec<u8> {
    let [width, height] = [width, pixels.len() / width].map(|side| (side as u16).to_be_bytes());
    let colors = pixels.iter().flat_map(|color| ((!color >> 25) << 24 | color & 0xFF_FFFF).to_be_bytes());
    [GD_MARK, &width, &height, b"\x01\xFF\xFF\xFF\xFF"].concat().into_iter().chain(colors).collect()
}

/// Refuses an image that is wider or higher than `max_side` before it takes the memory for it.
pub fn decode(file: &[u8], max_side: u32) -> Result<Image, Box<dyn Error>> {
    if file.starts_with(GD_MARK) || file.starts_with(GD_PALETTE_MARK) {
        return Ok(decode_gd(file, max_side).ok_or("the GD image is damaged or too large")?);
    } else if !file.starts_with(b"\x89PNG") {
        return Err("it is not a PNG".into());
    }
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

fn encode_samples([width, height]: [usize; 2], color: ColorType, palette: &[u32], samples: &[u8]) -> Vec<u8> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(color);
    if color == ColorType::Indexed {
        encoder.set_palette(rgb(palette));
    }
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header().expect("the picture has a size");
    writer.write_image_data(samples).and_then(|()| writer.finish()).expect("memory takes every write");
    bytes
}

pub fn encode(pixels: &[u32], width: usize) -> Vec<u8> {
    encode_samples([width, pixels.len() / width], ColorType::Rgb, &[], &rgb(pixels))
}

/// Each of `pixels` is `0xAARRGGBB`.
pub fn encode_with_alpha(pixels: &[u32], width: usize) -> Vec<u8> {
    let samples: Vec<u8> = pixels.iter().flat_map(|color| color.rotate_left(8).to_be_bytes()).collect();
    encode_samples([width, pixels.len() / width], ColorType::Rgba, &[], &samples)
}

/// Each of `pixels` is an index into `palette`.
pub fn encode_indexed(pixels: &[u8], width: usize, palette: &[u32]) -> Vec<u8> {
    encode_samples([width, pixels.len() / width], ColorType::Indexed, palette, pixels)
}
