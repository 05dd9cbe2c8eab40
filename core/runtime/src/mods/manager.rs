//! Loads the mods, calls them, and keeps their Lua states in line with the mod table.

use std::{cell::RefCell, collections::BTreeMap, ops::RangeInclusive, rc::Rc};

use mlua::{IntoLuaMulti, Result};
use nineisles_gameboy::{Address, GameBoy, Hit, Touch};
use nineisles_sandbox::{Budget, CALL_WORK, Phase};

use super::{
    hooks::{LateHooks, in_force},
    instance::{Installer, Mod},
    registry::{Event, Roster},
    table::{MAX_MODS, MAX_STATES_SIZE, ModState, ModTable, TRUSTED_STATES_ROOM},
};
use crate::{
    cartridge::Cartridge,
    gateway::Gateway,
    host::{Answer, Effect, ModEntry, Query, Report},
    screen::{MAX_MESSAGE_SIZE, Screen},
    shared::{Shared, clipped},
};

/// How many guest scripts the menu lists.
const MAX_GUESTS: usize = 500;

type Observer = dyn FnMut(&str);

pub struct Mods {
    are_guests: bool,
    table: Shared<ModTable>,
    roster: Shared<Roster>,
    cartridge: Rc<Cartridge>,
    gateway: Rc<Gateway>,
    screen: Rc<Screen>,
    install: Installer,
    budget: Rc<Budget>,
    /// In the order of the table. A mod that is switched off stays loaded, since that may be rolled back.
    loaded: Vec<Option<Mod>>,
    /// The generation of each mod whose hooks and menu entries are in force, or nothing if they must be renewed.
    in_force: Option<Vec<Option<u32>>>,
    late_hooks_in_force: BTreeMap<String, LateHooks>,
    /// Is told the mod's main file after each call into a mod, with its `state` stored.
    pub(crate) observer: RefCell<Option<Box<Observer>>>,
}

impl Mods {
    pub(crate) fn new(
        table: Shared<ModTable>,
        roster: Shared<Roster>,
        cartridge: Rc<Cartridge>,
        gateway: Rc<Gateway>,
        screen: Rc<Screen>,
        install: Installer,
    ) -> Self {
        let budget = Rc::new(Budget::new(gateway.host().cpu_clock()));
        let (are_guests, loaded, in_force, late_hooks_in_force, observer) = Default::default();
        Mods {
            are_guests,
            table,
            roster,
            cartridge,
            gateway,
            screen,
            install,
            budget,
            loaded,
            in_force,
            late_hooks_in_force,
            observer,
        }
    }

    /// Makes these the guest scripts.
    pub(crate) fn for_guests(self) -> Self {
        Mods { are_guests: true, ..self }
    }

    /// Forgets every Lua state. Call this when the host has changed.
    pub(crate) fn unload_all(&mut self) {
        self.loaded.clear();
        self.roster.borrow_mut().entries.clear();
        self.budget = Rc::new(Budget::new(self.gateway.host().cpu_clock()));
    }

    fn report_failure(&self, cause: String) {
        self.gateway.emit(Effect::Report(Report::ModFailed(cause)));
    }

    /// The mods that there are for this game.
    fn find(&self) -> Vec<ModEntry> {
        let (query, most) = if self.are_guests { (Query::Guests, MAX_GUESTS) } else { (Query::Mods, MAX_MODS) };
        let Answer::Mods(all) = self.gateway.ask(query) else { return vec![] };
        let mut entries = Vec::new();
        for entry in all.iter() {
            if !entry.games.is_empty() && !entry.games.iter().any(|game| self.cartridge.answers_to(game)) {
                if entry.is_asked_for {
                    self.report_failure(format!(
                        "{}: it is for {}, not this game",
                        entry.file,
                        entry.games.join(" or ")
                    ));
                }
            } else if entries.len() > most {
                self.report_failure(format!("{}: at most {most} mods can run at once", entry.file));
            } else {
                entries.push(entry.clone());
            }
        }
        entries
    }

