//! Each relic's rule at work, against the same scene without it, and the page that offers them.

use std::collections::HashSet;

use nineisles_gameboy::{Buttons, GameBoy, Memory, Model};
use nineisles_voyage::{
    CARTRIDGE, Fog, Point, Seed, Surveyor, constants as game,
    helm::Helm,
    kinds::{Relic, SeaKind, ShipClass},
    mailbox::{self, Course, ShotKind, Terms},
    record::{Mood, ShipKind},
};

use crate::{poke, poke_at, power_on, staging::*};

type Game<'a> = Helm<'a, GameBoy>;

/// What `scene` comes to without the relic, and with it.
fn compare_in<T>(start: fn() -> GameBoy, relic: Relic, scene: impl Fn(&mut Game) -> T) -> [T; 2] {
    [&[][..], &[relic]].map(|relics| {
        let mut machine = start();
        let mut helm = Helm::new(&mut machine, &CARTRIDGE);
        fit(&mut helm, relics);
        let outcome = scene(&mut helm);
        assert_eq!(helm.word("wLagFrames"), 0);
        outcome
    })
}

fn compare<T>(relic: Relic, scene: impl Fn(&mut Game) -> T) -> [T; 2] {
    compare_in(in_open_water, relic, scene)
}

/// The hull, from 50, of a pirate at that offset after one volley.
fn hull_after_a_volley(x: isize, y: isize) -> impl Fn(&mut Game) -> u8 {
    move |helm| {
        conjure_beside(helm, game::SHIP_PIRATE, game::MOOD_HOSTILE, x, y);
        shoot(helm).hull
    }
}

/// The captain's hull, from 40, after one volley from a pirate with those fittings.
fn hull_under_fire(helm: &mut Game, fittings: u8, frames: usize) -> u8 {
    conjure_beside(helm, game::SHIP_PIRATE, game::MOOD_HOSTILE, 50, 0);
    poke(helm.console, "wFleetFittings", &[fittings]);
    mailbox::give_order(helm.console.memory_mut(Memory::Work), 0, Course::Slack, Some(ShotKind::Round));
    helm.hold(Buttons::NONE, 4);
    hold_it_still(helm, Buttons::NONE, frames);
    own(helm).hull
}

/// Sails to and fro over a cell's border.
fn sail_leagues(helm: &mut Game, leagues: u16) {
    let (end, home) = (helm.word("wCellsSailed") + leagues, helm.byte("wShipCellX"));
    while helm.word("wCellsSailed") != end {
        let buttons = if helm.byte("wShipCellX") == home { Buttons::RIGHT } else { Buttons::LEFT };
        helm.hold(buttons, 1);
    }
    helm.hold(Buttons::NONE, 8);
}

fn pixels_sailed(helm: &mut Game, buttons: Buttons, wind: [u8; 2]) -> usize {
    let from = helm.ship();
    poke(helm.console, "wWind", &wind);
    helm.hold(buttons, 100);
    helm.ship().y.abs_diff(from.y)
}

#[test]
fn a_bow_chaser_fires_ahead() {
    assert_eq!(compare(Relic::BowChaser, hull_after_a_volley(0, -50)), [50, 44]);
}

#[test]
fn a_stern_chaser_fires_astern() {
    assert_eq!(compare(Relic::SternChaser, hull_after_a_volley(0, 50)), [50, 44]);
}

#[test]
fn sweeps_row_into_the_wind() {
    let [without, with] = compare(Relic::Sweeps, |helm| pixels_sailed(helm, Buttons::UP, [4, 1]));
    assert!(with > without * 3 / 2, "{without} {with}");
}

#[test]
fn long_nines_keep_a_shot_in_the_air() {
    let flight = |helm: &mut Game| {
        helm.hold(Buttons::B, 2);
        (0..).find(|_| (helm.hold(Buttons::NONE, 1), own(helm).shot.is_none()).1).unwrap()
    };
    let [without, with] = compare(Relic::LongNines, flight);
    assert_eq!(with - without, game::LONG_NINES_FLIGHT);
}

