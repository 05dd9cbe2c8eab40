//! The core's own menu, which pauses the game: a stack of pages, and what the buttons do to it.

use std::cell::RefCell;

use mlua::{Error, Function, Lua, Result, Table};
use nineisles_gameboy::Buttons;
use serde::{Deserialize, Serialize};

use super::{
    Place,
    editor::{Editor, Outcome},
    page::{Page, string_of},
};
use crate::{
    mods::{Mod, Mods, plain},
    outside::MENU_MOD,
    pad::Pad,
    shared::Shared,
    slot::Thumbnail,
};

const MAX_DEPTH: usize = 12;
const MAX_NAME_SIZE: usize = 64;
const MAX_ARGUMENT_SIZE: usize = 256;

#[derive(Clone, Serialize, Deserialize)]
pub struct Menu {
    pub places: Vec<Place>,
    /// Of the game, as it was when the menu opened.
    pub thumbnail: Thumbnail,
}

impl Menu {
    pub fn is_plausible(&self) -> bool {
        let is_sound = |place: &Place| {
            place.owner.len().max(place.page.len()) <= MAX_NAME_SIZE
                && place.argument.len() <= MAX_ARGUMENT_SIZE
                && place.editor.as_ref().is_none_or(Editor::is_plausible)
        };
        self.places.len() <= MAX_DEPTH && self.places.iter().all(is_sound) && self.thumbnail.is_plausible()
    }
}

impl Shared {
    /// Opens a page over any that is open. A pause in a run is counted.
    pub fn open_page(&mut self, owner: &str, page: &str, argument: Vec<u8>) -> std::result::Result<(), String> {
        if self.session.menu.is_none() {
            let thumbnail = Thumbnail::of(&self.canvas().clean_picture());
            self.session.menu = Some(Menu { places: vec![], thumbnail });
            self.running_run()
                .into_iter()
                .for_each(|run| run.conditions.pauses = run.conditions.pauses.saturating_add(1));
        }
        let menu = self.session.menu.as_mut().expect("it is open");
        menu.places.push(Place { owner: owner.into(), page: page.into(), argument, cursor: 0, editor: None });
        if !menu.is_plausible() {
            menu.places.pop();
            return Err(format!(
                "pages go {MAX_DEPTH} deep, with {MAX_NAME_SIZE} bytes of name and {MAX_ARGUMENT_SIZE} of argument"
            ));
        }
        Ok(())
    }

    pub fn open_menu(&mut self) {
        self.open_page(MENU_MOD, "main", vec![]).expect("the first page is within the limits");
    }

    pub fn close_pages(&mut self, count: usize) {
        if let Some(menu) = &mut self.session.menu {
            menu.places.truncate(menu.places.len().saturating_sub(count));
        }
    }

    fn top_page(&mut self) -> Option<&mut Place> {
        self.session.menu.as_mut()?.places.last_mut()
    }
}

fn build(lua: &Lua, owner: &Mod, place: &Place) -> Result<Page> {
    let missing = || Error::runtime(format!("there is no page {:?}", place.page));
    let table =
        owner.page(&place.page).ok_or_else(missing)?.call::<Option<Table>>(plain::decode(lua, &place.argument)?)?;
    Page::read(table.ok_or_else(|| Error::runtime(format!("the page {:?} must return a table", place.page)))?)
}

fn call(table: &Table, name: &str, arguments: impl mlua::IntoLuaMulti) -> Result<()> {
    table.get::<Option<Function>>(name)?.map_or(Ok(()), |function| function.call(arguments))
}

/// Gives a page that edits its editor, and keeps the cursor on an item.
fn prepare(page: &Page, place: &mut Place) -> Result<()> {
    place.cursor = place.cursor.min(page.count.saturating_sub(1));
    let kind = string_of(&page.table, "edit")?;
    place.editor = match place.editor.take() {
        _ if kind.is_empty() => None,
        None => Some(Editor::new(&kind, &string_of(&page.table, "value")?).map_err(Error::runtime)?),
        editor => editor,
    };
    Ok(())
}

