//! The slots on disk: a folder for each shelf, and a numbered file for each slot.
//!
//! Another instance, a sync client or the user may change those folders at any time, so listings are looked over again,
//! and no step writes over a file that is not safe in the trash.

use std::{
    collections::{BTreeMap, HashMap, VecDeque},
    io,
    path::Path,
    sync::{Arc, Mutex},
    time::{Duration, SystemTime},
};

use nineisles_runtime::{
    host::{Answer, Query, answer_after_steps},
    shelf::{Entry, Origin, Shelf, ShelfStep, SlotId},
    slot::{MAX_FILE_SIZE, Slot, SlotInfo},
};

use crate::{
    folder::Folder,
    notices::Background,
    system::{Existing, lock},
};

const ENDING: &str = ".slot";
/// Past this many changes, the game waits for the disk.
const MAX_BACKLOG: usize = 32;
const MAX_INFOS_KEPT: usize = 64;
/// How often a folder that is in use is checked for changes, and how often it is read whatever its date says.
const CHECK_PERIOD: Duration = Duration::from_millis(100);
const RESCAN_PERIOD: Duration = Duration::from_secs(3);

/// As `7.slot`, `7.mod.slot` or `7.was-3.slot`.
fn name_of(entry: Entry) -> String {
    let origin = if entry.origin == Origin::Player { String::new() } else { format!(".{}", entry.origin) };
    let former = entry.former_number.map(|number| format!(".was-{number}")).unwrap_or_default();
    format!("{}{origin}{former}{ENDING}", entry.number)
}

fn entry_named(name: &str) -> Option<Entry> {
    let mut words = name.strip_suffix(ENDING)?.split('.');
    let mut entry = Entry { number: words.next()?.parse().ok()?, origin: Origin::Player, former_number: None };
    for word in words {
        match word.strip_prefix("was-") {
            Some(number) => entry.former_number = Some(number.parse().ok()?),
            None => entry.origin = word.parse().ok()?,
        }
    }
    (name_of(entry) == name && entry.number < u32::MAX / 2).then_some(entry)
}

/// What one shelf's folder holds.
#[derive(Default)]
struct Listing {
    /// Each entry and its file's name.
    files: BTreeMap<u32, (Entry, String)>,
    /// The entries, newest first, once they have been asked for.
    entries: Option<Arc<[Entry]>>,
    infos: HashMap<u32, Answer>,
    modified: Option<SystemTime>,
    /// The uptimes of the last check and of the last scan.
    looked_at: Option<[Duration; 2]>,
}

impl Listing {
    fn next_number(&self) -> u32 {
        self.files.last_key_value().map_or(1, |(number, _)| number + 1)
    }

    /// The numbers to try for a new slot: `wanted` unless that is taken, and then those after all others.
    fn free_numbers(&self, wanted: u32) -> impl Iterator<Item = u32> + use<> {
        let own = (!self.files.contains_key(&wanted)).then_some(wanted);
        own.into_iter().chain(self.next_number().max(wanted.saturating_add(1))..u32::MAX)
    }

    fn set(&mut self, number: u32, file: Option<(Entry, String)>) {
        self.entries = None;
        self.infos.remove(&number);
        _ = if let Some(file) = file { self.files.insert(number, file) } else { self.files.remove(&number) };
    }

    /// A slot under any other name, as a sync client's "conflicted copy" is, gets the next number.
    fn scan(&mut self, folder: &Folder) {
        let mut names = folder.list();
        names.retain(|name| name.to_lowercase().ends_with(ENDING));
        names.sort_unstable();
        let (mut strangers, old_files) = (Vec::new(), std::mem::take(&mut self.files));
        for name in names {
            match entry_named(&name).filter(|entry| !self.files.contains_key(&entry.number)) {
                Some(entry) => _ = self.files.insert(entry.number, (entry, name)),
                None => strangers.push(name),
            }
        }
        for name in strangers {
            let entry = Entry { number: self.next_number(), origin: Origin::Player, former_number: None };
            let renamed =
                folder.path(&name).and_then(|from| folder.system.rename(&from, &folder.path(&name_of(entry))?));
            self.files.insert(entry.number, (entry, if renamed.is_ok() { name_of(entry) } else { name }));
        }
        self.entries.take_if(|_| self.files != old_files);
        self.infos.clear();
    }

