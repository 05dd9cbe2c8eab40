//! The pieces that are in the running cartridge.

use nineisles_gameboy::{GameBoy, Memory};
use nineisles_voyage::{CARTRIDGE, ModdedRom};

use super::{
    draft::{Draft, Patch},
    piece::Piece,
};

#[derive(Default)]
pub struct Installed {
    pieces: Vec<Piece>,
    patches: Vec<Patch>,
    checksum: u32,
    rom: ModdedRom,
}

impl Installed {
    /// The checksum of the patches, which is 0 for the cartridge as it was made.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    /// It has the pieces, and no cheats.
    pub fn rom(&self) -> ModdedRom {
        self.rom.clone()
    }

    /// Makes these the only pieces. Returns the causes for those that are left out, for want of room.
    pub fn apply(&mut self, machine: &mut GameBoy, pieces: Vec<Piece>) -> Vec<String> {
        if pieces == self.pieces {
            return vec![];
        }
        let (rom, mut draft) = (machine.memory_mut(Memory::Rom), Draft::new());
        for (offset, bytes) in &self.patches {
            rom[*offset..][..bytes.len()].copy_from_slice(&CARTRIDGE.rom[*offset..][..bytes.len()]);
        }
        let refusals = pieces.iter().filter_map(|piece| piece.put_into(&mut draft).err()).collect();
        for (offset, bytes) in &draft.patches {
            rom[*offset..][..bytes.len()].copy_from_slice(bytes);
        }
        let checksum = crc32fast::hash(&draft.patches.iter().flat_map(|patch| patch.1.clone()).collect::<Vec<_>>());
        *self = Installed { pieces, patches: draft.patches, checksum, rom: draft.rom.into() };
        refusals
    }
}
