//! One Lua state that reaches nothing outside, gives the same results on every run, and has its work and memory capped.
//! It knows nothing of the machine.

mod budget;
mod library;
mod lua51;
mod meter;
mod pattern;
pub mod plain;
mod sandbox;
mod watchdog;

pub use budget::{Budget, Phase};
pub use library::{CALL_WORK, Library, refusal, to_lua};
pub use lua51::translate_lua51;
pub use meter::{Kind, Meter};
pub use sandbox::{Chunks, Sandbox};
pub use watchdog::CpuClock;
