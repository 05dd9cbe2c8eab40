//! Lets the bot play many voyages on a DMG, and prints each report as a line of JSON and then the figures of each style.
//!
//! `cargo run -p nineisles-autoplay --profile soak --example regatta -- FIRST_SEED COUNT STYLE...`
//!
//! The seeds take the three ships in turn, and each style starts with another.

use std::collections::{BTreeSet, HashSet};

use anyhow::{Context, Result};
use nineisles_autoplay::{Orders, Report, Style, play};
use nineisles_gameboy::{Config, FRAMES_PER_SECOND, GameBoy, Model};
use nineisles_voyage::{
    CARTRIDGE, Seed,
    kinds::{Relic, ShipClass},
    mailbox::Terms,
};
use rayon::prelude::*;

fn voyage(orders: Orders) -> Result<Report> {
    let mut machine = GameBoy::new(CARTRIDGE.rom, Config { model: Some(Model::Dmg), ..Config::default() })?;
    let report = play(&mut machine, &CARTRIDGE, orders, |_, _| ());
    println!("{}", serde_json::to_string(&report)?);
    Ok(report)
}

/// The least, the median and the most.
fn spread(values: impl Iterator<Item = f64>) -> String {
    let mut values: Vec<f64> = values.collect();
    values.sort_by(f64::total_cmp);
    let [least, median, most] =
        [0, values.len() / 2, values.len().saturating_sub(1)].map(|at| values.get(at).unwrap_or(&f64::NAN));
    format!("{median:.3} ({least:.3} to {most:.3})")
}

fn print_style(style: Style, reports: &[&Report]) {
    let won = || reports.iter().filter(|report| report.won);
    let lag: u32 = reports.iter().map(|report| u32::from(report.lag_frames)).sum();
    println!("{style:?}: won {} of {}, with {lag} frames dropped", won().count(), reports.len());
    println!("  minutes to win  {}", spread(won().map(|report| f64::from(report.frames) / FRAMES_PER_SECOND / 60.0)));
    println!("  empty share     {}", spread(reports.iter().map(|report| report.empty_share)));
    println!("  patch share     {}", spread(reports.iter().map(|report| report.patch_share)));
    println!("  guardians       {}", spread(reports.iter().map(|report| report.guardians_beaten as f64)));
    println!("  upgrade levels  {}", spread(won().map(|report| report.upgrades.iter().sum::<u8>().into())));
    println!("  landmark kinds  {}", spread(reports.iter().map(|report| report.landmarks.len() as f64)));
    let kinds: Vec<BTreeSet<_>> = won().map(|report| report.landmarks.iter().collect()).collect();
    let pairs = kinds.iter().enumerate().flat_map(|(at, one)| kinds[..at].iter().map(move |other| (one, other)));
    println!(
        "  shared by two   {}",
        spread(pairs.map(|(one, other)| (one & other).len() as f64 / (one | other).len().max(1) as f64))
    );
}

fn print_ships(reports: &[Report]) {
    for &class in ShipClass::ALL {
        let own = || reports.iter().filter(|report| report.ship == class);
        println!("{class:?}: won {} of {}", own().filter(|report| report.won).count(), own().count());
    }
    let offered: HashSet<Relic> = reports.iter().flat_map(|report| report.relics_offered.clone()).collect();
    let winners = || reports.iter().filter(|report| report.won);
    let share =
        |relic| winners().filter(|report| report.relics.contains(relic)).count() as f64 / winners().count() as f64;
    println!(
        "Relics: {} offered. The share of winning ships with each is {}",
        offered.len(),
        spread(Relic::ALL.iter().map(share))
    );
}

fn main() -> Result<()> {
    let mut arguments = std::env::args().skip(1);
    let first: Seed = arguments.next().context("give the first seed, a count and the styles")?.parse()?;
    let count: u32 = arguments.next().context("give a count")?.parse()?;
    let styles: Vec<Style> =
        arguments.map(|name| name.parse().with_context(|| format!("{name} is no style"))).collect::<Result<_>>()?;
    let all = (0..count).flat_map(|number| styles.iter().map(move |&style| (number, style)));
    let orders = all.map(|(number, style)| {
        let class = ShipClass::ALL[(number as usize + style as usize) % ShipClass::ALL.len()];
        Orders { style, terms: Terms { class, ..Terms::default() }, ..Orders::on(Seed(first.0.wrapping_add(number))) }
    });
    let reports: Vec<Report> =
        orders.collect::<Vec<_>>().into_iter().par_bridge().map(voyage).collect::<Result<_>>()?;
    for &style in &styles {
        print_style(style, &reports.iter().filter(|report| report.style == style).collect::<Vec<_>>());
    }
    print_ships(&reports);
    Ok(())
}
