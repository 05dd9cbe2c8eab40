//! Cartridge boards, and ROMs that are not quite right.

use nineisles_gameboy::{Address, Buttons, Config, GameBoy, MAX_ROM_SIZE, Memory};

use crate::{cartridge, run};

#[test]
fn each_mapper_switches_rom_and_ram_banks() {
    let code = "put $0000, $0A\nput $6000, 1\nput $2000, 5\nput $4000, 2\nld a, [$4000]\nld [$A001], a\n\
                put $0000, 0\nput $A001, 1\njr @\nSECTION \"Far\", ROMX, BANK[5]\ndb 55";
    for board in [0x03, 0x13, 0x1B, 0x1E] {
        let mut machine = run(&cartridge(board, false, code), 1);
        assert_eq!(machine.memory(Memory::Save)[0x4001], 55, "board {board:02X}");
        assert_eq!(machine.peek(Address { bank: Some(2), offset: 0xA001 }), 55);
        assert_eq!(machine.peek(0xA001.into()), 0xFF, "the RAM is closed");
        machine.reset();
        assert_eq!(machine.memory(Memory::Save)[0x4001], 55, "a reset keeps it");
    }
}

#[test]
fn only_a_rumble_board_has_a_motor() {
    assert_eq!(
        [0x1B, 0x1E].map(|board| run(&cartridge(board, false, "put $4000, 8\njr @"), 2).is_rumbling()),
        [false, true]
    );
}

#[test]
fn a_short_last_bank_is_padded_and_the_headers_size_is_ignored() {
    let mut rom = cartridge(0x1B, false, "put $2000, 2\njr @\nSECTION \"Far\", ROMX, BANK[2]\ndb 22");
    rom.truncate(0x8001);
    rom[0x148] = 0;
    let mut machine = run(&rom, 1);
    assert_eq!([0x4000, 0x4001].map(|address| machine.peek(address.into())), [22, 0xFF]);
}

#[test]
fn bad_roms_are_refused_by_their_fault() {
    let refusal = |rom: &[u8]| GameBoy::new(rom, Config::default()).err().unwrap().to_string();
    assert!(refusal(&[]).contains("0 bytes"));
    assert!(refusal(&vec![0; MAX_ROM_SIZE + 1]).contains("larger than 8 MiB"));
    assert!(refusal(&cartridge(0x20, false, "")).contains("MBC6"));
    assert!(refusal(&cartridge(0x77, false, "")).contains("$77"));
}

#[test]
fn random_bytes_run_without_harm() {
    use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
    for seed in 0..300 {
        let mut rom = vec![0; 0x150 + seed * 211];
        Xoshiro256PlusPlus::seed_from_u64(seed as u64).fill_bytes(&mut rom);
        // Without the opcodes that would end the run at once.
        rom.iter_mut()
            .filter(|byte| b"\x10\x76\xD3\xDB\xDD\xE3\xE4\xEB\xEC\xED\xF4\xFC\xFD".contains(byte))
            .for_each(|byte| *byte = 0xE0);
        rom[0x147] = [0x00, 0x03, 0x10, 0x1E][seed % 4];
        let mut machine = run(&rom, 5);
        machine.run_frame(Buttons(seed as u8));
        assert_eq!(machine.load_state(&nineisles_tests::twins::state_of(&machine)), Ok(()), "seed {seed}");
    }
}
