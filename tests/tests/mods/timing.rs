//! Who may work the timer, and what a runner can do with it.

use std::{io::Read, net::TcpListener};

use nineisles_runtime::Pad;
use nineisles_tests::{
    cartridge,
    games::{replay_at, verify},
};

use crate::{
    Bench, files_in,
    player::{Order, Player},
    speedrun::{BY_BUTTON, SPLITS, best_splits},
    write,
};

/// L starts a run of three segments, R splits, and the other buttons are named here.
const CORRECTING: &str = "local actions = { r = timer.split, y = timer.undo_split, l2 = timer.skip_split,
      r2 = timer.pause, r3 = timer.resume, l = function() timer.start({ category = 'C', segments = { 'a', 'b', 'c' } }) end }
    emu.on('button', function(button) if actions[button] then actions[button]() end end)
    emu.on('draw', function() gui.pixel(0, 0, select(3, timer.best('C')) or 0) end)";

#[test]
fn only_the_mod_that_started_a_run_can_change_it() {
    let intruder =
        "emu.on('frame', function() print(timer.split(), timer.skip_split(), timer.pause(), timer.reset()) end)";
    let game = nineisles_pirate::LoadedGame::new(None, Default::default()).unwrap();
    let mut bench = Bench::start(game, &[("a.lua", BY_BUTTON.as_bytes()), ("b.lua", intruder.as_bytes())]);
    bench.game.run_frame(Pad::L);
    assert_eq!(bench.printed(1), ["false\tfalse\tfalse\tfalse"; 2]);
    assert!(bench.game.run().is_some_and(|run| run.splits.is_empty() && run.is_clean()));
}

#[test]
fn a_mod_cannot_time_a_seed_its_own_way() {
    let source =
        "emu.on('start', function() timer.start({ category = game.seed(), segments = { 'a' } }) timer.split() end)";
    let mut bench = Bench::at_sea(source);
    bench.printed(2);
    assert!(!bench.game.run().unwrap().is_clean() && !bench.folder.path().join("saves/splits").exists());
}

#[test]
fn splits_are_undone_and_skipped_and_paused_frames_do_not_count() {
    let mut player = Player::new(Order::RunAhead, &[("run.lua", CORRECTING)]);
    player.press("l r y r r2 b b r3 r r");
    player.wait_until("the sum of best was known", |player| player.step(0)[0] == 24);
    player.press("l l2 r l2 r");
    player.wait_until("the skipped split counted", |player| player.step(0)[0] == 12);
    let (splits, replays) = (player.path("splits/Nine Isles/C.lss"), player.path("replays/Nine Isles"));
    let _folder = player.quit();
    assert_eq!(best_splits(&splits), [8, 16]);
    let times = |path| {
        let verdict = verify(replay_at(path).unwrap(), None).unwrap();
        (verdict.splits.iter().map(|split| split.1.map(|time| time.game)).collect::<Vec<_>>(), verdict.time.real)
    };
    let mut runs: Vec<_> = files_in(&replays).iter().map(|path| times(path)).collect();
    runs.sort();
    assert_eq!(runs, [(vec![None, Some(8), Some(16)], 16), (vec![Some(12), Some(20), Some(24)], 36)]);
}

#[test]
fn mods_hear_of_a_split_in_its_own_frame() {
    let mut bench = Bench::with(format!(
        "{BY_BUTTON} emu.on('timer', function() print(emu.frames(), (select(2, timer.now()))) end)"
    ));
    [Pad::L, Pad(0), Pad::R].into_iter().for_each(|pad| bench.game.run_frame(pad));
    assert_eq!(bench.printed(5), ["1\t0", "3\t1"]);
}

#[test]
fn livesplit_hears_nothing_more_of_a_run_that_has_become_practice() {
    let (server, folder) = (TcpListener::bind("127.0.0.1:0").unwrap(), tempfile::tempdir().unwrap());
    let preferences = format!(r#"{{ "livesplit": true, "livesplit_host": "{}" }}"#, server.local_addr().unwrap());
    write(folder.path().join("nineisles/menu.json"), preferences);
    write(folder.path().join("nineisles/mods/run.lua"), BY_BUTTON);
    let mut player = Player::open(Order::Plain, folder.into(), None, &[]);
    player.press("l r");
    player.core.set_cheats(&["0100FFDF"]);
    player.press("r l r");
    let splits = player.path(SPLITS);
    let _folder = player.quit();
    let mut heard = String::new();
    server.accept().unwrap().0.read_to_string(&mut heard).unwrap();
    assert!(
        heard.ends_with("split\r\nreset\r\n") && heard.matches("split").count() == 1 && !splits.exists(),
        "{heard}"
    );
}

#[test]
fn an_autosplitter_can_be_allowed_in_race_mode_and_the_replay_names_it() {
    let (rom, folder) = (cartridge(0, false, "jr @"), tempfile::tempdir().unwrap());
    write(folder.path().join("nineisles/mods/auto.lua"), BY_BUTTON);
    write(folder.path().join("nineisles/mods/other.lua"), "emu.on('draw', function() gui.pixel(1, 0, 1) end)");
    let mut player = Player::open(Order::Plain, folder.into(), Some(&rom), &[]);
    player.press("x up up up a up up a a x  x down a down down down down a x  l r r");
    assert!(player.step(0)[1] != 1);
    let replays = player.path("replays");
    let _folder = player.quit();
    let path = files_in(&replays.read_dir().unwrap().next().unwrap().unwrap().path()).remove(0);
    let verdict = verify(replay_at(&path).unwrap(), Some(&rom)).unwrap();
    assert!(verdict.other_mods == ["auto"] && verdict.practice.is_none() && verdict.is_finished);
    assert!(verify(replay_at(&path).unwrap(), None).is_err_and(|cause| cause.contains("give that file too")));
}
