//! Counts a script's work and memory. Work is instructions and their like, not time, so a script that passes once passes on
//! any machine.

#![expect(
    unsafe_code,
    reason = "Lua's hook and allocator are C callbacks, and only the second sees what `..` and `upper` cost"
)]

use std::{
    cell::{Cell, RefCell},
    ffi::c_void,
    rc::Rc,
    time::Duration,
};

use mlua::{Error, Lua, Result, ffi};

use crate::{
    budget::{Budget, SHARED_MEMORY, WORK_ALLOWANCE},
    watchdog::Watchdog,
};

const MAX_CPU_TIME: Duration = Duration::from_millis(500);
/// The limit once the shared work is spent, which leaves a sandbox only its allowance.
const MAX_CPU_TIME_FOR_ALLOWANCE: Duration = Duration::from_millis(10);
const INSTRUCTIONS_PER_CHECK: usize = 50;
const BYTES_PER_STEP: usize = 16;
/// Comparing two strings is one instruction however long they are. While one is this long, each instruction costs more.
const LONG_STRING: usize = 8 << 10;
/// A call that is charged this much may rightly take long.
const SLOW_CALL_WORK: u64 = 5000;
/// Lua answers a refusal of memory with a full collection, so each costs this share of the work.
const REFUSALS_PER_FRAME: u64 = 8;

/// What a sandbox runs.
#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    /// It has its own limits, and neither draws on the shared budget nor suffers when that is spent.
    TrustedMod,
    Mod,
    /// It was written for an emulator with no limits, and never runs a frame twice, so it need not be repeatable.
    Guest,
}

impl Kind {
    const fn max_memory(self) -> usize {
        if matches!(self, Kind::Guest) { 64 << 20 } else { 32 << 20 }
    }

    /// The most steps for loading, and for each frame.
    const fn max_work(self) -> u64 {
        if matches!(self, Kind::Guest) { 30_000_000 } else { 5_000_000 }
    }
}

/// A limit that has been passed.
#[derive(Clone, Copy)]
enum Limit {
    Own,
    Shared,
}

pub struct Meter {
    budget: Rc<Budget>,
    kind: Kind,
    shares_budget: bool,
    work: Cell<u64>,
    /// Lua's memory, and what is held for the script outside Lua.
    memory: Cell<usize>,
    memory_outside_lua: Cell<usize>,
    long_strings: RefCell<Vec<(*mut c_void, usize)>>,
    passed_work_limit: Cell<Option<Limit>>,
    passed_memory_limit: Cell<Option<Limit>>,
    watchdog: Watchdog,
    allocator: Cell<Option<(ffi::lua_Alloc, *mut c_void)>>,
}

impl Meter {
    fn new(budget: Rc<Budget>, kind: Kind) -> Self {
        Meter {
            budget,
            kind,
            shares_budget: kind != Kind::TrustedMod,
            work: Cell::new(0),
            memory: Cell::new(0),
            memory_outside_lua: Cell::new(0),
            long_strings: RefCell::default(),
            passed_work_limit: Cell::new(None),
            passed_memory_limit: Cell::new(None),
            watchdog: Watchdog::default(),
            allocator: Cell::new(None),
        }
    }

    /// Starts the count of work afresh, for a frame or for loading.
    pub fn restart(&self) {
        self.work.set(0);
        self.watchdog.restart();
        self.passed_work_limit.take();
        self.passed_memory_limit.take();
    }

    /// The limit that has been passed since the restart, as its user is told of it.
    pub(crate) fn excess(&self) -> Option<String> {
        Some(match (self.passed_memory_limit.get(), self.passed_work_limit.get()) {
            (Some(Limit::Own), _) => format!("more than {} MiB of memory", self.kind.max_memory() >> 20),
            (Some(Limit::Shared), _) => {
                format!("more than {} MiB of memory for all mods together", SHARED_MEMORY >> 20)
            }
            (_, Some(Limit::Own)) => {
                format!("more than {} steps of work in one frame; is a loop endless?", self.kind.max_work())
            }
            (_, Some(Limit::Shared)) => {
                format!("more than {} steps of work in one frame for all mods together", self.budget.work_limit())
            }
            (None, None) => return None,
        })
    }

    /// Returns whether the work is within the limits.
    #[inline]
    fn add_work(&self, work: u64) -> bool {
        let before = self.work.replace(self.work.get().saturating_add(work));
        self.work.get() <= WORK_ALLOWANCE || self.check_work_past_allowance(before)
    }

