//! Writes the program's files, and names the file in any error.

use std::{io, path::Path};

use anyhow::{Context, Result, ensure};
use nineisles_host::files;

pub fn writing(path: &Path, write: impl FnOnce(&Path) -> io::Result<()>) -> Result<()> {
    write(path).with_context(|| format!("cannot write {}", path.display()))
}

pub fn write_file(path: &Path, bytes: &[u8]) -> Result<()> {
    writing(path, |path| files::write_atomically(path, bytes))
}

/// Writes what was made from `input`, and never over it.
pub fn write_converted(input: &Path, out: &Path, bytes: &[u8]) -> Result<()> {
    ensure!(out.canonicalize().ok() != input.canonicalize().ok(), "that would overwrite {}", input.display());
    write_file(out, bytes)
}
