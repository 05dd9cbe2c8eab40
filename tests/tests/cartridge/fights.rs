//! Other ships, perils, and the host's commands.

use nineisles_autoplay::Bot;
use nineisles_gameboy::{Buttons, GameBoy, Memory, Model};
use nineisles_tests::HEADINGS;
use nineisles_voyage::compass::distance;
use nineisles_voyage::{
    CARTRIDGE, CellKind, Point, Seed, Surveyor, TileMap, battery, constants as game,
    helm::Helm,
    mailbox::{self, Command, Course, EventKind, Listener, SendError, ShotKind},
    record::{Mood, ShipKind},
};

use rayon::prelude::*;

use crate::{
    at_the_pier,
    bot::World,
    poke, poke_at,
    sailing::Coaster,
    staging::{conjure, in_open_water, wanted_and_dropped},
    teleport,
};

#[test]
fn the_busiest_fight_on_a_diagonal_past_land_drops_no_frame_and_hides_no_ship() {
    [0xF167, 1, 2, 3].into_par_iter().map(Seed).for_each(fight_four_pirates_at_top_speed);
}

/// For eleven minutes. Any that falls behind is replaced at once.
fn fight_four_pirates_at_top_speed(seed: Seed) {
    let world = World::of(seed);
    let (mut machine, solid) = (at_the_pier(&CARTRIDGE, Model::Dmg, world.atlas.seed), TileMap::solid_tiles());
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    let mut coaster = Coaster::new(&world.atlas, &world.map);
    poke(helm.console, "wUpgrades", &[3; 4]);
    poke(helm.console, "wShipRig", &[32]);
    let (mut busiest, mut crowded, mut missed_last, mut latest, mut stalest) = (0, 0, 0, 0, 0);
    for frame in 0..40_000 {
        let (voyage, ship) = (helm.voyage(), helm.ship());
        for (place, other) in voyage.fleet.iter().enumerate() {
            let Some(other) =
                other.filter(|other| other.kind == ShipKind::Pirate && distance(ship, other.position) < 140.0)
            else {
                conjure(
                    helm.console,
                    place,
                    game::SHIP_PIRATE,
                    game::MOOD_HOSTILE,
                    nineisles_voyage::compass::ahead(ship, coaster.heading + place + 7, 94),
                );
                continue;
            };
            let is_on_screen = other.position.x.abs_diff(ship.x) <= 80 && other.position.y.abs_diff(ship.y) <= 64;
            assert!(
                !is_on_screen || !solid[usize::from(world.map.rows[other.position.y / 8][other.position.x / 8])],
                "aground in frame {frame}"
            );
        }
        poke(helm.console, "wShipHull", &[100, 0, 50]);
        // The trades and the doldrums would slow the ship, and the guardians end the fight.
        poke(helm.console, "wFairWindLeagues", &[9]);
        poke(helm.console, "wEventFlags", &[0, 0xFE, 0x03]);
        poke(helm.console, "wWind", &[(coaster.heading as u8 + 1) % 8, 2]);
        let buttons = coaster.steer(ship, frame);
        helm.hold(buttons | Buttons::B, 1);
        assert_eq!((helm.word("wLagFrames"), helm.console.lost_writes()), (0, 0), "frame {frame}");
        let checkpoint = mailbox::checkpoint(helm.console.memory(Memory::Work)).unwrap();
        stalest = stalest.max(helm.voyage().frames - checkpoint.frames);
        latest = latest.max(crate::lines_taken(helm.console));

        // The fleet's objects change places every frame. None is left out of two frames running.
        let missed = wanted_and_dropped(&helm.bytes::<160>("wObjects"))[1] as u32 & ((1 << game::WAKE_OBJECTS) - 1);
        let by_ship = |place: u32| missed >> (u32::from(game::FLEET_OBJECTS) + 3 * place) & 7;
        let is_reversed = helm.byte("wSeaTicks").is_multiple_of(2);
        let missed_now =
            (0..4).map(|place| by_ship(if is_reversed { 3 - place } else { place }) << (3 * place)).sum::<u32>();
        assert!(missed & 7 == 0 && missed_now & missed_last == 0, "frame {frame}");
        (missed_last, crowded) = (missed_now, crowded + usize::from(missed != 0));
        let in_sight = voyage.fleet.iter().flatten().filter(|other| distance(ship, other.position) < 88.0).count();
        busiest += usize::from(in_sight == 4 && coaster.heading % 2 == 1 && coaster.land_around(ship, 1) > 0);
    }
    println!(
        "{busiest} frames of four pirates on a diagonal by land; {crowded} frames with over ten objects on a line"
    );
    println!("the game took at most {latest} of a frame's 154 lines; a checkpoint was {stalest} frames old");
    assert!(busiest > 1000 && crowded > 0 && stalest <= 60);
}

