//! Where the player is and which event flags are set, in the games whose maps can be decoded.

use std::rc::Rc;

use nineisles_gameboy::{Address, GameBoy};
use nineisles_mapscript::maps::MapId;
use nineisles_runtime::{Shared, cartridge::Cartridge};
use nineisles_voyage::constants as game;

use crate::voyages::Voyages;

/// In Gold and Silver: the player's group, map, y and x, and the event flags.
const POKEMON_PLACE: u16 = 0xDA00;
const POKEMON_FLAGS: u16 = 0xD7B7;
const POKEMON_FLAG_COUNT: u16 = 2048;

#[derive(serde::Serialize)]
pub struct Whereabouts {
    #[serde(flatten)]
    map: MapId,
    x: u8,
    y: u8,
    /// The screen shows the map from right to left.
    is_mirrored: bool,
}

/// The defaults are those of a game whose maps are not known.
pub trait Maps {
    fn whereabouts(&self) -> Option<Whereabouts> {
        None
    }

    /// The byte that holds an event flag.
    fn flag_byte(&self, _flag: u16) -> Option<u8> {
        None
    }
}

pub struct NoMaps;

impl Maps for NoMaps {}

pub struct NineIslesMaps {
    pub voyages: Rc<Voyages>,
    pub cartridge: Rc<Cartridge>,
}

impl Maps for NineIslesMaps {
    fn whereabouts(&self) -> Option<Whereabouts> {
        self.voyages.voyage()?.landing?;
        let ram = self.voyages.work_ram()?;
        let at = |label| ram.get(usize::from(self.cartridge.label(label)?.offset) % 0x2000..);
        // The layout's map, so that its events are those around the captain.
        let (&[group, number], spot) = (at("wRoomLayout")?.first_chunk()?, *at("wPlayerSpot")?.first()?);
        let (x, y, is_mirrored) = (spot % game::SPOT_ROW, spot / game::SPOT_ROW, *at("wIsMirrored")?.first()? != 0);
        Some(Whereabouts { map: MapId { group, number }, x, y, is_mirrored })
    }

    fn flag_byte(&self, flag: u16) -> Option<u8> {
        let record = self.voyages.record().filter(|_| i32::from(flag) < game::FLAG_COUNT)?;
        Some(record[game::VOYAGE_FLAGS as usize + usize::from(flag / 8)])
    }
}

pub struct GoldSilverMaps(pub Shared<GameBoy>);

impl GoldSilverMaps {
    fn byte(&self, offset: u16) -> u8 {
        self.0.borrow_mut().peek(Address { bank: Some(1), offset })
    }
}

impl Maps for GoldSilverMaps {
    fn whereabouts(&self) -> Option<Whereabouts> {
        let [group, number, y, x] = [0, 1, 2, 3].map(|index| self.byte(POKEMON_PLACE + index));
        (group != 0).then_some(Whereabouts { map: MapId { group, number }, x, y, is_mirrored: false })
    }

    fn flag_byte(&self, flag: u16) -> Option<u8> {
        (flag < POKEMON_FLAG_COUNT).then(|| self.byte(POKEMON_FLAGS + flag / 8))
    }
}
