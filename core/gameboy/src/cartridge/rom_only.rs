//! A board with no mapper: 32 KiB of ROM, and perhaps one bank of RAM. Pan Docs, "No MBC".

use super::{
    controller::{Banks, Controller},
    header::Header,
};
use crate::clock::Dot;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct RomOnly;

impl Controller for RomOnly {
    fn write(&mut self, _: &Header, _: u16, _: u8, _: Dot) {}

    fn banks(&self, _: &Header) -> Banks {
        Banks::new(1u8, Some(0))
    }

    fn register_writes(&self) -> Vec<(u16, u8)> {
        Vec::new()
    }
}
