//! The battery save.

use crc::{CRC_16_IBM_3740, Crc};
use nineisles_rom::constants as game;

use crate::{
    Fog,
    journal::Journal,
    record::{self, Voyage},
};

const BANK_SIZE: usize = 0x2000;
const CONTENTS: usize = game::RECORD_CONTENTS as usize;

pub type SaveRam = [u8; 4 * BANK_SIZE];

/// A voyage that can be continued.
#[derive(Debug, PartialEq)]
pub struct Saved {
    pub voyage: Voyage,
    pub journal: Journal,
    pub fog: Fog,
}

/// Where in the save the two records of `slot` are.
pub fn record_spans(slot: usize) -> [std::ops::Range<usize>; 2] {
    let start = |copy| usize::from(game::RECORD_BANK) * BANK_SIZE + (2 * slot + copy) * game::RECORD_STRIDE as usize;
    [0, 1].map(|copy| start(copy)..start(copy) + CONTENTS + record::SIZE)
}

fn sum(record: &[u8]) -> [u8; 2] {
    Crc::<u16>::new(&CRC_16_IBM_3740).checksum(&record[game::RECORD_VERSION.into()..]).to_le_bytes()
}

/// The record that starts `span`, if it is whole and of a known version.
fn good_record(span: &[u8]) -> Option<&[u8]> {
    let record = &span[..CONTENTS + record::size_of_version(span[usize::from(game::RECORD_VERSION)])?];
    let from = |field: u8| &record[field.into()..];
    let is_good = from(game::RECORD_MARK)[0] == game::MARK_WRITTEN
        && from(game::RECORD_MAGIC).starts_with(b"9ISL")
        && from(game::RECORD_SUM).starts_with(&sum(record));
    is_good.then_some(record)
}

/// The voyage in one of the three slots.
pub fn read(save: &SaveRam, slot: usize) -> Option<Saved> {
    (slot < game::VOYAGE_SLOTS.into()).then_some(())?;
    let sequence = |record: &[u8]| record[usize::from(game::RECORD_SEQUENCE)];
    let good = record_spans(slot).into_iter().filter_map(|span| good_record(&save[span]));
    let newer = good.reduce(|a, b| if sequence(a).wrapping_sub(sequence(b)) < 0x80 { a } else { b })?;
    let contents = &newer[CONTENTS..];
    let fog = match contents[usize::from(game::VOYAGE_STATUS)] {
        game::STATUS_UNDER_WAY => Fog(Box::new(*Fog::bits(save, slot))),
        game::STATUS_CLEARING => Fog::blank(),
        _ => return None,
    };
    Some(Saved { voyage: Voyage::decode(contents), journal: Journal::decode(contents), fog })
}

/// Whether the cartridge has ever written a record there, of any version.
pub fn is_ours(save: &[u8]) -> bool {
    let mut records = (0..game::VOYAGE_SLOTS.into()).flat_map(record_spans).filter_map(|span| save.get(span));
    records.any(|record| record[game::RECORD_MAGIC.into()..].starts_with(b"9ISL"))
}

/// Where in the save one voyage's fog and its pair of records are.
pub fn voyage_spans(slot: usize) -> [std::ops::Range<usize>; 2] {
    let records = record_spans(slot)[0].start;
    [slot * BANK_SIZE..(slot + 1) * BANK_SIZE, records..records + 2 * game::RECORD_STRIDE as usize]
}

/// Makes `voyage` both records of `slot`. The cartridge brings one of version 1 up to date when it continues it.
pub fn write(save: &mut SaveRam, slot: usize, voyage: &[u8]) {
    let mut record = [&[game::MARK_WRITTEN][..], b"9ISL", &[0, 0, record::version(voyage), 0], voyage].concat();
    let sum = sum(&record);
    record[game::RECORD_SUM.into()..][..2].copy_from_slice(&sum);
    record_spans(slot).into_iter().for_each(|span| save[span][..record.len()].copy_from_slice(&record));
}
