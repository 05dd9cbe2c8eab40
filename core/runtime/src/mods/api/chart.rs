//! `chart`: the world of the voyage in play.

use mlua::{LuaString, Result, Table};
use nineisles_gameboy::Memory;
use nineisles_voyage::{
    CellKind, Fog, Point, Seed,
    chart::{Commission, Scale},
    mailbox,
};

use super::{EFFECT_WORK, Library, refusal, to_lua};
use crate::{
    outside::{Answer, Effect, Query},
    shared::{Shared, World},
    timer::Practice,
};

/// The generator runs for each cell the first time that it is asked about.
const CELL_WORK: u64 = 500;
const MAX_ROUTE_CELLS: usize = 20_000;

impl Shared {
    fn fog(&self) -> Option<&[u8; 0x2000]> {
        Some(Fog::bits(self.save_ram()?, mailbox::slot(self.machine.memory(Memory::Work))?.into()))
    }

    fn is_charted(&self, cell: Point) -> bool {
        self.fog().is_some_and(|fog| Fog::has(fog, cell))
    }

    /// The world, if `cell` is charted.
    fn charted_world(&mut self, cell: Point) -> Option<&mut World> {
        if self.is_charted(cell) { self.world() } else { None }
    }

    /// Returns whether it may.
    fn reveal(&mut self) -> bool {
        if !self.session.is_race {
            self.taint(Practice::Reveal);
        }
        !self.session.is_race
    }
}

fn cell((x, y): (i64, i64)) -> Option<Point> {
    Some(Point { x: u8::try_from(x).ok()?.into(), y: u8::try_from(y).ok()?.into() })
}

fn export(
    shared: &mut Shared,
    seed: Option<Seed>,
    is_whole: bool,
    route: &[u8],
    scale: Option<Scale>,
) -> std::result::Result<(), &'static str> {
    let own_seed = shared.voyage().map(|voyage| voyage.seed);
    let seed = seed.or(own_seed).ok_or("No voyage is under way.")?;
    let fog = shared.fog().filter(|_| own_seed == Some(seed)).map_or_else(Fog::blank, |bits| Fog(Box::new(*bits)));
    if matches!(shared.outside.ask(Query::Export), Answer::Progress(_)) {
        return Err("A chart is being drawn.");
    } else if is_whole && (shared.session.is_race || own_seed == Some(seed)) && !shared.reveal() {
        return Err("Race mode shows only what is charted.");
    }
    let route =
        route.as_chunks().0.iter().take(MAX_ROUTE_CELLS).map(|&[x, y]| Point { x: x.into(), y: y.into() }).collect();
    shared.outside.emit(Effect::ExportChart(Commission { seed, fog: (!is_whole).then_some(fog), route }, scale));
    Ok(())
}

pub fn install(chart: &Library) -> Result<()> {
    chart.define("is_charted", 0, |api, _, at| Ok(cell(at).is_some_and(|cell| api.shared().is_charted(cell))))?;
    chart.define("cell", CELL_WORK, |api, lua, at| {
        let kind = cell(at).and_then(|cell| Some(api.shared().charted_world(cell)?.cell(cell).kind));
        to_lua(lua, &kind)
    })?;
    chart.define("reveal", CELL_WORK, |api, lua, at| {
        let shared = &mut *api.shared();
        let cell = cell(at).filter(|&cell| shared.is_charted(cell) || shared.reveal());
        to_lua(lua, &cell.and_then(|cell| Some(shared.world()?.cell(cell).kind)))
    })?;
    chart.define("name", 4 * CELL_WORK, |api, _, at| {
        let name = |cell| {
            let shared = &mut *api.shared();
            let world = shared.charted_world(cell)?;
            matches!(world.cell(cell).kind, CellKind::Port | CellKind::Isle).then(|| world.surveyor.name(cell))
        };
        Ok(cell(at).and_then(name))
    })?;
    chart.define("prices", 10 * CELL_WORK, |api, lua, at| {
        let prices = |cell| {
            let shared = &mut *api.shared();
            let (record, world) = (*shared.record()?, shared.charted_world(cell)?);
            (world.cell(cell).kind == CellKind::Port).then(|| world.surveyor.prices(&record, cell))
        };
        let Some(prices) = cell(at).and_then(prices) else { return Ok(None) };
        let each = prices.map(|[buy, sell]| lua.create_table_from([("buy", buy), ("sell", sell)]));
        lua.create_table_from(super::game::GOODS.into_iter().zip(each.into_iter().collect::<Result<Vec<_>>>()?))
            .map(Some)
    })?;
    chart.define("goal", CELL_WORK, |api, _, ()| {
        let shared = &mut *api.shared();
        let next =
            shared.voyage().map(|voyage| voyage.plundered.iter().position(|done| !done).map_or(0, |isle| isle + 1));
        let goal = next.and_then(|next| Some(shared.world()?.surveyor.landmarks()[next]));
        Ok((goal.map(|cell| cell.x), goal.map(|cell| cell.y)))
    })?;
    chart.define("export", 20 * EFFECT_WORK, |api, _, options: Table| {
        let scale = match options.get::<Option<String>>("format")?.as_deref() {
            None | Some("cell") => Some(Scale::Cell),
            Some("tile") => Some(Scale::Tile),
            Some("json") => None,
            Some(other) => return Err(refusal(format!("the formats are cell, tile and json, not {other:?}"))),
        };
        let seed = options.get::<Option<String>>("seed")?.map(|seed| seed.parse().map_err(refusal)).transpose()?;
        let (is_whole, route) = (options.get("whole")?, options.get::<Option<LuaString>>("route")?);
        let route = route.map(|route| route.as_bytes().to_vec()).unwrap_or_default();
        let result = export(&mut api.shared(), seed, is_whole, &route, scale);
        Ok((result.is_ok(), result.err()))
    })?;
    chart.define("export_status", 50, |api, _, ()| {
        Ok(match api.shared().outside.ask(Query::Export) {
            Answer::Progress(percent) => ("drawing", None, Some(percent)),
            Answer::Text(file) => ("done", Some(file), None),
            Answer::Failure(cause) => ("failed", Some(cause), None),
            _ => ("idle", None, None),
        })
    })
}
