//! A scenario: a few sittings on one disk, all drawn from one seed.

use std::{
    collections::BTreeMap,
    panic::{AssertUnwindSafe, catch_unwind},
};

use rayon::prelude::*;

use crate::{
    cartridge::Cartridge,
    dice::Dice,
    preparation::prepared_world,
    steps::{Step, choose_step},
};

const SITTINGS_IN_A_SCENARIO: usize = 8;
/// One seed in this many plays Nine Isles, which takes much longer than the tiny cartridge.
const NINE_ISLES_PERIOD: u64 = 32;

/// How often each kind of thing has happened.
pub type Tally = BTreeMap<&'static str, usize>;

fn add(tally: &mut Tally, name: &'static str, count: usize) {
    *tally.entry(name).or_default() += count;
}

/// Writes each step in `log` before it is taken.
fn play(seed: u64, cartridge: Cartridge, log: &mut Vec<String>) -> Tally {
    let (mut world, mut tally) = (prepared_world(cartridge, Dice::new(seed)), Tally::new());
    let last_sitting = world.records.sittings_opened + SITTINGS_IN_A_SCENARIO;
    while world.records.sittings_opened < last_sitting || !world.sittings.is_empty() {
        let Step { name, take, .. } = choose_step(&mut world);
        let place = world.sittings.last().map(|it| format!(" (sitting {}, {:?})", it.number, it.window.order));
        log.push(format!("{name}{}", place.unwrap_or_default()));
        if name == "second window" && world.records.sittings_opened == last_sitting || !take(&mut world) {
            log.pop();
            continue;
        }
        world.audit();
        world.check_run();
        add(&mut tally, name, 1);
    }
    world.rest();
    let kind =
        if cartridge == Cartridge::Tiny { "= sittings of the tiny cartridge" } else { "= sittings of Nine Isles" };
    add(&mut tally, kind, SITTINGS_IN_A_SCENARIO);
    add(&mut tally, "= failed writes", world.failed_writes());
    add(&mut tally, "= clean runs finished", world.records.times.finished.len());
    add(&mut tally, "= replays verified", world.records.times.replays_verified);
    tally
}

fn play_and_explain(seed: u64) -> Result<Tally, String> {
    let cartridge = if seed.is_multiple_of(NINE_ISLES_PERIOD) { Cartridge::NineIsles } else { Cartridge::Tiny };
    let mut log = Vec::new();
    catch_unwind(AssertUnwindSafe(|| play(seed, cartridge, &mut log))).map_err(|panic| {
        let cause = panic.downcast_ref::<String>().map(String::as_str).or(panic.downcast_ref::<&str>().copied());
        // A long run tells of it at once.
        eprintln!("Seed {seed} has failed.");
        format!("seed {seed} ({cartridge:?}): {}\n    {}", cause.unwrap_or("it panicked"), log.join("\n    "))
    })
}

/// Plays at least so many sittings, with the seeds from `first_seed` on. Returns each failure with its seed and steps.
pub fn simulate(first_seed: u64, sittings: usize) -> (Tally, Vec<String>) {
    let seeds = first_seed..first_seed + sittings.div_ceil(SITTINGS_IN_A_SCENARIO) as u64;
    let outcomes: Vec<_> = seeds.into_par_iter().map(play_and_explain).collect();
    let (mut total, mut failures) = (Tally::new(), Vec::new());
    for outcome in outcomes {
        match outcome {
            Ok(tally) => tally.into_iter().for_each(|(name, count)| add(&mut total, name, count)),
            Err(failure) => failures.push(failure),
        }
    }
    (total, failures)
}
