//! A small libretro frontend, for any core.

#![expect(unsafe_code, reason = "it calls cores through their C interface")]

use std::{
    cell::RefCell,
    collections::HashMap,
    ffi::{CStr, CString, c_uint, c_void},
    fs, io,
    path::Path,
    ptr, slice,
    sync::Arc,
};

use libloading::Library;
use libretro_rs::sys::*;
use nineisles_gameboy::Buttons;
use nineisles_voyage::helm::Console;
use tempfile::TempDir;

/// The RetroPad's id for each bit of [`Buttons`], and then for X, Y, L, R, L2, R2, L3 and R3.
const BUTTON_IDS: [c_uint; 16] = [8, 0, 2, 3, 7, 6, 4, 5, 9, 1, 10, 11, 12, 13, 14, 15];

const GET_THROTTLE_STATE: c_uint = 71 | RETRO_ENVIRONMENT_EXPERIMENTAL;
const GET_SAVESTATE_CONTEXT: c_uint = 72 | RETRO_ENVIRONMENT_EXPERIMENTAL;

const WORK_RAM: std::ops::Range<usize> = 0xC000..0xE000;

/// What a core has been told, and what it has said.
#[derive(Default)]
pub struct Exchange {
    pub options: HashMap<CString, CString>,
    pub options_changed: bool,
    pub messages: Vec<String>,
    pub is_rumbling: bool,
    pub stick: [i16; 2],
    /// The port that the buttons are pressed on.
    pub port: c_uint,
    /// A `retro_savestate_context`, and a `RETRO_THROTTLE_` mode.
    pub context: c_uint,
    pub throttle: c_uint,
    /// Whether to keep `picture` and `sound`. A benchmark only counts them.
    pub keeps_output: bool,
    /// The last frame, as `0x00RRGGBB`.
    pub picture: Vec<u32>,
    /// The width and height that the core last announced, if it has changed them.
    pub geometry: Option<[c_uint; 2]>,
    /// The last run's.
    pub sound: Vec<[i16; 2]>,
    pub frames_shown: usize,
    pub sound_batches: usize,
    /// The core asks for these as a game is loaded. They start as [`Core::folder`], and a file in it.
    pub system_folder: CString,
    pub save_folder: CString,
    pub content_path: CString,
    memory_map: Vec<retro_memory_descriptor>,
    pixel_format: c_uint,
    pad: i16,
}

thread_local! {
    /// The exchange of the core that is being called. Callbacks carry no context of their own.
    static CURRENT: RefCell<Exchange> = RefCell::default();
}

