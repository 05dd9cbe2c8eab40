//! The board: every device and memory, which address reaches which, and the loop that runs a frame.

mod board;
mod boot;
mod cpu_bus;
mod devices;
mod dma;
mod frame;
mod memory;
mod registers;
mod schedule;
#[cfg(test)]
mod tests;
mod watch;

pub use board::Board;
pub use devices::{Devices, System};
pub use memory::Memory;
pub use watch::{Hit, Touch};
