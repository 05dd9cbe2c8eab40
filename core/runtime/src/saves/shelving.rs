//! How the keeper fills the shelves, and what makes room on them.

use std::sync::Arc;

use super::{keeper::SaveKeeper, parts::Parts, requests::SaveRequest};
use crate::{
    host::{Answer, Effect, Query},
    shared::clipped,
    shelf::{Entry, Origin, Shelf, ShelfStep, SlotId},
    slot::{MAX_NAME_SIZE, Slot},
};

/// The most slots on the shelf `saved`. A slot has about 25 KB.
const MAX_SAVED_BY_PLAYER: usize = 20_000;
const MAX_SAVED_BY_MODS: usize = 5_000;
/// The player's slots leave the trash only when the player empties it. Past this many, no more are taken.
const MAX_PLAYERS_TRASH: usize = 1000;

/// How many slots of one origin a shelf keeps, if the oldest make room for new ones.
fn rotation(shelf: Shelf, origin: Origin) -> Option<usize> {
    match (shelf, origin) {
        (Shelf::Saved, _) | (Shelf::Trash, Origin::Player) => None,
        (Shelf::Backup, Origin::Loop | Origin::Rewind) => Some(5),
        (Shelf::Backup | Shelf::Trash, _) => Some(20),
        (Shelf::Auto | Shelf::Quick, _) => Some(10),
        (Shelf::Undo, _) => Some(3),
        (Shelf::Resume, _) => Some(2),
    }
}

fn entries_of(answer: Answer) -> Arc<[Entry]> {
    if let Answer::Entries(entries) = answer { entries } else { Arc::default() }
}

fn next_number(entries: &[Entry]) -> u32 {
    entries.first().map_or(0, |entry| entry.number).saturating_add(1)
}

fn count(entries: &[Entry], origin: Origin) -> usize {
    entries.iter().filter(|entry| entry.origin == origin).count()
}

/// Removes what is too old once `entries` has one more slot of `origin`.
fn plan_rotation(shelf: Shelf, entries: &[Entry], origin: Origin) -> Vec<ShelfStep> {
    let kept = rotation(shelf, origin).map_or(usize::MAX, |count| count - 1);
    let too_old = entries.iter().filter(|entry| entry.origin == origin).skip(kept);
    too_old.map(|entry| ShelfStep::Remove(SlotId { shelf, number: entry.number })).collect()
}

impl SaveKeeper {
    /// A shelf as a mod may see it, newest first.
    pub fn visible_entries(&self, shelf: Shelf) -> Arc<[Entry]> {
        entries_of(self.gateway.ask(Query::Shelf(shelf)))
    }

    fn entries(&self, shelf: Shelf) -> Arc<[Entry]> {
        entries_of(self.gateway.ask_privately(&Query::Shelf(shelf)))
    }

    fn entry(&self, id: SlotId) -> Option<Entry> {
        self.entries(id.shelf).iter().find(|entry| entry.number == id.number).copied()
    }

    /// A number is not used again while the trash has a slot that had it, so that undo never meets a stranger there.
    pub fn free_id(&self, shelf: Shelf) -> SlotId {
        let trash = if shelf == Shelf::Saved { self.visible_entries(Shelf::Trash) } else { Arc::default() };
        let reserved = trash.iter().filter_map(|entry| entry.former_number).chain(self.requests.last_number(shelf));
        let number = next_number(&self.visible_entries(shelf)).max(reserved.max().unwrap_or(0).saturating_add(1));
        SlotId { shelf, number }
    }

    /// Adds a slot to a shelf that rotates.
    pub(super) fn plan_addition(&self, shelf: Shelf, origin: Origin, slot: Slot) -> Vec<ShelfStep> {
        let entries = self.entries(shelf);
        let entry = Entry { number: next_number(&entries), origin, former_number: None };
        [vec![ShelfStep::Write { shelf, entry, slot }], plan_rotation(shelf, &entries, origin)].concat()
    }

    /// Moves the saved slot `number` to the trash, if there is one. Returns that step, and those that then make room.
    fn plan_disposal(&self, number: u32, origin: Origin) -> Result<[Vec<ShelfStep>; 2], String> {
        let from = SlotId { shelf: Shelf::Saved, number };
        let Some(old) = self.entry(from) else { return Ok(Default::default()) };
        // What the player saved, or threw away, is the player's to bring back.
        let (origin, trash) =
            (if old.origin == Origin::Player { old.origin } else { origin }, self.entries(Shelf::Trash));
        if origin == Origin::Player && count(&trash, origin) >= MAX_PLAYERS_TRASH {
            return Err(format!("The trash has {MAX_PLAYERS_TRASH} slots. Empty it first."));
        }
        let entry = Entry { number: next_number(&trash), origin, former_number: Some(number) };
        Ok([vec![ShelfStep::Move { from, shelf: Shelf::Trash, entry }], plan_rotation(Shelf::Trash, &trash, origin)])
    }

