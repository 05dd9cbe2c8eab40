//! What a frame can ask of the world outside the save state, and what it can do to it.
//!
//! Replays store queries and answers, so new variants go at the end.

use std::sync::Arc;

use nineisles_gameboy::Picture;
use nineisles_voyage::chart::{Commission, Scale};
use serde::{Deserialize, Serialize};

use crate::{
    replay::Replay,
    slot::{Shelf, Slot, SlotId, SlotInfo},
    timer::{Conditions, Run},
};

/// A file of a mod's, by the mod's name and its path in the mod's folder.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct ModPath {
    pub owner: Arc<str>,
    pub path: Arc<str>,
}

#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub enum Query {
    Time,
    Mods,
    /// With an empty path, the mod's main file.
    Source(ModPath),
    Preferences,
    File(ModPath),
    Files(Arc<str>),
    Shelf(Shelf),
    SlotInfo(SlotId),
    Slot(SlotId),
    Batteries,
    Battery(String),
    /// As they were when the last run started, or as they are now.
    Bests {
        category: String,
        is_latest: bool,
    },
    Conditions {
        since: u64,
    },
    Export,
    Notice,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Answer {
    Nothing,
    Failure(String),
    Time(i64),
    Mods(Arc<[ModEntry]>),
    Preferences(Preferences),
    Bytes(Arc<Vec<u8>>),
    Names(Vec<String>),
    Numbers(Arc<[u32]>),
    SlotInfo(Arc<SlotInfo>),
    Slot(Slot),
    Bests(Arc<Bests>),
    Conditions(Conditions),
    /// In percent.
    Progress(u8),
    Text(String),
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ModEntry {
    pub name: String,
    /// Its main file, as errors name it.
    pub file: String,
    pub title: String,
    pub about: String,
    /// Titles or checksums. With none, it is for any game.
    pub games: Vec<String>,
    pub is_on: bool,
    /// It stays on in race mode.
    pub is_fair: bool,
    /// It was named on the command line, so it is a mistake if it is for another game.
    pub is_asked_for: bool,
}

/// What the menu's own pages set.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default)]
pub struct Preferences {
    pub version: u32,
    /// The mods that the user has switched on or off.
    pub mods: std::collections::BTreeMap<String, bool>,
    pub livesplit: bool,
    /// Empty for this machine.
    pub livesplit_host: String,
}

/// Times in frames, for each segment.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Bests {
    pub attempts: u32,
    pub splits: Vec<Option<u32>>,
    pub segments: Vec<Option<u32>>,
}

#[derive(Clone, Debug)]
pub enum Change {
    Replace(Arc<Vec<u8>>),
    Append(Vec<u8>),
    Remove,
}

impl Change {
    pub fn apply(&self, old: Option<Arc<Vec<u8>>>) -> Option<Arc<Vec<u8>>> {
        match self {
            Change::Replace(bytes) => Some(bytes.clone()),
            Change::Remove => None,
            Change::Append(more) => {
                let mut bytes = old.unwrap_or_default();
                Arc::make_mut(&mut bytes).extend(more);
                Some(bytes)
            }
        }
    }
}

#[derive(Debug)]
pub enum Effect {
    Print(String),
    ModFailed(String),
    CaptainFailed(String),
    Preferences(Preferences),
    File(ModPath, Change),
    Screenshot(ModPath, Box<Picture>),
    /// With no slot, it is deleted.
    Slot {
        id: SlotId,
        slot: Option<Slot>,
        is_renaming: bool,
    },
    ExportBattery(Vec<u8>),
    /// With no scale, as JSON.
    ExportChart(Commission, Option<Scale>),
    RunStarted {
        category: String,
    },
    RunSplit {
        frames: u32,
    },
    RunEnded(Run, Option<Box<Replay>>),
    ClearBests(String),
}

/// Something for the user to read.
#[derive(Debug, PartialEq)]
pub enum Report {
    /// A mod called `print`.
    Printed(String),
    /// A mod has been switched off, and this is why.
    ModFailed(String),
    /// Something could not be read, written or reached.
    Problem(String),
    News(String),
}
