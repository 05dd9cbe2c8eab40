//! What a captain has learnt and done at sea: the part of a voyage's record that version 2 added.
//!
//! It holds only what the player has been shown. A record of version 1 reads as an empty journal.

use nineisles_rom::constants as game;

use crate::{
    Point,
    fields::{Fields, codes},
    kinds::{LandmarkKind, SeaKind},
};

codes!(ClueShape {
    /// A point of the compass from a place.
    Wedge = CLUE_WEDGE,
    /// A distance from a place.
    Ring = CLUE_RING,
    Sea = CLUE_SEA,
});

codes!(ClueSource {
    /// Or one of the Nine Isles.
    Port = SOURCE_PORT,
    Landmark = SOURCE_LANDMARK,
    Prize = SOURCE_PRIZE,
    Bottle = SOURCE_BOTTLE,
    Hoard = SOURCE_HOARD,
    Parrot = SOURCE_PARROT,
});

codes!(Standing {
    Outlaw = STANDING_OUTLAW,
    Unknown = STANDING_UNKNOWN,
    Honest = STANDING_HONEST,
});

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Clue {
    pub shape: ClueShape,
    pub source: ClueSource,
    /// Where it was had.
    pub cell: Point,
    /// The point of the compass, of 16, clockwise from north; or the leagues; or the sea's number.
    pub value: u8,
}

impl Clue {
    pub(crate) fn decode(fields: Fields) -> Option<Self> {
        Some(Clue {
            shape: ClueShape::from_code(fields.byte(0) & game::CLUE_SHAPE)?,
            source: ClueSource::from_code(fields.byte(0) & game::CLUE_SOURCE)?,
            cell: fields.cell(game::CLUE_CELL)?,
            value: fields.byte(game::CLUE_VALUE),
        })
    }

    pub(crate) fn encode(self) -> [u8; game::CLUE_SIZE as usize] {
        [self.shape.code() | self.source.code(), self.cell.x as u8, self.cell.y as u8, self.value]
    }
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct IsleNews {
    pub is_seen: bool,
    /// News has come that Crake reached it first.
    pub is_robbed: bool,
    /// Newest first.
    pub clues: Vec<Clue>,
}

/// The last news of Crake.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct CrakeNews {
    /// The one that she is bound for, from 1.
    pub isle: u8,
    /// That the captain could then still sail before she is there.
    pub leagues: u8,
    /// Roughly where she was.
    pub cell: Point,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Journal {
    pub has_navigator: bool,
    pub reputation: i8,
    pub waypoint: Option<Point>,
    /// The isle whose clues the chart shows, from 1.
    pub sought_isle: Option<u8>,
    /// From the inner ring outward.
    pub isles: [IsleNews; game::ISLE_COUNT as usize],
    pub crake: Option<CrakeNews>,
    /// The number of the sea that the ship is in.
    pub sea: u8,
    pub sea_kind: SeaKind,
    /// Where each lead that has been given points.
    pub leads: Vec<(Point, LandmarkKind)>,
    /// Landmarks whose scenes have been played out, and ports whose one offer has been taken. Newest first.
    pub visited: Vec<Point>,
}

impl Journal {
    pub fn decode(record: &[u8]) -> Self {
        let fields = Fields(record).from(game::VOYAGE_JOURNAL);
        let cells = |offset: i32, count: u8| (0..count).map(move |index| fields.from(offset).cell(2 * index));
        let isle = |isle: usize| {
            let news = fields.from(game::JOURNAL_ISLES).byte(isle as u8);
            let clues = fields.from(game::JOURNAL_CLUES).from(isle as u8 * game::CLUES_PER_ISLE * game::CLUE_SIZE);
            IsleNews {
                is_seen: news >> game::ISLE_SEEN & 1 != 0,
                is_robbed: news >> game::ISLE_REPORTED & 1 != 0,
                clues: (0..game::CLUES_PER_ISLE)
                    .map_while(|at| Clue::decode(clues.from(at * game::CLUE_SIZE)))
                    .collect(),
            }
        };
        let isle_at = |offset| Some(fields.byte(offset)).filter(|isle| (1..=game::ISLE_COUNT).contains(isle));
        let crake = isle_at(game::JOURNAL_CRAKE_GOAL).zip(fields.cell(game::JOURNAL_CRAKE_CELL));
        let leads = cells(game::JOURNAL_LEADS.into(), game::SEQUEL_COUNT).zip(game::FIRST_SEQUEL..);
        Journal {
            has_navigator: fields.byte(game::JOURNAL_IS_NAVIGATOR) != 0,
            reputation: fields.byte(game::JOURNAL_REPUTATION) as i8,
            waypoint: fields.cell(game::JOURNAL_WAYPOINT),
            sought_isle: isle_at(game::JOURNAL_SOUGHT),
            isles: std::array::from_fn(isle),
            crake: crake.map(|(isle, cell)| CrakeNews {
                isle,
                leagues: fields.byte(game::JOURNAL_CRAKE_LEAGUES),
                cell,
            }),
            sea: fields.byte(game::JOURNAL_SEA),
            sea_kind: SeaKind::from_code(fields.byte(game::JOURNAL_SEA_KIND)).unwrap_or(SeaKind::Home),
            leads: leads.filter_map(|(cell, kind)| cell.zip(LandmarkKind::from_code(kind))).collect(),
            visited: cells(game::JOURNAL_VISITED.into(), game::VISITED_COUNT).flatten().collect(),
        }
    }

    pub fn standing(&self) -> Standing {
        match self.reputation {
            reputation if reputation.unsigned_abs() < game::STANDING_REPUTATION => Standing::Unknown,
            ..0 => Standing::Outlaw,
            _ => Standing::Honest,
        }
    }
}
