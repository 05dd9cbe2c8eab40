//! Memory hooks as plain data, so that those set and removed after loading can roll back.

use std::ops::RangeInclusive;

use nineisles_gameboy::Touch;
use serde::{Deserialize, Serialize};

/// The most late changes in force, for all mods together and for all guests.
pub const MAX_LATE_HOOKS: usize = 512;
pub const MAX_GUEST_HOOKS: usize = 4096;

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Hook {
    pub id: u64,
    pub touch: Touch,
    pub bank: Option<u16>,
    pub addresses: RangeInclusive<u16>,
    /// Its place among the functions that the mod made known as it loaded.
    pub function: usize,
}

/// What one mod has done to its hooks since it loaded.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct LateHooks {
    pub set: Vec<Hook>,
    /// The ids of those that it set while loading, and has removed.
    pub removed: Vec<u64>,
    /// How many it has ever set.
    pub serial: u32,
}

impl LateHooks {
    pub fn count(&self) -> usize {
        self.set.len() + self.removed.len()
    }

    /// A late hook's id is above that of any set while loading.
    pub fn next_id(&mut self) -> u64 {
        self.serial = self.serial.wrapping_add(1);
        1 << 32 | u64::from(self.serial)
    }
}

/// The hooks that are in force, of a mod that set `early` as it loaded.
pub fn in_force<'a>(early: &'a [Hook], late: Option<&'a LateHooks>) -> impl Iterator<Item = &'a Hook> {
    let kept = early.iter().filter(move |hook| late.is_none_or(|late| !late.removed.contains(&hook.id)));
    kept.chain(late.into_iter().flat_map(|late| &late.set))
}
