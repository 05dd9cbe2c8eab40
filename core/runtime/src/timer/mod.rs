//! Timing runs, and deciding which are clean.

mod display;
mod referee;
mod rules;
mod tampering;

pub(crate) use display::{Display, Margin, Placement};
pub use display::{MAX_MARGIN, Side};
pub use referee::Referee;
pub(crate) use referee::{RunEvent, Timer};
pub use rules::{NoRules, RunRules};
pub(crate) use tampering::TamperWatch;
