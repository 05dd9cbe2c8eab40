//! `nineisles autoplay`

use std::{
    io::{Write, stdout},
    path::PathBuf,
};

use anyhow::{Context, Result, bail, ensure};
use nineisles_autoplay::{Report, Thrift, play};
use nineisles_frontend::Core;
use nineisles_gameboy::{Config, FRAMES_PER_SECOND, GameBoy, Model};
use nineisles_voyage::{CARTRIDGE, Seed, helm::Console};

/// Let the bot play a voyage from the title to the ending. The last line is its report, as JSON
#[derive(clap::Args)]
pub struct Autoplay {
    /// The world to play
    #[arg(long, value_name = "S")]
    seed: Seed,
    /// Play on this libretro core, and not on the emulator built in
    #[arg(long, value_name = "FILE")]
    core: Option<PathBuf>,
    /// Never trade or upgrade the ship
    #[arg(long)]
    thrifty: bool,
}

fn clock(frames: u32) -> String {
    let seconds = (f64::from(frames) / FRAMES_PER_SECOND) as u32;
    format!("{}:{:02}", seconds / 60, seconds % 60)
}

impl Autoplay {
    fn play(&self, console: &mut impl Console) -> Report {
        let thrift = if self.thrifty { Thrift::Hoards } else { Thrift::Spends };
        play(console, &CARTRIDGE, self.seed, thrift, |frames, deed| {
            writeln!(stdout(), "{:>6}  {deed}", clock(frames)).ok();
        })
    }

    pub fn run(self) -> Result<()> {
        let report = match &self.core {
            Some(path) => {
                let mut core =
                    Core::at(path, &[]).with_context(|| format!("cannot use the core {}", path.display()))?;
                core.exchange.keeps_output = false;
                ensure!(core.load(Some(CARTRIDGE.rom)), "{} refused the cartridge", path.display());
                ensure!(core.shows_work_ram(), "{} does not let a frontend read work RAM", path.display());
                self.play(&mut core)
            }
            None => {
                self.play(&mut GameBoy::new(CARTRIDGE.rom, Config { model: Some(Model::Dmg), ..Config::default() })?)
            }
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
