//! `nineisles lint`

use std::io::{Write, stdout};

use anyhow::{Result, ensure};
use indicatif::ProgressBar;
use nineisles_voyage::{Atlas, CARTRIDGE, CellKind, Point, Seed, lint};
use rayon::prelude::*;

/// Prove that every port and isle can be sailed to, every isle found from true clues, and every room finished and left
#[derive(clap::Args)]
pub struct Lint {
    /// How many worlds to check
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=1_000_000))]
    seeds: u32,
    /// The first seed. The others count up from it
    #[arg(long, value_name = "S", default_value = "00000000")]
    first: Seed,
}

/// For each world. A bad room is in hundreds of its dungeons.
const FAULTS_SHOWN: usize = 20;

struct Findings {
    faults: Vec<String>,
    /// In the order of `FIGURES`, after the shares.
    figures: Vec<f64>,
}

const FIGURES: [&str; 6] = [
    "ports",
    "dungeons",
    "cells to the nearest isle",
    "cells to the farthest isle",
    "clues",
    "cells that three clues leave",
];

fn examine(seed: Seed, prover: &lint::Prover) -> Findings {
    let (atlas, map) = Atlas::survey_dressed(seed);
    let distance = |isle: &Point| (isle.x.abs_diff(atlas.start.x) as f64).hypot(isle.y.abs_diff(atlas.start.y) as f64);
    let distances = || atlas.isles.iter().map(distance);
    let ports = atlas.places(CellKind::Port).count() as f64;
    let dungeons = (lint::landings(&atlas).count() - atlas.isles.len() - 1) as f64;
    let waters = lint::waters_of(&atlas, &map);
    let proof = waters.as_ref().map(|waters| lint::prove_clues(CARTRIDGE.rom, &atlas, waters)).unwrap_or_default();
    let faults =
        [lint::faults_afloat(&atlas, waters.as_ref()), proof.faults, lint::faults_ashore(&atlas, prover)].concat();
    let figures = [
        ports,
        dungeons,
        distances().fold(f64::MAX, f64::min),
        distances().fold(0.0, f64::max),
        proof.clues as f64,
        proof.cells_left as f64,
    ];
    Findings {
        faults: faults.iter().take(FAULTS_SHOWN).map(|fault| format!("{seed}: {fault}")).collect(),
        figures: lint::shares(&atlas).into_iter().chain(figures).collect(),
    }
}

impl Lint {
    pub fn run(self) -> Result<()> {
        let progress = ProgressBar::new(self.seeds.into());
        let prover = lint::Prover::new(&CARTRIDGE);
        let seeds = (0..self.seeds).into_par_iter().map(|index| Seed(self.first.0.wrapping_add(index)));
        let worlds: Vec<Findings> = seeds.map(|seed| examine(seed, &prover)).inspect(|_| progress.inc(1)).collect();
        progress.finish_and_clear();

        let mut out = stdout();
        writeln!(out, "{:30}{:>11}{:>11}{:>11}", "", "mean", "least", "most")?;
        let shares = CellKind::LEGEND.map(|(_, name)| format!("{name} cells, %"));
        for (index, name) in shares.iter().map(String::as_str).chain(FIGURES).enumerate() {
            let values = || worlds.iter().map(|world| world.figures[index]);
            let mean = values().sum::<f64>() / worlds.len() as f64;
            let (least, most) = (values().fold(f64::MAX, f64::min), values().fold(0.0, f64::max));
            writeln!(out, "{name:30}{mean:11.2}{least:11.2}{most:11.2}")?;
        }
        worlds.iter().flat_map(|world| &world.faults).for_each(|fault| eprintln!("{fault}"));
        let failed = worlds.iter().filter(|world| !world.faults.is_empty()).count();
        ensure!(failed == 0, "{failed} of {} worlds have faults", self.seeds);
        let (rooms, positions) = prover.tally();
        writeln!(out, "Every port and isle can be reached in {0} of {0} worlds.", self.seeds)?;
        let few = lint::FEW_CELLS;
        writeln!(
            out,
            "Every clue is true. With no gold, whatever Crake does, three put each isle within {few} cells."
        )?;
        Ok(writeln!(out, "Every landing can be finished and left: {rooms} rooms, from each of {positions} positions.")?)
    }
}
