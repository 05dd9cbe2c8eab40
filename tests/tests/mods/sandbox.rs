//! A mod can reach nothing outside, cannot hold the game up, and does the same on every run.

use std::time::Duration;

use cpu_time::ThreadTime;
use nineisles_gameboy::{Buttons, Config};
use nineisles_pirate::LoadedGame;
use nineisles_runtime::Report;
use nineisles_tests::excesses::EXCESSES;
use proptest::{prelude::*, test_runner::RngSeed};

use crate::Bench;

#[test]
fn nothing_reaches_outside() {
    let source = "print(io, os, debug, package, load, dofile, loadfile, string.dump, collectgarbage, core)";
    assert_eq!(Bench::with(source).printed(0), [["nil"; 10].join("\t")]);
    assert!(Bench::with(b"\x1BLua\x54").failure().contains("binary chunk"));
    assert!(Bench::with(" ".repeat(2 << 20)).failure().contains("at most 1 MiB"));
}

#[test]
fn each_excess_stops_only_its_own_mod_with_the_file_and_the_cause() {
    for (source, cause) in EXCESSES {
        let bad = format!("emu.on('frame', function() ;{source} end)");
        let files = [("bad.lua", bad.as_bytes()), ("good.lua", b"emu.on('frame', function() print(emu.frames()) end)")];
        let start = ThreadTime::now();
        let reports = Bench::start(LoadedGame::new(None, Config::default()).unwrap(), &files).reports(2);
        let failures: Vec<_> = reports.iter().filter(|report| matches!(report, Report::ModFailed(_))).collect();
        let is_named =
            matches!(failures[..], [Report::ModFailed(text)] if text.starts_with("bad.lua:") && text.contains(cause));
        assert!(is_named && reports.contains(&Report::Printed("2".into())), "{source}: {failures:?}");
        // This only tells an escape from a stop. The benchmark has the time that a stop takes.
        assert!(start.elapsed() < Duration::from_secs(20), "{source}");
    }
}

#[test]
fn a_link_cannot_lead_out_of_a_mods_folder() {
    let source = b"emu.on('frame', function() require('link') end)";
    let mut bench =
        Bench::start(LoadedGame::new(None, Config::default()).unwrap(), &[("m/main.lua", source), ("secret.txt", b"")]);
    let mods = bench.folder.path().join("mods");
    std::os::unix::fs::symlink(mods.join("secret.txt"), mods.join("m/link.lua")).unwrap();
    assert!(bench.failure().contains("leaves the mod's folder"));
}

#[test]
fn what_stock_lua_leaves_to_chance_is_fixed() {
    let source = "local keys = {} for key in pairs({ b = 1, a = 1, [2] = 1, [true] = 1, [-1.5] = 1 }) do keys[#keys + 1] = tostring(key) end
        local list = {} for i = 1, 200 do list[i] = i end table.sort(list, function(a, b) return a % 2 < b % 2 end)
        print(table.concat(keys, ' '), list[1], list[100], list[101], tostring({}), ('%s'):format(print), math.random(1 << 40))";
    let lines = Bench::with(source).printed(0);
    assert!(lines[0].starts_with("-1.5 2 a b true\t2\t200\t1\ttable\tfunction\t"), "{lines:?}");
    assert_eq!(lines, Bench::with(source).printed(0));
}

#[test]
fn running_a_frame_twice_finds_a_mod_that_keeps_a_local() {
    let culprit = |counter: &str| {
        let mut bench = Bench::with(format!(
            "local own = {{}} emu.on('draw', function() {counter}.n = ({counter}.n or 0) + 1 gui.text(0, 0, {counter}.n) end)"
        ));
        (0..5).find_map(|_| bench.game.run_frame_twice(Buttons::NONE))
    };
    assert_eq!([culprit("own"), culprit("state")], [Some("test.lua".into()), None]);
}

/// Prints what each of the pattern functions makes of each pair of `cases`.
const TRY_PATTERNS: &str = "local function show(ok, ...) return ok and table.concat({ ... }, '|', 1, select('#', ...) > 0 and (...) and select('#', ...) or 0) or 'error' end
    for index = 1, #cases, 2 do
      local text, pattern = cases[index], cases[index + 1]
      local function each() local all = {} for a, b in text:gmatch(pattern) do all[#all + 1] = a .. (b or '') end return table.concat(all, ',') end
      print(show(pcall(string.find, text, pattern, 2)) .. ' ' .. show(pcall(string.match, text, pattern)) .. ' '
        .. show(pcall(string.gsub, text, pattern, '<%1>')) .. ' ' .. show(pcall(each)))
    end";

proptest! {
    #![proptest_config(ProptestConfig { cases: 30, max_shrink_iters: 0, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn patterns_match_as_in_stock_lua(
        cases in prop::collection::vec(("[ab1 ()]{0,8}", r"\^?(a|b|\.|%d|%S|\[ab\]|\[\^a-b\]|\(|\)|\(\)|\*|\+|-|\?|%b\(\)|%f\[a\]|%1|\$){0,6}"), 200)
    ) {
        let list: String = cases.iter().map(|(text, pattern)| format!("{text:?}, {pattern:?}, ")).collect();
        let source = format!("local cases = {{ {list} }} {TRY_PATTERNS}");
        let stock = format!("local lines = {{}} local function print(line) lines[#lines + 1] = line end {source} return lines");
        let expected: Vec<String> = mlua::Lua::new().load(stock).eval().unwrap();
        for ((line, expected), case) in Bench::with(source).printed(0).iter().zip(&expected).zip(&cases) {
            // Stock Lua overlooks a malformed capture that is not used.
            prop_assert!(line == expected || [line, expected].iter().all(|line| line.contains("error")), "{case:?}: {line}");
        }
    }
}
