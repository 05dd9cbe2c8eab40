//! The disk that each scenario starts from. It is played for once, and copied.

use std::sync::LazyLock;

use nineisles_runtime::shelf::Shelf;

use crate::{
    cartridge::{Cartridge, ROOT},
    dice::Dice,
    system::{Computer, Process, Writer},
    world::{Records, World},
};

const PREFERENCES: &str = r#"{ "version": 1, "mods": { "hunter": true } }"#;
/// Enough frames for a new voyage to reach the sea, and to leave the pier.
const SAILING_FRAMES: usize = 200;

static TINY: LazyLock<(Computer, Records)> = LazyLock::new(|| prepare(Cartridge::Tiny));
static NINE_ISLES: LazyLock<(Computer, Records)> = LazyLock::new(|| prepare(Cartridge::NineIsles));

/// Switches "Resume on start" on, and binds R to split a run of two splits, R3 to undo a split and L3 to pause.
fn prepare_tiny(world: &mut World) {
    world.press("menu a up a b down a down a down a up up up up up a");
    world.press("a a a a down down a a a a a menu");
    world.hold("right", 3);
}

/// Leaves two voyages, the second in play, and an early slot and state of the first.
fn prepare_nine_isles(world: &mut World) {
    world.await_boot();
    for place in 0..2 {
        world.start_voyage_in(place);
        world.hold("", SAILING_FRAMES);
        world.save();
        world.save_state();
        world.hold("right", SAILING_FRAMES);
    }
}

fn prepare(cartridge: Cartridge) -> (Computer, Records) {
    let mut computer = Computer::default();
    computer.write(&format!("{ROOT}/menu.json"), PREFERENCES.as_bytes(), Writer::default()).expect("the disk is empty");
    let mut world = World::new(cartridge, Dice::new(0), Process::on(computer), Records::default());
    world.launch(0);
    world.hold("", 2);
    // L is to save quickly, and R2 to load.
    world.press("menu a down down down down down down down a a down a a a menu");
    if cartridge == Cartridge::Tiny {
        prepare_tiny(&mut world)
    } else {
        prepare_nine_isles(&mut world)
    }
    world.save();
    world.export_battery();
    world.play();
    world.close();
    // Reading each slot now saves every scenario from doing so.
    for slot in [Shelf::Saved, Shelf::Resume].into_iter().flat_map(|shelf| world.records.shelves.on(shelf)) {
        slot.progress();
    }
    let computer = world.shell.computer().clone();
    (computer, world.records)
}

pub fn prepared_world(cartridge: Cartridge, dice: Dice) -> World {
    let (computer, records) = if cartridge == Cartridge::Tiny { &*TINY } else { &*NINE_ISLES };
    World::new(cartridge, dice, Process::on(computer.clone()), records.clone())
}
