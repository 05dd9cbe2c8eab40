//! A dark box with lines of text in several colours.
//!
//! What follows a tab is set to the right. `{red}` or `{large}` at the start of either part sets its colour or font.

use crate::{canvas::Canvas, font::Font, theme::Theme};

const MARGIN: i32 = 2;

/// The part of a line before its tab, or the part after.
struct Cell<'a> {
    text: &'a str,
    font: Font,
    color: u32,
}

impl<'a> Cell<'a> {
    /// What is in braces and names no style stays text.
    fn read(text: &'a str, theme: Theme) -> Self {
        let mut cell = Cell { text, font: Font::Small, color: theme.paper() };
        while let Some((style, rest)) = cell.text.strip_prefix('{').and_then(|rest| rest.split_once('}')) {
            match (style, theme.color_named(style.as_bytes())) {
                ("large", _) => cell.font = Font::Large,
                (_, Some(color)) => cell.color = color,
                _ => break,
            }
            cell.text = rest;
        }
        cell
    }
}

fn cells(line: &str, theme: Theme) -> [Cell<'_>; 2] {
    let (left, right) = line.split_once('\t').unwrap_or((line, ""));
    [Cell::read(left, theme), Cell::read(right, theme)]
}

fn line_height(cells: &[Cell; 2]) -> i32 {
    cells[0].font.height().max(cells[1].font.height())
}

pub fn panel_height(text: &str) -> i32 {
    MARGIN + text.lines().map(|line| line_height(&cells(line, Theme::PARCHMENT))).sum::<i32>() + 1
}

/// Returns the line's height.
fn draw_line(canvas: &mut Canvas, [left, top]: [i32; 2], width: i32, line: &str) -> i32 {
    let cells = cells(line, canvas.theme);
    canvas.fill([left, top], [width, line_height(&cells)], canvas.theme.ink());
    for (cell, is_right) in cells.iter().zip([false, true]) {
        let spare = width - 2 * MARGIN - cell.font.width(cell.text) + 1;
        let at = [left + MARGIN + if is_right { spare } else { 0 }, top];
        if spare >= 0 {
            canvas.text_in_filled_box(at, cell.text, cell.font, cell.color);
        } else {
            canvas.text(at, cell.text, cell.font, cell.color);
        }
    }
    line_height(&cells)
}

pub fn draw_panel(canvas: &mut Canvas, [left, top]: [i32; 2], width: i32, text: &str) {
    let (ink, mut y) = (canvas.theme.ink(), top + MARGIN);
    canvas.fill([left, top], [width, MARGIN], ink);
    for line in text.lines() {
        y += draw_line(canvas, [left, y], width, line);
    }
    canvas.fill([left, y], [width, 1], ink);
}

/// Draws one line of a panel again. `height_above` is the [`panel_height`] of the lines before it.
pub fn redraw_panel_line(canvas: &mut Canvas, [left, top]: [i32; 2], width: i32, height_above: i32, line: &str) {
    draw_line(canvas, [left, top + height_above - 1], width, line);
}
