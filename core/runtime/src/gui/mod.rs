//! What is drawn over the game: mods' overlays, messages and the menu.

mod canvas;
mod editor;
mod menu;
mod page;
mod panel;

pub use canvas::{COLORS, Canvas, Overdrawn, THEME_COLORS, Theme};
pub use menu::{Menu, run_menu};
pub use page::Place;
