//! No progress is lost: undo, resume, backups, quick buttons, and other emulators' states.

use std::fs;

use nineisles_gameboy::{Buttons, Config, Memory};
use nineisles_pirate::LoadedGame;
use nineisles_runtime::Purpose;
use nineisles_tests::{cartridge, twins::raise_chunk_version};
use nineisles_voyage::{CARTRIDGE, Seed, helm::Helm};

use crate::{
    SEED, files_in,
    player::{LOAD_THE_NEWEST, Order, Player, SAVE_A_SLOT},
    write,
};

const UNDO_THE_LOAD: &str = "x a down down down a";
const DELETE_THE_NEWEST: &str = "x a down a a up a down a x";

fn shelf_sizes<const N: usize>(player: Player, shelves: [&str; N]) -> [usize; N] {
    let slots = player.path("slots/Nine Isles");
    let _folder = player.quit();
    shelves.map(|shelf| files_in(&slots.join(shelf)).len())
}

#[test]
fn undoing_a_load_brings_back_a_voyage_that_was_not_in_play() {
    for is_slot in [true, false] {
        let mut player = Player::at_sea();
        player.press(SAVE_A_SLOT);
        let early = player.core.save();
        player.sail(300);
        player.save_and_quit();
        let late = player.saved(0);
        if is_slot {
            player.press(LOAD_THE_NEWEST);
            assert_ne!(player.saved(0), late);
            player.press(UNDO_THE_LOAD);
        } else {
            let undo = player.core.save();
            player.restore(&early);
            player.wait(30);
            player.restore(&undo);
        }
        assert_eq!(player.saved(0), late);
    }
}

#[test]
fn a_voyage_is_not_replaced_when_its_backup_cannot_be_written() {
    let mut player = Player::at_sea();
    write(player.path("slots/Nine Isles/backup"), "in the way");
    player.press("x down a down a a down a");
    player.wait(200);
    assert_eq!((player.voyage().seed, player.saved(0).unwrap().seed), (SEED, SEED));
    assert!(player.core.exchange.messages[0].contains("Nothing was replaced"));
}

#[test]
fn undoing_a_deletion_takes_no_other_slot_away_and_the_trash_can_be_emptied() {
    let mut player = Player::at_sea();
    for buttons in [SAVE_A_SLOT, SAVE_A_SLOT, DELETE_THE_NEWEST, SAVE_A_SLOT, "x a down down down down a x"] {
        player.press(buttons);
    }
    let mut player = player.restarted();
    assert_eq!(files_in(&player.path("slots/Nine Isles/saved")).len(), 3);
    player.wait(5);
    player.press(DELETE_THE_NEWEST);
    player.press("x a down down down down down down a down a x");
    assert_eq!(shelf_sizes(player, ["saved", "trash"]), [2, 0]);
}

#[test]
fn a_session_resumes_again_after_a_crash_and_whatever_another_games_switch_says() {
    let mut player = Player::at_sea();
    player.sail(200);
    let (offing, (folder, battery)) = (player.place(), player.quit());
    let mut other = Player::open(Order::Plain, folder.clone(), Some(&cartridge(3, false, "jr @")), &[]);
    other.press("x a up a a x");
    other.quit();
    for _ in 0..2 {
        let mut player = Player::open(Order::Plain, folder.clone(), None, &battery);
        player.wait(30);
        assert_eq!(player.place(), offing);
        std::mem::forget(player);
    }
}

#[test]
fn a_damaged_value_costs_only_itself() {
    let mut player = Player::at_sea().restarted();
    write(files_in(&player.path("mods/slots")).remove(0), "");
    player.wait(5);
    player.press(SAVE_A_SLOT);
    assert!(player.core.exchange.messages.drain(..).all(|message| !message.contains("switched off")));
    assert_eq!(shelf_sizes(player.restarted(), ["saved"]), [1]);
}

