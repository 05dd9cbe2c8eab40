//! Battery saves, states and slots of Nine Isles.

use libretro_rs::sys::RETRO_MEMORY_SAVE_RAM;
use nineisles_tests::stored;
use nineisles_voyage::{CARTRIDGE, helm::Helm, record::Voyage};
use serde::Deserialize;

use crate::session::{B, Session, UP};

/// The CRC-32 of the cartridge that the samples were played on.
const RELEASED_CARTRIDGE: u32 = 0x61F4_5B77;

#[derive(Deserialize)]
struct Sample {
    file: String,
    model: String,
    /// The witness's report, and the picture. A line that starts with `now` depends on the very frame.
    outcome: Vec<String>,
}

fn open(file: &str, model: &str) -> Vec<String> {
    let mut session = Session::new(model);
    // It switches the rival captains on.
    session.write("menu.json", stored::read("menu.json"));
    session.resume(None, "Nine Isles", file);
    // While the core's menu is open the game stands still, so the voyage's clock shows whether it was.
    session.hold(0, 60);
    if file.contains("menu.state") {
        session.tap(&[B, B]);
    }
    session.hold(UP, 120);
    let picture = format!("now picture {:08X}", session.picture_checksum());
    [session.report(), vec![picture]].concat()
}

#[test]
fn a_voyage_opens_whole_wherever_it_was_saved() {
    let samples: Vec<Sample> = serde_json::from_str(&stored::text("voyages/outcomes.json")).unwrap();
    assert!(!samples.is_empty());
    // Another cartridge can only take the voyage up at its last checkpoint.
    let is_same_cartridge = crc32fast::hash(CARTRIDGE.rom) == RELEASED_CARTRIDGE;
    let judged = |lines: Vec<String>| -> Vec<String> {
        lines.into_iter().filter(|line| is_same_cartridge || !line.starts_with("now")).collect()
    };
    for Sample { file, model, outcome } in samples {
        assert_eq!(judged(open(&file, &model)), judged(outcome), "{file}");
    }
}

fn assert_is_the_voyage(mut session: Session) {
    session.hold(0, 30);
    let Voyage { seed, gold, fragments, plundered, upgrades, cell, ships_beaten, .. } =
        Helm::new(&mut session.core, &CARTRIDGE).voyage();
    let summary = format!("{seed} {gold} {fragments} {plundered:?} {upgrades:?} {cell:?} {ships_beaten}\n");
    assert_eq!(summary, stored::text("voyage.txt"));
    assert!(session.report().contains(&format!("saved {{1=\"{seed}\"}}")));
}

#[test]
fn a_battery_save_a_state_and_a_slot_of_one_voyage_agree() {
    let mut session = Session::new("auto");
    assert!(session.core.load(None));
    session.core.fill_memory(RETRO_MEMORY_SAVE_RAM, &stored::read("battery.sav"));
    Helm::new(&mut session.core, &CARTRIDGE).continue_voyage(0).unwrap();
    assert_is_the_voyage(session);

    for file in ["voyage.state", "voyage.slot"] {
        let mut session = Session::new("auto");
        session.resume(None, "Nine Isles", file);
        assert_is_the_voyage(session);
    }
}
