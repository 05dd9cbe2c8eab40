//! From `.bdscript` to a program.

use std::{collections::HashMap, rc::Rc};

use serde::{Deserialize, Serialize};

use crate::{
    MAX_SIZE, Program,
    instruction::{Form, INLINE_SHIFT, Operand},
    lexer::{Kind, Token, tokens},
    program::{NAME_SIZE, first_address},
};

const MAX_INCLUDES: usize = 100;
const MAX_LINES: usize = 600_000;
const DEFAULT_STACK_SIZE: u32 = 512;

#[derive(Debug, PartialEq, thiserror::Error)]
#[error("{file}:{line}:{column}: {message}")]
pub struct SourceError {
    pub file: String,
    pub line: usize,
    pub column: usize,
    pub message: String,
}

type Result<T> = std::result::Result<T, SourceError>;

/// Gives the contents of a file that is named in `%include`.
pub type Includer<'a> = &'a mut dyn FnMut(&str) -> std::result::Result<Vec<u8>, String>;

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields)]
pub(crate) struct HeaderTrigger {
    pub key: i64,
    pub addr: String,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "PascalCase", deny_unknown_fields, default)]
pub(crate) struct Header {
    pub name: String,
    pub work_size: u32,
    pub stack_size: u32,
    pub temp_size: u32,
    pub triggers: Vec<HeaderTrigger>,
}

impl Default for Header {
    fn default() -> Self {
        Header {
            name: String::new(),
            work_size: 0,
            stack_size: DEFAULT_STACK_SIZE,
            temp_size: DEFAULT_STACK_SIZE,
            triggers: vec![],
        }
    }
}

struct Line {
    file: Rc<str>,
    number: usize,
    tokens: Vec<Token>,
}

impl Line {
    fn error(&self, column: usize, message: impl Into<String>) -> SourceError {
        SourceError { file: self.file.to_string(), line: self.number, column, message: message.into() }
    }

    fn lex(file: &Rc<str>, number: usize, text: &str) -> Result<Line> {
        let line = Line { file: file.clone(), number, tokens: vec![] };
        Ok(Line { tokens: tokens(text).map_err(|(column, message)| line.error(column, message))?, ..line })
    }
}

fn text_of(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).trim_start_matches('\u{FEFF}').into()
}

fn is_word(token: &Token, word: &str) -> bool {
    matches!(&token.kind, Kind::Name(name) if name.eq_ignore_ascii_case(word))
}

struct Reader<'a> {
    includer: Includer<'a>,
    includes: usize,
    lines: Vec<Line>,
}

impl Reader<'_> {
    fn read(&mut self, file: Rc<str>, text: &str, skipped: usize) -> Result<()> {
        for (number, text) in (1..).zip(text.lines()).skip(skipped) {
            let line = Line::lex(&file, number, text)?;
            match &line.tokens[..] {
                [] => {}
                [first, ..] if self.lines.len() == MAX_LINES => {
                    return Err(line.error(first.column, format!("a script can have {MAX_LINES} lines")));
                }
                [include, Token { kind: Kind::Quoted(name), column }] if is_word(include, "%include") => {
                    self.includes += 1;
                    if self.includes > MAX_INCLUDES {
                        return Err(line.error(
                            *column,
                            format!("more than {MAX_INCLUDES} includes; does a file include itself?"),
                        ));
                    }
                    let bytes = (self.includer)(name).map_err(|cause| line.error(*column, cause))?;
                    self.read(name.as_str().into(), &text_of(&bytes), 0)?;
                }
                _ => self.lines.push(line),
            }
        }
        Ok(())
    }
}

