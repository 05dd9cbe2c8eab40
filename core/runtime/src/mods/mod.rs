//! Lua mods. Each has a Lua state of its own. Which are on, and their `state` tables, are in the session.

mod api;
mod instance;
mod meter;
mod pattern;
pub mod plain;
mod sandbox;
mod watchdog;

use std::{cell::RefCell, rc::Rc};

pub use api::{Syscall, event_details, name_of, next_random};
pub use instance::{Event, Mod};
use mlua::{IntoLuaMulti, Lua, Result};
use nineisles_gameboy::Hit;

use crate::{
    outside::{Answer, Effect, ModEntry, Query},
    session::{MAX_MODS, MAX_STATES_SIZE, ModState},
    shared::Shared,
    timer::Practice,
};

pub struct Mods {
    shared: Rc<RefCell<Shared>>,
    /// In the order of the session's. One that is off stays loaded, since that may be rolled back.
    loaded: Vec<Option<Mod>>,
    roster: api::Roster,
    /// The generation of each mod whose hooks and replacements are in force.
    in_force: Vec<Option<u32>>,
    /// While it is kept: after each call into a mod, its file and a checksum of all that it can change.
    pub trace: RefCell<Option<Vec<(String, u32)>>>,
}

impl Mods {
    pub fn new(shared: Rc<RefCell<Shared>>) -> Self {
        Mods { shared, loaded: vec![], roster: api::Roster::default(), in_force: vec![], trace: RefCell::default() }
    }

    /// The mods that there are for this game.
    fn entries(&self) -> Vec<ModEntry> {
        let shared = &mut *self.shared.borrow_mut();
        let Answer::Mods(all) = shared.outside.ask(Query::Mods) else { return vec![] };
        let mut entries = Vec::new();
        for entry in all.iter() {
            let is_for_this =
                entry.games.is_empty() || entry.games.iter().any(|game| shared.cartridge.answers_to(game));
            let refusal = match is_for_this {
                true if entries.len() <= MAX_MODS => {
                    entries.push(entry.clone());
                    continue;
                }
                true => format!("at most {MAX_MODS} mods can run at once"),
                false if entry.is_asked_for => format!("it is for {}, not this game", entry.games.join(" or ")),
                false => continue,
            };
            shared.outside.emit(Effect::ModFailed(format!("{}: {refusal}", entry.file)));
        }
        entries
    }

    /// Finds the mods afresh and loads those that are on. Each keeps its `state`.
    pub fn reload(&mut self) {
        let entries = self.entries();
        {
            let session = &mut self.shared.borrow_mut().session;
            let mut old = std::mem::take(&mut session.mods);
            let generation = old.iter().map(|state| state.generation).max().unwrap_or(0);
            let renewed = |entry: &ModEntry| {
                let kept = old.iter_mut().find(|state| state.name == entry.name).map(std::mem::take);
                let fresh = ModState {
                    name: entry.name.clone(),
                    random: crc32fast::hash(entry.name.as_bytes()).into(),
                    ..ModState::default()
                };
                ModState {
                    is_on: entry.is_on,
                    is_fair: entry.is_fair,
                    generation: generation + 1,
                    failure: None,
                    ..kept.unwrap_or(fresh)
                }
            };
            session.mods = entries.iter().map(renewed).collect();
        }
        self.loaded = entries.iter().map(|_| None).collect();
        self.roster.borrow_mut().entries = entries;
        self.load_missing(true);
    }

    /// Switching one on loads it afresh.
    pub fn switch(&mut self, name: &str, is_on: bool) {
        let Some(index) = self.shared.borrow().session.mods.iter().position(|state| state.name == name) else { return };
        {
            let state = &mut self.shared.borrow_mut().session.mods[index];
            (state.is_on, state.failure, state.generation) = (is_on, None, state.generation + u32::from(is_on));
        }
        if is_on {
            self.loaded[index] = None;
        }
        self.load_missing(true);
    }

