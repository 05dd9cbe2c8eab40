//! The kinds of sea: where they lie, and the rule and the patch of each.

use std::collections::HashSet;

use nineisles_gameboy::{Buttons, GameBoy, Memory};
use nineisles_voyage::{
    CARTRIDGE, CELL_COLUMNS, Fog, Point, Seed, Surveyor, TileMap,
    compass::{HEADINGS, STEPS, bearing, distance},
    constants as game,
    helm::Helm,
    kinds::SeaKind,
    record::Ship,
};

use crate::{poke, staging::*, teleport};

/// Sails south before the wind through the nearest patch of this sea, and returns the ship at its slowest in there.
pub fn run_into_a_patch(helm: &mut Helm<GameBoy>) -> Ship {
    let (mut surveyor, is_patch) = (Surveyor::new(helm.seed()), TileMap::patch_tiles());
    let cell = helm.voyage().cell.unwrap();
    let first = surveyor.dress(cell).1.iter().position(|&tile| is_patch[usize::from(tile)].is_some()).unwrap();
    teleport(
        helm,
        Point { x: cell.x * 160 + first % CELL_COLUMNS * 8 + 8, y: cell.y * 144 + first / CELL_COLUMNS * 8 - 20 },
    );
    poke(helm.console, "wShipHeading", &[4]);
    let mut inside = vec![];
    for _ in 0..200 {
        poke(helm.console, "wWind", &[4, 2]);
        helm.hold(Buttons::DOWN, 1);
        match helm.byte("wPatch") {
            0 if inside.is_empty() => {}
            0 => break,
            _ => inside.push(own(helm)),
        }
    }
    let slowest = inside.iter().min_by_key(|ship| ship.velocity[1]).unwrap();
    Ship { hull: own(helm).hull, tatters: own(helm).tatters, ..*slowest }
}

fn through_a_patch_of(kind: SeaKind) -> Ship {
    run_into_a_patch(&mut Helm::new(&mut in_sea(kind), &CARTRIDGE))
}

#[test]
fn every_ocean_has_every_kind_of_sea_and_no_two_neighbours_share_a_name() {
    for seed in (0..40).map(|index: u32| Seed(index.wrapping_mul(0x9E37_79B9))) {
        let mut surveyor = Surveyor::new(seed);
        let cells =
            around_home(game::OPEN_OCEAN.into()).into_iter().step_by(7).filter(|&cell| distance(HOME, cell) < 60.0);
        let seas: HashSet<u8> = cells.map(|cell| surveyor.sea(cell)).collect();
        let kinds: HashSet<SeaKind> = seas.iter().map(|&sea| surveyor.sea_kind(sea)).collect();
        let home = surveyor.sea(HOME);
        assert_eq!((kinds.len(), surveyor.sea_name(home).as_str()), (SeaKind::ALL.len(), "Home Waters"), "{seed}");
        for &sea in &seas {
            let names = [0, 1, 2, 15, 16, 17, 32].map(|step| surveyor.sea_name(sea + step));
            assert!(!names[1..].contains(&names[0]), "{seed}: {names:?}");
        }
    }
}

#[test]
fn each_sea_has_its_own_song_and_water() {
    let looks = SeaKind::ALL[1..].iter().map(|&kind| {
        let mut machine = in_sea(kind);
        let song = machine.peek(crate::SYMBOLS["hSong"]);
        assert_eq!(Helm::new(&mut machine, &CARTRIDGE).journal().sea_kind, kind);
        (song, machine.memory(Memory::Video)[0x1000..0x1040].to_vec())
    });
    let (songs, waters): (HashSet<_>, HashSet<_>) = looks.unzip();
    assert_eq!([songs.len(), waters.len()], [7, 7]);
}

#[test]
fn the_trades_hold_one_strong_wind_and_a_squall_tears_a_sail() {
    let mut machine = in_sea(SeaKind::Trades);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    let winds: HashSet<[u8; 2]> = (0..30).map(|_| (helm.hold(Buttons::NONE, 100), helm.bytes("wWind")).1).collect();
    assert_eq!(winds, [[helm.byte("wSeaHeading"), 2]].into());
    assert_eq!(through_a_patch_of(SeaKind::Trades).tatters, 1);
}

