//! For the tests beside the devices: machines that run small programs.

use crate::{Buttons, Config, GameBoy, Memory, Model};

/// A cartridge of type `board`, with 32 KiB of RAM, that runs `code` and then idles.
///
/// In the code, `put ADDRESS, VALUE` writes a byte, and `keep ADDRESS` adds one to the results. Each interrupt's
/// handler adds its vector to them.
pub fn rom(board: u8, is_color: bool, code: &str) -> Vec<u8> {
    let source = format!(
        "MACRO put\nld a, \\2\nld [\\1], a\nENDM\nMACRO keep\nld a, [\\1]\nld [hli], a\nENDM\n\
         MACRO wait_for_line\nldh a, [$FF44]\ncp \\1\njr nz, @ - 4\nENDM\n\
         SECTION \"Vectors\", ROM0[$40]\nFOR N, 5\nld [hl], $40 + 8 * N\ninc hl\nreti\nds 4\nENDR\n\
         SECTION \"Header\", ROM0[$100]\njp Start\nds $134 - @, 0\ndb \"TEST\"\nds $143 - @, 0\n\
         db {}, 0, 0, 0, {board}, 0, 3\nds $150 - @, 0\nStart:\nld hl, $C000\n{code}\njr @\n",
        u8::from(is_color) << 7
    );
    nineisles_assembler::build(&source).unwrap_or_else(|error| panic!("{error}")).rom
}

pub fn power_on(model: Model, rom: &[u8]) -> GameBoy {
    GameBoy::new(rom, Config { model: Some(model), ..Config::default() }).unwrap()
}

pub fn run_frames(machine: &mut GameBoy, frames: usize) {
    for _ in 0..frames {
        machine.run_frame(Buttons::NONE);
    }
}

/// A machine that has run `code` for a few frames, in colour mode if the model has one.
pub fn run(model: Model, code: &str) -> GameBoy {
    let mut machine = power_on(model, &rom(0x1B, model == Model::Cgb, code));
    run_frames(&mut machine, 5);
    machine
}

/// The first bytes that `code` keeps.
pub fn results<const N: usize>(model: Model, code: &str) -> [u8; N] {
    *run(model, code).memory(Memory::Work).first_chunk().unwrap()
}
