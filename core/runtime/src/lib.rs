//! One running game: the machine, its mods and its save states. The core and the program are thin shells over it.

mod cheats;
pub mod files;
mod game;
mod mods;
pub mod settings;
mod state;

pub use cheats::CheatError;
pub use game::{Game, Report};
pub use mods::find_mods;
pub use state::LoadError;
