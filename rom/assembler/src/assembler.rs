//! Runs the source from top to bottom: includes, macros, conditions, loops and symbols.

use std::{collections::HashMap, fs, path::PathBuf, rc::Rc, sync::Arc};

use crate::{
    charmap::Charmaps,
    error::{Error, Location, Outcome},
    expression::{Addresses, Position},
    lexer::split_name,
    object::Object,
    parser::{Parser, Scope},
    section::{Assertion, find_label},
    source::{self, Line, split_block},
};

pub const NO_SECTION: &str = "this needs a SECTION before it";
const MAX_NESTING: usize = 64;
/// A step is a line or a turn of a loop, or this many bytes of a long line.
const BYTES_PER_STEP: usize = 128;

struct Constant {
    value: i32,
    is_variable: bool,
}

/// The macro being expanded, or the top level.
#[derive(Default)]
struct Invocation {
    arguments: Vec<String>,
    at: Option<Arc<Location>>,
}

pub struct Assembler<'a> {
    pub object: Object,
    pub charmaps: Charmaps,
    /// Where the next byte goes.
    pub position: Option<Position>,
    folders: &'a [PathBuf],
    constants: HashMap<String, Constant>,
    macros: HashMap<String, Rc<[Line]>>,
    invocation: Invocation,
    /// The label that local labels belong to.
    pub scope: Option<String>,
    /// The counter of `RB` and `RW`.
    struct_offset: i32,
    nesting: usize,
    steps: usize,
    max_steps: usize,
}

impl<'a> Assembler<'a> {
    pub fn new(folders: &'a [PathBuf], max_steps: usize) -> Self {
        Assembler {
            object: Object::default(),
            charmaps: Charmaps::default(),
            position: None,
            folders,
            constants: HashMap::new(),
            macros: HashMap::new(),
            invocation: Invocation::default(),
            scope: None,
            struct_offset: 0,
            nesting: 0,
            steps: 0,
            max_steps,
        }
    }

    pub fn assemble(mut self, files: &[(&str, &str)]) -> Result<Object, Error> {
        files.iter().try_for_each(|(name, text)| self.run(&source::lines(name, text), 0))?;
        (self.object.macros, self.object.charmaps) = (self.macros, self.charmaps);
        let constants = self.constants.into_iter().filter(|(_, constant)| !constant.is_variable);
        Ok(Object { constants: constants.map(|(name, constant)| (name, constant.value)).collect(), ..self.object })
    }

    /// `expansion` makes `\@` unique. A conditional block shares that of the lines around it.
    fn run(&mut self, mut lines: &[Line], expansion: usize) -> Result<(), Error> {
        while let [line, rest @ ..] = lines {
            let at = self.locate(line);
            let text = source::substitute(&line.text, &self.invocation.arguments, expansion);
            let text = text.map_err(|cause| at.error(cause))?;
            self.steps += text.len() / BYTES_PER_STEP;
            lines = self.statement(&text, rest, &at, expansion)?;
        }
        Ok(())
    }

    fn run_nested(&mut self, lines: &[Line], at: &Location, expansion: Option<usize>) -> Result<(), Error> {
        self.steps += lines.len() + 1;
        if self.nesting == MAX_NESTING {
            return Err(at.error(format!("blocks, macros and includes nest at most {MAX_NESTING} deep")));
        } else if self.steps > self.max_steps {
            return Err(at.error(format!("the source expands to more than {} lines", self.max_steps)));
        }
        self.nesting += 1;
        self.run(lines, expansion.unwrap_or(self.steps))?;
        self.nesting -= 1;
        Ok(())
    }

    fn locate(&self, line: &Line) -> Location {
        Location { file: line.file.clone(), line: line.number, invoked_at: self.invocation.at.clone() }
    }

