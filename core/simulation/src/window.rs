//! A frontend with one game open. It calls the core as RetroArch does, and checks that a frame can be run again.

use std::{sync::Arc, time::Duration};

use nineisles_gameboy::Memory;
use nineisles_host::DiskHost;
use nineisles_pirate::LoadedGame;
use nineisles_runtime::{
    Pad, Purpose, Report, codec,
    host::{Answer, Query},
    shelf::Shelf,
};

use crate::{
    cartridge::{Cartridge, places},
    dice::Dice,
    progress::Progress,
    system::Process,
};

const FRAME_TIME: Duration = Duration::from_micros(16_743);
/// What a frontend may wrongly guess that the player presses.
const GUESSES: [&str; 7] = ["a", "right", "down", "l", "y", "r", "menu"];

/// The calls that a frontend makes for one frame that stands.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Plain,
    /// It runs so many frames more, and rolls those back.
    RunAhead(usize),
    /// It runs the frame, perhaps with other buttons first, rolls it back and runs it again.
    Twice,
}

/// `names` are joined by `+`. An empty one is no button.
pub fn pad(names: &str) -> Pad {
    let button = |name| if name == "menu" { Pad::MENU } else { Pad::named(name).expect("a button") };
    Pad(names.split_terminator('+').fold(0, |all, name| all | button(name).0))
}

pub struct Window {
    pub game: LoadedGame,
    pub process: Process,
    pub cartridge: Cartridge,
    pub order: Order,
    pub held: Pad,
    /// The problems that the core has reported, and how many lines mods have printed.
    pub problems: Vec<String>,
    pub lines_printed: usize,
    dice: Dice,
    rollback_state: Vec<u8>,
}

impl Window {
    /// `battery` is the frontend's save file for that `launcher`.
    pub fn open(cartridge: Cartridge, process: Process, launcher: usize, battery: &[u8], dice: Dice) -> Self {
        let mut game = cartridge.start();
        game.machine().memory_mut(Memory::Battery)[..battery.len()].copy_from_slice(battery);
        let host = DiskHost::open_on(Arc::new(process.clone()), places(), &game.name());
        game.connect(host);
        game.open_battery(&[], launcher as u32);
        let (held, problems, lines_printed, rollback_state) = Default::default();
        Window { game, process, cartridge, order: Order::Plain, held, problems, lines_printed, dice, rollback_state }
    }

    pub fn progress(&self) -> Progress {
        Progress::of_machine(self.cartridge, &mut self.game.machine())
    }

    pub fn battery(&self) -> Vec<u8> {
        self.game.machine().memory(Memory::Battery).to_vec()
    }

    pub fn save_state(&mut self, purpose: Purpose) -> Vec<u8> {
        let mut state = vec![0; self.game.state_size()];
        self.game.save_state(&mut state, purpose);
        state
    }

    /// The numbers on a shelf as the menu is told them, newest first.
    pub fn listed(&self, shelf: Shelf) -> Vec<u32> {
        match codec::decode::<(u64, Answer)>(&self.game.answer_follower(&codec::encode(&Query::Shelf(shelf)))) {
            Some((_, Answer::Entries(entries))) => entries.iter().map(|entry| entry.number).collect(),
            _ => panic!("the shelf {shelf} is not listed"),
        }
    }

    /// Returns whether any of them is shown on screen.
    pub fn take_reports(&mut self) -> bool {
        let mut is_shown = false;
        for report in self.game.take_reports() {
            is_shown |= !matches!(report, Report::Printed(_));
            match report {
                Report::ModFailed(cause) => panic!("a mod has failed: {cause}"),
                Report::Problem(cause) => self.problems.push(cause),
                Report::Printed(_) => self.lines_printed += 1,
                Report::News(_) | Report::Remark(_) | Report::Exit(_) | Report::Speed(_) => {}
            }
        }
        is_shown
    }

    /// Does `frames`, and rolls them back.
    fn speculate<T>(&mut self, frames: impl FnOnce(&mut LoadedGame) -> T) -> T {
        self.rollback_state.resize(self.game.state_size(), 0);
        self.game.save_state(&mut self.rollback_state, Purpose::Rollback);
        self.process.set_speculating(true);
        let result = frames(&mut self.game);
        self.process.set_speculating(false);
        self.game.load_state(&self.rollback_state, Purpose::Rollback).expect("a rollback is never refused");
        result
    }

    fn run_twice(&mut self, held: Pad) {
        let outcome = |game: &mut LoadedGame| {
            game.run_frame(held);
            (game.whole_state(), game.with_picture(|picture| picture.pixels().to_vec()))
        };
        if self.dice.one_in(3) {
            let guess = pad(self.dice.pick::<&str>(&GUESSES));
            self.speculate(|game| game.run_frame(guess));
        }
        let failed_writes = self.process.computer().failed_writes;
        let (first, second) = (self.speculate(outcome), outcome(&mut self.game));
        // What the disk answers is an input too, and so is a notice from the background.
        if self.process.computer().failed_writes == failed_writes {
            assert!(first.0 == second.0, "a frame that is run again gives another state");
            assert!(self.take_reports() || first.1 == second.1, "a frame that is run again gives another picture");
        }
    }

    /// Runs one frame that stands. Returns whether the machine ran, as it does unless the menu is open.
    pub fn run_frame(&mut self, held: Pad) -> bool {
        let dots = self.game.machine().elapsed_dots();
        if self.order == Order::Twice {
            self.run_twice(held)
        } else {
            self.game.run_frame(held)
        }
        if let Order::RunAhead(frames) = self.order {
            self.speculate(|game| (0..frames).for_each(|_| game.run_frame(held)));
        }
        self.held = held;
        self.process.computer().uptime += FRAME_TIME;
        self.take_reports();
        self.game.machine().elapsed_dots() != dots
    }
}
