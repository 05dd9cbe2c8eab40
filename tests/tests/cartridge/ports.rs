//! Markets, shops and rumours.

use std::collections::HashSet;

use nineisles_gameboy::{Buttons, GameBoy, Model};
use nineisles_voyage::compass::{angle, distance};
use nineisles_voyage::{CARTRIDGE, CellKind, Point, Seed, Surveyor, constants as game, helm::Helm, record::Subject};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
use rayon::prelude::*;
use regex::Regex;

use crate::{
    at_the_pier,
    bot::{GOODS, prices},
    poke,
    staging::dock_at,
};

const BEARINGS: [&str; 8] = ["north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"];

/// Docks at the first port from `cell` on, reading eastward.
fn dock_near(helm: &mut Helm<GameBoy>, surveyor: &mut Surveyor, cell: Point) -> Point {
    let cells = (cell.y * 256 + cell.x..).map(|index| Point { x: index % 256, y: index / 256 % 256 });
    let port = { cells }.find(|&cell| surveyor.describe(cell).kind == CellKind::Port).unwrap();
    dock_at(helm, surveyor, port);
    port
}

fn words(helm: &mut Helm<GameBoy>) -> String {
    helm.page()[10..16].join(" ").split_whitespace().collect::<Vec<_>>().join(" ")
}

#[test]
fn every_rumour_is_true_in_a_hundred_worlds() {
    let claim = Regex::new(r"(\d+) leagues(?: to the)? ((?:north|south)-(?:east|west)|north|south|east|west)|(\w+(?:-\w+)?) for (\d+) leagues").unwrap();
    let world = |index: u32| {
        let seed = Seed(index.wrapping_mul(0x9E37_79B9));
        let (mut machine, mut surveyor) = (at_the_pier(&CARTRIDGE, Model::Dmg, seed), Surveyor::new(seed));
        let mut helm = Helm::new(&mut machine, &CARTRIDGE);
        // All over the world, and its corners too.
        let near = [Point { x: 0, y: 0 }, Point { x: 245, y: 250 }].get(index as usize % 10).copied();
        let port = dock_near(
            &mut helm,
            &mut surveyor,
            near.unwrap_or(Point { x: seed.0 as usize >> 8 & 255, y: seed.0 as usize >> 24 }),
        );
        helm.choose("Tavern").unwrap();
        let (mut templates, mut named) = (Vec::new(), None);
        for _ in 0..20 {
            helm.choose("Hear a rumour").unwrap();
            let (text, (place, subject)) = (words(&mut helm), helm.voyage().rumours[0]);
            let rows: Vec<String> = helm.page()[10..16].iter().map(|row| row.trim().to_string()).collect();
            let could_join = |pair: &[String]| {
                pair[1].split(' ').next().is_some_and(|word| !word.is_empty() && pair[0].len() + word.len() < 18)
            };
            assert!(rows.iter().all(|row| row.len() <= 18) && !rows.windows(2).any(could_join), "{rows:?}");
            let found = claim.captures(&text).unwrap_or_else(|| panic!("{text}"));
            let [leagues, bearing] =
                [[1, 4], [2, 3]].map(|groups| found.get(groups[0]).or(found.get(groups[1])).unwrap().as_str());
            let error = (angle(port, place) - BEARINGS.iter().position(|name| *name == bearing).unwrap() as f64 + 4.0)
                .rem_euclid(8.0)
                - 4.0;
            assert!(
                error.abs() < 0.501 && leagues.parse() == Ok(distance(port, place).round()),
                "{text}: {port:?} to {place:?}"
            );
            let kind = match subject {
                Subject::Lair => CellKind::Lair,
                Subject::Maelstrom => CellKind::Maelstrom,
                Subject::Port => CellKind::Port,
                Subject::Reef => CellKind::Reef,
                Subject::Landmark if surveyor.landmark(place).is_some() => CellKind::Sea,
                _ => panic!("{text}"),
            };
            assert_eq!(surveyor.describe(place).kind, kind, "{text}");
            let name = String::from_utf8_lossy(&helm.bytes::<13>("wTextName")).split('\0').next().unwrap().to_string();
            templates.push(text.replace(&name, "").replace(leagues, "").replace(&format!(" {bearing}"), ""));
            named = named.or((subject == Subject::Port).then_some((place, name)));
            helm.tap(Buttons::A);
        }
        // A port has the name that it was told of by.
        if let Some((place, name)) = named {
            helm.tap(Buttons::B);
            helm.choose("Set sail").unwrap();
            dock_near(&mut helm, &mut surveyor, place);
            assert_eq!(helm.page()[8].trim(), name);
        }
        assert_eq!(helm.word("wLagFrames"), 0, "{seed}");
        templates
    };
    let templates: HashSet<String> = (0..100).into_par_iter().flat_map(world).collect();
    assert_eq!(templates.len(), 40, "{templates:#?}");
}

fn in_home_port(seed: u32) -> GameBoy {
    let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, Seed(seed));
    dock_near(&mut Helm::new(&mut machine, &CARTRIDGE), &mut Surveyor::new(Seed(seed)), Point { x: 128, y: 128 });
    machine
}

