//! A mod, as the functions of its API see it.

use std::{cell::RefMut, rc::Rc, sync::Arc};

use mlua::{Function, Lua, LuaString, Result};
use nineisles_sandbox::{Chunks, Library, Meter, refusal};

use super::{
    paths::check_path,
    registry::{Event, Handler, Registry},
};
use crate::{
    gateway::Gateway,
    host::{Dialect, ModPath, Query},
    shared::Shared,
    shelf::Origin,
};

/// What an effect costs, so that a frame has room for a thousand.
pub const EFFECT_WORK: u64 = 5000;

/// Who is calling, what it is charged, and its own files.
#[derive(Clone)]
pub struct ModHandle {
    pub name: Arc<str>,
    /// The mod is a bundled one, and so acts for the player.
    pub is_trusted: bool,
    /// A guest script has one, and a mod none.
    pub dialect: Option<Dialect>,
    pub meter: Rc<Meter>,
    pub(crate) chunks: Chunks,
    pub(crate) registry: Shared<Registry>,
    pub(crate) gateway: Rc<Gateway>,
}

impl ModHandle {
    /// Opens the global table `name`, for functions that are given `context`.
    pub fn library<Context: 'static>(&self, lua: &Lua, name: &str, context: Context) -> Result<Library<Context>> {
        Library::open(lua, &self.meter, name, context)
    }

    /// Whose the slots and backups are that this mod causes.
    pub fn origin(&self) -> Origin {
        if self.is_trusted { Origin::Player } else { Origin::Mod }
    }

    /// Tells the player of a fault that the mod goes on with.
    pub fn complain(&self, fault: &str) {
        self.gateway.complain(format!("{}: {fault}", self.name));
    }

    /// Refuses the function `what` unless the mod is still loading.
    pub fn check_is_loading(&self, what: &str) -> Result<()> {
        self.register(what).map(drop)
    }

    pub(crate) fn register(&self, what: &str) -> Result<RefMut<'_, Registry>> {
        self.meter.spend(EFFECT_WORK)?;
        let registry = self.registry.try_borrow_mut().ok().filter(|registry| !registry.is_closed);
        registry.ok_or_else(|| {
            refusal(format!("{what} must be called while the mod loads, since it could not be rolled back later"))
        })
    }

    /// `what` is the Lua function that adds the handler.
    pub fn listen(&self, what: &str, event: Event, function: Function, guard: Option<LuaString>) -> Result<()> {
        self.register(what)?.handlers.push(Handler { event, function, guard });
        Ok(())
    }

    pub(crate) fn path(&self, path: &str) -> Result<ModPath> {
        check_path(path).map_err(refusal)?;
        Ok(ModPath { owner: self.name.clone(), path: path.into() })
    }

    /// Asks for a file, and charges for its size.
    pub(crate) fn read(&self, query: Query) -> Result<Option<Arc<Vec<u8>>>> {
        let bytes = self.gateway.ask(query).bytes().map_err(refusal)?;
        self.meter.spend_on_bytes(bytes.as_ref().map_or(0, |bytes| bytes.len()))?;
        Ok(bytes)
    }

    pub(crate) fn read_source(&self, file: ModPath) -> Result<Option<Arc<Vec<u8>>>> {
        self.meter.spend(EFFECT_WORK)?;
        let source = self.read(Query::Source(file))?;
        if let (Some(source), Ok(mut registry)) = (&source, self.registry.try_borrow_mut()) {
            // Peers may have saved the same text with other line endings, or with a byte order mark.
            let text = source.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(source);
            text.split(|&byte| byte == b'\r').for_each(|part| registry.source_sum.update(part));
        }
        Ok(source)
    }

    pub(crate) fn main_source(&self) -> Result<Arc<Vec<u8>>> {
        let source = self.read_source(ModPath { owner: self.name.clone(), path: "".into() })?;
        source.ok_or_else(|| refusal("the file is gone"))
    }

    /// A file of the mod's own folder.
    pub fn source(&self, path: &str) -> Result<Arc<Vec<u8>>> {
        let source = self.read_source(self.path(path)?)?;
        source.ok_or_else(|| refusal(format!("there is no {path} in the folder {}", self.name)))
    }
}
