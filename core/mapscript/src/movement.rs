//! Movement streams.

use std::fmt;

use crate::{Fault, Pointer, reader::Reader};

pub const DIRECTIONS: [&str; 4] = ["down", "up", "left", "right"];

/// Each of these has four codes, one for each direction, from 0.
pub const DIRECTED: [&str; 14] = [
    "turn_head",
    "turn_step",
    "slow_step",
    "step",
    "big_step",
    "slow_slide_step",
    "slide_step",
    "fast_slide_step",
    "turn_away",
    "turn_in",
    "turn_waterfall",
    "slow_jump_step",
    "jump_step",
    "fast_jump_step",
];

/// The codes that follow those, and whether each takes a byte.
pub const PLAIN: [(&str, bool); 33] = [
    ("sliding_off", false),
    ("sliding_on", false),
    ("facing_free", false),
    ("facing_locked", false),
    ("show_object", false),
    ("hide_object", false),
    ("sleep_1", false),
    ("sleep_2", false),
    ("sleep_3", false),
    ("sleep_4", false),
    ("sleep_5", false),
    ("sleep_6", false),
    ("sleep_7", false),
    ("sleep_8", false),
    ("step_sleep", true),
    ("step_end", false),
    ("end_and_idle", true),
    ("end_and_remove", false),
    ("restart", false),
    ("end_and_freeze", false),
    ("teleport_out", false),
    ("teleport_in", false),
    ("fall_from_sky", false),
    ("dig_in", true),
    ("bump", false),
    ("fishing_bite", false),
    ("cast_rod", false),
    ("hide_emote", false),
    ("show_emote", false),
    ("shake_screen", true),
    ("shake_tree", false),
    ("smash_rock", true),
    ("dig_out", true),
];

pub const FIRST_PLAIN: u8 = 4 * DIRECTED.len() as u8;
const ENDINGS: std::ops::RangeInclusive<u8> = 0x47..=0x4B;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    Directed(&'static str, &'static str),
    Plain(&'static str, Option<u8>),
}

impl fmt::Display for Step {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Step::Directed(name, direction) => write!(out, "{name} {direction}"),
            Step::Plain(name, Some(operand)) => write!(out, "{name} {operand}"),
            Step::Plain(name, None) => write!(out, "{name}"),
        }
    }
}

pub fn decode(rom: &[u8], at: Pointer) -> Result<Vec<Step>, Fault> {
    let (mut reader, mut steps) = (Reader::new(rom, at)?, Vec::new());
    loop {
        let code = reader.byte()?;
        steps.push(match code.checked_sub(FIRST_PLAIN).map(|index| PLAIN.get(usize::from(index))) {
            None => Step::Directed(DIRECTED[usize::from(code / 4)], DIRECTIONS[usize::from(code % 4)]),
            Some(Some(&(name, takes_byte))) => Step::Plain(name, takes_byte.then(|| reader.byte()).transpose()?),
            Some(None) => return reader.invalid("movement", code),
        });
        if ENDINGS.contains(&code) {
            return Ok(steps);
        }
    }
}
