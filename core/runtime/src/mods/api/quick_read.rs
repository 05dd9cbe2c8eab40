//! `memory.read8` of a plain address, which mods call by the thousand.

#![expect(unsafe_code, reason = "mlua's callback takes about a third of such a call's time")]

use std::{ffi::c_int, rc::Rc};

use mlua::{Function, LightUserData, Result, ffi};

use super::{Api, CALL_WORK, Library};

/// Its upvalues are the general function, the `Api`'s address, and what owns that.
unsafe extern "C-unwind" fn read8(state: *mut ffi::lua_State) -> c_int {
    // SAFETY: `install` sets the upvalues. Nothing with a destructor is alive when Lua can raise an error.
    unsafe {
        let api = &*ffi::lua_touserdata(state, ffi::lua_upvalueindex(2)).cast::<Api>();
        if ffi::lua_isinteger(state, 1) != 0
            && let Ok(offset) = u16::try_from(ffi::lua_tointeger(state, 1))
            && api.meter.spend(CALL_WORK).is_ok()
        {
            let byte = api.shared().machine.peek(offset.into());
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

/// Puts it in front of the general `read8`.
pub fn install(Library { lua, api, table }: &Library) -> Result<()> {
    let api = Rc::new((*api).clone());
    let address = LightUserData(Rc::as_ptr(&api).cast_mut().cast());
    let upvalues = (table.raw_get::<Function>("read8")?, address, lua.create_any_userdata(api)?);
    // SAFETY: the three upvalues are on the stack, and the closure takes their place.
    table.raw_set("read8", unsafe {
        lua.exec_raw::<Function>(upvalues, |state| ffi::lua_pushcclosure(state, read8, 3))?
    })
}
