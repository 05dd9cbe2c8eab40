//! One loaded mod: its Lua state, what it listens for, and its `state` table.

use std::{
    cell::{Cell, RefCell},
    collections::HashMap,
    ops::RangeInclusive,
    rc::Rc,
};

use mlua::{Error, Function, LuaString, Result, Table, Value};
use nineisles_bdx::Program;
use nineisles_gameboy::Touch;
use nineisles_voyage::mailbox::EventKind;

use super::{
    api::{self, Syscall},
    plain::{self, Encoder},
    sandbox::Sandbox,
};
use crate::{outside::ModEntry, rooms::Replacement, session::MAX_STATE_SIZE, shared::Shared};

#[derive(Clone, Copy, PartialEq)]
pub enum Event {
    Start,
    Frame,
    Second,
    Draw,
    Button,
    Reset,
    StateLoad,
    Unload,
    /// The ship has come into another cell.
    Cell,
    /// A place of the fleet has a new ship.
    ShipArrived,
    Game(EventKind),
}

pub struct Handler {
    pub event: Event,
    pub function: Function,
    /// It is called only while `state` has something other than false under this key.
    pub guard: Option<LuaString>,
}

pub struct Hook {
    pub touch: Touch,
    pub bank: Option<u16>,
    pub addresses: RangeInclusive<u16>,
    pub function: Function,
}

pub struct MenuEntry {
    pub label: String,
    pub help: String,
    pub page: String,
}

/// All that a mod registers. It can do so only while it loads, because none of this rolls back.
#[derive(Default)]
pub struct Registry {
    pub is_open: bool,
    pub handlers: Vec<Handler>,
    pub hooks: Vec<Hook>,
    pub pages: HashMap<String, Function>,
    pub menu_entries: Vec<MenuEntry>,
    pub replacements: Vec<Replacement>,
    pub programs: Vec<Program>,
    pub syscalls: HashMap<u16, Syscall>,
}

pub struct Mod {
    pub entry: ModEntry,
    pub generation: u32,
    pub registry: Rc<RefCell<Registry>>,
    /// Whether its Lua has run since `state` was last encoded.
    pub has_run: Cell<bool>,
    /// What `state` holds, unless it has.
    encoded: RefCell<Vec<u8>>,
    /// What it held when the mod had just loaded.
    initial: Vec<u8>,
    /// The table that `state` was when it was last encoded.
    table: RefCell<Option<Table>>,
    pub sandbox: Sandbox,
}

impl Mod {
    /// Runs the mod's main file, with `data` in its `state`.
    pub fn load(
        entry: ModEntry,
        generation: u32,
        data: &[u8],
        shared: &Rc<RefCell<Shared>>,
        roster: &api::Roster,
    ) -> std::result::Result<Self, String> {
        let sandbox = Sandbox::new().map_err(|error| error.to_string())?;
        let registry = Rc::new(RefCell::new(Registry { is_open: true, ..Registry::default() }));
        let mut loaded = Mod {
            entry,
            generation,
            registry,
            has_run: Cell::new(true),
            encoded: RefCell::default(),
            initial: vec![],
            table: RefCell::default(),
            sandbox,
        };
        let start = |loaded: &Mod| {
            let lua = loaded.sandbox.lua();
            lua.globals().raw_set("state", lua.create_table()?)?;
            loaded.restore(data)?;
            let api = api::install(loaded, shared, roster)?;
            let source = api.source("")?.ok_or_else(|| Error::runtime("the file is gone"))?;
            loaded.sandbox.meter().start_frame();
            loaded.sandbox.chunks.compile(lua, &loaded.entry.file, &source)?.call::<()>(())?;
            loaded.encode()
        };
        loaded.initial = start(&loaded).map_err(|error| loaded.explain(&error))?;
        loaded.registry.borrow_mut().is_open = false;
        Ok(loaded)
    }

    pub fn explain(&self, error: &Error) -> String {
        self.sandbox.explain(error, &self.entry.file)
    }

    pub fn page(&self, name: &str) -> Option<Function> {
        self.registry.borrow().pages.get(name).cloned()
    }

    pub fn allows(&self, handler: &Handler) -> bool {
        let value = |key: &LuaString| match &*self.table.borrow() {
            Some(table) if !self.has_run.get() => table.raw_get(key),
            _ => self.sandbox.lua().globals().raw_get::<Table>("state")?.raw_get(key),
        };
        handler.guard.as_ref().is_none_or(|key| value(key).unwrap_or(true))
    }

    pub fn encode(&self) -> Result<Vec<u8>> {
        let state @ Value::Table(_) = self.sandbox.lua().globals().raw_get("state")? else {
            return Err(Error::runtime("state must stay a table"));
        };
        let encoder = Encoder { noun: "state", limit: MAX_STATE_SIZE, metatable: Some(&self.sandbox.state_metatable) };
        let data = encoder.encode(&state)?;
        self.table.replace(state.as_table().cloned());
        self.encoded.borrow_mut().clone_from(&data);
        self.has_run.set(false);
        Ok(data)
    }

    /// No data means that the mod was not there then, and so gets the state that it started with.
    pub fn restore(&self, data: &[u8]) -> Result<()> {
        let data = if data.is_empty() { &self.initial } else { data };
        if data.is_empty() || !self.has_run.get() && *self.encoded.borrow() == data {
            return Ok(());
        }
        let lua = self.sandbox.lua();
        self.sandbox.meter().start_frame();
        // One that could not be encoded may have a table in it twice, which cannot be restored in place.
        if self.has_run.get() {
            let table =
                lua.globals().raw_get::<Value>("state")?.as_table().cloned().map_or_else(|| lua.create_table(), Ok)?;
            table.clear()?;
            lua.globals().raw_set("state", table)?;
        }
        let table: Table = lua.globals().raw_get("state")?;
        self.table.replace(Some(table.clone()));
        plain::restore(lua, data, table, &self.sandbox.state_metatable)?;
        self.encoded.replace(data.into());
        self.has_run.set(false);
        Ok(())
    }
}
