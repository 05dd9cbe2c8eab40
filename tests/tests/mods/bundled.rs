//! Seeds, charts and slots, by gamepad alone.

use std::fs;

use nineisles_tests::image::Image;
use nineisles_voyage::{CARTRIDGE, Seed, helm::Helm};

use crate::{
    SEED, files_in,
    player::{LOAD_THE_NEWEST, Order, Player, SAVE_A_SLOT},
    write,
};

#[test]
fn seeds_are_typed_rolled_shared_for_the_day_and_recalled() {
    let mut player = Player::at_sea();
    assert_eq!(player.voyage().seed, SEED);
    player.press("x down a down down down a up a b b b");
    let mut start = |buttons: &str| {
        player.press(buttons);
        player.wait(200);
        player.voyage().seed
    };
    let rolled = start("x down a down a down a");
    let todays = start("x down a down down a down down a");
    assert_eq!(start("x down a up up up a down a a down a"), rolled, "the second most recent, over voyage 1");
    assert_eq!(start("x down a up up a a a down a"), SEED, "the favourite");
    let mut other = Player::new(Order::Plain, &[]);
    other.press("x down a down down a a");
    other.wait(200);
    assert!(other.voyage().seed == todays && rolled != todays && rolled != SEED);
    let backups = player.path("slots/Nine Isles/backup");
    let _folder = player.quit();
    assert_eq!(files_in(&backups).len(), 2);
}

#[test]
fn the_menu_takes_no_button_from_the_game_and_can_be_moved_or_turned_off() {
    let mut player = Player::at_sea();
    let runs_after = |player: &mut Player, button| {
        player.press(button);
        let before = player.voyage().frames;
        player.wait(5);
        let runs = player.voyage().frames > before;
        player.press(button);
        runs
    };
    assert!(!runs_after(&mut player, "x") && runs_after(&mut player, "y"));
    player.core.set_option("nineisles_menu_button", "y");
    assert!(runs_after(&mut player, "x") && !runs_after(&mut player, "y"));
    player.core.set_option("nineisles_menu_button", "off");
    assert!(runs_after(&mut player, "x") && runs_after(&mut player, "y"));
}

#[test]
fn charts_are_exported_while_the_game_goes_on() {
    let mut player = Player::at_sea();
    player.sail(300);
    let charts = player.path("charts");
    for (count, buttons) in [(1, "x down down a a x"), (2, "x down down a up left up a x")] {
        player.press(buttons);
        player.wait_until("it was written", |_| {
            files_in(&charts).iter().filter(|file| file.extension().is_some()).count() == count
        });
        player.wait(10);
    }
    let file = |ending: &str| files_in(&charts).into_iter().find(|file| file.extension().unwrap() == ending).unwrap();
    let world: serde_json::Value = serde_json::from_slice(&fs::read(file("json")).unwrap()).unwrap();
    assert_eq!((&world["seed"], world["isles"].as_array().unwrap().len()), (&"00000001".into(), 9));
    assert!(Image::read(&file("png")).width > 500);
}

#[test]
fn slots_are_saved_loaded_overwritten_deleted_and_undone() {
    let mut player = Player::at_sea();
    let pier = player.place();
    player.press(SAVE_A_SLOT);
    player.sail(100);
    let offing = player.place();
    player.press(LOAD_THE_NEWEST);
    assert!(player.place() == pier && pier != offing);
    player.press("x a down down down a");
    assert_eq!(player.place(), offing, "the load is undone");

    player.press("x a down a a down a down a x");
    player.sail(50);
    player.press(LOAD_THE_NEWEST);
    assert_eq!(player.place(), offing, "it is overwritten");
    player.press("x a down down down down a x");
    player.press(LOAD_THE_NEWEST);
    assert_eq!(player.place(), pier, "the overwrite is undone");

    // A copy, which is renamed `../` and more; then the first is deleted, after one "No".
    player.press(
        "x a down a a up up up a a down down a up left left left left left a a up left left left left left a start b",
    );
    player.press("down a up a a a down a x");
    let slots = player.path("slots/Nine Isles");
    let _folder = player.quit();
    assert_eq!(
        (files_in(&slots.join("saved")), files_in(&slots.join("trash")).len()),
        (vec![slots.join("saved/2.slot")], 2)
    );
}

#[test]
fn a_damaged_slot_is_listed_as_such_and_the_rest_load() {
    let mut player = Player::at_sea();
    let pier = player.place();
    player.press(SAVE_A_SLOT);
    player.sail(100);
    player.press(SAVE_A_SLOT);
    let newest = player.path("slots/Nine Isles/saved/2.slot");
    let (folder, battery) = player.quit();
    let mut file = fs::read(&newest).unwrap();
    *file.last_mut().unwrap() ^= 1;
    write(newest, file);
    let tell = "emu.on('draw', function() gui.pixel(0, 0, slots.info(slots.id('saved', 1)).damage and 1 or 2) end)";
    write(folder.path().join("nineisles/mods/tell.lua"), tell);
    let mut player = Player::open(Order::Plain, folder, None, &battery);
    player.wait(5);
    assert_eq!(player.step(0)[0], 1);
    player.press("x a down a down a a");
    assert_eq!(player.place(), pier);
}

#[test]
fn a_slot_or_a_state_touches_only_its_own_voyage() {
    for is_slot in [true, false] {
        let mut player = Player::at_sea();
        player.press(SAVE_A_SLOT);
        let state = player.core.save();
        player.set_sail(1);
        player.sail(200);
        player.save_and_quit();
        let second = player.saved(1).unwrap();
        if is_slot {
            player.press(LOAD_THE_NEWEST)
        } else {
            assert!(player.core.restore(&state))
        }
        let mut player = player.restarted();
        player.wait(60);
        assert_eq!((player.voyage().seed, second.seed), (SEED, Seed(2)));
        assert_eq!(player.saved(1), Some(second));
    }
}

#[test]
fn the_game_resumes_where_it_was_closed_unless_the_battery_has_changed() {
    let mut player = Player::at_sea();
    player.sail(200);
    let offing = player.place();
    let mut player = player.restarted();
    player.wait(2);
    assert_eq!(player.place(), offing);
    let mut elsewhere = Player::at_sea();
    elsewhere.set_sail(1);
    let mut player = Player::open(Order::Plain, player.quit().0, None, &elsewhere.quit().1);
    Helm::new(&mut player, &CARTRIDGE).open_slot(0).unwrap();
}

#[test]
fn the_battery_is_exported_imported_and_restored() {
    let mut player = Player::at_sea();
    player.press("x a up up up a a x");
    let batteries = player.path("batteries");
    player.wait_until("it was written", |_| files_in(&batteries).iter().any(|file| file.extension().is_some()));
    assert!(fs::read(&files_in(&batteries)[0]).unwrap() == player.core.memory(libretro_rs::sys::RETRO_MEMORY_SAVE_RAM));
    player.set_sail(1);
    player.press("x a up up up a up a down a");
    player.wait(100);
    assert!(player.saved(0).is_some() && player.saved(1).is_none());
    player.press("x a up up up a down a a down a down a");
    player.wait(100);
    assert!(player.saved(0).is_some() && player.saved(1).is_some());

    write(batteries.join("zelda.sav"), [0; 32 << 10]);
    player.press("x a up up up a up a down a x");
    assert!(player.saved(1).is_some());
}
