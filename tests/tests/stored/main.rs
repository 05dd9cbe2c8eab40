//! What earlier releases have stored must open, whole. The samples are in `tests/stored`, with what the release that
//! made them gave on opening each. Never remake them: add a folder for each new format version.
//!
//! These tests know the core only as a frontend or a mod does. Replays and the installer's ledger are opened by the
//! program, in its own tests.

mod cartridges;
mod mods;
mod session;
mod voyages;
mod worlds;

use std::{
    fs,
    path::{Path, PathBuf},
};

use nineisles_tests::stored;

fn files_under(path: &Path) -> Vec<PathBuf> {
    match fs::read_dir(path) {
        Ok(entries) => entries.flat_map(|entry| files_under(&entry.unwrap().path())).collect(),
        Err(_) => vec![path.into()],
    }
}

#[test]
fn every_sample_is_named_by_a_test_or_by_a_list_that_a_test_goes_through() {
    let tests = Path::new(env!("CARGO_MANIFEST_DIR"));
    let sources = ["tests/stored", "src/stored.rs", "../core/cli/tests/program/stored.rs"].map(|path| tests.join(path));
    let lists = ["cartridges/outcomes.json", "voyages/outcomes.json"].map(stored::path);
    let files = sources.iter().chain(&lists).flat_map(|path| files_under(path));
    let text: String = files.map(|file| fs::read_to_string(file).unwrap()).collect();
    let mut unused = files_under(&stored::path(""));
    unused.retain(|file| {
        let name = file.strip_prefix(stored::path("")).unwrap();
        // The storage is copied as a whole, and what a mod finds in it is compared.
        !name.starts_with("storage") && !text.contains(&format!("\"{}\"", name.display()))
    });
    assert!(unused.is_empty(), "{unused:?}");
}
