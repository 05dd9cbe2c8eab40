//! Cuts a line of `.bdscript` into tokens.

#[derive(Clone, Debug, PartialEq)]
pub enum Kind {
    Name(String),
    Integer(i64),
    Float(f32),
    Quoted(String),
    Mark(char),
}

#[derive(Clone, Debug)]
pub struct Token {
    pub kind: Kind,
    /// From 1, in letters.
    pub column: usize,
}

fn is_in_name(letter: char) -> bool {
    letter.is_alphanumeric() || "_.%".contains(letter)
}

fn number(text: &str) -> Option<Kind> {
    match text.to_ascii_lowercase().strip_prefix("0x") {
        Some(digits) => u32::from_str_radix(digits, 16).ok().map(|number| Kind::Integer(number.into())),
        None if text.bytes().all(|letter| letter.is_ascii_digit()) => {
            text.parse::<u32>().ok().map(|number| Kind::Integer(number.into()))
        }
        None => text.parse().ok().filter(|number: &f32| number.is_finite()).map(Kind::Float),
    }
}

/// An error has its column.
pub fn tokens(line: &str) -> Result<Vec<Token>, (usize, String)> {
    let (mut tokens, mut rest, mut column) = (Vec::new(), line, 1);
    while let Some(first) = rest.chars().next().filter(|&first| first != ';') {
        let (size, kind) = match first {
            _ if first.is_whitespace() => (first.len_utf8(), None),
            '\'' | '"' => {
                let (text, _) = rest[1..].split_once(first).ok_or((column, "this quote is never closed".into()))?;
                (text.len() + 2, Some(Kind::Quoted(text.into())))
            }
            '0'..='9' => {
                let is_hex = rest.get(..2).is_some_and(|start| start.eq_ignore_ascii_case("0x"));
                let is_exponent =
                    |at: usize, letter| !is_hex && "+-".contains(letter) && rest[..at].ends_with(['e', 'E']);
                let end = rest.char_indices().find(|&(at, letter)| !is_in_name(letter) && !is_exponent(at, letter));
                let text = &rest[..end.map_or(rest.len(), |end| end.0)];
                (text.len(), Some(number(text).ok_or_else(|| (column, format!("{text} is not a 32-bit number")))?))
            }
            _ if is_in_name(first) => {
                let name = rest.split(|letter| !is_in_name(letter)).next().unwrap_or_default();
                (name.len(), Some(Kind::Name(name.into())))
            }
            ':' | ',' | '+' | '-' => (1, Some(Kind::Mark(first))),
            _ => return Err((column, format!("{first:?} means nothing here"))),
        };
        tokens.extend(kind.map(|kind| Token { kind, column }));
        column += rest[..size].chars().count();
        rest = &rest[size..];
    }
    Ok(tokens)
}
