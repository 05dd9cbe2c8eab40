//! A captain's file, as source or assembled.

use nineisles_bdx::{Includer, MAX_SIZE, Program, assemble, system};
use nineisles_voyage::{kinds::Relic, mailbox::ShotKind, record::ShipKind};

use super::{
    names::name_of,
    syscalls::{ENTRIES, FIELDS, MOD_TABLE, SHIP_TABLE},
};

const DEFINITIONS_FILE: &str = "captain.inc";
pub const MAX_SOURCE_SIZE: usize = 16 * MAX_SIZE;

/// The names that `%include "captain.inc"` gives, and their values.
pub fn definitions() -> Vec<(String, u16)> {
    let tables = [("SYSTEM", system::TABLE), ("SHIP", SHIP_TABLE), ("MOD", MOD_TABLE)];
    let fields = (0..).zip(FIELDS).map(|(number, (name, _))| (name, number));
    let named = tables.into_iter().chain(system::ENTRIES.iter().chain(ENTRIES).copied()).chain(fields);
    let shots = ShotKind::ALL.iter().map(|shot| (name_of(shot), shot.code()));
    let codes = shots.chain(ShipKind::ALL.iter().map(|kind| (name_of(kind), kind.code())));
    let codes = codes.chain(Relic::ALL.iter().map(|relic| (format!("relic_{}", name_of(relic)), relic.code())));
    named
        .map(|(name, value)| (name.into(), value))
        .chain(codes.map(|(name, code)| (name.to_uppercase(), code.into())))
        .collect()
}

/// A file whose name ends in `.bdx` is taken as assembled, and any other as source.
pub fn read_program(name: &str, bytes: &[u8], includer: Includer) -> Result<Program, String> {
    if name.to_lowercase().ends_with(".bdx") {
        return Program::parse(bytes).map_err(|cause| format!("{name}: {cause}"));
    } else if bytes.len() > MAX_SOURCE_SIZE {
        return Err(format!("{name}: it has more than {MAX_SOURCE_SIZE} bytes"));
    }
    let mut include = |file: &str| match file.eq_ignore_ascii_case(DEFINITIONS_FILE) {
        true => {
            Ok(definitions().iter().map(|(name, value)| format!("{name} equ {value}\n")).collect::<String>().into())
        }
        false => includer(file),
    };
    assemble(name, bytes, &mut include).map_err(|error| error.to_string())
}
