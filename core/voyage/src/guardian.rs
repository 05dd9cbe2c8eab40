//! The guardian that is being fought.

use nineisles_rom::constants as game;

use crate::{
    fields::Fields,
    labels::{rom_at, text_at},
    record,
};

/// In an entry of the cartridge's `Guardians`.
const NAME_OFFSET: usize = 5;

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Guardian {
    /// Its isle, or `GUARDIAN_CRAKE`.
    pub number: u8,
    /// As its bar shows it.
    pub name: String,
    /// From 1.
    pub phase: u8,
    pub hull: u8,
}

impl Guardian {
    /// It has the first place of the fleet.
    pub fn decode(record: &[u8]) -> Option<Self> {
        let journal = Fields(record).from(game::VOYAGE_JOURNAL);
        let number = Some(journal.byte(game::JOURNAL_GUARDIAN)).filter(|it| (1..=game::GUARDIAN_CRAKE).contains(it))?;
        // The first pattern follows the last entry.
        let entry_size =
            (rom_at("Guardians").len() - rom_at("Guardians.gull").len()) / usize::from(game::GUARDIAN_CRAKE);
        Some(Guardian {
            number,
            name: text_at("Guardians", usize::from(number - 1) * entry_size + NAME_OFFSET),
            phase: journal.byte(game::JOURNAL_GUARDIAN_PHASE).saturating_add(1),
            hull: record::ship(record, 1)?.hull,
        })
    }
}
