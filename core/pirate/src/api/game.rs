//! `game`: the voyage of the pirate game, and its events.

use std::rc::Rc;

use mlua::{Function, Lua, LuaSerdeExt, Result, Table, Value};
use nineisles_runtime::{
    mods::ModHandle,
    run::Practice,
    saves::{Parts, Replacement, SaveRequests},
    shelf::Origin,
    timer::Referee,
};
use nineisles_sandbox::{refusal, to_lua};
use nineisles_voyage::{
    Seed, battery, constants as game,
    guardian::Guardian,
    isle_name,
    kinds::{Fittings, Relic, ShipClass},
    mailbox::{self, Command, SendError, Terms},
    record::{self, FIELDS, Field, ShipKind, Voyage},
};

use super::{events::GameEvent, journal::JournalTable};
use crate::{
    captains::name_of,
    voyages::{PendingStart, Voyages},
};

/// Two minutes. A longer voyage is backed up as progress, where no number of retries pushes it out.
const MAX_RETRY_FRAMES: u32 = 7200;

const VOYAGE_WORK: u64 = 2000;
/// The cartridge spells out the name of each sea.
const JOURNAL_WORK: u64 = 10_000;
/// Starting a voyage may write a backup.
const START_WORK: u64 = 500_000;

fn field(name: &str) -> Result<&'static Field> {
    let names = || FIELDS.each_ref().map(|field| field.name).join(", ");
    let field = FIELDS.iter().find(|field| field.name == name);
    field.ok_or_else(|| refusal(format!("there is no field {name:?}; they are {}", names())))
}

/// Lua counts the voyages from 1.
fn slot(number: u8) -> Result<u8> {
    let slot = number.checked_sub(1).filter(|&slot| slot < game::VOYAGE_SLOTS);
    slot.ok_or_else(|| refusal("the cartridge's voyages are 1, 2 and 3"))
}

/// The one of `all` that has this name. `what` says what they are.
fn named<T: Copy + serde::Serialize>(all: &[T], what: &str, name: &str) -> Result<T> {
    let names = || all.iter().map(name_of).collect::<Vec<_>>().join(", ");
    let found = all.iter().copied().find(|variant| name_of(variant) == name);
    found.ok_or_else(|| refusal(format!("there is no {what} {name:?}; they are {}", names())))
}

fn terms(table: Table) -> Result<Terms> {
    let class = table.raw_get::<Option<String>>("class")?.map(|name| named(ShipClass::ALL, "class", &name));
    Ok(Terms { class: class.transpose()?.unwrap_or_default(), has_navigator: table.raw_get("has_navigator")? })
}

fn fittings(list: Value) -> Result<Fittings> {
    let all = &Relic::ALL[..game::FITTING_COUNT.into()];
    let list = list.as_table().filter(|list| list.raw_len() <= all.len());
    let names = list.ok_or_else(|| refusal(format!("fittings are a list of up to {} names", all.len())))?;
    let relics = names.sequence_values::<String>().take(all.len()).map(|name| named(all, "fitting", &name?));
    Ok(Fittings::of(relics.collect::<Result<Vec<_>>>()?))
}

pub struct GameApi {
    pub handle: ModHandle,
    pub voyages: Rc<Voyages>,
    pub referee: Rc<Referee>,
    pub save_requests: Rc<SaveRequests>,
}

impl GameApi {
    fn on(&self, _: &Lua, (name, function): (String, Function)) -> Result<()> {
        let unknown = || refusal(format!("there is no event {name:?}; docs/lua.md lists them"));
        self.handle.listen("game.on", GameEvent::named(&name).ok_or_else(unknown)?.into(), function, None)
    }

    fn saved(&self, slot: u8) -> Option<Voyage> {
        battery::read(&*self.voyages.battery()?, slot.into()).map(|saved| saved.voyage)
    }

    /// Changes the voyage in play, if there is one.
    fn edit(&self, change: impl FnOnce(&mut [u8])) -> Result<()> {
        if let Some(mut record) = self.voyages.record() {
            change(&mut record);
            self.referee.taint(Practice::MemoryWrite);
        }
        Ok(())
    }

    fn set(&self, _: &Lua, (name, value): (String, f64)) -> Result<()> {
        let field = field(&name)?;
        self.edit(|record| field.set(record, value as i64))
    }

    fn set_ship(&self, lua: &Lua, (place, name, value): (usize, String, Value)) -> Result<()> {
        if name == "fittings" && (1..=game::FLEET_SIZE.into()).contains(&place) {
            let fittings = fittings(value)?;
            return self.edit(|record| record::set_fittings(record, place, fittings));
        }
        record::ship_field(place, &name)
            .ok_or_else(|| refusal("the places are 1 to 4, and the fields hull, crew, guns and fittings"))?;
        let value: f64 = lua.unpack(value)?;
        self.edit(|record| _ = record::set_ship_field(record, place, &name, value as i64))
    }

