//! `guest`: what a dialect needs beyond a mod's API, and no mod can have because it could not be rolled back.

use std::{fmt::Write, rc::Rc};

use mlua::{Function, Lua, LuaString, Result, Table, Value};
use nineisles_sandbox::{refusal, translate_lua51};
use sha2::{Digest, Sha256};

use super::emu::local_time;
use crate::{
    cartridge::Cartridge,
    host::{Effect, Query, Report},
    mods::{EFFECT_WORK, ModHandle},
    shared::{Shared, clipped},
};

const MAX_NAME_SIZE: usize = 200;
const WORK_PER_COMPILED_BYTE: u64 = 4;

macro_rules! modules {
    ($($name:literal),*) => {
        &[$(($name, include_str!(concat!("../../dialects/", $name, ".lua")))),*]
    };
}

/// The dialects, and the modules that they share.
const MODULES: &[(&str, &str)] = modules![
    "bizhawk",
    "bizhawk/client",
    "bizhawk/drawing",
    "bizhawk/forms",
    "bizhawk/gui",
    "bizhawk/memory",
    "bizhawk/utilities",
    "mgba",
    "mgba/core",
    "mgba/images",
    "mgba/input",
    "mgba/socket",
    "mgba/storage",
    "mgba/text",
    "vba",
    "vba/gui",
    "vba/memory",
    "shared/bit",
    "shared/files",
    "shared/library",
    "shared/lua51",
    "shared/luasocket",
    "shared/machine",
    "shared/script",
    "shared/windows"
];

/// What guests have asked for, that waits for the game to act on it.
#[derive(Default)]
pub struct GuestWishes {
    /// The machine is not to run in the next frame.
    pub is_held: bool,
    /// How many frames in a row it has been held for.
    pub held_frames: u32,
    /// In place of the stick, for the next frame.
    pub tilt: Option<[i16; 2]>,
    /// Codes to add, or else to remove.
    pub cheats: Vec<(String, bool)>,
}

impl GuestWishes {
    /// Whether the machine is held in this frame.
    pub fn take_hold(&mut self) -> bool {
        self.held_frames = if std::mem::take(&mut self.is_held) { self.held_frames.saturating_add(1) } else { 0 };
        self.held_frames > 0
    }
}

pub struct GuestApi {
    pub handle: ModHandle,
    pub cartridge: Rc<Cartridge>,
    pub wishes: Shared<GuestWishes>,
}

/// The dialects' own `require`. The brackets in a module's name tell its lines from the script's.
fn require(lua: &Lua, loaded: &Table, name: String) -> Result<Value> {
    let path = name.replace('.', "/");
    if !loaded.contains_key(path.as_str())? {
        let module = MODULES.iter().find(|module| module.0 == path);
        let source = module.ok_or_else(|| refusal(format!("there is no module {name}")))?.1;
        loaded.set(path.as_str(), lua.load(source).set_name(format!("=[{path}]")).call::<Value>(())?)?;
    }
    loaded.get(path)
}

impl GuestApi {
    fn compile(
        &self,
        lua: &Lua,
        arguments: (LuaString, String, Table, bool),
    ) -> Result<(Option<Function>, Option<String>)> {
        let (source, name, environment, is_lua51) = arguments;
        let (source, name) = (source.as_bytes(), clipped(&name, MAX_NAME_SIZE));
        self.handle.meter.spend(WORK_PER_COMPILED_BYTE * source.len() as u64)?;
        let mut text = source.strip_prefix("\u{FEFF}".as_bytes()).unwrap_or(&source);
        if text.starts_with(b"#") {
            text = &text[text.iter().position(|&byte| byte == b'\n').unwrap_or(text.len())..];
        }
        let translated = (is_lua51 && !text.starts_with(b"\x1B")).then(|| translate_lua51(text));
        match self.handle.chunks.compile(lua, name, translated.as_deref().unwrap_or(text)) {
            Ok(function) => function.set_environment(environment).map(|_| (Some(function), None)),
            Err(mlua::Error::SyntaxError { message, .. }) => Ok((None, Some(message))),
            Err(error) => Err(error),
        }
    }

