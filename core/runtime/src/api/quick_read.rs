//! `memory.read8` of a plain address, which mods call by the thousand.

#![expect(unsafe_code, reason = "mlua's callback takes about a third of such a call's time")]

use std::{ffi::c_int, rc::Rc};

use mlua::{Function, LightUserData, Lua, Result, Table, ffi};
use nineisles_gameboy::GameBoy;
use nineisles_sandbox::{CALL_WORK, Meter};

use crate::shared::Shared;

struct Reader {
    machine: Shared<GameBoy>,
    meter: Rc<Meter>,
}

/// Its upvalues are the general function, the `Reader`'s address, and what owns that.
unsafe extern "C-unwind" fn read8(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` sets the upvalues. Nothing with a destructor is alive when Lua can raise an error.
    unsafe {
        let reader = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(2)).cast::<Reader>();
        if ffi::lua_isinteger(state, 1) != 0
            && let Ok(offset) = u16::try_from(ffi::lua_tointeger(state, 1))
            && reader.meter.spend(CALL_WORK).is_ok()
        {
            let byte = reader.machine.borrow_mut().peek(offset.into());
            ffi::lua_pushinteger(state, byte.into());
        } else {
            ffi::lua_settop(state, 1);
            ffi::lua_pushvalue(state, ffi::lua_upvalueindex(1));
            ffi::lua_insert(state, 1);
            ffi::lua_call(state, 1, 1);
        }
    }
    1
}

/// Puts the quick `read8` in front of the general one that `memory` has.
pub fn install(lua: &Lua, memory: &Table, machine: Shared<GameBoy>, meter: Rc<Meter>) -> Result<()> {
    let reader = Rc::new(Reader { machine, meter });
    let address = LightUserData(Rc::as_ptr(&reader).cast_mut().cast());
    let upvalues = (memory.raw_get::<Function>("read8")?, address, lua.create_any_userdata(reader)?);
    // SAFETY: the three upvalues are on the stack, and the closure takes their place.
    memory.raw_set("read8", unsafe {
        lua.exec_raw::<Function>(upvalues, |state| ffi::lua_pushcclosure(state, read8, 3))?
    })
}