    /// Loads each mod that should be running and is not loaded. Unless this is the frame that `is_news` in, the session
    /// already has what came of that.
    fn load_missing(&mut self, is_news: bool) {
        for index in 0..self.loaded.len() {
            let state = self.shared.borrow().session.mods[index].clone();
            let is_loaded = self.loaded[index].as_ref().is_some_and(|loaded| loaded.generation >= state.generation);
            if is_loaded || !state.is_on || state.failure.is_some() {
                continue;
            }
            let entry = self.roster.borrow().entries[index].clone();
            let (session, was_muted) = {
                let shared = &mut *self.shared.borrow_mut();
                let was_muted = shared.outside.is_muted;
                (shared.outside.tape.is_loading, shared.outside.is_muted) = (true, was_muted || !is_news);
                (Some(shared.session.clone()).filter(|_| !is_news), was_muted)
            };
            let data = if is_news { &state.data[..] } else { &[] };
            match Mod::load(entry, state.generation, data, &self.shared, &self.roster) {
                Ok(loaded) => {
                    loaded.has_run.set(is_news);
                    self.loaded[index] = Some(loaded);
                }
                Err(cause) => self.fail(index, &cause),
            }
            let shared = &mut *self.shared.borrow_mut();
            (shared.outside.tape.is_loading, shared.outside.is_muted) = (false, was_muted);
            if let Some(session) = session {
                shared.session = session;
                shared.requests.clear();
            }
        }
        self.seal();
    }

    /// Brings the mods into line with a session that has been loaded.
    pub fn follow_session(&mut self) {
        let is_same_list = {
            let (states, entries) = (&self.shared.borrow().session.mods, &self.roster.borrow().entries);
            states.iter().map(|state| &state.name).eq(entries.iter().map(|entry| &entry.name))
        };
        if !is_same_list {
            let (known, mut loaded) = (self.entries(), std::mem::take(&mut self.loaded));
            let names: Vec<String> = self.shared.borrow().session.mods.iter().map(|state| state.name.clone()).collect();
            let entry = |name: &String| {
                known
                    .iter()
                    .find(|entry| entry.name == *name)
                    .cloned()
                    .unwrap_or(ModEntry { name: name.clone(), ..ModEntry::default() })
            };
            self.roster.borrow_mut().entries = names.iter().map(entry).collect();
            self.loaded = names
                .iter()
                .map(|name| loaded.iter_mut().find_map(|old| old.take_if(|old| old.entry.name == *name)))
                .collect();
        }
        let is_missing = |(state, loaded): (&ModState, &Option<Mod>)| {
            state.is_on
                && state.failure.is_none()
                && loaded.as_ref().is_none_or(|loaded| loaded.generation < state.generation)
        };
        if self.shared.borrow().session.mods.iter().zip(&self.loaded).any(is_missing) {
            self.load_missing(false);
        }
        for (index, loaded) in self.loaded.iter().enumerate() {
            let restored =
                loaded.as_ref().map(|loaded| (loaded, loaded.restore(&self.shared.borrow().session.mods[index].data)));
            if let Some((loaded, Err(error))) = restored {
                self.fail(index, &loaded.explain(&error));
            }
        }
        self.enforce();
    }

    fn fail(&self, index: usize, cause: &str) {
        let shared = &mut *self.shared.borrow_mut();
        shared.session.fail(index, cause);
        shared.outside.emit(Effect::ModFailed(cause.into()));
    }

    fn running(&self, index: usize) -> Option<&Mod> {
        let session = &self.shared.borrow().session;
        self.loaded[index].as_ref().filter(|_| session.is_running(&session.mods[index]))
    }

    /// Gives each a fresh budget.
    pub fn start_frame(&self) {
        self.loaded.iter().flatten().for_each(|loaded| loaded.sandbox.meter().start_frame());
    }

    /// Returns whether the mod runs, and still does.
    fn run(&self, index: usize, action: impl FnOnce(&Lua, &Mod) -> Result<()>) -> bool {
        let Some(loaded) = self.running(index) else { return false };
        loaded.has_run.set(true);
        let result = action(loaded.sandbox.lua(), loaded).map_err(|error| self.fail(index, &loaded.explain(&error)));
        if let Some(trace) = &mut *self.trace.borrow_mut() {
            self.seal_one(index);
            let shared = self.shared.borrow();
            let mut sum = shared.outside.trace.clone().unwrap_or_default();
            sum.update(&shared.snapshot());
            if shared.can_draw {
                sum.update(bytemuck::cast_slice(shared.machine.picture().pixels()));
            }
            trace.push((loaded.entry.file.clone(), sum.finalize()));
        }
        result.is_ok()
    }

