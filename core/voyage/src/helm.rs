//! Plays the cartridge as a person does, with buttons alone, on any emulator.

use nineisles_gameboy::{Buttons, GameBoy};
use nineisles_rom::{Build, constants as game};

use crate::{Point, Seed, Symbols};

/// No screen takes this long to answer.
const MAX_WAIT_FRAMES: usize = 600;

/// Anything that runs the cartridge.
pub trait Console {
    fn run_frame(&mut self, buttons: Buttons);
    /// A byte of work RAM.
    fn read(&mut self, address: u16) -> u8;
}

impl Console for GameBoy {
    fn run_frame(&mut self, buttons: Buttons) {
        GameBoy::run_frame(self, buttons);
    }

    fn read(&mut self, address: u16) -> u8 {
        self.peek(address.into())
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the game did not come to the {0}")]
pub struct Unanswered(&'static str);

pub struct Helm<'a, C> {
    pub console: &'a mut C,
    symbols: Symbols,
}

impl<'a, C: Console> Helm<'a, C> {
    pub fn new(console: &'a mut C, build: &Build) -> Self {
        Helm { console, symbols: Symbols::parse(build.symbols) }
    }

    pub fn bytes<const N: usize>(&mut self, label: &str) -> [u8; N] {
        let start = self.symbols[label].offset;
        std::array::from_fn(|index| self.console.read(start + index as u16))
    }

    pub fn byte(&mut self, label: &str) -> u8 {
        self.bytes::<1>(label)[0]
    }

    pub fn word(&mut self, label: &str) -> u16 {
        u16::from_le_bytes(self.bytes(label))
    }

    pub fn seed(&mut self) -> Seed {
        Seed(u32::from_be_bytes(self.bytes("wSeed")))
    }

    /// The ship's centre, in pixels.
    pub fn ship(&mut self) -> Point {
        Point { x: self.word("wShipX").into(), y: self.word("wShipY").into() }
    }

    pub fn hold(&mut self, buttons: Buttons, frames: usize) {
        (0..frames).for_each(|_| self.console.run_frame(buttons));
    }

    /// Two frames down and two up, which no emulator's idea of where a frame ends can hide.
    pub fn tap(&mut self, buttons: Buttons) {
        self.hold(buttons, 2);
        self.hold(Buttons::NONE, 2);
    }

    /// Waits until the game runs the screen `mode`.
    pub fn await_mode(&mut self, mode: u8, screen: &'static str) -> Result<(), Unanswered> {
        // Until the game has cleared its RAM, the mode is noise. A frame counter that counts is not.
        let mut frames = self.word("wFrames");
        for _ in 0..MAX_WAIT_FRAMES {
            self.hold(Buttons::NONE, 1);
            let before = std::mem::replace(&mut frames, self.word("wFrames"));
            if frames == before.wrapping_add(1) && self.byte("wMode") == mode {
                return Ok(());
            }
        }
        Err(Unanswered(screen))
    }

    /// From power-on: passes the title, types `seed`, and waits at the pier.
    pub fn set_sail(&mut self, seed: Seed) -> Result<(), Unanswered> {
        self.await_mode(game::MODE_TITLE, "title")?;
        self.tap(Buttons::START);
        self.await_mode(game::MODE_SEED, "seed page")?;
        for shift in (0..32).step_by(4).rev() {
            let steps_up = (seed.0 >> shift).wrapping_sub(self.seed().0 >> shift) % 16;
            let (button, steps) = if steps_up <= 8 { (Buttons::UP, steps_up) } else { (Buttons::DOWN, 16 - steps_up) };
            (0..steps).for_each(|_| self.tap(button));
            self.tap(Buttons::RIGHT);
        }
        self.tap(Buttons::A);
        self.await_mode(game::MODE_SEA, "sea")
    }
}
