//! Lua mods. Each has a Lua state of its own.

mod api;
mod discovery;
mod sandbox;

use std::{cell::RefCell, path::Path, rc::Rc};

pub use discovery::find_mods;
use mlua::{Function, Table};
use sandbox::Sandbox;

use crate::{files, game::Shared};

pub const MAX_MODS: usize = 64;
const MAX_SOURCE_SIZE: usize = 1 << 20;
const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

pub struct Mod {
    sandbox: Sandbox,
    frame_callbacks: Table,
}

impl Mod {
    pub(crate) fn load(path: &Path, shared: &Rc<RefCell<Shared>>) -> Result<Self, String> {
        let file = discovery::short_name(path);
        let source =
            files::read_up_to(path, MAX_SOURCE_SIZE).map_err(|cause| format!("{}: {cause}", path.display()))?;
        if source.len() > MAX_SOURCE_SIZE {
            return Err(format!("{file}: a mod's file can have at most 1 MiB"));
        }
        let sandbox = Sandbox::new(file).map_err(|error| error.to_string())?;
        let frame_callbacks = sandbox.run(|lua| {
            let frame_callbacks = api::install(lua, shared, &sandbox.budget)?;
            sandbox.compile(source.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&source))?.call::<()>(())?;
            Ok(frame_callbacks)
        })?;
        Ok(Mod { sandbox, frame_callbacks })
    }

    pub fn on_frame(&self) -> Result<(), String> {
        // A callback that is added during this frame first runs in the next.
        let count = self.frame_callbacks.raw_len();
        self.sandbox
            .run(|_| (1..=count).try_for_each(|index| self.frame_callbacks.raw_get::<Function>(index)?.call(())))
    }
}
