//! The `nineisles` program.

mod autoplay;
mod buttons;
mod captain;
mod games;
mod install;
mod lint;
mod map;
mod output;
mod play;
mod recording;
mod replay;
mod retroarch;
mod rom;
mod room;
mod run;
mod scripts;
mod state;

use std::{
    io::{self, Write},
    process::ExitCode,
};

use anyhow::Result;
use clap::{CommandFactory, Parser};

/// A pirate game for the Game Boy whose whole ocean grows from a seed, and the emulator that plays it.
#[derive(Parser)]
#[command(
    name = "nineisles",
    version,
    after_help = "Begin with `nineisles play`. Each command has a --help of its own."
)]
enum Command {
    Play(play::Play),
    Install(install::Install),
    Rom(rom::Rom),
    Run(Box<run::Run>),
    Map(map::Map),
    Lint(lint::Lint),
    Room(room::Room),
    Autoplay(autoplay::Autoplay),
    Scripts(scripts::Scripts),
    /// Assemble, disassemble and try out the programs of rival captains
    #[command(subcommand)]
    Captain(captain::Captain),
    /// Exchange save states with other emulators
    #[command(subcommand)]
    State(state::State),
    /// Print completions for a shell
    Completions {
        shell: clap_complete::Shell,
    },
}

fn print_completions(shell: clap_complete::Shell) -> Result<()> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut Command::command(), "nineisles", &mut script);
    Ok(io::stdout().write_all(&script)?)
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Play(play) => play.run(),
        Command::Install(install) => install.run(),
        Command::Rom(rom) => rom.run(),
        Command::Run(run) => match run.run() {
            Ok(status) => return status,
            Err(error) => Err(error),
        },
        Command::Map(map) => map.run(),
        Command::Lint(lint) => lint.run(),
        Command::Room(room) => room.run(),
        Command::Autoplay(autoplay) => autoplay.run(),
        Command::Scripts(scripts) => scripts.run(),
        Command::Captain(captain) => captain.run(),
        Command::State(state) => state.run(),
        Command::Completions { shell } => print_completions(shell),
    };
    let Err(error) = result else { return ExitCode::SUCCESS };
    // A reader such as `head` has simply had enough.
    if error.downcast_ref::<io::Error>().is_none_or(|error| error.kind() != io::ErrorKind::BrokenPipe) {
        eprintln!("nineisles: {error:#}");
    }
    ExitCode::FAILURE
}
