//! Typing a text or a seed on a gamepad.

use serde::{Deserialize, Serialize};

use crate::{
    canvas::Canvas,
    font::Font,
    keys::{Keypad, Keys},
    page::{LEFT, WIDTH, draw_help},
};

const LETTER_ROWS: [&str; 6] =
    ["ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "abcdefghijklm", "nopqrstuvwxyz", "0123456789.-:", "!?'&%#+/()_,@"];
/// The keys of the row under the letters.
const COMMANDS: [&str; 3] = ["Space", "Delete", "Done"];
const COLUMNS: usize = 13;
const KEY_SIZE: i32 = 11;
const COMMAND_WIDTH: i32 = 48;
const MAX_TEXT_SIZE: usize = 60;
const SEED_DIGITS: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub enum Editor {
    /// `key` is the column and the row of the cursor.
    Text {
        text: String,
        key: [u8; 2],
    },
    Seed {
        seed: u32,
        digit: u8,
        is_rolled: bool,
    },
}

pub enum EditOutcome {
    Editing,
    Done { text: String, is_rolled: bool },
    Cancelled,
}

fn command_at(column: u8) -> u8 {
    (usize::from(column) * COMMANDS.len() / COLUMNS) as u8
}

fn edit_seed(
    seed: &mut u32,
    digit: &mut u8,
    is_rolled: &mut bool,
    keypad: Keypad,
    roll: impl FnOnce() -> u32,
) -> EditOutcome {
    let shift = 28 - 4 * u32::from(*digit);
    let old = *seed >> shift & 15;
    let new = u32::from(keypad.step(Keys::DOWN, Keys::UP, old as u8, 16));
    *is_rolled &= new == old;
    *seed ^= (old ^ new) << shift;
    *digit = keypad.step(Keys::LEFT, Keys::RIGHT, *digit, SEED_DIGITS);
    if keypad.pressed.contains(Keys::SELECT) {
        (*seed, *is_rolled) = (roll(), true);
    } else if keypad.pressed.intersects(Keys::CHOOSE | Keys::START) {
        return EditOutcome::Done { text: format!("{seed:08X}"), is_rolled: *is_rolled };
    } else if keypad.pressed.contains(Keys::BACK) {
        return EditOutcome::Cancelled;
    }
    EditOutcome::Editing
}

fn edit_text(text: &mut String, [column, row]: &mut [u8; 2], keypad: Keypad) -> EditOutcome {
    *row = keypad.step(Keys::UP, Keys::DOWN, *row, LETTER_ROWS.len() + 1);
    let key = if let Some(letters) = LETTER_ROWS.get(usize::from(*row)) {
        *column = keypad.step(Keys::LEFT, Keys::RIGHT, *column, COLUMNS);
        &letters[usize::from(*column)..][..1]
    } else {
        let command = usize::from(keypad.step(Keys::LEFT, Keys::RIGHT, command_at(*column), COMMANDS.len()));
        *column = (command * (COLUMNS - 1) / 2) as u8;
        COMMANDS[command]
    };
    let typed = keypad.pressed.contains(Keys::CHOOSE).then_some(key);
    if keypad.pressed.contains(Keys::BACK) {
        return EditOutcome::Cancelled;
    } else if keypad.pressed.contains(Keys::START) || typed == Some("Done") {
        return EditOutcome::Done { text: text.trim().into(), is_rolled: false };
    } else if keypad.repeated.contains(Keys::SELECT) || typed == Some("Delete") {
        text.pop();
    } else if let Some(key) = typed.filter(|_| text.len() < MAX_TEXT_SIZE) {
        *text += if key == "Space" { " " } else { key };
    }
    EditOutcome::Editing
}

fn draw_key(canvas: &mut Canvas, [x, y]: [i32; 2], width: i32, label: &str, is_chosen: bool) {
    let theme = canvas.theme;
    let (ground, ink) = if is_chosen { (theme.ink(), theme.paper()) } else { (theme.paper(), theme.ink()) };
    canvas.fill([x, y], [width, KEY_SIZE], ground);
    canvas.text([x + (width - Font::Large.width(label) + 1) / 2, y + 2], label, Font::Large, ink);
}

fn draw_seed(canvas: &mut Canvas, top: i32, seed: u32, digit: u8) {
    let left_of = |index: u8| 24 + 14 * i32::from(index);
    for (index, letter) in (0..).zip(format!("{seed:08X}").chars()) {
        draw_key(canvas, [left_of(index), top + 24], 13, &letter.to_string(), index == digit);
    }
    // The arrows above and below the digit.
    for row in 0..4 {
        for y in [top + 17 + row, top + 41 - row] {
            canvas.fill([left_of(digit) + 6 - row, y], [2 * row + 1, 1], canvas.theme.ink());
        }
    }
    draw_help(canvas, "D-pad: change the digits\nSelect: roll   A: done   B: back");
}

fn draw_keyboard(canvas: &mut Canvas, top: i32, text: &str, [column, row]: [u8; 2]) {
    let (theme, room) = (canvas.theme, WIDTH - 8);
    let font = if Font::Large.width(text) < room { Font::Large } else { Font::Small };
    let tail = text.char_indices().map(|(at, _)| &text[at..]).find(|rest| font.width(rest) < room).unwrap_or("");
    canvas.outline([LEFT - 1, top], [WIDTH + 2, 14], theme.shade());
    canvas.text([LEFT + 2, top + 3], &format!("{tail}_"), font, theme.ink());

    let place = |x: i32, row: usize| [LEFT - 2 + x, top + 18 + row as i32 * KEY_SIZE];
    for (y, letters) in LETTER_ROWS.iter().enumerate() {
        for x in 0..COLUMNS {
            let is_chosen = (x, y) == (column.into(), row.into());
            draw_key(canvas, place(x as i32 * KEY_SIZE, y), KEY_SIZE, &letters[x..=x], is_chosen);
        }
    }
    for (index, name) in (0..).zip(COMMANDS) {
        let is_chosen = usize::from(row) == LETTER_ROWS.len() && command_at(column) == index;
        draw_key(canvas, place(COMMAND_WIDTH * i32::from(index), LETTER_ROWS.len()), COMMAND_WIDTH, name, is_chosen);
    }
    draw_help(canvas, "A: type   Select: delete\nStart: done   B: cancel");
}

impl Editor {
    /// The cursor starts on "Done", so that one press accepts the text that is offered.
    pub fn for_text(text: &str) -> Self {
        let text = text[..text.floor_char_boundary(MAX_TEXT_SIZE)].into();
        Editor::Text { text, key: [COLUMNS as u8 - 1, LETTER_ROWS.len() as u8] }
    }

    /// Starts from the last eight hex digits in `text`.
    pub fn for_seed(text: &str) -> Self {
        let seed = text.chars().filter_map(|letter| letter.to_digit(16)).fold(0, |seed, digit| seed << 4 | digit);
        Editor::Seed { seed, digit: 0, is_rolled: false }
    }

    /// Whether an editor that was decoded from a state is safe to use.
    pub fn is_plausible(&self) -> bool {
        match self {
            Editor::Text { text, key: [column, row] } => {
                text.len() <= MAX_TEXT_SIZE && usize::from(*column) < COLUMNS && usize::from(*row) <= LETTER_ROWS.len()
            }
            Editor::Seed { digit, .. } => usize::from(*digit) < SEED_DIGITS,
        }
    }

    /// `roll` gives a random seed.
    pub fn press(&mut self, keypad: Keypad, roll: impl FnOnce() -> u32) -> EditOutcome {
        match self {
            Editor::Text { text, key } => edit_text(text, key, keypad),
            Editor::Seed { seed, digit, is_rolled } => edit_seed(seed, digit, is_rolled, keypad, roll),
        }
    }

    pub fn draw(&self, canvas: &mut Canvas, top: i32) {
        match self {
            Editor::Text { text, key } => draw_keyboard(canvas, top, text, *key),
            Editor::Seed { seed, digit, .. } => draw_seed(canvas, top, *seed, *digit),
        }
    }
}