unsafe extern "C" fn environment(command: c_uint, data: *mut c_void) -> bool {
    // SAFETY: `data` is what libretro.h says for each command.
    CURRENT.with_borrow_mut(|exchange| unsafe {
        match command {
            RETRO_ENVIRONMENT_GET_CAN_DUPE => *data.cast() = true,
            RETRO_ENVIRONMENT_GET_SYSTEM_DIRECTORY => *data.cast() = exchange.system_folder.as_ptr(),
            RETRO_ENVIRONMENT_GET_SAVE_DIRECTORY => *data.cast() = exchange.save_folder.as_ptr(),
            RETRO_ENVIRONMENT_SET_PIXEL_FORMAT => exchange.pixel_format = *data.cast(),
            RETRO_ENVIRONMENT_GET_VARIABLE_UPDATE => *data.cast() = std::mem::take(&mut exchange.options_changed),
            RETRO_ENVIRONMENT_GET_AUDIO_VIDEO_ENABLE if !data.is_null() => *data.cast() = 3,
            GET_SAVESTATE_CONTEXT if !data.is_null() => *data.cast() = exchange.context,
            GET_THROTTLE_STATE => *data.cast() = [exchange.throttle, 0],
            RETRO_ENVIRONMENT_GET_RUMBLE_INTERFACE => {
                *data.cast() = retro_rumble_interface { set_rumble_state: Some(rumble) }
            }
            // Stable Rust cannot define a variadic function. On the C ABIs that we run on, a callee may ignore arguments.
            RETRO_ENVIRONMENT_GET_LOG_INTERFACE => *data.cast() = discard as extern "C" fn(),
            RETRO_ENVIRONMENT_SET_GEOMETRY => {
                let geometry = &*data.cast::<retro_game_geometry>();
                exchange.geometry = Some([geometry.base_width, geometry.base_height]);
            }
            RETRO_ENVIRONMENT_SET_MESSAGE => {
                exchange.messages.push(CStr::from_ptr((*data.cast::<retro_message>()).msg).to_string_lossy().into());
            }
            RETRO_ENVIRONMENT_SET_MEMORY_MAPS => {
                let map = &*data.cast::<retro_memory_map>();
                exchange.memory_map = slice::from_raw_parts(map.descriptors, map.num_descriptors as usize).into();
            }
            RETRO_ENVIRONMENT_SET_VARIABLES => {
                let variables = (0..).map(|index| &*data.cast::<retro_variable>().add(index));
                for variable in variables.take_while(|variable| !variable.key.is_null()).filter(|v| !v.value.is_null())
                {
                    let text = CStr::from_ptr(variable.value).to_string_lossy();
                    let default = text.split("; ").nth(1).and_then(|choices| choices.split('|').next()).unwrap_or("");
                    exchange.options.entry(CStr::from_ptr(variable.key).into()).or_insert(c_string(default));
                }
            }
            RETRO_ENVIRONMENT_GET_VARIABLE => {
                let variable = &mut *data.cast::<retro_variable>();
                variable.value =
                    exchange.options.get(CStr::from_ptr(variable.key)).map_or(ptr::null(), |value| value.as_ptr());
                return !variable.value.is_null();
            }
            RETRO_ENVIRONMENT_SET_SUPPORT_NO_GAME | RETRO_ENVIRONMENT_GET_INPUT_BITMASKS => {}
            _ => return false,
        }
        true
    })
}

unsafe extern "C" fn video(data: *const c_void, width: c_uint, height: c_uint, pitch: usize) {
    CURRENT.with_borrow_mut(|exchange| {
        exchange.frames_shown += 1;
        if data.is_null() || !exchange.keeps_output {
            return;
        }
        let is_wide = exchange.pixel_format == retro_pixel_format_RETRO_PIXEL_FORMAT_XRGB8888;
        // SAFETY: the core's picture has this size, pitch and format.
        let pixel = |x: usize, y: usize| unsafe {
            let row = data.byte_add(y * pitch);
            if is_wide {
                return *row.cast::<u32>().add(x) & 0xFFFFFF;
            }
            let rgb565 = u32::from(*row.cast::<u16>().add(x));
            (rgb565 >> 11) << 19 | (rgb565 >> 5 & 63) << 10 | (rgb565 & 31) << 3
        };
        exchange.picture = (0..height as usize).flat_map(|y| (0..width as usize).map(move |x| pixel(x, y))).collect();
    });
}

unsafe extern "C" fn audio(data: *const i16, frames: usize) -> usize {
    CURRENT.with_borrow_mut(|exchange| {
        exchange.sound_batches += 1;
        if exchange.keeps_output {
            // SAFETY: the core passes this many pairs.
            exchange.sound.extend_from_slice(unsafe { slice::from_raw_parts(data.cast(), frames) });
        }
    });
    frames
}

extern "C" fn input(port: c_uint, device: c_uint, index: c_uint, id: c_uint) -> i16 {
    if (port, device, index) == (0, RETRO_DEVICE_ANALOG, RETRO_DEVICE_INDEX_ANALOG_LEFT) {
        return CURRENT.with_borrow(|exchange| exchange.stick[id as usize]);
    }
    let pad = CURRENT
        .with_borrow(|exchange| if (port, device) == (exchange.port, RETRO_DEVICE_JOYPAD) { exchange.pad } else { 0 });
    if id == RETRO_DEVICE_ID_JOYPAD_MASK { pad } else { pad.unbounded_shr(id) & 1 }
}

