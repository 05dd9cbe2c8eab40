//! Opening a game, and the ways that a sitting ends.

use std::time::Duration;

use nineisles_runtime::shelf::Shelf;

use crate::{
    cartridge::{Cartridge, clock_reading},
    model::{Actor, Promise},
    progress::Progress,
    window::{Order, Window},
    world::{FrontendSave, Sitting, World},
};

const ORDERS: [Order; 8] = [
    Order::Plain,
    Order::Plain,
    Order::Plain,
    Order::Plain,
    Order::Plain,
    Order::RunAhead(1),
    Order::RunAhead(3),
    Order::Twice,
];
/// The frames that a background job takes: on a fast disk, a slow one, and one that has stalled.
const LAGS: [usize; 3] = [1, 8, 1000];
const MAX_BREAK_SECONDS: usize = 7200;
/// A clock's record is in whole seconds, and is left alone while it is within one.
const CLOCK_SLACK: i64 = 3;
/// A stated limit: the record may be this old, which is all that a system's wrong time can cost.
const MAX_RECORD_AGE: i64 = 600;

impl World {
    /// Opens the game, and runs no frame yet.
    pub fn launch(&mut self, launcher: usize) {
        self.records.sittings_opened += 1;
        let (battery, process) = (&self.records.saves[launcher].bytes, self.shell.spawn(self.records.sittings_opened));
        let failed_writes_at_start = self.failed_writes();
        let window = Window::open(self.cartridge, process, launcher, battery, self.dice.fork());
        let is_clock_in_doubt = self.records.saves[launcher].clock.is_none() && self.shell.computer().clock_error != 0;
        let has_had_company = !self.sittings.is_empty();
        for other in &mut self.sittings {
            other.has_had_company = true;
        }
        self.sittings.push(Sitting {
            number: self.records.sittings_opened,
            window,
            launcher,
            tick: 0,
            run: None,
            state_sums: vec![],
            has_cheat: false,
            has_hunted: false,
            is_clock_in_doubt,
            has_had_company,
            lag: 1,
            failed_writes_at_start,
            unrecorded_runs: 0,
        });
    }

    /// The cartridge's clock goes on by the time that has truly passed, or by less if the system's has been wrong.
    fn check_clock(&mut self, save: &FrontendSave) {
        let (Some((reading, uptime, clock_error)), battery) = (save.clock, self.window().battery()) else { return };
        let computer = self.shell.computer();
        let gain = clock_reading(&battery, computer.unix_time()) - reading;
        let passed = (computer.uptime - uptime).as_secs() as i64;
        let is_true = clock_error == 0 && computer.clock_error == 0;
        // When the time is put right, the clock also catches up on what it has missed before.
        let missed = if clock_error == 0 { 0 } else { uptime.as_secs() as i64 };
        let (least, most) =
            if is_true { (passed, passed) } else { (-MAX_RECORD_AGE, passed + missed + MAX_RECORD_AGE) };
        let is_right = (least - CLOCK_SLACK..=most + CLOCK_SLACK).contains(&gain);
        assert!(is_right, "the cartridge's clock has gained {gain} s in {passed} s");
    }

    pub fn open(&mut self) -> bool {
        let launcher = usize::from(self.dice.one_in(4));
        let (save, closed_on) = (self.records.saves[launcher].clone(), self.records.closed_on.take());
        self.shell.computer().uptime += Duration::from_secs(self.dice.below(MAX_BREAK_SECONDS) as u64);
        self.hold("", self.sittings.len());
        self.rest();
        self.launch(launcher);
        (self.window().order, self.sitting().lag) = (*self.dice.pick(&ORDERS), *self.dice.pick(&LAGS));
        if self.cartridge == Cartridge::NineIsles {
            self.audit();
            let opened = self.progress();
            for given in Progress::of_battery(self.cartridge, &save.bytes).saves() {
                assert!(
                    opened.holds(given) || self.is_on(Shelf::Backup, given) || self.records.shared_copy.has_held(given),
                    "{given:?} of the .srm is lost"
                );
            }
        }

        self.records.shelves.actor = Actor::Script;
        let [_, resumed] = self.guarded(false, |world| world.hold("", 1));
        self.records.shelves.actor = Actor::Player;
        let shares_battery = |&(_, last): &(Progress, usize)| {
            last == launcher || self.cartridge == Cartridge::NineIsles && !save.may_be_news
        };
        if let Some((closed, _)) = closed_on.filter(shares_battery) {
            assert_eq!(resumed.saved, closed.saved, "the battery is not as it was closed");
            let is_resumed =
                resumed.goes_on_from(&closed, 0) || self.cartridge != Cartridge::Tiny && closed.live.is_none();
            assert!(is_resumed, "{closed:?} was closed, and {resumed:?} is resumed");
        }
        self.check_clock(&save);
        self.hold("", 1);
        true
    }

    pub fn open_second(&mut self) -> bool {
        self.sittings.len() == 1 && self.open()
    }

    pub fn switch_window(&mut self) -> bool {
        self.sittings.reverse();
        self.sittings.len() > 1
    }

    /// Writes the `.srm` file, as the frontend does.
    fn write_frontend_save(&mut self) {
        let (bytes, launcher) = (self.window().battery(), self.sitting().launcher);
        let is_in_doubt = self.sitting().is_clock_in_doubt;
        let computer = self.shell.computer();
        let is_known = self.cartridge == Cartridge::Tiny && (computer.clock_error == 0 || !is_in_doubt);
        let clock =
            is_known.then(|| (clock_reading(&bytes, computer.unix_time()), computer.uptime, computer.clock_error));
        self.records.saves[launcher] = FrontendSave { bytes, clock, may_be_news: true };
    }

    pub fn close(&mut self) -> bool {
        let (progress, Sitting { number, launcher, .. }) = (self.progress(), &*self.sitting());
        let (sitting, launcher, failed_writes) = (*number, *launcher, self.failed_writes());
        if self.cartridge == Cartridge::Tiny || progress.live.is_some() {
            self.records.shelves.promises.push(Promise { sitting, shelf: Shelf::Resume, progress, lineage: None });
        }
        self.write_frontend_save();
        self.window().game.close();
        self.rest();
        let is_undisturbed = self.failed_writes() == failed_writes && !self.sitting().has_had_company;
        self.records.saves[launcher].may_be_news = !is_undisturbed;
        self.records.closed_on = is_undisturbed.then_some((progress, launcher));
        self.sittings.pop();
        true
    }

    /// A few more changes reach the disk. The rest is lost, and the frontend writes no `.srm` unless it autosaves.
    pub fn crash(&mut self) -> bool {
        if self.dice.one_in(3) {
            self.write_frontend_save();
        }
        let Sitting { number, window, unrecorded_runs, .. } = self.sittings.pop().expect("a game is open");
        window.process.crash_after(self.dice.below(3));
        while window.process.run_a_job(&mut self.dice) {}
        window.process.crash_after(0);
        drop(window);
        self.audit();
        self.records.shelves.promises.retain(|promise| promise.sitting != number);
        self.records.times.excused += unrecorded_runs;
        self.records.closed_on = None;
        true
    }
}