fn press(page: &Page, mut place: Place, shared: &RefCell<Shared>) -> Result<()> {
    let controls = shared.borrow().session.controls.clone();
    let roll = || {
        let shared = &mut *shared.borrow_mut();
        crate::mods::next_random(&mut (shared.session.tick ^ (shared.unix_time() as u64) << 24)) as u32
    };
    let outcome = place.editor.as_mut().map(|editor| editor.press(&controls, roll));
    let (pressed, repeated, last) = (controls.pressed, controls.repeated(), page.count.saturating_sub(1));
    // Only a fresh press goes round the ends.
    place.cursor = match place.cursor {
        0 if pressed.has(Buttons::UP) => last,
        cursor if cursor == last && pressed.has(Buttons::DOWN) => 0,
        cursor if repeated.has(Buttons::UP) => cursor.saturating_sub(1),
        cursor if repeated.has(Buttons::DOWN) => last.min(cursor + 1),
        cursor if repeated.has(Pad::L) => cursor.saturating_sub(page.rows().max(page.count / 20)),
        cursor if repeated.has(Pad::R) => last.min(cursor + page.rows().max(page.count / 20)),
        cursor => cursor,
    };
    let cursor = place.cursor;
    shared.borrow_mut().top_page().into_iter().zip([place]).for_each(|(top, place)| *top = place);

    let change = i32::from(repeated.has(Buttons::RIGHT)) - i32::from(repeated.has(Buttons::LEFT));
    match outcome {
        Some(Outcome::Editing) => {}
        Some(Outcome::Cancelled) => shared.borrow_mut().close_pages(1),
        None if pressed.has(Buttons::B) => shared.borrow_mut().close_pages(1),
        Some(Outcome::Done(text, is_rolled)) => {
            shared.borrow_mut().close_pages(1);
            call(&page.table, "on_done", (text, is_rolled))?;
        }
        None if page.count == 0 => {}
        None if pressed.has(Buttons::A | Buttons::START) => {
            let item = page.item(cursor)?.table;
            if item.contains_key("on_select")? { call(&item, "on_select", ())? } else { call(&item, "on_change", 1)? }
        }
        None if change != 0 => call(&page.item(cursor)?.table, "on_change", change)?,
        None => {}
    }
    Ok(())
}

fn draw(page: &Page, place: Place, shared: &RefCell<Shared>) -> Result<()> {
    let items = page.window(place.cursor).map(|index| page.item(index)).collect::<Result<Vec<_>>>()?;
    {
        let shared = &mut *shared.borrow_mut();
        page.draw(&mut shared.canvas(), &items, place.cursor);
        place.editor.iter().for_each(|editor| editor.draw(&mut shared.canvas(), page.space_top()));
    }
    call(&page.table, "draw", (page.space_top(), place.cursor + 1))
}

type Step = fn(&Page, Place, &RefCell<Shared>) -> Result<()>;

/// Does `step` with the top page. A page whose mod does not run, or fails, is closed. Returns whether there was one.
fn with_top_page(mods: &Mods, shared: &RefCell<Shared>, step: Step) -> bool {
    loop {
        let Some(mut place) = shared.borrow_mut().top_page().cloned() else { return false };
        let has_run = mods.run_named(&place.owner.clone(), |lua, owner| {
            let page = build(lua, owner, &place)?;
            prepare(&page, &mut place)?;
            step(&page, place, shared)
        });
        if has_run {
            return true;
        }
        shared.borrow_mut().close_pages(1);
    }
}

/// One frame of the open menu.
pub fn run_menu(mods: &Mods, shared: &RefCell<Shared>, takes_input: bool) {
    let controls = shared.borrow().session.controls.clone();
    // The last picture is in no state, so none of it may show if the menu closes.
    if takes_input && controls.repeated().0 != 0 {
        shared.borrow_mut().canvas().page();
    }
    if takes_input && controls.pressed.has(Pad::MENU) {
        shared.borrow_mut().close_pages(MAX_DEPTH);
    } else if takes_input && controls.repeated().0 != 0 {
        with_top_page(mods, shared, press);
    }
    if !with_top_page(mods, shared, draw) {
        let session = &mut shared.borrow_mut().session;
        session.menu = None;
        session.controls.swallow();
    }
}
