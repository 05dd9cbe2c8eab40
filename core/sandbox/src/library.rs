//! Tables of metered functions, for Lua to call.

use std::rc::Rc;

use mlua::{Error, FromLuaMulti, IntoLuaMulti, Lua, LuaSerdeExt, Result, Table, Value, serde::SerializeOptions};

use crate::meter::Meter;

/// What any call out of Lua costs, in steps.
pub const CALL_WORK: u64 = 20;

/// The error of a function that will not do what it was asked.
pub fn refusal(cause: impl std::fmt::Display) -> Error {
    Error::runtime(cause.to_string())
}

/// `value` as plain Lua tables, with nil for what is missing.
pub fn to_lua(lua: &Lua, value: &impl serde::Serialize) -> Result<Value> {
    lua.to_value_with(value, SerializeOptions::new().serialize_none_to_null(false).set_array_metatable(false))
}

/// A global table in the making. Each of its functions is given `context`, which is all that it can reach.
pub struct Library<Context> {
    pub table: Table,
    pub context: Rc<Context>,
    lua: Lua,
    meter: Rc<Meter>,
}

impl<Context: 'static> Library<Context> {
    /// Adds to the global `name` if there is one.
    pub fn open(lua: &Lua, meter: &Rc<Meter>, name: &str, context: Context) -> Result<Self> {
        let table = lua.globals().raw_get::<Option<Table>>(name)?.map_or_else(|| lua.create_table(), Ok)?;
        lua.globals().raw_set(name, &table)?;
        Ok(Library { table, context: Rc::new(context), lua: lua.clone(), meter: meter.clone() })
    }

    /// `work` is what the function costs beside the call itself.
    pub fn define<A: FromLuaMulti, R: IntoLuaMulti>(
        &self,
        name: &str,
        work: u64,
        function: impl Fn(&Context, &Lua, A) -> Result<R> + 'static,
    ) -> Result<()> {
        let (context, meter) = (self.context.clone(), self.meter.clone());
        let metered = move |lua: &Lua, arguments: A| {
            meter.spend(CALL_WORK + work)?;
            function(&context, lua, arguments)
        };
        self.table.raw_set(name, self.lua.create_function(metered)?)
    }
}
