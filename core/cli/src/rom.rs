//! `nineisles rom`

use std::{
    io::{Write, stdout},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use nineisles_voyage::CARTRIDGE;

use crate::output::write_file;

/// Write the cartridge, for a flash cart, an FPGA handheld or another emulator
#[derive(clap::Args)]
pub struct Rom {
    /// The ROM to write, such as nineisles.gb. Its labels go beside it, in a .sym file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// Also print how full each bank is
    #[arg(long)]
    banks: bool,
}

impl Rom {
    pub fn run(self) -> Result<()> {
        let is_symbol_file = self.out.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("sym"));
        ensure!(!is_symbol_file, "the labels would overwrite {}; give the ROM the ending .gb", self.out.display());
        let symbols = self.out.with_extension("sym");
        write_file(&self.out, CARTRIDGE.rom)?;
        write_file(&symbols, CARTRIDGE.symbols.as_bytes())?;
        let report = if self.banks { CARTRIDGE.usage } else { "" };
        Ok(writeln!(stdout(), "{report}Wrote {} and {}", self.out.display(), symbols.display())?)
    }
}
