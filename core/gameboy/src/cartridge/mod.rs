//! The cartridge: what its header says, and the chips on its board.

mod clock;
mod header;
mod mapper;

pub use header::{Header, MAX_ROM_SIZE, RomError};
pub use mapper::{Mapper, RamWindow};

pub const ROM_BANK_SIZE: usize = 0x4000;
pub const RAM_BANK_SIZE: usize = 0x2000;
