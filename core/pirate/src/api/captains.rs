//! `captains`

use std::rc::Rc;

use mlua::{Function, Lua, Result};
use nineisles_runtime::{
    Shared,
    mods::{ModHandle, ModTable},
};
use nineisles_sandbox::refusal;

use crate::{
    additions::ModAdditions,
    captains::{Captain, CaptainRunner, ModSyscall, PLACES, read_program},
};

const MAX_PROGRAMS: usize = 64;
const WORK_PER_SOURCE_BYTE: u64 = 4;

/// Lua counts the places from 1.
fn index_of(place: usize) -> Result<usize> {
    place.checked_sub(1).filter(|&index| index < PLACES).ok_or_else(|| refusal("the places are 1 to 4"))
}

pub struct CaptainsApi {
    pub handle: ModHandle,
    pub runner: Rc<CaptainRunner>,
    pub additions: Rc<ModAdditions>,
    pub mod_table: Shared<ModTable>,
}

impl CaptainsApi {
    fn read(&self, path: &str) -> Result<Vec<u8>> {
        let file = self.handle.source(path)?;
        self.handle.meter.spend(WORK_PER_SOURCE_BYTE * file.len() as u64)?;
        Ok(file.to_vec())
    }

    fn load(&self, _: &Lua, path: String) -> Result<usize> {
        self.handle.check_is_loading("captains.load")?;
        let folder = &path[..path.rfind('/').map_or(0, |at| at + 1)];
        let mut include = |name: &str| {
            self.read(&format!("{folder}{name}")).map_err(|error| error.to_string().replace("runtime error: ", ""))
        };
        let program = read_program(&path, &self.read(&path)?, &mut include).map_err(refusal)?;
        Captain::new(&program, None, 0, 0).map_err(|cause| refusal(format!("{path}: {cause}")))?;
        let mut programs = self.additions.captains.programs.borrow_mut();
        if programs.len() == MAX_PROGRAMS {
            return Err(refusal(format!("a mod can have {MAX_PROGRAMS} captains")));
        }
        programs.push(program);
        Ok(programs.len())
    }

    fn assign(&self, _: &Lua, (place, number, argument): (usize, usize, Option<i32>)) -> Result<()> {
        let programs = self.additions.captains.programs.borrow();
        let program = programs.get(number.wrapping_sub(1));
        let program = program.ok_or_else(|| refusal("a captain is a number from captains.load"))?;
        let random_seed = self.mod_table.borrow_mut().next_random(&self.handle.name) as u32;
        let captain =
            Captain::new(program, Some(self.handle.name.to_string()), argument.unwrap_or(0) as u32, random_seed);
        self.runner.appoint_later(index_of(place)?, Some(captain.map_err(refusal)?));
        Ok(())
    }

    fn syscall(&self, _: &Lua, (index, signature, function): (u16, String, Function)) -> Result<()> {
        let syscall = ModSyscall::new(&signature, function).map_err(refusal)?;
        self.handle.check_is_loading("captains.syscall")?;
        self.additions.captains.syscalls.borrow_mut().insert(index, syscall);
        Ok(())
    }

    pub fn install(self, lua: &Lua) -> Result<()> {
        let captains = self.handle.clone().library(lua, "captains", self)?;
        captains.define("load", 10_000, Self::load)?;
        captains.define("assign", 20_000, Self::assign)?;
        captains.define("dismiss", 100, |api, _, place| {
            index_of(place).map(|place| api.runner.appoint_later(place, None))
        })?;
        captains.define("name", 0, |api, _, place| Ok(api.runner.name_at(index_of(place)?)))?;
        captains.define("syscall", 0, Self::syscall)
    }
}
