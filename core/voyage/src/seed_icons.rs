//! The four icons that the cartridge shows for a seed.

use crc::{CRC_16_IBM_3740, Crc};

use crate::{labels::rom_at, seed::Seed};

const TILE_SIZE: usize = 16;
const ICON_PITCH: i32 = 12;

/// Calls `plot` with each pixel of the icons, which take 44 pixels by 8, and its shade from 0 to 3.
pub fn trace_seed_icons(seed: Seed, mut plot: impl FnMut(i32, i32, u8)) {
    let sum = Crc::<u16>::new(&CRC_16_IBM_3740).checksum(&seed.0.to_be_bytes());
    for place in 0..4 {
        // The icons are the first of the pages' tiles.
        let tile = &rom_at("PageTiles")[TILE_SIZE * usize::from(sum >> (12 - 4 * place) & 15)..];
        for (y, [low, high]) in (0..8).zip(tile.as_chunks().0) {
            (0..8).for_each(|x| plot(ICON_PITCH * place + x, y, (low << x >> 7) + 2 * (high << x >> 7)));
        }
    }
}
