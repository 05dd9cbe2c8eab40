//! What the player and the world can do. Each step is a method of `World`, and checks what it should have led to.

mod frontend;
mod loads;
mod mishaps;
mod play;
mod sittings;
mod slots;
mod table;

pub use table::{Step, choose_step};
