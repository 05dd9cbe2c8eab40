//! Mods under each order in which RetroArch calls a core.

use std::fs;

use crate::{
    files_in,
    player::{AHEAD, Order, Player},
    write,
};

const ORDERS: [Order; 4] = [Order::Plain, Order::RunAhead, Order::SecondInstance, Order::Preemptive];
const BUSY: &str = include_str!("busy.lua");
const R: u16 = 1 << 11;
const FRAMES: usize = 400;

fn pad_at(frame: usize) -> u16 {
    if frame % 100 >= 70 { R } else { 0 }
}

fn log(player: Player) -> (String, String) {
    let paths = ["mods/busy/log.txt", "splits/Nine Isles/Busy.lss"].map(|path| player.path(path));
    let _folder = player.quit();
    paths.map(|path| fs::read_to_string(path).unwrap_or_default()).into()
}

#[test]
fn every_order_gives_the_same_pictures_and_each_effect_once() {
    let play = |order, lead: usize| {
        let mut player = Player::new(order, &[("busy.lua", BUSY)]);
        let pictures: Vec<_> = (0..FRAMES).map(|frame| player.step(pad_at(frame + lead)).to_vec()).collect();
        (pictures, log(player))
    };
    for order in &ORDERS[1..] {
        // Preemptive frames move each change of the buttons into the past. Run-ahead shows the future.
        let (lead, shift) = if *order == Order::Preemptive { (AHEAD, 0) } else { (0, AHEAD) };
        let ((plain, (plain_log, _)), (pictures, (log, splits))) = (play(Order::Plain, lead), play(*order, 0));
        for frame in (0..FRAMES - AHEAD).filter(|&frame| pad_at(frame) == pad_at(frame + AHEAD)) {
            assert!(pictures[frame] == plain[frame + shift], "{order:?}, frame {frame}");
        }
        assert_eq!((log.lines().count(), &log), (FRAMES / 50 + 4, &plain_log), "{order:?}");
        let splits = livesplit_core::run::parser::livesplit::parse(&splits).unwrap();
        let ends = splits.segments().iter().map(|segment| segment.personal_best_split_time().game_time.unwrap());
        let ends: Vec<_> = ends.map(|time| (time.total_seconds() * 59.7275).round() as usize + lead).collect();
        assert_eq!((splits.attempt_count(), ends), (1, vec![70, 170, 270]), "{order:?}");
    }
}

#[test]
fn rewind_and_loads_roll_a_mod_back_and_rewinding_writes_nothing() {
    let mut player = Player::new(Order::Plain, &[("busy.lua", BUSY)]);
    let (pictures, states): (Vec<_>, Vec<_>) = (0..120).map(|_| (player.step(0).to_vec(), player.core.save())).unzip();
    player.rewind(&states[29..119]);
    assert!((31..45).all(|frame| player.step(0) == pictures[frame]));
    assert!(player.core.restore(&states[109]));
    assert!((110..120).all(|frame| player.step(0) == pictures[frame]));
    assert_eq!(log(player).0.lines().count(), 2);
}

#[test]
fn rewinding_across_a_dock_writes_only_a_backup_of_the_save_that_it_undoes() {
    let mut player = Player::new(Order::Plain, &[]);
    player.set_sail(0);
    let states: Vec<_> =
        (0..120).map(|frame| (player.step(u16::from(frame < 2)).len(), player.core.save()).1).collect();
    let (autosaves, root) = (player.path("slots/Nine Isles/auto"), player.path(""));
    player.wait_until("it autosaved", |_| autosaves.join("1.slot").exists());
    fs::remove_dir_all(&root).unwrap();
    player.rewind(&states);
    std::thread::sleep(std::time::Duration::from_millis(300));
    assert_eq!(files_in(&root.join("slots/Nine Isles/backup")).len(), 1);
    assert!(!autosaves.exists() && !root.join("mods").exists());
}

#[test]
fn the_second_instance_shows_progress_and_a_failed_write_with_no_button_pressed() {
    let source = "emu.on('draw', function()
        if emu.frames() == 300 then chart.export({ whole = true, format = 'tile' }) end
        if emu.frames() == 310 then storage.write('blocked/file', 'x') end
        local status, _, percent = chart.export_status()
        gui.pixel(0, 0, status == 'done' and 1000 or percent or 2000) end)";
    let mut player = Player::new(Order::SecondInstance, &[("watch.lua", source)]);
    write(player.path("mods/watch/blocked"), "");
    player.set_sail(0);
    let (mut percents, mut footers) = (vec![], vec![]);
    let plain_footer = player.step(0)[140 * 160..].to_vec();
    player.wait_until("the chart was drawn", |player| {
        let picture = player.step(0);
        percents.push(picture[0]);
        footers.push(picture[140 * 160..] != plain_footer);
        picture[0] == 1000
    });
    percents.dedup();
    assert!(percents.iter().filter(|&&percent| percent <= 100).count() > 3, "{percents:?}");
    assert!(footers[..footers.len() - 2].contains(&true) && player.core.exchange.messages[0].contains("blocked/file"));
    assert_eq!(files_in(&player.path("charts")).len(), 1);
}

#[test]
fn held_effects_are_carried_out_when_frames_stop() {
    let source = "emu.on('frame', function() if emu.frames() == 20 then storage.append('once', 'x') end end)";
    let mut player = Player::new(Order::Preemptive, &[("a.lua", source)]);
    let path = player.path("mods/a/once");
    player.wait(21);
    assert!(!path.exists());
    assert!((0..1000).any(|_| path.exists() || (std::thread::sleep(std::time::Duration::from_millis(10)), false).1));
    player.press("a");
    let _folder = player.quit();
    assert_eq!(fs::read(path).unwrap(), b"x");
}

#[test]
fn the_menu_saves_one_slot_and_reloads_a_mod_in_every_order() {
    for order in ORDERS {
        let mut player =
            Player::new(order, &[("dot.lua", "state.n = 7 emu.on('draw', function() gui.pixel(0, 0, 1) end)")]);
        player.set_sail(0);
        player.press("x a a start x");
        assert_eq!(player.step(0)[0], 1);
        write(player.path("mods/dot.lua"), "emu.on('draw', function() gui.pixel(0, 0, state.n) end)");
        player.press("x up up up a up a x");
        assert_eq!(player.step(0)[0], 7, "{order:?}");
        player.press("x up up up a up up a x");
        assert!(player.step(0)[0] != 7, "{order:?}");
        let saved = player.path("slots/Nine Isles/saved");
        let _folder = player.quit();
        assert_eq!(files_in(&saved).len(), 1, "{order:?}");
    }
}
