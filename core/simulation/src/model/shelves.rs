//! Follows every slot's file, and judges each change to one.

use std::{
    collections::BTreeMap,
    sync::{Arc, OnceLock},
};

use nineisles_runtime::shelf::Shelf;

use crate::{
    cartridge::Cartridge,
    progress::Progress,
    system::{Change, File},
};

/// The saved slot that `hunter.lua` uses.
pub const HUNTERS_NUMBER: u32 = 900;

/// On whose account a slot is made or thrown away.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Actor {
    #[default]
    Player,
    /// A script, with its first load of the player's game. That backup has what the player had done.
    Script,
    /// A script, with a later load.
    Loop,
    Rewind,
    /// The player, with the button that loads quickly.
    QuickLoad,
}

/// How many newer slots of the same actor's a shelf must have before it may drop one. These are the stated limits.
fn rotation(shelf: Shelf, actor: Actor) -> Option<usize> {
    match (shelf, actor) {
        (Shelf::Saved, _) | (Shelf::Trash, Actor::Player) => None,
        (Shelf::Backup, Actor::Loop | Actor::Rewind) => Some(5),
        (Shelf::Backup | Shelf::Trash, _) => Some(20),
        (Shelf::Auto | Shelf::Quick, _) => Some(10),
        (Shelf::Undo, _) => Some(3),
        (Shelf::Resume, _) => Some(2),
    }
}

#[derive(Clone)]
pub struct Shelved {
    pub file: File,
    pub shelf: Shelf,
    pub number: u32,
    pub actor: Actor,
    /// Is the same for a saved slot and for those that have overwritten it.
    pub lineage: u64,
    /// The sitting that wrote it.
    sitting: usize,
    is_speculative: bool,
    cartridge: Cartridge,
    progress: Arc<OnceLock<Progress>>,
}

impl Shelved {
    pub fn progress(&self) -> Progress {
        *self.progress.get_or_init(|| Progress::of_slot(self.cartridge, &self.file.bytes))
    }
}

/// A slot that the player has been told is saved.
#[derive(Clone, Debug)]
pub struct Promise {
    pub sitting: usize,
    pub shelf: Shelf,
    pub progress: Progress,
    /// That of the slot which it overwrites.
    pub lineage: Option<u64>,
}

#[derive(Clone, Default)]
pub struct Shelves {
    /// By the id of the file.
    slots: BTreeMap<u64, Shelved>,
    /// The promises that are not on disk yet.
    pub promises: Vec<Promise>,
    pub actor: Actor,
    /// The files that the player has asked to have moved, and to have removed.
    pub may_move: Vec<u64>,
    pub may_remove: Vec<u64>,
    /// How many backups have been made by frames that stand.
    pub backups_made: usize,
    /// The backup that the last change wrote. If the next write fails, its load is refused and it is not needed.
    fresh_backup: Option<u64>,
}

fn place_of(path: &str) -> Option<(Shelf, u32)> {
    let (name, shelf) =
        path.strip_suffix(".slot").map(|path| path.rsplit('/')).and_then(|mut it| it.next().zip(it.next()))?;
    Some((shelf.parse().ok()?, name.split('.').next()?.parse().ok()?))
}

impl Shelves {
    /// Newest first.
    pub fn on(&self, shelf: Shelf) -> Vec<Shelved> {
        let mut slots: Vec<Shelved> = self.slots.values().filter(|slot| slot.shelf == shelf).cloned().collect();
        slots.sort_by_key(|slot| std::cmp::Reverse(slot.number));
        slots
    }

    pub fn has_speculative_slot(&self) -> bool {
        self.slots.values().any(|slot| slot.is_speculative)
    }

