//! Reads the battery save. Only the cartridge writes it.

use crc::{CRC_16_IBM_3740, Crc};
use nineisles_rom::constants as game;

use crate::{
    Point, WORLD_CELLS,
    record::{self, Voyage},
};

const BANK_SIZE: usize = 0x2000;
const RECORD_SIZE: usize = game::RECORD_CONTENTS as usize + record::SIZE;

pub type SaveRam = [u8; 4 * BANK_SIZE];

/// A voyage that can be continued.
#[derive(Debug, PartialEq)]
pub struct Saved {
    pub voyage: Voyage,
    fog: Vec<u8>,
}

impl Saved {
    /// A bit for each cell, row by row.
    pub fn fog(&self) -> &[u8] {
        &self.fog
    }

    pub fn is_charted(&self, cell: Point) -> bool {
        self.fog[(cell.y * WORLD_CELLS + cell.x) / 8] >> (cell.x % 8) & 1 != 0
    }
}

/// Where in the save the two records of `slot` are.
pub fn record_spans(slot: usize) -> [std::ops::Range<usize>; 2] {
    let start = |copy| usize::from(game::RECORD_BANK) * BANK_SIZE + (2 * slot + copy) * game::RECORD_STRIDE as usize;
    [0, 1].map(|copy| start(copy)..start(copy) + RECORD_SIZE)
}

fn is_good(record: &[u8]) -> bool {
    let from = |field: u8| &record[field.into()..];
    let sum = Crc::<u16>::new(&CRC_16_IBM_3740).checksum(from(game::RECORD_VERSION));
    from(game::RECORD_MARK)[0] == game::MARK_WRITTEN
        && from(game::RECORD_MAGIC).starts_with(b"9ISL")
        && from(game::RECORD_SUM).starts_with(&sum.to_le_bytes())
        && from(game::RECORD_VERSION)[0] == game::VOYAGE_VERSION
}

/// The voyage in one of the three slots.
pub fn read(save: &SaveRam, slot: usize) -> Option<Saved> {
    let fog = save.chunks(BANK_SIZE).take(game::VOYAGE_SLOTS.into()).nth(slot)?;
    let sequence = |record: &[u8]| record[usize::from(game::RECORD_SEQUENCE)];
    let good = record_spans(slot).into_iter().map(|span| &save[span]).filter(|record| is_good(record));
    let newer = good.reduce(|a, b| if sequence(a).wrapping_sub(sequence(b)) < 0x80 { a } else { b })?;
    let contents = newer.last_chunk()?;
    let fog = match contents[usize::from(game::VOYAGE_STATUS)] {
        game::STATUS_UNDER_WAY => fog.into(),
        game::STATUS_CLEARING => vec![0; BANK_SIZE],
        _ => return None,
    };
    Some(Saved { voyage: Voyage::decode(contents), fog })
}
