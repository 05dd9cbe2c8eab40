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
mod object;
mod parser;
mod report;
mod section;
mod source;

use std::path::PathBuf;

pub use error::{Error, Location};
pub use link::{Image, Layout, Symbol};
pub use object::Object;

/// Lines and turns of loops. The cartridge needs under a tenth of it.
const MAX_STEPS: usize = 5_000_000;

impl Object {
    /// Assembles `file`. It and all that it includes are looked up in `folders`, in order.
    pub fn from_file(file: &str, folders: &[PathBuf]) -> Result<Self, Error> {
        Self::from_text(&format!("INCLUDE \"{file}\""), folders)
    }

    /// Assembles a program held in memory.
    pub fn from_text(text: &str, folders: &[PathBuf]) -> Result<Self, Error> {
        assembler::Assembler::new(folders, MAX_STEPS).assemble(&[("<source>", text)])
    }

    /// Assembles named texts one after another. They can include no file, and expand to at most `max_lines`.
    pub fn from_texts(texts: &[(&str, &str)], max_lines: usize) -> Result<Self, Error> {
        assembler::Assembler::new(&[], max_lines).assemble(texts)
    }

    /// Source text that defines this program's constants and character maps, and the macros of the files that `is_wanted`.
    pub fn interface(&self, is_wanted: impl Fn(&str) -> bool) -> String {
        let mut macros: Vec<_> =
            self.macros.iter().filter(|(_, body)| body.iter().any(|line| is_wanted(&line.file))).collect();
        macros.sort_by_key(|entry| entry.0);
        let mut constants: Vec<_> = self.constants.iter().collect();
        constants.sort();
        let mut source: String = constants.iter().map(|(name, value)| format!("DEF {name} EQU {value}\n")).collect();
        for (name, body) in macros {
            source += &format!(
                "MACRO {name}\n{}ENDM\n",
                body.iter().map(|line| line.text.clone() + "\n").collect::<String>()
            );
        }
        source + &self.charmaps.source()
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