#[test]
fn no_trading_within_one_port_makes_money() {
    (0..24).into_par_iter().for_each(|seed| {
        let (mut machine, mut random) = (in_home_port(seed), Xoshiro256PlusPlus::seed_from_u64(seed.into()));
        let mut helm = Helm::new(&mut machine, &CARTRIDGE);
        poke(helm.console, "wGold", &30_000u16.to_le_bytes());
        poke(helm.console, "wUpgrades", &[3]);
        poke(helm.console, "wCargo", &[[0, 0, 0, 0], [45, 0, 0, 0], [0, 0, 0, 45]][seed as usize % 3]);
        helm.choose("Market").unwrap();
        // Whenever the hold and the prices are as they once were, the purse is no heavier. Nor is it with a hold as
        // full, unless the market was left flooded or bare past the limit of its memory.
        let mut seen = std::collections::HashMap::new();
        for _ in 0..40 {
            helm.point_at(
                GOODS[if random.random_bool(0.7) {
                    seed as usize % 3 * 3 / 2 * 3 % 4
                } else {
                    random.random_range(0..4)
                }],
            )
            .unwrap();
            let button = if random.random() { Buttons::LEFT } else { Buttons::RIGHT };
            for _ in 0..random.random_range(1..55) {
                let voyage = helm.voyage();
                assert!(
                    seen.insert(voyage.cargo, voyage.gold).is_none_or(|before| voyage.gold <= before),
                    "seed {seed}: {voyage:?}"
                );
                helm.tap(button);
            }
            if random.random_bool(0.1) {
                let before = prices(&mut helm);
                helm.tap(Buttons::B);
                helm.choose("Set sail").unwrap();
                helm.hold(Buttons::NONE, 2);
                helm.tap(Buttons::A);
                helm.choose("Market").unwrap();
                assert_eq!(prices(&mut helm), before, "the market remembers");
            }
        }
        assert_eq!(helm.word("wLagFrames"), 0);
    });
}

#[test]
fn prices_differ_between_ports_answer_to_trade_and_recover_with_time() {
    let (mut machine, mut surveyor) = (in_home_port(1), Surveyor::new(Seed(1)));
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    poke(helm.console, "wGold", &9000u16.to_le_bytes());
    let mut visit = |helm: &mut Helm<GameBoy>, cell: Point, day: u16| {
        helm.tap(Buttons::B);
        helm.choose("Set sail").unwrap();
        poke(helm.console, "wCellsSailed", &(16 * day).to_le_bytes());
        dock_near(helm, &mut surveyor, cell);
        helm.choose("Market").unwrap();
        prices(helm)
    };
    let home = Point { x: 128, y: 128 };
    let fresh = visit(&mut helm, home, 0);
    helm.point_at("Cannon").unwrap();
    (0..20).for_each(|_| helm.tap(Buttons::RIGHT));
    let bought_up = prices(&mut helm);
    assert!(bought_up[3][0] >= fresh[3][0] + 12 && bought_up[..3] == fresh[..3]);

    let others: HashSet<_> = (0..11).map(|row| visit(&mut helm, Point { x: 0, y: 20 + 9 * row }, 0)).collect();
    assert_eq!((others.len(), visit(&mut helm, home, 0)), (11, bought_up));
    assert_ne!(visit(&mut helm, home, 7)[..3], fresh[..3], "they drift");
    assert_eq!(visit(&mut helm, home, 32), fresh);
}

#[test]
fn no_number_passes_its_limit() {
    let mut machine = in_home_port(2);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    let limit = game::GOLD_LIMIT as u16;
    let buy_out = |helm: &mut Helm<GameBoy>, shop, items: &[&'static str], times| {
        helm.choose(shop).unwrap();
        items.iter().for_each(|item| (0..times).for_each(|_| helm.choose(item).unwrap()));
        helm.tap(Buttons::B);
        helm.voyage()
    };

    poke(helm.console, "wGold", &[3, 0]);
    poke(helm.console, "wShipHull", &[1, 12, 1]);
    let poor = buy_out(&mut helm, "Shipyard", &["Repair", "Mend", "Hull"], 3);
    assert_eq!((poor.gold, poor.ship.unwrap().hull, poor.ship.unwrap().tatters, poor.upgrades), (1, 2, 12, [0; 4]));

    poke(helm.console, "wGold", &limit.to_le_bytes());
    let refitted = buy_out(&mut helm, "Shipyard", &["Hull", "Sails", "Cannons", "Berths", "Repair", "Mend"], 6);
    assert_eq!((refitted.upgrades, refitted.ship.unwrap().hull, refitted.ship.unwrap().tatters), ([3; 4], 100, 0));
    assert_eq!(refitted.gold, limit - 4 * 2850 - 38 * 2 - 12 * 3);
    let manned = buy_out(&mut helm, "Tavern", &["Recruit", "Rum for"], 12);
    assert_eq!((manned.ship.unwrap().crew, manned.gold), (50, refitted.gold - 49 * 6 - 15));
    assert_eq!(buy_out(&mut helm, "Market", &["Cannon", "Rum"], 60).cargo, [0, 0, 0, 50]);

    poke(helm.console, "wGold", &(limit - 5).to_le_bytes());
    helm.choose("Market").unwrap();
    for good in ["Rum", "Cannon"] {
        helm.point_at(good).unwrap();
        helm.tap(Buttons::LEFT);
    }
    assert_eq!((helm.voyage().gold, helm.voyage().cargo), (limit - 5, [0, 0, 0, 50]));
    assert!(helm.page()[16].contains("purse is full"));

    helm.tap(Buttons::B);
    helm.choose("Set sail").unwrap();
    poke(helm.console, "wBountyReward", &[200]);
    helm.hold(Buttons::NONE, 2);
    helm.tap(Buttons::A);
    helm.choose("Set sail").unwrap();
    assert_eq!(helm.voyage().gold, limit);

    poke(helm.console, "wClockHours", &[99, 59, 58]);
    helm.hold(Buttons::NONE, 200);
    assert_eq!((helm.bytes("wClockHours"), helm.word("wLagFrames")), ([99, 59, 59], 0));
}