    /// The function at a level of the stack, its file and its line. The caller is at level 1.
    fn caller(&self, lua: &Lua, level: u16) -> Result<(Option<Function>, Option<String>, Option<usize>)> {
        self.handle.meter.spend(level.into())?;
        let describe =
            |at: &mlua::debug::Debug| (Some(at.function()), at.source().short_src.map(Into::into), at.current_line());
        Ok(lua.inspect_stack(level.into(), describe).unwrap_or_default())
    }

    fn date(&self, _: &Lua, (format, time, is_utc): (String, Option<i64>, bool)) -> Result<String> {
        self.handle.meter.spend(20 * format.len() as u64)?;
        let mut text = String::new();
        let written = write!(text, "{}", local_time(&self.handle, time, is_utc).format(&format));
        written
            .map(|()| text)
            .map_err(|_| refusal(format!("{:?} is no format of a date", clipped(&format, MAX_NAME_SIZE))))
    }

    fn report(&self, report: fn(String) -> Report, text: &LuaString) -> Result<()> {
        self.handle.meter.spend_on_bytes(text.as_bytes().len())?;
        self.handle.gateway.emit(Effect::Report(report(clipped(&text.to_string_lossy(), 2 * MAX_NAME_SIZE).into())));
        Ok(())
    }

    pub fn install(self, lua: &Lua) -> Result<()> {
        let loaded = lua.create_table()?;
        self.handle.library(lua, "_G", ())?.define("require", 0, move |(), lua, name| require(lua, &loaded, name))?;

        let guest = self.handle.clone().library(lua, "guest", self)?;
        guest.define("read", 0, |api, lua, path: String| {
            api.handle.read_source(api.handle.path(&path)?)?.map(|bytes| lua.create_string(&**bytes)).transpose()
        })?;
        guest.define("compile", 500, Self::compile)?;
        guest.define("caller", 100, Self::caller)?;
        guest.define("environment", 100, |_, _, function: Function| Ok(function.environment()))?;
        guest.define("set_environment", 1000, |_, _, (function, table): (Function, Table)| {
            function.set_environment(table)
        })?;
        guest.define("rom_name", 0, |api, _, ()| Ok(api.cartridge.file_stem.borrow().clone()))?;
        guest.define("memory", 0, |_, lua, ()| Ok(lua.used_memory()))?;
        guest.define("color", 100, |_, _, name: String| {
            let found = csscolorparser::NAMED_COLORS.get(name.as_str().into());
            Ok(found.map(|&[red, green, blue]| u32::from_be_bytes([0xFF, red, green, blue])))
        })?;
        guest.define("sha256", 100, |api, _, bytes: LuaString| {
            api.handle.meter.spend(bytes.as_bytes().len() as u64)?;
            Ok(format!("{:X}", Sha256::digest(&*bytes.as_bytes())))
        })?;
        guest.define("date", 500, Self::date)?;
        guest.define("uptime", 100, |api, _, ()| {
            Ok(api.handle.gateway.ask_privately(&Query::Uptime).number() as f64 / 1e6)
        })?;
        guest.define("is_rewinding", 0, |api, _, ()| Ok(api.handle.gateway.is_rewinding.get()))?;
        guest.define("complain", EFFECT_WORK, |api, _, text| api.report(Report::Problem, &text))?;
        guest.define("remark", EFFECT_WORK, |api, _, text| api.report(Report::Remark, &text))?;
        guest.define("hold", 0, |api, _, ()| {
            api.wishes.borrow_mut().is_held = true;
            Ok(())
        })?;
        guest.define("tilt", 0, |api, _, (right, near): (f32, f32)| {
            api.wishes.borrow_mut().tilt = Some([right, near].map(|share| (share * f32::from(i16::MAX)) as i16));
            Ok(())
        })?;
        guest.define("cheat", 10 * EFFECT_WORK, |api, _, (code, is_on): (String, bool)| {
            api.wishes.borrow_mut().cheats.push((clipped(&code, MAX_NAME_SIZE).into(), is_on));
            Ok(())
        })
    }
}