    /// Finds the mods afresh and loads those that are on. Each keeps its `state`.
    pub(crate) fn reload(&mut self, is_allowed_in_race: impl Fn(&str) -> bool) {
        let entries = self.find();
        let old = std::mem::take(&mut self.table.borrow_mut().mods);
        let generation = old.iter().map(|state| state.generation).max().unwrap_or(0) + 1;
        let renewed = |entry: &ModEntry| ModState {
            is_on: entry.is_on,
            is_allowed_in_race: entry.is_trusted || is_allowed_in_race(&entry.name),
            generation,
            failure: None,
            ..old.iter().find(|state| state.name == entry.name).cloned().unwrap_or_else(|| ModState::new(&entry.name))
        };
        self.table.borrow_mut().mods = entries.iter().map(renewed).collect();
        self.table.borrow_mut().forget_hooks_of_missing_mods();
        self.loaded = entries.iter().map(|_| None).collect();
        self.roster.borrow_mut().entries = entries;
        self.load_switched_on();
    }

    /// Switching a mod on loads it afresh.
    pub(crate) fn switch(&mut self, name: &str, is_on: bool) {
        let Some(index) = self.index_of(name) else { return };
        {
            let state = &mut self.table.borrow_mut().mods[index];
            (state.is_on, state.failure, state.generation) = (is_on, None, state.generation + u32::from(is_on));
        }
        if is_on {
            self.loaded[index] = None;
        }
        self.load_switched_on();
    }

    fn index_of(&self, name: &str) -> Option<usize> {
        self.table.borrow().mods.iter().position(|state| state.name == name)
    }

    /// The mods that should have a Lua state and have none, or an older one than the table knows.
    fn missing(&self) -> Vec<usize> {
        let table = self.table.borrow();
        let is_missing = |&index: &usize| {
            let state = &table.mods[index];
            state.should_be_loaded() && self.loaded[index].as_ref().is_none_or(|old| old.generation < state.generation)
        };
        (0..self.loaded.len()).filter(is_missing).collect()
    }

    fn load(&mut self, index: usize, state: &ModState) -> std::result::Result<&Mod, String> {
        (self.in_force, self.loaded[index]) = (None, None);
        let entry = self.roster.borrow().entries[index].clone();
        if self.are_guests {
            self.table.borrow_mut().late_hooks.remove(&entry.name);
        }
        Ok(self.loaded[index].insert(Mod::load(entry, state, &self.budget, &self.gateway, &self.install)?))
    }

    fn load_switched_on(&mut self) {
        self.budget.start(Phase::Loading);
        for index in self.missing() {
            let state = self.table.borrow().mods[index].clone();
            match self.load(index, &state).inspect(|loaded| loaded.has_run.set(true)).map(|loaded| loaded.source_sum) {
                Ok(source_sum) => self.table.borrow_mut().mods[index].source_sum = source_sum,
                Err(cause) => self.fail(index, &cause),
            }
        }
        self.store_states();
    }

    /// Orders the Lua states as a table that has been restored does.
    fn rearrange(&mut self) {
        let names: Vec<String> = self.table.borrow().mods.iter().map(|state| state.name.clone()).collect();
        let (found, mut old) = (self.find(), std::mem::take(&mut self.loaded));
        let entry = |name: &String| {
            let entry = found.iter().find(|entry| entry.name == *name).cloned();
            entry.unwrap_or_else(|| ModEntry { name: name.clone(), title: name.clone(), ..ModEntry::default() })
        };
        self.roster.borrow_mut().entries = names.iter().map(entry).collect();
        let take = |name: &String| old.iter_mut().find_map(|old| old.take_if(|old| old.entry.name == *name));
        (self.loaded, self.in_force) = (names.iter().map(take).collect(), None);
    }

    /// Loads the mods that a restored table needs. Returns whether there were any.
    ///
    /// The state already has what came of their loading, so the caller must then restore it again.
    pub(crate) fn load_for_restored_table(&mut self) -> bool {
        let is_same_list = {
            let (table, roster) = (self.table.borrow(), self.roster.borrow());
            table.mods.iter().map(|state| &state.name).eq(roster.entries.iter().map(|entry| &entry.name))
        };
        if !is_same_list {
            self.rearrange();
        }
        let missing = self.missing();
        let was_muted = self.gateway.is_muted.replace(true);
        self.budget.start(Phase::Loading);
        for &index in &missing {
            let state = ModState { data: vec![], ..self.table.borrow().mods[index].clone() };
            // A mod that cannot be loaded here stays missing, which `differing` tells of.
            self.load(index, &state).ok();
        }
        self.gateway.is_muted.set(was_muted);
        !missing.is_empty()
    }

