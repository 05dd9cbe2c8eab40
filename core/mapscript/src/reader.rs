//! Banked addresses, and reading from them.

use std::fmt;

const BANK_SIZE: usize = 0x4000;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
pub struct Pointer {
    pub bank: u8,
    pub address: u16,
}

impl Pointer {
    /// An address below `$4000` is in bank 0, whichever bank is named.
    pub const fn new(bank: u8, address: u16) -> Self {
        Pointer { bank: if (address as usize) < BANK_SIZE { 0 } else { bank }, address }
    }

    pub fn is_in_ram(self) -> bool {
        usize::from(self.address) >= 2 * BANK_SIZE
    }

    /// Where it is in the ROM's file.
    pub fn offset(self) -> usize {
        usize::from(self.bank) * BANK_SIZE + usize::from(self.address) % BANK_SIZE
    }

    pub fn plus(self, bytes: usize) -> Self {
        Pointer { address: self.address.saturating_add(bytes as u16), ..self }
    }
}

impl fmt::Display for Pointer {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:02X}:{:04X}", self.bank, self.address)
    }
}

/// Why some bytes could not be decoded.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub enum Fault {
    #[error("{0} is outside the ROM")]
    Outside(Pointer),
    #[error("it runs off the end of bank ${0:02X}")]
    OffBank(u8),
    #[error("${1:02X} at {2} is not a valid {0}")]
    Invalid(&'static str, u8, Pointer),
    #[error("it overlaps the command at {0}")]
    Overlap(Pointer),
    #[error("there is no {0}")]
    Missing(String),
}

/// Reads on from a place, within its bank.
#[derive(Clone, Copy)]
pub struct Reader<'a> {
    rest: &'a [u8],
    pub at: Pointer,
}

impl<'a> Reader<'a> {
    pub fn new(rom: &'a [u8], at: Pointer) -> Result<Self, Fault> {
        let end = (usize::from(at.bank) + 1) * BANK_SIZE;
        let rest = rom.get(at.offset()..end).filter(|_| !at.is_in_ram());
        Ok(Reader { rest: rest.ok_or(Fault::Outside(at))?, at })
    }

    pub fn take(&mut self, count: usize) -> Result<&'a [u8], Fault> {
        let bytes = self.rest.split_off(..count).ok_or(Fault::OffBank(self.at.bank))?;
        self.at = self.at.plus(count);
        Ok(bytes)
    }

    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N], Fault> {
        self.take(N).map(|bytes| std::array::from_fn(|index| bytes[index]))
    }

    pub fn byte(&mut self) -> Result<u8, Fault> {
        Ok(self.take(1)?[0])
    }

    pub fn word(&mut self) -> Result<u16, Fault> {
        self.bytes().map(u16::from_le_bytes)
    }

    pub fn near(&mut self, bank: u8) -> Result<Pointer, Fault> {
        Ok(Pointer::new(bank, self.word()?))
    }

    pub fn far(&mut self) -> Result<Pointer, Fault> {
        let bank = self.byte()?;
        self.near(bank)
    }

    /// A count, and that many rows.
    pub fn list<T>(&mut self, mut row: impl FnMut(&mut Self) -> Result<T, Fault>) -> Result<Vec<T>, Fault> {
        (0..self.byte()?).map(|_| row(self)).collect()
    }

    /// For the byte that was read last.
    pub fn invalid<T>(&self, what: &'static str, byte: u8) -> Result<T, Fault> {
        Err(Fault::Invalid(what, byte, Pointer { address: self.at.address - 1, ..self.at }))
    }
}
