//! The bundled memory tools, by gamepad.

use nineisles_gameboy::Memory;

use crate::Stand;

#[test]
fn a_search_finds_the_counter_which_can_then_be_watched_and_changed() {
    let mut stand = Stand::with_bundled("memory_tools");
    stand.printed(10);
    stand.tap("menu a a a menu");
    // Greater, and after more play Changed. Then the one result, whose watch is switched on.
    for presses in ["down down down down down a", "down down down a"] {
        stand.printed(5);
        stand.tap(&format!("menu a a {presses} menu"));
    }
    stand.tap("menu a a down a a");
    let before = stand.game.machine().memory(Memory::Work)[0];
    stand.tap("right right down a");
    assert_eq!(stand.game.machine().memory(Memory::Work)[0], before + 2);
    stand.tap("menu");
    assert_eq!(stand.printed(1), "");
    assert!(stand.picture()[2][..30].contains(&0xFFFFFF) && stand.picture()[1][1] == 0);
}

#[test]
fn a_search_of_32_kib_fits_in_a_frames_work() {
    let mut stand = Stand::with_bundled("memory_tools");
    // The memory is the cartridge's RAM, the size 16 bits, and the test Unchanged. Then the last result is raised.
    stand.tap("menu a a up left up right up up up a up up up a up a right");
    assert_eq!(stand.printed(0), "");
    let save = stand.game.machine().memory(Memory::Save).to_vec();
    assert!(save[0x7FFE] != save[0x7FFD] && save[0x7FFD] == save[0]);
}

#[test]
fn the_hex_view_reaches_a_byte_of_another_memory() {
    let mut stand = Stand::with_bundled("memory_tools");
    stand.game.machine().memory_mut(Memory::High)[65] = 8;
    stand.tap("menu a up a up right down right down right a left");
    assert_eq!((stand.printed(0).as_str(), stand.game.machine().memory(Memory::High)[65]), ("", 7));
}
