//! The ways that the bot can play.

use nineisles_voyage::{Seed, mailbox::Terms};

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, strum::EnumString, strum::VariantNames)]
#[serde(rename_all = "snake_case")]
#[strum(serialize_all = "snake_case")]
pub enum Style {
    /// Visits landmarks, and follows their leads.
    #[default]
    Explorer,
    /// Lives by markets and guilds, buys its clues, and attacks no merchant.
    Trader,
    /// Lives by prizes.
    Raider,
    /// An explorer that in a duel only holds the fire button and circles.
    Spinner,
    /// A trader that ignores its clues, and sweeps each ring for the isles' signs.
    Sweeper,
}

impl Style {
    pub(crate) fn visits_landmarks(self) -> bool {
        matches!(self, Style::Explorer | Style::Spinner)
    }

    pub(crate) fn trades(self) -> bool {
        matches!(self, Style::Trader | Style::Sweeper)
    }

    pub(crate) fn reads_clues(self) -> bool {
        self != Style::Sweeper
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Thrift {
    #[default]
    Spends,
    /// It repairs its ship, and neither trades nor upgrades.
    Hoards,
}

/// The voyage to play.
#[derive(Clone, Copy, Debug)]
pub struct Orders {
    pub seed: Seed,
    pub terms: Terms,
    pub style: Style,
    pub thrift: Thrift,
}

impl Orders {
    /// An explorer in a brig.
    pub fn on(seed: Seed) -> Self {
        Orders { seed, terms: Terms::default(), style: Style::default(), thrift: Thrift::default() }
    }
}
