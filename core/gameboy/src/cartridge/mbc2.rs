//! The MBC2's own RAM of 512 nibbles. Most emulators save a byte for each, and mGBA packs them in pairs.

pub const RAM_SIZE: usize = 512;
/// The bits of each byte that read as 1.
pub const UNWIRED: u8 = 0xF0;
/// What fills the RAM until a file is copied over it, which so shows the file's length.
pub const UNLOADED: u8 = 0x5F;

pub fn adopt(ram: &mut [u8]) {
    let is_loaded = |half: &[u8]| half.iter().any(|&byte| byte != UNLOADED);
    let (first, second) = ram.split_at(RAM_SIZE / 2);
    if is_loaded(first) && !is_loaded(second) {
        let nibbles: Vec<u8> = first.iter().flat_map(|&pair| [pair, pair >> 4]).collect();
        ram.copy_from_slice(&nibbles);
    }
    ram.iter_mut().for_each(|byte| *byte |= UNWIRED);
}