    /// Runs one line, and the block that it opens. Returns the lines that follow.
    fn statement<'l>(
        &mut self,
        text: &str,
        rest: &'l [Line],
        at: &Location,
        expansion: usize,
    ) -> Result<&'l [Line], Error> {
        let located = |cause: String| at.error(cause);
        let (word, operands) = split_name(self.take_label(text).map_err(located)?.trim_start());
        if let Some(body) = self.macros.get(word).cloned() {
            let inner = Invocation { arguments: source::split_arguments(operands), at: Some(Arc::new(at.clone())) };
            let outer = std::mem::replace(&mut self.invocation, inner);
            self.run_nested(&body, at, None)?;
            self.invocation = outer;
            return Ok(rest);
        }
        let parser = &mut Parser::new(operands).map_err(located)?;
        let mut following = rest;
        match word.to_ascii_uppercase().as_str() {
            "" => {}
            "IF" => following = self.conditional(parser, rest, at, expansion)?,
            keyword @ ("REPT" | "FOR") => {
                let (variable, range) = self.loop_header(keyword, parser).map_err(located)?;
                let [body, end] = split_block(rest, &["ENDR"], at)?;
                for value in range.clone().chain([range.end.max(range.start)]) {
                    variable.as_ref().map_or(Ok(()), |name| self.define(name, value, true)).map_err(located)?;
                    if range.contains(&value) {
                        self.run_nested(body, at, None)?;
                    }
                }
                following = &end[1..];
            }
            "MACRO" => {
                let name = parser.name().and_then(|name| self.check_unused(&name).map(|()| name)).map_err(located)?;
                let [body, end] = split_block(rest, &["ENDM"], at)?;
                self.macros.insert(name, body.into());
                following = &end[1..];
            }
            "INCLUDE" => {
                let file = parser.text().map_err(located)?;
                let text = self.read(&file, fs::read_to_string).map_err(located)?;
                self.run_nested(&source::lines(&file, &text), at, None)?;
            }
            keyword => self.directive(word, keyword, parser, at).map_err(located)?,
        }
        parser.finish().map_err(located)?;
        Ok(following)
    }

    fn conditional<'l>(
        &mut self,
        parser: &mut Parser,
        rest: &'l [Line],
        at: &Location,
        expansion: usize,
    ) -> Result<&'l [Line], Error> {
        let holds = parser.constant(self).map_err(|cause| at.error(cause))? != 0;
        let [then, mut end] = split_block(rest, &["ENDC", "ELSE"], at)?;
        let mut otherwise = &[][..];
        if end[0].keyword() == "ELSE" {
            [otherwise, end] = split_block(&end[1..], &["ENDC"], at)?;
        }
        self.run_nested(if holds { then } else { otherwise }, at, Some(expansion))?;
        Ok(&end[1..])
    }

    fn loop_header(&self, keyword: &str, parser: &mut Parser) -> Outcome<(Option<String>, std::ops::Range<i32>)> {
        if keyword == "REPT" {
            return Ok((None, 0..parser.constant(self)?));
        }
        let variable = parser.name()?;
        parser.expect(",")?;
        let first = parser.constant(self)?;
        Ok((Some(variable), if parser.accept(",") { first..parser.constant(self)? } else { 0..first }))
    }

    fn directive(&mut self, word: &str, keyword: &str, parser: &mut Parser, at: &Location) -> Outcome {
        match keyword {
            "DEF" => self.definition(parser).map(drop)?,
            "EXPORT" => {
                parser.expect("DEF")?;
                let constant = self.definition(parser)?;
                self.object.exports.push(constant);
            }
            "RSRESET" => self.struct_offset = 0,
            "SHIFT" if self.invocation.arguments.is_empty() => return Err("there is no argument to shift".into()),
            "SHIFT" => drop(self.invocation.arguments.remove(0)),
            "ASSERT" => {
                let condition = parser.expression(self)?;
                let reason = if parser.accept(",") { format!(": {}", parser.text()?) } else { String::new() };
                let message = format!("assertion failed{reason}");
                self.object.assertions.push(Assertion { at: at.clone(), condition, message });
            }
            "CHARMAP" => self.charmap_entry(parser)?,
            "NEWCHARMAP" => self.charmaps.create(parser.name()?)?,
            "SETCHARMAP" => self.charmaps.select(&parser.name()?)?,
            "SECTION" => self.section(parser, at)?,
            "DB" | "DW" | "DS" | "INCBIN" => self.data(keyword, parser, at)?,
            _ => self.instruction(word, parser, at)?,
        }
        Ok(())
    }

    fn definition(&mut self, parser: &mut Parser) -> Outcome<(String, i32)> {
        let name = parser.name()?;
        let operator = parser.accept_any(&["EQU", "=", "+=", "RB", "RW"]).ok_or("expected EQU, =, +=, RB or RW")?;
        let operand = if operator.starts_with('R') && parser.peek().is_none() { 1 } else { parser.constant(self)? };
        let value = match operator {
            "+=" => self.constant(&name).ok_or_else(|| format!("`{name}` is not defined"))?.wrapping_add(operand),
            "RB" | "RW" => {
                let next = self.struct_offset.wrapping_add(operand.wrapping_mul(if operator == "RW" { 2 } else { 1 }));
                std::mem::replace(&mut self.struct_offset, next)
            }
            _ => operand,
        };
        self.define(&name, value, operator.ends_with('='))?;
        Ok((name, value))
    }

    fn define(&mut self, name: &str, value: i32, is_variable: bool) -> Outcome {
        if !(is_variable && self.constants.get(name).is_some_and(|old| old.is_variable)) {
            self.check_unused(name)?;
        }
        self.constants.insert(name.into(), Constant { value, is_variable });
        Ok(())
    }

    fn check_unused(&self, name: &str) -> Outcome {
        if self.is_defined(name) { Err(format!("`{name}` is already defined")) } else { Ok(()) }
    }

    /// Defines the label that `text` starts with, if any, and returns the rest.
    fn take_label<'t>(&mut self, text: &'t str) -> Outcome<&'t str> {
        let (name, rest) = split_name(text);
        if name.is_empty() || !rest.starts_with(':') && !name.starts_with('.') {
            return Ok(text);
        }
        let label = self.qualify(name)?;
        self.check_unused(&label)?;
        self.object.labels.insert(label, self.here()?);
        if !name.contains('.') {
            self.scope = Some(name.into());
        }
        Ok(rest.trim_start_matches(':'))
    }

    pub fn read<T>(&self, file: &str, read: fn(PathBuf) -> std::io::Result<T>) -> Outcome<T> {
        let path = self.folders.iter().map(|folder| folder.join(file)).find(|path| path.is_file());
        read(path.ok_or_else(|| format!("cannot find \"{file}\""))?)
            .map_err(|cause| format!("cannot read \"{file}\": {cause}"))
    }
}

