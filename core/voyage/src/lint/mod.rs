//! Proves a world winnable: its waters by flooding their real tiles with a ship of the real size, and then its rooms.

mod rooms;

use nineisles_rom::{CARTRIDGE, constants as game};
use rayon::prelude::*;
pub use rooms::Prover;

use crate::{Atlas, CELL_COLUMNS, CELL_ROWS, CellKind, Point, TileMap, ashore::Explorer};

/// A ship centred on a vertex touches exactly the four tiles around it. So does one on its way to the next vertex,
/// taken with those of that vertex. Whatever the flood reaches, the ship can reach.
const _: () = assert!(game::HULL_SIZE > 8 && game::HULL_SIZE <= 16);

#[derive(Clone, Copy, PartialEq)]
enum Vertex {
    Blocked,
    Clear,
    Reached,
}

/// Where a ship can sail to.
pub struct Waters {
    vertices: Vec<[Vertex; TileMap::WIDTH]>,
}

impl Waters {
    pub fn flood(map: &TileMap, start: Point) -> Self {
        let solid = TileMap::solid_tiles();
        let mut vertices = vec![[Vertex::Blocked; TileMap::WIDTH]; TileMap::HEIGHT + 1];
        for (row, tiles) in vertices[1..].iter_mut().zip(map.rows.windows(2)) {
            let is_solid: [bool; TileMap::WIDTH] =
                std::array::from_fn(|x| solid[usize::from(tiles[0][x])] | solid[usize::from(tiles[1][x])]);
            for (vertex, pair) in row[1..TileMap::WIDTH - 1].iter_mut().zip(is_solid.windows(2)) {
                *vertex = if pair[0] | pair[1] { Vertex::Blocked } else { Vertex::Clear };
            }
        }

        // A run at a time. The blocked border ends every run.
        let mut seeds = vec![start];
        while let Some(Point { x, y }) = seeds.pop() {
            let row = &mut vertices[y];
            if row[x] != Vertex::Clear {
                continue;
            }
            let from = x - row[..x].iter().rev().take_while(|&&vertex| vertex == Vertex::Clear).count();
            let to = x + row[x..].iter().take_while(|&&vertex| vertex == Vertex::Clear).count();
            row[from..to].fill(Vertex::Reached);
            for y in [y - 1, y + 1] {
                let starts_run =
                    |&x: &usize| vertices[y][x] == Vertex::Clear && (x == from || vertices[y][x - 1] != Vertex::Clear);
                seeds.extend((from..to).filter(starts_run).map(|x| Point { x, y }));
            }
        }
        Waters { vertices }
    }

    pub fn reaches(&self, vertex: Point) -> bool {
        self.vertices[vertex.y][vertex.x] == Vertex::Reached
    }
}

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
    let Some(start) = atlas.berth(atlas.start) else { return vec!["the voyage does not start at a port".into()] };
    let waters = Waters::flood(map, start);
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
