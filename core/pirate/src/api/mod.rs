//! The Lua tables `game`, `chart` and `captains`. `docs/lua.md` is their reference.

mod captains;
mod chart;
mod events;
mod game;
mod install;
mod journal;
mod maps;

pub use events::{EventDetails, GameEvent};
pub use install::{Tables, draw_seed_icons};
