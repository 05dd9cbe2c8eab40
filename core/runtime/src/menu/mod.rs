//! The core's own menu, which pauses the game. Mods describe its pages.

mod driver;
mod lua_page;
mod stack;

pub use driver::MenuDriver;
pub use stack::{MAX_ARGUMENT_SIZE, Menu, OpenPages};

/// The main file of [`crate::host::MENU_MOD`], which a host must offer as the first mod.
pub const MENU_SOURCE: &str = include_str!("menu.lua");
