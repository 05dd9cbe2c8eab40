//! Typing a text or a seed on a gamepad.

use nineisles_gameboy::Buttons;
use nineisles_voyage::{
    Seed,
    lettering::{self, Font},
};
use serde::{Deserialize, Serialize};

use super::{
    Canvas,
    page::{LEFT, WIDTH, draw_help},
};
use crate::{pad::Controls, session::clipped};

const KEYS: [&str; 6] =
    ["ABCDEFGHIJKLM", "NOPQRSTUVWXYZ", "abcdefghijklm", "nopqrstuvwxyz", "0123456789.-:", "!?'&%#+/()_,@"];
/// The last row.
const COMMANDS: [&str; 3] = ["Space", "Delete", "Done"];
const COLUMNS: usize = 13;
const KEY_SIZE: [i32; 2] = [11, 11];
const MAX_TEXT_SIZE: usize = 60;
const SEED_DIGITS: usize = 8;

#[derive(Clone, Serialize, Deserialize)]
pub enum Editor {
    Text { text: String, key: [u8; 2] },
    Seed { seed: u32, digit: u8, is_rolled: bool },
}

pub enum Outcome {
    Editing,
    /// With whether it is a rolled seed.
    Done(String, bool),
    Cancelled,
}

fn step(controls: &Controls, back: Buttons, forward: Buttons, at: u8, count: usize) -> u8 {
    let change = usize::from(controls.repeated().has(forward)) + count - usize::from(controls.repeated().has(back));
    ((usize::from(at) + change) % count) as u8
}

impl Editor {
    pub fn new(kind: &str, value: &str) -> Result<Self, String> {
        match kind {
            // On "Done", so that A accepts the text that is offered.
            "text" => Ok(Editor::Text {
                text: clipped(value, MAX_TEXT_SIZE).into(),
                key: [COLUMNS as u8 - 1, KEYS.len() as u8],
            }),
            "seed" => {
                Ok(Editor::Seed { seed: value.parse().map_or(0, |seed: Seed| seed.0), digit: 0, is_rolled: false })
            }
            _ => Err(format!("a page can edit \"text\" or \"seed\", not {kind:?}")),
        }
    }

    pub fn is_plausible(&self) -> bool {
        match self {
            Editor::Text { text, key } => {
                text.len() <= MAX_TEXT_SIZE && usize::from(key[0]) < COLUMNS && usize::from(key[1]) <= KEYS.len()
            }
            Editor::Seed { digit, .. } => usize::from(*digit) < SEED_DIGITS,
        }
    }

    pub fn press(&mut self, controls: &Controls, roll: impl FnOnce() -> u32) -> Outcome {
        let is_pressed = |button| controls.pressed.has(button);
        match self {
            Editor::Seed { seed, digit, is_rolled } => {
                let shift = 28 - 4 * u32::from(*digit);
                let value = u32::from(step(controls, Buttons::DOWN, Buttons::UP, (*seed >> shift & 15) as u8, 16));
                *is_rolled &= value == *seed >> shift & 15;
                (*seed, *digit) = (
                    *seed & !(15 << shift) | value << shift,
                    step(controls, Buttons::LEFT, Buttons::RIGHT, *digit, SEED_DIGITS),
                );
                if is_pressed(Buttons::SELECT) {
                    (*seed, *is_rolled) = (roll(), true);
                } else if is_pressed(Buttons::A | Buttons::START) {
                    return Outcome::Done(Seed(*seed).to_string(), *is_rolled);
                } else if is_pressed(Buttons::B) {
                    return Outcome::Cancelled;
                }
            }
            Editor::Text { text, key: [column, row] } => {
                *row = step(controls, Buttons::UP, Buttons::DOWN, *row, KEYS.len() + 1);
                let keys = KEYS.get(usize::from(*row));
                let command =
                    usize::from(step(controls, Buttons::LEFT, Buttons::RIGHT, command_at(*column), COMMANDS.len()));
                *column = match keys {
                    Some(_) => step(controls, Buttons::LEFT, Buttons::RIGHT, *column, COLUMNS),
                    None => (command * (COLUMNS - 1) / 2) as u8,
                };
                let chosen = is_pressed(Buttons::A)
                    .then(|| keys.map_or(COMMANDS[command], |keys| &keys[usize::from(*column)..][..1]));
                match chosen {
                    _ if is_pressed(Buttons::B) => return Outcome::Cancelled,
                    _ if is_pressed(Buttons::START) || chosen == Some("Done") => {
                        return Outcome::Done(text.trim().into(), false);
                    }
                    _ if controls.repeated().has(Buttons::SELECT) || chosen == Some("Delete") => drop(text.pop()),
                    Some(key) if text.len() < MAX_TEXT_SIZE => *text += if key == "Space" { " " } else { key },
                    _ => {}
                }
            }
        }
        Outcome::Editing
    }

