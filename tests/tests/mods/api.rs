//! What each part of the API does.

use std::{borrow::Cow, fs};

use nineisles_gameboy::{Buttons, Config};
use nineisles_pirate::LoadedGame;
use nineisles_runtime::{Pad, Purpose, Report};
use nineisles_tests::{cartridge, image::Image, outside};
use nineisles_voyage::Symbols;

use crate::Bench;

fn printed(source: &str, frames: usize) -> Vec<String> {
    Bench::with(source).printed(frames)
}

#[test]
fn events_come_in_order() {
    let source = "for _, name in ipairs({ 'unload', 'draw', 'frame', 'button', 'start', 'state_load', 'reset' }) do
        emu.on(name, function(...) print(name, ...) end) end";
    let mut bench = Bench::with(source);
    bench.game.run_frame(Pad::named("r2").unwrap());
    assert_eq!(bench.printed(0), ["start", "button\tr2", "frame", "draw"]);
    let mut state = vec![0; bench.game.state_size()];
    bench.game.save_state(&mut state, Purpose::User);
    bench.game.reset();
    assert_eq!(bench.printed(1), ["reset", "frame", "draw"]);
    bench.game.load_state(&state, Purpose::User).unwrap();
    assert_eq!(bench.printed(1), ["state_load", "frame", "draw"]);
    bench.game.close();
    assert_eq!(bench.printed(0), ["unload"]);
}

#[test]
fn memory_is_little_endian_and_takes_numbers_labels_banks_and_domains() {
    let source =
        "memory.write32(0xC000, 0x12345678) print(memory.read8(0xC000), memory.read16(0xC001), memory.read32(0xE000))
        memory.write8('wSeed', -1) memory.write16(0xFF80, 6 / 2) print(memory.read8('wSeed'), memory.read16(0xFF80 / 1))
        memory.write8('sFog', 9) print(memory.read8('sFog'), memory.read8(0xA000), memory.read(0x134, 4))
        memory.write(memory.at(2, 0xA001), 'ab') print(memory.read_domain('sram', 0x4001, 2), memory.size('sram'))
        print(memory.read8(memory.symbol('wSeed') + 0), memory.symbol('nothing'), memory.bank(0x4000))";
    assert_eq!(printed(source, 0), ["120\t13398\t305419896", "255\t3", "9\t255\tNINE", "ab\t32768", "255\tnil\t1"]);
}

#[test]
fn hooks_see_reads_writes_and_instructions_by_the_labels_of_any_rom() {
    let rom = cartridge(0x1B, false, "ld a, 7\nld [$C001], a\nld b, 1\nld a, [$C001]\nld a, b\nld [$C005], a\njr @");
    let game = LoadedGame::new(Some(&rom), Config::default()).unwrap();
    game.cartridge().offer_labels(Cow::Owned(Symbols::parse("00:0157 Fetch\n00:c000 wPair\n")));
    let source = "memory.on_write('wPair', function(at, value) print('write', at, value) end, 2)
        memory.on_read(0xC001, function(at, value) print('read', at, value) end)
        memory.on_execute('Fetch', function(at) print('run', at, emu.registers().b) emu.set_register('b', 5) end)
        emu.on('start', function() print(memory.read8(0xC005)) end)";
    let lines = Bench::start(game, &[("test.lua", source.as_bytes())]).printed(2);
    assert_eq!(lines, ["write\t49153\t7", "run\t343\t1", "read\t49153\t7", "5"]);
}

#[test]
fn overridden_buttons_last_one_frame() {
    let source = "emu.on('frame', function()
        if emu.frames() == 30 then input.hold('A', 'up') input.release('b') end
        if emu.frames() > 29 then print(memory.read8('hHeld'), input.held('b')) end end)";
    let mut bench = Bench::with(source);
    (0..32).for_each(|_| bench.game.run_frame(Buttons::B));
    assert_eq!(bench.printed(0), ["2\ttrue", "65\ttrue", "2\ttrue"]);
}

