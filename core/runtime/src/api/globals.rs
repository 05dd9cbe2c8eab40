//! `print`, `require` and `math.random`.

use mlua::{Function, Lua, LuaString, Result, Table, Value, Variadic};
use nineisles_sandbox::refusal;
use rand::SeedableRng;
use rand_xoshiro::SplitMix64;

use crate::{
    host::{Effect, Report},
    mods::{EFFECT_WORK, ModHandle, ModTable},
    shared::Shared,
};

const WORK_PER_PRINTED_BYTE: u64 = 10;

pub struct GlobalsApi {
    pub handle: ModHandle,
    pub mod_table: Shared<ModTable>,
}

fn print(handle: &ModHandle, tostring: &Function, values: Variadic<Value>) -> Result<()> {
    let mut words = Vec::new();
    for value in values {
        let word: LuaString = tostring.call(value)?;
        handle.meter.spend(word.as_bytes().len() as u64 * WORK_PER_PRINTED_BYTE)?;
        words.push(word.to_string_lossy());
    }
    handle.gateway.emit(Effect::Report(Report::Printed(words.join("\t"))));
    Ok(())
}

/// In `modules`, one that is still loading is false.
fn require(handle: &ModHandle, lua: &Lua, modules: &Table, name: String) -> Result<Value> {
    let is_path = name.contains(['/', '\\']) || name.starts_with('.');
    let path = if is_path { name.clone() } else { name.replace('.', "/") } + ".lua";
    match modules.raw_get(handle.path(&path)?.path.as_ref())? {
        Value::Nil => modules.raw_set(path.as_str(), false)?,
        Value::Boolean(false) => return Err(refusal(format!("{path} requires itself, or has failed"))),
        module => return Ok(module),
    }
    let chunk = handle.chunks.compile(lua, &format!("{}/{path}", handle.name), &handle.source(&path)?)?;
    let module = match chunk.call(name)? {
        Value::Nil | Value::Boolean(false) => Value::Boolean(true),
        module => module,
    };
    modules.raw_set(path, &module)?;
    Ok(module)
}

impl GlobalsApi {
    fn random(&self, _: &Lua, bounds: (Option<i64>, Option<i64>)) -> Result<Value> {
        let bits = self.mod_table.borrow_mut().next_random(&self.handle.name);
        let (low, high) = match bounds {
            (None, _) => return Ok(Value::Number((bits >> 11) as f64 / (1u64 << 53) as f64)),
            (Some(0), None) => return Ok(Value::Integer(bits as i64)),
            (Some(high), None) => (1, high),
            (Some(low), Some(high)) => (low, high),
        };
        if low > high {
            return Err(refusal("math.random's interval is empty"));
        }
        let span = u128::from(high.abs_diff(low)) + 1;
        Ok(Value::Integer(low.wrapping_add(((u128::from(bits) * span) >> 64) as i64)))
    }

    fn randomseed(&self, _: &Lua, seed: Option<f64>) -> Result<()> {
        if let Some((state, seed)) = self.mod_table.borrow_mut().named(&self.handle.name).zip(seed) {
            state.random = SplitMix64::seed_from_u64(seed.to_bits());
        }
        Ok(())
    }

    pub fn install(self, lua: &Lua) -> Result<()> {
        let globals = self.handle.library(lua, "_G", self.handle.clone())?;
        let (tostring, modules): (Function, _) = (globals.table.get("tostring")?, lua.create_table()?);
        globals.define("print", EFFECT_WORK, move |handle, _, values| print(handle, &tostring, values))?;
        globals.define("require", 0, move |handle, lua, name| require(handle, lua, &modules, name))?;

        let math = self.handle.clone().library(lua, "math", self)?;
        math.define("random", 0, Self::random)?;
        math.define("randomseed", 0, Self::randomseed)
    }
}
