//! Which game a ROM is, and where its tables are.

use crate::{Fault, Pointer, reader::Reader};

/// Where the Nine Isles cartridge says where its tables are. `docs/formats.md` has the fields.
pub const DIRECTORY: Pointer = Pointer::new(0, 0x0080);
const DIRECTORY_HEADING: &[u8; 5] = b"MAPS\x01";

const TITLE: std::ops::Range<usize> = 0x134..0x143;
const SIZE_CODE: usize = 0x148;
const CHECKSUM: usize = 0x14E;
const HEADER_END: usize = 0x150;

/// The ROM does not store them.
const POKEMON_GROUP_SIZES: [u8; 26] =
    [14, 7, 82, 9, 10, 8, 17, 7, 6, 17, 22, 13, 6, 8, 12, 8, 13, 14, 4, 4, 26, 9, 13, 13, 15, 11];

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum RomError {
    #[error("it is too short to be a Game Boy ROM")]
    NoHeader,
    #[error("its title is {0:?}; only Nine Isles and the English Pokemon Gold and Silver have known maps")]
    Unknown(String),
    #[error("it is damaged: it has {0} bytes, and its header promises {1}")]
    Size(usize, usize),
    #[error("it is damaged or altered: its bytes add up to ${0:04X}, and its header promises ${1:04X}")]
    Sum(u16, u16),
    #[error("it is damaged, or from another version of Nine Isles: its directory of maps cannot be read")]
    Directory,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Layout {
    pub game: &'static str,
    /// A word for each group: its first map record, in the same bank.
    pub groups: Pointer,
    pub group_sizes: Vec<u8>,
    pub std_scripts: Pointer,
    pub std_count: u8,
    /// The std script that sets a new game's flags.
    pub new_game: Option<u8>,
    /// Cells along a side of a block.
    pub block_side: u8,
}

impl Layout {
    pub fn identify(rom: &[u8]) -> Result<Self, RomError> {
        let header = rom.get(..HEADER_END).ok_or(RomError::NoHeader)?;
        let title = String::from_utf8_lossy(&header[TITLE]);
        let game = match title.trim_end_matches('\0') {
            "NINE ISLES" => None,
            "POKEMON_GLDAAUE" => Some("Pokemon Gold"),
            "POKEMON_SLVAAXE" => Some("Pokemon Silver"),
            other => return Err(RomError::Unknown(other.into())),
        };
        let size = 0x8000 << header[SIZE_CODE].min(8);
        if rom.len() != size {
            return Err(RomError::Size(rom.len(), size));
        }
        let Some(game) = game else { return Self::from_directory(rom).map_err(|_| RomError::Directory) };
        Ok(Layout {
            game,
            groups: Pointer::new(0x25, 0x40ED),
            group_sizes: POKEMON_GROUP_SIZES.into(),
            std_scripts: Pointer::new(0x40, 0x4000),
            std_count: 46,
            new_game: Some(24),
            block_side: 2,
        })
    }

    fn from_directory(rom: &[u8]) -> Result<Self, Fault> {
        let mut reader = Reader::new(rom, DIRECTORY)?;
        if reader.bytes()? != *DIRECTORY_HEADING {
            return Err(Fault::Missing("directory".into()));
        }
        Ok(Layout {
            game: "Nine Isles",
            std_scripts: reader.far()?,
            std_count: reader.byte()?,
            groups: reader.far()?,
            group_sizes: reader.list(Reader::byte)?,
            new_game: None,
            block_side: 1,
        })
    }
}

/// Compares a ROM with the checksum in its header.
pub fn check_sum(rom: &[u8]) -> Result<(), RomError> {
    let stored: [u8; 2] = *rom.get(CHECKSUM..).and_then(<[u8]>::first_chunk).ok_or(RomError::NoHeader)?;
    let sum = |bytes: &[u8]| bytes.iter().fold(0u16, |sum, &byte| sum.wrapping_add(byte.into()));
    match (sum(rom).wrapping_sub(sum(&stored)), u16::from_be_bytes(stored)) {
        (found, promised) if found != promised => Err(RomError::Sum(found, promised)),
        _ => Ok(()),
    }
}
