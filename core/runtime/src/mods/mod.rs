//! Lua mods. Each has a Lua state of its own. Which are on, and their `state` tables, are in the save state.
//!
//! Guest scripts are run by a second [`Mods`], whose table is in no state.

mod handle;
mod hooks;
mod instance;
mod manager;
mod paths;
mod registry;
mod table;

pub use handle::{EFFECT_WORK, ModHandle};
pub(crate) use hooks::{Hook, MAX_GUEST_HOOKS, MAX_LATE_HOOKS};
pub use instance::Mod;
pub use manager::Mods;
pub use paths::is_device_name;
pub use registry::Event;
pub(crate) use registry::{MenuEntry, ModChange, Roster};
pub use table::{ModState, ModTable};
