//! Counts a mod's work and memory. Work is instructions and their like, not time, so a mod that passes once passes on
//! any machine.

#![expect(
    unsafe_code,
    reason = "Lua's hook and allocator are C callbacks, and only the second sees what `..` and `upper` cost"
)]

use std::{
    cell::{Cell, RefCell},
    ffi::c_void,
    rc::Rc,
};

use mlua::{Error, Lua, Result, ffi};

use super::watchdog::Watchdog;

pub const MAX_MEMORY: usize = 32 << 20;
/// For loading, and for each frame.
pub const MAX_WORK: u64 = 5_000_000;
const INSTRUCTIONS_PER_CHECK: usize = 50;
const BYTES_PER_STEP: usize = 16;
/// Comparing two strings is one instruction however long they are. While one is this long, each instruction costs more.
const LONG_STRING: usize = 8 << 10;
/// A call that is charged this much may rightly take long.
const SLOW_CALL_WORK: u64 = 5000;
/// Lua answers a refusal with a full collection.
const REFUSAL_WORK: u64 = MAX_WORK / 8;

pub fn overwork() -> String {
    format!("more than {MAX_WORK} steps of work in one frame; is a loop endless?")
}

#[derive(Default)]
pub struct Meter {
    work: Cell<u64>,
    memory: Cell<usize>,
    long_strings: RefCell<Vec<(*mut c_void, usize)>>,
    /// Whether memory has been refused in this frame for being past the limit.
    pub is_out_of_memory: Cell<bool>,
    watchdog: Watchdog,
    allocator: Cell<Option<(ffi::lua_Alloc, *mut c_void)>>,
}

impl Meter {
    pub fn start_frame(&self) {
        self.work.set(0);
        self.watchdog.start_frame();
        self.is_out_of_memory.set(false);
    }

    pub fn is_spent(&self) -> bool {
        self.work.get() > MAX_WORK
    }

    pub fn spend(&self, work: u64) -> Result<()> {
        if work >= SLOW_CALL_WORK {
            self.watchdog.look_away();
        }
        self.work.set(self.work.get().saturating_add(work));
        if self.is_spent() { Err(Error::runtime(overwork())) } else { Ok(()) }
    }

    pub fn spend_on_bytes(&self, bytes: usize) -> Result<()> {
        self.spend((bytes / BYTES_PER_STEP) as u64)
    }

    fn affords_instructions(&self) -> bool {
        let longest = self.long_strings.borrow().iter().map(|string| string.1).max().unwrap_or(0);
        let work = (INSTRUCTIONS_PER_CHECK * (1 + longest / LONG_STRING)) as u64;
        self.work.set(self.work.get().saturating_add(if self.watchdog.barks(work) { MAX_WORK } else { work }));
        !self.is_spent()
    }

    fn allows(&self, growth: usize) -> bool {
        if self.memory.get().saturating_add(growth) > MAX_MEMORY {
            self.is_out_of_memory.set(true);
            self.spend(REFUSAL_WORK).ok();
            return false;
        }
        // Small blocks are still needed, to raise the error.
        self.spend_on_bytes(growth).is_ok() || growth < LONG_STRING
    }
}

unsafe extern "C" fn allocate(meter: *mut c_void, block: *mut c_void, old_size: usize, size: usize) -> *mut c_void {
    // SAFETY: `Metered` keeps the meter for as long as this is the allocator.
    let meter = unsafe { &*meter.cast::<Meter>() };
    // For a new block, Lua passes its type in place of the old size.
    let (is_new_string, held) =
        if block.is_null() { (old_size == ffi::LUA_TSTRING as usize, 0) } else { (false, old_size) };
    let Some((inner, data)) = meter.allocator.get().filter(|_| size <= held || meter.allows(size - held)) else {
        return std::ptr::null_mut();
    };
    // SAFETY: these are the arguments that Lua meant for it.
    let new_block = unsafe { inner(data, block, old_size, size) };
    meter.memory.set(meter.memory.get() + size - held);
    if is_new_string && size >= LONG_STRING {
        meter.long_strings.borrow_mut().push((new_block, size));
    } else if held >= LONG_STRING {
        meter.long_strings.borrow_mut().retain(|string| string.0 != block);
    }
    new_block
}

/// mlua's own hook clears the stack before it raises an error, which runs `__close` handlers while hooks are off.
unsafe extern "C-unwind" fn count_instructions(state: *mut ffi::lua_State, _: *mut ffi::lua_Debug) {
    let mut meter = std::ptr::null_mut();
    // SAFETY: the hook is set only while `allocate` is the allocator. Nothing here has a destructor for the error to skip.
    unsafe {
        ffi::lua_getallocf(state, &mut meter);
        if !(*meter.cast::<Meter>()).affords_instructions() {
            ffi::lua_pushstring(state, c"out of work".as_ptr());
            ffi::lua_error(state);
        }
    }
}

/// A Lua state whose every allocation and instruction goes through a meter.
pub struct Metered {
    pub lua: Lua,
    pub meter: Rc<Meter>,
    state: *mut ffi::lua_State,
}

impl Metered {
    pub fn new(lua: Lua) -> Result<Self> {
        let (meter, mut state) = (Rc::new(Meter::default()), std::ptr::null_mut());
        // SAFETY: nothing is done to the stack. With no Lua code running, the state is the main one.
        unsafe { lua.exec_raw::<()>((), |main| state = main)? };
        meter.memory.set(lua.used_memory());
        let mut data = std::ptr::null_mut();
        // SAFETY: the new allocator passes everything on to the old one, and `drop` puts that back.
        unsafe {
            meter.allocator.set(Some((ffi::lua_getallocf(state, &mut data), data)));
            ffi::lua_setallocf(state, allocate, Rc::as_ptr(&meter).cast_mut().cast());
            ffi::lua_sethook(state, Some(count_instructions), ffi::LUA_MASKCOUNT, INSTRUCTIONS_PER_CHECK as i32);
        }
        Ok(Metered { lua, meter, state })
    }
}

impl Drop for Metered {
    fn drop(&mut self) {
        if let Some((allocator, data)) = self.meter.allocator.get() {
            // SAFETY: `self.lua` still holds the state open.
            unsafe {
                ffi::lua_sethook(self.state, None, 0, 0);
                ffi::lua_setallocf(self.state, allocator, data);
            }
        }
    }
}
