//! Damaged states, ROMs, saves and cheat codes give a refusal or a running machine.
//!
//! `NINEISLES_DAMAGE_ROUNDS` runs more than the usual sample.

use nineisles_gameboy::{Buttons, Config, Memory};
use nineisles_pirate::LoadedGame;
use nineisles_runtime::{Game, Purpose};
use rand::{Rng, RngExt, SeedableRng, rngs::Xoshiro256PlusPlus as Random};
use rayon::prelude::*;

use crate::cartridge;

const BOARDS: [u8; 10] = [0x00, 0x03, 0x06, 0x0D, 0x10, 0x13, 0x1E, 0x22, 0xFE, 0xFF];
/// A state's registers lie in its first bytes. Any value is good in the memories after them.
const REGISTERS: usize = 900;

/// Keeps sound, the timer, the mapper and interrupts busy.
const BUSY: &str = "put $FF07, 5\nput $FFFF, $1F\nput $FF41, $48\nput $FF10, $19\nput $FF12, $F1\nput $FF14, $83\n\
                    put $FF21, $F0\nput $FF23, $80\nput $FF1A, $80\nput $FF1E, $87\nput $FF40, $F3\nei\n\
                    .again\nld a, [$A080]\nadd e\nld [$A080], a\nld [$6000], a\nput $FF02, $81\nhalt\njr .again";

/// Calls `trial` with each board's ROM in turn, for each model, and a generator of its own.
fn for_rounds(usual: u64, trial: impl Fn(&[u8], &mut Random) + Sync) {
    let rounds = std::env::var("NINEISLES_DAMAGE_ROUNDS").map_or(usual, |rounds| rounds.parse().unwrap());
    let roms = [false, true].map(|is_color| BOARDS.map(|board| cartridge(board, is_color, BUSY))).concat();
    (0..rounds)
        .into_par_iter()
        .for_each(|round| trial(&roms[round as usize % roms.len()], &mut Random::seed_from_u64(round)));
}

fn runs_on(game: &mut Game, random: &mut Random) {
    (0..2).for_each(|_| game.run_frame(Buttons(random.random())));
}

fn runs_on_and_saves(game: &mut Game, random: &mut Random) {
    runs_on(game, random);
    assert!(game.load_state(&game.whole_state(), Purpose::User).is_ok());
}

#[test]
fn states() {
    for_rounds(8000, |rom, random| {
        let mut game = LoadedGame::new(Some(rom), Config::default()).unwrap();
        runs_on(&mut game, random);
        let (sound, mut damaged) = (game.whole_state(), game.whole_state());
        for _ in 0..random.random_range(1..4) {
            let (at, length, byte) = (random.random_range(..REGISTERS), random.random_range(1..=8), random.random());
            match random.random() {
                true => damaged[at] = byte,
                false => damaged[at..][..length].fill([0, 0xFF, byte][usize::from(byte) % 3]),
            }
        }
        match game.load_state(&damaged, Purpose::User) {
            Ok(()) => runs_on(&mut game, random),
            Err(_) => assert!(game.whole_state() == sound),
        }
    });
}

#[test]
fn roms() {
    for_rounds(2000, |rom, random| {
        let mut noise = vec![0; random.random_range(..100_000usize)];
        random.fill_bytes(&mut noise);
        // Without the opcodes that would end the run at once.
        let ends_run = |byte: &&mut u8| b"\x76\xD3\xDB\xDD\xE3\xE4\xEB\xEC\xED\xF4\xFC\xFD".contains(byte);
        noise.iter_mut().filter(ends_run).for_each(|byte| *byte = 0xE0);
        let kept = [0, 0x150, 0x180, rom.len()][random.random_range(..4usize)];
        noise.iter_mut().zip(&rom[..kept]).for_each(|(to, from)| *to = *from);
        if let Ok(mut game) = LoadedGame::new(Some(&noise), Config::default()) {
            runs_on_and_saves(&mut game, random);
        }
    });
}

#[test]
fn saves_and_clock_files() {
    for_rounds(1000, |rom, random| {
        let (mut game, mut clock_file) = (LoadedGame::new(Some(rom), Config::default()).unwrap(), [0xFF; 48]);
        let length = random.random_range(..=clock_file.len());
        random.fill_bytes(&mut clock_file[..length]);
        if random.random() {
            random.fill_bytes(game.machine().memory_mut(Memory::Battery));
        }
        game.machine().adopt_save(&clock_file, random.random());
        runs_on_and_saves(&mut game, random);
        game.machine().store_clock(random.random());
    });
}

#[test]
fn cheats() {
    let letters: Vec<char> = "0123456789ABCDEFfffFFF-+ é".chars().collect();
    for_rounds(1000, |rom, random| {
        let mut game = LoadedGame::new(Some(rom), Config::default()).unwrap();
        for _ in 0..20 {
            let code: String =
                (0..random.random_range(4..12)).map(|_| letters[random.random_range(..letters.len())]).collect();
            game.add_cheats(&code).ok();
        }
        runs_on_and_saves(&mut game, random);
        game.clear_cheats();
        assert!(game.machine().memory(Memory::Rom) == rom);
    });
}
