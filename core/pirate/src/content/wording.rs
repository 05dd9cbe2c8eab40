//! A mod's names and rumours, as the cartridge prints them.

use nineisles_mapscript::text;
use nineisles_voyage::constants as game;

/// What a rumour may hold in place of a fact, the cartridge's code for it, and the most letters that it becomes.
const PLACEHOLDERS: [(&str, u8, u8); 3] = [
    ("{leagues}", game::CODE_NUMBER, 3),
    ("{bearing}", game::CODE_WORD, "north-west".len() as u8),
    ("{port}", game::CODE_NAME, game::NAME_LENGTH),
];

fn check_letters(words: &str) -> Result<(), String> {
    match words.chars().find(|&letter| !text::glyphs().any(|(_, glyph)| glyph == letter && glyph.is_ascii())) {
        Some(letter) => Err(format!("the cartridge cannot print {letter:?}")),
        None => Ok(()),
    }
}

/// With zeros up to its full size.
pub fn name(name: &str) -> Result<Vec<u8>, String> {
    let (mut bytes, most) = (Vec::from(name.trim()), usize::from(game::NAME_LENGTH));
    check_letters(name.trim())?;
    if !(1..=most).contains(&bytes.len()) {
        return Err(format!("a landmark's name has 1 to {most} letters, and {name:?} has {}", bytes.len()));
    }
    bytes.resize(most + 1, 0);
    Ok(bytes)
}

/// It must fit the tavern's page whatever is filled in.
pub fn rumour(text: &str) -> Result<Vec<u8>, String> {
    let mut coded = text.split_whitespace().collect::<Vec<_>>().join(" ");
    let mut widest = coded.clone();
    for (placeholder, code, letters) in PLACEHOLDERS {
        coded = coded.replace(placeholder, &char::from(code).to_string());
        widest = widest.replace(placeholder, &"x".repeat(letters.into()));
    }
    if widest.contains(['{', '}']) {
        return Err("a rumour's placeholders are {leagues}, {bearing} and {port}".into());
    }
    check_letters(&widest)?;
    let [most, columns, rows] = [game::FLOW_LENGTH, game::FLOW_COLUMNS, game::FLOW_ROWS].map(usize::from);
    if !(1..=most).contains(&widest.len()) {
        return Err(format!("a rumour has 1 to {most} letters when it is filled in, and this one {}", widest.len()));
    }
    let (mut lines, mut used) = (0, columns);
    for word in widest.split(' ') {
        let fits = used + 1 + word.len() <= columns;
        (lines, used) = if fits { (lines, used + 1 + word.len()) } else { (lines + 1, word.len()) };
        if lines > rows || used > columns {
            return Err(format!("a rumour must wrap into {rows} lines of {columns} letters"));
        }
    }
    Ok(coded.into_bytes())
}
