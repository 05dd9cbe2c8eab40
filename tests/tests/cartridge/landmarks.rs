//! Landmarks: where they stand, and every answer of every scene.

use std::collections::HashSet;

use nineisles_gameboy::{Buttons, GameBoy, Model};
use nineisles_tests::twins::state_of;
use nineisles_voyage::{
    CARTRIDGE, Point, Seed, Surveyor, constants as game,
    helm::Helm,
    journal::Journal,
    kinds::{LandmarkKind, Relic},
    record::Voyage,
};
use rayon::prelude::*;

use crate::{at_the_pier, middle_of, poke, staging::*, teleport};

fn landmarks_of(seed: Seed, reach: usize) -> Vec<(Point, LandmarkKind)> {
    let mut surveyor = Surveyor::new(seed);
    let sites: Vec<Point> = around_home(reach).into_iter().filter(|&cell| surveyor.site_near(cell) == cell).collect();
    sites.into_iter().filter_map(|cell| Some((cell, surveyor.landmark(cell)?))).collect()
}

#[test]
fn an_ocean_has_nineteen_kinds_and_no_two_are_in_view_at_once() {
    let mut all = HashSet::new();
    for seed in (0..12).map(Seed) {
        let landmarks = landmarks_of(seed, game::OPEN_OCEAN.into());
        let kinds: HashSet<LandmarkKind> = landmarks.iter().map(|landmark| landmark.1).collect();
        assert!(kinds.len() == 19 && landmarks.len() > 300, "{seed}: {} of {}", kinds.len(), landmarks.len());
        let cells: HashSet<Point> = landmarks.iter().map(|landmark| landmark.0).collect();
        assert!(cells.iter().all(|&cell| block_around(cell, 2).filter(|other| cells.contains(other)).count() == 1));
        all.extend(kinds);
    }
    assert_eq!(all.len(), usize::from(game::FIRST_SEQUEL) - 1);
}

/// Lies off a landmark, with the bar offering a look.
pub fn alongside(helm: &mut Helm<GameBoy>, cell: Point) {
    teleport(helm, beside(middle_of(cell), 0, 28));
    poke(helm.console, "wPilotLeagues", &[1]);
    helm.hold(Buttons::NONE, 2);
    assert_eq!(helm.byte("wPrompt"), game::PROMPT_VISIT);
}

/// Plays the scene that A starts, giving `answer`. Returns how many answers there were.
pub fn play(helm: &mut Helm<GameBoy>, answer: u8) -> u8 {
    helm.tap(Buttons::A);
    helm.await_mode(game::MODE_LANDMARK, "scene").unwrap();
    let mut choices = 0;
    while helm.byte("wMode") == game::MODE_LANDMARK {
        if helm.byte("wIsAwaitingChoice") != 0 {
            assert_eq!(choices, 0, "a scene has one question");
            choices = helm.byte("wMenuChoices");
            helm.hold(Buttons::NONE, 2);
            (1..answer).for_each(|_| helm.tap(Buttons::DOWN));
            helm.tap(Buttons::A);
        } else if helm.byte("wIsAwaitingButton") != 0 {
            helm.tap(Buttons::A);
        } else {
            helm.hold(Buttons::NONE, 1);
        }
    }
    helm.await_mode(game::MODE_SEA, "sea").unwrap();
    choices
}

/// What can be lost in a scene, with more being better, and whether a fight is coming.
fn stores(helm: &mut Helm<GameBoy>) -> Vec<i32> {
    let (voyage, ship, reputation) = (helm.voyage(), own(helm), helm.journal().reputation);
    let bytes = [
        ship.hull,
        ship.crew,
        game::MOST_TATTERS - ship.tatters,
        helm.byte("wCrakeLeagues"),
        u8::from(helm.byte("wCalledShip") == 0),
    ];
    bytes.into_iter().chain(voyage.cargo).map(i32::from).chain([voyage.gold.into(), reputation.into()]).collect()
}