    fn add(&mut self, mut slot: Shelved) {
        match slot.shelf {
            Shelf::Saved if self.actor != Actor::Player => slot.actor = Actor::Script,
            Shelf::Saved | Shelf::Quick | Shelf::Resume => {
                let is_kept = |promise: &Promise| {
                    (promise.sitting, promise.shelf) == (slot.sitting, slot.shelf)
                        && promise.progress == slot.progress()
                };
                let Some(at) = self.promises.iter().position(is_kept) else {
                    panic!(
                        "{}/{} was not asked for, or is written twice: {:?}",
                        slot.shelf,
                        slot.number,
                        slot.progress()
                    )
                };
                slot.lineage = self.promises.remove(at).lineage.unwrap_or(slot.lineage);
            }
            Shelf::Backup => {
                self.backups_made += usize::from(!slot.is_speculative);
                self.fresh_backup = Some(slot.file.id);
            }
            Shelf::Trash => {
                let original =
                    self.twin_on(Shelf::Saved, &slot.file).expect("only a saved slot is copied to the trash");
                slot = self.moved(
                    Shelved { file: slot.file, ..original.clone() },
                    original.file.id,
                    (slot.shelf, slot.number),
                );
            }
            Shelf::Undo | Shelf::Auto => {}
        }
        if (slot.shelf, slot.number) == (Shelf::Saved, HUNTERS_NUMBER) {
            slot.lineage = 0;
        }
        self.slots.insert(slot.file.id, slot);
    }

    /// A slot with the same bytes as `file`. One that the player has asked to have moved comes first.
    fn twin_on(&self, shelf: Shelf, file: &File) -> Option<&Shelved> {
        let twins = self.slots.values().filter(|slot| slot.shelf == shelf && slot.file.bytes == file.bytes);
        twins.max_by_key(|slot| self.may_move.contains(&slot.file.id))
    }

    /// The slot whose file was `id`, once it has been moved or copied to another place.
    fn moved(&self, slot: Shelved, id: u64, (shelf, number): (Shelf, u32)) -> Shelved {
        let is_hunted = self.actor != Actor::Player && slot.lineage == 0;
        assert!(is_hunted || self.may_move.contains(&id), "{}/{} went to {shelf} unasked", slot.shelf, slot.number);
        // What the player throws away is the player's to bring back.
        let actor = if self.actor == Actor::Player && shelf == Shelf::Trash { Actor::Player } else { slot.actor };
        Shelved { shelf, number, actor, ..slot }
    }

    fn remove(&mut self, id: u64) {
        let Shelved { shelf, number, actor, is_speculative, .. } = self.slots.remove(&id).expect("a known slot");
        // A load by a script counts as its first again once the player has played on, which the model does not follow.
        let is_kin = |other: Actor| other == actor || actor == Actor::Loop && other == Actor::Script;
        let is_newer =
            |it: &&Shelved| it.shelf == shelf && is_kin(it.actor) && it.number > number && !it.is_speculative;
        let newer = self.slots.values().filter(is_newer).count();
        let is_rotated = rotation(shelf, actor).is_some_and(|kept| newer >= kept);
        assert!(
            is_rotated || is_speculative || self.may_remove.contains(&id),
            "{shelf}/{number} ({actor:?}) was removed, with only {newer} newer of its kind"
        );
    }

    pub fn follow(&mut self, cartridge: Cartridge, change: &Change) {
        let fresh_backup = self.fresh_backup.take();
        match change {
            Change::FailedWrite => self.may_remove.extend(fresh_backup),
            Change::Write { path, file, old, writer } => {
                let Some((shelf, number)) = place_of(path) else { return };
                if let Some(old) = old {
                    assert!(
                        self.twin_on(Shelf::Trash, old).is_some(),
                        "{path} was written over, and is not in the trash"
                    );
                    self.slots.remove(&old.id);
                }
                self.add(Shelved {
                    file: file.clone(),
                    shelf,
                    number,
                    actor: self.actor,
                    lineage: file.id,
                    is_speculative: writer.is_speculative,
                    sitting: writer.process,
                    cartridge,
                    progress: Arc::default(),
                });
            }
            Change::Move { from, to, file } if place_of(from).is_some() => {
                let slot = self.slots.remove(&file.id).expect("only a known slot is moved");
                let place = place_of(to).expect("a slot stays on the shelves");
                // A slot that stays in its place is being overwritten, and passes to whoever does that.
                let actor = if self.actor == Actor::Player { Actor::Player } else { slot.actor };
                let slot = if place_of(from) == Some(place) {
                    Shelved { actor, ..slot }
                } else {
                    self.moved(slot, file.id, place)
                };
                self.slots.insert(file.id, slot);
            }
            Change::Remove { path, file } if place_of(path).is_some() => self.remove(file.id),
            Change::Move { .. } | Change::Remove { .. } => {}
        }
    }
}
