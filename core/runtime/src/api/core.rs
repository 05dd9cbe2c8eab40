//! `core`, which only the menu's own pages have. A mod that could name LiveSplit's host could reach any.

use std::rc::Rc;

use mlua::{Lua, Result, Value};
use nineisles_sandbox::{refusal, to_lua};

use crate::{
    host::{Answer, Effect, GuestChoice, MENU_MOD, Preferences, Query},
    menu::Menu,
    mods::{ModChange, ModHandle, ModTable, Roster},
    shared::Shared,
    timer::Referee,
};

#[derive(serde::Serialize)]
struct ListedMod<'a> {
    name: &'a str,
    title: &'a str,
    about: &'a str,
    is_on: bool,
    is_bundled: bool,
    is_allowed_in_race: bool,
    is_suspended: bool,
    failure: &'a Option<String>,
}

pub struct CoreApi {
    pub handle: ModHandle,
    pub roster: Shared<Roster>,
    pub mod_table: Shared<ModTable>,
    pub guest_roster: Shared<Roster>,
    pub guest_table: Shared<ModTable>,
    pub menu: Rc<Menu>,
    pub referee: Rc<Referee>,
}

impl CoreApi {
    fn preferences(&self) -> Preferences {
        match self.handle.gateway.ask(Query::Preferences) {
            Answer::Preferences(preferences) => preferences,
            _ => Preferences::default(),
        }
    }

    fn change_preferences(&self, change: impl FnOnce(&mut Preferences)) -> Result<()> {
        let mut preferences = self.preferences();
        change(&mut preferences);
        self.handle.gateway.emit(Effect::Preferences(preferences));
        Ok(())
    }

    fn list(lua: &Lua, table: &ModTable, roster: &Roster) -> Result<Value> {
        let mods =
            table.mods.iter().zip(&roster.entries).filter(|(state, _)| state.name != MENU_MOD).map(|(state, entry)| {
                ListedMod {
                    name: &entry.name,
                    title: &entry.title,
                    about: &entry.about,
                    is_on: state.is_on,
                    is_bundled: entry.is_trusted,
                    is_allowed_in_race: state.is_allowed_in_race,
                    is_suspended: state.is_on && !table.is_running(state),
                    failure: &state.failure,
                }
            });
        to_lua(lua, &mods.collect::<Vec<_>>())
    }

    fn switch(&self, _: &Lua, (name, is_on): (String, bool)) -> Result<()> {
        self.roster.borrow_mut().changes.push(ModChange::Switch { name: name.clone(), is_on });
        self.change_preferences(|preferences| _ = preferences.mods.insert(name, is_on))
    }

    /// Either choice starts a script that is on afresh.
    fn choose_for_guest(&self, name: String, choice: GuestChoice) -> Result<()> {
        let is_on = match choice {
            GuestChoice::IsOn(is_on) => is_on,
            GuestChoice::MayUseSockets(_) => {
                self.guest_table.borrow_mut().named(&name).is_some_and(|state| state.is_on)
            }
        };
        self.guest_roster.borrow_mut().changes.push(ModChange::Switch { name: name.clone(), is_on });
        self.handle.gateway.emit(Effect::GuestChoice(name, choice));
        Ok(())
    }

    fn reload(&self, _: &Lua, (): ()) -> Result<()> {
        self.roster.borrow_mut().changes.push(ModChange::Reload);
        self.guest_roster.borrow_mut().changes.push(ModChange::Reload);
        Ok(())
    }

    fn allow_in_race(&self, _: &Lua, (name, is_allowed): (String, bool)) -> Result<()> {
        self.roster.borrow_mut().changes.push(ModChange::AllowInRace { name: name.clone(), is_allowed });
        self.change_preferences(|preferences| {
            _ = if is_allowed { preferences.race_mods.insert(name) } else { preferences.race_mods.remove(&name) };
        })
    }

    pub fn install(self, lua: &Lua) -> Result<()> {
        let core = self.handle.clone().library(lua, "core", self)?;
        core.define("entries", 0, |api, lua, ()| to_lua(lua, &api.roster.borrow().menu_entries))?;
        core.define("open", 0, |api, _, (owner, page): (String, String)| {
            api.menu.open_page(&owner, &page, vec![]).map_err(refusal)
        })?;
        core.define("mods", 0, |api, lua, ()| Self::list(lua, &api.mod_table.borrow(), &api.roster.borrow()))?;
        core.define("guests", 0, |api, lua, ()| {
            Self::list(lua, &api.guest_table.borrow(), &api.guest_roster.borrow())
        })?;
        core.define("has_guests", 0, |api, _, ()| {
            Ok(!api.guest_roster.borrow().entries.is_empty() && !api.handle.gateway.is_in_netplay())
        })?;
        core.define("guest_entries", 0, |api, lua, ()| to_lua(lua, &api.guest_roster.borrow().menu_entries))?;
        core.define("switch_guest", 0, |api, _, (name, is_on)| api.choose_for_guest(name, GuestChoice::IsOn(is_on)))?;
        core.define("may_use_sockets", 0, |api, _, name| {
            Ok(api.handle.gateway.ask(Query::MayUseSockets(name)).number() != 0)
        })?;
        core.define("allow_sockets", 0, |api, _, (name, may)| {
            api.choose_for_guest(name, GuestChoice::MayUseSockets(may))
        })?;
        core.define("switch", 0, Self::switch)?;
        core.define("reload", 0, Self::reload)?;
        core.define("allow_in_race", 0, Self::allow_in_race)?;
        core.define("takes_autosplitters", 0, |api, _, ()| Ok(!api.referee.has_official_categories()))?;
        core.define("is_netplay", 0, |api, _, ()| Ok(api.handle.gateway.is_in_netplay()))?;
        core.define("livesplit", 0, |api, _, ()| Ok((api.preferences().livesplit, api.preferences().livesplit_host)))?;
        core.define("set_livesplit", 0, |api, _, (is_on, host): (bool, String)| {
            api.change_preferences(|preferences| (preferences.livesplit, preferences.livesplit_host) = (is_on, host))
        })
    }
}