#[test]
fn double_shot_is_heavier_only_at_close_range() {
    assert_eq!(compare(Relic::DoubleShot, hull_after_a_volley(30, 0)), [46, 44]);
    assert_eq!(compare(Relic::DoubleShot, hull_after_a_volley(60, 0)), [46, 46]);
}

#[test]
fn burning_shot_goes_on_eating_the_hull() {
    let hulls = compare(Relic::BurningShot, |helm| {
        hull_after_a_volley(50, 0)(helm);
        hold_it_still(helm, Buttons::NONE, 200);
        helm.voyage().fleet[0].unwrap().hull
    });
    assert_eq!(hulls, [46, 46 - game::BURNING_PLANKS]);
}

#[test]
fn iron_sides_take_some_of_each_blow() {
    assert_eq!(compare(Relic::IronSides, |helm| hull_under_fire(helm, 0, 40)), [30, 30 + game::IRON_SIDES_PLANKS]);
}

#[test]
fn a_quick_match_reloads_sooner() {
    let [without, with] = compare(Relic::QuickMatch, |helm| (helm.hold(Buttons::B, 2), own(helm).reload).1);
    assert_eq!(without - with, game::QUICK_MATCH_FRAMES);
}

#[test]
fn a_ram_holes_a_ship_that_is_run_at() {
    let hulls = compare(Relic::Ram, |helm| {
        poke(helm.console, "wWind", &[0, 2]);
        conjure_beside(helm, game::SHIP_PIRATE, game::MOOD_HOSTILE, 0, -50);
        hold_it_still(helm, Buttons::UP, 48);
        helm.voyage().fleet[0].unwrap().hull
    });
    assert_eq!(hulls, [50, 50 - game::RAM_POWER]);
}

#[test]
fn a_spyglass_charts_two_leagues_around() {
    let charted = compare(Relic::Spyglass, |helm| {
        let (here, fog) =
            (helm.voyage().cell.unwrap(), Fog::bits(helm.console.memory(Memory::Save).try_into().unwrap(), 0));
        block_around(here, 3).filter(|&cell| Fog::has(fog, cell)).count()
    });
    assert_eq!(charted, [9, 25]);
}

#[test]
fn false_colours_keep_pirates_calm_until_they_are_fired_on() {
    let moods = compare(Relic::FalseColours, |helm| {
        let pirates = |helm: &mut Game| helm.voyage().fleet[0].filter(|ship| ship.kind == ShipKind::Pirate);
        let mut cells = around_home(12).into_iter().skip(100);
        while pirates(helm).is_none() {
            crate::teleport(helm, beside(crate::middle_of(cells.next().unwrap()), 72, 66));
            poke(helm.console, "wCalmCells", &[0]);
            poke(helm.console, "wFleet", &[0]);
            poke(helm.console, "wStormWaves", &[0]);
            helm.hold(Buttons::RIGHT, 60);
        }
        pirates(helm).unwrap().mood
    });
    assert_eq!(moods, [Mood::Hostile, Mood::Calm]);
    let [_, fired_on] = compare(Relic::FalseColours, |helm| {
        conjure_beside(helm, game::SHIP_PIRATE, game::MOOD_CALM, 50, 0);
        (shoot(helm).mood, helm.journal().reputation)
    });
    assert_eq!(fired_on, (Mood::Hostile, 0));
}

#[test]
fn an_adze_mends_the_hull() {
    let hulls = compare(Relic::Adze, |helm| {
        poke(helm.console, "wShipHull", &[10]);
        sail_leagues(helm, 2 * u16::from(game::LEAGUES_PER_MENDING));
        own(helm).hull
    });
    assert_eq!(hulls, [10, 12]);
}

#[test]
fn a_needle_mends_the_sails() {
    let tatters = compare(Relic::Needle, |helm| {
        poke(helm.console, "wShipTatters", &[5]);
        sail_leagues(helm, 2 * u16::from(game::LEAGUES_PER_MENDING));
        own(helm).tatters
    });
    assert_eq!(tatters, [5, 3]);
}

