//! A voyage as the cartridge starts it.

use nineisles_gameboy::{Buttons, Config, GameBoy, Memory};
use nineisles_rom::CARTRIDGE;

use crate::{
    Seed,
    mailbox::{self, Command, Terms},
};

/// The cartridge has booted and started a voyage well within this.
const MAX_FRAMES: usize = 600;

/// The record of a new voyage, as it is in the frame that it starts.
pub fn fresh_record(seed: Seed, terms: Terms) -> Vec<u8> {
    let (mut machine, mut is_sent) = (GameBoy::new(CARTRIDGE.rom, Config::default()).expect("our cartridge"), false);
    let record = (0..MAX_FRAMES).find_map(|_| {
        machine.run_frame(Buttons::NONE);
        let ram = machine.memory_mut(Memory::Work);
        is_sent = is_sent || mailbox::send(ram, Command::Start { slot: 0, seed, is_rolled: false, terms }).is_ok();
        mailbox::live_record(ram).map(|record| record.to_vec())
    });
    record.expect("the cartridge starts a voyage on any seed")
}
