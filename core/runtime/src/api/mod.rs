//! The globals that every mod has, whatever the game. `docs/lua.md` is their reference.

mod core;
mod emu;
mod globals;
mod gui;
mod input;
mod install;
mod memory;
mod quick_read;
mod slots;
mod storage;
mod timer;

pub use gui::Pixels;
pub use install::Api;
