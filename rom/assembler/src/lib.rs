//! An assembler and linker for the subset of RGBDS 1.0 that the cartridge is written in.
//!
//! Whatever it accepts comes out byte for byte as `rgbasm`, `rgblink -p 0xFF` and `rgbfix -v -p 0xFF` make it.

mod assembler;
mod charmap;
mod data;
mod error;
mod expression;
mod header;
mod instruction;
mod lexer;
mod link;
mod parser;
mod report;
mod section;
mod source;

use std::{collections::HashMap, path::PathBuf};

pub use error::{Error, Location};
pub use link::{Image, Layout, Symbol};

/// An assembled program whose sections have no addresses yet.
#[derive(Default)]
pub struct Object {
    sections: Vec<section::Section>,
    labels: section::Labels,
    assertions: Vec<section::Assertion>,
    constants: HashMap<String, i32>,
    exports: Vec<(String, i32)>,
}

impl Object {
    /// Assembles `file`. It and all that it includes are looked up in `folders`, in order.
    pub fn from_file(file: &str, folders: &[PathBuf]) -> Result<Self, Error> {
        Self::from_text(&format!("INCLUDE \"{file}\""), folders)
    }

    /// Assembles a program held in memory.
    pub fn from_text(text: &str, folders: &[PathBuf]) -> Result<Self, Error> {
        assembler::Assembler::new(folders).assemble(text)
    }

    /// The constants named by `EXPORT`, in the order of the source.
    pub fn exported_constants(&self) -> &[(String, i32)] {
        &self.exports
    }
}

/// Assembles and links a small program held in memory.
pub fn build(text: &str) -> Result<Image, Error> {
    Object::from_text(text, &[])?.link(Layout::Packed)
}