fn steer(machine: &mut GameBoy, heading: Option<u8>, fire: bool) {
    let (course, shot) = (heading.map_or(Course::Slack, Course::Heading), fire.then_some(ShotKind::Round));
    mailbox::give_order(machine.memory_mut(Memory::Work), 0, course, shot);
}

#[test]
fn a_broadside_hits_only_abeam_and_each_shot_does_its_own_harm() {
    // The shot, the target's place and heading, and then its hull, tatters and crew.
    for (shot, (x, y), heading, expected) in [
        (0, (50, 0), 0, (46, 0, 50)),
        (0, (50, 0), 2, (44, 0, 50)),
        (1, (50, 0), 0, (49, 3, 50)),
        (2, (50, 0), 0, (49, 0, 46)),
        (2, (70, 0), 0, (50, 0, 50)),
        (0, (0, -50), 0, (50, 0, 50)),
        (0, (50, 30), 0, (50, 0, 50)),
    ] {
        let mut machine = in_open_water();
        let mut helm = Helm::new(&mut machine, &CARTRIDGE);
        (0..shot).for_each(|_| helm.tap(Buttons::SELECT));
        let ship = helm.ship();
        conjure(
            helm.console,
            0,
            game::SHIP_PIRATE,
            game::MOOD_HOSTILE,
            Point { x: ship.x + x, y: ship.y.wrapping_add_signed(y) },
        );
        poke_at(helm.console, "wFleet", game::SHIP_AT_HEADING.into(), &[heading]);
        for frame in 0..49 {
            steer(helm.console, None, false);
            helm.hold(if frame < 4 { Buttons::NONE } else { Buttons::B }, 1);
        }
        let target = helm.voyage().fleet[0].unwrap();
        assert_eq!((target.hull, target.tatters, target.crew), expected, "shot {shot} at {x},{y}");
    }
}

#[test]
fn the_host_can_steer_a_ship_until_its_order_lapses() {
    let mut machine = in_open_water();
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    let ship = helm.ship();
    conjure(helm.console, 0, game::SHIP_PIRATE, game::MOOD_HOSTILE, Point { x: ship.x + 40, y: ship.y });
    for (frame, heading) in (0..90).map(|frame| (frame, (frame >= 45).then_some(4))) {
        steer(helm.console, heading, frame < 8);
        helm.hold(Buttons::NONE, 1);
    }
    let (own, other) = (helm.voyage().ship.unwrap(), helm.voyage().fleet[0].unwrap());
    assert!(own.hull < 40 && other.heading == 4 && other.position.y > ship.y, "{own:?} {other:?}");
    helm.hold(Buttons::NONE, 400);
    assert!(distance(ship, helm.voyage().fleet[0].unwrap().position) < 100.0, "it has come back to fight");
}

#[test]
fn the_host_can_start_a_seed_and_the_old_voyage_is_saved() {
    let mut machine = in_open_water();
    let (mut helm, mut listener) = (Helm::new(&mut machine, &CARTRIDGE), Listener::default());
    listener.take_events(helm.console.memory(Memory::Work));
    let (ship, ram) = (helm.ship(), helm.console.memory_mut(Memory::Work));
    let start = |slot| Command::Start { slot, seed: Seed(0xABCD_1234), is_rolled: false, terms: Default::default() };
    assert_eq!(mailbox::send(&mut [0; 0x2000], start(0)), Err(SendError::NoMailbox));
    assert_eq!(
        [3, 2, 2].map(|slot| mailbox::send(ram, start(slot))),
        [Err(SendError::OutOfRange("slot")), Ok(()), Err(SendError::Busy)]
    );
    helm.hold(Buttons::NONE, 2);
    helm.await_mode(game::MODE_SEA, "sea").unwrap();

    let events = listener.take_events(helm.console.memory(Memory::Work));
    assert_eq!(
        events.iter().map(|event| (event.kind, event.detail)).collect::<Vec<_>>(),
        [(EventKind::VoyageSuspend, 0), (EventKind::VoyageStart, 2)]
    );
    let saved = |slot| battery::read(helm.console.memory(Memory::Save).try_into().unwrap(), slot).unwrap().voyage;
    assert_eq!((saved(0).ship.unwrap().position, saved(2).seed), (ship, Seed(0xABCD_1234)));
    for _ in 0..300 {
        helm.hold(Buttons::DOWN, 1);
        let checkpoint = mailbox::checkpoint(helm.console.memory(Memory::Work)).unwrap();
        assert!(helm.voyage().frames - checkpoint.frames < 60, "the checkpoint is at most a second old");
    }
}

