//! The globals that mods are written against. `docs/modding.md` is their reference.

use std::{cell::RefCell, rc::Rc};

use mlua::{Error, Function, Lua, Result, Table, Value, Variadic};
use nineisles_gameboy::{Address, Buttons};

use super::sandbox::Budget;
use crate::game::{Report, Shared};

/// What a line of `print` costs beside its bytes, so that a frame has room for a thousand.
const WORK_PER_LINE: u64 = 10_000;
const WORK_PER_PRINTED_BYTE: u64 = 10;

/// Returns the list that `emu.on("frame", ...)` adds to.
pub fn install(lua: &Lua, shared: &Rc<RefCell<Shared>>, budget: &Budget) -> Result<Table> {
    let (globals, frame_callbacks) = (lua.globals(), lua.create_table()?);

    let callbacks = frame_callbacks.clone();
    let on = lua.create_function(move |_, (event, callback): (String, Function)| match event.as_str() {
        "frame" => callbacks.raw_push(callback),
        _ => Err(Error::runtime(format!("there is no event {event:?}; the only one is \"frame\""))),
    })?;
    globals.set("emu", lua.create_table_from([("on", on)])?)?;

    let memory = lua.create_table()?;
    for size in [1, 2, 4] {
        memory.set(format!("read{}", 8 * size), reader(lua, shared.clone(), size)?)?;
        memory.set(format!("write{}", 8 * size), writer(lua, shared.clone(), size)?)?;
    }
    globals.set("memory", memory)?;
    globals.set("input", lua.create_table_from([("hold", holder(lua, shared.clone())?)])?)?;
    globals.set("print", printer(lua, shared.clone(), budget.clone())?)?;
    Ok(frame_callbacks)
}

/// The addresses of `size` bytes, from a number or a label on.
fn addresses(place: &Value, size: u16, shared: &Shared) -> Result<impl Iterator<Item = Address> + use<>> {
    let whole_number = place.as_integer().or(place.as_number().filter(|n| n.fract() == 0.0).map(|n| n as i64));
    let start = match (place, whole_number.map(u16::try_from)) {
        (_, Some(Ok(offset))) => offset.into(),
        (Value::String(label), _) => {
            let label = label.to_string_lossy();
            shared.symbols.get(&label).ok_or_else(|| Error::runtime(format!("this game has no label {label:?}")))?
        }
        _ => {
            let given =
                if place.is_integer() || place.is_number() { place.to_string()? } else { place.type_name().into() };
            return Err(Error::runtime(format!(
                "an address is a label or a whole number from 0 to 0xFFFF, not {given}"
            )));
        }
    };
    Ok((0..size).map(move |index| Address { offset: start.offset.wrapping_add(index), ..start }))
}

fn reader(lua: &Lua, shared: Rc<RefCell<Shared>>, size: u16) -> Result<Function> {
    lua.create_function(move |_, place: Value| {
        let shared = &mut *shared.borrow_mut();
        let bytes = addresses(&place, size, shared)?.map(|address| u32::from(shared.machine.peek(address)));
        Ok(bytes.enumerate().map(|(index, byte)| byte << (8 * index)).sum::<u32>())
    })
}

fn writer(lua: &Lua, shared: Rc<RefCell<Shared>>, size: u16) -> Result<Function> {
    lua.create_function(move |_, (place, value): (Value, f64)| {
        let (bits, shared) = (8 * size, &mut *shared.borrow_mut());
        if value.fract() != 0.0 || !(-(1i64 << (bits - 1))..1 << bits).contains(&(value as i64)) {
            return Err(Error::runtime(format!("{value} is not a whole number that fits in {bits} bits")));
        }
        let bytes = addresses(&place, size, shared)?.zip((value as i64).to_le_bytes());
        bytes.for_each(|(address, byte)| shared.machine.poke(address, byte));
        Ok(())
    })
}

fn holder(lua: &Lua, shared: Rc<RefCell<Shared>>) -> Result<Function> {
    lua.create_function(move |_, names: Variadic<String>| {
        let held = &mut shared.borrow_mut().held;
        for name in names {
            let unknown =
                || Error::runtime(format!("there is no button {name:?}; they are {}", Buttons::NAMES.join(", ")));
            *held = *held | Buttons::named(&name).ok_or_else(unknown)?;
        }
        Ok(())
    })
}

fn printer(lua: &Lua, shared: Rc<RefCell<Shared>>, budget: Budget) -> Result<Function> {
    let tostring: Function = lua.globals().get("tostring")?;
    lua.create_function(move |_, values: Variadic<Value>| {
        budget.spend(WORK_PER_LINE)?;
        let mut words = Vec::new();
        for value in values {
            let word: mlua::LuaString = tostring.call(value)?;
            budget.spend(word.as_bytes().len() as u64 * WORK_PER_PRINTED_BYTE)?;
            words.push(word.to_string_lossy());
        }
        shared.borrow_mut().reports.push(Report::Printed(words.join("\t")));
        Ok(())
    })
}
