//! What `game.journal` gives: the journal, with the names and places that the player has been shown.

use mlua::Result;
use nineisles_sandbox::refusal;
use nineisles_voyage::{
    Point, constants as game, isle_name,
    journal::{Clue, ClueShape, ClueSource, CrakeNews, Journal, Standing},
    kinds::{LandmarkKind, SeaKind},
};
use serde::Serialize;

use crate::world::World;

/// Lua counts the isles from 1.
pub fn isle_index(isle: u8) -> Result<usize> {
    let index = isle.checked_sub(1).filter(|&index| index < game::ISLE_COUNT);
    index.map(usize::from).ok_or_else(|| refusal("the isles are 1 to 9"))
}

#[derive(Serialize)]
struct ClueTable {
    shape: ClueShape,
    source: ClueSource,
    cell: Point,
    point: Option<u8>,
    leagues: Option<u8>,
    sea: Option<String>,
}

#[derive(Serialize)]
struct IsleTable {
    name: String,
    is_seen: bool,
    is_robbed: bool,
    cell: Option<Point>,
    clues: Vec<ClueTable>,
}

#[derive(Serialize)]
struct SeaTable {
    name: String,
    kind: SeaKind,
}

#[derive(Serialize)]
struct LeadTable {
    name: LandmarkKind,
    cell: Point,
}

#[derive(Serialize)]
pub struct JournalTable {
    has_navigator: bool,
    reputation: i8,
    standing: Standing,
    waypoint: Option<Point>,
    sought_isle: Option<u8>,
    isles: Vec<IsleTable>,
    crake: Option<CrakeNews>,
    sea: SeaTable,
    leads: Vec<LeadTable>,
    visited: Vec<Point>,
}

impl ClueTable {
    fn new(Clue { shape, source, cell, value }: Clue, world: &mut World) -> Self {
        let value_of = |wanted| (shape == wanted).then_some(value);
        let sea = value_of(ClueShape::Sea).map(|sea| world.surveyor.sea_name(sea));
        ClueTable { shape, source, cell, point: value_of(ClueShape::Wedge), leagues: value_of(ClueShape::Ring), sea }
    }
}

impl JournalTable {
    pub fn new(journal: Journal, world: &mut World) -> Self {
        let isles = journal.isles.iter().enumerate().map(|(index, news)| IsleTable {
            name: isle_name(index),
            is_seen: news.is_seen,
            is_robbed: news.is_robbed,
            cell: news.is_seen.then(|| world.isles[index]),
            clues: news.clues.iter().map(|&clue| ClueTable::new(clue, world)).collect(),
        });
        JournalTable {
            isles: isles.collect(),
            has_navigator: journal.has_navigator,
            reputation: journal.reputation,
            standing: journal.standing(),
            waypoint: journal.waypoint,
            sought_isle: journal.sought_isle,
            crake: journal.crake,
            sea: SeaTable { name: world.surveyor.sea_name(journal.sea), kind: journal.sea_kind },
            leads: journal.leads.into_iter().map(|(cell, name)| LeadTable { name, cell }).collect(),
            visited: journal.visited,
        }
    }
}
