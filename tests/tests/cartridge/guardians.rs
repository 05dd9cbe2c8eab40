//! The guardians' fights, and the faults that once kept a duel or a bounty from beginning.

use std::collections::HashSet;

use nineisles_autoplay::{
    Bot,
    sailor::{Passage, Temper},
};
use nineisles_gameboy::{Buttons, GameBoy, Model};
use nineisles_voyage::{
    CARTRIDGE, Point, Seed, Surveyor,
    compass::distance,
    constants as game,
    helm::{Console, Helm},
    record::ShipKind,
};
use rayon::prelude::*;

use crate::{at_the_pier, lines_taken, middle_of, poke, poke_at, staging::*, teleport};

const HALF_A_SECOND: usize = 30;

/// Watches a fight frame by frame.
struct Ringside {
    machine: GameBoy,
    /// The hazards, from the first, that a crowded line dropped in the last frame.
    dropped_hazards: u64,
    warned_frames: usize,
    phases: HashSet<u8>,
    poses: HashSet<u8>,
    most_lines: usize,
}

impl Console for Ringside {
    fn run_frame(&mut self, buttons: Buttons) {
        self.machine.run_frame(buttons);
        let lines = lines_taken(&mut self.machine);
        let mut helm = Helm::new(&mut self.machine, &CARTRIDGE);
        if helm.byte("wGuardian") == 0 || helm.byte("wMode") != game::MODE_SEA {
            return;
        }
        self.most_lines = self.most_lines.max(lines);
        self.phases.insert(helm.byte("wGuardianPhase"));
        self.poses.insert(helm.byte("wGuardianPose"));

        let [_, dropped] = wanted_and_dropped(&helm.bytes::<160>("wObjects"));
        let (first, count) = (game::HAZARD_OBJECTS, game::HAZARD_COUNT);
        assert_eq!(dropped & !(((1 << count) - 1) << first), 0, "only a hazard is ever left out");
        let in_order = dropped >> first;
        let is_reversed = !helm.byte("wSeaTicks").is_multiple_of(2);
        let hazards = if is_reversed { in_order.reverse_bits() >> (64 - count) } else { in_order };
        assert_eq!(hazards & std::mem::replace(&mut self.dropped_hazards, hazards), 0, "and never twice running");

        match (helm.byte("wHazardCount"), helm.byte("wGuardianTell")) {
            (0, _) => self.warned_frames = 0,
            (_, 0) => assert!(self.warned_frames >= HALF_A_SECOND, "an attack shows half a second ahead"),
            _ => self.warned_frames += 1,
        }
    }

    fn read(&mut self, address: u16) -> u8 {
        self.machine.read(address)
    }

    fn read_all(&mut self, address: u16, bytes: &mut [u8]) {
        self.machine.read_all(address, bytes);
    }
}

/// A ship that is fitted for the ring, off the pier of a guardian, or for 10 at home with Crake's flagship due.
fn before_the_fight(seed: Seed, guardian: u8) -> (Ringside, Point) {
    let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, seed);
    let level = ((guardian - 1) / game::ISLES_PER_RING).min(2);
    poke(&mut machine, "wUpgrades", &[level + 1, level, level, level]);
    poke(&mut machine, "wShipHull", &[60 + 20 * level, 0, 20 + 10 * level]);
    let plot = guardian % game::GUARDIAN_CRAKE;
    if plot == 0 {
        poke(&mut machine, "wChallenge", &[game::DUEL_FLAGSHIP, game::LANDING_HOME]);
    }
    off_the_pier(&mut Helm::new(&mut machine, &CARTRIDGE), plot);
    let ringside =
        Ringside { machine, dropped_hazards: 0, warned_frames: 0, phases: [].into(), poses: [].into(), most_lines: 0 };
    (ringside, Surveyor::new(seed).plots()[usize::from(plot)])
}

/// Returns whether it won within five minutes.
fn fight(ringside: &mut Ringside, seed: Seed, pier: Point, spins: bool) -> bool {
    let mut bot = Bot::new(ringside, &CARTRIDGE, seed);
    bot.spins = spins;
    let (goal, end) = (bot.waters.approach(pier), bot.helm.voyage().frames + 18_000);
    let has_won = |bot: &mut Bot<Ringside>| bot.helm.voyage().duels_won.contains(&true);
    let passage = bot.sail(goal, |bot| has_won(bot) || bot.helm.voyage().frames > end).unwrap();
    assert_eq!(bot.helm.word("wLagFrames"), 0);
    passage == Passage::Done && has_won(&mut bot)
}

fn every_fight(seeds: std::ops::Range<u32>) -> impl ParallelIterator<Item = (Seed, u8)> {
    seeds
        .into_par_iter()
        .flat_map_iter(|seed| (1..=game::GUARDIAN_CRAKE).map(move |guardian| (Seed(0x6A_0000 + seed), guardian)))
}

#[test]
fn each_is_beaten_by_its_rule_with_no_frame_dropped_and_no_sprite_lost() {
    let lines = every_fight(0..4).map(|(seed, guardian)| {
        let (mut ringside, pier) = before_the_fight(seed, guardian);
        assert!(fight(&mut ringside, seed, pier, false), "guardian {guardian} on {seed}");
        let phases = if guardian == game::GUARDIAN_CRAKE { 3 } else { 2 };
        assert_eq!(
            (ringside.phases.len(), ringside.poses.len(), ringside.machine.lost_writes()),
            (phases, 3, 0),
            "guardian {guardian}"
        );
        ringside.most_lines
    });
    println!("the game took at most {:?} of a frame's 154 lines", lines.max());
}

