//! A computer in memory: one disk and clock, and a process for each running game.

mod computer;
mod process;

pub use computer::{Change, Computer, File, Writer};
pub use process::Process;
