//! `chart`: the world of the voyage in play.

use std::{cell::RefMut, rc::Rc, sync::atomic::AtomicUsize};

use mlua::{Lua, LuaString, Result, Table, Value};
use nineisles_runtime::{
    Shared,
    gateway::Gateway,
    host::{Answer, Deferred, Effect, Export, Query},
    mods::{EFFECT_WORK, ModHandle, ModTable},
    run::Practice,
    timer::Referee,
};
use nineisles_sandbox::{refusal, to_lua};
use nineisles_voyage::{
    Atlas, CellKind, Fog, Point, Seed,
    chart::{Commission, Scale},
    kinds::{LandmarkKind, PortKind},
    record,
};

use super::{events::GOODS, journal::isle_index};
use crate::{voyages::Voyages, world::World};

/// The generator runs for each cell the first time that it is asked about.
const CELL_WORK: u64 = 500;
const MAX_ROUTE_CELLS: usize = 20_000;

/// A cell's x and y from Lua, which may be outside the world.
type Coordinates = (i64, i64);

fn cell_at((x, y): Coordinates) -> Option<Point> {
    Some(Point { x: u8::try_from(x).ok()?.into(), y: u8::try_from(y).ok()?.into() })
}

/// With no scale, the chart is JSON.
fn export_of(commission: Commission, scale: Option<Scale>) -> Export {
    let stem = format!("{} {}", commission.seed, if commission.fog.is_some() { "charted" } else { "world" });
    let make = move |progress: &AtomicUsize| match scale {
        Some(scale) => commission.draw(scale, progress).to_png(),
        None => commission.to_json(progress).into(),
    };
    let ending = if scale.is_some() { "png" } else { "json" };
    Export { folder: "charts", stem, ending, steps: Atlas::BANDS, contents: Deferred(Box::new(make)) }
}

pub struct ChartApi {
    pub voyages: Rc<Voyages>,
    pub referee: Rc<Referee>,
    pub gateway: Rc<Gateway>,
    pub mod_table: Shared<ModTable>,
}

impl ChartApi {
    fn with_fog<T>(&self, read: impl FnOnce(&[u8; 0x2000]) -> T) -> Option<T> {
        let slot = self.voyages.slot()?;
        Some(read(Fog::bits(&*self.voyages.battery()?, slot.into())))
    }

    /// An isle's cell is inked a moment before the lookout calls it, and is kept back until then.
    fn is_unseen_isle(&self, cell: Point) -> bool {
        let isle = self.voyages.world().and_then(|world| world.isles.iter().position(|&isle| isle == cell));
        isle.and_then(|isle| Some(!self.voyages.journal()?.isles[isle].is_seen)).unwrap_or(false)
    }

    fn is_charted(&self, cell: Point) -> bool {
        self.with_fog(|fog| Fog::has(fog, cell)).unwrap_or(false) && !self.is_unseen_isle(cell)
    }

    fn fog(&self) -> Option<Fog> {
        let (mut fog, isles) = (self.with_fog(|bits| Fog(Box::new(*bits)))?, self.voyages.world()?.isles.clone());
        for isle in isles.into_iter().filter(|&isle| self.is_unseen_isle(isle)) {
            fog.hide(isle);
        }
        Some(fog)
    }

    /// The world and the cell, if that is charted.
    fn charted(&self, at: Coordinates) -> Option<(RefMut<'_, World>, Point)> {
        let cell = cell_at(at).filter(|&cell| self.is_charted(cell))?;
        Some((self.voyages.world()?, cell))
    }

    /// Returns whether what is uncharted may be shown.
    fn allow_reveal(&self) -> bool {
        let is_allowed = !self.mod_table.borrow().is_race;
        if is_allowed {
            self.referee.taint(Practice::Reveal);
        }
        is_allowed
    }

    fn reveal(&self, lua: &Lua, at: Coordinates) -> Result<Value> {
        let cell = cell_at(at).filter(|&cell| self.is_charted(cell) || self.allow_reveal());
        to_lua(lua, &cell.and_then(|cell| Some(self.voyages.world()?.cell(cell).kind)))
    }

    fn name(&self, _: &Lua, at: Coordinates) -> Result<Option<String>> {
        let Some((mut world, cell)) = self.charted(at) else { return Ok(None) };
        Ok(matches!(world.cell(cell).kind, CellKind::Port | CellKind::Isle).then(|| world.surveyor.name(cell)))
    }

    fn prices(&self, lua: &Lua, at: Coordinates) -> Result<Option<Table>> {
        let record = self.voyages.copy_of_record();
        let Some(((mut world, cell), record)) = self.charted(at).zip(record) else { return Ok(None) };
        if world.cell(cell).kind != CellKind::Port {
            return Ok(None);
        }
        let prices = lua.create_table()?;
        for (good, [buy, sell]) in GOODS.into_iter().zip(world.surveyor.prices(&record, cell)) {
            prices.raw_set(good, lua.create_table_from([("buy", buy), ("sell", sell)])?)?;
        }
        Ok(Some(prices))
    }

    fn port(&self, at: Coordinates) -> Option<PortKind> {
        let (mut world, cell) = self.charted(at)?;
        (world.cell(cell).kind == CellKind::Port).then(|| world.surveyor.port_kind(cell))
    }

    fn sea(&self, lua: &Lua, at: Coordinates) -> Result<(Option<String>, Value)> {
        let Some((mut world, cell)) = self.charted(at) else { return Ok((None, Value::Nil)) };
        let sea = world.surveyor.sea(cell);
        Ok((Some(world.surveyor.sea_name(sea)), to_lua(lua, &world.surveyor.sea_kind(sea))?))
    }