    /// Memory cards keep a folder's date coarsely or not at all, so it is also read again now and then.
    fn refresh(&mut self, folder: &Folder) {
        let now = folder.system.uptime();
        let modified = folder.metadata("").map(|about| about.modified);
        let last_scan = self.looked_at.map(|[_, scanned]| scanned);
        let last_scan = last_scan.filter(|&scanned| modified == self.modified && now < scanned + RESCAN_PERIOD);
        if last_scan.is_none() {
            self.scan(folder);
        }
        (self.modified, self.looked_at) = (modified, Some([now, last_scan.unwrap_or(now)]));
    }
}

/// What is on the disk, and the steps that are on their way there.
#[derive(Default)]
struct Ledger {
    listings: HashMap<Shelf, Listing>,
    waiting: VecDeque<ShelfStep>,
}

#[derive(Clone)]
struct Disk {
    root: Folder,
    ledger: Arc<Mutex<Ledger>>,
}

impl Disk {
    fn folder(&self, shelf: Shelf) -> Folder {
        self.root.join(shelf.to_string())
    }

    fn listing<'a>(&self, listings: &'a mut HashMap<Shelf, Listing>, shelf: Shelf, is_urgent: bool) -> &'a mut Listing {
        let listing = listings.entry(shelf).or_default();
        if is_urgent || listing.looked_at.is_none_or(|[checked, _]| self.root.system.uptime() >= checked + CHECK_PERIOD)
        {
            listing.refresh(&self.folder(shelf));
        }
        listing
    }

    fn read(&self, listing: &Listing, id: SlotId, decode: impl FnOnce(&[u8]) -> Result<Answer, String>) -> Answer {
        let Some((_, name)) = listing.files.get(&id.number) else { return Answer::Nothing };
        let file = self.folder(id.shelf).read(name, MAX_FILE_SIZE);
        file.and_then(|file| file.map_or(Ok(Answer::Nothing), |file| decode(&file))).unwrap_or_else(Answer::Failure)
    }

    fn answer(&self, listings: &mut HashMap<Shelf, Listing>, query: &Query) -> Answer {
        match *query {
            Query::Shelf(shelf) => {
                let Listing { files, entries, .. } = self.listing(listings, shelf, false);
                Answer::Entries(
                    entries.get_or_insert_with(|| files.values().rev().map(|file| file.0).collect()).clone(),
                )
            }
            Query::Slot(id) => {
                self.read(self.listing(listings, id.shelf, false), id, |file| Slot::from_file(file).map(Answer::Slot))
            }
            Query::SlotInfo(id) => {
                let listing = self.listing(listings, id.shelf, false);
                if listing.infos.len() > MAX_INFOS_KEPT {
                    listing.infos.clear();
                }
                let known = listing.infos.get(&id.number).cloned();
                let read = || self.read(listing, id, |file| Ok(Answer::SlotInfo(SlotInfo::from_file(file)?.into())));
                let answer = known.unwrap_or_else(read);
                listing.infos.insert(id.number, answer.clone());
                answer
            }
            _ => Answer::Nothing,
        }
    }

    /// Has `create` make the file for `entry`, under the first of `numbers` that is free. Returns that file.
    fn place(
        &self,
        shelf: Shelf,
        entry: Entry,
        numbers: impl Iterator<Item = u32>,
        create: impl Fn(&Path) -> io::Result<()>,
    ) -> Result<(Entry, String), String> {
        let name =
            self.folder(shelf).under_free_name(numbers.map(|number| name_of(Entry { number, ..entry })), create)?;
        Ok((entry_named(&name).unwrap_or(entry), name))
    }

    /// The ledger is not locked while the file is written, so that frames go on.
    fn write(&self, shelf: Shelf, entry: Entry, bytes: &[u8]) -> Result<SlotId, String> {
        let numbers = self.listing(&mut lock(&self.ledger).listings, shelf, true).free_numbers(entry.number);
        let file = self.place(shelf, entry, numbers, |path| self.root.system.write(path, bytes, Existing::Refuse))?;
        let id = SlotId { shelf, number: file.0.number };
        lock(&self.ledger).listings.entry(shelf).or_default().set(id.number, Some(file));
        Ok(id)
    }

    /// Returns the step that would undo the move, if there was a slot to move. A move needs no room on the disk.
    fn move_slot(
        &self,
        ledger: &mut Ledger,
        from: SlotId,
        shelf: Shelf,
        entry: Entry,
    ) -> Result<Option<ShelfStep>, String> {
        let source = self.listing(&mut ledger.listings, from.shelf, true).files.get(&from.number).cloned();
        let Some((old_entry, old_name)) = source else {
            // What was to be thrown away may as well be gone.
            return if shelf == Shelf::Trash { Ok(None) } else { Err(format!("the slot {from} is gone")) };
        };
        let numbers = self.listing(&mut ledger.listings, shelf, true).free_numbers(entry.number);
        let old_folder = self.folder(from.shelf);
        let file =
            self.place(shelf, entry, numbers, |path| self.root.system.rename(&old_folder.path(&old_name)?, path))?;
        let to = SlotId { shelf, number: file.0.number };
        ledger.listings.entry(from.shelf).or_default().set(from.number, None);
        ledger.listings.entry(shelf).or_default().set(to.number, Some(file));
        Ok(Some(ShelfStep::Move { from: to, shelf: from.shelf, entry: old_entry }))
    }

    /// Does a move to the trash and the write that takes its place, and takes both off the list.
    ///
    /// The old slot is copied, and then replaced in one step, so that a crash leaves its id with one or the other.
    fn overwrite(&self, id: SlotId, trashed: Entry, entry: Entry, slot: &Slot) -> Result<(), String> {
        let folder = self.folder(id.shelf);
        let old = self.listing(&mut lock(&self.ledger).listings, id.shelf, true).files.get(&id.number).cloned();
        let copy = |(_, name): &(Entry, String)| {
            folder
                .read(name, MAX_FILE_SIZE)?
                .map_or(Ok(()), |bytes| self.write(Shelf::Trash, trashed, &bytes).map(drop))
        };
        let copied = old.iter().try_for_each(copy);
        lock(&self.ledger).waiting.pop_front();
        let result = copied.and_then(|()| {
            let Some((_, old_name)) = old else { return self.write(id.shelf, entry, &slot.to_file()).map(drop) };
            // The name says whose the slot is. Wherever this stops, no slot of the player's is under a mod's name.
            let name = name_of(entry);
            let relabel = || {
                if name == old_name {
                    return Ok(());
                }
                let mut ledger = lock(&self.ledger);
                let renamed = folder.path(&old_name).and_then(|from| folder.system.rename(&from, &folder.path(&name)?));
                ledger.listings.entry(id.shelf).or_default().scan(&folder);
                renamed.map_err(|cause| folder.failure("write", &name, cause))
            };
            if entry.origin == Origin::Player {
                relabel()?;
                folder.write(&name, &slot.to_file())?;
            } else {
                folder.write(&old_name, &slot.to_file())?;
                relabel().ok();
            }
            lock(&self.ledger).listings.entry(id.shelf).or_default().infos.remove(&id.number);
            Ok(())
        });
        lock(&self.ledger).waiting.pop_front();
        result
    }

    fn file_of(&self, id: SlotId) -> Option<(Entry, String)> {
        self.listing(&mut lock(&self.ledger).listings, id.shelf, false).files.get(&id.number).cloned()
    }

    fn rename(&self, id: SlotId, new_name: &str) -> Result<(), String> {
        let (folder, Some(file)) = (self.folder(id.shelf), self.file_of(id)) else { return Ok(()) };
        let Some(bytes) = folder.read(&file.1, MAX_FILE_SIZE)? else { return Ok(()) };
        folder.write(&file.1, &Slot::from_file(&bytes)?.renamed(new_name).to_file())?;
        lock(&self.ledger).listings.entry(id.shelf).or_default().set(id.number, Some(file));
        Ok(())
    }

    fn remove(&self, id: SlotId) -> Result<(), String> {
        let Some((_, name)) = self.file_of(id) else { return Ok(()) };
        self.folder(id.shelf).remove(&name)?;
        lock(&self.ledger).listings.entry(id.shelf).or_default().set(id.number, None);
        Ok(())
    }

    /// Does the first waiting step, and takes it off the list. Returns the step that would undo it, if it was a move.
    fn do_step(&self, step: &ShelfStep) -> Result<Option<ShelfStep>, String> {
        let result = match *step {
            ShelfStep::Write { shelf, entry, ref slot } => self.write(shelf, entry, &slot.to_file()).map(drop),
            ShelfStep::Rename { id, ref name } => self.rename(id, name),
            ShelfStep::Remove(id) => self.remove(id),
            ShelfStep::Move { from, shelf, entry } => {
                // A waiting move sends queries to the old place, so the two must change under one lock.
                let ledger = &mut *lock(&self.ledger);
                ledger.waiting.pop_front();
                return self.move_slot(ledger, from, shelf, entry);
            }
        };
        lock(&self.ledger).waiting.pop_front();
        result.map(|()| None)
    }

    /// Does the steps of one change, which are the first that are waiting.
    fn do_change(&self, steps: &[ShelfStep]) -> Result<(), String> {
        let mut undo_steps = Vec::new();
        let mut rest = steps;
        while let Some(step) = rest.first() {
            let (count, result) = match *rest {
                [
                    ShelfStep::Move { from, shelf: Shelf::Trash, entry: trashed },
                    ShelfStep::Write { shelf, entry, ref slot },
                    ..,
                ] if from == (SlotId { shelf, number: entry.number }) => {
                    (2, self.overwrite(from, trashed, entry, slot).map(|()| None))
                }
                _ => (1, self.do_step(step)),
            };
            let is_first = rest.len() == steps.len();
            rest = &rest[count..];
            match result {
                Ok(undo_step) => undo_steps.extend(undo_step),
                // A slot that could not be removed is still listed, and nothing is lost.
                Err(_) if matches!(step, ShelfStep::Remove(_)) && !is_first => {}
                Err(cause) => {
                    let ledger = &mut *lock(&self.ledger);
                    ledger.waiting.drain(..rest.len());
                    for undo_step in undo_steps.into_iter().rev() {
                        if let ShelfStep::Move { from, shelf, entry } = undo_step {
                            self.move_slot(ledger, from, shelf, entry).ok();
                        }
                    }
                    return Err(cause);
                }
            }
        }
        Ok(())
    }
}

