//! The events of `game.on`, and what their handlers are given.

use mlua::{IntoLuaMulti, Lua, MultiValue, Result};
use nineisles_runtime::mods::Event;
use nineisles_sandbox::to_lua;
use nineisles_voyage::{
    ModdedRom, constants as game,
    kinds::{LandmarkKind, Relic as RelicKind, SeaKind},
    mailbox::{self, EventKind, Terms},
    record::{ShipKind, Subject},
};

use crate::captains::name_of;

pub const GOODS: [&str; 4] = ["rum", "silk", "spice", "cannon"];
const UPGRADES: [&str; 4] = ["hull", "sails", "cannons", "berths"];

#[derive(Clone, Copy)]
pub enum GameEvent {
    Cartridge(EventKind),
    /// The ship has come into another cell.
    Cell,
    /// A place of the fleet has a new ship.
    ShipArrived,
}

impl GameEvent {
    pub fn named(name: &str) -> Option<Self> {
        match name {
            "cell" => Some(GameEvent::Cell),
            "ship_arrived" => Some(GameEvent::ShipArrived),
            _ => EventKind::ALL.iter().find(|kind| name_of(kind) == name).copied().map(GameEvent::Cartridge),
        }
    }
}

impl From<GameEvent> for Event {
    fn from(event: GameEvent) -> Event {
        // The cartridge's codes are bytes.
        Event::Game(match event {
            GameEvent::Cartridge(kind) => kind.code().into(),
            GameEvent::Cell => 0x100,
            GameEvent::ShipArrived => 0x101,
        })
    }
}

/// The arguments that the handlers of a cartridge's event are called with.
#[derive(Clone)]
pub struct EventDetails(pub mailbox::Event, pub ModdedRom);

impl IntoLuaMulti for EventDetails {
    fn into_lua_multi(self, lua: &Lua) -> Result<MultiValue> {
        use EventKind::*;
        let EventDetails(mailbox::Event { kind, detail }, rom) = self;
        match kind {
            VoyageStart => {
                let terms = to_lua(lua, &Terms::from_detail(detail))?;
                ((detail & game::SLOT_BITS) + 1, detail & game::SEED_ROLLED != 0, terms).into_lua_multi(lua)
            }
            VoyageContinue | VoyageSuspend | VoyageEnd => (u16::from(detail) + 1).into_lua_multi(lua),
            Buy | Sell => GOODS.get(usize::from(detail)).copied().into_lua_multi(lua),
            Upgrade => UPGRADES.get(usize::from(detail)).copied().into_lua_multi(lua),
            Rumour => to_lua(lua, &Subject::from_code(detail))?.into_lua_multi(lua),
            ShipSighted | ShipSunk | ShipTaken => to_lua(lua, &ShipKind::from_code(detail))?.into_lua_multi(lua),
            Dock | Depart | Escape | StormStart | BountyPaid | Treasure | Victory => ().into_lua_multi(lua),
            StormEnd | Sinking | Land | Embark | Room | Fragment | DuelStart | DuelWon => detail.into_lua_multi(lua),
            Clue | IsleSighted | CrakeSails | CrakeRobs => detail.into_lua_multi(lua),
            Sea => to_lua(lua, &SeaKind::from_code(detail))?.into_lua_multi(lua),
            Landmark | Lead => LandmarkKind::from_code(detail).map(|kind| kind.name_in(&rom)).into_lua_multi(lua),
            Reputation => (detail as i8).into_lua_multi(lua),
            RelicOffered | Relic => to_lua(lua, &RelicKind::from_code(detail))?.into_lua_multi(lua),
        }
    }
}