    /// The mods that are on in the table, and that are missing here or are not the same.
    pub(crate) fn differing(&self) -> Vec<String> {
        let differs = |(state, loaded): &(&ModState, &Option<Mod>)| {
            state.should_be_loaded() && loaded.as_ref().is_none_or(|loaded| loaded.source_sum != state.source_sum)
        };
        self.table.borrow().mods.iter().zip(&self.loaded).filter(differs).map(|(state, _)| state.name.clone()).collect()
    }

    /// The mods that are on and do not come with the core.
    pub(crate) fn untrusted(&self) -> Vec<String> {
        let (table, roster) = (self.table.borrow(), self.roster.borrow());
        let mods = table.mods.iter().zip(&roster.entries);
        mods.filter(|(state, entry)| state.is_on && !entry.is_trusted).map(|(state, _)| state.name.clone()).collect()
    }

    /// Gives each mod the `state` that the table has for it.
    pub(crate) fn restore_states(&self) {
        self.budget.start(Phase::Loading);
        for (index, loaded) in self.loaded.iter().enumerate() {
            let Some(loaded) = loaded else { continue };
            let restored = loaded.restore_state(&self.table.borrow().mods[index].data);
            if let Err(error) = restored {
                self.fail(index, &loaded.explain(&error));
            }
        }
    }

    fn fail(&self, index: usize, cause: &str) {
        self.table.borrow_mut().mods[index].failure = Some(clipped(cause, MAX_MESSAGE_SIZE).into());
        self.screen.show(&format!("{} switched off. {cause}", if self.are_guests { "Script" } else { "Mod" }));
        self.report_failure(cause.into());
    }

    fn if_running(&self, index: usize) -> Option<&Mod> {
        let table = self.table.borrow();
        self.loaded[index].as_ref().filter(|_| table.is_running(&table.mods[index]))
    }

    pub fn running(&self) -> impl Iterator<Item = &Mod> {
        (0..self.loaded.len()).filter_map(|index| self.if_running(index))
    }

    pub fn running_named(&self, name: &str) -> Option<&Mod> {
        self.if_running(self.index_of(name)?)
    }

    /// Gives the mods their work for a frame.
    pub(crate) fn start_frame(&self) {
        self.budget.start(if self.are_guests { Phase::GuestFrame } else { Phase::Frame });
        for loaded in self.loaded.iter().flatten() {
            loaded.sandbox.meter().restart();
        }
    }

    /// Calls into a mod, which is switched off if that fails. Returns whether the mod ran, and still does.
    fn call(&self, index: usize, action: impl FnOnce(&Mod) -> Result<()>) -> bool {
        let Some(loaded) = self.if_running(index) else { return false };
        loaded.has_run.set(!self.are_guests);
        // To a guest a rewind is a load like any other, so what it does in those frames stands.
        let was_muted = self.gateway.is_muted.get();
        self.gateway.is_muted.set(was_muted && !(self.are_guests && self.gateway.is_rewinding.get()));
        let result = action(loaded).map_err(|error| self.fail(index, &loaded.explain(&error)));
        self.gateway.is_muted.set(was_muted);
        if let Some(observer) = &mut *self.observer.borrow_mut() {
            self.store_state(index);
            observer(&loaded.entry.file);
        }
        result.is_ok()
    }

    /// Calls into the mod of this name. Returns whether it ran, and still does.
    pub fn call_named(&self, name: &str, action: impl FnOnce(&Mod) -> Result<()>) -> bool {
        self.index_of(name).is_some_and(|index| self.call(index, action))
    }

    pub fn fire(&self, event: Event, arguments: impl IntoLuaMulti + Clone) {
        (0..self.loaded.len()).for_each(|index| self.fire_at(index, event, &arguments));
    }

    #[inline]
    fn fire_at(&self, index: usize, event: Event, arguments: &(impl IntoLuaMulti + Clone)) {
        let Some(loaded) = &self.loaded[index] else { return };
        for handler in &loaded.registry.borrow().handlers {
            if handler.event == event && loaded.allows(handler) {
                self.call(index, |_| handler.function.call(arguments.clone()));
            }
        }
    }