    pub fn run_named(&self, name: &str, action: impl FnOnce(&Lua, &Mod) -> Result<()>) -> bool {
        let index = self.shared.borrow().session.mods.iter().position(|state| state.name == name);
        index.is_some_and(|index| self.run(index, action))
    }

    pub fn syscall(&self, owner: &str, index: u16) -> Option<Syscall> {
        let loaded = self.loaded.iter().flatten().find(|loaded| loaded.entry.name == owner)?;
        loaded.registry.borrow().syscalls.get(&index).cloned()
    }

    pub fn fire(&self, event: Event, arguments: impl IntoLuaMulti + Clone) {
        for (index, loaded) in self.loaded.iter().enumerate() {
            let Some(loaded) = loaded else { continue };
            for handler in loaded
                .registry
                .borrow()
                .handlers
                .iter()
                .filter(|handler| handler.event == event && loaded.allows(handler))
            {
                self.run(index, |_, _| handler.function.call(arguments.clone()));
            }
        }
    }

    pub fn call_hooks(&self, Hit { touch, address, value }: Hit) {
        let bank = self.shared.borrow().machine.bank_at(address);
        for (index, loaded) in self.loaded.iter().enumerate() {
            let Some(registry) = loaded.as_ref().map(|loaded| loaded.registry.borrow()) else { continue };
            let hooks = registry.hooks.iter().filter(|hook| hook.touch == touch && hook.addresses.contains(&address));
            for hook in hooks.filter(|hook| hook.bank.is_none_or(|wanted| wanted == bank)) {
                self.run(index, |_, loaded| {
                    loaded.sandbox.meter().spend(api::CALL_WORK).and_then(|()| hook.function.call((address, value)))
                });
            }
        }
    }

    fn seal_one(&self, index: usize) {
        let Some(loaded) = self.running(index).filter(|loaded| loaded.has_run.get()) else { return };
        let sealed = loaded.encode().map_err(|error| loaded.explain(&error)).and_then(|data| {
            let states = &mut self.shared.borrow_mut().session.mods;
            let total =
                states.iter().map(|state| state.data.len()).sum::<usize>() - states[index].data.len() + data.len();
            loaded.has_run.set(total > MAX_STATES_SIZE);
            (total <= MAX_STATES_SIZE).then(|| states[index].data = data).ok_or_else(|| {
                format!("{}: the states of all mods have outgrown their {MAX_STATES_SIZE} bytes", loaded.entry.file)
            })
        });
        sealed.unwrap_or_else(|cause| self.fail(index, &cause));
    }

    /// Puts each `state` table in the session, which is then whole.
    pub fn seal(&mut self) {
        (0..self.loaded.len()).for_each(|index| self.seal_one(index));
        self.enforce();
    }

    /// Sets the machine's watches and rooms, and the menu's entries, to those of the mods that run.
    fn enforce(&mut self) {
        let running = (0..self.loaded.len()).map(|index| self.running(index));
        if running.clone().map(|loaded| loaded.map(|loaded| loaded.generation)).eq(self.in_force.iter().copied())
            && !self.roster.borrow().is_stale
        {
            return;
        }
        let running: Vec<Option<&Mod>> = running.collect();
        let registries: Vec<_> =
            running.iter().flatten().map(|loaded| (&loaded.entry.name, loaded.registry.borrow())).collect();
        let (shared, roster) = (&mut *self.shared.borrow_mut(), &mut *self.roster.borrow_mut());
        shared
            .machine
            .watch(registries.iter().flat_map(|entry| &entry.1.hooks).map(|hook| (hook.touch, hook.addresses.clone())));
        let replacements = registries.iter().flat_map(|entry| entry.1.replacements.clone()).collect();
        if let Err(cause) = shared.rooms.apply(&mut shared.machine, replacements) {
            shared.outside.emit(Effect::ModFailed(cause));
        }
        if shared.rooms.checksum() != 0 {
            shared.taint(Practice::AlteredGame);
        }
        roster.is_stale = false;
        roster.menu = registries
            .iter()
            .flat_map(|(owner, registry)| {
                registry
                    .menu_entries
                    .iter()
                    .map(|entry| [*owner, &entry.label, &entry.help, &entry.page].map(String::clone))
            })
            .collect();
        let in_force = running.iter().map(|loaded| loaded.map(|loaded| loaded.generation)).collect();
        drop(registries);
        self.in_force = in_force;
    }
}