#[test]
fn drawing_is_clipped_and_stays_out_of_screenshots() {
    let dot = fs::read(format!("{}/docs/images/home.png", crate::ROOT)).unwrap();
    let source = "emu.on('draw', function()
        gui.fill(-5, -5, 1e9, 15, 0x102030) gui.line(0, 20, 1e9, 20, 'red') gui.pixel(3, 30, 0x010203) gui.pixel(160, 0)
        gui.rect(10, 40, 5, 5, 'blue') gui.circle(50, 50, 3, 'gold') gui.text(100, 60, 'Ahoy', 'green')
        emu.screenshot('shots/a.png') end)";
    let mut bench = Bench::with(source);
    bench.printed(1);
    let picture = bench.game.with_picture(Clone::clone);
    let found = [picture[9][159], picture[20][159], picture[30][3], picture[44][14], picture[50][50]];
    assert_eq!(found, [0x102030, 0xF05040, 0x010203, 0x4890F0, 0xF8C830]);
    assert!(picture[42][12] != 0x4890F0 && picture.pixels()[60 * 160..67 * 160].contains(&0x58D858));
    let shot = bench.folder.path().join("saves/mods/test/shots/a.png");
    assert!(!Image::read(&shot).pixels.contains(&0x102030));

    let source = b"emu.on('draw', function() gui.image(0, 1, 'small.png') end) emu.on('draw', function() gui.image(0, 0, 'big.png') end)";
    let files = [("m/main.lua", &source[..]), ("m/small.png", &fs::read(&shot).unwrap()), ("m/big.png", &dot)];
    let mut bench = Bench::start(LoadedGame::new(None, Config::default()).unwrap(), &files);
    assert!(bench.failure().contains("big.png: an image can be at most 512"));
}

#[test]
fn a_panel_fits_its_lines_and_a_guarded_handler_waits_for_its_key() {
    let source = "emu.on('frame', function() state.is_shown = emu.frames() == 2 end)
        emu.on('draw', function() print(emu.frames()) gui.panel(10, 10, 60, '{red}A\\t{large}{blue}B\\n{odd') end, 'is_shown')";
    let mut bench = Bench::with(source);
    assert_eq!(bench.printed(2), ["2"]);
    let picture = bench.game.with_picture(Clone::clone);
    let has = |color, columns: std::ops::Range<usize>| (12..20).any(|y| picture[y][columns.clone()].contains(&color));
    assert!(has(0xF05040, 12..16) && has(0x4890F0, 60..68) && !has(0xF05040, 17..70));
    assert!(picture[28][10] == picture[10][69] && picture[29][10] != picture[10][69] && bench.printed(3).is_empty());
}

#[test]
fn storage_lasts_and_a_mod_reads_its_own_writes() {
    let source = "storage.set('Key', { a = { 1.5, true }, [3] = 'x' }) storage.set('key', 2) storage.write('a/b.txt', 'one')
        storage.append('a/b.txt', ' two') storage.write('gone', '') storage.remove('gone')
        print(storage.get('Key').a[1], storage.get('key'), storage.get('none'), storage.read('a/b.txt'), table.concat(storage.list()))";
    let mut bench = Bench::with(source);
    assert_eq!(bench.printed(1), ["1.5\t2\tnil\tone two\ta/b.txt"]);
    assert_eq!(fs::read(bench.folder.path().join("saves/mods/test/a/b.txt")).unwrap(), b"one two");
}

#[test]
fn require_loads_each_file_of_the_folder_once_however_it_was_saved() {
    let files: [(&str, &[u8]); 2] = [
        ("Zoë's mod/MAIN.LUA", b"\xEF\xBB\xBF-- Game : nine isles \r\nprint(require('lib.sum')(1, 2), require 'lib.sum' == require 'lib/sum')\r\n"),
        ("Zoë's mod/lib/sum.lua", b"\xEF\xBB\xBFprint('once')\r\nreturn function(a, b) return a + b end"),
    ];
    assert_eq!(Bench::start(LoadedGame::new(None, Config::default()).unwrap(), &files).printed(0), ["once", "3\ttrue"]);
}

#[test]
fn a_mod_for_another_game_or_that_is_off_does_not_run() {
    assert!(printed("-- game: TETRIS\nprint(1)", 1).is_empty() && printed("-- default: off\nprint(1)", 1).is_empty());
}

