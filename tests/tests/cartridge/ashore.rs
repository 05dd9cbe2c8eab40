//! Rooms, sentries, duels, and what a power cut leaves of them.

use std::{collections::HashSet, sync::LazyLock};

use nineisles_autoplay::{Bot, sailor::Temper};
use nineisles_frontend::Core;
use nineisles_gameboy::{Buttons, GameBoy, Memory, Model, Picture, WIDTH};
use nineisles_mapscript::Book;
use nineisles_tests::stored;
use nineisles_voyage::{
    Build, CARTRIDGE, Point, Seed, Surveyor,
    ashore::{Draw, Explorer, Plan, puzzles},
    constants as game,
    helm::Helm,
    lint::Prover,
    record::MapId,
};
use rayon::prelude::*;

use crate::{SYMBOLS, added::modded, at_the_pier, poke, poke_at, power_on, teleport};

const SEED: Seed = Seed(0xA5_40BE);
const GULL_TERRACES: MapId = [1, 3];
const QUARRY_YARD: MapId = [1, 9];
const THIEF_STORES: MapId = [1, 12];
const UPPER_WATCH: MapId = [3, 1];

const PLAIN: Draw = Draw { layout: 0, is_mirrored: false };
const MIRRORED: Draw = Draw { layout: 0, is_mirrored: true };

/// A thousand seeds, each with the plans of its isles.
static WORLDS: LazyLock<Vec<(Seed, Vec<Plan>)>> = LazyLock::new(|| {
    let world = |seed| {
        let (mut explorer, plots) = (Explorer::new(&CARTRIDGE, seed), Surveyor::new(seed).plots());
        (seed, (1..=game::ISLE_COUNT).map(|isle| explorer.plan(isle, plots[usize::from(isle)])).collect())
    };
    (0..1000).map(Seed).map(world).collect()
});

/// A seed whose draws for an isle are as wanted, and that isle's plan.
fn seed_where(isle: u8, is_wanted: impl Fn([Draw; 2]) -> bool) -> (Seed, Plan) {
    let mut plans = WORLDS.iter().map(|(seed, plans)| (*seed, plans[usize::from(isle) - 1]));
    plans.find(|(_, plan)| is_wanted(plan.draws)).unwrap()
}

/// In `map`, which is the first puzzle of `isle`, on a seed that gives it `draw`.
fn in_puzzle(isle: u8, map: MapId, draw: Draw) -> (GameBoy, Seed) {
    let (seed, _) = seed_where(isle, |draws| draws[0] == draw);
    (in_room(&CARTRIDGE, Model::Dmg, seed, isle, 0, map), seed)
}

/// At the first door of `map`, by way of a save. The save has the door where the room's own layout has it, as one from
/// the first release does.
pub fn in_room(build: &Build, model: Model, seed: Seed, landing: u8, depth: u8, map: MapId) -> GameBoy {
    let mut machine = at_the_pier(build, model, seed);
    let position = Explorer::new(build, seed).arrive(Plan { rooms: [map; 4], ..Plan::default() }, depth, map).unwrap();
    let mut helm = Helm::new(&mut machine, build);
    helm.open_log().unwrap();
    poke(helm.console, "wAshore", &[&[landing], &position.saved()[1..]].concat());
    poke(helm.console, "wTreasureCell", &[9, 9]);
    helm.choose("Save and quit").unwrap();
    helm.continue_voyage(0).unwrap();
    machine
}

fn spot(helm: &mut Helm<GameBoy>) -> (u8, u8) {
    (helm.byte("wPlayerSpot") % game::SPOT_ROW, helm.byte("wPlayerSpot") / game::SPOT_ROW)
}

