//! What the host knows of the cartridge: its seeds, its labels, its screens, its voyages and its worlds.
//!
//! There is no generator here. Worlds come from the cartridge's own code, run on scratch machines.

pub mod ashore;
mod atlas;
pub mod battery;
pub mod chart;
pub mod compass;
mod fields;
mod fog;
mod fresh;
mod gazetteer;
pub mod guardian;
pub mod gunnery;
pub mod helm;
pub mod journal;
pub mod kinds;
mod labels;
pub mod lint;
pub mod mailbox;
mod modded_rom;
mod point;
pub mod record;
pub mod rules;
mod scratch;
mod seed;
mod seed_icons;
mod survey;

pub use atlas::{Atlas, TileMap, WORLD_CELLS};
pub use fog::Fog;
pub use fresh::fresh_record;
pub use labels::symbols_of;
pub use modded_rom::ModdedRom;
pub use nineisles_gameboy::Symbols;
pub use nineisles_rom::{Build, CARTRIDGE, constants};
pub use point::Point;
pub use seed::{Seed, SeedError};
pub use seed_icons::trace_seed_icons;
pub use survey::{CELL_COLUMNS, CELL_ROWS, Cell, CellKind, Surveyor, isle_name};
