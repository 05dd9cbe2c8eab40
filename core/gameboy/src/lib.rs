//! A Game Boy (DMG-B) and Game Boy Color (CGB-E). It does no I/O, reads no clock and starts no thread.
//!
//! The CPU runs M-cycle by M-cycle against one deadline. Every other device sleeps until it is touched or its next
//! interrupt falls due, and then catches up. [`Shortcuts::Off`] runs without any of that, to the same results.

mod address;
mod api;
mod apu;
mod boot;
mod bus;
mod cartridge;
mod clock;
pub mod cpu;
mod interrupts;
mod joypad;
mod picture;
mod ppu;
mod serial;
mod state;
mod symbols;
mod timer;

pub use address::Address;
pub use api::{Config, GameBoy, MAX_BOOT_ROM_SIZE, Memory, Model, Shortcuts};
pub use apu::SAMPLE_RATE;
pub use bus::{Hit, Touch};
pub use cartridge::{CLOCK_RECORD_SIZE, MAX_ROM_SIZE, RomError, rom_of_dump};
pub use clock::{DOTS_PER_FRAME, FRAMES_PER_SECOND};
pub use joypad::Buttons;
pub use picture::{HEIGHT, Picture, WIDTH};
pub use ppu::Colors;
pub use state::{Fidelity, StateError};
pub use symbols::Symbols;
