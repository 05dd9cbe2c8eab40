//! Someone with a gamepad, at a frontend that calls the core as RetroArch does.

use std::{collections::VecDeque, path::PathBuf, sync::Arc};

use libretro_rs::sys::RETRO_MEMORY_SAVE_RAM;
use nineisles_frontend::Core;
use nineisles_gameboy::Buttons;
use nineisles_runtime::Pad;
use nineisles_voyage::{
    CARTRIDGE, Point, battery,
    helm::{Console, Helm},
    record::Voyage,
};
use tempfile::TempDir;

use crate::write;

pub const SAVE_A_SLOT: &str = "x a a start x";
pub const LOAD_THE_NEWEST: &str = "x a down a a a";
pub const AHEAD: usize = 3;
pub const SAME_INSTANCE: u32 = 1;
const SAME_BINARY: u32 = 2;
const REWINDING: u32 = 4;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Order {
    Plain,
    RunAhead,
    SecondInstance,
    Preemptive,
}

pub struct Player {
    // The second instance goes first, as in RetroArch.
    second: Option<Core>,
    pub core: Core,
    order: Order,
    last_pad: Option<u16>,
    states: VecDeque<Vec<u8>>,
}

pub fn in_context<T>(core: &mut Core, context: u32, action: impl FnOnce(&mut Core) -> T) -> T {
    core.exchange.context = context;
    let result = action(core);
    core.exchange.context = 0;
    result
}

impl Player {
    pub fn new(order: Order, mods: &[(&str, &str)]) -> Self {
        let folder = Arc::new(tempfile::tempdir().unwrap());
        mods.iter().for_each(|(name, source)| write(folder.path().join("nineisles/mods").join(name), source));
        Self::open(order, folder, None, &[])
    }

    pub fn at_sea() -> Self {
        let mut player = Player::new(Order::Plain, &[]);
        player.set_sail(0);
        player
    }

    pub fn open(order: Order, folder: Arc<TempDir>, rom: Option<&[u8]>, battery: &[u8]) -> Self {
        let start = || {
            let mut core = Core::ours_in(folder.clone(), &[]);
            assert!(core.load(rom));
            core
        };
        let (mut core, second) = (start(), (order == Order::SecondInstance).then(start));
        core.fill_memory(RETRO_MEMORY_SAVE_RAM, battery);
        Player { second, core, order, last_pad: None, states: VecDeque::new() }
    }

    /// Quits, and returns the folder and the battery save.
    pub fn quit(mut self) -> (Arc<TempDir>, Vec<u8>) {
        assert_eq!(self.core.exchange.messages, [""; 0]);
        (self.core.folder.clone(), self.core.memory(RETRO_MEMORY_SAVE_RAM).to_vec())
    }

    pub fn restarted(self) -> Self {
        let (order, (folder, battery)) = (self.order, self.quit());
        Self::open(order, folder, None, &battery)
    }

    pub fn path(&self, path: &str) -> PathBuf {
        self.core.folder.path().join("nineisles").join(path)
    }

    /// Returns the picture that is shown.
    pub fn step(&mut self, pad: u16) -> &[u32] {
        let (core, is_changed) = (&mut self.core, self.last_pad.replace(pad) != Some(pad));
        let restore =
            |core: &mut Core, context, state: &[u8]| assert!(in_context(core, context, |core| core.restore(state)));
        if self.order == Order::Preemptive {
            let replayed = if is_changed && self.states.len() == AHEAD { AHEAD } else { 0 };
            if replayed > 0 {
                restore(core, SAME_INSTANCE, &self.states[0]);
            }
            for _ in 0..=replayed {
                self.states.push_back(in_context(core, SAME_INSTANCE, Core::save));
                self.states.drain(..self.states.len().saturating_sub(AHEAD));
                core.run(pad);
            }
            return &core.exchange.picture;
        }
        core.run(pad);
        if self.order == Order::RunAhead {
            let state = in_context(core, SAME_INSTANCE, Core::save);
            (0..AHEAD).for_each(|_| core.run(pad));
            restore(core, SAME_INSTANCE, &state);
        }
        let Some(second) = &mut self.second else { return &core.exchange.picture };
        if is_changed {
            restore(second, SAME_BINARY, &in_context(core, SAME_BINARY, Core::save));
            (1..AHEAD).for_each(|_| second.run(pad));
        }
        second.run(pad);
        &second.exchange.picture
    }

    pub fn wait(&mut self, frames: usize) {
        (0..frames).for_each(|_| _ = self.step(0));
    }

    /// Taps each of the buttons named.
    pub fn press(&mut self, names: &str) {
        for name in names.split_whitespace() {
            let pad = Pad::named(name).expect("a button").0 as u16;
            [pad, pad, 0, 0].into_iter().for_each(|pad| _ = self.step(pad));
        }
    }

    /// Runs frames, at about the real speed, until something has happened in the background.
    pub fn wait_until(&mut self, what: &str, mut holds: impl FnMut(&mut Self) -> bool) {
        for _ in 0..6000 {
            if holds(self) {
                return;
            }
            self.wait(1);
            std::thread::sleep(std::time::Duration::from_millis(10));
        }
        panic!("it never happened that {what}");
    }

    /// RetroArch then forgets its preemptive frames, and brings a second instance into step.
    pub fn restore(&mut self, state: &[u8]) {
        assert!(self.core.restore(state));
        (self.states, self.last_pad) = Default::default();
    }

    pub fn rewind(&mut self, states: &[Vec<u8>]) {
        self.core.exchange.throttle = REWINDING;
        for state in states.iter().rev() {
            self.restore(state);
            self.core.run(0);
        }
        self.core.exchange.throttle = 0;
    }

    /// By the menu, on the seed after the one in play, as one of the cartridge's free voyages.
    pub fn set_sail(&mut self, voyage: usize) {
        self.press(&format!("x down a a left up a {} a", "down ".repeat(voyage)));
        self.wait(200);
    }

    /// Holds south, and waits for the ship to stop.
    pub fn sail(&mut self, frames: usize) {
        Helm::new(self, &CARTRIDGE).hold(Buttons::DOWN, frames);
        self.wait(120);
    }

    pub fn save_and_quit(&mut self) {
        // The wide chart, the close one, and the log.
        for _ in 0..3 {
            self.press("start");
            self.wait(60);
        }
        Helm::new(self, &CARTRIDGE).choose("Save and quit").unwrap();
        self.wait(60);
    }

    pub fn place(&mut self) -> Point {
        self.voyage().ship.unwrap().position
    }

    pub fn voyage(&mut self) -> Voyage {
        Helm::new(&mut self.core, &CARTRIDGE).voyage()
    }

    pub fn saved(&mut self, slot: usize) -> Option<Voyage> {
        battery::read((&*self.core.memory(RETRO_MEMORY_SAVE_RAM)).try_into().unwrap(), slot).map(|saved| saved.voyage)
    }
}

impl Console for Player {
    fn run_frame(&mut self, buttons: Buttons) {
        self.step(buttons.0.into());
    }

    fn read(&mut self, address: u16) -> u8 {
        self.core.read(address)
    }
}