extern "C" fn rumble(_port: c_uint, _effect: retro_rumble_effect, strength: u16) -> bool {
    CURRENT.with_borrow_mut(|exchange| exchange.is_rumbling = strength != 0);
    true
}

extern "C" fn discard() {}

fn c_string(text: &str) -> CString {
    CString::new(text).expect("no zero byte")
}

/// Calls the core's function `retro_NAME`.
macro_rules! call {
    ($core:expr, $name:literal($($argument:expr => $kind:ty),*) $(-> $result:ty)?) => {{
        let core: &mut Core = $core;
        CURRENT.with_borrow_mut(|current| std::mem::swap(current, &mut core.exchange));
        // SAFETY: the signatures are libretro.h's.
        let result = unsafe {
            let function = core.library.get::<unsafe extern "C" fn($($kind),*) $(-> $result)?>(concat!("retro_", $name, "\0"));
            function.expect("a libretro core")($($argument),*)
        };
        CURRENT.with_borrow_mut(|current| std::mem::swap(current, &mut core.exchange));
        result
    }};
}

pub struct Core {
    pub exchange: Exchange,
    library: Library,
    /// Some cores keep the pointer to their ROM.
    rom: Vec<u8>,
    is_loaded: bool,
    /// The system and save folder.
    pub folder: Arc<TempDir>,
}

impl Core {
    pub fn ours(options: &[(&str, &str)]) -> Self {
        Self::ours_in(tempfile::tempdir().expect("a temporary folder").into(), options)
    }

    /// With a folder that another has, or had.
    pub fn ours_in(folder: Arc<TempDir>, options: &[(&str, &str)]) -> Self {
        Self::open(nineisles_bundle::LIBRARY.bytes, folder, options).expect("our own core loads")
    }

    pub fn at(path: &Path, options: &[(&str, &str)]) -> io::Result<Self> {
        Self::open(&fs::read(path)?, tempfile::tempdir()?.into(), options)
    }

    /// Loads a copy of the library, which so has globals of its own.
    fn open(library: &[u8], folder: Arc<TempDir>, options: &[(&str, &str)]) -> io::Result<Self> {
        // The loader knows a library by its file, which must so stay, and never be used again.
        let path = tempfile::tempdir_in(folder.path())?.keep().join("core_libretro.so");
        fs::write(&path, library)?;
        let exchange = Exchange {
            options: options.iter().map(|(key, value)| (c_string(key), c_string(value))).collect(),
            system_folder: c_string(&folder.path().to_string_lossy()),
            save_folder: c_string(&folder.path().to_string_lossy()),
            content_path: c_string(&folder.path().join("game.gb").to_string_lossy()),
            keeps_output: true,
            ..Exchange::default()
        };
        // SAFETY: a core runs nothing on loading that has preconditions.
        let library =
            unsafe { Library::new(&path) }.map_err(|_| io::Error::other("it is not a library for this machine"))?;
        // SAFETY: the symbol is only looked for.
        unsafe { library.get::<*const c_void>("retro_api_version") }
            .map_err(|_| io::Error::other("it is not a libretro core"))?;
        let mut core = Core { exchange, library, rom: vec![], is_loaded: false, folder };
        call!(&mut core, "set_environment"(Some(environment) => retro_environment_t));
        call!(&mut core, "set_video_refresh"(Some(video) => retro_video_refresh_t));
        call!(&mut core, "set_audio_sample"(discard => extern "C" fn()));
        call!(&mut core, "set_audio_sample_batch"(Some(audio) => retro_audio_sample_batch_t));
        call!(&mut core, "set_input_poll"(Some(discard) => retro_input_poll_t));
        call!(&mut core, "set_input_state"(Some(input) => retro_input_state_t));
        call!(&mut core, "init"());
        Ok(core)
    }

    pub fn load(&mut self, rom: Option<&[u8]>) -> bool {
        self.rom = rom.unwrap_or_default().into();
        let path = self.exchange.content_path.clone();
        let game = retro_game_info {
            path: path.as_ptr(),
            data: self.rom.as_ptr().cast(),
            size: self.rom.len(),
            meta: ptr::null(),
        };
        self.is_loaded = call!(self, "load_game"(rom.map(|_| &game) => Option<&retro_game_info>) -> bool);
        self.is_loaded
    }

