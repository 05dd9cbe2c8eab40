//! Splits one line into tokens.

use std::fmt;

use crate::error::Outcome;

#[derive(Clone, Debug, PartialEq)]
pub enum Token {
    Name(String),
    Number(i32),
    Text(String),
    Character(String),
    Sign(&'static str),
}

impl fmt::Display for Token {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self {
            Token::Name(name) => write!(out, "`{name}`"),
            Token::Number(number) => write!(out, "`{number}`"),
            Token::Text(text) | Token::Character(text) => write!(out, "{text:?}"),
            Token::Sign(sign) => write!(out, "`{sign}`"),
        }
    }
}

/// Longer signs come first, so that they win.
const SIGNS: [&str; 27] = [
    "<<", ">>", "<=", ">=", "==", "!=", "&&", "||", "+=", "+", "-", "*", "/", "%", "&", "|", "^", "~", "!", "<", ">",
    "=", "(", ")", "[", "]", ",",
];

/// Splits off the name that `text` starts with, which may be empty.
pub fn split_name(text: &str) -> (&str, &str) {
    text.split_at(text.find(|c: char| !c.is_ascii_alphanumeric() && !"_.@".contains(c)).unwrap_or(text.len()))
}

/// The characters of `text` that are outside quotes, with their positions.
pub fn unquoted(text: &str) -> impl Iterator<Item = (usize, char)> {
    let (mut quote, mut escaped) = (None, false);
    text.char_indices().filter(move |&(_, c)| {
        match quote {
            Some(_) if escaped => escaped = false,
            Some(_) if c == '\\' => escaped = true,
            Some(open) if c == open => quote = None,
            Some(_) => {}
            None if c == '"' || c == '\'' => quote = Some(c),
            None => return true,
        }
        false
    })
}

pub fn tokenize(line: &str) -> Outcome<Vec<Token>> {
    let mut tokens = Vec::new();
    let mut rest = line.trim_start();
    while let Some(first) = rest.chars().next() {
        let (token, after) = match first {
            '"' => quoted(rest, first).map(|(text, after)| (Token::Text(text), after))?,
            '\'' => quoted(rest, first).map(|(text, after)| (Token::Character(text), after))?,
            '$' => number(&rest[1..], 16)?,
            '%' if rest[1..].starts_with(['0', '1']) => number(&rest[1..], 2)?,
            '0'..='9' => number(rest, 10)?,
            _ => match split_name(rest) {
                ("", _) => {
                    let sign = SIGNS.iter().find(|sign| rest.starts_with(**sign));
                    let sign = sign.ok_or_else(|| format!("unexpected character `{first}`"))?;
                    (Token::Sign(sign), &rest[sign.len()..])
                }
                (name, after) => (Token::Name(name.into()), after),
            },
        };
        tokens.push(token);
        rest = after.trim_start();
    }
    Ok(tokens)
}

fn number(text: &str, radix: u32) -> Outcome<(Token, &str)> {
    let (digits, rest) = split_name(text);
    let value = u32::from_str_radix(&digits.replace('_', ""), radix);
    Ok((Token::Number(value.map_err(|_| format!("`{digits}` is not a 32-bit number in base {radix}"))? as i32), rest))
}

fn quoted(text: &str, quote: char) -> Outcome<(String, &str)> {
    let mut value = String::new();
    let mut characters = text[1..].chars();
    loop {
        value.push(match characters.next().ok_or("the closing quote is missing")? {
            c if c == quote => return Ok((value, characters.as_str())),
            '{' => return Err("symbol interpolation is not supported".into()),
            '\\' => match characters.next() {
                Some('n') => '\n',
                Some(c @ ('\\' | '"' | '\'' | '{' | '}')) => c,
                _ => return Err("unknown escape in a string".into()),
            },
            c => c,
        });
    }
}
