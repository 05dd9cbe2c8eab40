//! One frame of the open menu: what the buttons do to the top page, and its picture.

use mlua::Result;
use nineisles_overlay::{EditOutcome, Editor, Keypad, Keys, clear_page};
use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

use super::{
    lua_page::{LuaPage, call},
    stack::{Menu, OpenPage},
};
use crate::{
    gateway::Gateway,
    host::{Dialect, Query},
    mods::Mods,
    pad::{Controls, Pad},
    profile::GameProfile,
    screen::Screen,
};

/// Where the seed editor shows a seed's icons, from the top of the page's free space, and how large.
const SEED_ICONS_AT: [i32; 2] = [36, 54];
const SEED_ICONS_ZOOM: i32 = 2;

pub struct MenuDriver<'a> {
    pub menu: &'a Menu,
    pub mods: &'a Mods,
    pub guests: &'a Mods,
    pub screen: &'a Screen,
    pub gateway: &'a Gateway,
    pub profile: &'a dyn GameProfile,
    pub tick: u64,
}

impl MenuDriver<'_> {
    fn roll_seed(&self) -> u32 {
        let time = self.gateway.ask(Query::Time).number() as u64;
        SplitMix64::seed_from_u64(self.tick ^ time << 24).next_u64() as u32
    }

    fn press(&self, page: &LuaPage, mut open: OpenPage, keypad: Keypad) -> Result<()> {
        let outcome = open.editor.as_mut().map(|editor| editor.press(keypad, || self.roll_seed()));
        let cursor = page.layout.move_cursor(open.cursor, keypad);
        self.menu.set_top_page(OpenPage { cursor, ..open });

        match outcome {
            Some(EditOutcome::Editing) => {}
            Some(EditOutcome::Cancelled) => self.menu.close_pages(1),
            Some(EditOutcome::Done { text, is_rolled }) => {
                self.menu.close_pages(1);
                call(&page.table, "on_done", (text, is_rolled))?;
            }
            None if keypad.pressed.contains(Keys::BACK) => self.menu.close_pages(1),
            None if page.layout.item_count == 0 => {}
            None if keypad.pressed.intersects(Keys::CHOOSE | Keys::START) => {
                let item = page.item_table(cursor)?;
                if item.contains_key("on_select")? {
                    call(&item, "on_select", ())?
                } else {
                    call(&item, "on_change", 1)?
                }
            }
            None if keypad.sideways() != 0 => call(&page.item_table(cursor)?, "on_change", keypad.sideways())?,
            None => {}
        }
        Ok(())
    }

    fn draw(&self, page: &LuaPage, open: OpenPage) -> Result<()> {
        let items = page.layout.visible_items(open.cursor).map(|index| page.item(index)).collect::<Result<Vec<_>>>()?;
        let top = page.layout.space_top();
        self.screen.draw(|canvas| {
            page.layout.draw(canvas, &items, open.cursor);
            if let Some(editor) = &open.editor {
                editor.draw(canvas, top);
            }
            if let Some(Editor::Seed { seed, .. }) = open.editor {
                self.profile.draw_seed(canvas, [SEED_ICONS_AT[0], top + SEED_ICONS_AT[1]], SEED_ICONS_ZOOM, seed);
            }
        });
        call(&page.table, "draw", (top, open.cursor + 1))
    }

    /// Does `step` with the top page, and returns whether there was one. A page whose mod fails or is off is closed.
    fn with_top_page(&self, step: impl Fn(&LuaPage, OpenPage) -> Result<()>) -> bool {
        while let Some(mut open) = self.menu.top_page() {
            let owner = open.owner.clone();
            let mods = if Dialect::of(&owner).is_some() { self.guests } else { self.mods };
            if mods.call_named(&owner, |owner| step(&LuaPage::describe(owner, &mut open)?, open)) {
                return true;
            }
            self.menu.close_pages(1);
        }
        false
    }

    /// There are no `controls` in the frame that opens the menu. Returns whether the menu stays open.
    pub fn run(&self, controls: Option<&Controls>) -> bool {
        if let Some(controls) = controls {
            let (keypad, closes) = (controls.keypad(), controls.pressed.has(Pad::MENU));
            if closes || !keypad.repeated.is_empty() {
                // The last picture is in no state, so none of it may show if the menu now closes.
                self.screen.draw(clear_page);
                if closes {
                    self.menu.close_pages(usize::MAX);
                }
                self.with_top_page(|page, open| self.press(page, open, keypad));
            }
        }
        let stays_open = self.with_top_page(|page, open| self.draw(page, open));
        if !stays_open {
            self.menu.open.take();
        }
        stays_open
    }
}
