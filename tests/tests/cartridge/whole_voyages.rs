//! The bot, from the title to the ending.

use std::collections::BTreeMap;

use nineisles_autoplay::{Orders, Report, Style, Thrift, carry_on, play};
use nineisles_frontend::Core;
use nineisles_gameboy::{Buttons, FRAMES_PER_SECOND, Memory, Model};
use nineisles_rom::SCRAMBLED;
use nineisles_tests::{outside, stored};
use nineisles_voyage::{
    Build, CARTRIDGE, Seed, Surveyor,
    battery::{self, Saved},
    constants as game,
    helm::{Console, Helm},
    mailbox::{self, Event, EventKind},
};
use rayon::prelude::*;

use crate::{bot::Logged, lines_taken, power_on};

fn win(console: &mut impl Console, build: &Build, seed: u32, style: Style) -> Report {
    let report = play(console, build, Orders { style, ..Orders::on(Seed(seed)) }, |_, _| ());
    let minutes = f64::from(report.frames) / FRAMES_PER_SECOND / 60.0;
    assert!(report.won && report.lag_frames == 0 && (28.0..65.0).contains(&minutes), "{report:?}");
    assert!(
        report.times.in_port < report.frames / 4 && report.empty_share < 0.15 && report.guardians_beaten == 9,
        "{report:?}"
    );
    report
}

fn wins_on_ours(build: &Build, model: Model, seed: u32, style: Style) -> Vec<Buttons> {
    let mut console = Logged::new(power_on(build, model, seed.into()));
    let report = win(&mut console, build, seed, style);
    let is_plunder = |event: &&Event| {
        [EventKind::ShipSunk, EventKind::ShipTaken].contains(&event.kind) && event.detail == game::SHIP_MERCHANT
    };
    let merchants = console.events.iter().filter(is_plunder).count();
    assert_eq!(
        [report.landmarks.len() >= 12, merchants > 0],
        [style == Style::Explorer, style == Style::Raider],
        "{report:?}"
    );
    let details = |kind| console.events.iter().filter(move |event| event.kind == kind).map(|event| event.detail);
    let mut isles: Vec<u8> = details(EventKind::Fragment).collect();
    isles.sort();
    assert_eq!(isles, [1, 2, 3, 4, 5, 6, 7, 8, 9]);
    assert_eq!(
        (details(EventKind::DuelWon).next_back(), details(EventKind::Victory).count()),
        (Some(game::DUEL_FLAGSHIP), 1)
    );
    assert_eq!(console.machine.lost_writes(), 0);

    let page = Helm::new(&mut console, build).page();
    assert!(page[3].contains(&Seed(seed).to_string()) && page[4].contains("WON"), "{page:#?}");
    assert_eq!(battery::read(console.machine.memory(Memory::Save).try_into().unwrap(), 0), None);
    console.presses
}

#[test]
fn an_explorer_wins_on_a_dmg() {
    let presses = wins_on_ours(&CARTRIDGE, Model::Dmg, 0xC1_0001, Style::Explorer);
    let (mut machine, mut worst, mut was_busy) = (power_on(&CARTRIDGE, Model::Dmg, 0xC1_0001), BTreeMap::new(), true);
    for buttons in presses {
        machine.run_frame(buttons);
        let is_busy = Helm::new(&mut machine, &CARTRIDGE).byte("wIsBusy") != 0;
        if let Some(screen) = mailbox::screen(machine.memory(Memory::Work)).filter(|_| !is_busy && !was_busy) {
            let lines = worst.entry(format!("{screen:?}")).or_insert(0);
            *lines = lines_taken(&mut machine).max(*lines);
        }
        was_busy = is_busy;
    }
    println!("the most lines of a frame that the game took: {worst:?}");
}

#[test]
fn a_trader_wins_on_a_cgb() {
    wins_on_ours(&CARTRIDGE, Model::Cgb, 0xC1_0002, Style::Trader);
}

#[test]
fn a_raider_wins_with_the_banks_scrambled() {
    wins_on_ours(&SCRAMBLED, Model::Dmg, 0xC1_0003, Style::Raider);
}

fn wins_on(name: &str, seed: u32) {
    let path = outside::required::debian_core(name);
    let mut core = Core::at(&path, &[]).unwrap();
    core.exchange.keeps_output = false;
    assert!(core.load(Some(CARTRIDGE.rom)));
    win(&mut core, &CARTRIDGE, seed, Style::Explorer);
}

#[test]
#[cfg_attr(not(has_gambatte), ignore = "needs libretro-gambatte")]
fn it_wins_on_gambatte() {
    wins_on("gambatte", 0xC1_0004);
}

#[test]
#[cfg_attr(not(has_mgba), ignore = "needs libretro-mgba")]
fn it_wins_on_mgba() {
    wins_on("mgba", 0xC1_0005);
}

#[test]
fn a_spinner_beats_at_most_two_guardians() {
    let orders = Orders { style: Style::Spinner, ..Orders::on(Seed(0xC1_0006)) };
    let report = play(&mut power_on(&CARTRIDGE, Model::Dmg, 1), &CARTRIDGE, orders, |_, _| ());
    assert!(report.sinkings == 3 && report.guardians_beaten <= 2, "{report:?}");
}

#[test]
fn a_ship_that_is_never_refitted_does_worse() {
    let orders = Orders { thrift: Thrift::Hoards, ..Orders::on(Seed(0xC1_0001)) };
    let report = play(&mut power_on(&CARTRIDGE, Model::Dmg, 1), &CARTRIDGE, orders, |_, _| ());
    assert!(report.sinkings > 0 && report.fragments >= 3, "{report:?}");
}

/// Every battery save that the samples of version 1 hold: the file itself, and the checkpoints in its states and slots.
#[test]
fn every_stored_voyage_of_version_1_continues_with_its_marks_and_can_be_won() {
    let states = ["ashore", "captain", "duel", "menu", "port", "sea"]
        .map(|name| stored::read(&format!("voyages/{name}.state.gz")));
    let from_state = |state: &Vec<u8>| {
        let mut core = Core::ours(&[]);
        assert!(core.load(None) && core.restore(state));
        core.memory(libretro_rs::sys::RETRO_MEMORY_SAVE_RAM).to_vec()
    };
    let saves =
        states.iter().chain([&stored::read("voyage.state")]).map(from_state).chain([stored::read("battery.sav")]);
    saves.collect::<Vec<_>>().into_par_iter().for_each(|save| {
        let Saved { voyage, fog, .. } = battery::read(save[..].try_into().unwrap(), 0).unwrap();
        let mut machine = power_on(&CARTRIDGE, Model::Dmg, 1);
        machine.memory_mut(Memory::Save).copy_from_slice(&save);
        let mut helm = Helm::new(&mut machine, &CARTRIDGE);
        helm.continue_voyage(0).unwrap();
        let next = voyage.plundered.iter().position(|done| !done);
        for (isle, (&cell, news)) in
            Surveyor::new(voyage.seed).plots()[1..].iter().zip(helm.journal().isles).enumerate()
        {
            let was_marked =
                next == Some(isle) || fog.is_charted(cell) || voyage.rumours.iter().any(|rumour| rumour.0 == cell);
            assert_eq!(news.is_seen, was_marked, "isle {isle} of {voyage:?}");
        }
        let report = carry_on(&mut machine, &CARTRIDGE, Orders::on(voyage.seed), |_, _| ());
        assert!(report.won && report.lag_frames == 0, "{report:?}");
    });
}
