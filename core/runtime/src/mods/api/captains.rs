//! `captains`

use mlua::{Either, Function, IntoLua, Lua, Result, Value, Variadic};
use nineisles_bdx::{Cause, Machine, Signature};

use super::{Api, Library, next_random, refusal};
use crate::{
    captains::{Captain, PLACES, read_program},
    shared::Request,
};

const MAX_PROGRAMS: usize = 64;
const MAX_ARGUMENTS: usize = 12;
const WORK_PER_SOURCE_BYTE: u64 = 4;
/// What a call into Lua costs a captain, in instructions.
const SYSCALL_STEPS: u16 = 50;

/// An entry of a mod's own table.
#[derive(Clone)]
pub struct Syscall {
    /// `i`, `f` or `s` for each.
    arguments: String,
    result: Option<char>,
    function: Function,
}

type Argument = Either<i32, Either<f32, String>>;

impl Syscall {
    fn new(signature: &str, function: Function) -> Option<Self> {
        let (arguments, result) = signature.split_once('>').unwrap_or((signature, ""));
        let is_sound = arguments.len() <= MAX_ARGUMENTS && arguments.chars().all(|kind| "ifs".contains(kind));
        (is_sound && ["", "i", "f"].contains(&result)).then(|| Syscall {
            arguments: arguments.into(),
            result: result.chars().next(),
            function,
        })
    }

    pub fn signature(&self) -> Signature {
        Signature { arguments: self.arguments.len() as u8, has_result: self.result.is_some(), steps: SYSCALL_STEPS }
    }

    pub fn arguments(&self, cells: &[u32], machine: &mut Machine) -> std::result::Result<Vec<Argument>, Cause> {
        let argument = |(kind, &cell): (char, &u32)| match kind {
            'i' => Ok(Either::Left(cell as i32)),
            'f' => Ok(Either::Right(Either::Left(f32::from_bits(cell)))),
            _ => machine.string(cell).map(|text| Either::Right(Either::Right(text))),
        };
        self.arguments.chars().zip(cells).map(argument).collect()
    }

    pub fn call(&self, lua: &Lua, place: usize, arguments: Vec<Argument>) -> Result<u32> {
        let arguments =
            arguments.into_iter().map(|argument| argument.into_lua(lua)).collect::<Result<Variadic<_>>>()?;
        let number = match self.function.call((place, arguments))? {
            _ if self.result.is_none() => 0.0,
            Value::Nil | Value::Boolean(false) => 0.0,
            Value::Boolean(true) => 1.0,
            other => lua.unpack::<f64>(other)?,
        };
        Ok(if self.result == Some('f') { nineisles_bdx::cell_of(number as f32) } else { number.floor() as i64 as u32 })
    }
}

fn index_of(place: usize) -> Result<usize> {
    place.checked_sub(1).filter(|&index| index < PLACES).ok_or_else(|| refusal("the places are 1 to 4"))
}

fn load(api: &Api, _: &Lua, path: String) -> Result<usize> {
    drop(api.register("captains.load")?);
    let read = |path: &str| {
        let file =
            api.source(path)?.ok_or_else(|| refusal(format!("there is no {path} in the folder {}", api.name)))?;
        api.meter.spend(WORK_PER_SOURCE_BYTE * file.len() as u64).map(|()| file.to_vec())
    };
    let folder = &path[..path.rfind('/').map_or(0, |at| at + 1)];
    let mut include =
        |name: &str| read(&format!("{folder}{name}")).map_err(|error| error.to_string().replace("runtime error: ", ""));
    let program = read_program(&path, &read(&path)?, &mut include).map_err(refusal)?;
    Captain::new(&program, None, 0, 0).map_err(|cause| refusal(format!("{path}: {cause}")))?;
    let programs = &mut api.register("captains.load")?.programs;
    programs.push(program);
    Some(programs.len())
        .filter(|&count| count <= MAX_PROGRAMS)
        .ok_or_else(|| refusal(format!("a mod can have {MAX_PROGRAMS} captains")))
}

fn assign(api: &Api, _: &Lua, (place, number, argument): (usize, usize, Option<i32>)) -> Result<()> {
    let (registry, shared) = (api.registry.borrow(), &mut *api.shared());
    let program = registry
        .programs
        .get(number.wrapping_sub(1))
        .ok_or_else(|| refusal("a captain is a number from captains.load"))?;
    let dice = shared.session.mod_named(&api.name).map_or(0, |state| next_random(&mut state.random));
    let captain = Captain::new(program, Some(api.name.to_string()), argument.unwrap_or(0) as u32, dice as u32)
        .map_err(refusal)?;
    Ok(shared.requests.push(Request::Appoint(index_of(place)?, Some(Box::new(captain)))))
}

pub fn install(captains: &Library) -> Result<()> {
    captains.define("load", 10_000, load)?;
    captains.define("assign", 20_000, assign)?;
    captains.define("dismiss", 100, |api, _, place| {
        Ok(api.shared().requests.push(Request::Appoint(index_of(place)?, None)))
    })?;
    captains.define("name", 0, |api, _, place| {
        Ok(api.shared().session.fleet.captains[index_of(place)?].as_ref().map(|captain| captain.name.clone()))
    })?;
    captains.define("syscall", 0, |api, _, (index, signature, function): (u16, String, Function)| {
        let malformed =
            || refusal(format!("a signature is up to {MAX_ARGUMENTS} of i, f and s, and then >i, >f or nothing"));
        let syscall = Syscall::new(&signature, function).ok_or_else(malformed)?;
        api.register("captains.syscall").map(|mut registry| drop(registry.syscalls.insert(index, syscall)))
    })
}
