//! The two games that are played, and the mods that they are played with.

use std::sync::LazyLock;

use nineisles_gameboy::{CLOCK_RECORD_SIZE, Config};
use nineisles_host::Places;
use nineisles_pirate::{BUNDLED_MODS, LoadedGame};
use nineisles_runtime::host::BundledFile;
use nineisles_voyage::CARTRIDGE;

/// The folder of all that the core stores.
pub const ROOT: &str = "saves";

static TINY_ROM: LazyLock<Vec<u8>> = LazyLock::new(|| {
    nineisles_assembler::build(include_str!("tiny.asm")).unwrap_or_else(|error| panic!("{error}")).rom
});

/// A mod that starts off is not trusted, so the hunter counts as a user's once it is switched on.
static MODS: LazyLock<Vec<BundledFile>> = LazyLock::new(|| {
    let hunter = BundledFile { owner: "hunter", path: "", text: include_str!("hunter.lua") };
    BUNDLED_MODS.iter().map(|file| BundledFile { ..*file }).chain([hunter]).collect()
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Cartridge {
    /// It is quick to play, and has a clock.
    Tiny,
    NineIsles,
}

impl Cartridge {
    pub fn rom(self) -> &'static [u8] {
        if self == Cartridge::Tiny { &TINY_ROM } else { CARTRIDGE.rom }
    }

    pub fn start(self) -> LoadedGame {
        LoadedGame::new(Some(self.rom()), Config::default()).expect("the ROM is sound")
    }
}

pub fn places() -> Places {
    let root = Some(ROOT.into());
    Places { bundled_mods: &MODS, saves_folder: root.clone(), shared_folder: root, ..Places::default() }
}

/// The seconds on the tiny cartridge's clock at `unix_time`, by the record at the end of its battery file.
pub fn clock_reading(battery: &[u8], unix_time: i64) -> i64 {
    let record = &battery[battery.len() - CLOCK_RECORD_SIZE..];
    let [seconds, minutes, hours, days, flags] = std::array::from_fn(|index| i64::from(record[4 * index]));
    let written_at = i64::from_le_bytes(*record.last_chunk().expect("the record ends with its time"));
    (((flags % 2 * 256 + days) * 24 + hours) * 60 + minutes) * 60 + seconds + (unix_time - written_at).max(0)
}