pub struct Shelves {
    disk: Disk,
    pub background: Background,
}

impl Shelves {
    pub fn new(root: Folder, background: Background) -> Self {
        Shelves { disk: Disk { root, ledger: Arc::default() }, background }
    }

    pub fn answer(&self, query: &Query) -> Answer {
        let Ledger { listings, waiting } = &mut *lock(&self.disk.ledger);
        answer_after_steps(waiting.iter(), query, |query| self.disk.answer(listings, query))
    }

    /// Makes a change in the background.
    pub fn change(&mut self, steps: Vec<ShelfStep>) {
        if self.background.backlog() >= MAX_BACKLOG {
            self.background.finish();
        }
        lock(&self.disk.ledger).waiting.extend(steps.iter().cloned());
        let disk = self.disk.clone();
        self.background.run(move || disk.do_change(&steps));
    }

    /// Does a step now, after those that are waiting. Returns the place of a slot that it has written.
    pub fn commit(&mut self, step: ShelfStep) -> Result<Option<SlotId>, String> {
        self.background.finish();
        if let ShelfStep::Write { shelf, entry, slot } = &step {
            return self.disk.write(*shelf, *entry, &slot.to_file()).map(Some);
        }
        lock(&self.disk.ledger).waiting.push_back(step.clone());
        self.disk.do_step(&step).map(|_| None)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_a_name_that_the_core_would_write_is_read_as_an_entry() {
        let entry = Entry { number: 7, origin: Origin::Loop, former_number: Some(3) };
        assert_eq!((name_of(entry), entry_named("7.loop.was-3.slot")), ("7.loop.was-3.slot".into(), Some(entry)));
        for name in
            ["07.slot", "+7.slot", "7.SLOT", "7.player.slot", "7 (copy).slot", "7.was-3.mod.slot", "4294967295.slot"]
        {
            assert_eq!(entry_named(name), None, "{name}");
        }
    }
}
