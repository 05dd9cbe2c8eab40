//! Source text as lines: comments, blocks and macro arguments.

use std::sync::Arc;

use crate::{
    error::{Error, Location, Outcome},
    lexer::{split_name, unquoted},
};

#[derive(Clone)]
pub struct Line {
    pub file: Arc<str>,
    pub number: usize,
    pub text: String,
}

impl Line {
    pub fn keyword(&self) -> String {
        split_name(&self.text).0.to_ascii_uppercase()
    }
}

/// The lines of a file that hold anything but a comment. One that ends in a backslash takes in the next.
pub fn lines(file: &str, text: &str) -> Vec<Line> {
    let (file, mut lines) = (Arc::<str>::from(file), Vec::<Line>::new());
    for (number, line) in (1..).zip(text.lines()) {
        let code = unquoted(line).find(|&(_, c)| c == ';').map_or(line, |(at, _)| &line[..at]).trim();
        match lines.last_mut().filter(|last| last.text.ends_with('\\')) {
            Some(last) => last.text.replace_range(last.text.len() - 1.., code),
            None if code.is_empty() => {}
            None => lines.push(Line { file: file.clone(), number, text: code.into() }),
        }
    }
    lines
}

/// Splits `lines` at the first of `stops` that belongs to no nested block. The second half starts with that line.
pub fn split_block<'a>(lines: &'a [Line], stops: &[&str], opened: &Location) -> Result<[&'a [Line]; 2], Error> {
    let mut depth = 0;
    for (index, line) in lines.iter().enumerate() {
        match line.keyword().as_str() {
            keyword if depth == 0 && stops.contains(&keyword) => return Ok([&lines[..index], &lines[index..]]),
            "IF" | "REPT" | "FOR" | "MACRO" => depth += 1,
            "ENDC" | "ENDR" | "ENDM" => depth -= 1,
            _ => {}
        }
    }
    Err(opened.error(format!("this block has no {}", stops[0])))
}

/// The arguments of a macro: split at the commas that are outside quotes and parentheses.
pub fn split_arguments(text: &str) -> Vec<String> {
    let (mut arguments, mut start, mut depth) = (Vec::new(), 0, 0);
    for (at, c) in unquoted(text) {
        match c {
            '(' => depth += 1,
            ')' => depth -= 1,
            ',' if depth == 0 => {
                arguments.push(text[start..at].trim().into());
                start = at + 1;
            }
            _ => {}
        }
    }
    arguments.extend(Some(text[start..].trim().to_string()).filter(|last| !last.is_empty()));
    arguments
}

/// Replaces `\1` to `\9`, `\#` and `\@`.
pub fn substitute(text: &str, arguments: &[String], expansion: usize) -> Outcome<String> {
    let mut result = String::new();
    let mut characters = text.chars();
    while let Some(c) = characters.next() {
        match (c, if c == '\\' { characters.next() } else { None }) {
            (_, Some('@')) => result += &format!("_u{expansion}"),
            (_, Some('#')) => result += &arguments.join(", "),
            (_, Some(digit @ '1'..='9')) => {
                let argument = arguments.get(digit as usize - '1' as usize);
                result += argument.ok_or_else(|| format!("macro argument \\{digit} was not given"))?;
            }
            (c, next) => result.extend([c].into_iter().chain(next)),
        }
    }
    Ok(result)
}
