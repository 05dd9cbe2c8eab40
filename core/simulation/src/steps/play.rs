//! Playing the game, by hand or by a script, and timing it.

use nineisles_runtime::shelf::Shelf;

use crate::{
    cartridge::Cartridge,
    model::{Actor, HUNTERS_NUMBER, RunModel},
    world::World,
};

/// Nine Isles has reached its title, or set a new voyage up, within this many frames.
const MAX_WAIT_FRAMES: usize = 600;
const BOOT_FRAMES: usize = 30;
/// Enough loads to push out every backup, if a script's counted with the player's.
const LONG_HUNT: usize = 22;
/// As `preparation` sets it.
const SPLITS_IN_A_RUN: usize = 2;

impl World {
    pub fn play(&mut self) -> bool {
        let (button, frames) = (*self.dice.pick(&["right", "right", "left"]), 1 + self.dice.below(4));
        self.hold(button, if self.cartridge == Cartridge::Tiny { frames } else { 4 * frames });
        self.hold("", 1);
        true
    }

    pub fn await_boot(&mut self) {
        self.hold("", if self.cartridge == Cartridge::Tiny { 2 } else { BOOT_FRAMES });
    }

    pub fn start_voyage(&mut self) -> bool {
        let place = self.dice.below(3);
        self.start_voyage_in(place);
        true
    }

    /// Rolls a seed, and sails on it over whatever voyage is in that place.
    pub fn start_voyage_in(&mut self, place: usize) {
        self.rest();
        self.press("menu down a down a");
        self.press(&"down ".repeat(place));
        if self.progress().saved[place].is_some() {
            self.press("a down");
        }
        let (old, failed_writes) = (self.progress(), self.failed_writes());
        self.records.times.clean_starts += 1;
        self.guarded(false, |world| {
            world.press("a");
            if world.failed_writes() > failed_writes && old.saved[place].is_some() {
                return world.hold("", BOOT_FRAMES);
            }
            let has_begun = (0..MAX_WAIT_FRAMES).any(|_| {
                world.frame("");
                world.window().game.run().is_some_and(|run| run.time.real == 0)
            });
            assert!(has_begun, "the voyage does not begin");
            // Whether the run before was spoilt lately enough to spoil this one is the game's own rule.
            let is_clean = world.window().game.run().is_some_and(|run| run.is_clean());
            world.sitting().run = (is_clean && !world.sitting().has_cheat).then(RunModel::default);
            world.hold("", BOOT_FRAMES);
        });
    }

    /// Presses the button that starts a run or splits it.
    fn start_or_split(&mut self) {
        let is_running = self.window().game.run().is_some_and(|run| !run.is_finished());
        // What was tampered with in the frame before spoils a new run.
        self.hold("", if is_running { 0 } else { 2 });
        self.press("r");
        let (sitting, times) = (self.sittings.last_mut().expect("a game is open"), &mut self.records.times);
        if !is_running && !sitting.has_cheat {
            sitting.run = Some(RunModel::default());
            times.clean_starts += 1;
        } else if let Some(run) = &mut sitting.run {
            times.segments.push((run.splits.len(), run.time - run.splits.last().unwrap_or(&0)));
            run.splits.push(run.time);
            if let Some(run) = sitting.run.take_if(|run| run.splits.len() == SPLITS_IN_A_RUN) {
                times.finished.push(run.splits);
                sitting.unrecorded_runs += 1;
            }
        }
    }

    pub fn work_timer(&mut self) -> bool {
        match self.dice.below(8) {
            0 => {
                self.press("l3");
                self.sitting().run.iter_mut().for_each(|run| run.is_paused ^= true);
            }
            1 => {
                self.press("r3");
                self.sitting().run.iter_mut().for_each(|run| _ = run.splits.pop());
            }
            _ => self.start_or_split(),
        }
        self.hold("", 1);
        true
    }

    /// Presses the split button as often as a whole run takes, and now and then does something else between.
    pub fn run_through(&mut self) -> bool {
        let asides: [fn(&mut World) -> bool; 7] = [
            World::poke,
            World::fast_forward,
            World::rewind,
            World::reset,
            World::save,
            World::load,
            World::load_state,
        ];
        for _ in 0..=SPLITS_IN_A_RUN {
            self.start_or_split();
            self.play();
            if self.dice.one_in(4) {
                self.dice.pick(&asides)(self);
            }
        }
        true
    }

    /// Has `hunter.lua` save once and load again and again. It must get back what it saved, each time.
    pub fn hunt(&mut self) -> bool {
        if self.shell.computer().room.is_some() {
            return false;
        }
        self.rest();
        let loads = if self.dice.one_in(12) { LONG_HUNT } else { 1 + self.dice.below(3) };
        let (lines_printed, backups_made) = (self.window().lines_printed, self.records.shelves.backups_made);
        let is_first = !std::mem::replace(&mut self.sitting().has_hunted, true);
        self.records.shelves.actor = if is_first { Actor::Script } else { Actor::Loop };
        self.sitting().run = None;
        self.hold("l2", 1);
        let saved = self.progress();
        for _ in 0..loads {
            self.hold("l2", 2);
            assert_eq!(self.progress(), saved, "the script has not got back what it saved");
            // The first load's slots must be on the disk before the model takes the rest for a loop's.
            if self.records.shelves.actor == Actor::Script {
                self.rest()
            }
            self.records.shelves.actor = Actor::Loop;
        }
        self.hold("", 1);
        self.rest();
        self.records.shelves.actor = Actor::Player;
        assert_eq!(self.window().lines_printed - lines_printed, loads, "the script's lines are not printed once each");
        let backups = self.records.shelves.backups_made - backups_made;
        assert!(
            backups == loads || backups < loads && self.cartridge != Cartridge::Tiny,
            "{loads} loads, {backups} backups"
        );
        let slot = self.records.shelves.on(Shelf::Saved).into_iter().find(|slot| slot.number == HUNTERS_NUMBER);
        assert_eq!(slot.map(|slot| slot.progress()), Some(saved), "the script's slot is not on the disk");
        true
    }
}
