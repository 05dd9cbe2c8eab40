//! The shelves that slots stand on, and the steps by which they change.

use std::{fmt, str::FromStr, sync::Arc};

use serde::{Deserialize, Serialize};
use strum::VariantNames;

use crate::slot::Slot;

/// Replays store these, so new ones go at the end.
#[derive(
    Clone,
    Copy,
    Debug,
    PartialEq,
    Eq,
    Hash,
    Serialize,
    Deserialize,
    strum::Display,
    strum::EnumString,
    strum::VariantArray,
    strum::VariantNames,
)]
#[strum(serialize_all = "lowercase")]
pub enum Shelf {
    Saved,
    Auto,
    Resume,
    /// The game as it was before each load.
    Undo,
    /// The game as it was before anything replaced a part of the battery save.
    Backup,
    Trash,
    Quick,
}

impl Shelf {
    pub fn named(name: &str) -> Result<Self, String> {
        name.parse().map_err(|_| format!("there is no shelf {name:?}; they are {}", Shelf::VARIANTS.join(", ")))
    }
}

/// What a slot was made for. A shelf makes room only among slots of one origin, so none can push out another's.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Origin {
    /// The player asked, through the frontend or a bundled mod.
    Player,
    /// Another mod asked.
    Mod,
    /// A mod replaced a game that a mod had loaded, and that the player had hardly touched since.
    Loop,
    Rewind,
    /// The player gave up a fresh start for another of the same.
    Retry,
}

/// A slot's place on a shelf. Its file is named after this, and never after the name that the user gives it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub number: u32,
    pub origin: Origin,
    /// In the trash: the number that the slot had on the shelf `saved`.
    pub former_number: Option<u32>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct SlotId {
    pub shelf: Shelf,
    pub number: u32,
}

impl fmt::Display for SlotId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}/{}", self.shelf, self.number)
    }
}

impl FromStr for SlotId {
    type Err = String;

    fn from_str(text: &str) -> Result<Self, String> {
        let parts = text.split_once('/').and_then(|(shelf, number)| Some((shelf, number.parse().ok()?)));
        let (shelf, number) = parts.ok_or_else(|| format!("{text:?} is not a slot; slots.id gives them"))?;
        Ok(SlotId { shelf: Shelf::named(shelf)?, number })
    }
}

/// One step of a change to the shelves. A host does a change's steps in order, and stops at the first that fails.
///
/// No step writes over a slot: where another instance has taken a number meanwhile, the host uses the next free one.
#[derive(Clone)]
pub enum ShelfStep {
    Write {
        shelf: Shelf,
        entry: Entry,
        slot: Slot,
    },
    /// It is undone if a later step of the same change fails.
    Move {
        from: SlotId,
        shelf: Shelf,
        entry: Entry,
    },
    Rename {
        id: SlotId,
        name: Arc<str>,
    },
    Remove(SlotId),
}

impl ShelfStep {
    /// The slot that this step takes away.
    pub fn source(&self) -> Option<SlotId> {
        match *self {
            ShelfStep::Move { from: id, .. } | ShelfStep::Remove(id) => Some(id),
            ShelfStep::Write { .. } | ShelfStep::Rename { .. } => None,
        }
    }

    /// The place that this step fills.
    pub fn destination(&self) -> Option<(SlotId, Entry)> {
        match *self {
            ShelfStep::Write { shelf, entry, .. } | ShelfStep::Move { shelf, entry, .. } => {
                Some((SlotId { shelf, number: entry.number }, entry))
            }
            ShelfStep::Rename { .. } | ShelfStep::Remove(_) => None,
        }
    }
}

/// Leaves out a slot's contents, which hold the time of day: a step reads the same when its frame is run again.
impl fmt::Debug for ShelfStep {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            ShelfStep::Write { shelf, slot, .. } => write!(out, "write {:?} to {shelf}", slot.info.name),
            ShelfStep::Move { from, shelf, .. } => write!(out, "move {from} to {shelf}"),
            ShelfStep::Rename { id, name } => write!(out, "rename {id} to {name:?}"),
            ShelfStep::Remove(id) => write!(out, "remove {id}"),
        }
    }
}
