//! The steps that a scenario is drawn from.

use crate::{cartridge::Cartridge, world::World};

#[derive(Clone, Copy)]
pub struct Step {
    pub name: &'static str,
    /// Returns whether there was anything to do it to.
    pub take: fn(&mut World) -> bool,
    /// How often it is drawn with the tiny cartridge, and with Nine Isles.
    weights: [usize; 2],
}

const fn step(name: &'static str, take: fn(&mut World) -> bool, weights: [usize; 2]) -> Step {
    Step { name, take, weights }
}

const STEPS: &[Step] = &[
    step("play", World::play, [16, 10]),
    step("new voyage", World::start_voyage, [0, 8]),
    step("timer button", World::work_timer, [5, 0]),
    step("timed run", World::run_through, [3, 0]),
    step("script loop", World::hunt, [2, 2]),
    step("save", World::save, [5, 5]),
    step("quick save", World::quick_save, [2, 2]),
    step("overwrite", World::overwrite, [3, 1]),
    step("delete", World::delete, [3, 1]),
    step("undo overwrite", World::undo_overwrite, [4, 1]),
    step("empty trash", World::empty_trash, [1, 0]),
    step("load", World::load, [5, 8]),
    step("quick load", World::quick_load, [2, 2]),
    step("undo load", World::undo_load, [4, 6]),
    step("export battery", World::export_battery, [1, 1]),
    step("import battery", World::import_battery, [2, 3]),
    step("restore battery", World::restore_battery, [2, 3]),
    step("frontend save state", World::save_state, [3, 4]),
    step("frontend load state", World::load_state, [4, 7]),
    step("rewind", World::rewind, [2, 2]),
    step("reset", World::reset, [2, 2]),
    step("cheat code", World::switch_cheat, [1, 1]),
    step("frontend poke", World::poke, [2, 2]),
    step("fast forward", World::fast_forward, [1, 1]),
    step("disk fills or is freed", World::fill_or_free_disk, [3, 3]),
    step("clock jump", World::jump_clock, [1, 1]),
    step("second window", World::open_second, [2, 2]),
    step("switch window", World::switch_window, [6, 6]),
    step("saves in two windows", World::save_in_both, [3, 1]),
    step("crash", World::crash, [8, 5]),
    step("close", World::close, [20, 12]),
];

pub fn choose_step(world: &mut World) -> Step {
    if world.sittings.is_empty() {
        return step("open", World::open, [0; 2]);
    }
    let weight = |step: &Step| step.weights[usize::from(world.cartridge == Cartridge::NineIsles)];
    let mut left = world.dice.below(STEPS.iter().map(weight).sum());
    let chosen = STEPS.iter().find(|step| left.checked_sub(weight(step)).map(|rest| left = rest).is_none());
    *chosen.expect("the throw is below the sum")
}
