//! The syscalls that a mod gives its captains.

use std::{cell::RefCell, collections::HashMap};

use mlua::{Either, Function, IntoLua, Lua, Value, Variadic};
use nineisles_bdx::{Cause, Machine, Program, Signature};

const MAX_ARGUMENTS: usize = 12;
/// What a call into Lua costs a captain, in instructions.
const SYSCALL_STEPS: u16 = 50;

type Argument = Either<i32, Either<f32, String>>;

/// What one mod has loaded and registered for its captains.
#[derive(Default)]
pub struct ModCaptains {
    pub programs: RefCell<Vec<Program>>,
    pub syscalls: RefCell<HashMap<u16, ModSyscall>>,
}

#[derive(Clone)]
pub struct ModSyscall {
    /// An `i`, `f` or `s` for each argument.
    arguments: String,
    result: Option<char>,
    function: Function,
}

impl ModSyscall {
    pub fn new(signature: &str, function: Function) -> Result<Self, String> {
        let (arguments, result) = signature.split_once('>').unwrap_or((signature, ""));
        let are_arguments_sound =
            arguments.len() <= MAX_ARGUMENTS && arguments.chars().all(|kind| "ifs".contains(kind));
        if !are_arguments_sound || !["", "i", "f"].contains(&result) {
            return Err(format!("a signature is up to {MAX_ARGUMENTS} of i, f and s, and then >i, >f or nothing"));
        }
        Ok(ModSyscall { arguments: arguments.into(), result: result.chars().next(), function })
    }

    pub fn signature(&self) -> Signature {
        Signature { arguments: self.arguments.len() as u8, has_result: self.result.is_some(), steps: SYSCALL_STEPS }
    }

    pub fn arguments(&self, cells: &[u32], machine: &mut Machine) -> Result<Vec<Argument>, Cause> {
        let argument = |(kind, &cell): (char, &u32)| match kind {
            'i' => Ok(Either::Left(cell as i32)),
            'f' => Ok(Either::Right(Either::Left(f32::from_bits(cell)))),
            _ => machine.string(cell).map(|text| Either::Right(Either::Right(text))),
        };
        self.arguments.chars().zip(cells).map(argument).collect()
    }

    /// `place` counts from 1. Returns the result as a cell.
    pub fn call(&self, lua: &Lua, place: usize, arguments: Vec<Argument>) -> mlua::Result<u32> {
        let arguments = arguments.into_iter().map(|argument| argument.into_lua(lua));
        let number = match self.function.call((place, arguments.collect::<mlua::Result<Variadic<_>>>()?))? {
            _ if self.result.is_none() => 0.0,
            Value::Nil | Value::Boolean(false) => 0.0,
            Value::Boolean(true) => 1.0,
            other => lua.unpack::<f64>(other)?,
        };
        Ok(if self.result == Some('f') { nineisles_bdx::cell_of(number as f32) } else { number.floor() as i64 as u32 })
    }
}
