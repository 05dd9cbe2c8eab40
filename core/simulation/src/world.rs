//! A scenario's computer, open windows and model, and the checks that tie them together.

use std::{sync::Arc, time::Duration};

use nineisles_runtime::shelf::Shelf;

use crate::{
    cartridge::Cartridge,
    dice::Dice,
    model::{RunModel, SharedCopy, Shelves, Times},
    progress::{Progress, Save},
    system::Process,
    window::{Window, pad},
};

/// The shelves that a page of the menu shows.
const SHELVES: [Shelf; 7] =
    [Shelf::Saved, Shelf::Auto, Shelf::Quick, Shelf::Backup, Shelf::Trash, Shelf::Resume, Shelf::Undo];
/// Longer than the host trusts what it knows of a folder.
const PAUSE: Duration = Duration::from_millis(150);

/// A window, and what the model knows of it.
pub struct Sitting {
    pub number: usize,
    pub window: Window,
    pub launcher: usize,
    /// The frames since the game was opened, which a frontend's load sets back.
    pub tick: u64,
    /// The run, if one is under way and clean.
    pub run: Option<RunModel>,
    /// The CRC-32 of each state that the frontend has saved in this sitting.
    pub state_sums: Vec<u32>,
    pub has_cheat: bool,
    pub has_hunted: bool,
    /// The cartridge's clock has never seen the true time, or has been imported, so it cannot tell that a time is wrong.
    pub is_clock_in_doubt: bool,
    /// Another window has been open beside it.
    pub has_had_company: bool,
    /// One background job is done in this many frames.
    pub lag: usize,
    pub failed_writes_at_start: usize,
    /// The clean runs that have been finished since the disk last caught up.
    pub unrecorded_runs: usize,
}

/// A state that the frontend has saved.
#[derive(Clone)]
pub struct FrontendState {
    pub bytes: Arc<[u8]>,
    pub progress: Progress,
    pub tick: u64,
}

/// A launcher's `.srm` file.
#[derive(Clone, Default)]
pub struct FrontendSave {
    pub bytes: Vec<u8>,
    /// The core may not have seen it written, and may then prefer it to the shared copy.
    pub may_be_news: bool,
    /// The cartridge's clock when it was written, the uptime then, and by how much the system's clock was wrong.
    pub clock: Option<(i64, Duration, i64)>,
}

/// The model, and the frontend's files. All of it outlasts a sitting.
#[derive(Clone, Default)]
pub struct Records {
    pub shelves: Shelves,
    pub shared_copy: SharedCopy,
    pub times: Times,
    pub saves: [FrontendSave; 2],
    pub states: Vec<FrontendState>,
    /// The game before and after the player's last load, if "Undo last load" must lead back.
    pub last_load: Option<[Progress; 2]>,
    /// The game as it was closed and its launcher, if nothing has happened since that could keep it from resuming.
    pub closed_on: Option<(Progress, usize)>,
    pub sittings_opened: usize,
}

pub struct World {
    pub cartridge: Cartridge,
    pub dice: Dice,
    /// The process that the games are spawned from.
    pub shell: Process,
    /// The player is at the last.
    pub sittings: Vec<Sitting>,
    pub records: Records,
    /// While set, no background job is done.
    is_guarding: bool,
    failed_writes_at_rest: usize,
}

impl World {
    pub fn new(cartridge: Cartridge, dice: Dice, shell: Process, records: Records) -> Self {
        World { cartridge, dice, shell, sittings: vec![], records, is_guarding: false, failed_writes_at_rest: 0 }
    }

    pub fn sitting(&mut self) -> &mut Sitting {
        self.sittings.last_mut().expect("a game is open")
    }

    pub fn window(&mut self) -> &mut Window {
        &mut self.sitting().window
    }

    pub fn progress(&mut self) -> Progress {
        self.window().progress()
    }

    pub fn failed_writes(&self) -> usize {
        self.shell.computer().failed_writes
    }

    /// Runs a frame with `buttons` held. Returns whether the machine ran.
    pub fn frame(&mut self, buttons: &str) -> bool {
        let sitting = self.sitting();
        let has_run = sitting.window.run_frame(pad(buttons));
        sitting.tick += 1;
        if let Some(run) = &mut sitting.run {
            run.time += u32::from(has_run && !run.is_paused);
        }
        for sitting in self.sittings.iter().filter(|_| !self.is_guarding) {
            if self.dice.one_in(sitting.lag) {
                sitting.window.process.run_a_job(&mut self.dice);
            }
        }
        has_run
    }

