//! `nineisles autoplay`

use std::{
    fs,
    io::{Write, stdout},
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, bail, ensure};
use nineisles_autoplay::{Orders, Report, Style, Thrift, play};
use nineisles_frontend::Core;
use nineisles_gameboy::{Config, FRAMES_PER_SECOND, GameBoy, Model};
use nineisles_host::{DiskHost, Places};
use nineisles_pirate::{BUNDLED_MODS, LoadedGame};
use nineisles_voyage::{CARTRIDGE, Seed, helm::Console, kinds::ShipClass, mailbox::Terms};

use clap::builder::{PossibleValuesParser, TypedValueParser};
use strum::VariantNames;

use crate::output::write_file;

/// Let the bot play a voyage from the title to the ending. The last line is its report, as JSON
#[derive(clap::Args)]
pub struct Autoplay {
    /// The world to play
    #[arg(long, value_name = "S")]
    seed: Seed,
    /// How the bot plays
    #[arg(long, default_value = "explorer", value_parser = named::<Style>())]
    style: Style,
    /// The ship to start in
    #[arg(long, default_value = "brig", value_parser = named::<ShipClass>())]
    ship: ShipClass,
    /// Sail with a navigator, who marks each isle
    #[arg(long)]
    navigator: bool,
    /// Play on this libretro core, and not on the emulator built in
    #[arg(long, value_name = "FILE")]
    core: Option<PathBuf>,
    /// Time the voyage, and write its replay here
    #[arg(long, value_name = "FILE", conflicts_with = "core")]
    record: Option<PathBuf>,
    /// Never trade or upgrade the ship
    #[arg(long)]
    thrifty: bool,
}

/// Parses the name of a variant, and has the help list them.
fn named<T>() -> impl TypedValueParser<Value = T>
where
    T: VariantNames + std::str::FromStr<Err = strum::ParseError> + Clone + Send + Sync + 'static,
{
    PossibleValuesParser::new(T::VARIANTS).try_map(|name| name.parse::<T>())
}

fn clock(frames: u32) -> String {
    let seconds = (f64::from(frames) / FRAMES_PER_SECOND) as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl Autoplay {
    fn play(&self, console: &mut impl Console) -> Report {
        let thrift = if self.thrifty { Thrift::Hoards } else { Thrift::Spends };
        let terms = Terms { class: self.ship, has_navigator: self.navigator };
        play(console, &CARTRIDGE, Orders { seed: self.seed, terms, style: self.style, thrift }, |frames, deed| {
            writeln!(stdout(), "{:>6}  {deed}", clock(frames)).ok();
        })
    }

    /// The timer's files go in a temporary folder, so that the bot sets none of the user's bests.
    fn record(&self, mut game: LoadedGame, path: &Path) -> Result<Report> {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        ensure!(folder.is_none_or(Path::is_dir), "cannot write {}: there is no such folder", path.display());
        let saves = tempfile::tempdir()?;
        let places =
            Places { bundled_mods: BUNDLED_MODS, saves_folder: Some(saves.path().into()), ..Places::default() };
        let host = DiskHost::open(places, &game.name());
        game.connect(host);
        let report = self.play(&mut game);
        game.close();
        let replays = saves.path().join("replays/Nine Isles");
        let folder = if report.won { replays } else { replays.join("unfinished") };
        let replay = fs::read_dir(folder).ok().and_then(|mut files| files.next()).context("the run left no replay")?;
        write_file(path, &fs::read(replay?.path())?)?;
        Ok(report)
    }

    pub fn run(self) -> Result<()> {
        let config = Config { model: Some(Model::Dmg), ..Config::default() };
        let report = match (&self.core, &self.record) {
            (Some(path), _) => {
                let mut core =
                    Core::at(path, &[]).with_context(|| format!("cannot use the core {}", path.display()))?;
                core.exchange.keeps_output = false;
                ensure!(core.load(Some(CARTRIDGE.rom)), "{} refused the cartridge", path.display());
                ensure!(core.shows_work_ram(), "{} does not let a frontend read work RAM", path.display());
                self.play(&mut core)
            }
            (None, Some(path)) => self.record(LoadedGame::new(None, config)?, path)?,
            (None, None) => self.play(&mut GameBoy::new(CARTRIDGE.rom, config)?),
        };
        let times = report.times;
        let [all, sailing, fighting, ashore, in_port] =
            [report.frames, times.sailing, times.fighting, times.ashore, times.in_port].map(clock);
        let outcome = if report.won { "Won" } else { "Lost" };
        let mut out = stdout();
        writeln!(
            out,
            "{outcome} in {all}: {sailing} sailing, {fighting} fighting, {ashore} ashore, {in_port} in port"
        )?;
        writeln!(out, "{}", serde_json::to_string(&report)?)?;
        match report.cause {
            Some(cause) => bail!("the bot lost: {cause}"),
            None => Ok(()),
        }
    }
}
