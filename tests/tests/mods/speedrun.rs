//! The timer, its files and its rules.

use std::{fs, io::Read, net::TcpListener, path::Path};

use livesplit_core::run::parser::livesplit::parse;
use nineisles_autoplay::{Orders, play};
use nineisles_gameboy::{Buttons, Config, FRAMES_PER_SECOND};
use nineisles_host::Places;
use nineisles_pirate::{BUNDLED_MODS, LoadedGame};
use nineisles_runtime::{Game, Purpose};
use nineisles_tests::games::{connect, replay_at, verify};
use nineisles_voyage::{CARTRIDGE, Seed};

use crate::{
    files_in,
    player::{Order, Player},
    write,
};

/// R splits a run of two segments, and L starts it.
pub const BY_BUTTON: &str = "emu.on('button', function(button)
    if button == 'l' then timer.start({ category = 'A <b> & ../c', segments = { '<one>', 'two' } }) end
    if button == 'r' then timer.split() end end)
    emu.on('draw', function() local practice, pauses = timer.conditions() gui.pixel(0, 0, (practice and 256 or 0) + pauses) end)";
pub const SPLITS: &str = "splits/Nine Isles/A %3Cb%3E %26 %2E%2E%2Fc.lss";

pub fn best_splits(path: &Path) -> Vec<u32> {
    let file = parse(&fs::read_to_string(path).unwrap()).unwrap();
    let times = file.segments().iter().filter_map(|segment| segment.personal_best_split_time().game_time);
    times.map(|time| (time.total_seconds() * FRAMES_PER_SECOND).round() as u32).collect()
}

fn splits_of(game: &Game) -> Vec<u32> {
    game.run().unwrap().splits.iter().flatten().map(|time| time.game).collect()
}

#[test]
fn the_bots_run_gives_ten_splits_a_file_and_a_replay_that_verifies() {
    let (folder, mut game) = (tempfile::tempdir().unwrap(), LoadedGame::new(None, Config::default()).unwrap());
    let ghost = Path::new(crate::ROOT).join("scripts/examples/ghost.lua");
    connect(
        &mut game,
        Places {
            bundled_mods: BUNDLED_MODS,
            saves_folder: Some(folder.path().into()),
            mod_files: vec![ghost],
            ..Places::default()
        },
    );
    assert!(play(&mut game, &CARTRIDGE, Orders::on(Seed(0x5EED_0005)), |_, _| ()).won);
    let splits = splits_of(&game);
    game.close();
    assert_eq!(game.take_reports(), []);
    assert_eq!((splits.len(), &splits), (10, &best_splits(&folder.path().join("splits/Nine Isles/5EED0005.lss"))));
    assert_eq!(fs::read(folder.path().join("mods/ghost/5EED0005")).unwrap().len() as u32 / 4, splits[9].div_ceil(20));

    let path = files_in(&folder.path().join("replays/Nine Isles")).pop().unwrap();
    let verdict = verify(replay_at(&path).unwrap(), None).unwrap();
    assert_eq!(verdict.splits.iter().map(|split| split.1.unwrap().game).collect::<Vec<_>>(), splits);
    assert_eq!((verdict.is_finished, verdict.practice, verdict.is_fair_start), (true, None, Some(true)));
    assert_eq!(verdict.other_mods, ["ghost"]);

    let mut altered = replay_at(&path).unwrap();
    altered.inputs[3000..3060].iter_mut().for_each(|input| input.pad = Buttons::LEFT.into());
    assert!(verify(altered, None).is_err_and(|cause| cause.contains("by frame 3300")));
    let mut file = fs::read(&path).unwrap();
    file[1000] ^= 1;
    write(path.clone(), file);
    assert!(replay_at(&path).is_err_and(|cause| cause.contains("altered")));
}

#[test]
fn runs_in_every_order_verify_with_their_menus_and_resets() {
    for order in [Order::Plain, Order::RunAhead, Order::SecondInstance, Order::Preemptive] {
        let mut player = Player::new(order, &[("run.lua", BY_BUTTON)]);
        player.set_sail(0);
        player.press("l down down x a a start x a r");
        player.wait(100);
        if order == Order::Plain {
            player.core.reset();
        }
        player.press("b r");
        let replays = player.path("replays/Nine Isles");
        let _folder = player.quit();
        let [path] = &files_in(&replays)[..] else { panic!("{order:?}") };
        let verdict = verify(replay_at(path).unwrap(), None).unwrap_or_else(|cause| panic!("{order:?}: {cause}"));
        assert!(verdict.practice.is_none() && verdict.pauses >= 1 && verdict.splits.len() == 2, "{order:?}");
    }
}