    pub fn hold(&mut self, buttons: &str, frames: usize) {
        for _ in 0..frames {
            self.frame(buttons);
        }
    }

    /// Presses each of the buttons in turn. The last is still held.
    pub fn press(&mut self, buttons: &str) {
        for button in buttons.split_whitespace() {
            if self.window().held.has(pad(button)) {
                self.frame("");
            }
            self.frame(button);
        }
    }

    /// Moves the cursor from the first of a page's `count` items to the one at `index`, and chooses that.
    pub fn choose(&mut self, index: usize, count: usize) {
        let moves = if index <= count / 2 { "down ".repeat(index) } else { "up ".repeat(count - index) };
        self.press(&(moves + "a"));
    }

    pub fn leave_menu(&mut self) {
        if !self.frame("") {
            self.press("menu");
            assert!(self.frame(""), "the menu does not close");
        }
    }

    /// Shows the model what has happened on the disk.
    pub fn audit(&mut self) {
        let journal = std::mem::take(&mut self.shell.computer().journal);
        for change in &journal {
            self.records.shelves.follow(self.cartridge, change);
            self.records.shared_copy.follow(self.cartridge, change);
            self.records.times.follow(self.cartridge, change);
        }
    }

    /// Lets all that is on its way reach the disk. Every promise must then be kept, and every slot listed.
    pub fn rest(&mut self) {
        for sitting in &mut self.sittings {
            sitting.window.game.settle();
            sitting.window.take_reports();
        }
        self.shell.computer().uptime += PAUSE;
        self.audit();
        let failed_writes = self.failed_writes();
        let was_full = std::mem::replace(&mut self.failed_writes_at_rest, failed_writes) != failed_writes;
        let Records { shelves, times, .. } = &mut self.records;
        for sitting in &mut self.sittings {
            let problems = &sitting.window.problems;
            assert!(problems.is_empty() || failed_writes > sitting.failed_writes_at_start, "{problems:?}");
            shelves.promises.retain(|it| !(was_full && it.sitting == sitting.number && !problems.is_empty()));
            times.excused += std::mem::take(&mut sitting.unrecorded_runs) * usize::from(was_full);
            for shelf in SHELVES {
                let numbers: Vec<u32> = shelves.on(shelf).iter().map(|slot| slot.number).collect();
                assert_eq!(sitting.window.listed(shelf), numbers, "the menu does not list what is on {shelf}");
            }
        }
        assert!(shelves.promises.is_empty(), "never saved, without a word: {:?}", shelves.promises);
        assert!(!shelves.has_speculative_slot(), "a frame that was rolled back has left a slot");
        times.check_all_are_recorded();
        shelves.may_move.clear();
        shelves.may_remove.clear();
    }

    pub fn is_on(&self, shelf: Shelf, save: Save) -> bool {
        self.records.shelves.on(shelf).iter().any(|slot| slot.progress().holds(save))
    }

    /// Does something that replaces the game, with no background job done meanwhile, as if a crash came right after.
    ///
    /// Whatever is gone from the battery must be on the disk by then, and so must a voyage that was in play unless the
    /// player `gives_up_play`. Returns the game before and after.
    pub fn guarded(&mut self, gives_up_play: bool, action: impl FnOnce(&mut World)) -> [Progress; 2] {
        let before = self.progress();
        self.is_guarding = true;
        action(self);
        self.is_guarding = false;
        let after = self.progress();
        // What the player has replaced may leave the shared copy too.
        let replaced: Vec<Save> = before.saves().filter(|&save| !after.saves().any(|it| it.covers(save))).collect();
        self.records.shared_copy.expendable.extend(&replaced);
        self.audit();
        for save in replaced {
            assert!(after.holds(save) || self.is_on(Shelf::Backup, save), "{save:?} was replaced with no backup");
        }
        if let Some((_, live)) = before.live.filter(|&(_, live)| !gives_up_play && !after.holds(live)) {
            assert!(
                self.is_on(Shelf::Undo, live) || self.is_on(Shelf::Backup, live),
                "{live:?} was in play, and is lost"
            );
        }
        [before, after]
    }

    /// The core's run must be clean, and have the model's time, just if the model's is.
    pub fn check_run(&mut self) {
        for Sitting { window, run: expected, .. } in &self.sittings {
            let run = window.game.run().filter(|run| run.is_clean() && !run.is_finished());
            let times = run.map(|run| (run.time.game, run.splits.iter().flatten().map(|it| it.game).collect()));
            let expected = expected.clone().map(|run| (run.time, run.splits));
            assert_eq!(times, expected, "the clean run of the core (left) is not the model's (right)");
        }
    }
}
