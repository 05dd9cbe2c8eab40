//! `storage`: a mod's values and files, which outlast the game.

use std::sync::Arc;

use mlua::{LuaString, Result, Value};

use super::{Api, EFFECT_WORK, Library, refusal};
use crate::{
    mods::plain::{self, Encoder},
    outside::{Answer, Change, Effect, ModPath, Query},
};

/// Each value is a file of its own: this version, and then the plain data.
const VALUE_VERSION: u8 = 1;
const VALUE_ENDING: &str = ".value";
const MAX_KEY_SIZE: usize = 60;
const MAX_VALUE_SIZE: usize = 1 << 20;

impl Api {
    /// Even where file names ignore the case of letters, two keys never share one.
    fn value_file(&self, key: &[u8]) -> Result<ModPath> {
        (key.len() <= MAX_KEY_SIZE)
            .then_some(())
            .ok_or_else(|| refusal(format!("a key can have at most {MAX_KEY_SIZE} bytes")))?;
        let mut path = String::from("_");
        for &byte in key {
            match byte {
                b'a'..=b'z' | b'0'..=b'9' | b'_' | b'-' => path.push(byte.into()),
                _ => path += &format!("%{byte:02x}"),
            }
        }
        Ok(ModPath { owner: self.name.clone(), path: (path + VALUE_ENDING).into() })
    }

    fn change(&self, file: ModPath, size: usize, change: Change) -> Result<()> {
        self.meter.spend(size as u64)?;
        self.shared().outside.emit(Effect::File(file, change));
        Ok(())
    }
}

pub fn install(storage: &Library) -> Result<()> {
    storage.define("get", 50, |api, lua, key: LuaString| {
        let Some(file) = api.bytes(Query::File(api.value_file(&key.as_bytes())?))? else { return Ok(Value::Nil) };
        api.meter.spend(2 * file.len() as u64)?;
        let unreadable =
            |_| refusal(format!("the stored value {:?} is damaged, or from a later release", key.to_string_lossy()));
        file.strip_prefix(&[VALUE_VERSION])
            .ok_or(refusal(""))
            .and_then(|data| plain::decode(lua, data))
            .map_err(unreadable)
    })?;
    storage.define("set", EFFECT_WORK, |api, _, (key, value): (LuaString, Value)| {
        let data = Encoder { noun: "a stored value", limit: MAX_VALUE_SIZE, metatable: None }.encode(&value)?;
        let change = if data.is_empty() {
            Change::Remove
        } else {
            Change::Replace(Arc::new([&[VALUE_VERSION], &data[..]].concat()))
        };
        api.change(api.value_file(&key.as_bytes())?, 3 * data.len(), change)
    })?;
    storage.define("read", 50, |api, lua, path: String| {
        api.bytes(Query::File(api.path(&path)?))?.map(|bytes| lua.create_string(&**bytes)).transpose()
    })?;
    storage.define("write", EFFECT_WORK, |api, _, (path, text): (String, LuaString)| {
        api.change(api.path(&path)?, text.as_bytes().len(), Change::Replace(Arc::new(text.as_bytes().to_vec())))
    })?;
    storage.define("append", EFFECT_WORK, |api, _, (path, text): (String, LuaString)| {
        api.change(api.path(&path)?, text.as_bytes().len(), Change::Append(text.as_bytes().to_vec()))
    })?;
    storage.define("remove", EFFECT_WORK, |api, _, path: String| api.change(api.path(&path)?, 0, Change::Remove))?;
    storage.define("list", EFFECT_WORK, |api, _, ()| {
        let Answer::Names(mut names) = api.shared().outside.ask(Query::Files(api.name.clone())) else {
            return Ok(vec![]);
        };
        api.meter.spend(50 * names.len() as u64)?;
        names.retain(|name| !name.ends_with(VALUE_ENDING));
        Ok(names)
    })
}
