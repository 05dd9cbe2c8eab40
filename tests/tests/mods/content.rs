//! What a mod is told as it adds landmarks, rumours and rooms, and what Lua sees of them.

use nineisles_gameboy::Memory;
use nineisles_runtime::Report;
use nineisles_voyage::{CARTRIDGE, Fog, constants as game, symbols_of};

use crate::Bench;

#[test]
fn each_mistake_is_named() {
    for (call, cause) in [
        ("add_landmark('A Very Long Name', 'Wreck', 'end')", "has 1 to 12 letters"),
        ("add_landmark('Café', 'Wreck', 'end')", "cannot print 'é'"),
        ("add_landmark('Inn', 'Tavern', 'end')", "no landmark \"Tavern\"; they are Lighthouse, "),
        ("add_landmark('Inn', 'wreck', 'end\\nnonsense')", "Inn:2"),
        ("add_rumour('isle', 'Hm.')", "one of lair, maelstrom, port, reef, landmark"),
        ("add_rumour('reef', ' ')", "has 1 to 84 letters"),
        ("add_rumour('reef', '{miles} off')", "placeholders are"),
        ("add_rumour('reef', 'By {port}')", "only a rumour of a port"),
        ("add_rumour('reef', ('x'):rep(19))", "6 lines of 18"),
        ("add_rumour('reef', ('{bearing} '):rep(7))", "6 lines of 18"),
        ("add_rumour('reef', 'a\\1b')", "cannot print"),
        ("add_landmark('Inn', 'Wreck', '\\nsjump .gone')", "Inn:2: `.gone` is not defined"),
        ("add_room('GullLanding', 'end')", "no room of a dungeon"),
        ("add_room('UpperWatch', 'room\\nsign 18, 1, Common_Idle')", "room:2: assertion failed: x is from 0 to 9"),
    ] {
        let failure = Bench::with(format!("game.{call}")).failure();
        assert!(failure.starts_with("test.lua:1: ") && failure.contains(cause), "{call}: {failure}");
    }
}

#[test]
fn an_added_room_with_no_way_out_is_reported() {
    let source = r#"game.add_room("LowerQuarry", [[
        room
        REPT 7
            cells "~~~~~~~~~~"
        ENDR
        cells ".~~~~~~~~~"
        door 0, 7, ROOM_ABOVE, 2
        end_room
    ]])"#;
    let reports = format!("{:?}", Bench::with(source).reports(1));
    assert!(reports.contains("the room added as map 4.10 has no way"), "{reports}");
}

#[test]
fn a_piece_past_the_limit_is_reported_and_the_others_stay() {
    let mut bench = Bench::with("for number = 1, 9 do game.add_landmark('Inn ' .. number, 'Wreck', 'end') end");
    assert!(bench.reports(1).contains(&Report::ModFailed("mods can add 8 landmarks".into())));
    let count = usize::from(symbols_of(&CARTRIDGE)["Landmarks_AddedCount"].offset);
    assert_eq!(bench.game.machine().memory(Memory::Rom)[count], game::SPARE_LANDMARKS);
}

#[test]
fn the_chart_names_an_added_landmark() {
    let mut bench = Bench::at_sea(
        "game.add_landmark('Inn', 'Wreck', 'end')
        state.row = 100
        emu.on('frame', function()
          if not chart.is_charted(0, 0) then return end
          state.row = state.row + 1
          for x = 100, 156 do if chart.landmark(x, state.row) == 'Inn' then print('an inn') end end
        end)",
    );
    bench.game.machine().memory_mut(Memory::Save)[..size_of_val(&*Fog::blank().0)].fill(0xFF);
    assert!(bench.printed(56).contains(&"an inn".to_string()));
}