fn first(kind: CellKind) -> Point {
    let mut surveyor = Surveyor::new(Seed(4));
    (0x4000..)
        .map(|index| Point { x: index % 256, y: index / 256 })
        .find(|&cell| surveyor.describe(cell).kind == kind)
        .unwrap()
}

#[test]
fn a_maelstrom_draws_a_ship_in_and_grinds_it_and_can_be_escaped() {
    let (mut machine, cell) = (in_open_water(), first(CellKind::Maelstrom));
    let (mut helm, eye) = (Helm::new(&mut machine, &CARTRIDGE), Point { x: cell.x * 160 + 80, y: cell.y * 144 + 72 });
    teleport(&mut helm, Point { x: eye.x - 50, ..eye });
    helm.hold(Buttons::NONE, 300);
    assert!(distance(helm.ship(), eye) < 14.0 && helm.voyage().ship.unwrap().hull < 40);
    let downwind = HEADINGS[usize::from(helm.voyage().wind)];
    helm.hold(downwind, 130);
    assert!(distance(helm.ship(), eye) > 60.0 && helm.voyage().ship.unwrap().hull > 0);
}

#[test]
fn rocks_hole_a_ship_that_strikes_them_at_speed() {
    let (mut machine, cell) = (in_open_water(), first(CellKind::Reef));
    let rock = Surveyor::new(Seed(4))
        .draw(cell)
        .1
        .iter()
        .position(|tile| (game::TILE_ROCK..game::TILE_COAST).contains(tile))
        .unwrap();
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    teleport(&mut helm, Point { x: cell.x * 160 + rock % 20 * 8 + 4, y: cell.y * 144 + rock / 20 * 8 - 24 });
    poke(helm.console, "wShipHeading", &[4]);
    helm.hold(Buttons::DOWN, 60);
    assert_eq!(helm.voyage().ship.unwrap().hull, 36);
}

#[test]
fn a_storm_punishes_a_ship_that_does_not_answer_it() {
    let mut machine = in_open_water();
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    poke(helm.console, "wStormWaves", &[game::STORM_WAVES, 1]);
    helm.hold(Buttons::NONE, 1100);
    let voyage = helm.voyage();
    assert!(
        voyage.storm_waves == 0 && voyage.ship.is_some_and(|ship| ship.hull < 32 && ship.mood == Mood::Calm),
        "{voyage:?}"
    );
}

#[test]
fn a_squadron_that_arrives_in_the_frame_of_a_chore_leaves_time_over() {
    let seed = Seed(0x5EA8_005A);
    let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, seed);
    let mut bot = Bot::new(&mut machine, &CARTRIDGE, seed);
    poke(bot.helm.console, "wEventFlags", &[0, 0xFE, 0x03]);
    let (mut squadrons, mut cells, mut latest) = (0, 0u8, 0);
    for isle in [7, 8, 9, 7] {
        let goal = bot.waters.approach(bot.waters.plots[isle]);
        let has_arrived = |bot: &mut Bot<GameBoy>| {
            squadrons += usize::from(bot.helm.voyage().fleet.iter().flatten().count() >= 3);
            latest = latest.max(crate::lines_taken(bot.helm.console));
            (0..4).for_each(|place| poke_at(bot.helm.console, "wFleet", place * usize::from(game::SHIP_SIZE), &[0]));
            for (label, value) in [("wCalmCells", 0), ("wReputation", -100i8 as u8), ("wShipHull", 40)] {
                poke(bot.helm.console, label, &[value]);
            }
            // Ships arrive in the next frame, which is made one of those that have a chore.
            if bot.helm.byte("wEntryFrames") == 2 {
                cells = cells.wrapping_add(1);
                poke(bot.helm.console, "wSeaTicks", &[cells << 3 | 5]);
            }
            distance(bot.helm.ship(), Point { x: goal.x * 8, y: goal.y * 8 }) < 600.0
        };
        bot.sail(goal, has_arrived).unwrap();
    }
    assert!(
        squadrons >= 3 && bot.helm.word("wLagFrames") == 0 && latest < 145,
        "{squadrons} squadrons, {latest} lines"
    );
}