impl Scope for Assembler<'_> {
    fn is_defined(&self, name: &str) -> bool {
        self.constants.contains_key(name) || self.macros.contains_key(name) || self.object.labels.contains_key(name)
    }

    fn qualify(&self, name: &str) -> Outcome<String> {
        match &self.scope {
            _ if !name.starts_with('.') => Ok(name.into()),
            Some(scope) => Ok(format!("{scope}{name}")),
            None => Err(format!("the local label `{name}` follows no label")),
        }
    }

    fn constant(&self, name: &str) -> Option<i32> {
        match name {
            "_NARG" => Some(self.invocation.arguments.len() as i32),
            _ => self.constants.get(name).map(|constant| constant.value),
        }
    }

    fn here(&self) -> Outcome<Position> {
        Ok(self.position.ok_or(NO_SECTION)?)
    }

    fn charmaps(&self) -> &Charmaps {
        &self.charmaps
    }
}

impl Addresses for Assembler<'_> {
    fn position(&self, label: &str) -> Outcome<Position> {
        find_label(&self.object.labels, label)
    }

    fn origin(&self, section: usize) -> Option<u16> {
        self.object.sections[section].origin
    }

    fn bank(&self, section: usize) -> Option<u16> {
        self.object.sections[section].bank
    }
}
