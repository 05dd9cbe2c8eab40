//! What is drawn over the game: mods' overlays, messages and the menu.

mod canvas;
mod editor;
mod menu;
mod page;

pub use canvas::{Canvas, Overdrawn, Theme};
pub use menu::{Menu, run_menu};
pub use page::Place;
