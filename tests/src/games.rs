//! Games with no frontend.

use std::{fs, path::Path};

use nineisles_gameboy::Config;
use nineisles_host::{DiskHost, Places, thread_cpu_time};
use nineisles_pirate::{choose_profile, is_bundled};
use nineisles_runtime::{
    Game,
    replay::{Replay, Verdict, Verifier, read_replay},
};

pub fn connect(game: &mut Game, places: Places) {
    game.connect(DiskHost::open(places, &game.name()));
}

pub fn replay_at(path: &Path) -> Result<Replay, String> {
    read_replay(&fs::read(path).map_err(|cause| cause.to_string())?)
}

/// `rom` is needed unless the replay is of Nine Isles.
pub fn verify(replay: Replay, rom: Option<&[u8]>) -> Result<Verdict, String> {
    let (config, cpu_clock) = (Config::default(), thread_cpu_time);
    let verifier = Verifier { config, choose_profile, cpu_clock, is_bundled, rom, boot_rom: None };
    verifier.verify(replay, |_| ()).map(|(_, verdict)| verdict)
}
