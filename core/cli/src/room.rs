//! `nineisles room`

use std::{
    io::{Write, stdout},
    path::PathBuf,
};

use anyhow::{Result, ensure};
use nineisles_gameboy::{Buttons, Config, GameBoy, HEIGHT, Memory, Picture, WIDTH};
use nineisles_host::{DiskHost, Places, files};
use nineisles_pirate::ChangedRoom;
use nineisles_voyage::{
    Build, CARTRIDGE, Seed, ashore::Explorer, constants as game, helm::Helm, lint::Prover, symbols_of,
};

use crate::{
    games::{self, pass_on_reports},
    output::write_file,
};

const SEED: Seed = Seed(1);
/// Long enough for the room to fade in.
const SETTLING_FRAMES: usize = 60;

/// Prove that the rooms which a mod replaces or adds can be finished and left, and draw them
#[derive(clap::Args)]
pub struct Room {
    /// The mod: a Lua file, or a folder with its main.lua
    #[arg(value_name = "MOD")]
    path: PathBuf,
    /// Draw the rooms here, side by side, as the game shows them
    #[arg(long, value_name = "PNG")]
    out: Option<PathBuf>,
}

fn landing_of(room: &ChangedRoom) -> u8 {
    if room.dungeon_depth().is_some() { game::LANDING_ISLET } else { 1 }
}

/// Saves a voyage as if it stood at the room's first door, and has the cartridge take it up.
fn draw(build: &Build, room: &ChangedRoom) -> Result<Picture> {
    let position = Explorer::new(build, SEED).arrive(room.plan(), room.dungeon_depth().unwrap_or(0), room.map)?;
    let mut machine = GameBoy::new(build.rom, Config::default())?;
    let mut helm = Helm::new(&mut machine, build);
    helm.set_sail(SEED)?;
    helm.hold(Buttons::NONE, SETTLING_FRAMES);
    helm.open_log()?;
    let ashore = [&[landing_of(room)], &position.saved()[1..]].concat();
    for (label, bytes) in [("wAshore", &ashore[..]), ("wTreasureCell", &[1, 1])] {
        for (offset, &byte) in (symbols_of(build)[label].offset..).zip(bytes) {
            helm.console.poke(offset.into(), byte);
        }
    }
    helm.choose("Save and quit")?;
    helm.continue_voyage(0)?;
    helm.hold(Buttons::NONE, SETTLING_FRAMES);
    Ok(machine.picture().clone())
}

impl Room {
    pub fn run(self) -> Result<()> {
        let mut game = games::open(None, Config::default())?;
        let host = DiskHost::open(Places { mod_files: vec![self.path.clone()], ..Places::default() }, &game.name());
        game.connect(host);
        let mut failures = pass_on_reports(&mut game)?;
        let build = Build { rom: game.machine().memory(Memory::Rom).to_vec().leak(), ..CARTRIDGE };
        let (rooms, prover) = (ChangedRoom::all_in(build.rom), Prover::new(&build));
        ensure!(!rooms.is_empty(), "{} replaces and adds no room", self.path.display());

        if let Some(out) = &self.out {
            let mut sheet = Picture::new(WIDTH * rooms.len(), HEIGHT);
            for (index, room) in rooms.iter().enumerate() {
                let picture = draw(&build, room)?;
                (0..HEIGHT).for_each(|y| sheet[y][WIDTH * index..][..WIDTH].copy_from_slice(&picture[y]));
            }
            write_file(out, &files::encode_screenshot(&sheet))?;
        }
        for room in &rooms {
            let verdict = prover.prove(landing_of(room), room.plan());
            failures += usize::from(verdict.is_err());
            writeln!(stdout(), "{}: {}", room.label, verdict.err().as_deref().unwrap_or("can be finished and left"))?;
        }
        ensure!(failures == 0, "the mod has faults, as said above");
        Ok(())
    }
}
