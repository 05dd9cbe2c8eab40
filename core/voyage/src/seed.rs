//! The 32 bits that a world grows from.

use std::{fmt, str::FromStr};

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Seed(pub u32);

impl serde::Serialize for Seed {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_str(self)
    }
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SeedError {
    #[error("a seed is eight hex digits, and {0:?} is not a hex digit")]
    NotHex(char),
    #[error("a seed is eight hex digits, and this has {0}")]
    Length(usize),
}

impl FromStr for Seed {
    type Err = SeedError;

    /// Accepts either letter case, a `0x` or `$` in front, and spaces and dashes anywhere.
    fn from_str(text: &str) -> Result<Self, SeedError> {
        let text: String = text.chars().filter(|&c| !c.is_whitespace() && c != '-').collect();
        let digits = ["0x", "0X", "$"].iter().find_map(|prefix| text.strip_prefix(prefix)).unwrap_or(&text);
        let value =
            digits.chars().try_fold(0, |value, c| Ok(value << 4 | c.to_digit(16).ok_or(SeedError::NotHex(c))?))?;
        if digits.len() == 8 { Ok(Seed(value)) } else { Err(SeedError::Length(digits.len())) }
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{:08X}", self.0)
    }
}