    /// Tells one mod that it is about to be unloaded.
    pub(crate) fn dismiss(&self, name: &str) {
        if let Some(index) = self.index_of(name) {
            self.fire_at(index, Event::Unload, &());
        }
    }

    pub(crate) fn call_hooks(&self, Hit { touch, address, value }: Hit, machine: &Shared<GameBoy>) {
        for (index, loaded) in self.loaded.iter().enumerate() {
            let Some(loaded) = loaded else { continue };
            let (registry, table) = (loaded.registry.borrow(), self.table.borrow());
            let is_in_bank = |bank| machine.borrow().is_in_bank(Address { bank, offset: address });
            let hit: Vec<_> = in_force(&registry.hooks, table.late_hooks.get(&loaded.entry.name))
                .filter(|hook| hook.touch == touch && hook.addresses.contains(&address) && is_in_bank(hook.bank))
                .filter_map(|hook| Some((hook.id, registry.hook_functions.get(hook.function)?)))
                .collect();
            // A hook may set or remove others.
            drop(table);
            for (id, function) in hit {
                self.call(index, |_| {
                    loaded.sandbox.meter().spend(CALL_WORK)?;
                    function.call((address, value, id))
                });
            }
        }
    }

    fn store_state(&self, index: usize) {
        let Some(loaded) = self.loaded[index].as_ref().filter(|loaded| loaded.has_run.get()) else { return };
        if self.table.borrow().mods[index].failure.is_some() {
            return;
        }
        let data = match loaded.encode_state() {
            Ok(data) => data,
            Err(error) => return self.fail(index, &loaded.explain(&error)),
        };
        let mut table = self.table.borrow_mut();
        // Room is kept for the bundled mods, so that no other can make them fail.
        let limit = if loaded.entry.is_trusted { MAX_STATES_SIZE + TRUSTED_STATES_ROOM } else { MAX_STATES_SIZE };
        let old_size = table.mods[index].data.len();
        if data.len() <= old_size || table.states_size() - old_size + data.len() <= limit {
            table.mods[index].data = data;
        } else {
            drop(table);
            let file = &loaded.entry.file;
            self.fail(index, &format!("{file}: the states of all mods have outgrown their {MAX_STATES_SIZE} bytes"));
        }
    }

    /// Puts each `state` in the table, and frees the memory of the mods that have failed.
    pub(crate) fn store_states(&mut self) {
        for index in 0..self.loaded.len() {
            self.store_state(index);
            let state = &self.table.borrow().mods[index];
            // A guest that is off lets go of its sockets too.
            if state.failure.is_some() || self.are_guests && !state.is_on {
                self.loaded[index] = None;
            }
        }
    }

    /// What the machine must watch for the mods that run.
    pub(crate) fn watches(&self) -> Vec<(Touch, RangeInclusive<u16>)> {
        let (mut watches, table) = (Vec::new(), self.table.borrow());
        for loaded in self.running() {
            let (registry, late) = (loaded.registry.borrow(), table.late_hooks.get(&loaded.entry.name));
            watches.extend(in_force(&registry.hooks, late).map(|hook| (hook.touch, hook.addresses.clone())));
        }
        watches
    }

    /// Whether hooks have been set or removed since the last call.
    pub(crate) fn take_hook_changes(&mut self) -> bool {
        let late_hooks = &self.table.borrow().late_hooks;
        let has_changed = *late_hooks != self.late_hooks_in_force;
        if has_changed {
            self.late_hooks_in_force.clone_from(late_hooks);
        }
        has_changed
    }

    /// Sets the menu's entries to those of the mods that run. Returns whether other mods run than at the last call.
    pub(crate) fn renew_entries(&mut self) -> bool {
        let generations = (0..self.loaded.len()).map(|index| self.if_running(index).map(|loaded| loaded.generation));
        if self.in_force.as_ref().is_some_and(|in_force| generations.clone().eq(in_force.iter().copied())) {
            return false;
        }
        let in_force = generations.collect();
        let registries: Vec<_> = self.running().map(|loaded| loaded.registry.borrow()).collect();
        self.roster.borrow_mut().menu_entries =
            registries.iter().flat_map(|registry| registry.menu_entries.clone()).collect();
        drop(registries);
        self.in_force = Some(in_force);
        true
    }
}
