//! A save slot: a state with a name and a picture.

use std::{fmt, str::FromStr, sync::Arc};

use nineisles_gameboy::{HEIGHT, Picture, WIDTH};
use serde::{Deserialize, Serialize};

use crate::codec::{self, Envelope};

const FILE: Envelope = Envelope { magic: b"9ISLslot", version: 1, noun: "slot" };
/// A state has at most a third of it.
pub const MAX_FILE_SIZE: usize = 1 << 20;
pub const MAX_NAME_SIZE: usize = 60;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Shelf {
    Saved,
    Auto,
    Resume,
    /// The game as it was before a slot was loaded.
    Undo,
    /// The same, before anything replaced a part of the battery save.
    Backup,
    Trash,
}

impl Shelf {
    pub const ALL: [Shelf; 6] = [Shelf::Saved, Shelf::Auto, Shelf::Resume, Shelf::Undo, Shelf::Backup, Shelf::Trash];

    pub fn name(self) -> &'static str {
        ["saved", "auto", "resume", "undo", "backup", "trash"][self as usize]
    }

    /// How many it keeps, if it rotates.
    pub fn rotation(self) -> Option<usize> {
        [None, Some(10), Some(2), Some(3), Some(20), None][self as usize]
    }
}

impl FromStr for Shelf {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let unknown = || format!("there is no shelf {name:?}; they are {}", Shelf::ALL.map(Shelf::name).join(", "));
        Shelf::ALL.into_iter().find(|shelf| shelf.name() == name).ok_or_else(unknown)
    }
}

/// Its number is also its file's name, so the name that the user gives it never is.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SlotId {
    pub shelf: Shelf,
    pub number: u32,
}

impl fmt::Display for SlotId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.shelf.name(), self.number)
    }
}

impl FromStr for SlotId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('/').and_then(|(shelf, number)| Some((shelf, number.parse().ok()?)));
        let (shelf, number) = parts.ok_or_else(|| format!("{text:?} is not a slot; slots.id gives them"))?;
        Ok(SlotId { shelf: shelf.parse()?, number })
    }
}

/// The screen at half size, as little-endian RGB565.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Thumbnail(#[serde(with = "serde_bytes")] Vec<u8>);

impl Thumbnail {
    pub const WIDTH: usize = WIDTH / 2;
    const SIZE: usize = 2 * Self::WIDTH * HEIGHT / 2;

    pub fn of(picture: &Picture) -> Self {
        let pixel = |index: usize| {
            let (x, y) = (index % Self::WIDTH * 2, index / Self::WIDTH * 2);
            let four = [picture[y][x], picture[y][x + 1], picture[y + 1][x], picture[y + 1][x + 1]];
            let mean = |shift: u32| four.iter().map(|color| color >> shift & 0xFF).sum::<u32>() / 4;
            (((mean(16) >> 3) << 11 | (mean(8) >> 2) << 5 | mean(0) >> 3) as u16).to_le_bytes()
        };
        Thumbnail((0..Self::SIZE / 2).flat_map(pixel).collect())
    }

    pub fn is_plausible(&self) -> bool {
        self.0.len() == Self::SIZE
    }

    /// Row by row.
    pub fn colors(&self) -> impl Iterator<Item = u32> {
        let colors = self.0.as_chunks().0.iter().map(|&bytes| u32::from(u16::from_le_bytes(bytes)));
        colors.map(|color| {
            ((color >> 11) * 255 / 31) << 16 | ((color >> 5 & 63) * 255 / 63) << 8 | ((color & 31) * 255 / 31)
        })
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct VoyageSummary {
    pub seed: u32,
    pub gold: u16,
    pub fragments: u8,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SlotInfo {
    pub name: String,
    pub unix_time: i64,
    /// Those of the voyage, or else those since the game was opened.
    pub frames: u64,
    pub voyage: Option<VoyageSummary>,
    /// The CRC-32 of the battery save.
    pub battery_sum: u32,
    pub thumbnail: Thumbnail,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Slot {
    pub info: Arc<SlotInfo>,
    pub state: Arc<[u8]>,
}

impl Slot {
    pub fn to_file(&self) -> Vec<u8> {
        FILE.seal(&codec::encode(&(&self.info, serde_bytes::Bytes::new(&codec::pack(&self.state)))))
    }

    fn parts(file: &[u8]) -> Result<(SlotInfo, serde_bytes::ByteBuf), String> {
        let parts = codec::decode::<(SlotInfo, _), MAX_FILE_SIZE>(FILE.open(file)?);
        parts.filter(|(info, _)| info.thumbnail.is_plausible()).ok_or_else(|| FILE.damaged())
    }

    pub fn info_from_file(file: &[u8]) -> Result<SlotInfo, String> {
        Ok(Self::parts(file)?.0)
    }

    pub fn from_file(file: &[u8]) -> Result<Self, String> {
        let (info, packed) = Self::parts(file)?;
        Ok(Slot {
            info: info.into(),
            state: codec::unpack(&packed, MAX_FILE_SIZE).ok_or_else(|| FILE.damaged())?.into(),
        })
    }
}
