//! What a game has to say about timing it.

use crate::run::Route;

/// A game that knows when its runs start and split has official categories. A run in one of those is clean only if the
/// timer follows the game, whichever mod works it. The default is a game that has none.
pub trait RunRules {
    fn has_official_categories(&self) -> bool {
        false
    }

    fn is_official(&self, _category: &str) -> bool {
        false
    }

    /// Whether the game begins a run of this route in this frame.
    fn starts_now(&self, _route: &Route) -> bool {
        false
    }

    /// Whether the game ends this segment, counted from 0, in this frame.
    fn splits_now(&self, _segment: usize) -> bool {
        false
    }

    /// How many frames the game takes to set a run up before it starts. Tampering in those spoils the run too.
    fn lead_in_frames(&self) -> u64 {
        0
    }
}

pub struct NoRules;

impl RunRules for NoRules {}
