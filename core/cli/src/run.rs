//! `nineisles run`

use std::path::PathBuf;

use anyhow::{Context, Result, bail, ensure};
use clap::builder::PossibleValuesParser;
use indicatif::ProgressBar;
use nineisles_gameboy::{Buttons, Config, MAX_BOOT_ROM_SIZE};
use nineisles_host::{DiskHost, Places, files};
use nineisles_runtime::settings;
use nineisles_voyage::{CARTRIDGE, Seed, helm::Helm};

use crate::{
    games::{self, pass_on_reports},
    output::write_file,
    replay::{self, NamedFiles},
};

/// Run a game without a screen, or verify a replay
#[derive(clap::Args)]
pub struct Run {
    /// A Game Boy ROM, zipped or not. Without one, Nine Isles runs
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
    /// Play a timed run again, with the model and mods that it carries, and check it to the frame. A run of another
    /// game needs its ROM too
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "mods", "check_rollback", "saves", "model"])]
    replay: Option<PathBuf>,
    /// The boot ROM that the replay names, if its game was reset through one
    #[arg(long, value_name = "FILE", requires = "replay")]
    boot_rom: Option<PathBuf>,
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

impl Run {
    pub fn run(self) -> Result<()> {
        let config =
            settings::config(|setting| (setting.key == settings::MODEL.key).then(|| self.model.to_lowercase()));
        let Some(path) = &self.replay else { return self.run_mods(config) };
        let read_boot_rom = |path: &PathBuf| {
            files::read_up_to(path, MAX_BOOT_ROM_SIZE).with_context(|| format!("cannot read {}", path.display()))
        };
        let named = NamedFiles {
            rom: self.rom.as_deref().map(games::read_rom).transpose()?,
            boot_rom: self.boot_rom.as_ref().map(read_boot_rom).transpose()?,
        };
        self.write_screenshot(&replay::verify(path, &named, config, self.frames)?)
    }

    fn write_screenshot(&self, png: &[u8]) -> Result<()> {
        self.screenshot.iter().try_for_each(|path| write_file(path, png))
    }

    fn run_mods(&self, config: Config) -> Result<()> {
        let mut game = games::open(self.rom.as_deref(), config)?;
        if let Some(seed) = self.seed {
            ensure!(
                game.is_built_in(),
                "--seed needs this version of the Nine Isles cartridge, and the ROM is another"
            );
            Helm::new(&mut *game.machine(), &CARTRIDGE).set_sail(seed)?;
        }
        let saves = self.saves.clone().or_else(|| Some(games::home().ok()?.join("saves")));
        let saves_folder = saves.map(|saves| saves.join("nineisles"));
        let host =
            DiskHost::open(Places { mod_files: self.mods.clone(), saves_folder, ..Places::default() }, &game.name());
        game.connect(host);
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
        self.write_screenshot(&games::screenshot(&game))?;
        game.close();
        failures += pass_on_reports(&mut game)?;
        if let Some(address) = game.machine().locked_up_at() {
            bail!("the CPU has locked up on the illegal opcode at ${address:04X}");
        }
        ensure!(failures == 0, "a mod or a file has failed, as said above");
        Ok(())
    }
}
