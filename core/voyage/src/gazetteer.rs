//! What is laid over a world's cells: its seas, its ports' kinds and its landmarks, with their names.

use nineisles_rom::constants as game;
use rayon::prelude::*;

use crate::{
    Atlas, CellKind, ModdedRom, Point, Surveyor, WORLD_CELLS,
    kinds::{LandmarkKind, PortKind, SeaKind},
};

/// No block of cells that has a site of its own is narrower.
const SITE_STEP: usize = 4;
/// Rows that one thread asks about.
const BAND_ROWS: usize = 32;

#[derive(serde::Serialize)]
pub struct Sea {
    pub number: u8,
    pub name: String,
    pub kind: SeaKind,
}

#[derive(serde::Serialize)]
pub struct Port {
    #[serde(flatten)]
    pub cell: Point,
    pub name: String,
    pub kind: PortKind,
}

#[derive(serde::Serialize)]
pub struct Landmark {
    #[serde(flatten)]
    pub cell: Point,
    pub name: String,
    #[serde(skip)]
    pub kind: LandmarkKind,
}

/// It knows only the cells that were wanted. Places are listed row by row.
pub struct Gazetteer {
    /// The number of each cell's sea.
    pub sea_cells: Vec<[Option<u8>; WORLD_CELLS]>,
    pub seas: Vec<Sea>,
    pub ports: Vec<Port>,
    pub landmarks: Vec<Landmark>,
}

/// The leads of the record `voyage` put sequels in the place of other landmarks.
pub fn landmarks(
    atlas: &Atlas,
    rom: &ModdedRom,
    voyage: Option<&[u8]>,
    is_wanted: impl Fn(Point) -> bool + Sync,
) -> Vec<Landmark> {
    let in_band = |band: usize| {
        let (mut surveyor, mut found) = (Surveyor::on(rom, atlas.seed), vec![]);
        if let Some(voyage) = voyage {
            surveyor.set_voyage(voyage);
        }
        for y in (band * BAND_ROWS..).take(BAND_ROWS).step_by(SITE_STEP) {
            for x in (0..WORLD_CELLS).step_by(SITE_STEP) {
                let cell = surveyor.site_near(Point { x, y });
                if is_wanted(cell) && atlas.cell(cell).kind == CellKind::Sea {
                    found.extend(surveyor.landmark(cell).map(|kind| Landmark { cell, name: kind.name_in(rom), kind }));
                }
            }
        }
        found
    };
    let mut all: Vec<Landmark> = (0..WORLD_CELLS / BAND_ROWS).into_par_iter().flat_map_iter(in_band).collect();
    all.sort_by_key(|landmark| (landmark.cell.y, landmark.cell.x));
    all
}

impl Gazetteer {
    /// `atlas` has surveyed the cells that are wanted, and no others.
    pub fn of(atlas: &Atlas, rom: &ModdedRom, voyage: Option<&[u8]>, is_wanted: impl Fn(Point) -> bool + Sync) -> Self {
        let mut sea_cells = vec![[None; WORLD_CELLS]; WORLD_CELLS];
        sea_cells.par_chunks_mut(BAND_ROWS).enumerate().for_each(|(band, rows)| {
            let mut surveyor = Surveyor::new(atlas.seed);
            for (y, row) in (band * BAND_ROWS..).zip(rows) {
                *row = std::array::from_fn(|x| is_wanted(Point { x, y }).then(|| surveyor.sea(Point { x, y })));
            }
        });
        let mut is_known = [false; (WORLD_CELLS / game::SEA_SIDE as usize).pow(2)];
        for &number in sea_cells.as_flattened().iter().flatten() {
            is_known[usize::from(number)] = true;
        }

        let mut surveyor = Surveyor::new(atlas.seed);
        let sea = |number| Sea { number, name: surveyor.sea_name(number), kind: surveyor.sea_kind(number) };
        let seas = (0..=u8::MAX).filter(|&number| is_known[usize::from(number)]).map(sea).collect();
        let port = |cell| Port { cell, name: surveyor.name(cell), kind: surveyor.port_kind(cell) };
        let ports = atlas.places(CellKind::Port).map(port).collect();
        Gazetteer { sea_cells, seas, ports, landmarks: landmarks(atlas, rom, voyage, is_wanted) }
    }
}
