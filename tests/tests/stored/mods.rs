//! What mods, the timer and the menu have stored. A mod's `state` is in each of the voyages.

use std::{fs, thread, time::Duration};

use nineisles_tests::stored;
use serde_json::Value;

use crate::{
    files_under,
    session::{A, DOWN, Session, UP, X},
};

#[test]
fn a_mod_finds_its_values_and_files() {
    let (mut session, folder) = (Session::new("auto"), stored::path("storage"));
    for file in files_under(&folder) {
        let name = file.strip_prefix(&folder).unwrap();
        session.write(&format!("mods/witness/{}", name.display()), fs::read(&file).unwrap());
    }
    assert!(session.core.load(None));
    session.hold(0, 5);
    assert_eq!(session.report(), stored::text("storage.txt").lines().collect::<Vec<_>>());
}

#[test]
fn a_mod_finds_the_best_time_and_the_recent_seeds() {
    let tell = "emu.on('draw', function() gui.pixel(0, 0, storage.get('recent')[1] == '00000001' and timer.best('Any%') or 0) end)";
    let mut session = Session::new("auto");
    session.write("mods/tell.lua", tell);
    session.write("splits/Nine Isles/Any%25.lss", stored::read("splits.lss"));
    session.write("mods/tell/_recent.value", stored::read("recent.value"));
    assert!(session.core.load(None));
    // Splits are read in the background.
    let is_told = (0..6000).any(|_| {
        session.core.run(0);
        thread::sleep(Duration::from_millis(10));
        session.core.exchange.picture[0] == 124
    });
    assert!(is_told);
}

#[test]
fn the_menus_settings_hold_and_outlast_a_change_to_one() {
    let mut session = Session::new("auto");
    session.write("menu.json", stored::read("menu.json"));
    // These replace the bundled mods of their names. The sample has the first switched on, and the second off.
    session.write("mods/rivals.lua", "-- default: off\nemu.on('start', function() storage.write('ran', '') end)");
    session.write("mods/export.lua", "emu.on('start', function() storage.write('ran', '') end)");
    assert!(session.core.load(None));
    session.hold(0, 5);
    // Save slots, Seeds, Speedrun, Mods. Then up past Reload all, to switch the witness off.
    session.tap(&[X, DOWN, DOWN, DOWN, A, UP, UP, A]);
    session.core.restart();
    assert_eq!(["rivals", "export"].map(|name| session.path(&format!("mods/{name}/ran")).exists()), [true, false]);

    let mut expected: Value = serde_json::from_slice(&stored::read("menu.json")).unwrap();
    expected["mods"]["witness"] = false.into();
    let written: Value = serde_json::from_slice(&fs::read(session.path("menu.json")).unwrap()).unwrap();
    for key in ["mods", "livesplit", "livesplit_host"] {
        assert_eq!(written[key], expected[key]);
    }
}