#[test]
fn every_answer_of_every_scene_costs_something_and_uses_the_landmark_up() {
    let site = landmarks_of(SEED, 20)[0].0;
    // Between them, these captains open every answer: their reputations, and their relics.
    let captains =
        [(30, [Relic::Grapnel, Relic::Parrot, Relic::Lodestone]), (-30, [Relic::WarDrum, Relic::Ram, Relic::Adze])];
    let starts = captains.map(|(reputation, relics)| {
        let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, SEED);
        let mut helm = Helm::new(&mut machine, &CARTRIDGE);
        poke(helm.console, "wUpgrades", &[2, 0, 0, 2]);
        poke(helm.console, "wShipHull", &[50, 3, 30]);
        poke(helm.console, "wCargo", &[4, 7, 10, 4]);
        poke(helm.console, "wReputation", &[reputation as u8]);
        poke(helm.console, "wCrakeGoal", &[3, 100]);
        fit(&mut helm, &relics);
        alongside(&mut helm, site);
        state_of(&machine)
    });
    let scene = |kind: LandmarkKind| {
        let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, SEED);
        let (mut most_answers, mut has_lead, mut is_only_gold) = (0, false, true);
        for (state, answer) in starts.iter().flat_map(|state| (1..=4).map(move |answer| (state, answer))) {
            machine.load_state(state).unwrap();
            let mut helm = Helm::new(&mut machine, &CARTRIDGE);
            poke(helm.console, "wSiteLandmark", &[kind.code()]);
            let (before, knowledge) = (stores(&mut helm), helm.journal());
            let answers = play(&mut helm, answer);
            let (after, Journal { visited, leads, isles, .. }) = (stores(&mut helm), helm.journal());
            let name = kind.name();
            assert_eq!((helm.word("wLagFrames"), helm.console.lost_writes()), (0, 0), "{name} {answer}");
            if answer == answers {
                assert!(before == after && visited.is_empty(), "leaving the {name} changes nothing");
            } else if answer < answers {
                let is_gamble = name == "Gamblers";
                assert!(
                    is_gamble || before.iter().zip(&after).any(|(before, after)| after < before),
                    "{name} {answer} is free"
                );
                assert_eq!((visited, helm.byte("wIsLandmarkFresh")), (vec![site], 0), "{name} {answer}");
                has_lead |= !leads.is_empty();
                is_only_gold &= leads.is_empty()
                    && isles == knowledge.isles
                    && before[..9].iter().zip(&after).all(|(before, after)| after <= before)
                    && ["wMorale", "wFairWindLeagues"].iter().all(|label| helm.byte(label) == 0)
                    && helm.byte("wPilotLeagues") <= 1;
            }
            most_answers = answers.max(most_answers);
        }
        assert!(!is_only_gold, "the {} is only a pile of gold", kind.name());
        [usize::from(most_answers == 4), has_lead.into()]
    };
    let counts: Vec<[usize; 2]> = LandmarkKind::all().collect::<Vec<_>>().into_par_iter().map(scene).collect();
    let [opened, leads] = [0, 1].map(|column| counts.iter().map(|row| row[column]).sum::<usize>());
    assert!(counts.len() >= 40 && opened >= 45 && leads >= 10, "{opened} have an opened answer, and {leads} a lead");
}

#[test]
fn a_lead_puts_its_sequel_on_the_sea_and_it_is_there_after_a_power_cut() {
    let wreck = LandmarkKind::from_code(game::LANDMARK_WRECK).unwrap();
    let (seed, cell) = (0..)
        .map(Seed)
        .find_map(|seed| Some((seed, landmarks_of(seed, 20).iter().find(|it| it.1 == wreck)?.0)))
        .unwrap();
    let mut machine = at_the_pier(&CARTRIDGE, Model::Cgb, seed);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    alongside(&mut helm, cell);
    play(&mut helm, 1);
    let [(place, sequel)] = helm.journal().leads[..] else { panic!("{:?}", helm.journal()) };
    dock_at(&mut helm, &mut Surveyor::new(seed), HOME);
    helm.console.reset();
    helm.continue_voyage(0).unwrap();
    alongside(&mut helm, place);
    assert_eq!((helm.byte("wSiteLandmark"), sequel.code()), (game::LANDMARK_LONGBOAT, game::LANDMARK_LONGBOAT));
    let Voyage { gold, .. } = helm.voyage();
    play(&mut helm, 1);
    assert!(helm.voyage().gold > gold && helm.journal().visited == [place, cell]);
}
