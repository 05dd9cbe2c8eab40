//! Sections, and the holes in them that the linker fills.

use std::{collections::BTreeMap, ops::RangeInclusive};

use crate::{
    error::{Location, Outcome},
    expression::{Expression, Position},
};

/// What unused ROM holds: on the console it reads as `rst $38`, and flash chips erase to it.
pub const PADDING: u8 = 0xFF;

#[derive(Debug, PartialEq)]
pub struct Region {
    pub name: &'static str,
    pub start: usize,
    pub size: usize,
    pub banks: RangeInclusive<u16>,
}

pub static REGIONS: [Region; 7] = [
    Region { name: "ROM0", start: 0x0000, size: 0x4000, banks: 0..=0 },
    Region { name: "ROMX", start: 0x4000, size: 0x4000, banks: 1..=511 },
    Region { name: "VRAM", start: 0x8000, size: 0x2000, banks: 0..=1 },
    Region { name: "SRAM", start: 0xA000, size: 0x2000, banks: 0..=15 },
    Region { name: "WRAM0", start: 0xC000, size: 0x1000, banks: 0..=0 },
    Region { name: "WRAMX", start: 0xD000, size: 0x1000, banks: 1..=7 },
    Region { name: "HRAM", start: 0xFF80, size: 0x7F, banks: 0..=0 },
];

impl Region {
    pub fn is_rom(&self) -> bool {
        self.start < 0x8000
    }
}

pub struct Section {
    pub name: String,
    pub at: Location,
    pub region: &'static Region,
    pub origin: Option<u16>,
    pub bank: Option<u16>,
    pub alignment: usize,
    /// It can be opened again, and then starts over at its first byte.
    pub is_union: bool,
    /// In RAM only their number counts.
    pub bytes: Vec<u8>,
    pub patches: Vec<Patch>,
}

pub type Labels = BTreeMap<String, Position>;

pub fn find_label(labels: &Labels, label: &str) -> Outcome<Position> {
    labels.get(label).copied().ok_or_else(|| format!("`{label}` is not defined"))
}

pub struct Patch {
    pub at: Location,
    pub offset: usize,
    pub field: Field,
    pub value: Expression,
}

pub struct Assertion {
    pub at: Location,
    pub condition: Expression,
    pub message: String,
}

/// How a value is stored.
#[derive(Clone, Copy)]
pub enum Field {
    Byte,
    Word,
    /// The operand of `jr`.
    Jump,
    /// The operand of `ldh`.
    HighPage,
    /// The whole of `rst`.
    Restart,
}

impl Field {
    pub fn size(self) -> usize {
        if matches!(self, Field::Word) { 2 } else { 1 }
    }

    /// The bits to store at `address` for `value`.
    pub fn encode(self, value: i32, address: usize) -> Outcome<i32> {
        let distance = value.wrapping_sub(address as i32 + 1);
        match self {
            Field::Byte if (-128..=0xFF).contains(&value) => Ok(value),
            Field::Byte => Err(format!("{value} does not fit in a byte")),
            Field::Word if (-32768..=0xFFFF).contains(&value) => Ok(value),
            Field::Word => Err(format!("{value} does not fit in a word")),
            Field::Jump if (-128..=127).contains(&distance) => Ok(distance),
            Field::Jump => Err(format!("`jr` cannot reach {distance} bytes; use `jp`")),
            Field::HighPage if (0xFF00..=0xFFFF).contains(&value) => Ok(value),
            Field::HighPage => Err(format!("`ldh` cannot reach ${value:04X}")),
            Field::Restart if value & !0x38 == 0 => Ok(0xC7 | value),
            Field::Restart => Err(format!("${value:02X} is not a restart vector")),
        }
    }
}