#[test]
fn an_unfinished_run_verifies_however_it_was_left() {
    let endings: [fn(&mut Player); 5] = [
        |_| (),
        |player| player.press("x down down down a up up a down a"),
        |player| player.set_sail(1),
        |player| player.press("x a a start down a a a down down"),
        |player| {
            let states = [(); 5].map(|()| (player.wait(1), player.core.save()).1);
            player.rewind(&states);
            player.press("left left");
        },
    ];
    for (index, ending) in endings.into_iter().enumerate() {
        let mut player = Player::new(Order::Plain, &[]);
        player.set_sail(0);
        player.press("down down");
        ending(&mut player);
        let replays = player.path("replays/Nine Isles/unfinished");
        let _folder = player.quit();
        assert!(!files_in(&replays).is_empty(), "{index}");
        for path in files_in(&replays) {
            let outcome = verify(replay_at(&path).unwrap(), None);
            assert!(!outcome.unwrap_or_else(|cause| panic!("{index}: {cause}")).is_finished);
        }
    }
}

#[test]
fn each_kind_of_help_makes_a_run_practice_for_good() {
    let helper = |deed| format!("emu.on('button', function(button) if button == 'y' then {deed} end end)");
    fn at_speed(player: &mut Player, throttle: u32) {
        player.core.exchange.throttle = throttle;
        player.wait(1);
        player.core.exchange.throttle = 0;
    }
    type Deed = fn(&mut Player, &[u8]);
    let deeds: [(&str, Deed); 12] = [
        ("", |player, _| player.core.memory(libretro_rs::sys::RETRO_MEMORY_SYSTEM_RAM)[0x1000] ^= 1),
        ("", |player, state| assert!(player.core.restore(state))),
        ("", |player, state| player.rewind(&[state.to_vec()])),
        ("", |player, _| player.press("x a a start down a a a")),
        ("", |player, _| at_speed(player, 1)),
        ("", |player, _| at_speed(player, 2)),
        ("", |player, _| at_speed(player, 3)),
        ("", |player, _| [&["0100FFDF"][..], &[]].into_iter().for_each(|cheats| player.core.set_cheats(cheats))),
        ("chart.reveal(9, 9)", |player, _| player.press("y")),
        ("memory.write8(0xDFFF, 0)", |player, _| player.press("y")),
        ("game.set('gold', 9)", |player, _| player.press("y")),
        ("input.hold('b')", |player, _| player.press("y")),
    ];
    for (index, (source, deed)) in deeds.into_iter().enumerate() {
        let mut player = Player::new(Order::Plain, &[("run.lua", BY_BUTTON), ("helper.lua", &helper(source))]);
        player.set_sail(0);
        player.press("l");
        let state = player.core.save();
        assert!(player.step(0)[0] < 256, "{index}");
        deed(&mut player, &state);
        assert!(player.step(0)[0] >= 256, "{index}");
        assert!(player.core.restore(&state) && player.step(0)[0] >= 256, "{index}");
        player.press("r r l");
        assert!(player.step(0)[0] < 256, "{index}: the next run is clean");
        let path = player.path(SPLITS);
        let _folder = player.quit();
        assert!(best_splits(&path).is_empty(), "{index}");
    }
}

#[test]
fn a_practice_run_that_is_left_by_a_load_sets_no_best_segment() {
    let mut player = Player::new(Order::Plain, &[("run.lua", BY_BUTTON)]);
    let before = player.core.save();
    player.press("l");
    player.core.set_cheats(&["0100FFDF"]);
    player.press("r");
    assert!(player.core.restore(&before));
    let path = player.path(SPLITS);
    let _folder = player.quit();
    assert!(!path.exists());
}

#[test]
fn pauses_are_counted_and_only_a_faster_run_is_the_best() {
    let mut player = Player::new(Order::Plain, &[("run.lua", BY_BUTTON)]);
    for (first, second) in [(20, 20), (10, 40), (25, 5)] {
        player.press("l");
        for frames in [first, second] {
            player.wait(frames - 4);
            player.press("r");
        }
    }
    player.press("l x x");
    let before = player.step(0)[0];
    std::thread::sleep(std::time::Duration::from_millis(600));
    assert!(before >= 1 && player.step(0)[0] == before + 1);
    let path = player.path(SPLITS);
    let _folder = player.quit();
    let file = parse(&fs::read_to_string(&path).unwrap()).unwrap();
    let best_segment = file.segment(0).best_segment_time().game_time.unwrap().total_seconds() * FRAMES_PER_SECOND;
    assert_eq!((best_splits(&path), best_segment.round(), file.attempt_history().len()), (vec![25, 30], 10.0, 4));
    assert_eq!((file.category_name(), file.segment(0).name()), ("A <b> & ../c", "<one>"));
}

