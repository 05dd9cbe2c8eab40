//! A bot that plays the cartridge from the title to the ending, on any emulator.
//!
//! It presses buttons and writes no memory. It reads from work RAM only what the game has shown: its own ship and journal,
//! the ships, signs and attacks that are about, and the page. It knows the tiles of the cells around those that it has
//! sailed through, and works out from its clues where to search. Like a player on a tenth voyage it knows the rules, the
//! guardians' among them, and it solves a room by trying turns on a scratch machine.

mod bot;
mod captain;
mod duellist;
mod gunner;
mod lookout;
pub mod pilot;
pub mod purser;
mod report;
pub mod sailor;
mod search;
mod style;
mod timesheet;
mod visitor;
mod walker;

pub use bot::{Bot, Stuck};
pub use captain::{carry_on, play};
pub use report::Report;
pub use style::{Orders, Style, Thrift};
pub use timesheet::Times;