    fn check_work_past_allowance(&self, before: u64) -> bool {
        if self.passed_work_limit.get().is_some() {
            return false;
        }
        if self.shares_budget {
            self.budget.draw_work(self.work.get().min(self.kind.max_work()) - before.max(WORK_ALLOWANCE));
        }
        if self.work.get() > self.kind.max_work() {
            self.passed_work_limit.set(Some(Limit::Own));
        } else if self.shares_budget && self.budget.is_out_of_work() {
            self.passed_work_limit.set(Some(Limit::Shared));
        }
        self.passed_work_limit.get().is_none()
    }

    #[inline]
    pub fn spend(&self, work: u64) -> Result<()> {
        if work >= SLOW_CALL_WORK {
            self.watchdog.skip_gap();
        }
        if self.add_work(work) { Ok(()) } else { Err(self.error()) }
    }

    pub fn spend_on_bytes(&self, bytes: usize) -> Result<()> {
        self.spend((bytes / BYTES_PER_STEP) as u64)
    }

    /// Charges the shared budget for memory that is kept for the script outside Lua, until the sandbox is dropped.
    pub fn hold_memory(&self, bytes: usize) -> Result<()> {
        if !self.has_shared_memory_for(bytes) {
            self.passed_memory_limit.set(Some(Limit::Shared));
            return Err(self.error());
        }
        self.memory_outside_lua.set(self.memory_outside_lua.get() + bytes);
        self.set_memory(self.memory.get() + bytes);
        Ok(())
    }

    /// Gives back what [`Self::hold_memory`] has charged.
    pub fn release_memory(&self, bytes: usize) {
        self.memory_outside_lua.set(self.memory_outside_lua.get().saturating_sub(bytes));
        self.set_memory(self.memory.get().saturating_sub(bytes));
    }

    #[cold]
    fn error(&self) -> Error {
        Error::runtime(self.excess().unwrap_or_default())
    }

    fn affords_instructions(&self) -> bool {
        let longest = self.long_strings.borrow().iter().map(|&(_, size)| size).max().unwrap_or(0);
        let work = (INSTRUCTIONS_PER_CHECK * (1 + longest / LONG_STRING)) as u64;
        let has_only_allowance = self.shares_budget && self.budget.is_out_of_work();
        let time_limit = if has_only_allowance { MAX_CPU_TIME_FOR_ALLOWANCE } else { MAX_CPU_TIME };
        let is_overdue = self.watchdog.time_used(work, self.budget.cpu_clock) > time_limit;
        // A guest holds its states as strings. The watchdog is enough for one that need not fail alike everywhere.
        let work = if self.kind == Kind::Guest { INSTRUCTIONS_PER_CHECK as u64 } else { work };
        self.add_work(if is_overdue { self.kind.max_work() } else { work })
    }

    fn has_shared_memory_for(&self, growth: usize) -> bool {
        !self.shares_budget || self.budget.has_memory_for(self.memory.get(), self.memory.get() + growth)
    }

    fn set_memory(&self, memory: usize) {
        let before = self.memory.replace(memory);
        if self.shares_budget {
            self.budget.note_memory(before, memory);
        }
    }

    fn allows(&self, growth: usize) -> bool {
        let limit =
            if (self.memory.get() - self.memory_outside_lua.get()).saturating_add(growth) > self.kind.max_memory() {
                Limit::Own
            } else if !self.has_shared_memory_for(growth) {
                Limit::Shared
            } else {
                // Small blocks are still needed once the work is spent, to raise the error.
                return self.spend_on_bytes(growth).is_ok() || growth < LONG_STRING;
            };
        self.passed_memory_limit.set(Some(limit));
        self.watchdog.skip_gap();
        self.add_work(self.kind.max_work() / REFUSALS_PER_FRAME);
        false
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
    meter.set_memory(meter.memory.get() + size - held);
    if is_new_string && size >= LONG_STRING {
        meter.long_strings.borrow_mut().push((new_block, size));
    } else if held >= LONG_STRING {
        meter.long_strings.borrow_mut().retain(|&(string, _)| string != block);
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
    pub fn new(lua: Lua, budget: Rc<Budget>, kind: Kind) -> Result<Self> {
        let (meter, mut state) = (Rc::new(Meter::new(budget, kind)), std::ptr::null_mut());
        // SAFETY: nothing is done to the stack. With no Lua code running, the state is the main one.
        unsafe { lua.exec_raw::<()>((), |main| state = main)? };
        meter.set_memory(lua.used_memory());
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
        self.meter.set_memory(0);
        if let Some((allocator, data)) = self.meter.allocator.get() {
            // SAFETY: `self.lua` still holds the state open.
            unsafe {
                ffi::lua_sethook(self.state, None, 0, 0);
                ffi::lua_setallocf(self.state, allocator, data);
            }
        }
    }
}
