//! Guest scripts, and the abilities that mods share with them. Every script here is our own.

mod bizhawk;
mod frontends;
mod library;
mod mgba;
mod mods;
mod safety;
mod sockets;
mod tools;
mod vba;

use std::fs;

use nineisles_gameboy::{Config, Picture};
use nineisles_host::Places;
use nineisles_pirate::{BUNDLED_MODS, LoadedGame};
use nineisles_runtime::{Pad, Purpose, Report, host::Dialect};
use nineisles_tests::{counting_cartridge, games::connect};
use tempfile::TempDir;

/// The counting cartridge with scripts, and no frontend.
struct Stand {
    game: LoadedGame,
    folder: TempDir,
}

impl Stand {
    /// `files` go into a folder that `places` is given the path of.
    fn start(files: &[(&str, &[u8])], places: impl FnOnce(&std::path::Path) -> Places) -> Self {
        let folder = tempfile::Builder::new().prefix("scripts é ").tempdir().unwrap();
        for (name, bytes) in files {
            let path = folder.path().join(name);
            fs::create_dir_all(path.parent().unwrap()).and_then(|()| fs::write(path, bytes)).unwrap();
        }
        let mut game = LoadedGame::new(Some(&counting_cartridge()), Config::default()).unwrap();
        connect(&mut game, Places { saves_folder: Some(folder.path().join("saves")), ..places(folder.path()) });
        Stand { game, folder }
    }

    /// The first of `files` is the script. It may use sockets.
    fn with_files(dialect: Dialect, files: &[(&str, &[u8])]) -> Self {
        let script_files = |folder: &std::path::Path| vec![(dialect, folder.join(files[0].0))];
        Self::start(files, |folder| Places {
            script_files: script_files(folder),
            allows_sockets: true,
            ..Places::default()
        })
    }

    fn with(dialect: Dialect, source: &str) -> Self {
        Self::with_files(dialect, &[("own/test.lua", source.as_bytes())])
    }

    fn with_mod(source: &str) -> Self {
        let files = [("test.lua", source.as_bytes())];
        Self::start(&files, |folder| Places { mod_files: vec![folder.join("test.lua")], ..Places::default() })
    }

    fn with_bundled(name: &str) -> Self {
        let at = BUNDLED_MODS.iter().position(|file| file.owner == name).unwrap();
        Self::start(&[], |_| Places {
            bundled_mods: &BUNDLED_MODS[at..=at],
            asked_mods: vec![name.into()],
            ..Places::default()
        })
    }

    fn reports(&mut self, frames: usize) -> Vec<Report> {
        (0..frames).for_each(|_| self.game.run_frame(Pad(0)));
        self.game.settle();
        self.game.take_reports()
    }

    /// What has been printed, with `|` between the lines. Nothing may have failed.
    fn printed(&mut self, frames: usize) -> String {
        let text = |report| match report {
            Report::Printed(line) => Some(line.replace('\t', " ")),
            Report::Remark(_) | Report::News(_) => None,
            other => panic!("{other:?}"),
        };
        self.reports(frames).into_iter().filter_map(text).collect::<Vec<_>>().join("|")
    }

    fn failure(&mut self) -> String {
        match self.reports(3).pop() {
            Some(Report::ModFailed(cause) | Report::Problem(cause)) => cause,
            other => panic!("it ended with {other:?}"),
        }
    }

    fn tap(&mut self, names: &str) {
        for name in names.split_whitespace() {
            for pad in [Pad::named(name).unwrap_or(Pad::MENU), Pad(0)] {
                self.game.run_frame(pad);
            }
        }
    }

    fn picture(&self) -> Picture {
        self.game.with_picture(Picture::clone)
    }

    fn save(&mut self, purpose: Purpose) -> Vec<u8> {
        let mut state = vec![0; self.game.state_size()];
        self.game.save_state(&mut state, purpose);
        state
    }

    fn stored(&self, path: &str) -> String {
        fs::read_to_string(self.folder.path().join("saves").join(path)).unwrap()
    }
}
