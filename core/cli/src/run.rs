//! `nineisles run`

use std::{
    io::{Write, stdout},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use clap::builder::PossibleValuesParser;
use nineisles_gameboy::{Buttons, Config, MAX_ROM_SIZE};
use nineisles_runtime::{Game, Report, files, settings};
use nineisles_voyage::{CARTRIDGE, Seed, helm::Helm};

use crate::writing;

/// Run a game without a screen
#[derive(clap::Args)]
pub struct Run {
    /// A Game Boy ROM. Without one, Nine Isles runs
    rom: Option<PathBuf>,
    /// How many frames to run, at about 60 to a second
    #[arg(long, value_name = "N")]
    frames: u64,
    /// Set sail on this seed first. The frames and the mods start at the pier
    #[arg(long, value_name = "S")]
    seed: Option<Seed>,
    /// A Lua mod. What it prints goes to standard output
    #[arg(long = "mod", value_name = "FILE")]
    mods: Vec<PathBuf>,
    /// Write the last frame here
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
    /// The console to emulate
    #[arg(long, ignore_case = true, default_value = settings::MODEL.choices[0].0,
        value_parser = PossibleValuesParser::new(settings::MODEL.choices.iter().map(|choice| choice.0)))]
    model: String,
}

/// Starts the ROM at `path`, or without one Nine Isles.
pub fn open(path: Option<&Path>, config: Config) -> Result<Game> {
    let Some(path) = path else { return Ok(Game::new(None, config)?) };
    let rom = files::read_up_to(path, MAX_ROM_SIZE).with_context(|| format!("cannot read {}", path.display()))?;
    Game::new(Some(&rom), config).with_context(|| format!("cannot run {}", path.display()))
}

/// Prints what the mods have to say, and returns how many have failed.
fn pass_on_reports(game: &mut Game) -> Result<usize> {
    let mut failures = 0;
    for report in game.take_reports() {
        match report {
            Report::Printed(line) => writeln!(stdout(), "{line}")?,
            Report::ModFailed(cause) => {
                eprintln!("{cause}");
                failures += 1;
            }
        }
    }
    Ok(failures)
}

impl Run {
    pub fn run(self) -> Result<()> {
        let config =
            settings::config(|setting| (setting.key == settings::MODEL.key).then(|| self.model.to_lowercase()));
        let mut game = open(self.rom.as_deref(), config)?;
        if let Some(seed) = self.seed {
            ensure!(
                game.is_nine_isles(),
                "--seed needs this version of the Nine Isles cartridge, and the ROM is another"
            );
            Helm::new(&mut *game.machine(), &CARTRIDGE).set_sail(seed)?;
        }
        self.mods.iter().for_each(|path| game.load_mod(path));
        let mut failures = pass_on_reports(&mut game)?;
        for _ in 0..self.frames {
            game.run_frame(Buttons::NONE);
            failures += pass_on_reports(&mut game)?;
        }
        if let Some(path) = &self.screenshot {
            writing(path, |path| files::write_screenshot(path, game.machine().picture()))?;
        }
        ensure!(failures == 0, "{failures} of {} mods failed", self.mods.len());
        Ok(())
    }
}
