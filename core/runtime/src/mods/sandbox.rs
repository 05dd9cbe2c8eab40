//! A Lua state that reaches nothing outside, and whose work and memory are capped.

use std::{cell::Cell, rc::Rc};

use mlua::{Error, Function, HookTriggers, Lua, LuaOptions, StdLib, VmState, chunk::ChunkMode};

const MAX_MEMORY: usize = 32 << 20;
/// For loading, and for each frame. It counts work and not time, so a mod that passes once passes on any machine.
const MAX_WORK: u64 = 10_000_000;
const INSTRUCTIONS_PER_CHECK: u32 = 1000;

/// The work that a mod has done in this frame, in Lua instructions or their like.
#[derive(Clone, Default)]
pub struct Budget(Rc<Cell<u64>>);

impl Budget {
    pub fn spend(&self, work: u64) -> mlua::Result<()> {
        self.0.set(self.0.get().saturating_add(work));
        match self.0.get() {
            ..=MAX_WORK => Ok(()),
            _ => Err(Error::runtime(format!("more than {MAX_WORK} steps of work in one frame; is a loop endless?"))),
        }
    }
}

pub struct Sandbox {
    lua: Lua,
    file: String,
    pub budget: Budget,
}

impl Sandbox {
    pub fn new(file: String) -> mlua::Result<Self> {
        let libraries = StdLib::COROUTINE | StdLib::MATH | StdLib::STRING | StdLib::TABLE | StdLib::UTF8;
        let (lua, budget) = (Lua::new_with(libraries, LuaOptions::default())?, Budget::default());
        lua.set_memory_limit(MAX_MEMORY)?;
        let (for_guards, for_hook) = (budget.clone(), budget.clone());
        let spend = lua.create_function(move |_, work: f64| for_guards.spend(work as u64))?;
        lua.load(include_str!("guards.lua")).set_name("=guards").call::<()>(spend)?;
        lua.set_global_hook(HookTriggers::new().every_nth_instruction(INSTRUCTIONS_PER_CHECK), move |_, _| {
            for_hook.spend(INSTRUCTIONS_PER_CHECK.into()).map(|()| VmState::Continue)
        })?;
        Ok(Sandbox { lua, file, budget })
    }

    pub fn compile(&self, source: &[u8]) -> mlua::Result<Function> {
        self.lua.load(source).set_name("=mod").set_mode(ChunkMode::Text).into_function()
    }

    /// Runs `action` on a fresh budget. An error comes back as `FILE:LINE: cause`.
    pub fn run<T>(&self, action: impl FnOnce(&Lua) -> mlua::Result<T>) -> Result<T, String> {
        self.budget.0.set(0);
        action(&self.lua).map_err(|error| self.explain(&error))
    }

    fn explain(&self, error: &Error) -> String {
        let mut root = error;
        while let Error::CallbackError { cause, .. } = root {
            root = cause;
        }
        let cause = match root {
            Error::MemoryError(_) => format!("more than {} MiB of memory", MAX_MEMORY >> 20),
            Error::RuntimeError(message) | Error::SyntaxError { message, .. } => message.clone(),
            other => other.to_string(),
        };
        let cause = cause.split("\nstack traceback:").next().unwrap_or_default();
        // The mod's innermost line is named first, in the message or else in the traceback.
        let whole = error.to_string();
        let line = whole.split("mod:").skip(1).find_map(|rest| rest.split_once(':')?.0.parse::<u32>().ok());
        match line {
            Some(line) => format!("{}:{line}: {}", self.file, cause.trim_start_matches(&format!("mod:{line}: "))),
            None => format!("{}: {cause}", self.file),
        }
    }
}