#[test]
fn two_instances_on_one_folder_keep_each_others_slots() {
    let first = Player::new(Order::Plain, &[]);
    let mut players = [Player::open(Order::Plain, first.core.folder.clone(), None, &[]), first];
    for buttons in ["x a x", SAVE_A_SLOT] {
        players.iter_mut().for_each(|player| player.press(buttons));
    }
    let [one, other] = players;
    one.quit();
    assert_eq!(shelf_sizes(other, ["saved", "trash"]), [2, 0]);
}

#[test]
fn a_script_that_saves_and_loads_without_end_leaves_the_players_lists_alone() {
    let source = "emu.on('button', function(button) state.is_on = state.is_on or button == 'y' end)
        emu.on('frame', function()
          local round = (storage.get('round') or 0) + 1
          storage.set('round', round)
          if round % 3 == 1 then state.mark = round storage.set('id', slots.save('bot', storage.get('id'))) end
          if round % 3 == 2 then state.mark = nil memory.write8(memory.at(0, 0xA000), round & 255) slots.load(storage.get('id')) end
          if round % 3 == 0 then assert(state.mark == round - 2) end
        end, 'is_on')";
    let mut player = Player::new(Order::Plain, &[("bot.lua", source)]);
    player.set_sail(0);
    player.press("x down a down a a down a");
    player.wait(200);
    let own_backup = player.path("slots/Nine Isles/backup/1.slot");
    let before = fs::read(&own_backup).unwrap();
    player.press("y");
    player.wait(900);
    assert!(fs::read(&own_backup).unwrap() == before);
    assert_eq!(shelf_sizes(player, ["saved", "trash", "backup", "undo"]), [1, 20, 7, 4]);
}

#[test]
fn bound_buttons_save_load_and_sail_the_seed_again() {
    let mut player = Player::at_sea();
    let pier = player.place();
    player.press("x a up up up up up up up a right down right x  x down a up left x");
    player.sail(100);
    let offing = player.place();
    player.press("l");
    player.sail(100);
    player.press("r");
    assert_eq!(player.place(), offing);
    player.press("r3");
    player.wait(200);
    assert_eq!((player.place(), player.voyage().seed), (pier, SEED));
    assert_eq!(shelf_sizes(player, ["quick", "backup"]), [1, 2]);
}

#[test]
fn no_number_of_retries_pushes_a_long_voyage_out_of_the_backups() {
    let mut player = Player::at_sea();
    player.press("x down a up right x");
    player.wait(7300);
    for _ in 0..25 {
        player.press("y");
        player.wait(200);
    }
    let long_voyage = player.path("slots/Nine Isles/backup/1.slot");
    let _folder = player.core.folder.clone();
    assert!(shelf_sizes(player, ["backup"]) == [21] && long_voyage.exists());
}

#[test]
fn a_state_for_other_emulators_is_exported_and_loaded_in_the_menu() {
    let mut player = Player::at_sea();
    let (pier, states) = (player.place(), player.path("states"));
    player.press("x a up up up up a a x");
    player.wait_until("it was written", |_| files_in(&states).iter().any(|file| file.extension().is_some()));
    assert!(fs::read(&files_in(&states)[0]).unwrap().ends_with(b"BESS"));
    player.sail(100);
    let offing = player.place();
    player.press("x a up up up up a down a down a");
    assert!(player.place() == pier && pier != offing);
    player.press(UNDO_THE_LOAD);
    assert_eq!(player.place(), offing);
}

#[test]
fn a_state_resumes_when_a_devices_chunk_has_another_version() {
    let [mut game, mut later] = [(); 2].map(|()| LoadedGame::new(None, Config::default()).unwrap());
    Helm::new(&mut game, &CARTRIDGE).set_sail(Seed(5)).unwrap();
    let mut state = game.whole_state();
    raise_chunk_version(&mut state);
    later.load_state(&state, Purpose::User).unwrap();
    for _ in 0..300 {
        [&mut game, &mut later].into_iter().for_each(|game| game.run_frame(Buttons::DOWN));
        assert!(game.machine().memory(Memory::Work) == later.machine().memory(Memory::Work));
        assert_eq!(game.machine().picture(), later.machine().picture());
    }
}