/// The header, and the lines up to its end.
fn header_of(top: &Line, text: &str) -> Result<(Header, usize)> {
    let mut rules = text.lines().enumerate().filter(|(_, line)| line.trim() == "---").map(|(index, _)| index);
    let (start, end) = rules
        .next()
        .zip(rules.next())
        .ok_or_else(|| top.error(1, "a script begins with a header between two lines of ---"))?;
    for (number, line) in (1..).zip(text.lines().take(start)) {
        let line = Line::lex(&top.file, number, line)?;
        line.tokens
            .first()
            .map_or(Ok(()), |token| Err(line.error(token.column, "only comments can come before the header")))?;
    }
    let yaml = "\n".repeat(start + 1) + &text.lines().take(end).skip(start + 1).collect::<Vec<_>>().join("\n");
    let header = serde_norway::from_str::<Option<Header>>(&yaml).map_err(|error| {
        let (line, column) = error.location().map_or((start + 1, 1), |at| (at.line(), at.column()));
        let message = error.to_string();
        SourceError { line, ..top.error(column, message.split(" at line ").next().unwrap_or_default()) }
    })?;
    Ok((header.unwrap_or_default(), end + 1))
}

#[derive(Clone, Copy)]
enum Value {
    Integer(i64),
    Float(f32),
}

/// It goes over the lines twice. The first time, labels that are still to come are taken for anything.
struct Pass {
    symbols: HashMap<String, Value>,
    is_final: bool,
    text: Vec<u8>,
    work_size: usize,
    is_in_work: bool,
}

impl Pass {
    /// Terms with signs between them. Nothing, if one is a label that is not known yet.
    fn value(&self, line: &Line, tokens: &[Token], may_wait: bool) -> Result<Option<Value>> {
        let (mut sum, mut rest) = (Some(0i64), tokens);
        loop {
            let (sign, term, after) = match rest {
                [Token { kind: Kind::Mark(sign @ ('+' | '-')), .. }, term, after @ ..] => {
                    (if *sign == '-' { -1 } else { 1 }, term, after)
                }
                [term, after @ ..] if rest.len() == tokens.len() => (1, term, after),
                [extra, ..] => return Err(line.error(extra.column, "a comma or a sign is missing before this")),
                [] => return Err(line.error(line.tokens.last().map_or(1, |last| last.column), "an operand is missing")),
            };
            let value = match &term.kind {
                Kind::Integer(number) => Some(Value::Integer(*number)),
                Kind::Float(number) => Some(Value::Float(*number)),
                Kind::Name(name) if may_wait || self.symbols.contains_key(name) => self.symbols.get(name).copied(),
                Kind::Name(name) => return Err(line.error(term.column, format!("{name} is not defined"))),
                _ => return Err(line.error(term.column, "a number or a name should be here")),
            };
            sum = match value {
                Some(Value::Float(number)) if after.is_empty() && rest.len() == tokens.len() => {
                    return Ok(Some(Value::Float(sign as f32 * number)));
                }
                Some(Value::Float(_)) => return Err(line.error(term.column, "a float cannot be part of a sum")),
                Some(Value::Integer(number)) => sum.map(|sum| sum.saturating_add(number.saturating_mul(sign))),
                None => None,
            };
            if after.is_empty() {
                return Ok(sum.map(Value::Integer));
            }
            rest = after;
        }
    }

    /// Less `base`.
    fn integer(
        &self,
        line: &Line,
        tokens: &[Token],
        base: i64,
        range: std::ops::RangeInclusive<i64>,
        may_wait: bool,
    ) -> Result<i64> {
        match self.value(line, tokens, may_wait)? {
            None => Ok(0),
            Some(Value::Integer(number)) if range.contains(&number.saturating_sub(base)) => Ok(number - base),
            Some(Value::Integer(number)) => Err(line.error(
                tokens[0].column,
                format!("{number} is not from {} to {}", base + range.start(), base + range.end()),
            )),
            Some(Value::Float(_)) => {
                Err(line.error(tokens[0].column, "a whole number should be here; push.s pushes a float"))
            }
        }
    }

