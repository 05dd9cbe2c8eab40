//! Gathers every part that rolls back into a state, and puts them back.

use std::{borrow::Cow, cell::Cell, rc::Rc};

use nineisles_gameboy::{GameBoy, Memory};

use super::{
    parts::Parts,
    rules::SaveRules,
    session::Session,
    state::{self, LoadError, StateFile},
};
use crate::{
    clock::FrameClock,
    menu::Menu,
    mods::ModTable,
    pad::Controls,
    run::Practice,
    screen::Screen,
    shared::Shared,
    timer::{Display, Referee},
};

/// The parts of a game that are in a state.
pub struct Snapshots {
    pub machine: Shared<GameBoy>,
    pub clock: Shared<FrameClock>,
    pub controls: Shared<Controls>,
    pub mod_table: Shared<ModTable>,
    pub referee: Rc<Referee>,
    pub display: Shared<Option<Display>>,
    pub menu: Rc<Menu>,
    pub screen: Rc<Screen>,
    pub rules: Rc<dyn SaveRules>,
    /// The machine has stopped for a hook, where it can be neither saved nor replaced.
    pub is_mid_frame: Cell<bool>,
}

impl Snapshots {
    pub fn size(&self) -> usize {
        state::size(&self.machine.borrow())
    }

    pub fn with_session<T>(&self, action: impl FnOnce(Session) -> T) -> T {
        let (mods, timer) = (self.mod_table.borrow(), self.referee.timer());
        let (display, menu) = (self.display.borrow(), self.menu.open.borrow());
        action(Session {
            clock: self.clock.borrow().clone(),
            controls: self.controls.borrow().clone(),
            mods: Cow::Borrowed(&mods),
            timer: Cow::Borrowed(&timer),
            display: Cow::Borrowed(&display),
            menu: Cow::Borrowed(&menu),
            message: self.screen.message.borrow().clone(),
            game: self.rules.data(),
        })
    }

    /// `state` must have [`Self::size`] bytes or more.
    pub fn save_into(&self, state: &mut [u8]) {
        self.with_session(|session| state::write(state, &self.machine.borrow(), &session, &*self.rules, Parts::NONE));
    }

    /// A state of the machine as it is, with `session`.
    pub fn compose(&self, session: &Session, extra_parts: Parts) -> Vec<u8> {
        let mut state = vec![0; self.size()];
        state::write(&mut state, &self.machine.borrow(), session, &*self.rules, extra_parts);
        state
    }

    /// A state of the game as it is, without the menu or a message.
    pub fn of_game_alone(&self, extra_parts: Parts) -> Vec<u8> {
        self.with_session(|session| {
            self.compose(&Session { menu: Cow::Owned(None), message: None, ..session }, extra_parts)
        })
    }

    /// Calls `action` while the machine is in another state, and then puts it back.
    pub fn with_machine_in<T>(&self, other: &[u8], action: impl FnOnce() -> T) -> Result<T, LoadError> {
        let mut own = vec![0; self.machine.borrow().state_size()];
        self.machine.borrow().save_state(&mut own);
        self.machine.borrow_mut().load_state(other)?;
        let result = action();
        self.machine.borrow_mut().load_state(&own)?;
        Ok(result)
    }

    /// Takes up a session, once its machine is loaded. Its run becomes practice if there is a `reason`.
    pub fn set_session(&self, session: Session, reason: Option<Practice>) {
        self.clock.replace(session.clock);
        self.controls.replace(session.controls);
        self.mod_table.replace(session.mods.into_owned());
        self.referee.restore(session.timer.into_owned(), reason);
        self.display.replace(session.display.into_owned());
        self.menu.open.replace(session.menu.into_owned());
        self.screen.message.replace(session.message);
        self.rules.set_data(session.game.as_ref());
    }

    /// Makes every part exactly as it was. Changes nothing unless it succeeds.
    pub fn restore(&self, file: &StateFile, reason: Option<Practice>) -> Result<(), LoadError> {
        let (session, machine_state) = (file.session(&*self.rules)?, file.machine_state(&self.machine.borrow())?);
        self.machine.borrow_mut().load_state(&machine_state)?;
        self.set_session(session, reason);
        Ok(())
    }

    /// Turns the power off and on.
    pub fn restart_machine(&self) {
        self.machine.borrow_mut().reset();
        self.menu.open.take();
        self.rules.restarted();
    }

    /// The part of the battery save that is being played.
    pub fn part_in_play(&self) -> Option<u8> {
        self.rules.checkpoint(self.machine.borrow().memory(Memory::Work)).map(|checkpoint| checkpoint.part)
    }
}
