//! Rooms, sentries, duels, and what a power cut leaves of them.

use nineisles_autoplay::{Bot, sailor::Temper};
use nineisles_gameboy::{Buttons, GameBoy, Memory, Model};
use nineisles_voyage::{
    Build, CARTRIDGE, Point, Seed, Surveyor,
    ashore::{Explorer, Plan},
    constants as game,
    helm::Helm,
    lint::Prover,
    record::MapId,
};
use rayon::prelude::*;

use crate::{SYMBOLS, at_the_pier, poke, poke_at, power_on, teleport};

const SEED: Seed = Seed(0xA5_40BE);
const GULL_TERRACES: MapId = [1, 3];
const THIEF_STORES: MapId = [1, 12];
const UPPER_WATCH: MapId = [3, 1];

/// At the first door of `map`, by way of a save.
fn in_room(model: Model, landing: u8, depth: u8, map: MapId) -> GameBoy {
    let mut machine = at_the_pier(&CARTRIDGE, model, SEED);
    let position = Explorer::new(&CARTRIDGE, SEED).arrive(Plan { rooms: [map; 4], variant: 0 }, depth, map).unwrap();
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    helm.tap(Buttons::START);
    helm.await_input();
    poke(helm.console, "wAshore", &[&[landing], &position.saved()[1..]].concat());
    poke(helm.console, "wTreasureCell", &[9, 9]);
    helm.tap(Buttons::A);
    helm.choose("Save and quit").unwrap();
    helm.continue_voyage(0).unwrap();
    machine
}

fn spot(helm: &mut Helm<GameBoy>) -> (u8, u8) {
    (helm.byte("wPlayerSpot") % game::SPOT_ROW, helm.byte("wPlayerSpot") / game::SPOT_ROW)
}

/// Presses each of `UDLRAB` or `.` for none, and waits until the game wants more.
fn press(helm: &mut Helm<GameBoy>, keys: &str) {
    for key in keys.chars() {
        let buttons =
            [Buttons::UP, Buttons::DOWN, Buttons::LEFT, Buttons::RIGHT, Buttons::A, Buttons::B, Buttons::NONE];
        helm.tap(buttons["UDLRAB.".find(key).unwrap()]);
        let is_ready = |helm: &mut Helm<_>| {
            ["wIsAwaitingTurn", "wIsAwaitingButton", "wIsAwaitingChoice"].iter().any(|flag| helm.byte(flag) != 0)
        };
        assert!((0..600).any(|_| {
            helm.hold(Buttons::NONE, 1);
            is_ready(helm) && helm.byte("wMode") == game::MODE_ASHORE
        }));
    }
}

#[test]
fn a_ledge_is_hopped_one_way_only_and_select_starts_the_room_over() {
    let mut machine = in_room(Model::Dmg, 1, 0, GULL_TERRACES);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    let ledge = |helm: &mut Helm<GameBoy>, block| poke_at(helm.console, "wBlocks", 0x63, &[block]);
    press(&mut helm, "U");
    ledge(&mut helm, game::BLOCK_LEDGE_RIGHT);
    press(&mut helm, "R");
    assert_eq!(spot(&mut helm), (4, 6));
    press(&mut helm, "L");
    assert_eq!(spot(&mut helm), (4, 6));
    helm.tap(Buttons::SELECT);
    press(&mut helm, ".");
    assert_eq!((spot(&mut helm), helm.bytes::<0x64>("wBlocks")[0x63]), ((2, 7), game::BLOCK_FLOOR));
}

/// Walks into the sight of the first sentry, and makes the offer that many lines down. Returns whether he is gone.
fn parley(helm: &mut Helm<GameBoy>, offer: usize) -> bool {
    press(helm, "UUU");
    while helm.byte("wIsAwaitingButton") == 0 {
        press(helm, ".");
    }
    press(helm, &format!("A{}AA", "D".repeat(offer)));
    let is_gone = spot(helm) == (2, 4);
    assert!(is_gone || spot(helm) == (2, 7));
    is_gone
}

#[test]
fn a_sentry_yields_to_gold_rum_or_the_watchword_and_otherwise_sends_the_captain_back() {
    let start = || in_room(Model::Dmg, 4, 0, THIEF_STORES);
    let mut machine = start();
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    poke(helm.console, "wGold", &[39, 0]);
    assert!((0..4).all(|offer| !parley(&mut helm, offer)));
    poke(helm.console, "wGold", &[40, 0]);
    assert!(parley(&mut helm, 0) && helm.voyage().gold == 0);

    let mut machine = start();
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    poke(helm.console, "wCargo", &[2]);
    assert!(parley(&mut helm, 1) && helm.voyage().cargo[0] == 1);

    let mut machine = start();
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    poke(helm.console, "wPlayerSpot", &[0x32]);
    press(&mut helm, "LAA");
    helm.tap(Buttons::SELECT);
    press(&mut helm, ".");
    assert!(parley(&mut helm, 2) && helm.voyage().gold == u16::from(game::START_GOLD));
}

