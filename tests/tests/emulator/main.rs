//! The emulator, on small programs assembled here.

mod boards;
mod random_programs;
mod sound;
mod states;

use nineisles_gameboy::{Buttons, Config, GameBoy};

/// A cartridge of type `board` with 32 KiB of RAM that runs `code`. Interrupts return at once.
fn cartridge(board: u8, is_color: bool, code: &str) -> Vec<u8> {
    let source = format!(
        "MACRO put\nld a, \\2\nld [\\1], a\nENDM\n\
         SECTION \"Vectors\", ROM0[$40]\nREPT 5\ninc e\nreti\nds 6\nENDR\n\
         SECTION \"Header\", ROM0[$100]\njp Start\nds $143 - @, 0\ndb {}, 0, 0, 0, {board}, 0, 3\nds $150 - @, 0\n\
         Start:\n{code}\n",
        u8::from(is_color) << 7
    );
    nineisles_assembler::build(&source).unwrap_or_else(|error| panic!("{error}")).rom
}

fn run(rom: &[u8], frames: usize) -> GameBoy {
    let mut machine = GameBoy::new(rom, Config::default()).unwrap();
    (0..frames).for_each(|_| machine.run_frame(Buttons::NONE));
    machine
}
