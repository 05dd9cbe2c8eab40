//! Lua's patterns, matched with every step counted. Lua's own matcher cannot be interrupted.

use mlua::{Error, Result};

use crate::meter::Meter;

const MAX_CAPTURES: usize = 32;
const MAX_DEPTH: usize = 200;
/// A step of matching is cheaper than an instruction.
const STEPS_PER_CHARGE: u32 = 1024;
const CHARGE: u64 = 512;

#[derive(Clone, Copy, PartialEq)]
pub enum Capture {
    Open(usize),
    Span(usize, usize),
    Position(usize),
}

pub struct Matcher<'a> {
    text: &'a [u8],
    pattern: &'a [u8],
    pub captures: Vec<Capture>,
    meter: &'a Meter,
    steps: u32,
}

fn malformed<T>(cause: &str) -> Result<T> {
    Err(Error::runtime(format!("malformed pattern ({cause})")))
}

fn is_in_class(byte: u8, class: u8) -> bool {
    let is_in = match class.to_ascii_lowercase() {
        b'a' => byte.is_ascii_alphabetic(),
        b'c' => byte.is_ascii_control(),
        b'd' => byte.is_ascii_digit(),
        b'g' => byte.is_ascii_graphic(),
        b'l' => byte.is_ascii_lowercase(),
        b'p' => byte.is_ascii_punctuation(),
        b's' => byte.is_ascii_whitespace() || byte == 0x0B,
        b'u' => byte.is_ascii_uppercase(),
        b'w' => byte.is_ascii_alphanumeric(),
        b'x' => byte.is_ascii_hexdigit(),
        _ => return byte == class,
    };
    is_in != class.is_ascii_uppercase()
}

/// `item` is one whole single-character item: a byte, a dot, a class or a set.
fn accepts(item: &[u8], byte: u8) -> bool {
    let (mut members, is_negated) = match item {
        [b'.'] => return true,
        [b'%', class] => return is_in_class(byte, *class),
        [b'[', b'^', members @ .., _] => (members, true),
        [b'[', members @ .., _] => (members, false),
        _ => return item[0] == byte,
    };
    loop {
        let is_in;
        (is_in, members) = match members {
            [] => return is_negated,
            [b'%', class, rest @ ..] => (is_in_class(byte, *class), rest),
            [low, b'-', high, rest @ ..] => ((*low..=*high).contains(&byte), rest),
            [member, rest @ ..] => (*member == byte, rest),
        };
        if is_in {
            return !is_negated;
        }
    }
}

impl<'a> Matcher<'a> {
    pub fn new(text: &'a [u8], pattern: &'a [u8], meter: &'a Meter) -> Self {
        Matcher { text, pattern, captures: vec![], meter, steps: 0 }
    }

    fn count(&mut self, steps: usize) -> Result<()> {
        self.steps += steps as u32;
        let charges = u64::from(self.steps / STEPS_PER_CHARGE);
        self.steps %= STEPS_PER_CHARGE;
        if charges > 0 { self.meter.spend(charges * CHARGE) } else { Ok(()) }
    }

