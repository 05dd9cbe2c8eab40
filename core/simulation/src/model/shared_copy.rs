//! Follows the core's own copy of the battery, which all launchers and windows share.

use nineisles_runtime::host::SharedBattery;

use crate::{
    cartridge::Cartridge,
    progress::{Progress, Save},
    system::{Change, File},
};

#[derive(Clone, Default)]
pub struct SharedCopy {
    /// Every voyage that the copy has held.
    history: Vec<Save>,
    /// The voyages in the battery files that the menu offers, and those that the player has given up.
    pub expendable: Vec<Save>,
}

fn progress_in(file: &File) -> Progress {
    let copy = SharedBattery::from_file(&file.bytes).expect("the shared copy can be read");
    Progress::of_battery(Cartridge::NineIsles, &copy.battery)
}

impl SharedCopy {
    pub fn has_held(&self, save: Save) -> bool {
        self.history.iter().any(|held| held.covers(save))
    }

    pub fn is_expendable(&self, save: Save) -> bool {
        self.expendable.iter().any(|other| other.covers(save))
    }

    pub fn follow(&mut self, cartridge: Cartridge, change: &Change) {
        let Change::Write { path, file, old, .. } = change else { return };
        if path.ends_with(".sav") {
            self.expendable.extend(Progress::of_battery(cartridge, &file.bytes).saves());
        } else if path.ends_with(".battery") {
            let new = progress_in(file);
            for save in old.iter().flat_map(|old| progress_in(old).saves()) {
                assert!(new.holds(save) || self.is_expendable(save), "the shared copy has lost {save:?}");
            }
            self.history.extend(new.saves());
        }
    }
}
