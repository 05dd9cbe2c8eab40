//! `nineisles run`

use std::{
    io::{Write, stdout},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use clap::builder::PossibleValuesParser;
use indicatif::ProgressBar;
use nineisles_gameboy::{Buttons, Config, MAX_ROM_SIZE, Picture};
use nineisles_runtime::{Game, Places, Report, files, settings};
use nineisles_voyage::{CARTRIDGE, Seed, helm::Helm};

use crate::{play, replay, writing};

/// Run a game without a screen, or verify a replay
#[derive(clap::Args)]
pub struct Run {
    /// A Game Boy ROM. Without one, Nine Isles runs
    rom: Option<PathBuf>,
    /// How many frames to run, at about 60 to a second. A replay always runs to its end, and this picks the screenshot
    #[arg(long, value_name = "N", required_unless_present = "replay")]
    frames: Option<u64>,
    /// Set sail on this seed first. The frames and the mods start at the pier
    #[arg(long, value_name = "S")]
    seed: Option<Seed>,
    /// A Lua mod. What it prints goes to standard output
    #[arg(long = "mod", value_name = "FILE")]
    mods: Vec<PathBuf>,
    /// Play a timed run again, with the cartridge, model and mods that it carries, and check it to the frame
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "mods", "check_rollback", "saves", "model"])]
    replay: Option<PathBuf>,
    /// Run each frame twice, and name the mod that does otherwise the second time
    #[arg(long)]
    check_rollback: bool,
    /// The saves folder, for the mods' storage and slots. The default is that of `nineisles play`
    #[arg(long, value_name = "FOLDER")]
    saves: Option<PathBuf>,
    /// Write the last frame here
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
    /// The console to emulate
    #[arg(long, ignore_case = true, default_value = settings::MODEL.choices[0].0,
        value_parser = PossibleValuesParser::new(settings::MODEL.choices.iter().map(|choice| choice.0)))]
    model: String,
}

fn read_rom(path: &Path) -> Result<Vec<u8>> {
    files::read_up_to(path, MAX_ROM_SIZE).with_context(|| format!("cannot read {}", path.display()))
}

/// Starts the ROM at `path`, or without one Nine Isles.
pub fn open(path: Option<&Path>, config: Config) -> Result<Game> {
    let Some(path) = path else { return Ok(Game::new(None, config)?) };
    let rom = read_rom(path)?;
    let mut game = Game::new(Some(&rom), config).with_context(|| format!("cannot run {}", path.display()))?;
    game.set_symbols(files::symbols_of(&rom, Some(path))?);
    Ok(game)
}

/// Prints what the mods have to say, and returns how many things have failed.
pub fn pass_on_reports(game: &mut Game) -> Result<usize> {
    let mut failures = 0;
    for report in game.take_reports() {
        match report {
            Report::Printed(line) => writeln!(stdout(), "{line}")?,
            Report::News(news) => eprintln!("{news}"),
            Report::ModFailed(cause) | Report::Problem(cause) => {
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
        let Some(path) = &self.replay else { return self.run_mods(config) };
        let rom = self.rom.as_deref().map(read_rom).transpose()?;
        self.photograph(&*replay::verify(path, rom.as_deref(), config, self.frames)?)
    }

    fn photograph(&self, picture: &Picture) -> Result<()> {
        self.screenshot.iter().try_for_each(|path| writing(path, |path| files::write_screenshot(path, picture)))
    }

    fn run_mods(&self, config: Config) -> Result<()> {
        let mut game = open(self.rom.as_deref(), config)?;
        if let Some(seed) = self.seed {
            ensure!(
                game.is_nine_isles(),
                "--seed needs this version of the Nine Isles cartridge, and the ROM is another"
            );
            Helm::new(&mut *game.machine(), &CARTRIDGE).set_sail(seed)?;
        }
        let saves = self.saves.clone().or_else(|| Some(play::home().ok()?.join("saves")));
        let saves_folder = saves.map(|saves| saves.join("nineisles"));
        game.connect(Places { mod_files: self.mods.clone(), saves_folder, ..Places::default() });
        let mut failures = pass_on_reports(&mut game)?;
        let frames = self.frames.unwrap_or(0);
        // What mods print would run through the bar.
        let progress = if self.mods.is_empty() { ProgressBar::new(frames) } else { ProgressBar::hidden() };
        for frame in 1..=frames {
            progress.inc(1);
            if !self.check_rollback {
                game.run_frame(Buttons::NONE);
            } else if let Some(file) = game.run_frame_twice(Buttons::NONE) {
                bail!("{file} did otherwise when frame {frame} was run again; keep what changes in `state`");
            }
            failures += pass_on_reports(&mut game)?;
        }
        progress.finish_and_clear();
        self.photograph(&game.picture())?;
        game.close();
        failures += pass_on_reports(&mut game)?;
        ensure!(failures == 0, "a mod or a file has failed, as said above");
        Ok(())
    }
}
