//! Reads the table by which a mod describes a page.

use mlua::{Function, IntoLuaMulti, LuaString, Result, Table};
use nineisles_overlay::{Editor, Item, Page};
use nineisles_sandbox::{plain, refusal};

use super::stack::OpenPage;
use crate::mods::Mod;

/// More than this fits nowhere on a page.
const MAX_TEXT_SIZE: usize = 1000;

fn text_of(table: &Table, key: &str) -> Result<String> {
    let Some(text) = table.get::<Option<LuaString>>(key)? else { return Ok(String::new()) };
    let bytes = text.as_bytes();
    Ok(String::from_utf8_lossy(&bytes[..bytes.len().min(MAX_TEXT_SIZE)]).into())
}

/// Calls the table's function `name`, if it has one.
pub fn call(table: &Table, name: &str, arguments: impl IntoLuaMulti) -> Result<()> {
    table.get::<Option<Function>>(name)?.map_or(Ok(()), |function| function.call(arguments))
}

pub struct LuaPage {
    pub table: Table,
    pub layout: Page,
}

impl LuaPage {
    /// Has the mod describe `open`. That gets the editor that the page asks for, and its cursor is kept on an item.
    pub fn describe(owner: &Mod, open: &mut OpenPage) -> Result<Self> {
        let name = &open.name;
        let describe = owner.page(name).ok_or_else(|| refusal(format!("there is no page {name:?}")))?;
        let table = describe.call::<Option<Table>>(plain::decode(owner.lua(), &open.argument)?)?;
        let table = table.ok_or_else(|| refusal(format!("the page {name:?} must return a table")))?;
        let listed = table.get::<Option<Table>>("items")?.map_or(0, |items| items.raw_len());
        let layout = Page {
            title: text_of(&table, "title")?,
            text: text_of(&table, "text")?,
            space: table.get::<Option<u8>>("space")?.unwrap_or(0).into(),
            item_count: table.get::<Option<u32>>("count")?.map_or(listed, |count| count as usize),
        };

        open.cursor = open.cursor.min(layout.item_count.saturating_sub(1));
        open.editor = match (text_of(&table, "edit")?.as_str(), open.editor.take()) {
            ("", _) => None,
            (_, Some(editor)) => Some(editor),
            ("text", None) => Some(Editor::for_text(&text_of(&table, "value")?)),
            ("seed", None) => Some(Editor::for_seed(&text_of(&table, "value")?)),
            (kind, None) => return Err(refusal(format!("a page can edit \"text\" or \"seed\", not {kind:?}"))),
        };
        Ok(LuaPage { table, layout })
    }

    /// `index` counts from 0.
    pub fn item_table(&self, index: usize) -> Result<Table> {
        match self.table.get::<Option<Function>>("item")? {
            Some(item) => item.call(index + 1),
            None => self.table.get::<Table>("items")?.get(index + 1),
        }
    }

    pub fn item(&self, index: usize) -> Result<Item> {
        let table = self.item_table(index)?;
        let is_adjustable = table.contains_key("on_change")?;
        Ok(Item {
            label: text_of(&table, "label")?,
            value: text_of(&table, "value")?,
            help: text_of(&table, "help")?,
            is_enabled: is_adjustable || table.contains_key("on_select")?,
            is_adjustable,
        })
    }
}
