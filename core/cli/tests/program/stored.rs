//! The samples in `tests/stored` that the program opens: replays, and the installer's ledger.

use std::{fs, path::Path};

use nineisles_tests::stored;

use crate::{home, succeeds};

/// The splits and the result. The rest compares the replay with this release's mods and its rules for a clean run.
fn times(output: &str) -> Vec<String> {
    let is_kept = |line: &&str| [" ", "Verified"].iter().any(|start| line.starts_with(start));
    output.lines().filter(is_kept).map(|line| line.replace("Verified as practice", "Verified")).collect()
}

fn assert_verifies(replay: &str, expected: &str, rom: Option<Vec<u8>>) -> String {
    let home = home();
    fs::write(home.path().join("run.replay"), stored::read(replay)).unwrap();
    let mut arguments = String::from("run --replay run.replay");
    if let Some(rom) = rom {
        fs::write(home.path().join("game.gb"), rom).unwrap();
        arguments += " game.gb";
    }
    let output = succeeds(home.path(), &arguments);
    assert_eq!(times(&output), times(&stored::text(expected)));
    output
}

#[test]
fn the_replay_of_a_whole_voyage_verifies_and_names_its_rules() {
    let output = assert_verifies("replays/whole-voyage.replay", "replays/whole-voyage.txt", None);
    assert!(output.contains("under the old rules"), "{output}");
}

#[test]
fn a_replay_that_is_split_by_a_button_verifies() {
    assert_verifies("run.replay", "replays/run.txt", None);
}

/// Its mod splits at frames that it works out from its storage and from the number of slots.
#[test]
fn a_replay_with_the_menu_a_saved_slot_and_a_mods_storage_verifies() {
    assert_verifies("replays/menu-and-storage.replay", "replays/menu-and-storage.txt", None);
}

#[test]
fn the_replay_of_another_cartridge_verifies() {
    let rom = stored::probe("mbc3", true);
    assert_verifies("replays/other-cartridge.replay", "replays/other-cartridge.txt", Some(rom));
}

/// The ledger has whole paths, which are of this folder.
const LEDGERS_FOLDER: &str = "/tmp/retroarch";

/// Sets up a RetroArch in `folder` as the release left one in `installed_in`, with one mod that the user has changed.
pub fn lay_out_installation(folder: &Path, installed_in: &Path) {
    let moved = |sample| stored::text(sample).replace(LEDGERS_FOLDER, installed_in.to_str().unwrap());
    for (path, text) in [
        ("retroarch.cfg", String::new()),
        ("nineisles-install.json", moved("install/nineisles-install.json")),
        ("playlists/Nine Isles.lpl", moved("install/Nine Isles.lpl")),
        ("cores/nineisles_libretro.so", "an older core".into()),
        ("system/nineisles/mods/hard.lua", stored::text("install/hard.lua")),
        ("system/nineisles/mods/minimap.lua", "changed".into()),
    ] {
        let path = folder.join(path);
        fs::create_dir_all(path.parent().unwrap()).unwrap();
        fs::write(path, text).unwrap();
    }
}

#[test]
fn an_installation_is_undone_by_its_ledger() {
    let home = home();
    let folder = home.path().join("retroarch");
    lay_out_installation(&folder, &folder);
    succeeds(home.path(), "install --undo --config retroarch/retroarch.cfg");
    for gone in ["nineisles-install.json", "playlists", "cores", "system/nineisles/mods/hard.lua"] {
        assert!(!folder.join(gone).exists(), "{gone}");
    }
    assert_eq!(fs::read(folder.join("system/nineisles/mods/minimap.lua")).unwrap(), b"changed");
}
