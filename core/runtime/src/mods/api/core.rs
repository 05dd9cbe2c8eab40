//! `core`, which only the menu's own pages have. A mod that could name LiveSplit's host could reach any.

use mlua::Result;

use super::{Api, Library, Roster, refusal, to_lua};
use crate::{
    outside::{Answer, Effect, Preferences, Query},
    shared::Request,
};

#[derive(serde::Serialize)]
struct ListedMod<'a> {
    name: &'a str,
    title: &'a str,
    about: &'a str,
    is_on: bool,
    is_suspended: bool,
    failure: &'a Option<String>,
}

impl Api {
    fn preferences(&self) -> Preferences {
        if let Answer::Preferences(preferences) = self.shared().outside.ask(Query::Preferences) {
            preferences
        } else {
            Preferences::default()
        }
    }
}

pub fn install(core: &Library, roster: &Roster) -> Result<()> {
    let listed = roster.clone();
    core.define("entries", 0, move |_, lua, ()| {
        let entry = |entry: &[String; 4]| {
            lua.create_table_from(["owner", "label", "help", "page"].into_iter().zip(entry.iter().map(String::as_str)))
        };
        listed.borrow().menu.iter().map(entry).collect::<Result<Vec<_>>>()
    })?;
    let listed = roster.clone();
    core.define("mods", 0, move |api, lua, ()| {
        let (session, listed) = (&api.shared().session, listed.borrow());
        let mods = session.mods.iter().zip(&listed.entries).skip(1).map(|(state, entry)| ListedMod {
            name: &entry.name,
            title: &entry.title,
            about: &entry.about,
            is_on: state.is_on,
            is_suspended: state.is_on && !session.is_running(state),
            failure: &state.failure,
        });
        to_lua(lua, &mods.collect::<Vec<_>>())
    })?;
    core.define("open", 0, |api, _, (owner, page): (String, String)| {
        api.shared().open_page(&owner, &page, vec![]).map_err(refusal)
    })?;
    core.define("reload", 0, |api, _, ()| Ok(api.shared().requests.push(Request::Reload)))?;
    core.define("switch", 0, |api, _, (name, is_on): (String, bool)| {
        let (mut preferences, shared) = (api.preferences(), &mut *api.shared());
        preferences.mods.insert(name.clone(), is_on);
        shared.outside.emit(Effect::Preferences(preferences));
        shared.requests.push(Request::Switch(name, is_on));
        Ok(())
    })?;
    core.define("livesplit", 0, |api, _, ()| Ok((api.preferences().livesplit, api.preferences().livesplit_host)))?;
    core.define("set_livesplit", 0, |api, _, (livesplit, livesplit_host): (bool, String)| {
        let preferences = Preferences { livesplit, livesplit_host, ..api.preferences() };
        Ok(api.shared().outside.emit(Effect::Preferences(preferences)))
    })
}
