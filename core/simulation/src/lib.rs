//! Plays seeded random sittings on a disk in memory that can fail, and checks the core's promises after every step.
//!
//! - No progress is lost: `model::shelves`, `model::shared_copy` and `World::guarded` check that.
//! - No time is false: `model::times`.
//! - A frame is a function of its state and input, and an effect happens once: `window`, and the counts in `model`.
//!
//! The game, its host and the bundled mods are the real ones, and the player works the real menu. The model knows only
//! what the player did, what the machine holds and what happens on the disk.

mod cartridge;
mod dice;
mod model;
mod preparation;
mod progress;
mod scenario;
mod steps;
mod system;
mod window;
mod world;

pub use scenario::{Tally, simulate};
