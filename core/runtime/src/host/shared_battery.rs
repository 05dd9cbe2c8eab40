//! The core's own copy of a game's battery save, which every way of starting that game shares.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::codec::{self, Envelope};

const FILE: Envelope = Envelope { magic: b"9ISLbatt", version: 1, noun: "battery file" };

/// What the core knows of the save that the frontend holds.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FrontendSave {
    /// Its CRC-32 when the game was last opened or closed.
    pub sum: u32,
    /// The CRC-32 of what the game last shared, if it has not been closed since. The frontend may have autosaved it.
    pub sum_in_play: Option<u32>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SharedBattery {
    #[serde(with = "serde_bytes")]
    pub battery: Vec<u8>,
    /// For each way of starting the game.
    pub frontend_saves: BTreeMap<u32, FrontendSave>,
}

impl SharedBattery {
    pub fn to_file(&self) -> Vec<u8> {
        FILE.wrap(&codec::encode(self))
    }

    pub fn from_file(file: &[u8]) -> Result<Self, String> {
        codec::decode(FILE.open(file)?.1).ok_or_else(|| FILE.damaged())
    }
}