/// Where the actors with a sprite are.
fn spots_of(helm: &mut Helm<GameBoy>, sprite: u8) -> Vec<u8> {
    let actors: [u8; game::ACTORS_SIZE as usize] = helm.bytes("wActors");
    let actors =
        actors.chunks(game::ACTOR_SIZE.into()).filter(|actor| actor[usize::from(game::ACTOR_SPRITE)] == sprite);
    actors.map(|actor| actor[usize::from(game::ACTOR_SPOT)]).collect()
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
    let (mut machine, _) = in_puzzle(1, GULL_TERRACES, PLAIN);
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
    let start = || in_puzzle(4, THIEF_STORES, PLAIN).0;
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
fn a_chest_waits_for_room_in_the_hold_and_opens_once_and_stays_open() {
    let mut machine = in_room(&CARTRIDGE, Model::Dmg, SEED, game::LANDING_ISLET, 1, UPPER_WATCH);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    poke(helm.console, "wPlayerSpot", &[0x12]);
    for (silk, keys, cargo) in [(17, "LAA", [0, 17, 0, 0]), (16, "AA", [4, 16, 0, 0]), (0, "AA", [4, 0, 0, 0])] {
        poke_at(helm.console, "wCargo", 1, &[silk]);
        press(&mut helm, keys);
        assert_eq!(helm.voyage().cargo, cargo);
    }
    assert_eq!(spots_of(&mut helm, game::SPRITE_OPEN_CHEST), [0x11]);
    helm.tap(Buttons::SELECT);
    press(&mut helm, ".");
    assert_eq!(spots_of(&mut helm, game::SPRITE_OPEN_CHEST), [0x11]);
}

#[test]
fn a_gate_opens_to_a_captain_who_walks_into_it_with_its_key() {
    let (mut machine, _) = in_puzzle(1, GULL_TERRACES, PLAIN);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    let gate = |helm: &mut Helm<GameBoy>| helm.bytes::<8>("wBlocks")[7];
    poke(helm.console, "wPlayerSpot", &[0x17]);
    press(&mut helm, "U");
    assert!(helm.page().concat().contains("Locked.") && gate(&mut helm) == game::BLOCK_GATE);
    press(&mut helm, "A");
    poke(helm.console, "wPlayerSpot", &[0x11]);
    press(&mut helm, "DAA");
    poke(helm.console, "wPlayerSpot", &[0x17]);
    press(&mut helm, "U");
    assert_eq!(gate(&mut helm), game::BLOCK_GATE_OPEN);
}

#[test]
fn a_quarrys_plate_takes_a_boulder_and_not_the_captain() {
    let (mut machine, _) = in_puzzle(3, QUARRY_YARD, PLAIN);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    let blocks = |helm: &mut Helm<GameBoy>| helm.bytes::<{ game::ROOM_SPOTS as usize }>("wBlocks");
    let plate = blocks(&mut helm).iter().position(|&block| block == game::BLOCK_PLATE).unwrap() as u8;
    // The boulder is the room's first object.
    for (actor, is_opened) in [(0, false), (2, true)] {
        poke(helm.console, "wPlayerSpot", &[0]);
        poke_at(helm.console, "wActors", usize::from(actor * game::ACTOR_SIZE + game::ACTOR_SPOT), &[plate]);
        helm.hold(Buttons::NONE, 120);
        assert_eq!(blocks(&mut helm).contains(&game::BLOCK_GATE_OPEN), is_opened);
    }
}

#[test]
fn a_mirrored_room_is_shown_and_walked_from_right_to_left() {
    let [plain, mirrored] = [(PLAIN, "UR"), (MIRRORED, "UL")].map(|(draw, keys)| {
        let (mut machine, _) = in_puzzle(1, GULL_TERRACES, draw);
        let mut helm = Helm::new(&mut machine, &CARTRIDGE);
        press(&mut helm, keys);
        assert_eq!(spot(&mut helm), (3, 6));
        helm.hold(Buttons::NONE, 10);
        machine.picture().clone()
    });
    let cell = |picture: &Picture, x: usize, y: usize| -> Vec<Vec<u32>> {
        picture.pixels().chunks(WIDTH).skip(16 * y).take(16).map(|row| row[16 * x..][..16].to_vec()).collect()
    };
    // The gate and the key change sides, and so does a ledge, which then looks like one that goes the other way.
    for (from, to) in [((7, 0), (2, 0)), ((1, 2), (8, 2)), ((4, 1), (5, 4))] {
        assert_eq!(cell(&plain, from.0, from.1), cell(&mirrored, to.0, to.1), "{from:?}");
    }
}

#[test]
fn the_isles_of_a_thousand_seeds_can_be_finished_and_two_seeds_share_under_a_fifth_of_their_puzzles() {
    let prover = Prover::new(&CARTRIDGE);
    (1..=game::ISLE_COUNT).into_par_iter().for_each(|isle| {
        for (seed, plans) in WORLDS.iter() {
            assert_eq!(prover.prove(isle, plans[usize::from(isle) - 1]), Ok(()), "{seed}");
        }
    });
    let drawn: Vec<Vec<String>> = WORLDS.par_iter().map(|(seed, _)| puzzles(*seed)).collect();
    let rooms = usize::from(game::ISLE_COUNT * game::ISLE_PUZZLES);
    assert!(drawn.iter().all(|names| names.len() == rooms));
    assert!(drawn[0][0].starts_with("GullTerraces") && drawn[0][rooms - 1].starts_with("GhostThrone"));
    assert_eq!(drawn.iter().flatten().collect::<HashSet<_>>().len(), rooms * usize::from(game::PUZZLE_LAYOUTS));

    let shared = |a: &[String], b: &[String]| a.iter().zip(b).filter(|(a, b)| a == b).count();
    let pairs = || (1..drawn.len()).flat_map(|a| (0..a).map(move |b| (a, b)));
    let share =
        pairs().map(|(a, b)| shared(&drawn[a], &drawn[b])).sum::<usize>() as f64 / (pairs().count() * rooms) as f64;
    println!("two seeds share {:.1}%; (rooms, positions) proved: {:?}", 100.0 * share, prover.tally());
    assert!(share < 0.2);
}

/// Lets the bot finish a landing on both models. Returns the frames that it took.
fn walk_on_both_models(seed: Seed, landing: u8, depth: u8, map: MapId) -> u32 {
    let [dmg, cgb] = [Model::Dmg, Model::Cgb].map(|model| {
        let mut machine = in_room(&CARTRIDGE, model, seed, landing, depth, map);
        let mut bot = Bot::new(&mut machine, &CARTRIDGE, seed);
        let start = bot.helm.voyage().frames;
        bot.walk().unwrap();
        assert_eq!((bot.helm.word("wLagFrames"), bot.helm.console.lost_writes()), (0, 0), "{seed} {map:?}");
        let end = bot.helm.voyage();
        let has_prize = if landing == game::LANDING_ISLET { end.treasure.is_none() } else { end.fragments == 1 };
        assert!(has_prize, "{seed} {map:?}");
        end.frames - start
    });
    assert_eq!(dmg, cgb, "{seed} {map:?}");
    dmg
}

#[test]
fn the_bot_gets_through_every_layout_of_the_isles_alike_on_both_models_with_no_frame_dropped() {
    (1..=game::ISLE_COUNT).into_par_iter().for_each(|isle| {
        let walk = |layout| {
            let first = Draw { layout, is_mirrored: layout % 2 == 1 };
            let (seed, plan) = seed_where(isle, |draws| draws[0] == first && draws[1].layout == layout);
            walk_on_both_models(seed, isle, 0, plan.rooms[0])
        };
        println!("frames on isle {isle}: {:?}", (0..game::PUZZLE_LAYOUTS).map(walk).collect::<Vec<_>>());
    });
}

#[test]
fn a_save_from_the_first_release_starts_at_the_door_of_whichever_layout_its_seed_draws() {
    for layout in 0..game::PUZZLE_LAYOUTS {
        let (mut machine, _) = in_puzzle(1, GULL_TERRACES, Draw { layout, ..PLAIN });
        let mut helm = Helm::new(&mut machine, &CARTRIDGE);
        let blocks: [u8; game::ROOM_SPOTS as usize] = helm.bytes("wBlocks");
        assert_eq!(blocks[usize::from(helm.byte("wPlayerSpot"))], game::BLOCK_THRESHOLD, "{layout}");
    }
}

#[test]
fn the_stored_voyage_that_is_halfway_through_an_isle_goes_on_to_its_fragment() {
    let mut core = Core::ours(&[("nineisles_model", "cgb")]);
    assert!(core.load(None));
    Helm::new(&mut core, &CARTRIDGE).hold(Buttons::NONE, 150);
    assert!(core.restore(&stored::read("voyages/ashore.state.gz")));
    let mut helm = Helm::new(&mut core, &CARTRIDGE);
    helm.await_mode(game::MODE_ASHORE, "ashore").unwrap();
    let (seed, landing) = (helm.seed(), helm.voyage().landing);
    let mut bot = Bot::new(&mut core, &CARTRIDGE, seed);
    bot.walk().unwrap();
    assert_eq!((landing, bot.helm.voyage().fragments), (Some((3, QUARRY_YARD)), 1));
}

#[test]
fn a_mods_room_takes_the_place_of_every_layout_and_is_never_mirrored() {
    let hall = r#"game.replace("GullTerraces", [[
        room
        cells "D#########"
        REPT 6
            cells ".#########"
        ENDR
        cells "U#########"
        door 0, 7, MAP_GullLanding, 2
        door 0, 0, MAP_GullSummit, 1
        end_room
    ]])"#;
    let build = modded(&[include_str!("../../../scripts/examples/hermit.lua"), hall].concat());

    for layout in 0..game::PUZZLE_LAYOUTS {
        let (seed, plan) = seed_where(1, |draws| draws[0] == Draw { layout, ..MIRRORED });
        let mut machine = in_room(&build, Model::Dmg, seed, 1, 0, GULL_TERRACES);
        let mut helm = Helm::new(&mut machine, &build);
        assert_eq!((spot(&mut helm), helm.byte("wIsMirrored")), ((0, 7), 0));

        let mut machine = in_room(&build, Model::Dmg, seed, 1, 0, plan.rooms[0]);
        let mut bot = Bot::new(&mut machine, &build, seed);
        bot.walk().unwrap();
        assert_eq!(bot.helm.voyage().fragments, 1);
    }
}

