//! Saving, overwriting and deleting slots, by the menu.

use nineisles_runtime::shelf::Shelf;

use crate::{
    cartridge::Cartridge,
    model::{Actor, Promise, Shelved},
    world::World,
};

/// The items of the page "Save slots".
#[derive(Clone, Copy)]
pub enum Item {
    Save = 0,
    Saved = 1,
    UndoLoad = 3,
    UndoOverwrite = 4,
    Trash = 5,
    EmptyTrash = 6,
    LastSessions = 8,
    BeforeLoads = 9,
    Battery = 11,
}

impl World {
    /// Opens the page "Save slots", and moves the cursor to `item`.
    pub fn point_at(&mut self, item: Item) {
        let (index, count) = (item as usize, if self.cartridge == Cartridge::Tiny { 13 } else { 14 });
        self.press("menu a");
        self.press(&if index <= count / 2 { "down ".repeat(index) } else { "up ".repeat(count - index) });
    }

    /// Opens the page of one of the slots on `shelf`, if it has any.
    pub fn open_slot(&mut self, shelf: Shelf) -> Option<Shelved> {
        self.rest();
        let slots = self.records.shelves.on(shelf);
        let index = self.dice.below(slots.len().max(1));
        let slot = slots.get(index)?.clone();
        let (item, buttons) = match shelf {
            Shelf::Saved => (Item::Saved, "a"),
            Shelf::Trash => (Item::Trash, "a"),
            Shelf::Resume => (Item::LastSessions, "a"),
            Shelf::Undo => (Item::BeforeLoads, "a"),
            Shelf::Backup => (Item::Battery, "a down a"),
            Shelf::Auto | Shelf::Quick => return None,
        };
        self.point_at(item);
        self.press(buttons);
        self.choose(index, slots.len());
        Some(slot)
    }

    fn promise(&mut self, shelf: Shelf, lineage: Option<u64>) {
        let (sitting, progress) = (self.sitting().number, self.progress());
        self.records.shelves.promises.push(Promise { sitting, shelf, progress, lineage });
    }

    pub fn save(&mut self) -> bool {
        self.point_at(Item::Save);
        self.press("a start");
        self.promise(Shelf::Saved, None);
        self.leave_menu();
        true
    }

    /// Each window picks a number before it can have seen the other's slot.
    pub fn save_in_both(&mut self) -> bool {
        self.sittings.len() > 1 && self.save() && self.switch_window() && self.save()
    }

    pub fn quick_save(&mut self) -> bool {
        self.press("l");
        self.promise(Shelf::Quick, None);
        self.hold("", 1);
        true
    }

    pub fn overwrite(&mut self) -> bool {
        let Some(slot) = self.open_slot(Shelf::Saved) else { return false };
        self.records.shelves.may_move.push(slot.file.id);
        self.promise(Shelf::Saved, Some(slot.lineage));
        self.press("down a down a");
        self.leave_menu();
        true
    }

    pub fn delete(&mut self) -> bool {
        let Some(slot) = self.open_slot(Shelf::Saved) else { return false };
        self.records.shelves.may_move.push(slot.file.id);
        self.press("up a down a");
        self.leave_menu();
        self.rest();
        let newest = self.records.shelves.on(Shelf::Trash).first().map(|slot| slot.file.id);
        assert_eq!(newest, Some(slot.file.id), "the deleted slot is not in the trash");
        // The next number is now the one that it had, unless the core remembers the trash.
        self.dice.one_in(2) || self.save()
    }

    /// The last slot that the player lost comes back. Only one that overwrote it may make way.
    pub fn undo_overwrite(&mut self) -> bool {
        self.rest();
        let shelves = &mut self.records.shelves;
        let Some(slot) = shelves.on(Shelf::Trash).into_iter().find(|it| it.actor == Actor::Player) else {
            return false;
        };
        let successors = shelves.on(Shelf::Saved).into_iter().filter(|it| it.lineage == slot.lineage);
        shelves.may_move.extend(successors.map(|it| it.file.id).chain([slot.file.id]));
        self.point_at(Item::UndoOverwrite);
        self.press("a");
        self.leave_menu();
        self.rest();
        let is_back = self.records.shelves.on(Shelf::Saved).iter().any(|it| it.file.id == slot.file.id);
        assert!(is_back, "trash/{} has not come back", slot.number);
        true
    }

    pub fn empty_trash(&mut self) -> bool {
        self.rest();
        let trash = self.records.shelves.on(Shelf::Trash);
        if trash.is_empty() {
            return false;
        }
        self.records.shelves.may_remove.extend(trash.iter().map(|slot| slot.file.id));
        self.point_at(Item::EmptyTrash);
        self.press("a down a");
        self.leave_menu();
        self.rest();
        assert!(self.records.shelves.on(Shelf::Trash).is_empty(), "the trash is not empty");
        true
    }
}
