//! Loading slots and replacing the battery, by the menu.

use nineisles_runtime::shelf::Shelf;

use super::slots::Item;
use crate::{
    cartridge::{Cartridge, ROOT},
    model::Actor,
    progress::Progress,
    world::World,
};

const LOADED_SHELVES: [Shelf; 7] =
    [Shelf::Saved, Shelf::Saved, Shelf::Saved, Shelf::Backup, Shelf::Trash, Shelf::Undo, Shelf::Resume];

impl World {
    /// Presses `button`, which replaces the game unless the disk is full. Returns the game before and after, if it did.
    fn replace_by(&mut self, button: &str, is_done: impl Fn(&Progress) -> bool) -> Option<[Progress; 2]> {
        self.hold("", 1);
        let (failed_writes, problems) = (self.failed_writes(), self.window().problems.len());
        let [before, after] = self.guarded(false, |world| world.press(button));
        let has_failed = self.failed_writes() > failed_writes;
        // A load of the game as it is leaves no other sign of whether it was refused.
        if !has_failed || self.window().game.run().is_none_or(|run| !run.is_clean()) || !after.goes_on_from(&before, 1)
        {
            self.sitting().run = None;
        }
        self.leave_menu();
        if has_failed {
            self.rest();
            assert!(self.window().problems.len() >= problems.max(1), "a write has failed without a word");
            assert!(is_done(&after) || after.goes_on_from(&before, 1), "a refusal has changed the game");
            self.records.last_load = None;
            return None;
        }
        assert!(is_done(&after), "{before:?} has wrongly become {after:?}");
        Some([before, after])
    }

    /// A load brings back the game in play and its own save. Other voyages stay, unless it is a backup of those.
    fn load_by(&mut self, button: &str, slot: Progress) -> Option<[Progress; 2]> {
        let own = slot.live.map(|(place, _)| place).or((self.cartridge == Cartridge::Tiny).then_some(0));
        let is_loaded = |after: &Progress| {
            after.goes_on_from(&slot, 0) && own.is_none_or(|place| after.saved[place] == slot.saved[place])
        };
        let failed_writes = self.failed_writes();
        let outcome = self.replace_by(button, is_loaded);
        self.note_load(outcome, failed_writes);
        outcome
    }

    /// Where a load put nothing at stake, its way back is written in the background, which can fail.
    ///
    /// `failed_writes` is their count before the load.
    pub fn note_load(&mut self, outcome: Option<[Progress; 2]>, failed_writes: usize) {
        self.rest();
        self.records.last_load = outcome.filter(|_| self.failed_writes() == failed_writes);
    }

    pub fn load(&mut self) -> bool {
        let shelf = *self.dice.pick(&LOADED_SHELVES);
        let Some(slot) = self.open_slot(shelf) else { return false };
        let outcome = self.load_by("a", slot.progress());
        if let Some([before, after]) = outcome.filter(|_| !matches!(shelf, Shelf::Backup | Shelf::Undo)) {
            let others = (0..3).filter(|&place| slot.progress().live.map_or(0, |(own, _)| own) != place);
            assert!(others.into_iter().all(|it| before.saved[it] == after.saved[it]), "a load changed another voyage");
        }
        true
    }

    pub fn quick_load(&mut self) -> bool {
        self.rest();
        let Some(slot) = self.records.shelves.on(Shelf::Quick).into_iter().next() else { return false };
        self.records.shelves.actor = Actor::QuickLoad;
        self.load_by("r2", slot.progress());
        self.records.shelves.actor = Actor::Player;
        true
    }

    /// Whether `now` has undone the load that led from `before` to `after`.
    pub fn undoes(now: &Progress, [before, after]: &[Progress; 2]) -> bool {
        let is_back =
            |place: usize| before.saved[place] == after.saved[place] || now.saved[place] == before.saved[place];
        now.goes_on_from(before, 1) && (0..3).all(is_back)
    }

    pub fn undo_load(&mut self) -> bool {
        let Some(last_load) = self.records.last_load else { return false };
        self.rest();
        self.point_at(Item::UndoLoad);
        let failed_writes = self.failed_writes();
        let outcome = self.replace_by("a", |now| World::undoes(now, &last_load));
        self.note_load(outcome, failed_writes);
        true
    }

    pub fn export_battery(&mut self) -> bool {
        self.point_at(Item::Battery);
        self.press("a a");
        self.leave_menu();
        true
    }

    /// Answers the question whether to replace the battery by that of `source`.
    fn confirm_battery(&mut self, source: Progress) {
        self.press("down");
        self.sitting().is_clock_in_doubt = true;
        self.replace_by("a", |after| after.saved == source.saved);
        self.await_boot();
    }

    pub fn import_battery(&mut self) -> bool {
        self.rest();
        let files: Vec<_> =
            self.shell.computer().files_in(&format!("{ROOT}/batteries")).map(|(_, file)| file.clone()).collect();
        let index = self.dice.below(files.len().max(1));
        let Some(file) = files.get(index) else { return false };
        self.point_at(Item::Battery);
        self.press("a");
        self.choose(index + 2, files.len() + 2);
        self.confirm_battery(Progress::of_battery(self.cartridge, &file.bytes));
        true
    }

    pub fn restore_battery(&mut self) -> bool {
        let Some(backup) = self.open_slot(Shelf::Backup) else { return false };
        self.press("down a");
        self.confirm_battery(backup.progress());
        true
    }
}