#[test]
fn the_voyage_and_its_chart_are_read_and_written_by_name() {
    let source = "game.set('gold', 1234) game.set('rum', 999)
        local voyage = game.voyage() local x, y = voyage.cell.x, voyage.cell.y
        print(game.seed(), game.slot(), game.screen(), voyage.gold, voyage.cargo[1], game.ship().hull, game.ship(1))
        print(chart.cell(x, y), chart.cell(5, 5), chart.cell(-1, 0), chart.reveal(0, 0), chart.prices(x, y).rum.buy > 0)
        print(chart.reveal(chart.goal()), game.isle_name(1), game.parse_seed(' $c0de-5ea5'))
        game.on('voyage_start', function(...) print(game.seed(), ...) end) game.start('c0de5ea5', 2, true)";
    assert_eq!(
        Bench::at_sea(source).printed(200),
        [
            "00000001\t1\tsea\t1234\t20\t40\tnil",
            "port\tnil\tnil\tedge\ttrue",
            "isle\tGull Rock\tC0DE5EA5\tnil",
            "00000001\t1\tfalse",
            "C0DE5EA5\t2\ttrue"
        ]
    );
}

const COUNT_EVENTS: &str = "local warps, objects, lines = 0, 0, 0
    state.group = 0
    emu.on('frame', function()
      state.group = state.group + 1
      local count = game.maps()[state.group]
      for number = 1, count or 0 do
        local map = game.map(state.group, number)
        warps, objects = warps + #map.warps, objects + #map.objects
        if map.objects[1] and map.objects[1].script then lines = lines + #game.script(map.objects[1].script) end
      end
      if state.group == 40 then print(warps, objects, lines > 0) end
    end)";

#[test]
fn maps_are_those_of_the_decoder() {
    let check = |rom: &[u8]| {
        let book = nineisles_mapscript::Book::read(rom).unwrap();
        let [warps, objects] =
            book.maps.values().fold([0, 0], |[a, b], map| [a + map.warps.len(), b + map.objects.len()]);
        let mut bench =
            Bench::start(LoadedGame::new(Some(rom), Config::default()).unwrap(), &[("a.lua", COUNT_EVENTS.as_bytes())]);
        assert_eq!(bench.printed(40), [format!("{warps}\t{objects}\ttrue")]);
    };
    check(nineisles_voyage::CARTRIDGE.rom);
    outside::suite("pokegold/pokegold.gbc").into_iter().for_each(|path| check(&fs::read(path).unwrap()));
}

#[test]
fn a_script_is_replaced_and_a_bad_one_is_refused_with_its_line() {
    let source = "game.replace('Common_Boulder', 'inscription \"Mine now.\"')
        emu.on('start', function()
          local jump = game.script({ bank = 0, address = memory.symbol('Common_Boulder') & 0xFFFF })[1]
          print(jump, game.script({ bank = 24, address = 0x4000 })[1]) end)";
    assert_eq!(printed(source, 1), ["farsjump 18:4000\tjumptext \"Mine now.<DONE>\""]);
    assert!(Bench::with("game.replace('Common_Boulder', 'end\\nnonsense 1')").failure().contains("Common_Boulder:2"));
    assert!(Bench::with("game.replace('wGold', 'end')").failure().contains("no room or script"));
}

#[test]
fn mistakes_are_named_with_their_line() {
    for (source, message) in [
        ("\nprint(", "test.lua:2: unexpected symbol near <eof>"),
        (
            "emu.on('frame', function()\nlocal x = nil + 1 end)",
            "test.lua:2: attempt to perform arithmetic on a nil value",
        ),
        ("emu.on('fram', print)", "test.lua:1: there is no event \"fram\"; they are start, frame,"),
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
        (
            "emu.on('frame', function() emu.on('draw', print) end)",
            "test.lua:1: emu.on must be called while the mod loads",
        ),
        ("gui.text(0, 0, 'early')", "test.lua:1: there is no picture to draw on yet"),
    ] {
        let failure = Bench::with(source).failure();
        assert!(failure.starts_with(message), "{failure}");
    }
}

#[test]
fn a_file_past_its_limit_is_reported_and_the_mod_goes_on() {
    let source = "emu.on('frame', function() storage.append('log', ('x'):rep(1 << 20)) print(emu.frames()) end)";
    let reports = Bench::with(source).reports(6);
    assert!(reports.iter().any(|report| matches!(report, Report::Problem(cause) if cause.contains("mods/test/log"))));
    assert!(reports.contains(&Report::Printed("6".into())));
}
