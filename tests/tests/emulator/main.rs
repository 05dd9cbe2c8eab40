//! The emulator, on small programs assembled here.

mod boards;
mod damage;
mod random_programs;
mod sound;
mod states;

use nineisles_gameboy::{Buttons, Config, GameBoy};
use nineisles_tests::cartridge;

fn run(rom: &[u8], frames: usize) -> GameBoy {
    let mut machine = GameBoy::new(rom, Config::default()).unwrap();
    (0..frames).for_each(|_| machine.run_frame(Buttons::NONE));
    machine
}
