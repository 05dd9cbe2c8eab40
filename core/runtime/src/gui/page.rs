//! A page of the menu. A mod's function describes it afresh for each frame, so all that lasts is its [`Place`].

use mlua::{Function, Result, Table};
use nineisles_voyage::lettering::Font;
use serde::{Deserialize, Serialize};

use super::{Canvas, editor::Editor};

pub const LEFT: i32 = 10;
pub const WIDTH: i32 = 140;
pub const BODY_TOP: i32 = 22;
const BOTTOM: i32 = 136;
const ROW_HEIGHT: i32 = 10;
const HELP_LINES: i32 = 2;
const MAX_TEXT_LINES: usize = 12;

/// A page that is open.
#[derive(Clone, Serialize, Deserialize)]
pub struct Place {
    pub owner: String,
    pub page: String,
    /// What its function is called with, encoded.
    #[serde(with = "serde_bytes")]
    pub argument: Vec<u8>,
    pub cursor: usize,
    pub editor: Option<Editor>,
}

pub struct Page {
    pub table: Table,
    title: String,
    text: String,
    /// Pixels under the text that the page's own `draw` fills.
    space: i32,
    pub count: usize,
}

pub struct Item {
    pub table: Table,
    label: String,
    value: String,
    help: String,
    is_enabled: bool,
    is_adjustable: bool,
}

pub fn string_of(table: &Table, key: &str) -> Result<String> {
    Ok(table
        .get::<Option<mlua::LuaString>>(key)?
        .map(|text| String::from_utf8_lossy(&text.as_bytes()[..text.as_bytes().len().min(1000)]).into())
        .unwrap_or_default())
}

impl Page {
    pub fn read(table: Table) -> Result<Self> {
        let items = table.get::<Option<Table>>("items")?.map_or(0, |items| items.raw_len());
        Ok(Page {
            title: string_of(&table, "title")?,
            text: string_of(&table, "text")?,
            space: table.get::<Option<u8>>("space")?.unwrap_or(0).into(),
            count: table.get::<Option<u32>>("count")?.map_or(items, |count| count as usize),
            table,
        })
    }

    /// From 0.
    pub fn item(&self, index: usize) -> Result<Item> {
        let table: Table = match self.table.get::<Option<Function>>("item")? {
            Some(item) => item.call(index + 1)?,
            None => self.table.get::<Table>("items")?.get(index + 1)?,
        };
        let is_adjustable = table.contains_key("on_change")?;
        Ok(Item {
            label: string_of(&table, "label")?,
            value: string_of(&table, "value")?,
            help: string_of(&table, "help")?,
            is_enabled: is_adjustable || table.contains_key("on_select")?,
            is_adjustable,
            table,
        })
    }

    fn lines(&self) -> impl Iterator<Item = &str> {
        Font::Small.wrap(&self.text, WIDTH).take(MAX_TEXT_LINES)
    }

    /// Where the page's own drawing begins.
    pub fn space_top(&self) -> i32 {
        BODY_TOP + self.lines().count() as i32 * Font::Small.height() + if self.text.is_empty() { 0 } else { 2 }
    }

    /// How many items fit.
    pub fn rows(&self) -> usize {
        ((BOTTOM - HELP_LINES * Font::Small.height() - 1 - self.space_top() - self.space) / ROW_HEIGHT).max(1) as usize
    }

    /// The items on screen, with the cursor as near the middle as it can be.
    pub fn window(&self, cursor: usize) -> std::ops::Range<usize> {
        let first = cursor.saturating_sub(self.rows() / 2).min(self.count.saturating_sub(self.rows()));
        first..self.count.min(first + self.rows())
    }

    pub fn draw(&self, canvas: &mut Canvas, items: &[Item], cursor: usize) {
        let theme = canvas.theme;
        canvas.page();
        let position = if self.count > self.rows() { format!("{}/{}", cursor + 1, self.count) } else { String::new() };
        canvas.text([LEFT + WIDTH - Font::Small.width(&position) + 1, 11], &position, Font::Small, theme.ink());
        canvas.text_within([LEFT, 9], &self.title, Font::Large, theme.ink(), WIDTH - Font::Small.width(&position));
        canvas.fill([LEFT, 19], [WIDTH, 1], theme.shade());
        for (y, line) in (BODY_TOP..).step_by(Font::Small.height() as usize).zip(self.lines()) {
            canvas.text([LEFT, y], line, Font::Small, theme.ink());
        }
        let rows = (self.space_top() + self.space..).step_by(ROW_HEIGHT as usize);
        for ((index, item), y) in self.window(cursor).zip(items).zip(rows) {
            item.draw(canvas, y, index == cursor);
        }
    }
}

pub fn draw_help(canvas: &mut Canvas, help: &str) {
    let (top, theme) = (BOTTOM - HELP_LINES * Font::Small.height(), canvas.theme);
    canvas.fill([LEFT - 2, top - 1], [WIDTH + 4, BOTTOM - top + 1], theme.light());
    for (y, line) in (top + 1..BOTTOM).step_by(Font::Small.height() as usize).zip(Font::Small.wrap(help, WIDTH)) {
        canvas.text([LEFT, y], line, Font::Small, theme.ink());
    }
}

impl Item {
    fn draw(&self, canvas: &mut Canvas, y: i32, is_chosen: bool) {
        let theme = canvas.theme;
        let color = match (is_chosen, self.is_enabled) {
            (true, true) => theme.paper(),
            (true, false) => theme.light(),
            (false, true) => theme.ink(),
            (false, false) => theme.shade(),
        };
        if is_chosen {
            canvas.fill([LEFT - 2, y], [WIDTH + 4, ROW_HEIGHT], theme.ink());
            draw_help(canvas, if self.help.is_empty() { "A: choose   B: back" } else { &self.help });
        }
        let value = if is_chosen && self.is_adjustable { format!("< {} >", self.value) } else { self.value.clone() };
        let width = Font::Small.width(&value).min(WIDTH / 2 + 10);
        canvas.text_within([LEFT + WIDTH - width + 1, y + 3], &value, Font::Small, color, width);
        canvas.text_within([LEFT, y + 1], &self.label, Font::Large, color, WIDTH - width - 2);
    }
}
