//! What the frontend does to a game by itself: states, rewinding, resetting and cheats.

use nineisles_gameboy::Memory;
use nineisles_runtime::Purpose;

use crate::{
    cartridge::Cartridge,
    model::Actor,
    progress::Progress,
    window::Order,
    world::{FrontendState, World},
};

/// A stated limit: a load that goes back no further than this, to the frontend's own save, makes no backup.
const RECENT_TICKS: u64 = 120;
const STATES_KEPT: usize = 4;
/// A byte of high RAM that neither cartridge reads, and a GameShark code for one of work RAM.
const SPARE_OFFSET: usize = 0x7E;
const CHEAT_CODE: &str = "0100FEFF";

impl World {
    fn take_state(&mut self) -> FrontendState {
        let (bytes, progress) = (self.window().save_state(Purpose::User), self.progress());
        self.sitting().state_sums.push(crc32fast::hash(&bytes));
        FrontendState { bytes: bytes.into(), progress, tick: self.sitting().tick }
    }

    /// After the frontend's load or rewind no run is clean, and a script's next load counts as its first.
    fn note_jump(&mut self, tick: u64) {
        let sitting = self.sitting();
        (sitting.run, sitting.tick, sitting.has_hunted) = (None, tick, false);
    }

    pub fn save_state(&mut self) -> bool {
        let state = self.take_state();
        self.records.states.insert(0, state);
        self.records.states.truncate(STATES_KEPT);
        true
    }

    /// Loads as RetroArch does, which first saves a state for its own undo. Returns that, and the game before and after.
    fn load_frontend_state(&mut self, state: &FrontendState) -> Option<(FrontendState, [Progress; 2])> {
        self.rest();
        let (undo, failed_writes) = (self.take_state(), self.failed_writes());
        let is_own = self.sitting().state_sums.contains(&crc32fast::hash(&state.bytes));
        let is_recent = is_own && state.tick + RECENT_TICKS >= undo.tick;
        let mut result = Ok(());
        let mut load = |world: &mut World| result = world.window().game.load_state(&state.bytes, Purpose::User);
        let outcome = if is_recent {
            self.records.shared_copy.expendable.extend(undo.progress.saves());
            load(self);
            [undo.progress, self.progress()]
        } else {
            self.guarded(false, load)
        };
        if let Err(cause) = result {
            assert!(self.failed_writes() > failed_writes, "a state is refused: {cause}");
            assert_eq!(outcome[0], outcome[1], "a refusal has changed the game");
            self.records.last_load = None;
            return None;
        }
        assert!(outcome[1].goes_on_from(&state.progress, 0), "{:?} loads as {:?}", state.progress, outcome[1]);
        self.note_jump(state.tick);
        self.hold("", 2);
        self.note_load((!is_recent).then_some(outcome), failed_writes);
        Some((undo, outcome))
    }

    pub fn load_state(&mut self) -> bool {
        if self.records.states.is_empty() {
            return false;
        }
        let state = self.dice.pick(&self.records.states).clone();
        if let Some((undo, load)) = self.load_frontend_state(&state)
            && self.dice.one_in(2)
            && self.play()
            && let Some((_, [_, now])) = self.load_frontend_state(&undo)
        {
            assert!(World::undoes(&now, &load), "Undo Load State gives {now:?} for {:?}", load[0]);
        }
        true
    }

    /// Plays a little, and goes back through those frames.
    pub fn rewind(&mut self) -> bool {
        self.rest();
        let (mut states, first, tick) = (vec![], self.progress(), self.sitting().tick);
        for button in ["", "right", "right", "", ""] {
            states.push(self.window().save_state(Purpose::Rewind));
            self.frame(button);
        }
        self.rest();
        // RetroArch does not run ahead while it rewinds.
        let (order, failed_writes) = (std::mem::replace(&mut self.window().order, Order::Plain), self.failed_writes());
        self.records.shelves.actor = Actor::Rewind;
        let [_, after] = self.guarded(true, |world| {
            for (index, state) in states.iter().enumerate().rev() {
                world.window().game.set_muted(true);
                if let Err(cause) = world.window().game.load_state(state, Purpose::Rewind) {
                    assert!(world.failed_writes() > failed_writes, "a rewind is refused: {cause}");
                    break;
                }
                world.note_jump(tick + index as u64);
                world.frame("");
            }
            world.window().game.set_muted(false);
        });
        self.records.shelves.actor = Actor::Player;
        assert!(after.goes_on_from(&first, 1) || self.failed_writes() > failed_writes, "the rewind has gone astray");
        self.window().order = order;
        self.hold("", 2);
        true
    }

    /// The run goes on through a reset.
    pub fn reset(&mut self) -> bool {
        self.guarded(true, |world| world.window().game.reset());
        self.await_boot();
        true
    }

    pub fn switch_cheat(&mut self) -> bool {
        let sitting = self.sitting();
        (sitting.has_cheat, sitting.run) = (!sitting.has_cheat, None);
        if sitting.has_cheat {
            sitting.window.game.add_cheats(CHEAT_CODE).expect("the code is sound");
        } else {
            sitting.window.game.clear_cheats();
        }
        self.hold("", 1);
        true
    }

    /// Writes to memory as RetroArch's own cheats do, which tell no core.
    pub fn poke(&mut self) -> bool {
        let memories = [Memory::Work, Memory::Save, Memory::High];
        let memory = if self.cartridge == Cartridge::Tiny { *self.dice.pick(&memories) } else { Memory::High };
        let offset = if memory == Memory::High { SPARE_OFFSET } else { 0x1000 + SPARE_OFFSET };
        self.window().game.machine().memory_mut(memory)[offset] ^= 1;
        self.sitting().run = None;
        self.hold("", 1);
        true
    }

    pub fn fast_forward(&mut self) -> bool {
        let is_frame_advance = self.dice.one_in(2);
        self.window().game.note_speed_change(is_frame_advance);
        self.sitting().run = None;
        self.hold("", 1);
        true
    }
}