#[test]
fn a_storm_glass_rides_out_a_storm() {
    let [without, with] = compare(Relic::StormGlass, |helm| {
        poke(helm.console, "wStormWaves", &[game::STORM_WAVES, 1]);
        helm.hold(Buttons::NONE, 1100);
        own(helm).hull
    });
    assert!(without < 34 && with == 40, "{without} {with}");
}

#[test]
fn a_copper_keel_takes_no_harm_from_a_floe() {
    let hulls = compare_in(|| in_sea(SeaKind::Ice), Relic::Copper, |helm| crate::seas::run_into_a_patch(helm).hull);
    assert_eq!(hulls, [37, 40]);
}

#[test]
fn a_wind_knot_blows_even_in_the_doldrums() {
    let [without, with] = compare_in(
        || in_sea(SeaKind::Doldrums),
        Relic::WindKnot,
        |helm| {
            poke(helm.console, "wWind", &[0, 0]);
            helm.hold(Buttons::NONE, 2);
            helm.byte("wSailingWind")
        },
    );
    assert_eq!([without, with], [game::WIND_CALM, game::WIND_STRENGTHS - 1]);
}

#[test]
fn a_lodestone_draws_flotsam_to_the_ship() {
    let [without, with] = compare(Relic::Lodestone, |helm| {
        let barrel = beside(helm.ship(), 60, -40);
        poke(helm.console, "wFlotsamX", &[barrel.x as u8, barrel.y as u8]);
        poke(helm.console, "wIsFlotsamAfloat", &[1]);
        helm.hold(Buttons::NONE, 70);
        helm.voyage().gold
    });
    assert!(without == u16::from(game::START_GOLD) && with > without);
}

#[test]
fn a_parrot_repeats_a_clue_on_leaving_port() {
    let clues = compare(Relic::Parrot, |helm| {
        poke(helm.console, "wClueWait", &[0]);
        dock_at(helm, &mut Surveyor::new(SEED), HOME);
        helm.choose("Set sail").unwrap();
        helm.hold(Buttons::NONE, 400);
        helm.journal().isles.iter().map(|isle| isle.clues.len()).sum::<usize>()
    });
    assert_eq!(clues, [3, 4]);
}

#[test]
fn a_false_bottom_holds_more() {
    let holds = compare(Relic::DeepHold, |helm| {
        poke(helm.console, "wGold", &5000u16.to_le_bytes());
        dock_at(helm, &mut Surveyor::new(SEED), HOME);
        helm.choose("Market").unwrap();
        (0..50).for_each(|_| helm.tap(Buttons::RIGHT));
        [helm.voyage().cargo[0], helm.voyage().hold_size()]
    });
    assert_eq!(holds, [[20; 2], [20 + game::FALSE_BOTTOM; 2]]);
}

#[test]
fn a_black_flag_makes_a_battered_ship_strike() {
    let moods = compare(Relic::BlackFlag, |helm| {
        conjure_beside(helm, game::SHIP_PIRATE, game::MOOD_HOSTILE, 50, 0);
        poke_at(helm.console, "wFleet", game::SHIP_AT_HULL.into(), &[game::BLACK_FLAG_HULL + 4]);
        shoot(helm).mood
    });
    assert_eq!(moods, [Mood::Hostile, Mood::Struck]);
}

#[test]
fn a_grapnel_strips_a_prize() {
    let ships = compare(Relic::Grapnel, |helm| {
        poke(helm.console, "wShipHull", &[10]);
        conjure_beside(helm, game::SHIP_PIRATE, game::MOOD_HOSTILE, 40, 0);
        poke_at(helm.console, "wFleet", game::SHIP_AT_CREW.into(), &[1]);
        poke(helm.console, "wChosenShot", &[game::SHOT_GRAPE]);
        assert_eq!(shoot(helm).mood, Mood::Struck);
        [own(helm).hull, own(helm).crew]
    });
    assert_eq!(ships, [[10, 15], [10 + game::GRAPNEL_PLANKS, 18]]);
}

