//! The keyboard and the mouse, which only scripts see.

use std::ffi::c_uint;

use libretro_rs::sys::*;
use nineisles_runtime::{Game, host::Devices};

/// Runs of keys whose codes follow each other: the first code, and their names.
const NAMED_KEYS: [(c_uint, &str); 13] = [
    (8, "backspace tab"),
    (13, "enter"),
    (19, "pause"),
    (27, "escape"),
    (32, "space"),
    (39, "quote"),
    (44, "comma minus period slash 0 1 2 3 4 5 6 7 8 9"),
    (59, "semicolon"),
    (61, "equals"),
    (91, "leftbracket backslash rightbracket"),
    (96, "backquote a b c d e f g h i j k l m n o p q r s t u v w x y z"),
    (127, "delete"),
    (
        256,
        "kp0 kp1 kp2 kp3 kp4 kp5 kp6 kp7 kp8 kp9 kp_period kp_divide kp_multiply kp_minus kp_plus kp_enter kp_equals \
         up down right left insert home end pageup pagedown f1 f2 f3 f4 f5 f6 f7 f8 f9 f10 f11 f12 f13 f14 f15 - - - \
         numlock capslock scrolllock rshift lshift rctrl lctrl ralt lalt",
    ),
];
const MOUSE_BUTTONS: [(c_uint, &str); 3] = [
    (RETRO_DEVICE_ID_MOUSE_LEFT, "mouse1"),
    (RETRO_DEVICE_ID_MOUSE_RIGHT, "mouse2"),
    (RETRO_DEVICE_ID_MOUSE_MIDDLE, "mouse3"),
];

/// `query` takes a device and an id.
pub fn read(game: &Game, stick: [i16; 2], query: impl Fn(c_uint, c_uint) -> i16) -> Devices {
    let keys = NAMED_KEYS.into_iter().flat_map(|(first, names)| (first..).zip(names.split_whitespace()));
    let keys = keys.filter(|&(code, name)| name != "-" && query(RETRO_DEVICE_KEYBOARD, code) != 0);
    let buttons = MOUSE_BUTTONS.into_iter().filter(|&(id, _)| query(RETRO_DEVICE_MOUSE, id) != 0);
    let share = |id| f32::from(query(RETRO_DEVICE_POINTER, id)) / 65536.0 + 0.5;
    let [up, down] =
        [RETRO_DEVICE_ID_MOUSE_WHEELUP, RETRO_DEVICE_ID_MOUSE_WHEELDOWN].map(|id| query(RETRO_DEVICE_MOUSE, id));
    Devices {
        keys: keys.chain(buttons).map(|(_, name)| name.into()).collect(),
        mouse: game.locate([RETRO_DEVICE_ID_POINTER_X, RETRO_DEVICE_ID_POINTER_Y].map(share)),
        wheel: up.saturating_sub(down),
        stick,
    }
}
