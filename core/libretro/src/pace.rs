//! What the frontend is doing to time: running ahead, rewinding, pausing or changing the speed.

use std::{
    ffi::{c_int, c_uint},
    time::{Duration, Instant},
};

use libretro_rs::sys::*;
use nineisles_runtime::{Game, Purpose};

use crate::frontend::Frontend;

// These are newer than `libretro_rs`.
const GET_THROTTLE_STATE: c_uint = 71 | RETRO_ENVIRONMENT_EXPERIMENTAL;
const GET_SAVESTATE_CONTEXT: c_uint = 72 | RETRO_ENVIRONMENT_EXPERIMENTAL;
const SET_FASTFORWARDING_OVERRIDE: c_uint = 64;
const FRAME_STEPPING: c_uint = 1;
const FAST_FORWARD: c_uint = 2;
const SLOW_MOTION: c_uint = 3;
const REWINDING: c_uint = 4;
const SAME_INSTANCE: c_int = 1;
const SAME_BINARY: c_int = 2;
const NETPLAY: c_int = 3;
/// Bits of GET_AUDIO_VIDEO_ENABLE. They are all that a frontend without state contexts says about run-ahead.
const FAST_STATES: c_int = 4;
const NEVER_HEARD: c_int = 8;

const PAUSE: Duration = Duration::from_millis(500);

#[repr(C)]
#[derive(Default)]
struct Throttle {
    mode: c_uint,
    rate: f32,
}

fn throttle(frontend: &Frontend) -> c_uint {
    let (mut throttle, mut is_fast) = (Throttle::default(), false);
    // SAFETY: each command gets the type that it takes.
    unsafe {
        if !frontend.call(GET_THROTTLE_STATE, &mut throttle) {
            frontend.call(RETRO_ENVIRONMENT_GET_FASTFORWARDING, &mut is_fast);
        }
    }
    if is_fast { FAST_FORWARD } else { throttle.mode }
}

#[repr(C)]
struct FastForward {
    ratio: f32,
    is_on: bool,
    shows_notice: bool,
    locks_hotkey: bool,
}

/// Has the frontend fast-forward, or stop doing so. The user's hotkey still works.
pub fn set_speed(frontend: &Frontend, percent: u32) {
    let mut wish =
        FastForward { ratio: percent as f32 / 100.0, is_on: percent > 100, shows_notice: true, locks_hotkey: false };
    // SAFETY: the command takes this struct.
    if !unsafe { frontend.call(SET_FASTFORWARDING_OVERRIDE, &mut wish) } {
        frontend.log("a script has asked for another speed, which this frontend does not let a core set");
    }
}

fn number(frontend: &Frontend, command: c_uint) -> Option<c_int> {
    let mut number: c_int = 0;
    // SAFETY: both of the commands that this is called with take an int.
    unsafe { frontend.call(command, &mut number) }.then_some(number)
}

fn has_flag(frontend: &Frontend, flag: c_int) -> bool {
    number(frontend, RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE).is_some_and(|flags| flags & flag != 0)
}

/// Of the state that is being saved or loaded.
pub fn purpose(frontend: &Frontend) -> Purpose {
    match number(frontend, GET_SAVESTATE_CONTEXT) {
        Some(SAME_BINARY) => Purpose::SecondInstance,
        Some(SAME_INSTANCE) => Purpose::Rollback,
        Some(NETPLAY) => Purpose::Netplay,
        None if has_flag(frontend, FAST_STATES) => Purpose::Rollback,
        _ if throttle(frontend) == REWINDING => Purpose::Rewind,
        _ => Purpose::User,
    }
}

pub struct Pace {
    last_frame: Option<Instant>,
}

impl Pace {
    pub const fn new() -> Self {
        Pace { last_frame: None }
    }

    /// Before each frame.
    pub fn observe(&mut self, frontend: &Frontend, game: &mut Game, is_first: bool) {
        let (mode, now) = (throttle(frontend), Instant::now());
        if self.last_frame.replace(now).is_some_and(|last| now - last > PAUSE) {
            game.note_pause();
        }
        // RetroArch calls run-ahead's silent frames unthrottled, so that mode says nothing of the speed.
        if let FRAME_STEPPING | FAST_FORWARD | SLOW_MOTION = mode {
            game.note_speed_change(mode == FRAME_STEPPING);
        }
        // A second instance that the frontend has not announced must not do everything again.
        game.set_muted(mode == REWINDING || is_first && has_flag(frontend, NEVER_HEARD));
    }
}
