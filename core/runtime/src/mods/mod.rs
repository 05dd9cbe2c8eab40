//! Lua mods. Each has a Lua state of its own. Which are on, and their `state` tables, are in the save state.

mod handle;
mod instance;
mod manager;
mod paths;
mod registry;
mod table;

pub use handle::{EFFECT_WORK, ModHandle};
pub use instance::Mod;
pub use manager::Mods;
pub use paths::is_device_name;
pub use registry::Event;
pub(crate) use registry::{Hook, MenuEntry, ModChange, Roster};
pub use table::{ModState, ModTable};
