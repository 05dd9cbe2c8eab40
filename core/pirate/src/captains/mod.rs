//! Rival captains: programs of the AI VM, each at the helm of a ship of the fleet. They are in the save state.

mod captain;
mod mod_syscall;
mod names;
mod runner;
mod source;
mod syscalls;

pub use captain::PLACES;
pub(crate) use captain::{Captain, Fleet};
pub(crate) use mod_syscall::{ModCaptains, ModSyscall};
pub(crate) use names::name_of;
pub use runner::CaptainRunner;
pub use source::{MAX_SOURCE_SIZE, definitions, read_program};
pub use syscalls::Log;
