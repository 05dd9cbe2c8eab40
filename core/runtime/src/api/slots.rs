//! `slots`

use std::{rc::Rc, sync::Arc};

use mlua::{IntoLua, IntoLuaMulti, Lua, MultiValue, Result, Table};
use nineisles_overlay::Thumbnail;
use nineisles_sandbox::refusal;

use super::gui::Pixels;
use crate::{
    host::{Answer, Effect, FileKind, Query},
    mods::{EFFECT_WORK, ModHandle},
    saves::{SaveKeeper, SaveRequest, StateFile},
    screen::Screen,
    shelf::{Entry, Origin, Shelf, SlotId},
    slot::Fact,
};

/// The work of whatever reads or writes a whole state.
const SLOT_WORK: u64 = 500_000;
const INFO_WORK: u64 = 10_000;
const LISTING_WORK: u64 = 2000;
/// A mod cannot name a higher number, so there are always free ones after it.
const MAX_NUMBER: u32 = 1 << 30;

/// To Lua it is true, or false and the cause.
struct Outcome(std::result::Result<(), String>);

impl IntoLuaMulti for Outcome {
    fn into_lua_multi(self, lua: &Lua) -> Result<MultiValue> {
        (self.0.is_ok(), self.0.err()).into_lua_multi(lua)
    }
}

/// To Lua it is the slot's id, or nil and the cause.
struct Placed(std::result::Result<SlotId, String>);

impl IntoLuaMulti for Placed {
    fn into_lua_multi(self, lua: &Lua) -> Result<MultiValue> {
        match self.0 {
            Ok(id) => id.to_string().into_lua_multi(lua),
            Err(cause) => (mlua::Nil, cause).into_lua_multi(lua),
        }
    }
}

fn shelf(name: &str) -> Result<Shelf> {
    Shelf::named(name).map_err(refusal)
}

fn id(text: &str) -> Result<SlotId> {
    text.parse().map_err(refusal)
}

fn id_on(shelf: Shelf, text: &str) -> Result<SlotId> {
    let id = id(text).ok().filter(|id| id.shelf == shelf);
    id.ok_or_else(|| refusal(format!("{text:?} is not a slot of the shelf \"{shelf}\"")))
}

pub struct SlotsApi {
    pub handle: ModHandle,
    pub keeper: Rc<SaveKeeper>,
    pub screen: Rc<Screen>,
}

impl SlotsApi {
    fn ask(&self, query: Query) -> Answer {
        self.handle.gateway.ask(query)
    }

    fn request(&self, request: SaveRequest) {
        self.keeper.requests.push(self.handle.origin(), request);
    }

    /// A mod can fill only these shelves, and can overwrite only what the trash will keep.
    fn target(&self, text: Option<String>) -> Result<SlotId> {
        match text.as_deref().unwrap_or("saved") {
            name @ ("saved" | "auto" | "resume" | "quick") => Ok(self.keeper.free_id(shelf(name)?)),
            other => match id_on(Shelf::Saved, other)? {
                id if id.number > MAX_NUMBER => Err(refusal(format!("a slot's number is at most {MAX_NUMBER}"))),
                id => Ok(id),
            },
        }
    }

    fn find(&self, name: &str, pick: impl FnOnce(&[Entry]) -> Option<&Entry>) -> Result<Option<String>> {
        let shelf = shelf(name)?;
        Ok(pick(&self.keeper.visible_entries(shelf)).map(|entry| SlotId { shelf, number: entry.number }.to_string()))
    }

    fn info(&self, lua: &Lua, text: String) -> Result<Option<Table>> {
        let (id, table) = (id(&text)?, lua.create_table()?);
        match self.ask(Query::SlotInfo(id)) {
            Answer::SlotInfo(info) => {
                for (name, fact) in &info.facts {
                    let value = match fact {
                        Fact::Number(number) => number.into_lua(lua)?,
                        Fact::Text(text) => text.as_str().into_lua(lua)?,
                    };
                    table.raw_set(name.as_str(), value)?;
                }
                let entries = self.keeper.visible_entries(id.shelf);
                let entry = entries.binary_search_by(|entry| id.number.cmp(&entry.number)).ok().map(|at| entries[at]);
                table.raw_set("origin", entry.map(|entry| entry.origin.to_string()))?;
                table.raw_set("name", info.name.as_str())?;
                table.raw_set("time", info.unix_time)?;
                table.raw_set("frames", info.frames)?;
                table.raw_set("has_same_battery", info.battery_sum == self.keeper.battery_sum())?;
            }
            Answer::Failure(cause) => table.raw_set("damage", cause)?,
            _ => return Ok(None),
        }
        Ok(Some(table))
    }

    fn draw(&self, _: &Lua, (text, x, y): (String, Pixels, Pixels)) -> Result<()> {
        let Answer::SlotInfo(info) = self.ask(Query::SlotInfo(id(&text)?)) else { return Ok(()) };
        self.screen.draw_for_mod(|canvas| canvas.image([x.0, y.0], Thumbnail::WIDTH, info.thumbnail.colors()))
    }

    fn save(&self, _: &Lua, (name, to): (String, Option<String>)) -> Result<Placed> {
        let id = self.target(to)?;
        Ok(Placed(self.keeper.request_save(id, &name, self.handle.origin()).map(|()| id)))
    }