    /// Returns the steps to do before and after a slot is written to `id`.
    fn plan_room(&self, id: SlotId, origin: Origin) -> Result<[Vec<ShelfStep>; 2], String> {
        if self.gateway.is_in_netplay() {
            return Err("Slots cannot be used in netplay.".into());
        }
        let entries = self.entries(id.shelf);
        if id.shelf != Shelf::Saved {
            return Ok([vec![], plan_rotation(id.shelf, &entries, origin)]);
        }
        let limit = if origin == Origin::Player { MAX_SAVED_BY_PLAYER } else { MAX_SAVED_BY_MODS };
        if count(&entries, origin) >= limit && self.entry(id).is_none_or(|old| old.origin != origin) {
            return Err(format!("There are {limit} such slots. Delete some first."));
        }
        self.plan_disposal(id.number, origin)
    }

    /// What `id` holds goes to the trash.
    fn put(&self, id: SlotId, origin: Origin, slot: Slot) -> Result<(), String> {
        let [before, after] = self.plan_room(id, origin)?;
        let entry = Entry { number: id.number, origin, former_number: None };
        let write = vec![ShelfStep::Write { shelf: id.shelf, entry, slot }];
        self.gateway.emit(Effect::Shelves([before, write, after].concat()));
        Ok(())
    }

    /// Has the game saved to `id` at the end of the frame, unless there is no room for it.
    pub fn request_save(&self, id: SlotId, name: &str, origin: Origin) -> Result<(), String> {
        self.plan_room(id, origin)?;
        self.requests.push(origin, SaveRequest::Save { id, name: clipped(name, MAX_NAME_SIZE).into() });
        Ok(())
    }

    pub(super) fn save(&self, id: SlotId, name: &str, origin: Origin) -> Result<(), String> {
        self.put(id, origin, self.take_slot(name, Parts::NONE))
    }

    /// Whether a slot is there and whole, as a replay will remember it.
    fn check_is_whole(&self, id: SlotId) -> Result<(), String> {
        match self.gateway.ask(Query::SlotInfo(id)) {
            Answer::SlotInfo(_) => Ok(()),
            Answer::Failure(cause) => Err(cause),
            _ => Err("it is gone".into()),
        }
    }

    /// Reads a slot's state, which no replay gets to see.
    pub(super) fn read(&self, id: SlotId) -> Result<Slot, String> {
        match self.gateway.ask_privately(&Query::Slot(id)) {
            Answer::Slot(slot) if !self.gateway.is_in_netplay() => Ok(slot),
            Answer::Failure(cause) => Err(cause),
            _ => Err("it is gone".into()),
        }
    }

    pub fn copy(&self, from: SlotId, to: SlotId, name: Option<&str>, origin: Origin) -> Result<(), String> {
        self.check_is_whole(from)?;
        // Only a replay knows of a slot and cannot read it.
        let Ok(slot) = self.read(from) else { return Ok(()) };
        let name = name.map(|name| clipped(name, MAX_NAME_SIZE));
        self.put(to, origin, if let Some(name) = name { slot.renamed(name) } else { slot })
    }

    pub fn rename(&self, id: SlotId, name: &str) -> Result<(), String> {
        self.check_is_whole(id)?;
        self.gateway.emit(Effect::Shelves(vec![ShelfStep::Rename { id, name: clipped(name, MAX_NAME_SIZE).into() }]));
        Ok(())
    }

    /// Moves a saved slot to the trash.
    pub fn delete(&self, number: u32, origin: Origin) -> Result<(), String> {
        self.gateway.emit(Effect::Shelves(self.plan_disposal(number, origin)?.concat()));
        Ok(())
    }

    /// Puts a slot of the trash back where it was, and returns that place. What overwrote it goes to the trash.
    pub fn restore(&self, number: u32, origin: Origin) -> Result<SlotId, String> {
        let trash = self.visible_entries(Shelf::Trash);
        let trashed = trash.iter().find(|entry| entry.number == number).ok_or("It is no longer in the trash.")?;
        let id = trashed
            .former_number
            .map_or_else(|| self.free_id(Shelf::Saved), |number| SlotId { shelf: Shelf::Saved, number });
        let [before, after] = self.plan_disposal(id.number, origin)?;
        let entry = Entry { number: id.number, origin: trashed.origin, former_number: None };
        let back = vec![ShelfStep::Move { from: SlotId { shelf: Shelf::Trash, number }, shelf: Shelf::Saved, entry }];
        self.gateway.emit(Effect::Shelves([before, back, after].concat()));
        Ok(id)
    }

    pub fn empty_trash(&self) {
        let remove = |entry: &Entry| ShelfStep::Remove(SlotId { shelf: Shelf::Trash, number: entry.number });
        self.gateway.emit(Effect::Shelves(self.entries(Shelf::Trash).iter().map(remove).collect()));
    }
}
