//! `game`: the voyage of the pirate game, and its events.

use mlua::{Function, IntoLuaMulti, Lua, LuaSerdeExt, MultiValue, Result};
use nineisles_gameboy::Memory;
use nineisles_voyage::{
    Seed, battery, constants as game, isle_name,
    mailbox::{self, Command, EventKind, SendError},
    record::{self, FIELDS, Field, ShipKind, Subject},
};

use super::{Api, Library, refusal, to_lua};
use crate::{
    mods::{Event, instance::Handler},
    shared::Request,
    slot::Shelf,
    timer::Practice,
};

pub const GOODS: [&str; 4] = ["rum", "silk", "spice", "cannon"];
const UPGRADES: [&str; 4] = ["hull", "sails", "cannons", "berths"];
const VOYAGE_WORK: u64 = 2000;

/// What an event's handlers are called with.
#[derive(Clone, Copy)]
pub struct Details(mailbox::Event);

pub fn event_details(event: mailbox::Event) -> Details {
    Details(event)
}

impl IntoLuaMulti for Details {
    fn into_lua_multi(self, lua: &Lua) -> Result<MultiValue> {
        use EventKind::*;
        let Details(mailbox::Event { kind, detail }) = self;
        match kind {
            VoyageStart => ((detail & !game::SEED_ROLLED) + 1, detail & game::SEED_ROLLED != 0).into_lua_multi(lua),
            VoyageContinue | VoyageSuspend | VoyageEnd => (u16::from(detail) + 1).into_lua_multi(lua),
            Buy | Sell => GOODS.get(usize::from(detail)).copied().into_lua_multi(lua),
            Upgrade => UPGRADES.get(usize::from(detail)).copied().into_lua_multi(lua),
            Rumour => to_lua(lua, &Subject::from_code(detail))?.into_lua_multi(lua),
            ShipSighted | ShipSunk | ShipTaken => to_lua(lua, &ShipKind::from_code(detail))?.into_lua_multi(lua),
            Dock | Depart | Escape | StormStart | BountyPaid | Treasure | Victory => ().into_lua_multi(lua),
            StormEnd | Sinking | Land | Embark | Room | Fragment | DuelStart | DuelWon => detail.into_lua_multi(lua),
        }
    }
}

/// What Lua calls a variant of an enum.
pub fn name_of(variant: &impl serde::Serialize) -> String {
    serde_json::to_value(variant).ok().and_then(|name| name.as_str().map(String::from)).unwrap_or_default()
}

fn event_named(name: &str) -> Result<Event> {
    let events: Vec<_> = EventKind::ALL
        .iter()
        .map(|kind| (name_of(kind), Event::Game(*kind)))
        .chain([("cell".into(), Event::Cell), ("ship_arrived".into(), Event::ShipArrived)])
        .collect();
    let unknown = || refusal(format!("there is no event {name:?}; docs/lua.md lists them"));
    events.into_iter().find(|event| event.0 == name).map(|event| event.1).ok_or_else(unknown)
}

fn field(name: &str) -> Result<&'static Field> {
    let unknown = || {
        refusal(format!(
            "there is no field {name:?}; they are {}",
            FIELDS.each_ref().map(|field| field.name).join(", ")
        ))
    };
    FIELDS.iter().find(|field| field.name == name).ok_or_else(unknown)
}

fn slot(number: u8) -> Result<u8> {
    number
        .checked_sub(1)
        .filter(|&slot| slot < game::VOYAGE_SLOTS)
        .ok_or_else(|| refusal("the cartridge's voyages are 1, 2 and 3"))
}

impl Api {
    /// Changes the voyage in play, if there is one.
    fn edit(&self, change: impl FnOnce(&mut [u8; record::SIZE])) {
        let shared = &mut *self.shared();
        if shared.record().map(change).is_some() {
            shared.taint(Practice::MemoryWrite);
        }
    }
}