    fn summon(&self, lua: &Lua, (kind, place, ring, bearing): (Value, u8, Option<u8>, Option<u8>)) -> Result<bool> {
        let kind = lua.from_value(kind).ok().filter(|&kind| kind != ShipKind::Captain);
        let kinds = "a ship is a merchant, pirate, wanted, monster, galleon, navy, brig, sloop or indiaman";
        let kind = kind.ok_or_else(|| refusal(kinds))?;
        let (place, ring, bearing) = (place.wrapping_sub(1), ring.unwrap_or(0), bearing.unwrap_or(0));
        self.referee.taint(Practice::MemoryWrite);
        let ram = self.voyages.is_at_sea().then(|| self.voyages.work_ram()).flatten();
        match ram.map(|mut ram| mailbox::send(&mut ram, Command::Summon { place, kind, ring, bearing })) {
            Some(Err(cause @ SendError::OutOfRange(_))) => Err(refusal(cause)),
            Some(Ok(())) => {
                // Whatever ship is in that place next is a new one.
                self.voyages.tracking.borrow_mut().fleet.ships[usize::from(place)] = None;
                Ok(true)
            }
            _ => Ok(false),
        }
    }

    fn start(
        &self,
        _: &Lua,
        (seed, number, is_rolled, chosen): (String, u8, Option<bool>, Option<Table>),
    ) -> Result<()> {
        let (seed, slot): (Seed, _) = (seed.parse().map_err(refusal)?, slot(number)?);
        let terms = chosen.map(terms).transpose()?.unwrap_or_default();
        if !self.voyages.is_nine_isles() {
            return Err(refusal("only the pirate game has seeds"));
        }
        // A runner gives up hundreds of starts, which must not push out the backups that matter.
        let old = if self.voyages.slot() == Some(slot) { self.voyages.voyage() } else { self.saved(slot) };
        let is_retry = self.handle.is_trusted
            && old.is_some_and(|old| old.seed == seed && old.fragments == 0 && old.frames < MAX_RETRY_FRAMES);
        let (voyages, start) =
            (self.voyages.clone(), PendingStart { slot, seed: seed.0, is_rolled: is_rolled.unwrap_or(false), terms });
        let replacement = Replacement {
            parts: Parts::only(slot),
            name: format!("{} {number}", if is_retry { "A try as voyage" } else { "Old voyage" }),
            proceed: Box::new(move || voyages.tracking.borrow_mut().pending_start = Some(start)),
        };
        self.save_requests.replace(if is_retry { Origin::Retry } else { self.handle.origin() }, replacement);
        Ok(())
    }

    pub fn install(self, lua: &Lua) -> Result<()> {
        let table = self.handle.clone().library(lua, "game", self)?;
        table.define("on", 0, Self::on)?;
        table.define("is_nine_isles", 0, |api, _, ()| Ok(api.voyages.is_nine_isles()))?;
        table.define("screen", 0, |api, lua, ()| to_lua(lua, &api.voyages.screen()))?;
        table.define("slot", 0, |api, _, ()| Ok(api.voyages.slot().map(|slot| slot + 1)))?;
        table
            .define("seed", 0, |api, _, ()| Ok(api.voyages.record().map(|record| record::seed(&record).to_string())))?;
        table.define("voyage", VOYAGE_WORK, |api, lua, ()| to_lua(lua, &api.voyages.voyage()))?;
        table.define("journal", JOURNAL_WORK, |api, lua, ()| {
            let known = api.voyages.journal().and_then(|journal| Some((journal, api.voyages.world()?)));
            to_lua(lua, &known.map(|(journal, mut world)| JournalTable::new(journal, &mut world)))
        })?;
        table.define("guardian", 300, |api, lua, ()| {
            to_lua(lua, &api.voyages.record().and_then(|record| Guardian::decode(&record)))
        })?;
        table.define("relic_name", 300, |_, _, name: String| named(Relic::ALL, "relic", &name).map(Relic::name))?;
        table.define("saved", VOYAGE_WORK, |api, lua, number| to_lua(lua, &api.saved(slot(number)?)))?;
        table.define("ship", 300, |api, lua, place: Option<usize>| {
            to_lua(lua, &api.voyages.record().and_then(|record| record::ship(&record, place.unwrap_or(0))))
        })?;
        table.define("get", 0, |api, _, name: String| {
            field(&name).map(|field| api.voyages.record().map(|record| field.get(&record)))
        })?;
        table.define("set", 100, Self::set)?;
        table.define("set_ship", 500, Self::set_ship)?;
        table.define("summon", 1000, Self::summon)?;
        table.define("start", START_WORK, Self::start)?;
        table.define("parse_seed", 0, |_, _, text: String| match text.parse::<Seed>() {
            Ok(seed) => Ok((Some(seed.to_string()), None)),
            Err(cause) => Ok((None, Some(cause.to_string()))),
        })?;
        table.define("isle_name", 0, |_, _, isle: u8| {
            Ok((1..=game::ISLE_COUNT).contains(&isle).then(|| isle_name(usize::from(isle) - 1)))
        })
    }
}
