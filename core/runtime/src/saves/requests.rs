//! The saves and loads that mods have asked for. They wait for the end of the frame.

use std::{cell::RefCell, sync::Arc};

use super::parts::Parts;
use crate::{
    shelf::{Origin, Shelf, SlotId},
    slot::Slot,
};

/// Something that a game's profile wants to do, and that will replace parts of the battery save.
pub struct Replacement {
    pub parts: Parts,
    /// The name of the backup.
    pub name: String,
    /// Is called once those parts are safe on disk, and never if they cannot be made safe.
    pub proceed: Box<dyn FnOnce()>,
}

pub enum SaveRequest {
    Save {
        id: SlotId,
        name: String,
    },
    Load(SlotId),
    /// Loads another emulator's state.
    ImportState(Arc<Vec<u8>>),
    ImportBattery(Arc<Vec<u8>>),
    /// Takes the whole battery save of a slot.
    RestoreBattery(Slot),
    Replace(Replacement),
}

#[derive(Default)]
pub struct SaveRequests(RefCell<Vec<(Origin, SaveRequest)>>);

impl SaveRequests {
    pub fn replace(&self, origin: Origin, replacement: Replacement) {
        self.push(origin, SaveRequest::Replace(replacement));
    }

    pub(crate) fn push(&self, origin: Origin, request: SaveRequest) {
        self.0.borrow_mut().push((origin, request));
    }

    pub(crate) fn take(&self) -> Vec<(Origin, SaveRequest)> {
        self.0.take()
    }

    /// The highest number on `shelf` that is about to be saved to.
    pub(crate) fn last_number(&self, shelf: Shelf) -> Option<u32> {
        let number = |(_, request): &(Origin, SaveRequest)| match request {
            SaveRequest::Save { id, .. } if id.shelf == shelf => Some(id.number),
            _ => None,
        };
        self.0.borrow().iter().filter_map(number).max()
    }
}