fn start(api: &Api, _: &Lua, (seed, number, is_rolled): (String, u8, Option<bool>)) -> Result<()> {
    let (seed, slot, shared): (Seed, _, _) = (seed.parse().map_err(refusal)?, slot(number)?, &mut *api.shared());
    let save = shared.save_ram().ok_or_else(|| refusal("only the pirate game has seeds"))?;
    if battery::read(save, slot.into()).is_some() && shared.session.voyage_to_start.is_none() {
        let backup = shared.free_slot(Shelf::Backup);
        shared.requests.push(Request::Save(backup, format!("Before a new voyage {number}")));
    }
    shared.session.voyage_to_start = Some((slot, seed.0, is_rolled.unwrap_or(false)));
    Ok(())
}

pub fn install(library: &Library) -> Result<()> {
    library.define("on", 0, |api, _, (name, function): (String, Function)| {
        let event = event_named(&name)?;
        api.register("game.on").map(|mut registry| registry.handlers.push(Handler { event, function, guard: None }))
    })?;
    library.define("is_nine_isles", 0, |api, _, ()| Ok(api.shared().cartridge.is_nine_isles))?;
    library
        .define("screen", 0, |api, lua, ()| to_lua(lua, &mailbox::screen(api.shared().machine.memory(Memory::Work))))?;
    library.define("slot", 0, |api, _, ()| {
        Ok(mailbox::slot(api.shared().machine.memory(Memory::Work)).map(|slot| slot + 1))
    })?;
    library.define("seed", 0, |api, _, ()| Ok(api.shared().record().map(|record| record::seed(record).to_string())))?;
    library.define("voyage", VOYAGE_WORK, |api, lua, ()| {
        let voyage = api.shared().voyage();
        to_lua(lua, &voyage)
    })?;
    library.define("saved", VOYAGE_WORK, |api, lua, number: u8| {
        let slot = slot(number)?;
        let saved = api.shared().save_ram().and_then(|save| battery::read(save, slot.into()));
        to_lua(lua, &saved.map(|saved| saved.voyage))
    })?;
    library.define("ship", 300, |api, lua, place: Option<usize>| {
        let ship = api.shared().record().and_then(|record| record::ship(record, place.unwrap_or(0)));
        to_lua(lua, &ship)
    })?;
    library.define("get", 0, |api, _, name: String| {
        let field = field(&name)?;
        Ok(api.shared().record().map(|record| field.get(record)))
    })?;
    library.define("set", 100, |api, _, (name, value): (String, f64)| {
        field(&name).map(|field| api.edit(|record| field.set(record, value as i64)))
    })?;
    library.define("set_ship", 100, |api, _, (place, name, value): (usize, String, f64)| {
        let offset = record::ship_field(place, &name)
            .ok_or_else(|| refusal("the places are 1 to 4, and the fields hull, crew and guns"))?;
        Ok(api.edit(|record| record[offset] = if name == "guns" { (value as u8).min(4) } else { (value as u8).max(1) }))
    })?;
    library.define(
        "summon",
        1000,
        |api, lua, (kind, place, ring, bearing): (mlua::Value, u8, Option<u8>, Option<u8>)| {
            let kind = lua.from_value(kind).ok().filter(|&kind| kind != ShipKind::Captain);
            let kind = kind.ok_or_else(|| refusal("a ship is a merchant, pirate, wanted, monster or galleon"))?;
            let command = Command::Summon {
                place: place.wrapping_sub(1),
                kind,
                ring: ring.unwrap_or(0),
                bearing: bearing.unwrap_or(0),
            };
            let shared = &mut *api.shared();
            shared.taint(Practice::MemoryWrite);
            match shared.is_at_sea().then(|| mailbox::send(shared.machine.memory_mut(Memory::Work), command)) {
                Some(Err(cause @ SendError::OutOfRange(_))) => Err(refusal(cause)),
                Some(Ok(())) => {
                    shared.session.fleet.vacate(usize::from(place) - 1);
                    Ok(true)
                }
                _ => Ok(false),
            }
        },
    )?;
    library.define("start", 10_000, start)?;
    library.define("parse_seed", 0, |_, _, text: String| {
        Ok(text
            .parse::<Seed>()
            .map_or_else(|cause| (None, Some(cause.to_string())), |seed| (Some(seed.to_string()), None)))
    })?;
    library.define("isle_name", 0, |_, _, isle: u8| {
        Ok((1..=game::ISLE_COUNT).contains(&isle).then(|| isle_name(usize::from(isle) - 1)))
    })?;
    Ok(())
}
