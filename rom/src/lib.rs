//! The Nine Isles cartridge, as the build script assembled it from `game/` and `art/`.

/// One linking of the cartridge.
#[derive(Clone, Copy)]
pub struct Build {
    pub rom: &'static [u8],
    /// Its labels, as a `.sym` file.
    pub symbols: &'static str,
    /// How full each bank is.
    pub usage: &'static str,
}

macro_rules! build {
    ($name:literal) => {
        Build {
            rom: include_bytes!(concat!(env!("OUT_DIR"), "/", $name, ".gb")),
            symbols: include_str!(concat!(env!("OUT_DIR"), "/", $name, ".sym")),
            usage: include_str!(concat!(env!("OUT_DIR"), "/", $name, ".txt")),
        }
    };
}

/// The cartridge that ships.
pub static CARTRIDGE: Build = build!("packed");

/// The same code with its sections dealt over all the banks, for tests.
pub static SCRAMBLED: Build = build!("scrambled");

/// The constants and macros that rooms and scripts are written with, for mods that replace those of [`CARTRIDGE`].
/// It is packed with zlib, to keep the library small.
pub static PACKED_SCRIPT_PRELUDE: &[u8] = include_bytes!(concat!(env!("OUT_DIR"), "/packed.inc.zlib"));

/// The folders that `main.asm` and all it includes were found in, for tests.
pub const SOURCE_FOLDERS: [&str; 2] = [concat!(env!("CARGO_MANIFEST_DIR"), "/game"), env!("OUT_DIR")];

/// The constants that the source marks with `EXPORT`.
pub mod constants {
    include!(concat!(env!("OUT_DIR"), "/constants.rs"));
}