#[test]
fn a_phoenix_raises_the_ship_once() {
    let outcomes = compare(Relic::Phoenix, |helm| {
        poke(helm.console, "wShipHull", &[0]);
        helm.hold(Buttons::NONE, 200);
        (helm.voyage().sinkings, helm.voyage().relics.len(), helm.byte("wMode"))
    });
    assert_eq!(outcomes, [(1, 0, game::MODE_WRECK), (0, 0, game::MODE_SEA)]);
}

#[test]
fn a_harpoon_reaches_under_water() {
    let hulls = compare(Relic::Harpoon, |helm| {
        conjure_beside(helm, game::SHIP_MONSTER, game::MOOD_SUBMERGED, 50, 0);
        poke_at(helm.console, "wFleet", game::SHIP_AT_MOOD.into(), &[game::MOOD_SUBMERGED, 99]);
        shoot(helm).hull
    });
    assert_eq!(hulls, [50, 46]);
}

#[test]
fn a_war_drum_halves_the_reloading_after_a_hit() {
    let [without, with] = compare(Relic::WarDrum, |helm| (hull_after_a_volley(50, 0)(helm), own(helm).reload).1);
    assert!(with < without / 2, "{without} {with}");
}

#[test]
fn another_ship_can_have_fittings() {
    let mut machine = in_open_water();
    let burning_shot = 1 << (game::RELIC_BURNING_SHOT - 1);
    assert_eq!(hull_under_fire(&mut Helm::new(&mut machine, &CARTRIDGE), burning_shot, 200), 30 - game::BURNING_PLANKS);
}

fn offer(helm: &mut Game, isle: u8) -> Vec<u8> {
    poke(helm.console, "wGuardianHoard", &[isle]);
    helm.await_mode(game::MODE_RELICS, "relics").unwrap();
    helm.hold(Buttons::NONE, 50);
    helm.bytes::<3>("wOfferedRelics").to_vec()
}

#[test]
fn each_guardian_offers_three_that_are_not_aboard_and_a_fifth_costs_a_berth() {
    let mut machine = in_open_water();
    let (mut helm, mut all) = (Helm::new(&mut machine, &CARTRIDGE), HashSet::new());
    for isle in 1..=game::ISLE_COUNT {
        let (before, offered) = (helm.bytes::<4>("wBerths"), offer(&mut helm, isle));
        assert!(offered.iter().all(|relic| !before.contains(relic)) && HashSet::<_>::from_iter(&offered).len() == 3);
        assert!(helm.page()[3].contains(&Relic::from_code(offered[0]).unwrap().name()));
        [Buttons::DOWN, Buttons::DOWN, Buttons::A].into_iter().for_each(|button| helm.tap(button));
        let mut expected = before;
        expected[usize::from(isle - 1).min(3)] = offered[2];
        if isle > 4 {
            helm.await_input();
            assert!(helm.page()[1].contains("Give up which?"));
            [Buttons::UP, Buttons::A].into_iter().for_each(|button| helm.tap(button));
        }
        helm.await_mode(game::MODE_SEA, "sea").unwrap();
        assert_eq!(helm.bytes("wBerths"), expected);
        all.extend(offered);
    }
    assert!(all.len() >= 18 && helm.word("wLagFrames") == 0);
}

#[test]
fn the_three_ships_differ_as_the_host_says() {
    let trials = [ShipClass::Brig, ShipClass::Sloop, ShipClass::Indiaman].map(|class| {
        let mut machine = power_on(&CARTRIDGE, Model::Dmg, 1);
        let mut helm = Helm::new(&mut machine, &CARTRIDGE);
        helm.set_sail_on(0, Seed(4), Terms { class, has_navigator: false }).unwrap();
        assert_eq!((helm.voyage().class, own(&mut helm).hull), (class, helm.voyage().full_hull()));
        let Point { y, .. } = helm.ship();
        helm.hold(Buttons::DOWN, 100);
        (own(&mut helm).hull, helm.ship().y - y)
    });
    let [brig, sloop, indiaman] = trials;
    assert!(sloop.0 < brig.0 && brig.0 < indiaman.0 && sloop.1 > brig.1 && brig.1 > indiaman.1, "{trials:?}");
}
