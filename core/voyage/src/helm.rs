//! Plays the cartridge as a person does, with buttons alone, on any emulator.

use nineisles_gameboy::{Buttons, GameBoy, Memory};
use nineisles_rom::{Build, constants as game};

use crate::{
    Point, Seed, Symbols,
    journal::Journal,
    mailbox::Terms,
    record::{self, Voyage},
    symbols_of,
};

/// No screen takes this long to answer.
const MAX_WAIT_FRAMES: usize = 600;
const MAX_MENU_ITEMS: usize = 8;
const PAGE_COLUMNS: usize = 20;
const FIRST_LETTER: u8 = 0x80 | b' ';

/// Anything that runs the cartridge.
pub trait Console {
    fn run_frame(&mut self, buttons: Buttons);
    /// A byte of work RAM.
    fn read(&mut self, address: u16) -> u8;

    fn read_all(&mut self, address: u16, bytes: &mut [u8]) {
        (address..).zip(bytes).for_each(|(address, byte)| *byte = self.read(address));
    }
}

impl Console for GameBoy {
    fn run_frame(&mut self, buttons: Buttons) {
        GameBoy::run_frame(self, buttons);
    }

    fn read(&mut self, address: u16) -> u8 {
        self.peek(address.into())
    }

    fn read_all(&mut self, address: u16, bytes: &mut [u8]) {
        bytes.copy_from_slice(&self.memory(Memory::Work)[usize::from(address) % 0x2000..][..bytes.len()]);
    }
}

#[derive(Debug, thiserror::Error)]
#[error("the game did not offer {0:?}")]
pub struct Unanswered(&'static str);

pub struct Helm<'a, C> {
    pub console: &'a mut C,
    pub symbols: &'static Symbols,
}

impl<'a, C: Console> Helm<'a, C> {
    pub fn new(console: &'a mut C, build: &Build) -> Self {
        Helm { console, symbols: symbols_of(build) }
    }

    pub fn bytes<const N: usize>(&mut self, label: &str) -> [u8; N] {
        let mut bytes = [0; N];
        self.console.read_all(self.symbols[label].offset, &mut bytes);
        bytes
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

    /// The voyage as it stands this instant.
    pub fn voyage(&mut self) -> Voyage {
        Voyage::decode(&self.record())
    }

    pub fn journal(&mut self) -> Journal {
        Journal::decode(&self.record())
    }

    pub fn record(&mut self) -> [u8; record::SIZE] {
        self.bytes("wVoyage")
    }

    /// The rows of the page on screen. What is not a letter reads as `~`.
    pub fn page(&mut self) -> Vec<String> {
        let letter = |&tile: &u8| if tile >= FIRST_LETTER { char::from(tile & 0x7F) } else { '~' };
        self.bytes::<{ PAGE_COLUMNS * 18 }>("wPage")
            .chunks(PAGE_COLUMNS)
            .map(|row| row.iter().map(letter).collect())
            .collect()
    }

    /// Moves a menu's cursor to the item that starts with `label`.
    pub fn point_at(&mut self, label: &'static str) -> Result<(), Unanswered> {
        for _ in 0..MAX_MENU_ITEMS {
            self.await_input();
            if self.page().iter().any(|row| row[1..].strip_prefix('~').is_some_and(|item| item.starts_with(label))) {
                return Ok(());
            }
            self.tap(Buttons::DOWN);
        }
        Err(Unanswered(label))
    }

    pub fn choose(&mut self, label: &'static str) -> Result<(), Unanswered> {
        self.point_at(label)?;
        self.tap(Buttons::A);
        self.await_input();
        Ok(())
    }

    /// Waits out any loading or other busy spell.
    pub fn await_input(&mut self) {
        for _ in 0..MAX_WAIT_FRAMES {
            if self.byte("wMode") != game::MODE_LOADING && self.byte("wIsBusy") == 0 {
                break;
            }
            self.hold(Buttons::NONE, 1);
        }
        self.hold(Buttons::NONE, 1);
    }

    /// From the sea: turns past the chart's two views.
    pub fn open_log(&mut self) -> Result<(), Unanswered> {
        for mode in [game::MODE_CHART, game::MODE_CHART, game::MODE_LOG] {
            self.tap(Buttons::START);
            self.await_mode(mode, "chart and the log")?;
        }
        Ok(())
    }

    /// From power-on: passes the title and opens one of the three slots.
    pub fn open_slot(&mut self, slot: usize) -> Result<(), Unanswered> {
        self.await_mode(game::MODE_TITLE, "title")?;
        self.tap(Buttons::START);
        self.await_mode(game::MODE_VOYAGES, "list of voyages")?;
        (0..slot).for_each(|_| self.tap(Buttons::DOWN));
        self.tap(Buttons::A);
        self.await_input();
        Ok(())
    }

    /// From power-on: takes up the voyage in `slot`.
    pub fn continue_voyage(&mut self, slot: usize) -> Result<(), Unanswered> {
        self.open_slot(slot)?;
        self.choose("Continue")
    }

    /// From power-on: starts a voyage on `seed` in the first slot, and waits at the pier.
    pub fn set_sail(&mut self, seed: Seed) -> Result<(), Unanswered> {
        self.set_sail_in(0, seed)
    }

    /// Any voyage in `slot` is replaced.
    pub fn set_sail_in(&mut self, slot: usize, seed: Seed) -> Result<(), Unanswered> {
        self.set_sail_on(slot, seed, Terms::default())
    }

    pub fn set_sail_on(&mut self, slot: usize, seed: Seed, terms: Terms) -> Result<(), Unanswered> {
        self.type_seed(slot, seed)?;
        (0..terms.class.code()).for_each(|_| self.tap(Buttons::UP));
        if terms.has_navigator {
            self.tap(Buttons::RIGHT);
            self.tap(Buttons::UP);
        }
        self.tap(Buttons::A);
        self.await_mode(game::MODE_PROLOGUE, "prologue")?;
        self.tap(Buttons::START);
        self.await_mode(game::MODE_SEA, "sea")
    }

    /// From power-on: goes as far as the seed page, and types `seed` there.
    pub fn type_seed(&mut self, slot: usize, seed: Seed) -> Result<(), Unanswered> {
        self.open_slot(slot)?;
        if self.byte("wMode") == game::MODE_VOYAGES {
            self.choose("Start anew")?;
            self.choose("Replace it")?;
        }
        self.await_mode(game::MODE_SEED, "seed page")?;
        for shift in (0..32).step_by(4).rev() {
            let steps_up = (seed.0 >> shift).wrapping_sub(self.seed().0 >> shift) % 16;
            let (button, steps) = if steps_up <= 8 { (Buttons::UP, steps_up) } else { (Buttons::DOWN, 16 - steps_up) };
            (0..steps).for_each(|_| self.tap(button));
            self.tap(Buttons::RIGHT);
        }
        Ok(())
    }
}
