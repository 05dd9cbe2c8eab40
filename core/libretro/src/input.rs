//! From the RetroPad to the Game Boy's buttons.

use std::ffi::{CStr, c_uint};

use libretro_rs::sys::*;
use nineisles_gameboy::Buttons;

use crate::frontend::Frontend;

const MAPPING: [(c_uint, Buttons, &CStr); 8] = [
    (RETRO_DEVICE_ID_JOYPAD_UP, Buttons::UP, c"Up"),
    (RETRO_DEVICE_ID_JOYPAD_DOWN, Buttons::DOWN, c"Down"),
    (RETRO_DEVICE_ID_JOYPAD_LEFT, Buttons::LEFT, c"Left"),
    (RETRO_DEVICE_ID_JOYPAD_RIGHT, Buttons::RIGHT, c"Right"),
    (RETRO_DEVICE_ID_JOYPAD_A, Buttons::A, c"A"),
    (RETRO_DEVICE_ID_JOYPAD_B, Buttons::B, c"B"),
    (RETRO_DEVICE_ID_JOYPAD_START, Buttons::START, c"Start"),
    (RETRO_DEVICE_ID_JOYPAD_SELECT, Buttons::SELECT, c"Select"),
];

pub struct Input {
    pub poll: retro_input_poll_t,
    pub state: retro_input_state_t,
    pub has_bitmasks: bool,
}

impl Input {
    pub fn read(&self) -> Buttons {
        let (Some(poll), Some(state)) = (self.poll, self.state) else { return Buttons::NONE };
        // SAFETY: it takes nothing.
        unsafe { poll() };
        // SAFETY: it takes plain numbers.
        let query = |id| unsafe { state(0, RETRO_DEVICE_JOYPAD, 0, id) };
        let mask = self.has_bitmasks.then(|| query(RETRO_DEVICE_ID_JOYPAD_MASK));
        let pressed = MAPPING.iter().filter(|(id, ..)| mask.map_or_else(|| query(*id), |mask| mask >> id & 1) != 0);
        let held = pressed.fold(Buttons::NONE, |held, entry| held | entry.1);
        // A real D-pad cannot press opposite ways, and some games break if a keyboard does.
        let opposed = [Buttons::UP | Buttons::DOWN, Buttons::LEFT | Buttons::RIGHT]
            .into_iter()
            .filter(|&pair| held.contains(pair));
        opposed.fold(held, |held, pair| Buttons(held.0 & !pair.0))
    }
}

/// Names the buttons in the frontend's menus.
pub fn describe(frontend: &Frontend) {
    let descriptor =
        |id, description| retro_input_descriptor { port: 0, device: RETRO_DEVICE_JOYPAD, index: 0, id, description };
    let mut descriptors = Vec::from(MAPPING.map(|(id, _, name)| descriptor(id, name.as_ptr())));
    descriptors.push(descriptor(0, std::ptr::null()));
    // SAFETY: the command takes such a list, which ends in an entry with no description.
    unsafe { frontend.call(RETRO_ENVIRONMENT_SET_INPUT_DESCRIPTORS, descriptors.as_mut_ptr()) };
}