#[test]
fn the_overlay_hides_nothing_until_it_is_moved_over_the_game() {
    let [mut player, mut plain] = [(); 2].map(|()| Player::new(Order::RunAhead, &[]));
    for (player, buttons) in [(&mut player, "right"), (&mut plain, "select")] {
        player.set_sail(0);
        player.press(&format!("x down down down a {buttons} x"));
    }
    let [one, next] = [(); 2].map(|()| (player.step(0).to_vec(), plain.step(0).to_vec()));
    assert_eq!(player.core.exchange.geometry, Some([232, 144]));
    assert!(next.0.chunks(232).flat_map(|row| &row[..160]).eq(&next.1));
    assert!(one.0.chunks(232).zip(next.0.chunks(232)).any(|(one, next)| one[160..] != next[160..]), "its time runs");

    player.press("x down down down a down down down right x");
    assert!(player.core.exchange.geometry.is_some_and(|[width, height]| width == 160 && height > 144));
    player.press("x down down down a down down down right x");
    assert!(player.step(0)[2 * 160..][96..158].iter().all(|&pixel| pixel == 0x382010));
    assert_eq!(player.core.exchange.geometry, Some([160, 144]));
}

#[test]
fn a_rolled_seed_counts_among_random_seeds() {
    let mut player = Player::new(Order::Plain, &[]);
    player.press("x down a down a a");
    player.wait(200);
    let splits = player.path("splits/Nine Isles");
    let _folder = player.quit();
    assert_eq!(files_in(&splits), [splits.join("Random seeds.lss")]);
}

#[test]
fn race_mode_turns_other_mods_off_and_hides_the_world() {
    let mut player = Player::new(Order::Plain, &[("dot.lua", "emu.on('draw', function() gui.pixel(0, 0, 1) end)")]);
    player.set_sail(0);
    assert_eq!(player.step(0)[0], 1);
    player.press("x down down down a down down a b up a down a x");
    assert!(player.step(0)[0] != 1);
    let (charts, mut player) = (player.path("charts"), player.restarted());
    player.wait(5);
    assert!(player.step(0)[0] != 1 && !charts.exists());
}

#[test]
fn another_game_splits_by_button() {
    let rom = nineisles_tests::cartridge(0, false, "jr @");
    let mut player = Player::open(Order::Plain, tempfile::tempdir().unwrap().into(), Some(&rom), &[]);
    player.press("x down a down right down right x r");
    player.wait(56);
    player.press("r r");
    let splits = player.path("splits");
    let _folder = player.quit();
    let game = splits.read_dir().unwrap().next().unwrap().unwrap().path();
    assert_eq!(best_splits(&game.join("Any%25.lss")), [60, 64]);
}

#[test]
fn a_livesplit_server_hears_each_split_once() {
    let server = TcpListener::bind("127.0.0.1:0").unwrap();
    let folder = tempfile::tempdir().unwrap();
    let preferences = format!(r#"{{ "livesplit": true, "livesplit_host": "{}" }}"#, server.local_addr().unwrap());
    write(folder.path().join("nineisles/menu.json"), preferences);
    write(folder.path().join("nineisles/mods/run.lua"), BY_BUTTON);
    let mut player = Player::open(Order::RunAhead, folder.into(), None, &[]);
    player.press("l");
    player.wait(56);
    player.press("r r");
    player.quit();
    let mut heard = String::new();
    server.accept().unwrap().0.read_to_string(&mut heard).unwrap();
    let commands = "reset starttimer pausegametime setgametime 0.000 setgametime 1.005 split setgametime 1.072 split";
    assert_eq!(heard.split_whitespace().collect::<Vec<_>>().join(" "), commands);
}

#[test]
fn a_state_in_mid_run_has_the_timer_in_it() {
    let mut bench = crate::Bench::with(BY_BUTTON);
    bench.game.run_frame(nineisles_runtime::Pad::L);
    let mut state = vec![0; bench.game.state_size()];
    bench.game.save_state(&mut state, Purpose::Rollback);
    bench.game.run_frame(nineisles_runtime::Pad::R);
    assert_eq!(splits_of(&bench.game), [1]);
    bench.game.load_state(&state, Purpose::Rollback).unwrap();
    assert!(splits_of(&bench.game).is_empty());
}
