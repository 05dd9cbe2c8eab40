//! Maps and scripts in the format of Pokemon Gold and Silver, which the Nine Isles cartridge shares.
//!
//! [`Book::read`] follows every pointer from a ROM's maps, and keeps what it decodes and what it could not.

mod book;
mod commands;
mod layout;
mod listing;
pub mod maps;
pub mod movement;
mod reader;
pub mod script;
mod summary;
pub mod text;

pub use book::{Book, Failure, Origin};
pub use commands::{COMMANDS, Command, Operand, Target};
pub use layout::{DIRECTORY, Layout, RomError, check_sum};
pub use listing::Listing;
pub use reader::{Fault, Pointer};
pub use summary::Summary;
