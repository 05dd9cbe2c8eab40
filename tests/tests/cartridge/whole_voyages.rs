//! The bot, from the title to the ending.

use std::collections::BTreeMap;

use nineisles_autoplay::{Report, Thrift, play};
use nineisles_frontend::Core;
use nineisles_gameboy::{Buttons, FRAMES_PER_SECOND, Memory, Model};
use nineisles_rom::SCRAMBLED;
use nineisles_tests::outside;
use nineisles_voyage::{
    Build, CARTRIDGE, Seed, battery, constants as game,
    helm::{Console, Helm},
    mailbox::{self, EventKind},
};

use crate::{bot::Logged, lines_taken, power_on};

fn win(console: &mut impl Console, build: &Build, seed: u32) -> Report {
    let report = play(console, build, Seed(seed), Thrift::Spends, |_, _| ());
    let minutes = f64::from(report.frames) / FRAMES_PER_SECOND / 60.0;
    assert!(report.won && report.lag_frames == 0 && (20.0..50.0).contains(&minutes), "{report:?}");
    assert!(report.times.in_port < report.frames / 4 && report.times.longest_lull < 30 * 60, "{report:?}");
    report
}

fn wins_on_ours(build: &Build, model: Model, seed: u32) -> Vec<Buttons> {
    let mut console = Logged::new(power_on(build, model, seed.into()));
    win(&mut console, build, seed);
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
fn it_wins_on_a_dmg() {
    let presses = wins_on_ours(&CARTRIDGE, Model::Dmg, 0xC1_0001);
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
fn it_wins_on_a_cgb() {
    wins_on_ours(&CARTRIDGE, Model::Cgb, 0xC1_0002);
}

#[test]
fn it_wins_with_the_banks_scrambled() {
    wins_on_ours(&SCRAMBLED, Model::Dmg, 0xC1_0003);
}

fn wins_on(name: &str, seed: u32) {
    let path = outside::required::debian_core(name);
    let mut core = Core::at(&path, &[]).unwrap();
    core.exchange.keeps_output = false;
    assert!(core.load(Some(CARTRIDGE.rom)));
    win(&mut core, &CARTRIDGE, seed);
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
fn without_trade_or_upgrades_it_sinks_before_the_outer_ring_is_done() {
    let report = play(&mut power_on(&CARTRIDGE, Model::Dmg, 1), &CARTRIDGE, Seed(0xC1_0001), Thrift::Hoards, |_, _| ());
    assert!(!report.won && report.sinkings == 3 && (3..9).contains(&report.fragments), "{report:?}");
}
