//! What is known of the ROM that runs.

use std::{
    borrow::Cow,
    cell::{Cell, RefCell},
    collections::HashMap,
};

use nineisles_gameboy::{Address, GameBoy, Symbols};

pub struct Cartridge {
    pub title: String,
    /// The CRC-32 of the ROM as it was inserted.
    pub checksum: u32,
    /// The name of its file without the ending, which is how BizHawk's scripts know a game.
    pub file_stem: RefCell<Option<String>>,
    /// A guest script has written to the ROM or added a cheat. No state has that, and it outlasts the script.
    pub(crate) is_altered: Cell<bool>,
    labels: RefCell<Cow<'static, Symbols>>,
    /// The labels that have been looked up. A replay carries only these.
    used_labels: RefCell<HashMap<String, Address>>,
}

impl Cartridge {
    pub(crate) fn of(machine: &GameBoy) -> Self {
        let (title, checksum) = (machine.title(), machine.rom_checksum());
        Cartridge {
            title,
            checksum,
            file_stem: RefCell::default(),
            is_altered: Cell::new(false),
            labels: RefCell::default(),
            used_labels: RefCell::default(),
        }
    }

    /// Does nothing if the cartridge has labels already, as one that its profile knows does.
    pub fn offer_labels(&self, labels: Cow<'static, Symbols>) {
        if self.labels.borrow().iter().next().is_none() {
            self.labels.replace(labels);
        }
    }

    pub fn label(&self, name: &str) -> Option<Address> {
        if let Some(&address) = self.used_labels.borrow().get(name) {
            return Some(address);
        }
        let address = self.labels.borrow().get(name)?;
        self.used_labels.borrow_mut().insert(name.into(), address);
        Some(address)
    }

    /// The labels that have been looked up, as a `.sym` file.
    pub(crate) fn used_labels(&self) -> String {
        let line = |(name, at): (&String, &Address)| format!("{:02x}:{:04x} {name}\n", at.bank.unwrap_or(0), at.offset);
        let mut lines: Vec<String> = self.used_labels.borrow().iter().map(line).collect();
        lines.sort();
        lines.concat()
    }

    /// The title and the checksum, which name the folders of a game that has no name of its own.
    pub fn name(&self) -> String {
        format!("{} {:08X}", self.title, self.checksum).trim().into()
    }

    /// Whether a mod that asks for `game`, a title or a CRC-32, means this cartridge.
    pub(crate) fn answers_to(&self, game: &str) -> bool {
        game.eq_ignore_ascii_case(&self.title) || u32::from_str_radix(game, 16) == Ok(self.checksum)
    }
}
