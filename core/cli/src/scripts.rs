//! `nineisles scripts`

use std::{
    io::{BufWriter, Write, stdout},
    path::PathBuf,
};

use anyhow::{Context, Result, ensure};
use nineisles_gameboy::{Address, Symbols};
use nineisles_host::files;
use nineisles_mapscript::{Book, Listing, Pointer, check_sum};
use nineisles_voyage::CARTRIDGE;

use crate::games::read_rom;

const FAILURES_SHOWN: usize = 20;

/// Disassemble the map scripts of Nine Isles, or of Pokemon Gold or Silver
#[derive(clap::Args)]
pub struct Scripts {
    /// A ROM. Labels come from a .sym file beside it. Without one, the Nine Isles cartridge is read
    rom: Option<PathBuf>,
    /// Print only the counts, as JSON
    #[arg(long)]
    summary: bool,
}

impl Scripts {
    pub fn run(self) -> Result<()> {
        let name = self.rom.as_ref().map_or("the cartridge".into(), |path| path.display().to_string());
        let rom = self.rom.as_deref().map_or(Ok(CARTRIDGE.rom.into()), read_rom)?;
        let refusal = || format!("cannot read the scripts of {name}");
        let book = Book::read(&rom).with_context(refusal)?;

        let mut out = BufWriter::new(stdout());
        if self.summary {
            writeln!(out, "{}", serde_json::to_string(&book.summary())?)?;
        } else {
            let symbols = match &self.rom {
                Some(path) if rom != CARTRIDGE.rom => files::symbols_beside(path)?,
                _ => Symbols::parse(CARTRIDGE.symbols),
            };
            let labels = symbols.by_address();
            let address = |at: Pointer| Address { bank: Some(at.bank.into()), offset: at.address };
            let names = |at| labels.get(&address(at)).map(|label| label.to_string());
            write!(out, "{}", Listing { book: &book, names: &names })?;
        }
        out.flush()?;

        book.failures.iter().take(FAILURES_SHOWN).for_each(|failure| eprintln!("{failure}"));
        check_sum(&rom).with_context(refusal)?;
        ensure!(book.failure_count == 0, "{name} has {} places that do not decode", book.failure_count);
        Ok(())
    }
}
