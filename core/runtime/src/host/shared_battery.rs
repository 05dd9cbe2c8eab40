//! The core's own copy of a game's battery save, which every way of starting that game shares.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::codec::{self, Envelope};

const FILE: Envelope = Envelope { magic: b"9ISLbatt", version: 1, noun: "battery file" };

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct SharedBattery {
    #[serde(with = "serde_bytes")]
    pub battery: Vec<u8>,
    /// For each way of starting the game, the CRC-32 of the save that the frontend is known to hold for it.
    pub frontend_sums: BTreeMap<u32, u32>,
}

impl SharedBattery {
    pub fn to_file(&self) -> Vec<u8> {
        FILE.wrap(&codec::encode(self))
    }

    pub fn from_file(file: &[u8]) -> Result<Self, String> {
        codec::decode(FILE.open(file)?.1).ok_or_else(|| FILE.damaged())
    }
}