#[test]
fn holding_fire_and_circling_beats_none_but_the_gull() {
    every_fight(0..3).filter(|fight| fight.1 > 1).for_each(|(seed, guardian)| {
        let (mut ringside, pier) = before_the_fight(seed, guardian);
        assert!(!fight(&mut ringside, seed, pier, true), "guardian {guardian} on {seed}");
    });
}

#[test]
fn it_is_named_on_arrival_and_keeps_its_wounds_through_a_save() {
    let (Ringside { mut machine, .. }, _) = before_the_fight(SEED, 3);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    while helm.byte("wGuardian") == 0 {
        helm.hold(Buttons::NONE, 1);
    }
    assert_eq!(bar(&mut helm).trim(), "The Stone Barge!");
    poke(helm.console, "wGuardianHull", &[30]);
    poke_at(helm.console, "wFleet", game::SHIP_AT_HULL.into(), &[30]);
    let ship = helm.ship();
    teleport(&mut helm, ship);
    helm.hold(Buttons::NONE, 200);
    assert!(bar(&mut helm).starts_with("Barge") && helm.voyage().fleet[0].unwrap().hull == 30, "{}", bar(&mut helm));
}

#[test]
fn it_gives_up_a_long_chase() {
    let (Ringside { mut machine, .. }, pier) = before_the_fight(SEED, 2);
    let mut bot = Bot::new(&mut machine, &CARTRIDGE, SEED);
    while bot.helm.byte("wGuardian") == 0 {
        bot.helm.hold(Buttons::NONE, 1);
    }
    bot.temper = Temper::Press;
    let home = bot.waters.approach(bot.waters.plots[0]);
    // With torn sails the ship cannot simply outrun it.
    let has_left = |bot: &mut Bot<GameBoy>| {
        poke(bot.helm.console, "wShipHull", &[60]);
        poke(bot.helm.console, "wShipTatters", &[8]);
        bot.helm.byte("wGuardian") == 0
    };
    assert_eq!(bot.sail(home, has_left).unwrap(), Passage::Done);
    let cell = bot.helm.voyage().cell.unwrap();
    assert_eq!(cell.x.abs_diff(pier.x).max(cell.y.abs_diff(pier.y)), 6);
}

#[test]
fn one_that_is_beaten_far_from_its_isle_gives_the_isle_away() {
    let mut machine = in_open_water();
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    assert!(!helm.journal().isles[4].is_seen);
    poke(helm.console, "wGuardianHoard", &[5]);
    helm.await_mode(game::MODE_RELICS, "relics").unwrap();
    assert!(helm.journal().isles[4].is_seen);
}

#[test]
fn a_pirate_astern_keeps_neither_a_guardian_nor_a_wanted_man_away() {
    let (Ringside { mut machine, .. }, _) = before_the_fight(Seed(0x0991_7158), 1);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    conjure_beside(&mut helm, game::SHIP_PIRATE, game::MOOD_HOSTILE, 0, 60);
    helm.hold(Buttons::NONE, 70);
    assert_eq!(helm.byte("wGuardian"), 1);

    let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, Seed(0x0991_7158));
    let (mut helm, bounty) = (Helm::new(&mut machine, &CARTRIDGE), Point { x: HOME.x + 3, y: HOME.y - 6 });
    poke(helm.console, "wBountyCell", &[bounty.x as u8, bounty.y as u8]);
    teleport(&mut helm, beside(middle_of(bounty), 70, 68));
    conjure_beside(&mut helm, game::SHIP_PIRATE, game::MOOD_HOSTILE, -70, 0);
    helm.hold(Buttons::RIGHT, 80);
    let kinds: Vec<ShipKind> = helm.voyage().fleet.iter().flatten().map(|ship| ship.kind).collect();
    assert_eq!(kinds, [ShipKind::Pirate, ShipKind::Wanted]);
}

#[test]
fn no_enemy_stays_wedged_on_a_pier() {
    for (seed, isle) in [(Seed(0x5871_9109), 1), (Seed(0x0991_7158), 9)] {
        let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, seed);
        set_flag(&mut machine, game::FLAG_DUELS_WON + isle);
        let (mut helm, mut surveyor) = (Helm::new(&mut machine, &CARTRIDGE), Surveyor::new(seed));
        let cell = surveyor.plots()[usize::from(isle)];
        let pier = Point { x: cell.x * 160 + 76, y: cell.y * 144 + 104 };
        // The captain is on one side of the pier, and the pirate is coming along the shore from the other.
        for (side, down) in [-1, 1].into_iter().flat_map(|side| [2, 6].map(|down| (side, down))) {
            teleport(&mut helm, beside(pier, 50 * side, 10));
            conjure(helm.console, 0, game::SHIP_PIRATE, game::MOOD_HOSTILE, beside(pier, -12 * side, down));
            poke_at(helm.console, "wFleet", game::SHIP_AT_HEADING.into(), &[(4 - 2 * side) as u8]);
            let places = (0..8).map(|_| {
                poke(helm.console, "wShipHull", &[40]);
                helm.hold(Buttons::NONE, 100);
                helm.voyage().fleet[0].unwrap().position
            });
            let places: Vec<Point> = places.collect();
            assert!(
                places.windows(3).all(|spell| distance(spell[0], spell[1]) + distance(spell[1], spell[2]) > 6.0),
                "{seed}: {places:?}"
            );
        }
    }
}
