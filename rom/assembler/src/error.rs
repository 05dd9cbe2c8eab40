//! Errors, each with the file and line that caused it.

use std::{fmt, sync::Arc};

/// A line of source.
#[derive(Clone, Debug)]
pub struct Location {
    pub file: Arc<str>,
    pub line: usize,
    /// For a line of a macro, the line that invoked it.
    pub invoked_at: Option<Arc<Location>>,
}

impl Location {
    pub(crate) fn error(&self, message: impl Into<String>) -> Error {
        Error { at: self.clone(), message: message.into() }
    }
}

impl fmt::Display for Location {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}:{}", self.file, self.line)?;
        self.invoked_at.as_ref().map_or(Ok(()), |caller| write!(out, " (from {caller})"))
    }
}

#[derive(Debug, thiserror::Error)]
#[error("{at}: {message}")]
pub struct Error {
    pub at: Location,
    pub message: String,
}

/// A result whose error has not been given its location yet.
pub(crate) type Outcome<T = ()> = Result<T, String>;