    fn define(&mut self, line: &Line, column: usize, name: &str, value: Value) -> Result<()> {
        let is_repeated = self.symbols.insert(name.into(), value).is_some() && !self.is_final;
        if is_repeated { Err(line.error(column, format!("{name} is defined twice"))) } else { Ok(()) }
    }

    /// The next word's.
    fn address(&mut self) -> i64 {
        self.text.resize(self.text.len().next_multiple_of(2), 0);
        self.text.len() as i64 / 2
    }

    fn instruction(&mut self, line: &Line, form: &Form, operands: &[&[Token]]) -> Result<()> {
        let (next, mut word, mut bytes) = (self.address() + i64::from(form.words()), form.word, Vec::new());
        for (&operand, tokens) in form.operands.iter().zip(operands) {
            let within = |base, low: i64, high: i64| self.integer(line, tokens, base, low..=high, !self.is_final);
            let cell = match operand {
                Operand::Float => match self.value(line, tokens, !self.is_final)? {
                    Some(Value::Float(number)) => number.to_bits().into(),
                    Some(Value::Integer(number)) => (number as f32).to_bits().into(),
                    None => 0,
                },
                Operand::Inline => within(0, 0, 1023)?,
                Operand::Integer => within(0, i32::MIN.into(), u32::MAX.into())?,
                Operand::Signed => within(0, i16::MIN.into(), i16::MAX.into())?,
                Operand::Unsigned | Operand::Work | Operand::Text => within(0, 0, u16::MAX.into())?,
                Operand::Near => within(next, i16::MIN.into(), i16::MAX.into())?,
                Operand::Far => within(next, i32::MIN.into(), i32::MAX.into())?,
            };
            word |= if operand == Operand::Inline { (cell as u16) << INLINE_SHIFT } else { 0 };
            bytes.extend(&cell.to_le_bytes()[..2 * operand.words() as usize]);
        }
        self.text.extend(word.to_le_bytes().into_iter().chain(bytes));
        Ok(())
    }

    fn data(&mut self, line: &Line, size: usize, operands: &[&[Token]]) -> Result<()> {
        if size == 2 {
            self.address();
        }
        for tokens in operands {
            if let ([Token { kind: Kind::Quoted(text), .. }], 1) = (tokens, size) {
                self.text.extend(text.as_bytes());
            } else {
                let number =
                    self.integer(line, tokens, 0, -(1 << (8 * size - 1))..=(1 << (8 * size)) - 1, !self.is_final)?;
                self.text.extend(&number.to_le_bytes()[..size]);
            }
        }
        Ok(())
    }

    fn statement(&mut self, line: &Line, tokens: &[Token]) -> Result<()> {
        let (name, column, rest) = match tokens {
            [] => return Ok(()),
            [_, equ, ..] if is_word(equ, "equ") => return Ok(()),
            [Token { kind: Kind::Name(label), column }, Token { kind: Kind::Mark(':'), .. }, rest @ ..]
                if tokens.len() == line.tokens.len() =>
            {
                let value = if self.is_in_work { self.work_size as i64 } else { self.address() };
                return self
                    .define(line, *column, label, Value::Integer(value))
                    .and_then(|()| self.statement(line, rest));
            }
            [Token { kind: Kind::Name(name), column }, rest @ ..] => (name.to_lowercase(), *column, rest),
            [other, ..] => return Err(line.error(other.column, "a label or an instruction should be here")),
        };
        let operands: Vec<&[Token]> =
            rest.split(|token| token.kind == Kind::Mark(',')).filter(|_| !rest.is_empty()).collect();
        match (name.as_str(), &operands[..]) {
            ("section", [[section]]) if is_word(section, ".text") || is_word(section, ".bss") => {
                self.is_in_work = is_word(section, ".bss")
            }
            ("section", _) => return Err(line.error(column, "the sections are .text and .bss")),
            ("resb" | "resw", [count]) => {
                let size = self.integer(line, count, 0, 0..=MAX_SIZE as i64, false)? as usize
                    * if name == "resw" { 2 } else { 1 };
                if self.is_in_work { self.work_size += size } else { self.text.resize(self.text.len() + size, 0) }
            }
            ("resb" | "resw" | "%include", _) => return Err(line.error(column, format!("{name} takes one operand"))),
            _ if self.is_in_work => return Err(line.error(column, "only resb and resw can be in .bss")),
            ("db" | "dw", _) => self.data(line, if name == "dw" { 2 } else { 1 }, &operands)?,
            _ => match Form::named(&name) {
                Some(form) if form.operands.len() == operands.len() => self.instruction(line, form, &operands)?,
                Some(form) => {
                    return Err(line.error(
                        column,
                        format!("{name} takes {}", ["no operand", "one operand", "two operands"][form.operands.len()]),
                    ));
                }
                None => return Err(line.error(column, format!("there is no instruction {name}"))),
            },
        }
        let is_too_large = (NAME_SIZE + self.text.len()).max(self.work_size) > MAX_SIZE;
        if is_too_large { Err(line.error(column, format!("a section can have {MAX_SIZE} bytes"))) } else { Ok(()) }
    }
}

