//! The mods' part of a save state.

use std::collections::BTreeMap;

use nineisles_sandbox::plain;
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;
use serde::{Deserialize, Serialize};

use super::hooks::{LateHooks, MAX_LATE_HOOKS};
use crate::screen::MAX_MESSAGE_SIZE;

pub const MAX_MODS: usize = 64;
/// The most bytes for one mod's `state`, and for those of all mods together.
pub const MAX_STATE_SIZE: usize = 32 << 10;
pub const MAX_STATES_SIZE: usize = 64 << 10;
/// The bytes past that limit which only the bundled mods can use.
pub const TRUSTED_STATES_ROOM: usize = 8 << 10;

#[derive(Clone, Serialize, Deserialize)]
pub struct ModState {
    pub name: String,
    pub is_on: bool,
    pub is_allowed_in_race: bool,
    /// Goes up each time that the mod is loaded, so that a second instance knows to load it too.
    pub generation: u32,
    pub failure: Option<String>,
    /// The mod's `state` table. Without any bytes, it is as the mod's main file left it.
    #[serde(with = "serde_bytes")]
    pub data: Vec<u8>,
    pub random: SplitMix64,
    /// The CRC-32 of the files that the mod read as it loaded, by which netplay's peers compare their mods.
    pub source_sum: u32,
}

impl ModState {
    pub fn new(name: &str) -> Self {
        ModState {
            name: name.into(),
            is_on: false,
            is_allowed_in_race: false,
            generation: 0,
            failure: None,
            data: vec![],
            random: SplitMix64::seed_from_u64(crc32fast::hash(name.as_bytes()).into()),
            source_sum: 0,
        }
    }

    /// Whether the mod has a Lua state, which it keeps while race mode suspends it.
    pub fn should_be_loaded(&self) -> bool {
        self.is_on && self.failure.is_none()
    }

    fn is_plausible(&self) -> bool {
        self.name.len() <= MAX_MESSAGE_SIZE
            && self.generation < u32::MAX / 2
            && self.failure.as_ref().is_none_or(|cause| cause.len() <= MAX_MESSAGE_SIZE)
            && (self.data.is_empty() || plain::is_table(&self.data))
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ModTable {
    /// In the order that the mods run in. The first is the menu's own.
    pub mods: Vec<ModState>,
    pub is_race: bool,
    /// By the mod's name. They have a chunk of their own in a state.
    #[serde(skip)]
    pub(crate) late_hooks: BTreeMap<String, LateHooks>,
}

impl ModTable {
    pub fn is_running(&self, state: &ModState) -> bool {
        state.should_be_loaded() && (state.is_allowed_in_race || !self.is_race)
    }

    pub fn running(&self) -> impl Iterator<Item = &ModState> {
        self.mods.iter().filter(|state| self.is_running(state))
    }

    pub fn runs(&self, name: &str) -> bool {
        self.running().any(|state| state.name == name)
    }

    pub fn named(&mut self, name: &str) -> Option<&mut ModState> {
        self.mods.iter_mut().find(|state| state.name == name)
    }

    /// Draws from a mod's own generator, which rolls back with the rest of it.
    pub fn next_random(&mut self, name: &str) -> u64 {
        self.named(name).map_or(0, |state| state.random.next_u64())
    }

    pub(crate) fn late_hook_count(&self) -> usize {
        self.late_hooks.values().map(LateHooks::count).sum()
    }

    pub(crate) fn states_size(&self) -> usize {
        self.mods.iter().map(|state| state.data.len()).sum()
    }

    /// Gives the mods the `state`, generator and hooks that they have in `loaded`. They stay as they are switched.
    pub(crate) fn adopt_states(&mut self, mut loaded: ModTable) {
        for state in &mut self.mods {
            state.data.clear();
            if let Some(theirs) = loaded.named(&state.name) {
                (state.data, state.random) = (std::mem::take(&mut theirs.data), theirs.random.clone());
            }
        }
        self.late_hooks = loaded.late_hooks;
        self.forget_hooks_of_missing_mods();
    }

    pub(crate) fn forget_hooks_of_missing_mods(&mut self) {
        self.late_hooks.retain(|name, _| self.mods.iter().any(|state| state.name == *name));
    }

    pub(crate) fn is_plausible(&self) -> bool {
        self.mods.len() <= MAX_MODS + 1
            && self.mods.iter().all(ModState::is_plausible)
            && self.late_hook_count() <= MAX_LATE_HOOKS
            && self.late_hooks.keys().all(|name| self.mods.iter().any(|state| state.name == *name))
            && self.states_size() <= MAX_STATES_SIZE + TRUSTED_STATES_ROOM
    }
}
