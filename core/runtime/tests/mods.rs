//! The Lua API and its sandbox.

use nineisles_gameboy::{Buttons, Config};
use nineisles_runtime::{Game, Report};

fn game_with(source: impl AsRef<[u8]>) -> Game {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("test.lua"), source).unwrap();
    let mut game = Game::new(None, Config::default()).unwrap();
    game.load_mod(&folder.path().join("test.lua"));
    game
}

fn reports(source: impl AsRef<[u8]>, frames: usize) -> Vec<Report> {
    let mut game = game_with(source);
    (0..frames).for_each(|_| game.run_frame(Buttons::NONE));
    game.take_reports()
}

fn printed(source: &str, frames: usize) -> Vec<String> {
    let text = |report| match report {
        Report::Printed(line) => line,
        Report::ModFailed(cause) => panic!("{cause}"),
    };
    reports(source, frames).into_iter().map(text).collect()
}

fn failure(source: impl AsRef<[u8]>) -> String {
    match reports(source, 3).pop() {
        Some(Report::ModFailed(cause)) => cause,
        other => panic!("it ended with {other:?}"),
    }
}

#[test]
fn frame_callbacks_run_in_order_after_each_frame() {
    let source =
        "local n = 0 emu.on('frame', function() n = n + 1 end) emu.on('frame', function() print('frame', n) end)";
    assert_eq!(printed(source, 2), ["frame\t1", "frame\t2"]);
}

#[test]
fn memory_is_little_endian_and_takes_numbers_and_labels() {
    let source =
        "memory.write32(0xC000, 0x12345678) print(memory.read8(0xC000), memory.read16(0xC001), memory.read32(0xE000))
        memory.write8('wSeed', -1) memory.write16(0xFF80, 6 / 2) print(memory.read8('wSeed'), memory.read16(0xFF80 / 1))
        memory.write8('sFog', 9) print(memory.read8('sFog'), memory.read8(0xA000), string.char(memory.read8(0x134)))";
    assert_eq!(printed(source, 0), ["120\t13398\t305419896", "255\t3", "9\t255\tN"]);
}

#[test]
fn held_buttons_last_one_frame_and_are_in_the_state() {
    let source = "local n = 0 emu.on('frame', function() n = n + 1 if n == 30 then input.hold('A', 'up') end end)";
    let (mut game, mut other) =
        (game_with(source), game_with("emu.on('frame', function() print(memory.read8('hHeld')) end)"));
    (0..30).for_each(|_| game.run_frame(Buttons::NONE));
    let mut state = vec![0; game.state_size()];
    game.save_state(&mut state);
    other.load_state(&state).unwrap();
    (0..2).for_each(|_| other.run_frame(Buttons::B));
    assert_eq!(other.take_reports(), ["67", "2"].map(|held| Report::Printed(held.into())));
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (source, message) in [
        ("\nprint(", "test.lua:2: unexpected symbol near <eof>"),
        (
            "emu.on('frame', function()\nlocal x = nil + 1 end)",
            "test.lua:2: attempt to perform arithmetic on a nil value",
        ),
        ("emu.on('fram', print)", "test.lua:1: there is no event \"fram\"; the only one is \"frame\""),
        (
            "\n\nmemory.read8(0x10000)",
            "test.lua:3: an address is a label or a whole number from 0 to 0xFFFF, not 65536",
        ),
        ("memory.read8()", "test.lua:1: an address is a label or a whole number from 0 to 0xFFFF, not nil"),
        ("memory.write8(0xC000, 256)", "test.lua:1: 256 is not a whole number that fits in 8 bits"),
        (
            "input.hold('x')",
            "test.lua:1: there is no button \"x\"; they are a, b, select, start, right, left, up, down",
        ),
    ] {
        assert_eq!(failure(source), message);
    }
    assert!(failure(b"\x1BLua\x54").contains("binary chunk"));
    assert!(failure(" ".repeat(2 << 20)).contains("at most 1 MiB"));
}

#[test]
fn nothing_reaches_outside() {
    assert_eq!(
        printed("print(io, os, debug, require, package, load, dofile, loadfile, string.dump)", 0),
        [["nil"; 9].join("\t")]
    );
}

#[test]
fn endless_work_stops_the_mod() {
    for source in [
        "while true do end",
        "emu.on('frame', function() while true do end end)",
        "while true do pcall(function() while true do end end) end",
        "xpcall(function() while true do end end, function() while true do end end)",
        "while true do coroutine.resume(coroutine.create(function() while true do end end)) end",
        "coroutine.wrap(function() while true do end end)()",
        "string.rep('', 1e15)",
        "table.move({}, 1, 1e15, 2)",
        "while true do print('x') end",
    ] {
        assert!(failure(source).contains("steps of work in one frame"), "{source}");
    }
    assert!(failure("setmetatable({}, { __gc = function() while true do end end })").contains("__gc"));
    assert!(failure("local s = 'x' while true do s = s .. s end").contains("32 MiB"));
    assert!(failure("local function f() return 1 + f() end f()").starts_with("test.lua"));
}