/// `file` is the name that errors give to `source`.
pub fn assemble(file: &str, source: &[u8], includer: Includer) -> Result<Program> {
    let (top, text) = (Line { file: file.into(), number: 1, tokens: vec![] }, text_of(source));
    let (header, skipped) = header_of(&top, &text)?;
    let mut reader = Reader { includer, includes: 0, lines: vec![] };
    reader.read(top.file.clone(), &text, skipped)?;

    let mut pass = Pass { symbols: HashMap::new(), is_final: false, text: vec![], work_size: 0, is_in_work: false };
    for line in &reader.lines {
        if let [Token { kind: Kind::Name(name), column }, equ, rest @ ..] = &line.tokens[..]
            && is_word(equ, "equ")
            && let Some(value) = pass.value(line, rest, false)?
        {
            pass.define(line, *column, name, value)?;
        }
    }
    for is_final in [false, true] {
        pass = Pass {
            is_final,
            text: vec![0; 2 * first_address(header.triggers.len()) as usize],
            work_size: 0,
            is_in_work: false,
            ..pass
        };
        reader.lines.iter().try_for_each(|line| pass.statement(line, &line.tokens))?;
    }

    // The header's values have lost their places, so an error is put at the first mention.
    let at_mention = |mention: &str, message: String| {
        let mut lines = (1..).zip(text.lines().take(skipped));
        let found = lines.find_map(|(line, text)| Some((line, text[..text.find(mention)?].chars().count() + 1)));
        SourceError { line: found.map_or(1, |found| found.0), ..top.error(found.map_or(1, |found| found.1), message) }
    };
    if header.name.len() > NAME_SIZE || !header.name.is_ascii() {
        return Err(at_mention("Name", format!("a name has at most {NAME_SIZE} letters, in ASCII")));
    }
    let mut cells = vec![header.work_size.max(pass.work_size as u32), header.stack_size, header.temp_size];
    for HeaderTrigger { key, addr } in &header.triggers {
        let entry = Line::lex(&top.file, 1, addr)
            .and_then(|line| pass.integer(&line, &line.tokens, 0, 0..=u32::MAX.into(), false));
        let pair = [*key as u32, entry.map_err(|error| at_mention(addr, error.message))? as u32];
        if pair == [0, 0] || !(i32::MIN.into()..=u32::MAX.into()).contains(key) {
            return Err(at_mention("Key", "a key has 32 bits, and key 0 cannot have address 0".into()));
        }
        cells.extend(pair);
    }
    pass.text.as_chunks_mut().0.iter_mut().zip(cells).for_each(|(bytes, cell)| *bytes = cell.to_le_bytes());
    let file = [format!("{:\0<NAME_SIZE$}", header.name).into_bytes(), pass.text].concat();
    Program::parse(&file).map_err(|error| at_mention("Size", error.to_string()))
}
