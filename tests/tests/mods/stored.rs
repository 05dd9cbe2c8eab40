//! What earlier releases have stored must open, whole, and each seed must keep its world. Never remake these files:
//! add a folder for each new format version.

use std::{fs, path::Path, sync::atomic::AtomicUsize};

use nineisles_gameboy::Config;
use nineisles_runtime::replay::Replay;
use nineisles_voyage::{Atlas, CARTRIDGE, Point, Seed, Surveyor, helm::Helm, record::Voyage};

use crate::{
    player::{Order, Player},
    write,
};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/stored/1");

fn stored(name: &str) -> Vec<u8> {
    fs::read(Path::new(FOLDER).join(name)).unwrap()
}

/// The battery save, the state and the slot are all of one voyage, with a fragment taken.
fn assert_is_the_voyage(player: &mut Player) {
    player.wait(30);
    let Voyage { seed, gold, fragments, plundered, upgrades, cell, ships_beaten, .. } = player.voyage();
    let summary = format!("{seed} {gold} {fragments} {plundered:?} {upgrades:?} {cell:?} {ships_beaten}\n");
    assert_eq!(summary.as_bytes(), stored("voyage.txt"), "{summary}");
    assert!(player.saved(0).is_some_and(|saved| saved.seed == seed));
}

fn player_with(battery: &[u8]) -> Player {
    Player::open(Order::Plain, tempfile::tempdir().unwrap().into(), None, battery)
}

#[test]
fn a_battery_save_a_state_and_a_slot_open() {
    let mut player = player_with(&stored("battery.sav"));
    Helm::new(&mut player, &CARTRIDGE).continue_voyage(0).unwrap();
    assert_is_the_voyage(&mut player);

    let mut player = player_with(&[]);
    assert!(player.core.restore(&stored("voyage.state")));
    assert_is_the_voyage(&mut player);

    let mut player = player_with(&[]);
    write(player.path("slots/Nine Isles/saved/1.slot"), stored("voyage.slot"));
    player.press("x a down a a a");
    assert_is_the_voyage(&mut player);
}

#[test]
fn splits_stored_values_and_a_replay_open() {
    let tell = "emu.on('draw', function() gui.pixel(0, 0, storage.get('recent')[1] == '00000001' and timer.best('Any%') or 0) end)";
    let mut player = Player::new(Order::Plain, &[("tell.lua", tell)]);
    write(player.path("splits/Nine Isles/Any%25.lss"), stored("splits.lss"));
    write(player.path("mods/tell/_recent.value"), stored("recent.value"));
    player.wait_until("the best was read", |player| player.step(0)[0] == 124);

    let replay = Replay::read(&Path::new(FOLDER).join("run.replay")).unwrap();
    let (_, verdict) = replay.verify(Config::default(), |_| ()).unwrap();
    assert_eq!(verdict.splits, [("Split 1".into(), 60), ("Split 2".into(), 124)]);
}

#[test]
fn each_seed_keeps_its_world() {
    let fingerprint = |seed: u32| {
        let is_sampled = |cell: Point| (cell.x + 3 * cell.y).is_multiple_of(7);
        let tiles = Atlas::survey_some(Seed(seed), true, is_sampled, &AtomicUsize::new(0)).1.unwrap();
        let (atlas, mut surveyor) = (Atlas::survey(Seed(seed)), Surveyor::new(Seed(seed)));
        let kinds: String = atlas.cells.iter().flatten().map(|cell| cell.kind.letter()).collect();
        let isles: Vec<_> = atlas.isles.iter().map(|isle| (isle.x, isle.y)).collect();
        let sums = [kinds.as_bytes(), tiles.rows.as_flattened()].map(crc32fast::hash);
        format!("{seed:08X} {} {sums:08X?} {isles:?}\n", surveyor.name(atlas.start))
    };
    let worlds = [0, 1, 0xC0DE_5EA5, 0x8000_0000, 0xFFFF_FFFF].map(fingerprint).concat();
    assert!(worlds.as_bytes() == stored("worlds.txt"), "{worlds}");
}
