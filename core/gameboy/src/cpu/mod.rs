//! The SM83. It sees the machine only through [`Bus`].
//!
//! Everything here is inlined into one loop, so that the registers stay in the host's registers.

mod arithmetic;
mod bus;
mod decode;
mod flow;
mod registers;
mod state;

pub use bus::{Activity, Bus};
pub use registers::{Flags, Registers};
pub use state::Cpu;
