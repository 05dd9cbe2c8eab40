//! The lint of clues, and of what is laid over a world.

use nineisles_voyage::{Atlas, CARTRIDGE, Seed, TileMap, constants as game, lint, symbols_of};

fn offset_of(label: &str) -> usize {
    let address = symbols_of(&CARTRIDGE)[label];
    usize::from(address.bank.unwrap_or(0)) * 0x4000 + usize::from(address.offset) % 0x4000
}

/// The cartridge, with `code` in place of the first call of `callee` from `label` on.
fn patched(label: &str, callee: &str, code: [u8; 3]) -> Vec<u8> {
    let (mut rom, [low, high]) = (CARTRIDGE.rom.to_vec(), symbols_of(&CARTRIDGE)[callee].offset.to_le_bytes());
    let routine = &mut rom[offset_of(label)..];
    let call = routine.windows(3).position(|bytes| bytes == [0xCD, low, high]).unwrap();
    routine[call..][..3].copy_from_slice(&code);
    rom
}

#[test]
fn the_lint_passes_the_cartridge_and_catches_one_that_lies_or_says_too_little() {
    let (atlas, map) = Atlas::survey_dressed(Seed(3));
    let waters = lint::waters_of(&atlas, &map).unwrap();
    assert_eq!(lint::faults_afloat(&atlas, Some(&waters)), [""; 0]);
    let proof = lint::prove_clues(CARTRIDGE.rom, &atlas, &waters);
    assert_eq!(proof.faults, [""; 0]);
    assert!(proof.clues > 10_000 && (1..=lint::FEW_CELLS).contains(&proof.cells_left));

    let has_fault = |rom: &[u8], words: &str| {
        let faults = lint::prove_clues(rom, &atlas, &waters).faults;
        assert!(faults.iter().any(|fault| fault.contains(words)), "{words}: {faults:?}");
    };
    // `ld a, 9`: every ring is nine leagues wide.
    has_fault(&patched("Clues_Add.measure", "Math_Distance", [0x3E, 9, 0]), "(Ring) to isle 9 from 128,128 is false");
    // `scf` and `ret`: every clue admits every cell.
    let mut vague = CARTRIDGE.rom.to_vec();
    vague[offset_of("Clue_Admits")..][..2].copy_from_slice(&[0x37, 0xC9]);
    has_fault(&vague, "three clues that cost no gold leave");
    // The mask of `Quest_IsSeen`: no place tells of an isle that has been robbed.
    let mut cowed = CARTRIDGE.rom.to_vec();
    cowed[offset_of("Quest_IsSeen") + 4] |= 1 << game::ISLE_ROBBED;
    has_fault(&cowed, "once Crake has robbed");
}

#[test]
fn the_tiles_that_the_lint_floods_have_the_landmarks_in_the_way() {
    let (solid, seed) = (TileMap::solid_tiles(), Seed(3));
    let count = |map: TileMap| map.rows.as_flattened().iter().filter(|&&tile| solid[usize::from(tile)]).count();
    assert!(count(Atlas::survey_dressed(seed).1) > count(Atlas::survey_with_tiles(seed).1) + 1000);
}
