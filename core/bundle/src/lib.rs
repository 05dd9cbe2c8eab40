//! The core as it ships, always in its release build, for the program and the tests to carry.

/// A file, and the name that frontends know it by.
pub struct Bundled {
    pub name: &'static str,
    pub bytes: &'static [u8],
}

pub static LIBRARY: Bundled = Bundled { name: env!("CORE_FILE_NAME"), bytes: include_bytes!(env!("CORE_PATH")) };

pub static INFO: Bundled =
    Bundled { name: "nineisles_libretro.info", bytes: include_bytes!("../../../info/nineisles_libretro.info") };

/// RetroArch's settings for running with no screen, sound or network.
pub const HEADLESS_SETTINGS: &str = include_str!("headless.cfg");

macro_rules! examples {
    ($($name:literal),*) => {
        [$(Bundled { name: $name, bytes: include_bytes!(concat!("../../../scripts/examples/", $name)) }),*]
    };
}

/// Those that wait to be switched on.
pub static EXAMPLE_MODS: [Bundled; 8] = examples!(
    "adviser.lua",
    "barber.lua",
    "events.lua",
    "ghost.lua",
    "hard.lua",
    "hermit.lua",
    "inputs.lua",
    "minimap.lua"
);