    fn load(&self, _: &Lua, text: String) -> Result<()> {
        self.request(SaveRequest::Load(id(&text)?));
        Ok(())
    }

    fn copy(&self, _: &Lua, (from, to, name): (String, Option<String>, Option<String>)) -> Result<Placed> {
        let (from, to) = (id(&from)?, self.target(to)?);
        Ok(Placed(self.keeper.copy(from, to, name.as_deref(), self.handle.origin()).map(|()| to)))
    }

    fn empty_trash(&self, _: &Lua, (): ()) -> Result<Outcome> {
        if !self.handle.is_trusted {
            return Ok(Outcome(Err("Only the player can empty the trash.".into())));
        }
        self.keeper.empty_trash();
        Ok(Outcome(Ok(())))
    }

    fn export(&self, kind: FileKind, file: std::result::Result<Vec<u8>, String>) -> Outcome {
        if self.handle.gateway.is_in_netplay() {
            return Outcome(Err("Nothing can be exported in netplay.".into()));
        }
        Outcome(file.map(|file| self.handle.gateway.emit(Effect::ExportFile(kind, file))))
    }

    /// Only a file that is listed can be read, so a name cannot lead anywhere else.
    fn read_import(&self, kind: FileKind, name: String) -> std::result::Result<Arc<Vec<u8>>, String> {
        let is_listed = self.ask(Query::Imports(kind)).names().contains(&name);
        let file = if is_listed { self.ask(Query::Import(kind, name)).bytes()? } else { None };
        file.ok_or_else(|| "There is no such file.".into())
    }

    fn import_battery(&self, name: String) -> std::result::Result<(), String> {
        let file = self.read_import(FileKind::Battery, name)?;
        self.keeper.check_import(&file)?;
        self.request(SaveRequest::ImportBattery(file));
        Ok(())
    }

    fn restore_battery(&self, id: SlotId) -> std::result::Result<(), String> {
        let Answer::Slot(slot) = self.ask(Query::Slot(id)) else { return Err("The slot cannot be read.".into()) };
        self.keeper.check_import(StateFile::open(&slot.state).map_err(|cause| cause.to_string())?.battery)?;
        self.request(SaveRequest::RestoreBattery(slot));
        Ok(())
    }

    fn import_state(&self, name: String) -> std::result::Result<(), String> {
        self.request(SaveRequest::ImportState(self.read_import(FileKind::State, name)?));
        Ok(())
    }

    pub fn install(self, lua: &Lua) -> Result<()> {
        let slots = self.handle.clone().library(lua, "slots", self)?;
        slots.define("count", LISTING_WORK, |api, _, name: String| {
            Ok(api.keeper.visible_entries(shelf(&name)?).len())
        })?;
        slots.define("id", LISTING_WORK, |api, _, (name, index): (String, usize)| {
            api.find(&name, |entries| entries.get(index.wrapping_sub(1)))
        })?;
        slots.define("last", LISTING_WORK, |api, _, name: String| {
            api.find(&name, |entries| {
                entries.iter().find(|entry| matches!(entry.origin, Origin::Player | Origin::Retry))
            })
        })?;
        slots.define("info", INFO_WORK, Self::info)?;
        slots.define("draw", INFO_WORK, Self::draw)?;
        slots.define("save", SLOT_WORK, Self::save)?;
        slots.define("load", SLOT_WORK, Self::load)?;
        slots.define("copy", SLOT_WORK, Self::copy)?;
        slots.define("rename", SLOT_WORK, |api, _, (text, name): (String, String)| {
            Ok(Outcome(api.keeper.rename(id_on(Shelf::Saved, &text)?, &name)))
        })?;
        slots.define("delete", 20 * EFFECT_WORK, |api, _, text: String| {
            Ok(Outcome(api.keeper.delete(id_on(Shelf::Saved, &text)?.number, api.handle.origin())))
        })?;
        slots.define("restore", 20 * EFFECT_WORK, |api, _, text: String| {
            Ok(Placed(api.keeper.restore(id_on(Shelf::Trash, &text)?.number, api.handle.origin())))
        })?;
        slots.define("empty_trash", SLOT_WORK, Self::empty_trash)?;

        slots.define("batteries", INFO_WORK, |api, _, ()| Ok(api.ask(Query::Imports(FileKind::Battery)).names()))?;
        slots.define("export_battery", SLOT_WORK, |api, _, ()| {
            Ok(api.export(FileKind::Battery, api.keeper.export_battery()))
        })?;
        slots.define("import_battery", SLOT_WORK, |api, _, name| Ok(Outcome(api.import_battery(name))))?;
        slots.define("restore_battery", SLOT_WORK, |api, _, text: String| {
            Ok(Outcome(api.restore_battery(id(&text)?)))
        })?;

        slots.define("states", INFO_WORK, |api, _, ()| Ok(api.ask(Query::Imports(FileKind::State)).names()))?;
        slots.define("export_state", SLOT_WORK, |api, _, text: Option<String>| {
            Ok(api.export(FileKind::State, api.keeper.export_state(text.as_deref().map(id).transpose()?)))
        })?;
        slots.define("import_state", SLOT_WORK, |api, _, name| Ok(Outcome(api.import_state(name))))
    }
}
