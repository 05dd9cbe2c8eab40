//! Proves a world winnable: its waters, its clues and its rooms.

mod clues;
mod rooms;
mod waters;

pub use clues::{ClueProof, FEW_CELLS, prove_clues};
use nineisles_rom::{CARTRIDGE, constants as game};
use rayon::prelude::*;
pub use rooms::Prover;
pub use waters::Waters;

use crate::{Atlas, CELL_COLUMNS, CELL_ROWS, CellKind, Point, TileMap, ashore::Explorer};

/// Each landing of a world and its cell: the Nine Isles, the home port, and every islet that could hold a treasure.
pub fn landings(atlas: &Atlas) -> impl Iterator<Item = (u8, Point)> {
    let islets = atlas.places(CellKind::Island).filter(|&cell| atlas.cell(cell).is_islet());
    (1..).zip(atlas.isles.iter().copied().chain([atlas.start])).chain(islets.map(|cell| (game::LANDING_ISLET, cell)))
}

/// All that is wrong with a world's landings, in words.
pub fn faults_ashore(atlas: &Atlas, prover: &Prover) -> Vec<String> {
    let mut explorer = Explorer::new(&CARTRIDGE, atlas.seed);
    let plans: Vec<_> = landings(atlas).map(|(landing, cell)| (landing, cell, explorer.plan(landing, cell))).collect();
    let fault = |(landing, cell, plan): (u8, Point, _)| {
        let cause = prover.prove(landing, plan).err()?;
        Some(format!("at the landing at {},{}, {cause}", cell.x, cell.y))
    };
    plans.into_par_iter().filter_map(fault).collect()
}

/// All that is wrong with a world's waters, in words.
pub fn faults(atlas: &Atlas, map: &TileMap) -> Vec<String> {
    faults_afloat(atlas, waters_of(atlas, map).as_ref())
}

/// Where a ship can sail from home, if home has a pier.
pub fn waters_of(atlas: &Atlas, map: &TileMap) -> Option<Waters> {
    atlas.berth(atlas.start).map(|start| Waters::flood(map, start))
}

/// The same as [`faults`], of waters that have been flooded already.
pub fn faults_afloat(atlas: &Atlas, waters: Option<&Waters>) -> Vec<String> {
    let Some(waters) = waters else { return vec!["the voyage does not start at a port".into()] };
    let mut faults = Vec::new();
    for (kind, name) in [(CellKind::Port, "port"), (CellKind::Isle, "isle")] {
        let cut_off = atlas.places(kind).filter(|&cell| !atlas.berth(cell).is_some_and(|berth| waters.reaches(berth)));
        faults.extend(cut_off.map(|Point { x, y }| format!("the {name} at {x},{y} cannot be reached")));
    }
    let landings: Vec<Point> = atlas.places(CellKind::Isle).collect();
    if landings.len() != usize::from(game::ISLE_COUNT) || atlas.isles.iter().any(|isle| !landings.contains(isle)) {
        faults.push(format!("{} isles have a landing of their own, not nine", landings.len()));
    }
    if waters.reaches(Point { x: CELL_COLUMNS / 2, y: CELL_ROWS / 2 }) {
        faults.push("a ship can sail off the edge of the world".into());
    }
    faults
}

/// The share of the cells that each letter of [`CellKind::LEGEND`] has, in percent.
pub fn shares(atlas: &Atlas) -> [f64; 5] {
    let cells = atlas.cells.as_flattened();
    let count = |letter| cells.iter().filter(|cell| cell.kind.letter() == letter).count();
    CellKind::LEGEND.map(|(letter, _)| 100.0 * count(letter) as f64 / cells.len() as f64)
}
