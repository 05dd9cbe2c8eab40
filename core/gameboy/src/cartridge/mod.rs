//! The cartridge: what its header says, and the chips on its board.

mod clock;
mod clock_record;
mod header;
mod huc3;
mod mapper;
pub mod mbc2;
mod mbc7;
mod mmm01;

pub use clock_record::CLOCK_RECORD_SIZE;
pub use header::{Chip, Header, MAX_ROM_SIZE, RomError, rom_of_dump, title_of};
pub use mapper::Mapper;

pub const ROM_BANK_SIZE: usize = 0x4000;
pub const RAM_BANK_SIZE: usize = 0x2000;
