//! `input`

use std::rc::Rc;

use mlua::{BorrowedStr, Error, Lua, Result, Variadic};
use nineisles_gameboy::Buttons;
use nineisles_sandbox::refusal;

use crate::{
    mods::ModHandle,
    pad::{Controls, Pad},
    run::Practice,
    shared::Shared,
    timer::Referee,
};

pub struct InputApi {
    pub controls: Shared<Controls>,
    pub referee: Rc<Referee>,
}

fn unknown_button(name: &str, known: &[&str]) -> Error {
    refusal(format!("there is no button {name:?}; they are {}", known.join(", ")))
}

fn button(name: &str) -> Result<Pad> {
    Pad::named(name).ok_or_else(|| unknown_button(name, &[Buttons::NAMES, Pad::EXTRA_NAMES].concat()))
}

impl InputApi {
    /// Adds the named buttons to the set that `choose` picks.
    fn override_buttons(&self, names: Variadic<String>, choose: fn(&mut Controls) -> &mut Buttons) -> Result<()> {
        self.referee.taint(Practice::Input);
        let controls = &mut self.controls.borrow_mut();
        let set = choose(controls);
        for name in names {
            *set = *set | Buttons::named(&name).ok_or_else(|| unknown_button(&name, &Buttons::NAMES))?;
        }
        Ok(())
    }

    pub fn install(self, lua: &Lua, handle: &ModHandle) -> Result<()> {
        let input = handle.library(lua, "input", self)?;
        input.define("held", 0, |api, _, name: BorrowedStr| Ok(api.controls.borrow().held.has(button(&name)?)))?;
        input
            .define("pressed", 0, |api, _, name: BorrowedStr| Ok(api.controls.borrow().pressed.has(button(&name)?)))?;
        input.define("hold", 0, |api, _, names| api.override_buttons(names, |controls| &mut controls.forced))?;
        input.define("release", 0, |api, _, names| api.override_buttons(names, |controls| &mut controls.blocked))
    }
}
