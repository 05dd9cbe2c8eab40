//! A box of text in several colours, which a mod can draw in one call.

use nineisles_voyage::lettering::Font;

use super::{Canvas, Theme};

const MARGIN: i32 = 2;

/// The part of a line before its tab, or after.
struct Cell<'a> {
    text: &'a str,
    font: Font,
    color: u32,
}

impl<'a> Cell<'a> {
    /// What is in braces and is no style stays text.
    fn read(text: &'a str, theme: Theme) -> Self {
        let mut cell = Cell { text, font: Font::Small, color: theme.paper() };
        while let Some(end) = cell.text.bytes().position(|letter| letter == b'}').filter(|_| cell.text.starts_with('{'))
        {
            match (&cell.text[1..end], theme.color_named(&cell.text.as_bytes()[1..end])) {
                ("large", _) => cell.font = Font::Large,
                (_, Some(color)) => cell.color = color,
                _ => break,
            }
            cell.text = &cell.text[end + 1..];
        }
        cell
    }
}

impl Canvas<'_> {
    pub fn panel(&mut self, [left, top]: [i32; 2], width: i32, text: &str) {
        let (theme, mut y) = (self.theme, top + MARGIN);
        self.fill([left, top], [width, MARGIN], theme.ink());
        for line in text.lines() {
            let cells =
                <[&str; 2]>::from(line.split_once('\t').unwrap_or((line, ""))).map(|text| Cell::read(text, theme));
            let height = cells[0].font.height().max(cells[1].font.height());
            self.fill([left, y], [width, height], theme.ink());
            for (cell, is_right) in cells.iter().zip([false, true]) {
                let spare = width - 2 * MARGIN - cell.font.width(cell.text) + 1;
                let at = [left + MARGIN + if is_right { spare } else { 0 }, y];
                let draw = if spare >= 0 { Canvas::text_on_claimed } else { Canvas::text };
                draw(self, at, cell.text, cell.font, cell.color);
            }
            y += height;
        }
        self.fill([left, y], [width, 1], theme.ink());
    }
}
