//! The same voyages and mods, however the frontend is set up and the game is started.

use std::{
    ffi::CString,
    os::unix::ffi::{OsStrExt, OsStringExt},
    sync::Arc,
};

use libretro_rs::sys::RETRO_MEMORY_SAVE_RAM;
use nineisles_frontend::Core;
use nineisles_voyage::{CARTRIDGE, Seed, battery, helm::Helm};
use tempfile::TempDir;

use crate::{files_in, write};

const NO_RESUME: &str = r#"{ "mods": { "slots": false } }"#;

/// How the frontend starts the game: its saves folder within the home, and whether it has the cartridge's file.
type Launch<'a> = (Option<&'a [u8]>, bool);

fn start(home: &Arc<TempDir>, (saves, has_content): Launch, battery: &[u8]) -> Core {
    let path = |name: &[u8]| home.path().join(std::ffi::OsStr::from_bytes(name));
    let text = |name| CString::new(path(name).into_os_string().into_vec()).unwrap();
    write(
        saves.map_or(path(b"system/nineisles/saves"), |saves| path(saves).join("nineisles")).join("menu.json"),
        NO_RESUME,
    );
    let mut core = Core::ours_in(home.clone(), &[]);
    let exchange = &mut core.exchange;
    (exchange.system_folder, exchange.content_path) = (text(b"system"), text(b"roms/isles.gb"));
    exchange.save_folder = saves.map(text).unwrap_or_default();
    assert!(core.load(has_content.then_some(CARTRIDGE.rom)));
    core.fill_memory(RETRO_MEMORY_SAVE_RAM, battery);
    core.run(0);
    core
}

fn sail(mut core: Core, seed: u32) -> Vec<u8> {
    Helm::new(&mut core, &CARTRIDGE).set_sail(Seed(seed)).unwrap();
    core.memory(RETRO_MEMORY_SAVE_RAM).to_vec()
}

fn seeds(mut core: Core) -> Vec<u32> {
    let save = (&*core.memory(RETRO_MEMORY_SAVE_RAM)).try_into().unwrap();
    (0..3).filter_map(|slot| Some(battery::read(save, slot)?.voyage.seed.0)).collect()
}

fn new_home() -> Arc<TempDir> {
    tempfile::tempdir().unwrap().into()
}

#[test]
fn start_core_and_the_cartridges_file_share_their_voyages_under_each_setting() {
    let settings: [[Option<&[u8]>; 2]; 5] = [
        [Some(b"saves"), Some(b"saves")],
        [Some(b"Zo\xEB"), Some(b"Zo\xEB")],
        [None, Some(b"roms")],
        [Some(b"saves"), Some(b"saves/roms")],
        [Some(b"saves/Nine Isles"), Some(b"saves/roms/Nine Isles")],
    ];
    for [without_content, with_content] in settings {
        let launches = [(without_content, false), (with_content, true)];
        for (first, second) in [(0, 0), (0, 1), (1, 0)] {
            let home = new_home();
            sail(start(&home, launches[first], &[]), 7);
            assert_eq!(seeds(start(&home, launches[second], &[])), [7], "{launches:?}");
        }
    }
}

#[test]
fn an_autosave_from_before_a_crash_does_not_undo_later_play() {
    let (launches, home): ([Launch; 2], _) = ([(Some(b"saves"), false), (Some(b"saves"), true)], new_home());
    let mut crashing = start(&home, launches[1], &sail(start(&home, launches[1], &[]), 7));
    Helm::new(&mut crashing, &CARTRIDGE).set_sail_in(1, Seed(8)).unwrap();
    let autosave = crashing.memory(RETRO_MEMORY_SAVE_RAM).to_vec();
    std::mem::forget(crashing);

    let mut later = start(&home, launches[0], &[]);
    Helm::new(&mut later, &CARTRIDGE).set_sail_in(2, Seed(9)).unwrap();
    drop(later);
    assert_eq!(seeds(start(&home, launches[1], &autosave)), [7, 9]);
    assert!(std::fs::read(&files_in(&home.path().join("saves/nineisles/batteries"))[0]).unwrap() == autosave);
}

#[test]
fn a_player_with_two_sets_of_voyages_loses_neither() {
    let launches: [Launch; 2] = [(Some(b"saves"), false), (Some(b"saves"), true)];
    let (saves, home) = ([7, 8].map(|seed| sail(start(&new_home(), launches[0], &[]), seed)), new_home());
    assert_eq!(seeds(start(&home, launches[0], &saves[0])), [7]);
    assert_eq!(seeds(start(&home, launches[1], &saves[1])), [8, 7]);
    assert_eq!(seeds(start(&home, launches[0], &saves[0])), [8, 7]);
    assert_eq!(files_in(&home.path().join("saves/nineisles/batteries")).len(), 1);
}