#[test]
fn the_doldrums_are_slow_until_a_cats_paw_is_caught() {
    let mut machine = in_sea(SeaKind::Doldrums);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    let becalmed = run_into_a_patch(&mut helm).velocity[1];
    helm.hold(Buttons::DOWN, 20);
    assert!(becalmed <= 28 && own(&mut helm).velocity[1] > 44, "{becalmed}");
}

#[test]
fn fog_hides_the_marker_and_the_cells_around_and_a_bank_hides_the_ship() {
    let mut machine = in_sea(SeaKind::Fog);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    poke(helm.console, "wWaypoint", &[9, 9]);
    helm.hold(Buttons::NONE, 130);
    let (here, fog) =
        (helm.voyage().cell.unwrap(), Fog::bits(helm.console.memory(Memory::Save).try_into().unwrap(), 0));
    assert_eq!(block_around(here, 1).filter(|&cell| Fog::has(fog, cell)).count(), 1);
    assert_eq!(helm.bytes::<160>("wObjects")[4 * usize::from(game::GUIDE_OBJECTS)], 0);

    let bank = run_into_a_patch(&mut helm).position;
    teleport(&mut helm, bank);
    poke(helm.console, "wShipVelocityY", &[0]);
    conjure_beside(&mut helm, game::SHIP_PIRATE, game::MOOD_HOSTILE, 50, 0);
    helm.hold(Buttons::NONE, 900);
    assert_eq!((helm.byte("wPatch"), own(&mut helm).hull), (game::SEA_FOG, 40));
}

#[test]
fn a_current_carries_the_ship_and_an_eddy_turns_it() {
    let mut machine = in_sea(SeaKind::Current);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    let (from, (x, y)) = (helm.ship(), STEPS[usize::from(helm.byte("wSeaHeading"))]);
    helm.hold(Buttons::NONE, 40);
    assert_eq!(helm.ship(), beside(from, 10 * x, 10 * y));

    // It is never so strong that a headwind makes a trap of it.
    let (from, upstream) = (helm.ship(), (usize::from(helm.byte("wSeaHeading")) + 4) % 8);
    for _ in 0..300 {
        poke(helm.console, "wWind", &[(upstream as u8 + 4) % 8, 0]);
        poke(helm.console, "wPilotLeagues", &[9]);
        helm.hold(HEADINGS[upstream], 1);
    }
    assert_eq!(bearing(from, helm.ship()), upstream);
    poke(helm.console, "wPilotLeagues", &[0]);
    teleport(&mut helm, from);
    poke(helm.console, "wShipHeading", &[0]);

    poke(helm.console, "wSeaHeading", &[4]);
    let is_patch = TileMap::patch_tiles();
    let cell = helm.voyage().cell.unwrap();
    let first =
        Surveyor::new(SEED).dress(cell).1.iter().position(|&tile| is_patch[usize::from(tile)].is_some()).unwrap();
    teleport(
        &mut helm,
        Point { x: cell.x * 160 + first % CELL_COLUMNS * 8 + 8, y: cell.y * 144 + first / CELL_COLUMNS * 8 + 8 },
    );
    helm.hold(Buttons::NONE, 4);
    assert_eq!(own(&mut helm).heading, 3);
}

#[test]
fn a_floe_holes_the_ship_and_weed_holds_it() {
    assert_eq!(through_a_patch_of(SeaKind::Ice).hull, 37);
    let in_weed = through_a_patch_of(SeaKind::Weed);
    assert!(in_weed.velocity[1] < 14 && in_weed.hull == 40, "{in_weed:?}");
}

#[test]
fn the_navys_mines_spare_an_honest_ship_and_a_pilot_keeps_any_off_them() {
    let hull = |label: &str, value: u8| {
        let mut machine = in_sea(SeaKind::Navy);
        poke(&mut machine, label, &[value]);
        run_into_a_patch(&mut Helm::new(&mut machine, &CARTRIDGE)).hull
    };
    assert_eq!(
        [hull("wReputation", 0), hull("wReputation", game::STANDING_REPUTATION), hull("wPilotLeagues", 9)],
        [35, 40, 40]
    );
}
