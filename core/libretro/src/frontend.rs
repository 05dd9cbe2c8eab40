//! The frontend's callbacks, behind safe methods.

use std::{
    ffi::{CStr, CString, c_char, c_uint},
    path::PathBuf,
    ptr,
};

use libretro_rs::sys::*;
use nineisles_gameboy::{HEIGHT, Picture, WIDTH};

use crate::input::Input;

const MESSAGE_FRAMES: c_uint = 600;

pub struct Frontend {
    environment: retro_environment_t,
    pub video: retro_video_refresh_t,
    pub audio: retro_audio_sample_batch_t,
    pub input: Input,
    log: retro_log_printf_t,
    rumble: retro_set_rumble_state_t,
    is_rumbling: bool,
}

pub fn c_string(text: &str) -> CString {
    CString::new(text.replace('\0', "\\0")).unwrap_or_default()
}

/// # Safety
/// `text` is null, or a string that ends in a zero.
pub unsafe fn owned(text: *const c_char) -> Option<String> {
    // SAFETY: the caller's promise.
    (!text.is_null()).then(|| unsafe { CStr::from_ptr(text) }.to_string_lossy().into())
}

impl Frontend {
    pub const fn new() -> Self {
        let input = Input::new();
        Frontend { environment: None, video: None, audio: None, input, log: None, rumble: None, is_rumbling: false }
    }

    /// # Safety
    /// `data` is what `libretro.h` says that `command` takes.
    pub unsafe fn call<T>(&self, command: c_uint, data: *mut T) -> bool {
        // SAFETY: the caller's promise.
        self.environment.is_some_and(|environment| unsafe { environment(command, data.cast()) })
    }

    pub fn connect(&mut self, environment: retro_environment_t) {
        self.environment = environment;
        let mut interface = retro_log_callback { log: None };
        // SAFETY: each command gets the type that it takes.
        unsafe {
            self.call(RETRO_ENVIRONMENT_SET_SUPPORT_NO_GAME, &mut true);
            // RetroArch connects again later, and then refuses the interface that still works.
            if self.call(RETRO_ENVIRONMENT_GET_LOG_INTERFACE, &mut interface) {
                self.log = interface.log;
            }
        }
    }

    /// Agrees on formats and devices for a game. Returns whether the frontend can show it.
    pub fn prepare(&mut self) -> bool {
        let mut rumble = retro_rumble_interface { set_rumble_state: None };
        let mut format = retro_pixel_format_RETRO_PIXEL_FORMAT_XRGB8888;
        // SAFETY: each command gets the type that it takes.
        unsafe {
            self.call(RETRO_ENVIRONMENT_GET_RUMBLE_INTERFACE, &mut rumble);
            self.rumble = rumble.set_rumble_state;
            self.input.has_bitmasks = self.call(RETRO_ENVIRONMENT_GET_INPUT_BITMASKS, &mut false);
            self.call(RETRO_ENVIRONMENT_SET_PIXEL_FORMAT, &mut format)
        }
    }

    pub fn system_folder(&self) -> Option<PathBuf> {
        self.folder(RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY)
    }

    pub fn save_folder(&self) -> Option<PathBuf> {
        self.folder(RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY)
    }

    /// An empty answer is no folder, and not the working directory.
    fn folder(&self, command: c_uint) -> Option<PathBuf> {
        let mut folder: *const c_char = ptr::null();
        // SAFETY: the command takes a pointer to a string, and leaves null or a string there.
        let folder = unsafe { self.call(command, &mut folder).then(|| owned(folder))? };
        folder.filter(|folder| !folder.is_empty()).map(PathBuf::from)
    }

    fn log_at(&self, level: retro_log_level, text: &str) {
        for line in text.lines() {
            match self.log {
                // SAFETY: the format takes one string.
                Some(log) => unsafe { log(level, c"[Nine Isles] %s\n".as_ptr(), c_string(line).as_ptr()) },
                None => eprintln!("[Nine Isles] {line}"),
            }
        }
    }

    pub fn log(&self, text: &str) {
        self.log_at(retro_log_level_RETRO_LOG_INFO, text);
    }

    /// Logs a problem, and shows it on screen.
    pub fn warn(&self, text: &str) {
        self.log_at(retro_log_level_RETRO_LOG_ERROR, text);
        let text = c_string(&format!("Nine Isles: {text}"));
        // SAFETY: the command takes this struct, and copies the text.
        unsafe {
            self.call(RETRO_ENVIRONMENT_SET_MESSAGE, &mut retro_message { msg: text.as_ptr(), frames: MESSAGE_FRAMES })
        };
    }

    pub fn present(&self, picture: &Picture, mut sound: &[[i16; 2]]) {
        if let Some(video) = self.video {
            // SAFETY: the picture has this size and pitch.
            unsafe {
                video(picture.pixels().as_ptr().cast(), WIDTH as c_uint, HEIGHT as c_uint, size_of_val(&picture[0]))
            };
        }
        while let (Some(audio), false) = (self.audio, sound.is_empty()) {
            // SAFETY: the slice holds this many pairs.
            let taken = unsafe { audio(sound.as_ptr().cast(), sound.len()) };
            sound = sound.get(taken..).filter(|_| taken > 0).unwrap_or_default();
        }
    }

    pub fn set_rumble(&mut self, is_on: bool) {
        if let Some(rumble) = self.rumble.filter(|_| is_on != self.is_rumbling) {
            // SAFETY: it takes plain numbers.
            unsafe { rumble(0, retro_rumble_effect_RETRO_RUMBLE_STRONG, if is_on { u16::MAX } else { 0 }) };
        }
        self.is_rumbling = is_on;
    }
}
