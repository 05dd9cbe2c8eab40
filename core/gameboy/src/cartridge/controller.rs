//! What every mapper chip does: it chooses which ROM and RAM the CPU sees, and what else is at `$A000`.

use super::header::Header;
use crate::clock::Dot;

/// The value that opens the RAM, when it is written to the register at `$0000`.
pub const RAM_KEY: u8 = 0x0A;
/// What the CPU reads where nothing answers.
pub const OPEN_BUS: u8 = 0xFF;

/// The banks that a chip selects. Those past the end of the ROM or the RAM wrap around.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Banks {
    /// At `$0000` and at `$4000`.
    pub rom: [usize; 2],
    /// Plain RAM at `$A000`. Without a bank, `read_port` and `write_port` answer there.
    pub ram: Option<usize>,
    pub is_ram_read_only: bool,
}

impl Banks {
    /// For a chip that keeps bank 0 at `$0000`.
    pub fn new(rom: impl Into<usize>, ram: Option<u8>) -> Self {
        Banks { rom: [0, rom.into()], ram: ram.map(usize::from), is_ram_read_only: false }
    }
}

pub trait Controller {
    /// A write to the ROM's addresses, where the chip has its registers.
    fn write(&mut self, header: &Header, address: u16, value: u8, now: Dot);

    fn banks(&self, header: &Header) -> Banks;

    /// The writes that bring the chip's registers from power-on to their present values.
    fn register_writes(&self) -> Vec<(u16, u8)>;

    /// A read from `$A000` to `$BFFF`, while no plain RAM is there.
    fn read_port(&self, _address: u16, _ram: &[u8]) -> u8 {
        OPEN_BUS
    }

    /// A write from `$A000` to `$BFFF`, while no writable RAM is there.
    fn write_port(&mut self, _address: u16, _value: u8, _ram: &mut [u8], _now: Dot) {}
}

/// Whether a write to `$0000` opens the RAM of a chip that looks only at the low four bits.
pub fn opens_ram(value: u8) -> bool {
    value & 0x0F == RAM_KEY
}

/// The write that opens or closes the RAM.
pub fn ram_gate_write(is_open: bool) -> (u16, u8) {
    (0x0000, if is_open { RAM_KEY } else { 0 })
}