    pub fn set_option(&mut self, key: &str, value: &str) {
        self.exchange.options.insert(c_string(key), c_string(value));
        self.exchange.options_changed = true;
    }

    /// Closes the game and the core, and opens the core again, with the library still loaded.
    pub fn restart(&mut self) {
        call!(self, "unload_game"());
        call!(self, "deinit"());
        call!(self, "init"());
        self.is_loaded = false;
    }

    /// Replaces the cheats, as RetroArch does.
    pub fn set_cheats(&mut self, cheats: &[&str]) {
        call!(self, "cheat_reset"());
        for (index, codes) in (0..).zip(cheats.iter().map(|codes| c_string(codes))) {
            call!(self, "cheat_set"(index => c_uint, true => bool, codes.as_ptr() => *const std::ffi::c_char));
        }
    }

    /// Copies a file into a memory as RetroArch does: as much of it as fits.
    pub fn fill_memory(&mut self, id: c_uint, file: &[u8]) {
        self.memory(id).iter_mut().zip(file).for_each(|(to, from)| *to = *from);
    }

    /// Runs a frame with the whole RetroPad, in the order of [`BUTTON_IDS`].
    pub fn run(&mut self, pad: u16) {
        self.exchange.pad = (0..16).map(|bit| (pad >> bit & 1) << BUTTON_IDS[bit]).sum::<u16>() as i16;
        self.exchange.sound.clear();
        call!(self, "run"());
    }

    pub fn reset(&mut self) {
        call!(self, "reset"());
    }

    pub fn memory(&mut self, id: c_uint) -> &mut [u8] {
        let (data, size) = (
            call!(self, "get_memory_data"(id => c_uint) -> *mut u8),
            call!(self, "get_memory_size"(id => c_uint) -> usize),
        );
        // SAFETY: the core keeps it until it is unloaded, and cannot run while it is borrowed.
        if data.is_null() { &mut [] } else { unsafe { slice::from_raw_parts_mut(data, size) } }
    }

    fn region_of(&self, address: usize) -> Option<&retro_memory_descriptor> {
        let mut regions = self.exchange.memory_map.iter().filter(|region| !region.ptr.is_null());
        regions.find(|region| (region.start..region.start + region.len).contains(&address))
    }

    /// In its memory map, or as its system RAM.
    pub fn shows_work_ram(&mut self) -> bool {
        WORK_RAM.into_iter().all(|address| self.region_of(address).is_some())
            || self.memory(RETRO_MEMORY_SYSTEM_RAM).len() >= WORK_RAM.len()
    }

    pub fn state_size(&mut self) -> usize {
        call!(self, "serialize_size"() -> usize)
    }

    pub fn save_into(&mut self, state: &mut [u8]) -> bool {
        call!(self, "serialize"(state.as_mut_ptr() => *mut u8, state.len() => usize) -> bool)
    }

    pub fn save(&mut self) -> Vec<u8> {
        let mut state = vec![0; self.state_size()];
        assert!(self.save_into(&mut state));
        state
    }

    pub fn restore(&mut self, state: &[u8]) -> bool {
        call!(self, "unserialize"(state.as_ptr() => *const u8, state.len() => usize) -> bool)
    }
}

impl Console for Core {
    fn run_frame(&mut self, buttons: Buttons) {
        self.run(buttons.0.into());
    }

    fn read(&mut self, address: u16) -> u8 {
        let address = usize::from(address);
        let Some(region) = self.region_of(address) else {
            return self.memory(RETRO_MEMORY_SYSTEM_RAM)[address - WORK_RAM.start];
        };
        // SAFETY: the core keeps what it has mapped until it is unloaded.
        unsafe { *region.ptr.cast::<u8>().add(region.offset + address - region.start) }
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        if self.is_loaded {
            call!(self, "unload_game"());
        }
        call!(self, "deinit"());
    }
}
