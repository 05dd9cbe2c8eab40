//! A bot that plays the cartridge from the title to the ending, on any emulator.
//!
//! It presses buttons and writes no memory. It reads work RAM, and it knows the world and its rooms, by asking the
//! cartridge's own code on scratch machines.

mod bot;
mod captain;
mod gunner;
pub mod pilot;
pub mod purser;
pub mod sailor;
mod timesheet;
mod walker;

pub use bot::{Bot, Stuck};
pub use captain::{Report, Thrift, play};
pub use timesheet::Times;