    /// The chart also marks where a lead points, before that cell is inked.
    fn landmark(&self, at: Coordinates) -> Option<LandmarkKind> {
        let (record, cell) = (self.voyages.copy_of_record()?, cell_at(at)?);
        let lead = self.voyages.journal()?.leads.into_iter().find(|lead| lead.0 == cell);
        lead.map(|lead| lead.1).or_else(|| {
            let (mut world, _) = self.charted(at)?;
            world.surveyor.set_voyage(&record);
            world.surveyor.landmark(cell)
        })
    }

    /// It is worked out from the clues alone, and so is the same wherever in them an unseen isle is.
    fn could_hold(&self, _: &Lua, (isle, x, y): (u8, i64, i64)) -> Result<bool> {
        let index = isle_index(isle)?;
        let Some((journal, cell)) = self.voyages.journal().zip(cell_at((x, y))) else { return Ok(false) };
        let (news, is_charted) = (&journal.isles[index], self.is_charted(cell));
        Ok(self.voyages.world().is_some_and(|mut world| match news.is_seen {
            true => world.isles[index] == cell,
            false => {
                !is_charted
                    && world.surveyor.is_in_ring_of(isle, cell)
                    && news.clues.iter().all(|&clue| world.surveyor.admits(clue, cell))
            }
        }))
    }

    fn goal(&self) -> Option<Point> {
        let record = self.voyages.copy_of_record()?;
        self.voyages.world()?.surveyor.goal(&record)
    }

    fn commission(
        &self,
        seed: Option<Seed>,
        is_whole: bool,
        route: &[u8],
    ) -> std::result::Result<Commission, &'static str> {
        let own_seed = self.voyages.record().map(|record| record::seed(&record));
        let seed = seed.or(own_seed).ok_or("No voyage is under way.")?;
        let is_own = own_seed == Some(seed);
        if self.gateway.is_in_netplay() {
            return Err("Nothing can be exported in netplay.");
        } else if matches!(self.gateway.ask(Query::Export), Answer::Percent(_)) {
            return Err("A chart is being drawn.");
        } else if is_whole && (is_own || self.mod_table.borrow().is_race) && !self.allow_reveal() {
            return Err("Race mode shows only what is charted.");
        }
        let fog = || self.fog().filter(|_| is_own).unwrap_or_else(Fog::blank);
        let route = route.as_chunks().0.iter().take(MAX_ROUTE_CELLS).map(|&[x, y]| Point { x: x.into(), y: y.into() });
        let voyage = self.voyages.copy_of_record().filter(|_| is_own);
        Ok(Commission { seed, fog: (!is_whole).then(fog), route: route.collect(), voyage, rom: self.voyages.rom() })
    }

    fn export(&self, _: &Lua, options: Table) -> Result<(bool, Option<&'static str>)> {
        let scale = match options.get::<Option<String>>("format")?.as_deref() {
            None | Some("cell") => Some(Scale::Cell),
            Some("tile") => Some(Scale::Tile),
            Some("json") => None,
            Some(other) => return Err(refusal(format!("the formats are cell, tile and json, not {other:?}"))),
        };
        let seed = options.get::<Option<String>>("seed")?.map(|seed| seed.parse().map_err(refusal)).transpose()?;
        let route = options.get::<Option<LuaString>>("route")?.map(|route| route.as_bytes().to_vec());
        let commission = self.commission(seed, options.get("whole")?, &route.unwrap_or_default());
        let result = commission.map(|commission| self.gateway.emit(Effect::Export(export_of(commission, scale))));
        Ok((result.is_ok(), result.err()))
    }

    fn export_status(&self, _: &Lua, (): ()) -> Result<(&'static str, Option<String>, Option<u8>)> {
        Ok(match self.gateway.ask(Query::Export) {
            Answer::Percent(percent) => ("drawing", None, Some(percent)),
            Answer::Text(file) => ("done", Some(file), None),
            Answer::Failure(cause) => ("failed", Some(cause), None),
            _ => ("idle", None, None),
        })
    }

    pub fn install(self, lua: &Lua, handle: &ModHandle) -> Result<()> {
        let chart = handle.library(lua, "chart", self)?;
        chart.define("is_charted", 0, |api, _, at| Ok(cell_at(at).is_some_and(|cell| api.is_charted(cell))))?;
        chart.define("cell", CELL_WORK, |api, lua, at| {
            to_lua(lua, &api.charted(at).map(|(mut world, cell)| world.cell(cell).kind))
        })?;
        chart.define("reveal", CELL_WORK, Self::reveal)?;
        chart.define("name", 4 * CELL_WORK, Self::name)?;
        chart.define("prices", 10 * CELL_WORK, Self::prices)?;
        chart.define("port", CELL_WORK, |api, lua, at| to_lua(lua, &api.port(at)))?;
        chart.define("sea", 2 * CELL_WORK, Self::sea)?;
        chart.define("landmark", 2 * CELL_WORK, |api, _, at| {
            Ok(api.landmark(at).map(|kind| kind.name_in(&api.voyages.rom())))
        })?;
        chart.define("could_hold", CELL_WORK, Self::could_hold)?;
        chart.define("goal", CELL_WORK, |api, _, ()| Ok(api.goal().map(|cell| (cell.x, cell.y)).unzip()))?;
        chart.define("export", 20 * EFFECT_WORK, Self::export)?;
        chart.define("export_status", 50, Self::export_status)
    }
}
