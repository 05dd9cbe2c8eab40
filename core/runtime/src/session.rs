//! All that shapes a frame, beside the machine. It is in every save state, so all of it rolls back.

use nineisles_voyage::mailbox::Listener;
use serde::{Deserialize, Serialize};

use crate::{
    captains::Fleet,
    gui::Menu,
    mods::plain,
    pad::Controls,
    timer::{Display, Run},
};

pub const MAX_MODS: usize = 64;
/// For one mod's `state`, and for all of them together.
pub const MAX_STATE_SIZE: usize = 32 << 10;
pub const MAX_STATES_SIZE: usize = 64 << 10;
pub const MAX_MESSAGE_SIZE: usize = 200;
const TOAST_FRAMES: u16 = 150;

/// As much of `text` as fits in `size` bytes.
pub fn clipped(text: &str, size: usize) -> &str {
    &text[..text.floor_char_boundary(size)]
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct ModState {
    pub name: String,
    pub is_on: bool,
    /// It stays on in race mode.
    pub is_fair: bool,
    /// It goes up each time that the mod is loaded, so that a second instance knows to load it too.
    pub generation: u32,
    pub failure: Option<String>,
    /// Its `state` table.
    #[serde(with = "serde_bytes")]
    pub data: Vec<u8>,
    pub random: u64,
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Session {
    /// Counts every frame, the menu's too.
    pub tick: u64,
    /// Counts those that the machine has run.
    pub frames: u64,
    pub controls: Controls,
    pub listener: Listener,
    pub last_cell: Option<[u8; 2]>,
    /// A voyage for the cartridge to start as soon as it can: the slot, the seed and whether that was rolled.
    pub voyage_to_start: Option<(u8, u32, bool)>,
    pub mods: Vec<ModState>,
    pub fleet: Fleet,
    pub run: Option<Run>,
    pub display: Option<Display>,
    pub is_race: bool,
    /// The mods have yet to hear of it.
    pub is_after_slot_load: bool,
    pub menu: Option<Menu>,
    /// A message, and the frames that it has left.
    pub toast: Option<(String, u16)>,
}

impl Session {
    pub fn is_running(&self, state: &ModState) -> bool {
        state.is_on && state.failure.is_none() && (state.is_fair || !self.is_race)
    }

    pub fn runs_mod(&self, name: &str) -> bool {
        self.mods.iter().any(|state| state.name == name && self.is_running(state))
    }

    pub fn mod_named(&mut self, name: &str) -> Option<&mut ModState> {
        self.mods.iter_mut().find(|state| state.name == name)
    }

    pub fn show(&mut self, message: &str) {
        let message = clipped(message, MAX_MESSAGE_SIZE);
        self.toast = Some((message.into(), TOAST_FRAMES + 2 * message.len() as u16));
    }

    pub fn fail(&mut self, index: usize, cause: &str) {
        self.mods[index].failure = Some(clipped(cause, MAX_MESSAGE_SIZE).into());
        self.show(&format!("Mod switched off. {cause}"));
    }

    /// Whether a decoded one is safe to run, and still fits in a state when it has.
    pub fn is_plausible(&self) -> bool {
        let is_sound = |state: &ModState| {
            state.name.len() <= MAX_MESSAGE_SIZE
                && state.generation < u32::MAX / 2
                && state.failure.as_ref().is_none_or(|cause| cause.len() <= MAX_MESSAGE_SIZE)
                && (state.data.is_empty() || plain::is_table(&state.data))
        };
        self.tick.max(self.frames) < 1 << 56
            && self.mods.len() <= MAX_MODS + 1
            && self.mods.iter().all(is_sound)
            && self.mods.iter().map(|state| state.data.len()).sum::<usize>() <= MAX_STATES_SIZE
            && self.toast.as_ref().is_none_or(|toast| toast.0.len() <= MAX_MESSAGE_SIZE)
            && self.fleet.is_plausible()
            && self.display.as_ref().is_none_or(Display::is_plausible)
            && self.run.as_ref().is_none_or(Run::is_plausible)
            && self.menu.as_ref().is_none_or(Menu::is_plausible)
    }
}
