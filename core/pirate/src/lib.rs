//! The game profiles: Nine Isles, Gold and Silver, and any other cartridge. They add the Lua tables `game`, `chart` and
//! `captains`, which every game has so that a mod can ask.

mod additions;
mod api;
mod bundled;
pub mod captains;
mod categories;
mod content;
mod loaded_game;
mod maps;
mod nine_isles;
mod other_games;
mod room_check;
mod run_rules;
mod save_rules;
mod voyages;
mod world;

pub use bundled::{BUNDLED_MODS, DEBUG_OUTPUT, is_bundled};
pub use loaded_game::{LoadedGame, choose_profile};
pub use room_check::ChangedRoom;
