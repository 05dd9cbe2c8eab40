//! The globals that mods are written against. `docs/lua.md` is their reference.

#![expect(clippy::unit_arg, reason = "a Lua function that returns nothing is one expression")]

mod captains;
mod chart;
mod core;
mod emu;
mod game;
mod gui;
mod maps;
mod memory;
mod quick_read;
mod slots;
mod storage;
mod timer;

use std::{
    cell::{RefCell, RefMut},
    rc::Rc,
    sync::Arc,
};

pub use captains::Syscall;
pub use emu::next_random;
pub use game::{event_details, name_of};
use mlua::{Error, FromLuaMulti, IntoLuaMulti, Lua, LuaSerdeExt, Result, Table, Value};

use super::{
    instance::{Mod, Registry},
    meter::Meter,
    sandbox::Chunks,
};
use crate::{
    outside::{Answer, MENU_MOD, ModEntry, ModPath, Query, checked_path},
    shared::Shared,
};

/// What any call into the host costs, in Lua instructions.
pub const CALL_WORK: u64 = 20;
/// The same for an effect, so that a frame has room for a thousand.
const EFFECT_WORK: u64 = 5000;

/// What the menu's own pages list.
#[derive(Default)]
pub struct Listed {
    pub entries: Vec<ModEntry>,
    /// Each one's mod, label, help and page.
    pub menu: Vec<[String; 4]>,
    /// A mod has been loaded since the machine and the menu were last brought into line.
    pub is_stale: bool,
}

pub type Roster = Rc<RefCell<Listed>>;

/// What every function of one mod's API has.
#[derive(Clone)]
pub struct Api {
    shared: Rc<RefCell<Shared>>,
    registry: Rc<RefCell<Registry>>,
    meter: Rc<Meter>,
    chunks: Chunks,
    name: Arc<str>,
}

pub fn refusal(cause: impl std::fmt::Display) -> Error {
    Error::runtime(cause.to_string())
}

/// As plain Lua tables, with nil for what is missing.
fn to_lua(lua: &Lua, value: &impl serde::Serialize) -> Result<Value> {
    lua.to_value_with(
        value,
        mlua::serde::SerializeOptions::new().serialize_none_to_null(false).set_array_metatable(false),
    )
}

impl Api {
    /// No Lua may run while this is held.
    fn shared(&self) -> RefMut<'_, Shared> {
        self.shared.borrow_mut()
    }

    fn register(&self, what: &str) -> Result<RefMut<'_, Registry>> {
        let too_late =
            || refusal(format!("{what} must be called while the mod loads, since it could not be rolled back later"));
        self.meter.spend(EFFECT_WORK)?;
        self.registry.try_borrow_mut().ok().filter(|registry| registry.is_open).ok_or_else(too_late)
    }

    fn path(&self, path: &str) -> Result<ModPath> {
        Ok(ModPath { owner: self.name.clone(), path: checked_path(path).map_err(refusal)?.into() })
    }

    fn bytes(&self, query: Query) -> Result<Option<Arc<Vec<u8>>>> {
        match self.shared().outside.ask(query) {
            Answer::Bytes(bytes) => self.meter.spend_on_bytes(bytes.len()).map(|()| Some(bytes)),
            Answer::Failure(cause) => Err(refusal(cause)),
            _ => Ok(None),
        }
    }

    /// A file of the mod's own folder, or with no path its main one.
    pub fn source(&self, path: &str) -> Result<Option<Arc<Vec<u8>>>> {
        self.meter.spend(EFFECT_WORK)?;
        let file =
            if path.is_empty() { ModPath { owner: self.name.clone(), path: "".into() } } else { self.path(path)? };
        self.bytes(Query::Source(file))
    }
}

/// A table of functions in the making.
struct Library<'a> {
    lua: &'a Lua,
    api: &'a Api,
    table: Table,
}

impl Library<'_> {
    /// `work` is what it costs beside the call itself.
    fn define<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        work: u64,
        function: impl Fn(&Api, &Lua, A) -> Result<R> + 'static,
    ) -> Result<()> {
        let api = self.api.clone();
        let metered = move |lua: &Lua, arguments: A| {
            api.meter.spend(CALL_WORK + work).and_then(|()| function(&api, lua, arguments))
        };
        self.table.raw_set(name, self.lua.create_function(metered)?)
    }
}

pub fn install(loaded: &Mod, shared: &Rc<RefCell<Shared>>, roster: &Roster) -> Result<Api> {
    let (sandbox, name) = (&loaded.sandbox, loaded.entry.name.as_str().into());
    let api = Api {
        shared: shared.clone(),
        registry: loaded.registry.clone(),
        meter: sandbox.meter().clone(),
        chunks: sandbox.chunks.clone(),
        name,
    };
    let (lua, globals) = (sandbox.lua(), sandbox.lua().globals());
    let library = |name: &str| {
        let table = globals.raw_get::<Option<Table>>(name)?.map_or_else(|| lua.create_table(), Ok)?;
        globals.raw_set(name, &table).map(|()| Library { lua, api: &api, table })
    };
    emu::install(&library("emu")?)?;
    emu::install_input(&library("input")?)?;
    emu::install_globals(&library("_G")?, &library("math")?)?;
    memory::install(&library("memory")?)?;
    gui::install(&library("gui")?)?;
    storage::install(&library("storage")?)?;
    game::install(&library("game")?)?;
    maps::install(&library("game")?)?;
    captains::install(&library("captains")?)?;
    chart::install(&library("chart")?)?;
    timer::install(&library("timer")?)?;
    slots::install(&library("slots")?)?;
    if &*api.name == MENU_MOD {
        core::install(&library("core")?, roster)?;
    }
    roster.borrow_mut().is_stale = true;
    Ok(api)
}