#[test]
fn each_isle_has_walls_of_its_own_on_a_dmg() {
    let corner = |(isle, plan): (u8, &Plan)| {
        let mut machine = in_room(&CARTRIDGE, Model::Dmg, WORLDS[0].0, isle, 0, plan.rooms[0]);
        Helm::new(&mut machine, &CARTRIDGE).hold(Buttons::NONE, 10);
        machine.picture().pixels().chunks(WIDTH).take(16).flat_map(|row| row[..16].to_vec()).collect()
    };
    let corners: HashSet<Vec<u32>> = (1..).zip(&WORLDS[0].1).map(corner).collect();
    assert_eq!(corners.len(), usize::from(game::ISLE_COUNT));
}

#[test]
fn the_bot_gets_through_every_room_of_a_dungeon_alike_on_both_models_with_no_frame_dropped() {
    let maps = Book::read(CARTRIDGE.rom).unwrap().maps.into_keys();
    let maps: Vec<_> =
        maps.filter(|map| (game::FIRST_DUNGEON_GROUP..game::LAYOUT_GROUP).contains(&map.group)).collect();
    maps.into_par_iter().for_each(|map| {
        walk_on_both_models(SEED, game::LANDING_ISLET, map.group - game::FIRST_DUNGEON_GROUP, [map.group, map.number]);
    });
}

#[test]
fn a_power_cut_ashore_goes_back_to_the_landing_and_a_suspension_to_the_rooms_door() {
    let (mut machine, seed) = in_puzzle(1, GULL_TERRACES, PLAIN);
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
        let mut bot = Bot::new(&mut machine, &CARTRIDGE, seed);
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
    let walled_off: Vec<_> = (10..20).map(|cell| (cell, game::BLOCK_CRAG)).collect();
    assert!(fault("GullTerraces4.grid", &walled_off).starts_with("map 6.3 cannot be finished"));
    assert_eq!(fault("GullLanding.grid", &whirl), "a script of map 1.2 never ends");
}
