//! The layout of a menu's page: a title, a text, some free space, a list of items, and a line of help.

use std::{ops::Range, sync::LazyLock};

use crate::{
    art::{self, Tile},
    canvas::Canvas,
    font::Font,
    keys::{Keypad, Keys},
};

pub(crate) const LEFT: i32 = 10;
pub(crate) const WIDTH: i32 = 140;
const BODY_TOP: i32 = 22;
const BOTTOM: i32 = 136;
const ROW_HEIGHT: i32 = 10;
const HELP_LINES: i32 = 2;
const MAX_TEXT_LINES: usize = 12;
const MESSAGE_MARGIN: i32 = 3;
const MAX_MESSAGE_LINES: usize = 8;
/// L and R cross any list in this many steps.
const SKIPS_PER_LIST: usize = 20;

static BORDER: LazyLock<Vec<Tile>> = LazyLock::new(art::border);

pub struct Page {
    pub title: String,
    pub text: String,
    /// The height in pixels of the free space under the text.
    pub space: i32,
    pub item_count: usize,
}

pub struct Item {
    pub label: String,
    pub value: String,
    pub help: String,
    pub is_enabled: bool,
    /// Left and Right change its value.
    pub is_adjustable: bool,
}

/// Draws a blank page with the rope border of the cartridge's own.
pub fn clear_page(canvas: &mut Canvas) {
    let (theme, [right, bottom]) = (canvas.theme, canvas.size().map(|side| side - 8));
    canvas.fill([0, 0], canvas.size(), theme.paper());
    let across = |y| (8..right).step_by(8).map(|x| [x, y]).collect::<Vec<_>>();
    let down = |x| (8..bottom).step_by(8).map(|y| [x, y]).collect();
    let corners = vec![[0, 0], [right, 0], [0, bottom], [right, bottom]];
    for (tile, places) in BORDER.iter().zip([across(0), across(bottom), down(0), down(right), corners]) {
        for at in places {
            canvas.tile_in_filled_box(at, tile);
        }
    }
}

/// Draws a message in a box that ends above row `bottom`. Returns the box's top row.
pub fn draw_message(canvas: &mut Canvas, message: &str, bottom: i32) -> i32 {
    let (theme, font, [screen_width, _]) = (canvas.theme, Font::Small, canvas.size());
    let lines: Vec<&str> = font.wrap(message, screen_width - 4 * MESSAGE_MARGIN).take(MAX_MESSAGE_LINES).collect();
    let text_width = lines.iter().map(|line| font.width(line)).max().unwrap_or(0);
    let size = [text_width, lines.len() as i32 * font.height()].map(|side| side - 1 + 2 * MESSAGE_MARGIN);
    let at = [(screen_width - size[0]) / 2, bottom - size[1] - 2];
    canvas.fill(at, size, theme.ink());
    canvas.outline(at, size, theme.light());
    for (y, line) in (at[1] + MESSAGE_MARGIN..).step_by(font.height() as usize).zip(lines) {
        canvas.text([at[0] + MESSAGE_MARGIN, y], line, font, theme.paper());
    }
    at[1]
}

pub(crate) fn draw_help(canvas: &mut Canvas, help: &str) {
    let (top, theme) = (BOTTOM - HELP_LINES * Font::Small.height(), canvas.theme);
    canvas.fill([LEFT - 2, top - 1], [WIDTH + 4, BOTTOM - top + 1], theme.light());
    for (y, line) in (top + 1..BOTTOM).step_by(Font::Small.height() as usize).zip(Font::Small.wrap(help, WIDTH)) {
        canvas.text([LEFT, y], line, Font::Small, theme.ink());
    }
}

impl Page {
    fn lines(&self) -> impl Iterator<Item = &str> {
        Font::Small.wrap(&self.text, WIDTH).take(MAX_TEXT_LINES)
    }

    /// The row at which the free space begins.
    pub fn space_top(&self) -> i32 {
        BODY_TOP + self.lines().count() as i32 * Font::Small.height() + if self.text.is_empty() { 0 } else { 2 }
    }

    /// How many items fit on the page.
    fn rows(&self) -> usize {
        ((BOTTOM - HELP_LINES * Font::Small.height() - 1 - self.space_top() - self.space) / ROW_HEIGHT).max(1) as usize
    }

    /// The items that are on screen, with the cursor as near the middle as it can be.
    pub fn visible_items(&self, cursor: usize) -> Range<usize> {
        let first = cursor.saturating_sub(self.rows() / 2).min(self.item_count.saturating_sub(self.rows()));
        first..self.item_count.min(first + self.rows())
    }

    /// Where the keys take the cursor. Only a fresh press goes round the ends of the list.
    pub fn move_cursor(&self, cursor: usize, Keypad { pressed, repeated }: Keypad) -> usize {
        let (last, skip) = (self.item_count.saturating_sub(1), self.rows().max(self.item_count / SKIPS_PER_LIST));
        match cursor {
            0 if pressed.contains(Keys::UP) => last,
            _ if cursor == last && pressed.contains(Keys::DOWN) => 0,
            _ if repeated.contains(Keys::UP) => cursor.saturating_sub(1),
            _ if repeated.contains(Keys::DOWN) => last.min(cursor + 1),
            _ if repeated.contains(Keys::PAGE_UP) => cursor.saturating_sub(skip),
            _ if repeated.contains(Keys::PAGE_DOWN) => last.min(cursor + skip),
            _ => cursor,
        }
    }

    /// `items` are the visible ones.
    pub fn draw(&self, canvas: &mut Canvas, items: &[Item], cursor: usize) {
        let theme = canvas.theme;
        clear_page(canvas);
        let is_scrolled = self.item_count > self.rows();
        let position = if is_scrolled { format!("{}/{}", cursor + 1, self.item_count) } else { String::new() };
        canvas.text([LEFT + WIDTH - Font::Small.width(&position) + 1, 11], &position, Font::Small, theme.ink());
        canvas.text_within([LEFT, 9], &self.title, Font::Large, theme.ink(), WIDTH - Font::Small.width(&position));
        canvas.fill([LEFT, 19], [WIDTH, 1], theme.shade());
        for (y, line) in (BODY_TOP..).step_by(Font::Small.height() as usize).zip(self.lines()) {
            canvas.text([LEFT, y], line, Font::Small, theme.ink());
        }
        let rows = (self.space_top() + self.space..).step_by(ROW_HEIGHT as usize);
        for ((index, item), y) in self.visible_items(cursor).zip(items).zip(rows) {
            item.draw(canvas, y, index == cursor);
        }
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
