//! `storage`: a mod's values and files, which outlast the game.

use std::sync::Arc;

use mlua::{Error, Lua, LuaString, Result, Value};
use nineisles_sandbox::{
    plain::{self, Encoder},
    refusal,
};

use crate::{
    host::{Change, Effect, ModPath, Query},
    mods::{EFFECT_WORK, ModHandle},
};

/// Each value is a file of its own: this version, and then the plain data.
const VALUE_VERSION: u8 = 1;
const VALUE_ENDING: &str = ".value";
const MAX_KEY_SIZE: usize = 60;
const MAX_VALUE_SIZE: usize = 1 << 20;

/// Even where file names ignore the case of letters, two keys never share a file.
fn value_file(handle: &ModHandle, key: &[u8]) -> Result<ModPath> {
    if key.len() > MAX_KEY_SIZE {
        return Err(refusal(format!("a key can have at most {MAX_KEY_SIZE} bytes")));
    }
    let mut path = String::from("_");
    for &byte in key {
        match byte {
            b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' => path.push(byte.into()),
            _ => path += &format!("%{byte:02x}"),
        }
    }
    Ok(ModPath { owner: handle.name.clone(), path: (path + VALUE_ENDING).into() })
}

fn change(handle: &ModHandle, file: ModPath, work: usize, change: Change) -> Result<()> {
    handle.meter.spend(work as u64)?;
    handle.gateway.emit(Effect::File(file, change));
    Ok(())
}

/// Renames a value that cannot be read, so that it is reported only once and is not lost under a new one.
fn set_aside(handle: &ModHandle, file: ModPath, contents: Arc<Vec<u8>>) {
    let aside =
        ModPath { path: file.path.replace(VALUE_ENDING, &format!(".unreadable{VALUE_ENDING}")).into(), ..file.clone() };
    handle.gateway.complain(format!(
        "mods/{}/{} is damaged or from a later release, and counts as nil. It is now {}",
        file.owner, file.path, aside.path
    ));
    handle.gateway.emit(Effect::File(aside, Change::Replace(contents)));
    handle.gateway.emit(Effect::File(file, Change::Remove));
}

fn get(handle: &ModHandle, lua: &Lua, key: LuaString) -> Result<Value> {
    let file = value_file(handle, &key.as_bytes())?;
    let contents = match handle.gateway.ask(Query::File(file.clone())).bytes() {
        Ok(Some(contents)) => contents,
        Ok(None) => return Ok(Value::Nil),
        Err(cause) => {
            handle.meter.spend(EFFECT_WORK)?;
            handle.gateway.complain(cause);
            return Ok(Value::Nil);
        }
    };
    handle.meter.spend(2 * contents.len() as u64)?;
    match contents.strip_prefix(&[VALUE_VERSION]).map(|data| plain::decode(lua, data)) {
        Some(result @ (Ok(_) | Err(Error::MemoryError(_)))) if !matches!(result, Ok(Value::Nil)) => result,
        _ => {
            handle.meter.spend(EFFECT_WORK)?;
            set_aside(handle, file, contents);
            Ok(Value::Nil)
        }
    }
}

fn set(handle: &ModHandle, _: &Lua, (key, value): (LuaString, Value)) -> Result<()> {
    let data = Encoder { noun: "a stored value", limit: MAX_VALUE_SIZE, metatable: None }.encode(&value)?;
    let contents = (!data.is_empty()).then(|| Arc::new([&[VALUE_VERSION], &data[..]].concat()));
    change(
        handle,
        value_file(handle, &key.as_bytes())?,
        3 * data.len(),
        contents.map_or(Change::Remove, Change::Replace),
    )
}

fn list(handle: &ModHandle, _: &Lua, (): ()) -> Result<Vec<String>> {
    let mut names = handle.gateway.ask(Query::Files(handle.name.clone())).names();
    handle.meter.spend(50 * names.len() as u64)?;
    names.retain(|name| !name.ends_with(VALUE_ENDING));
    Ok(names)
}

pub fn install(lua: &Lua, handle: &ModHandle) -> Result<()> {
    let storage = handle.library(lua, "storage", handle.clone())?;
    storage.define("get", 50, get)?;
    storage.define("set", EFFECT_WORK, set)?;
    storage.define("read", 50, |handle, lua, path: String| {
        handle.read(Query::File(handle.path(&path)?))?.map(|bytes| lua.create_string(&**bytes)).transpose()
    })?;
    storage.define("write", EFFECT_WORK, |handle, _, (path, text): (String, LuaString)| {
        change(handle, handle.path(&path)?, text.as_bytes().len(), Change::Replace(Arc::new(text.as_bytes().to_vec())))
    })?;
    storage.define("append", EFFECT_WORK, |handle, _, (path, text): (String, LuaString)| {
        change(handle, handle.path(&path)?, text.as_bytes().len(), Change::Append(text.as_bytes().to_vec()))
    })?;
    storage.define("remove", EFFECT_WORK, |handle, _, path: String| {
        change(handle, handle.path(&path)?, 0, Change::Remove)
    })?;
    storage.define("list", EFFECT_WORK, list)
}
