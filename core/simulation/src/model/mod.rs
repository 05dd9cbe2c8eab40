//! What must be true of the disk, given what the player has done. It shares no rule's code with the core.

mod shared_copy;
mod shelves;
mod times;

pub use shared_copy::SharedCopy;
pub use shelves::{Actor, HUNTERS_NUMBER, Promise, Shelved, Shelves};
pub use times::{RunModel, Times};
