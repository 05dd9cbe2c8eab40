//! Addresses, with their banks.

/// A CPU address, in a given bank or in whichever one is switched in.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Address {
    pub bank: Option<u16>,
    pub offset: u16,
}

impl Address {
    /// The same address with the bank that the hardware gives it.
    ///
    /// For a program that switches no banks (`rgblink -t` or `-w`), RGBDS counts `$4000-$7FFF` and `$D000-$DFFF` as
    /// part of bank 0. The hardware has bank 1 there.
    pub(crate) fn normalized(self) -> Self {
        match (self.bank, self.offset) {
            (Some(0), 0x4000..0x8000 | 0xD000..0xE000) => Address { bank: Some(1), ..self },
            _ => self,
        }
    }
}

impl From<u16> for Address {
    fn from(offset: u16) -> Self {
        Address { bank: None, offset }
    }
}
