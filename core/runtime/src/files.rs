//! Reading and writing users' files.

use std::{
    fs::{self, File},
    io::{self, Read, Write},
    path::Path,
};

use nineisles_gameboy::{HEIGHT, Picture, WIDTH};
use nineisles_voyage::{CARTRIDGE, Symbols, chart::Chart};

/// The largest disassemblies have about 3 MiB.
const MAX_SYMBOLS_SIZE: usize = 16 << 20;

/// Reads up to one byte more than `limit`, so that the caller can refuse an oversized file without reading it all.
pub fn read_up_to(path: &Path, limit: usize) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    File::open(path)?.take(limit as u64 + 1).read_to_end(&mut bytes)?;
    Ok(bytes)
}

/// The labels of our own cartridge, or else those of the `.sym` file beside the ROM at `path`, if there is one.
pub fn symbols_of(rom: &[u8], path: Option<&Path>) -> io::Result<Symbols> {
    if rom == CARTRIDGE.rom {
        return Ok(Symbols::parse(CARTRIDGE.symbols));
    }
    let beside = path.into_iter().flat_map(|path| ["sym", "SYM"].map(|ending| path.with_extension(ending)));
    let Some(path) = beside.into_iter().find(|path| path.is_file()) else { return Ok(Symbols::default()) };
    let located = |cause: String| io::Error::other(format!("cannot read {}: {cause}", path.display()));
    let bytes = read_up_to(&path, MAX_SYMBOLS_SIZE).map_err(|error| located(error.to_string()))?;
    if bytes.len() > MAX_SYMBOLS_SIZE {
        return Err(located(format!("it has more than {} MiB", MAX_SYMBOLS_SIZE >> 20)));
    }
    Ok(Symbols::parse(String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}')))
}

/// Leaves the old file or the new one, whenever the process dies.
pub fn write_atomically(path: &Path, bytes: &[u8]) -> io::Result<()> {
    // Through a link, the file that it points to is replaced.
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    if path.exists() && !path.is_file() {
        return Err(io::Error::other("it is not a regular file"));
    }
    // Created as any file is, and not private as a temporary one would be.
    let create = |path: &Path| File::create_new(path);
    let mut file =
        tempfile::Builder::new().make_in(path.parent().unwrap_or(&path), create).map_err(|error| error.kind())?;
    file.write_all(bytes)?;
    file.as_file().sync_all()?;
    Ok(file.persist(&path).map(drop)?)
}

fn rgb(colors: &[u32]) -> Vec<u8> {
    colors.iter().flat_map(|color| [color >> 16, color >> 8, *color].map(|channel| channel as u8)).collect()
}

fn encode_png([width, height]: [usize; 2], palette: Option<Vec<u8>>, pixels: &[u8]) -> io::Result<Vec<u8>> {
    let mut bytes = Vec::new();
    let mut encoder = png::Encoder::new(&mut bytes, width as u32, height as u32);
    encoder.set_color(if palette.is_some() { png::ColorType::Indexed } else { png::ColorType::Rgb });
    palette.into_iter().for_each(|palette| encoder.set_palette(palette));
    encoder.set_deflate_compression(png::DeflateCompression::Level(2));
    encoder.set_filter(png::Filter::NoFilter);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels)?;
    writer.finish()?;
    Ok(bytes)
}

pub fn encode_screenshot(picture: &Picture) -> io::Result<Vec<u8>> {
    encode_png([WIDTH, HEIGHT], None, &rgb(picture.pixels()))
}

pub fn write_screenshot(path: &Path, picture: &Picture) -> io::Result<()> {
    write_atomically(path, &encode_screenshot(picture)?)
}

pub fn write_chart(path: &Path, chart: &Chart) -> io::Result<()> {
    let size = [chart.width, chart.pixels.len() / chart.width];
    write_atomically(path, &encode_png(size, Some(rgb(&chart.palette)), &chart.pixels)?)
}
