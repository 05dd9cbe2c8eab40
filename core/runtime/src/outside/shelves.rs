//! The slots on disk: a folder for each shelf, and a numbered file for each slot.

use std::{
    collections::{BTreeSet, HashMap, VecDeque},
    sync::{Arc, Mutex},
};

use super::{
    Answer, Effect, Query,
    disk::{Folder, Worker, lock},
    pending::amended,
};
use crate::slot::{MAX_FILE_SIZE, Shelf, Slot, SlotId};

/// Saved and in the trash together. That is about half a gigabyte.
const MAX_SLOTS: usize = 20_000;
const MAX_UNWRITTEN: usize = 64;
const MAX_INFOS_KEPT: usize = 64;

/// What is on the disk, and what is on its way there.
#[derive(Default)]
struct Ledger {
    numbers: HashMap<Shelf, BTreeSet<u32>>,
    infos: HashMap<SlotId, Answer>,
    unwritten: VecDeque<Arc<Effect>>,
}

#[derive(Clone)]
pub struct Shelves {
    folder: Folder,
    ledger: Arc<Mutex<Ledger>>,
}

fn file_of(id: SlotId) -> String {
    format!("{id}.slot")
}

impl Shelves {
    pub fn new(folder: Folder) -> Self {
        Shelves { folder, ledger: Arc::default() }
    }

    fn numbers<'a>(&self, ledger: &'a mut Ledger, shelf: Shelf) -> &'a mut BTreeSet<u32> {
        ledger.numbers.entry(shelf).or_insert_with(|| {
            let number = |name: String| {
                name.strip_suffix(".slot")?.parse().ok().filter(|number: &u32| name == format!("{number}.slot"))
            };
            self.folder.join(shelf.name()).list().into_iter().filter_map(number).collect()
        })
    }

    fn read(&self, id: SlotId, decode: impl FnOnce(&[u8]) -> Result<Answer, String>) -> Answer {
        let file = self.folder.read(&file_of(id), MAX_FILE_SIZE);
        file.and_then(|file| file.map_or(Ok(Answer::Nothing), |file| decode(&file))).unwrap_or_else(Answer::Failure)
    }

    pub fn answer(&self, query: &Query) -> Answer {
        let ledger = &mut *lock(&self.ledger);
        let on_disk = match *query {
            Query::Shelf(shelf) => Answer::Numbers(self.numbers(ledger, shelf).iter().rev().copied().collect()),
            Query::Slot(id) => self.read(id, |file| Slot::from_file(file).map(Answer::Slot)),
            Query::SlotInfo(id) => {
                if ledger.infos.len() > MAX_INFOS_KEPT {
                    ledger.infos.clear();
                }
                let read = || self.read(id, |file| Ok(Answer::SlotInfo(Slot::info_from_file(file)?.into())));
                ledger.infos.entry(id).or_insert_with(read).clone()
            }
            _ => Answer::Nothing,
        };
        ledger.unwritten.iter().fold(on_disk, |answer, effect| amended(query, answer, effect))
    }

    pub fn change(&self, id: SlotId, slot: Option<Slot>, is_renaming: bool, worker: &mut Worker) -> Result<(), String> {
        let ledger = &mut *lock(&self.ledger);
        let count: usize = [Shelf::Saved, Shelf::Trash].map(|shelf| self.numbers(ledger, shelf).len()).iter().sum();
        if ledger.unwritten.len() >= MAX_UNWRITTEN {
            return Err(self.folder.failure(
                "write",
                &file_of(id),
                "slots are being saved faster than the disk takes them",
            ));
        } else if id.shelf == Shelf::Saved && slot.is_some() && count >= MAX_SLOTS {
            return Err(self.folder.failure(
                "write",
                &file_of(id),
                format!("there are {MAX_SLOTS} slots; empty the trash folder"),
            ));
        }
        ledger.unwritten.push_back(Arc::new(Effect::Slot { id, slot: slot.clone(), is_renaming }));
        let shelves = self.clone();
        worker.run(move || {
            let result = shelves.write(id, slot, is_renaming);
            lock(&shelves.ledger).unwritten.pop_front();
            result
        });
        Ok(())
    }

    fn note(&self, id: SlotId, is_there: bool) {
        let ledger = &mut *lock(&self.ledger);
        ledger.infos.remove(&id);
        let numbers = self.numbers(ledger, id.shelf);
        _ = if is_there { numbers.insert(id.number) } else { numbers.remove(&id.number) };
    }

    /// The old file goes only once its copy is safe in the trash.
    fn write(&self, id: SlotId, slot: Option<Slot>, is_renaming: bool) -> Result<(), String> {
        let old = self
            .folder
            .path(&file_of(id))
            .ok()
            .filter(|path| path.exists() && id.shelf == Shelf::Saved && !is_renaming);
        if let Some(old) = old {
            let last = self.numbers(&mut lock(&self.ledger), Shelf::Trash).last().copied().unwrap_or(0);
            let mut ids = (last.saturating_add(1)..=u32::MAX).map(|number| SlotId { shelf: Shelf::Trash, number });
            let trashed = ids
                .find(|&id| !self.folder.path(&file_of(id)).is_ok_and(|path| path.exists()))
                .ok_or("the trash is full")?;
            // A deletion needs no room, so it works on a full disk.
            self.folder.write_with(&file_of(trashed), |path| match slot {
                Some(_) => crate::files::write_atomically(path, &std::fs::read(&old)?),
                None => std::fs::rename(&old, path),
            })?;
            self.note(trashed, true);
        }
        match &slot {
            Some(slot) => self.folder.write(&file_of(id), &slot.to_file())?,
            None => self.folder.remove(&file_of(id))?,
        }
        self.note(id, slot.is_some());

        let kept = id.shelf.rotation().unwrap_or(usize::MAX);
        let oldest: Vec<u32> =
            self.numbers(&mut lock(&self.ledger), id.shelf).iter().rev().skip(kept).copied().collect();
        oldest
            .into_iter()
            .map(|number| SlotId { number, ..id })
            .try_for_each(|old| self.folder.remove(&file_of(old)).map(|()| self.note(old, false)))
    }
}
