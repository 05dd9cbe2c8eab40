//! Lua mods: the API, the sandbox, rollback, and the bundled mods by gamepad.

mod api;
mod bundled;
mod captains;
mod categories;
mod company;
mod content;
mod documents;
mod folders;
mod journal;
mod monkey;
mod other_builds;
mod player;
mod progress;
mod replays;
mod rollback;
mod sandbox;
mod speedrun;
mod timing;

use std::{
    fs,
    path::{Path, PathBuf},
};

use nineisles_gameboy::{Buttons, Config};
use nineisles_host::Places;
use nineisles_pirate::LoadedGame;
use nineisles_runtime::Report;
use nineisles_tests::games::connect;
use nineisles_voyage::{CARTRIDGE, Seed, helm::Helm};
use tempfile::TempDir;

const SEED: Seed = Seed(0x0000_0001);
const ROOT: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/..");

fn write(path: PathBuf, bytes: impl AsRef<[u8]>) {
    fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
}

fn files_in(folder: &Path) -> Vec<PathBuf> {
    let entries = fs::read_dir(folder).into_iter().flatten().map(|entry| entry.unwrap().path());
    let mut files: Vec<PathBuf> = entries.filter(|path| path.is_file()).collect();
    files.sort();
    files
}

/// A game with mods, and no frontend.
struct Bench {
    game: LoadedGame,
    folder: TempDir,
}

impl Bench {
    fn start(mut game: LoadedGame, files: &[(&str, &[u8])]) -> Self {
        let folder = tempfile::tempdir().unwrap();
        files.iter().for_each(|(name, bytes)| write(folder.path().join("mods").join(name), bytes));
        let (mods_folders, saves_folder) = (vec![folder.path().join("mods")], Some(folder.path().join("saves")));
        connect(&mut game, Places { mods_folders, saves_folder, ..Places::default() });
        Bench { game, folder }
    }

    fn with(source: impl AsRef<[u8]>) -> Self {
        Self::start(LoadedGame::new(None, Config::default()).unwrap(), &[("test.lua", source.as_ref())])
    }

    fn at_sea(source: impl AsRef<[u8]>) -> Self {
        let game = LoadedGame::new(None, Config::default()).unwrap();
        Helm::new(&mut *game.machine(), &CARTRIDGE).set_sail(SEED).unwrap();
        Self::start(game, &[("test.lua", source.as_ref())])
    }

    fn reports(&mut self, frames: usize) -> Vec<Report> {
        (0..frames).for_each(|_| self.game.run_frame(Buttons::NONE));
        self.game.settle();
        self.game.take_reports()
    }

    fn printed(&mut self, frames: usize) -> Vec<String> {
        let text = |report| match report {
            Report::Printed(line) => line,
            other => panic!("{other:?}"),
        };
        self.reports(frames).into_iter().map(text).collect()
    }

    fn has_captain(&self, place: usize) -> bool {
        self.game.captain_runner().unwrap().name_at(place).is_some()
    }

    fn failure(&mut self) -> String {
        match self.reports(3).pop() {
            Some(Report::ModFailed(cause)) => cause,
            other => panic!("it ended with {other:?}"),
        }
    }
}