    /// The single-character item at `at` in the pattern.
    fn item(&self, at: usize) -> Result<&'a [u8]> {
        let rest = &self.pattern[at..];
        match rest {
            [b'%'] => malformed("ends with '%'"),
            [b'%', ..] => Ok(&rest[..2]),
            [b'[', ..] => {
                // The first member may be a `]`.
                let mut end = 1 + usize::from(rest.get(1) == Some(&b'^'));
                loop {
                    end += 1 + usize::from(rest.get(end) == Some(&b'%'));
                    match rest.get(end) {
                        Some(b']') => return Ok(&rest[..=end]),
                        Some(_) => {}
                        None => return malformed("missing ']'"),
                    }
                }
            }
            _ => Ok(&rest[..1]),
        }
    }

    fn takes(&mut self, item: &[u8], at: usize) -> Result<bool> {
        self.count(item.len())?;
        Ok(self.text.get(at).is_some_and(|&byte| accepts(item, byte)))
    }

    /// Where a match of the pattern from `from`, with the text from `at`, ends.
    fn follow(&mut self, mut at: usize, mut from: usize, depth: usize) -> Result<Option<usize>> {
        if depth > MAX_DEPTH {
            return Err(Error::runtime("pattern too complex"));
        }
        loop {
            self.count(1)?;
            (at, from) = match self.pattern[from..] {
                [] => return Ok(Some(at)),
                [b'$'] => return Ok((at == self.text.len()).then_some(at)),
                [b'(', b')', ..] => {
                    return self.with_capture(self.captures.len(), Capture::Position(at), at, from + 2, depth);
                }
                [b'(', ..] => return self.with_capture(self.captures.len(), Capture::Open(at), at, from + 1, depth),
                [b')', ..] => {
                    let mut open = self.captures.iter().enumerate().rev();
                    let found =
                        open.find_map(
                            |(index, capture)| {
                                if let Capture::Open(start) = capture { Some((index, *start)) } else { None }
                            },
                        );
                    let (index, start) = found.ok_or_else(|| Error::runtime("invalid pattern capture"))?;
                    return self.with_capture(index, Capture::Span(start, at), at, from + 1, depth);
                }
                [b'%', b'b', open, close, ..] => match self.balanced(at, open, close)? {
                    Some(end) => (end, from + 4),
                    None => return Ok(None),
                },
                [b'%', b'b', ..] => return malformed("missing arguments to '%b'"),
                [b'%', b'f', b'[', ..] => {
                    let (set, byte) = (self.item(from + 2)?, |at: usize| self.text.get(at).copied().unwrap_or(0));
                    let is_frontier = !accepts(set, byte(at.wrapping_sub(1))) && accepts(set, byte(at));
                    self.count(set.len())?;
                    if !is_frontier {
                        return Ok(None);
                    }
                    (at, from + 2 + set.len())
                }
                [b'%', b'f', ..] => return Err(Error::runtime("missing '[' after '%f' in pattern")),
                [b'%', digit @ b'0'..=b'9', ..] => {
                    let earlier = match self.captures.get(usize::from(digit).wrapping_sub(b'1'.into())) {
                        Some(&Capture::Span(start, end)) => &self.text[start..end],
                        Some(Capture::Position(_)) => return Ok(None),
                        _ => {
                            return Err(Error::runtime(format!(
                                "invalid capture index %{} in pattern",
                                char::from(digit)
                            )));
                        }
                    };
                    self.count(earlier.len() / 16)?;
                    if !self.text[at..].starts_with(earlier) {
                        return Ok(None);
                    }
                    (at + earlier.len(), from + 2)
                }
                _ => {
                    let item = self.item(from)?;
                    let (after, is_taken) = (from + item.len(), self.takes(item, at)?);
                    match self.pattern.get(after) {
                        Some(b'*' | b'?' | b'-') if !is_taken => (at, after + 1),
                        _ if !is_taken => return Ok(None),
                        Some(&kind @ (b'*' | b'+' | b'?' | b'-')) => {
                            return self.repeated(item, kind, at, after + 1, depth);
                        }
                        _ => (at + 1, after),
                    }
                }
            };
        }
    }

    fn with_capture(
        &mut self,
        index: usize,
        capture: Capture,
        at: usize,
        from: usize,
        depth: usize,
    ) -> Result<Option<usize>> {
        let old = match self.captures.get_mut(index) {
            Some(old) => Some(std::mem::replace(old, capture)),
            None if index == MAX_CAPTURES => return Err(Error::runtime("too many captures")),
            None => {
                self.captures.push(capture);
                None
            }
        };
        let end = self.follow(at, from, depth + 1)?;
        match (end, old) {
            (None, Some(old)) => self.captures[index] = old,
            (None, None) => self.captures.truncate(index),
            _ => {}
        }
        Ok(end)
    }

    /// `item` is known to take the byte at `at`.
    fn repeated(&mut self, item: &[u8], kind: u8, at: usize, rest: usize, depth: usize) -> Result<Option<usize>> {
        let mut end = at + usize::from(kind != b'-');
        while matches!(kind, b'*' | b'+') && self.takes(item, end)? {
            end += 1;
        }
        loop {
            if let found @ Some(_) = self.follow(end, rest, depth + 1)? {
                return Ok(found);
            }
            match kind {
                b'-' if self.takes(item, end)? => end += 1,
                b'*' | b'?' | b'+' if end > at + usize::from(kind == b'+') => end -= 1,
                _ => return Ok(None),
            }
        }
    }

    fn balanced(&mut self, at: usize, open: u8, close: u8) -> Result<Option<usize>> {
        let Some(inside) = self.text[at..].strip_prefix(&[open]) else { return Ok(None) };
        let mut depth = 1;
        let length = inside.iter().position(|&byte| {
            depth += if byte == close { -1 } else { i32::from(byte == open) };
            depth == 0
        });
        self.count(length.unwrap_or(inside.len()))?;
        Ok(length.map(|length| at + length + 2))
    }

    /// The span of the first match from `start` on that does not end at `not_ending_at`.
    pub fn find(
        &mut self,
        start: usize,
        may_anchor: bool,
        not_ending_at: Option<usize>,
    ) -> Result<Option<(usize, usize)>> {
        let is_anchored = may_anchor && self.pattern.starts_with(b"^");
        for at in start..=if is_anchored { start } else { self.text.len() } {
            self.captures.clear();
            if let Some(end) = self.follow(at, is_anchored.into(), 0)?.filter(|&end| Some(end) != not_ending_at) {
                let is_closed = !self.captures.iter().any(|capture| matches!(capture, Capture::Open(_)));
                return is_closed.then_some(Some((at, end))).ok_or_else(|| Error::runtime("unfinished capture"));
            }
        }
        Ok(None)
    }

    /// The span of the first place from `start` on where the pattern stands as plain text.
    pub fn find_plain(&mut self, start: usize) -> Result<Option<(usize, usize)>> {
        for at in start..=self.text.len() {
            let common = self.text[at..].iter().zip(self.pattern).take_while(|(a, b)| a == b).count();
            if common == self.pattern.len() {
                return self.count(common).map(|()| Some((at, at + common)));
            }
            self.count(1 + common)?;
        }
        Ok(None)
    }
}
