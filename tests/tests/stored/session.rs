//! The core in a frontend, with the mod `witness.lua` to load slots and to say what it sees.

use std::{fs, path::PathBuf};

use nineisles_frontend::Core;
use nineisles_tests::stored;

// The RetroPad, as `Core::run` takes it.
pub const A: u16 = 1 << 0;
pub const B: u16 = 1 << 1;
pub const UP: u16 = 1 << 6;
pub const DOWN: u16 = 1 << 7;
pub const X: u16 = 1 << 8;
const Y: u16 = 1 << 9;
const L: u16 = 1 << 10;

pub struct Session {
    pub core: Core,
}

impl Session {
    /// A core with no game yet, whose colours are the hardware's own numbers.
    pub fn new(model: &str) -> Self {
        let options =
            [("nineisles_model", model), ("nineisles_palette", "grey"), ("nineisles_color_correction", "off")];
        let session = Session { core: Core::ours(&options) };
        session.write("mods/witness.lua", include_str!("witness.lua"));
        session
    }

    /// A path in the core's own folder.
    pub fn path(&self, path: &str) -> PathBuf {
        self.core.folder.path().join("nineisles").join(path)
    }

    pub fn write(&self, path: &str, bytes: impl AsRef<[u8]>) {
        let path = self.path(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, bytes).unwrap();
    }

    pub fn hold(&mut self, pad: u16, frames: usize) {
        for _ in 0..frames {
            self.core.run(pad);
        }
    }

    pub fn tap(&mut self, buttons: &[u16]) {
        for &button in buttons {
            self.hold(button, 2);
            self.hold(0, 2);
        }
    }

    /// Starts a game, and loads a sample state or slot into it. `game` is the name of the game's folder of slots.
    pub fn resume(&mut self, rom: Option<&[u8]>, game: &str, sample: &str) {
        let is_slot = sample.ends_with(".slot");
        if is_slot {
            self.write(&format!("slots/{game}/saved/1.slot"), stored::read(sample));
        }
        assert!(self.core.load(rom));
        // A state that is loaded in the first two seconds does not set a cartridge's clock.
        self.hold(0, 150);
        if is_slot {
            self.hold(Y, 1);
        } else {
            assert!(self.core.restore(&stored::read(sample)), "{sample}: {:?}", self.core.exchange.messages);
        }
    }

    pub fn picture_checksum(&self) -> u32 {
        let bytes: Vec<u8> = self.core.exchange.picture.iter().flat_map(|pixel| pixel.to_le_bytes()).collect();
        crc32fast::hash(&bytes)
    }

    /// Closes the game, and returns the lines of the witness's report.
    pub fn report(&mut self) -> Vec<String> {
        self.tap(&[L]);
        self.core.restart();
        let report = fs::read_to_string(self.path("mods/witness/seen.txt"));
        let report = report.unwrap_or_else(|_| panic!("there is no report: {:?}", self.core.exchange.messages));
        report.lines().map(String::from).collect()
    }
}
