//! How a voyage of the bot's went.

use nineisles_voyage::kinds::{LandmarkKind, Relic, ShipClass};
use serde::Serialize;

use crate::{Style, Times};

#[derive(Debug, Serialize)]
pub struct Report {
    pub seed: String,
    pub style: Style,
    pub ship: ShipClass,
    pub won: bool,
    /// From power-on.
    pub frames: u32,
    pub lag_frames: u16,
    #[serde(flatten)]
    pub times: Times,
    /// Of the frames at sea, those with nothing on the screen but the ship and plain water.
    pub empty_share: f64,
    /// Those that only a patch, such as a squall or a floe, kept from being empty.
    pub patch_share: f64,
    pub fragments: u8,
    /// Of the isles' nine.
    pub guardians_beaten: usize,
    /// The isles that Crake was heard to have reached first.
    pub isles_robbed: usize,
    pub sinkings: u8,
    pub ships_beaten: u8,
    pub reputation: i8,
    pub upgrades: [u8; 4],
    pub dungeons: usize,
    /// The kinds whose scenes it played, in the order that it met them.
    pub landmarks: Vec<LandmarkKind>,
    /// Those aboard at the end.
    pub relics: Vec<Relic>,
    pub relics_offered: Vec<Relic>,
    /// The layouts of the isles' rooms on this seed.
    pub puzzles: Vec<String>,
    /// How it lost.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub cause: Option<String>,
}
