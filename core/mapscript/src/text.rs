//! Texts and strings.

use crate::{Fault, Pointer, reader::Reader};

const END: u8 = 0x50;
/// Real texts take in one or two others. One that takes in itself would never end.
const MAX_INCLUDES: u8 = 8;
/// These end a whole text from inside a run of letters.
const LAST_LETTERS: [u8; 3] = [0x57, 0x58, 0x5F];

/// Glyphs of one character, in runs from a first code.
const GLYPH_RUNS: [(u8, &str); 8] = [
    (0x75, "…"),
    (0x7F, " ABCDEFGHIJKLMNOPQRSTUVWXYZ():;[]abcdefghijklmnopqrstuvwxyz"),
    (0xE0, "'"),
    (0xE3, "-"),
    (0xE6, "?!.&é"),
    (0xF0, "¤×"),
    (0xF3, "/,"),
    (0xF6, "0123456789"),
];

/// Codes of a run that are not one character.
pub const MARKS: [(u8, &str); 19] = [
    (0x49, "<MOTHER>"),
    (0x4E, "<NEXT>"),
    (0x4F, "<LINE>"),
    (0x51, "<PAGE>"),
    (0x52, "<PLAYER>"),
    (0x53, "<RIVAL>"),
    (0x54, "POKé"),
    (0x55, "<SCROLL>"),
    (0x56, "……"),
    (0x57, "<DONE>"),
    (0x58, "<PROMPT>"),
    (0x5F, "<STOP>"),
    (0xD0, "'d"),
    (0xD1, "'l"),
    (0xD2, "'m"),
    (0xD3, "'r"),
    (0xD4, "'s"),
    (0xD5, "'t"),
    (0xD6, "'v"),
];

pub fn glyphs() -> impl Iterator<Item = (u8, char)> {
    GLYPH_RUNS.into_iter().flat_map(|(first, run)| (first..=u8::MAX).zip(run.chars()))
}

/// What stands where a text may be left out.
pub fn is_none(text: Pointer) -> bool {
    matches!(text.address, 0 | 0xFFFF)
}

/// Returns whether the run also ended the text.
fn read_run(reader: &mut Reader, words: &mut String) -> Result<bool, Fault> {
    loop {
        let code = reader.byte()?;
        if code == END {
            return Ok(false);
        } else if let Some((_, glyph)) = glyphs().find(|glyph| glyph.0 == code) {
            words.push(glyph);
        } else {
            *words += &MARKS.iter().find(|mark| mark.0 == code).map_or(format!("<${code:02X}>"), |mark| mark.1.into());
        }
        if LAST_LETTERS.contains(&code) {
            return Ok(true);
        }
    }
}

pub fn decode_string(rom: &[u8], at: Pointer) -> Result<String, Fault> {
    let mut text = String::new();
    read_run(&mut Reader::new(rom, at)?, &mut text).map(|_| text)
}

/// The words, with `<MARKS>` for all that is not a letter.
pub fn decode(rom: &[u8], at: Pointer) -> Result<String, Fault> {
    decode_within(rom, at, &mut { MAX_INCLUDES })
}

fn decode_within(rom: &[u8], at: Pointer, includes_left: &mut u8) -> Result<String, Fault> {
    let (mut reader, mut text) = (Reader::new(rom, at)?, String::new());
    loop {
        let mark = match reader.byte()? {
            END => return Ok(text),
            0x00 if read_run(&mut reader, &mut text)? => return Ok(text),
            0x00 => continue,
            0x01 => format!("STRING ${:04X}", reader.word()?),
            0x02 => format!("BCD ${:04X} ${:02X}", reader.word()?, reader.byte()?),
            0x03 => format!("MOVE ${:04X}", reader.word()?),
            0x04 => format!("BOX ${:04X} {} {}", reader.word()?, reader.byte()?, reader.byte()?),
            0x05 => "LOWER".into(),
            0x06 => "ARROW".into(),
            0x07 => "SCROLL UP".into(),
            0x08 => return Ok(text + "<CODE>"),
            0x09 => format!("NUMBER ${:04X} ${:02X}", reader.word()?, reader.byte()?),
            0x0A => "PAUSE".into(),
            0x0C => format!("DOTS {}", reader.byte()?),
            0x0D => "WAIT".into(),
            jingle @ (0x0B | 0x0E..=0x13) => format!("JINGLE ${jingle:02X}"),
            0x14 => format!("BUFFER {}", reader.byte()?),
            0x15 => "WEEKDAY".into(),
            0x16 if *includes_left > 0 => {
                *includes_left -= 1;
                let address = reader.word()?;
                text += &decode_within(rom, Pointer::new(reader.byte()?, address), includes_left)?;
                continue;
            }
            other => return reader.invalid("text command", other),
        };
        text += &format!("<{mark}>");
    }
}
