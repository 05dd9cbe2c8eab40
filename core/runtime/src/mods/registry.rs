//! What mods register while they load, and what the menu lists of them.

use std::collections::HashMap;

use mlua::{Function, LuaString};

use super::hooks::Hook;
use crate::host::ModEntry;

#[derive(Clone, Copy, PartialEq, strum::EnumString, strum::VariantNames)]
#[strum(serialize_all = "snake_case")]
pub enum Event {
    Start,
    Frame,
    Second,
    Timer,
    Draw,
    Button,
    Reset,
    StateLoad,
    Unload,
    BeforeFrame,
    Paused,
    /// An event of the game's profile, by a number of the profile's choosing.
    #[strum(disabled)]
    Game(u16),
}

pub struct Handler {
    pub event: Event,
    pub function: Function,
    /// The handler is called only while `state` has something other than false under this key.
    pub guard: Option<LuaString>,
}

#[derive(Clone, serde::Serialize)]
pub struct MenuEntry {
    pub owner: String,
    pub label: String,
    pub help: String,
    pub page: String,
}

/// All that one mod registers. It can do so only while it loads, because none of this rolls back.
#[derive(Default)]
pub struct Registry {
    pub is_closed: bool,
    pub handlers: Vec<Handler>,
    pub hooks: Vec<Hook>,
    pub hook_functions: Vec<Function>,
    pub pages: HashMap<String, Function>,
    pub menu_entries: Vec<MenuEntry>,
    /// Sums the mod's own files as it reads them.
    pub source_sum: crc32fast::Hasher,
}

/// What the player has asked for in the menu. It waits for the end of the frame.
pub enum ModChange {
    Switch { name: String, is_on: bool },
    AllowInRace { name: String, is_allowed: bool },
    Reload,
}

/// What the menu's own pages list, and what they ask for.
#[derive(Default)]
pub struct Roster {
    /// In the order of the mod table.
    pub entries: Vec<ModEntry>,
    /// The entries of the mods that run, for the menu's first page.
    pub menu_entries: Vec<MenuEntry>,
    pub changes: Vec<ModChange>,
}
