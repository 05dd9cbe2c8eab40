//! What one mod has added to the pirate game while it loaded.

use std::cell::RefCell;

use nineisles_runtime::mods::Mod;

use crate::{captains::ModCaptains, content::Piece};

#[derive(Default)]
pub struct ModAdditions {
    pub captains: ModCaptains,
    pub pieces: RefCell<Vec<Piece>>,
}

impl ModAdditions {
    pub fn of(loaded: &Mod) -> Option<&ModAdditions> {
        loaded.attachment.downcast_ref()
    }
}
