//! One loaded mod: its Lua state, what it has registered, and its `state` table.

use std::{
    any::Any,
    cell::{Cell, RefCell},
    rc::Rc,
};

use mlua::{Error, Function, Lua, LuaString, Result, Table, Value};
use nineisles_sandbox::{
    Budget, Kind, Sandbox,
    plain::{self, Encoder},
};

use super::{
    handle::ModHandle,
    registry::{Handler, Registry},
    table::{MAX_STATE_SIZE, ModState},
};
use crate::{
    gateway::Gateway,
    host::{Dialect, ModEntry},
    shared::{Shared, shared},
};

/// Gives a new Lua state the API. Returns what the game's profile keeps for that mod.
pub type Installer = Box<dyn Fn(&Lua, &ModHandle) -> Result<Rc<dyn Any>>>;

pub struct Mod {
    pub(super) entry: ModEntry,
    pub(super) generation: u32,
    pub(super) source_sum: u32,
    pub(super) registry: Shared<Registry>,
    /// What the game's profile keeps for this mod.
    pub attachment: Rc<dyn Any>,
    /// Whether the mod's Lua has run since `state` was last encoded.
    pub(super) has_run: Cell<bool>,
    /// What `state` held when it was last encoded, and the table that it was then.
    encoded: RefCell<Vec<u8>>,
    encoded_table: RefCell<Option<Table>>,
    /// What `state` held when the mod had just loaded.
    initial: Vec<u8>,
    pub(super) sandbox: Sandbox,
}

impl Mod {
    /// Runs the mod's main file, with the data of `state` in its `state` table. A guest's is handed to its dialect.
    pub(super) fn load(
        entry: ModEntry,
        state: &ModState,
        budget: &Rc<Budget>,
        gateway: &Rc<Gateway>,
        install: &Installer,
    ) -> std::result::Result<Self, String> {
        let kind = match Dialect::of(&entry.name) {
            Some(_) => Kind::Guest,
            None if entry.is_trusted => Kind::TrustedMod,
            None => Kind::Mod,
        };
        let mut loaded = Mod {
            sandbox: Sandbox::new(budget.clone(), kind).map_err(|error| format!("{}: {error}", entry.file))?,
            entry,
            generation: state.generation,
            source_sum: 0,
            registry: shared(Registry::default()),
            attachment: Rc::new(()),
            has_run: Cell::new(true),
            encoded: RefCell::default(),
            encoded_table: RefCell::default(),
            initial: vec![],
        };
        gateway.loading_mod.replace((kind != Kind::Guest).then(|| state.name.as_str().into()));
        let result = loaded.run_main_file(&state.data, gateway, install);
        gateway.loading_mod.take();
        result.map_err(|error| loaded.explain(&error))?;
        Ok(loaded)
    }

    fn run_main_file(&mut self, data: &[u8], gateway: &Rc<Gateway>, install: &Installer) -> Result<()> {
        let handle = ModHandle {
            name: self.entry.name.as_str().into(),
            is_trusted: self.entry.is_trusted,
            dialect: Dialect::of(&self.entry.name),
            meter: self.sandbox.meter().clone(),
            chunks: self.sandbox.chunks.clone(),
            registry: self.registry.clone(),
            gateway: gateway.clone(),
        };
        let lua = self.sandbox.lua();
        lua.globals().raw_set("state", lua.create_table()?)?;
        self.restore_state(data)?;
        self.attachment = install(lua, &handle)?;
        let source = handle.main_source()?;
        handle.meter.restart();
        match handle.dialect {
            Some(dialect) => {
                let start: Function = lua.globals().get::<Function>("require")?.call(dialect.to_string())?;
                start.call::<()>((self.entry.file.as_str(), lua.create_string(&**source)?))?
            }
            None => self.sandbox.chunks.compile(lua, &self.entry.file, &source)?.call(())?,
        }
        self.initial = self.encode_state()?;
        let mut registry = self.registry.borrow_mut();
        (registry.is_closed, self.source_sum) = (true, registry.source_sum.clone().finalize());
        Ok(())
    }

    pub fn lua(&self) -> &Lua {
        self.sandbox.lua()
    }

    pub(super) fn explain(&self, error: &Error) -> String {
        self.sandbox.explain(error, &self.entry.file)
    }

    pub(crate) fn page(&self, name: &str) -> Option<Function> {
        self.registry.borrow().pages.get(name).cloned()
    }

    /// Whether the handler's guard lets it be called.
    pub(super) fn allows(&self, handler: &Handler) -> bool {
        let value = |key: &LuaString| match &*self.encoded_table.borrow() {
            Some(table) if !self.has_run.get() => table.raw_get(key),
            _ => self.lua().globals().raw_get::<Table>("state")?.raw_get(key),
        };
        handler.guard.as_ref().is_none_or(|key| value(key).unwrap_or(true))
    }

    pub(super) fn encode_state(&self) -> Result<Vec<u8>> {
        let state @ Value::Table(_) = self.lua().globals().raw_get("state")? else {
            return Err(Error::runtime("state must stay a table"));
        };
        let encoder = Encoder { noun: "state", limit: MAX_STATE_SIZE, metatable: Some(&self.sandbox.state_metatable) };
        let data = encoder.encode(&state)?;
        self.encoded_table.replace(state.as_table().cloned());
        self.encoded.borrow_mut().clone_from(&data);
        self.has_run.set(false);
        Ok(data)
    }

    /// No data means that the mod was not there when the game was saved, so it gets the `state` that it started with.
    pub(super) fn restore_state(&self, data: &[u8]) -> Result<()> {
        let data = if data.is_empty() { &self.initial } else { data };
        if data.is_empty() || !self.has_run.get() && *self.encoded.borrow() == data {
            return Ok(());
        }
        let lua = self.lua();
        self.sandbox.meter().restart();
        // A `state` that could not be encoded may have a table in it twice, which cannot be restored in place.
        if self.has_run.get() {
            let table =
                lua.globals().raw_get::<Value>("state")?.as_table().cloned().map_or_else(|| lua.create_table(), Ok)?;
            table.clear()?;
            lua.globals().raw_set("state", table)?;
        }
        let table: Table = lua.globals().raw_get("state")?;
        self.encoded_table.replace(Some(table.clone()));
        plain::restore(lua, data, table, &self.sandbox.state_metatable)?;
        self.encoded.replace(data.into());
        self.has_run.set(false);
        Ok(())
    }
}
