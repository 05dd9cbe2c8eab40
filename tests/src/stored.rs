//! The samples of format version 1, and the cartridges that some of them were made with.

use std::{
    fs,
    io::Read,
    path::{Path, PathBuf},
};

use flate2::read::GzDecoder;

const BANK_SIZE: usize = 0x4000;
const ROM_SIZE_AT: usize = 0x148;
const HEADER_CHECKSUM_AT: usize = 0x14D;

/// Each board's name, its type and RAM size as the header has them, and its banks of ROM.
pub const BOARDS: [(&str, u8, u8, u16); 11] = [
    ("none", 0x09, 2, 2),
    ("mbc1", 0x03, 3, 32),
    ("multicart", 0x03, 2, 64),
    ("mbc2", 0x06, 0, 16),
    ("mbc3", 0x10, 3, 16),
    ("mbc30", 0x10, 5, 256),
    ("mbc5", 0x1B, 4, 512),
    ("mbc7", 0x22, 0, 32),
    ("huc1", 0xFF, 3, 32),
    ("huc3", 0xFE, 3, 32),
    ("mmm01", 0x0D, 3, 32),
];

pub fn path(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("stored/1").join(name)
}

/// A sample, unpacked if its name ends in `.gz`.
pub fn read(name: &str) -> Vec<u8> {
    let file = fs::read(path(name)).unwrap_or_else(|cause| panic!("cannot read {name}: {cause}"));
    if !name.ends_with(".gz") {
        return file;
    }
    let mut bytes = vec![];
    GzDecoder::new(&file[..]).read_to_end(&mut bytes).expect("a gzip file");
    bytes
}

pub fn text(name: &str) -> String {
    String::from_utf8(read(name)).expect("a text file")
}

/// The probe cartridge on one of [`BOARDS`]. States name their ROM by its checksum, so the result must never change.
pub fn probe(board: &str, is_color: bool) -> Vec<u8> {
    let (_, kind, ram, banks) = BOARDS.into_iter().find(|entry| entry.0 == board).expect("a known board");
    let source = format!(
        "DEF BOARD EQU {kind}\nDEF RAM_CODE EQU {ram}\nDEF BANKS EQU {banks}\nDEF IS_COLOR EQU {}\n{}",
        u8::from(is_color),
        text("cartridges/probe.asm")
    );
    let mut program = nineisles_assembler::build(&source).unwrap_or_else(|error| panic!("{error}")).rom;
    program[ROM_SIZE_AT] = (banks / 2).ilog2() as u8;
    program[HEADER_CHECKSUM_AT] = program[HEADER_CHECKSUM_AT].wrapping_sub(program[ROM_SIZE_AT]);
    (0..banks).flat_map(|bank| [&program[..BANK_SIZE - 2], &bank.to_le_bytes()].concat()).collect()
}