    pub fn draw(&self, canvas: &mut Canvas, top: i32) {
        let theme = canvas.theme;
        let key = |canvas: &mut Canvas, [x, y]: [i32; 2], width: i32, label: &str, is_chosen: bool| {
            canvas.fill([x, y], [width, KEY_SIZE[1]], if is_chosen { theme.ink() } else { theme.paper() });
            let at = [x + (width - Font::Large.width(label) + 1) / 2, y + 2];
            canvas.text(at, label, Font::Large, if is_chosen { theme.paper() } else { theme.ink() });
        };
        match self {
            Editor::Seed { seed, digit, .. } => {
                for (index, letter) in (0..).zip(Seed(*seed).to_string().chars()) {
                    let (x, is_chosen) = (24 + 14 * index, index == i32::from(*digit));
                    key(canvas, [x, top + 24], 13, &letter.to_string(), is_chosen);
                    for row in (0..4).filter(|_| is_chosen) {
                        [top + 17 + row, top + 41 - row]
                            .into_iter()
                            .for_each(|y| canvas.fill([x + 6 - row, y], [2 * row + 1, 1], theme.ink()));
                    }
                }
                lettering::trace_icons(Seed(*seed), |x, y, shade| {
                    canvas.fill([36 + 2 * x, top + 54 + 2 * y], [2, 2], theme.0[usize::from(shade)])
                });
                draw_help(canvas, "D-pad: change the digits\nSelect: roll   A: done   B: back");
            }
            Editor::Text { text, key: [column, row] } => {
                let font = if Font::Large.width(text) < WIDTH - 8 { Font::Large } else { Font::Small };
                let shown = text
                    .char_indices()
                    .map(|(at, _)| &text[at..])
                    .find(|rest| font.width(rest) < WIDTH - 8)
                    .unwrap_or("");
                canvas.outline([LEFT - 1, top], [WIDTH + 2, 14], theme.shade());
                canvas.text([LEFT + 2, top + 3], &format!("{shown}_"), font, theme.ink());
                let place =
                    |column: i32, row: usize| [LEFT - 2 + column * KEY_SIZE[0], top + 18 + row as i32 * KEY_SIZE[1]];
                for (y, keys) in KEYS.iter().enumerate() {
                    (0..COLUMNS).for_each(|x| {
                        key(
                            canvas,
                            place(x as i32, y),
                            KEY_SIZE[0],
                            &keys[x..=x],
                            (x, y) == ((*column).into(), (*row).into()),
                        )
                    });
                }
                for (index, name) in (0..).zip(COMMANDS) {
                    let [x, y] = place(0, KEYS.len());
                    key(
                        canvas,
                        [x + 48 * i32::from(index), y],
                        48,
                        name,
                        usize::from(*row) == KEYS.len() && command_at(*column) == index,
                    );
                }
                draw_help(canvas, "A: type   Select: delete\nStart: done   B: cancel");
            }
        }
    }
}

fn command_at(column: u8) -> u8 {
    (usize::from(column) * COMMANDS.len() / COLUMNS) as u8
}
