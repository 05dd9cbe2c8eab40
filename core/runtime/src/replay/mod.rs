//! A run as a file: its starting state and mods, and all that came in while it was played.

mod digest;
mod file;
mod maker;
mod playback;
mod recorder;
mod verify;
mod version_1;

pub use file::{MAX_FILE_SIZE, Replay};
pub(crate) use maker::ReplayMaker;
pub(crate) use recorder::Recorder;
pub use verify::{Verdict, Verifier};
pub use version_1::read_replay;