#[test]
fn a_chest_waits_for_room_in_the_hold_and_opens_once() {
    let mut machine = in_room(Model::Dmg, game::LANDING_ISLET, 1, UPPER_WATCH);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    poke(helm.console, "wPlayerSpot", &[0x12]);
    for (silk, keys, cargo) in [(17, "LAA", [0, 17, 0, 0]), (16, "AA", [4, 16, 0, 0]), (0, "A", [4, 0, 0, 0])] {
        poke_at(helm.console, "wCargo", 1, &[silk]);
        press(&mut helm, keys);
        assert_eq!(helm.voyage().cargo, cargo);
    }
}

#[test]
fn the_bot_gets_through_every_room_of_a_dungeon_alike_on_both_models_with_no_frame_dropped() {
    let maps = nineisles_mapscript::Book::read(CARTRIDGE.rom).unwrap().maps.into_keys();
    let maps: Vec<_> = maps.filter(|map| map.group >= game::FIRST_DUNGEON_GROUP).collect();
    maps.into_par_iter().for_each(|map| {
        let [dmg, cgb] = [Model::Dmg, Model::Cgb].map(|model| {
            let mut machine =
                in_room(model, game::LANDING_ISLET, map.group - game::FIRST_DUNGEON_GROUP, [map.group, map.number]);
            let mut bot = Bot::new(&mut machine, &CARTRIDGE, SEED);
            let start = bot.helm.voyage().frames;
            bot.walk().unwrap();
            assert_eq!((bot.helm.word("wLagFrames"), bot.helm.console.lost_writes()), (0, 0), "{map}");
            (bot.helm.voyage().treasure, bot.helm.voyage().frames - start)
        });
        assert!(dmg.0.is_none() && dmg == cgb, "{map}: {dmg:?} {cgb:?}");
    });
}

#[test]
fn a_power_cut_ashore_goes_back_to_the_landing_and_a_suspension_to_the_rooms_door() {
    let mut machine = in_room(Model::Dmg, 1, 0, GULL_TERRACES);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    poke(helm.console, "wPlayerSpot", &[0x11]);
    press(&mut helm, "DAA");
    let flags: [u8; 32] = helm.bytes("wEventFlags");
    let resume = |from: &GameBoy| {
        let mut machine = power_on(&CARTRIDGE, Model::Cgb, 9);
        machine.memory_mut(Memory::Save).copy_from_slice(from.memory(Memory::Save));
        let mut helm = Helm::new(&mut machine, &CARTRIDGE);
        helm.continue_voyage(0).unwrap();
        assert_eq!((helm.voyage().landing, spot(&mut helm)), (Some((1, GULL_TERRACES)), (2, 7)));
        let has_key = helm.bytes("wEventFlags") == flags;
        let mut bot = Bot::new(&mut machine, &CARTRIDGE, SEED);
        bot.walk().unwrap();
        assert_eq!((bot.helm.voyage().fragments, bot.helm.voyage().landing), (1, None));
        has_key
    };
    assert!(!resume(helm.console));
    helm.tap(Buttons::START);
    helm.choose("Save and quit").unwrap();
    assert!(resume(helm.console));
}

#[test]
fn a_guardian_bars_the_pier_and_comes_back_after_a_sinking() {
    let isle = Surveyor::new(SEED).plots()[1];
    let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, SEED);
    let mut bot = Bot::new(&mut machine, &CARTRIDGE, SEED);
    let berth = bot.waters.approach(isle);
    for (temper, is_won) in [(Temper::Suffer, false), (Temper::Fight, true)] {
        teleport(&mut bot.helm, Point { x: berth.x * 8, y: berth.y * 8 });
        bot.helm.hold(Buttons::NONE, 70);
        assert!(bot.helm.voyage().fleet[0].is_some() && bot.helm.byte("wPrompt") == game::PROMPT_NONE);
        bot.temper = temper;
        bot.call_at(isle, |_| false).unwrap();
        assert_eq!(bot.helm.voyage().duels_won[0], is_won);
        if !is_won {
            bot.helm.await_mode(game::MODE_WRECK, "wreck").unwrap();
            bot.helm.hold(Buttons::NONE, 70);
            bot.helm.tap(Buttons::A);
            bot.helm.await_input();
        }
    }
    assert_eq!(bot.helm.voyage().landing, Some((1, [1, 2])));
}

#[test]
fn the_lint_finds_a_room_that_cannot_be_finished_or_left_or_never_ends() {
    let fault = |label: &str, edits: &[(usize, u8)]| {
        let (mut rom, grid) = (CARTRIDGE.rom.to_vec(), SYMBOLS[label]);
        let start = usize::from(grid.bank.unwrap()) * 0x4000 + usize::from(grid.offset) % 0x4000;
        edits.iter().for_each(|&(cell, block)| rom[start + cell] = block);
        let build = Build { rom: rom.leak(), ..CARTRIDGE };
        Prover::new(&build).prove(1, Explorer::new(&build, SEED).plan(1, Point::default())).err().unwrap_or_default()
    };
    assert_eq!(fault("GullLanding.grid", &[]), "");
    assert!(fault("GullLanding.grid", &[(16, game::BLOCK_CRAG)]).starts_with("map 1.2 cannot be finished"));
    assert!(fault("GullLanding.grid", &[(54, game::BLOCK_LEDGE_UP)]).starts_with("map 1.2 cannot be left"));
    let whirl = [(64, game::BLOCK_STREAM_UP), (54, game::BLOCK_STREAM_DOWN)];
    assert_eq!(fault("GullLanding.grid", &whirl), "a script of map 1.2 never ends");
}
