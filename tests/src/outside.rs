//! Things that the tests use where a machine has them: public test suites, other cores and other programs.

use std::{env, io::Write, path::PathBuf};

/// Says that a test could not run. It writes past the test harness, which would hide the line.
fn skipped<T>(missing: &str) -> Option<T> {
    let test = std::thread::current().name().unwrap_or_default().to_string();
    writeln!(std::io::stderr(), "SKIPPED {test}: {missing} is missing").ok();
    None
}

fn existing(path: PathBuf) -> Option<PathBuf> {
    if path.exists() { Some(path) } else { skipped(&path.display().to_string()) }
}

/// A path in the folder of public suites: `$NINEISLES_SUITES`, or `~/.cache/nineisles`.
pub fn suite(path: &str) -> Option<PathBuf> {
    let folder = env::var_os("NINEISLES_SUITES").map(PathBuf::from);
    existing(folder.or_else(|| Some(env::home_dir()?.join(".cache/nineisles")))?.join(path))
}

/// The free games and demos in the folder of suites.
pub fn games() -> Option<Vec<PathBuf>> {
    let roms = suite("boytacean/res/roms")?;
    let files = ["demo", "game"].into_iter().flat_map(|kind| roms.join(kind).read_dir().into_iter().flatten());
    let mut games: Vec<PathBuf> = files.flatten().map(|file| file.path()).collect();
    games.sort();
    Some(games)
}

/// A core from Debian's `libretro-NAME` package.
pub fn debian_core(name: &str) -> Option<PathBuf> {
    existing(format!("/usr/lib/{}-linux-gnu/libretro/{name}_libretro.so", env::consts::ARCH).into())
}

pub fn program(name: &str) -> Option<PathBuf> {
    which::which(name).ok().or_else(|| skipped(name))
}
