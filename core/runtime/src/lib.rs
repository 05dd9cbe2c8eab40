//! One running game: the machine, its mods, its menu, its timer, and all that it reads and writes.
//! The core and the program are thin shells over it.
//!
//! A frame is a function of the save state, the buttons, and answers from `outside`. Whatever it does to the world is an
//! effect, which `outside` carries out only if the frame stands.

pub mod captains;
mod cartridge;
mod cheats;
mod codec;
pub mod files;
mod game;
mod gui;
mod loading;
mod mods;
mod outside;
mod pad;
pub mod replay;
mod rooms;
mod session;
pub mod settings;
mod shared;
mod slot;
mod state;
mod timer;

pub use cheats::CheatError;
pub use game::Game;
pub use loading::Purpose;
pub use outside::{Link, Places, Report};
pub use pad::Pad;
pub use state::LoadError;
pub use timer::format_time;
