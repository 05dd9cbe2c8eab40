//! `nineisles captain`

use std::{
    io::{BufWriter, Write, stdout},
    path::{Path, PathBuf},
};

use anyhow::{Context, Error, Result, ensure};
use nineisles_bdx::{Program, disassemble};
use nineisles_gameboy::{Buttons, Config, Memory};
use nineisles_host::{DiskHost, Places, files};
use nineisles_pirate::{LoadedGame, captains};
use nineisles_voyage::{
    CARTRIDGE, Seed,
    helm::Helm,
    mailbox::{self, Command},
    record::{Ship, ShipKind},
};

use crate::{
    games::{pass_on_reports, screenshot},
    output::{write_converted, write_file},
};

/// From the home pier to open water.
const OFFING_FRAMES: usize = 110;
const EAST: u8 = 2;

#[derive(clap::Subcommand)]
pub enum Captain {
    /// Assemble a .bdscript
    Asm {
        source: PathBuf,
        /// The .bdx file to write
        #[arg(long, value_name = "FILE")]
        out: PathBuf,
    },
    /// Turn a .bdx into source that assembles to the same words
    Disasm {
        file: PathBuf,
        /// The default is standard output
        #[arg(long, value_name = "FILE")]
        out: Option<PathBuf>,
    },
    /// Give a .bdscript or a .bdx a pirate ship, and let it attack a ship that lies still
    Run(Trial),
}

#[derive(clap::Args)]
pub struct Trial {
    file: PathBuf,
    /// The most frames to run, at about 60 to a second
    #[arg(long, value_name = "N", default_value_t = 600)]
    frames: u64,
    /// The world to fight in
    #[arg(long, value_name = "S", default_value = "00000001")]
    seed: Seed,
    /// What the spawn trigger is given
    #[arg(long, value_name = "N", default_value_t = 0, allow_negative_numbers = true)]
    argument: i32,
    /// Print each instruction, and the operand stack before it
    #[arg(long)]
    trace: bool,
    /// Write the last frame here
    #[arg(long, value_name = "PNG")]
    screenshot: Option<PathBuf>,
}

fn read(path: &Path) -> Result<Vec<u8>> {
    files::read_up_to(path, captains::MAX_SOURCE_SIZE).with_context(|| format!("cannot read {}", path.display()))
}

fn program_at(path: &Path) -> Result<Program> {
    let mut include =
        |name: &str| read(&path.parent().unwrap_or(path).join(name)).map_err(|error| format!("{error:#}"));
    captains::read_program(&path.display().to_string(), &read(path)?, &mut include).map_err(Error::msg)
}

fn describe(ship: Option<Ship>) -> String {
    ship.map_or("gone".into(), |ship| format!("hull {}, tatters {}, crew {}", ship.hull, ship.tatters, ship.crew))
}

impl Trial {
    fn run(self) -> Result<()> {
        let (program, mut game) = (program_at(&self.file)?, LoadedGame::new(None, Config::default())?);
        let mut helm = Helm::new(&mut game, &CARTRIDGE);
        helm.set_sail(self.seed)?;
        helm.hold(Buttons::DOWN, OFFING_FRAMES);
        let summons = Command::Summon { place: 0, kind: ShipKind::Pirate, ring: 1, bearing: EAST };
        mailbox::send(helm.console.machine().memory_mut(Memory::Work), summons)?;
        helm.hold(Buttons::NONE, 2);
        let host = DiskHost::open(Places::default(), &game.name());
        game.connect(host);
        let runner = game.captain_runner().context("the cartridge has no captains")?;
        runner
            .appoint(0, &program, self.argument as u32)
            .with_context(|| format!("cannot run {}", self.file.display()))?;

        let (mut frames, mut faults) = (0, 0);
        while frames < self.frames && runner.name_at(0).is_some() {
            runner.log.replace(Some(captains::Log { has_instructions: self.trace, lines: vec![] }));
            game.run_frame(Buttons::NONE);
            frames += 1;
            let mut out = BufWriter::new(stdout());
            runner
                .log
                .borrow()
                .iter()
                .flat_map(|log| &log.lines)
                .try_for_each(|line| writeln!(out, "frame {frames} {line}"))?;
            out.flush()?;
            faults += pass_on_reports(&mut game)?;
        }
        self.screenshot.iter().try_for_each(|path| write_file(path, &screenshot(&game)))?;
        ensure!(faults == 0, "the captain faulted in frame {frames}");
        let voyage = Helm::new(&mut game, &CARTRIDGE).voyage();
        let [own, foe] = [voyage.fleet[0], voyage.ship].map(describe);
        Ok(writeln!(stdout(), "After frame {frames}. Its ship: {own}. The player's: {foe}.")?)
    }
}

impl Captain {
    pub fn run(self) -> Result<()> {
        match self {
            Captain::Asm { source, out } => write_converted(&source, &out, &program_at(&source)?.to_file()),
            Captain::Disasm { file, out } => {
                let program =
                    Program::parse(&read(&file)?).with_context(|| format!("cannot read {}", file.display()))?;
                match out {
                    Some(out) => write_converted(&file, &out, disassemble(&program).as_bytes()),
                    None => Ok(stdout().write_all(disassemble(&program).as_bytes())?),
                }
            }
            Captain::Run(trial) => trial.run(),
        }
    }
}
