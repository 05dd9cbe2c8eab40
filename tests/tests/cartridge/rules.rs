//! What the host says of the cartridge's rules, against what happens in play.

use nineisles_gameboy::{Buttons, GameBoy, Model};
use nineisles_voyage::{
    CARTRIDGE, Point, Seed,
    compass::{HEADINGS, ahead},
    constants as game,
    gunnery::{volley_step, would_hit},
    helm::Helm,
    kinds::SeaKind,
    record::{self, FIELDS},
    rules,
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::{at_the_pier, becalm, middle_of, poke, poke_at, staging::open_water, teleport};

const SEED: Seed = Seed(1);
const TARGET_HULL: u8 = 200;

/// Moves the ship to open water where no rule of a sea is felt.
fn put_to_sea(helm: &mut Helm<GameBoy>) {
    teleport(helm, middle_of(open_water(SEED, SeaKind::Ice)));
    helm.hold(Buttons::NONE, 60);
}

/// Keeps a merchant still at `at`, whatever its own helmsman wants.
fn moor_target(machine: &mut GameBoy, at: Point) {
    for (field, pixel) in [(game::SHIP_AT_X, at.x), (game::SHIP_AT_Y, at.y)] {
        poke_at(machine, "wFleet", field.into(), &(pixel as u16).to_le_bytes());
    }
    for field in [game::SHIP_AT_VELOCITY_X, game::SHIP_AT_VELOCITY_Y] {
        poke_at(machine, "wFleet", field.into(), &[0]);
    }
}

#[test]
fn a_volley_flies_and_hits_as_predicted() {
    let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, SEED);
    put_to_sea(&mut Helm::new(&mut machine, &CARTRIDGE));
    let mut start = vec![0; machine.state_size()];
    machine.save_state(&mut start);
    let mut dice = Xoshiro256PlusPlus::seed_from_u64(1);
    let (mut predicted, mut misses) = (0, 0);
    for round in 0..600 {
        machine.load_state(&start).unwrap();
        let mut helm = Helm::new(&mut machine, &CARTRIDGE);
        let heading = round % 8;
        let course = HEADINGS[heading];
        becalm(helm.console);
        helm.hold(course, dice.random_range(60..80));
        // In sight and near one beam, so that the side to fire on is not in doubt.
        let beam = ahead(helm.ship(), heading + [2, 6][round / 8 % 2], dice.random_range(28..48));
        let at = ahead(beam, heading, dice.random_range(0..32));
        poke(helm.console, "wFleet", &[0; game::SHIP_SIZE as usize]);
        poke(helm.console, "wFleet", &[game::SHIP_MERCHANT]);
        poke_at(helm.console, "wFleet", game::SHIP_AT_HULL.into(), &[TARGET_HULL, 0, TARGET_HULL]);
        for buttons in [Buttons::NONE; 8].into_iter().chain([Buttons::B]) {
            moor_target(helm.console, at);
            helm.hold(course | buttons, 1);
        }
        let voyage = helm.voyage();
        let (ship, target) = (voyage.ship.unwrap(), voyage.fleet[0].unwrap());
        let shot = ship.shot.unwrap();
        assert_eq!((shot.step, shot.frames), (volley_step(&ship, &target), game::SHOT_FLIGHT), "round {round}");

        for _ in 0..game::SHOT_FLIGHT {
            moor_target(helm.console, at);
            helm.hold(course, 1);
        }
        let is_hit = helm.voyage().fleet[0].is_some_and(|target| target.hull < TARGET_HULL);
        let is_predicted = would_hit(&ship, &target, &target);
        assert!(is_hit || !is_predicted, "round {round}: {ship:?} missed {target:?}");
        predicted += usize::from(is_predicted);
        misses += usize::from(!is_hit);
    }
    let hits = 600 - misses;
    println!("{predicted} of {hits} hits were predicted, and none of {misses} misses");
    assert!(misses > 100 && predicted > 50 && 2 * predicted > hits);
}

#[test]
fn the_ship_sails_as_fast_as_the_tables_say() {
    const EAST: usize = 2;
    let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, SEED);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    for strength in 0..game::WIND_STRENGTHS {
        put_to_sea(&mut helm);
        for wind in [2, 1, 0] {
            for _ in 0..60 {
                becalm(helm.console);
                poke(helm.console, "wWind", &[wind, strength]);
                helm.hold(Buttons::RIGHT, 1);
            }
            let voyage = helm.voyage();
            let speed =
                u16::from(rules::speeds(strength)[EAST - usize::from(wind)]) * u16::from(rules::rig(voyage.outfit()));
            assert_eq!(voyage.ship.unwrap().velocity, [(speed / 32) as i8, 0], "wind {wind} of strength {strength}");
        }
    }
}

/// Presses `button` on an item of a shop until it sells no more.
fn buy_all(helm: &mut Helm<GameBoy>, shop: &'static str, item: &'static str, button: Buttons) {
    helm.choose(shop).unwrap();
    helm.point_at(item).unwrap();
    for _ in 0..=game::MOST_CARGO {
        helm.tap(button);
        helm.await_input();
    }
    helm.tap(Buttons::B);
}

#[test]
fn a_port_sells_up_to_the_hosts_limits_at_each_level() {
    let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, SEED);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    helm.hold(Buttons::NONE, 30);
    helm.tap(Buttons::A);
    helm.await_mode(game::MODE_PORT, "port").unwrap();
    poke(helm.console, "wGold", &(game::GOLD_LIMIT as u16).to_le_bytes());
    for level in 0..=game::BEST_UPGRADE {
        poke(helm.console, "wShipHull", &[1]);
        let mut wished = helm.record();
        for field in FIELDS.iter().filter(|field| ["hull", "rum"].contains(&field.name)) {
            field.set(&mut wished, i64::MAX);
        }
        buy_all(&mut helm, "Shipyard", "Repair", Buttons::A);
        buy_all(&mut helm, "Market", "Rum", Buttons::RIGHT);
        buy_all(&mut helm, "Tavern", "Recruit", Buttons::A);
        let (bought, wished) = (helm.voyage(), record::Voyage::decode(&wished));
        let ship = bought.ship.unwrap();
        assert_eq!(bought.upgrades, [level, 0, 0, level]);
        assert_eq!((ship.hull, bought.cargo), (wished.ship.unwrap().hull, wished.cargo));
        assert_eq!(ship.crew, rules::full_crew(bought.outfit()));

        helm.choose("Shipyard").unwrap();
        helm.choose("Hull").unwrap();
        helm.choose("Berths").unwrap();
        helm.tap(Buttons::B);
        assert_eq!(bought.gold - helm.voyage().gold, 2 * rules::upgrade_price(level).unwrap_or(0));
    }
}

#[test]
fn another_ships_numbers_are_kept_within_the_cartridges_limits() {
    let mut record = [0; record::SIZE];
    let mut set = |place, name, value| {
        record::set_ship_field(&mut record, place, name, value)?;
        Some(record[record::ship_field(place, name)?])
    };
    assert_eq!([set(1, "guns", 9), set(1, "guns", -1)], [Some(game::MOST_GUNS), Some(0)]);
    assert_eq!([set(4, "hull", 0), set(4, "hull", 150), set(4, "crew", 999)], [Some(1), Some(150), Some(255)]);
    assert_eq!([set(0, "hull", 5), set(5, "hull", 5), set(1, "rig", 5)], [None; 3]);
}
