//! Runs the CPU up to the next event, and wakes the devices whose time has come.

use super::{Board, HRAM, HRAM_END, Hit, Touch};
use crate::{
    Model, Shortcuts,
    clock::{DOTS_PER_FRAME, Dot, NEVER},
    cpu::{Activity, Bus, Cpu, Registers},
    ppu::Clash,
};

#[derive(Default)]
pub struct Schedule {
    frame_start: Dot,
    ppu_due: Dot,
    counters_due: Dot,
    /// The CPU runs undisturbed until then.
    deadline: Dot,
    /// The registers at the last backward jump, and when that was.
    loop_start: ([u64; 2], Dot),
    /// All that was read since then keeps its value until this. Zero after a write.
    loop_stable_until: Dot,
}

impl Schedule {
    #[inline(always)]
    pub fn forget_loop(&mut self) {
        self.loop_stable_until = 0;
    }

    pub fn limit_loop(&mut self, next_change: Dot) {
        self.loop_stable_until = self.loop_stable_until.min(next_change);
    }
}

impl Board {
    #[inline]
    pub(super) fn sync_ppu(&mut self, until: Dot) {
        self.sync_oam_dma(until);
        self.devices.ppu.catch_up(until, &mut self.screen, &mut self.devices.interrupts);
    }

    pub(super) fn sync_counters(&mut self, until: Dot) {
        let devices = &mut self.devices;
        devices.timer.catch_up(until, devices.divider, &mut devices.interrupts);
        devices.serial.catch_up(until, devices.divider, &mut devices.interrupts);
    }

    pub(super) fn sync_apu(&mut self) {
        self.devices.apu.catch_up(self.devices.now, &mut self.synth, self.screen.shortcuts);
    }

    /// Predicts every device's next event again, and has the CPU look at its interrupts.
    pub fn reschedule(&mut self) {
        self.predict_ppu();
        self.predict_counters();
        self.schedule.deadline = 0;
    }

    fn predict_ppu(&mut self) {
        let due = self.devices.ppu.next_event(&self.screen, self.devices.vram_dma.waits_for_hblank);
        self.schedule.ppu_due = due.min(self.devices.oam_dma.ends_at);
    }

    fn predict_counters(&mut self) {
        let devices = &self.devices;
        self.schedule.counters_due =
            devices.timer.next_event(devices.divider).min(devices.serial.next_event(devices.divider));
    }

    /// Makes IF true of `until`.
    #[inline]
    pub(super) fn sync_due(&mut self, until: Dot) {
        let is_reference = self.screen.shortcuts == Shortcuts::Off;
        if until >= self.schedule.ppu_due || is_reference {
            self.sync_ppu(until);
            self.predict_ppu();
        }
        if until >= self.schedule.counters_due || is_reference {
            self.sync_counters(until);
            self.predict_counters();
        }
    }

    pub fn start_frame(&mut self) {
        self.schedule.frame_start = self.devices.now;
        self.has_rumbled = self.devices.mapper.is_rumbling(&self.header);
    }

    /// Runs until VBlank begins, or for a frame's time while the LCD shows nothing, or until `ends_early` says so.
    ///
    /// A picture that is shown is always drawn within one frame, so a save state holds no part of one.
    /// Returns whether there is such a picture, or else the watch that has stopped the frame.
    pub fn resume_frame(&mut self, cpu: &mut Cpu, ends_early: fn(&Cpu) -> bool) -> Result<bool, Hit> {
        let start = self.schedule.frame_start;
        self.reschedule();
        let is_shown = loop {
            if let Some(hit) = self.watches.hits.pop_front() {
                return Err(hit);
            }
            let now = self.devices.now;
            self.sync_due(now);
            // After the LCD comes on, its first VBlank can be at any time. Frames stay near their usual length.
            if let Some(is_shown) = self.devices.ppu.finished_picture.take()
                && (is_shown || now - start >= DOTS_PER_FRAME / 2)
            {
                break is_shown;
            }
            if now - start >= DOTS_PER_FRAME || cpu.activity != Activity::Running && ends_early(cpu) {
                self.sync_ppu(now);
                if self.devices.ppu.can_be_left() {
                    break false;
                }
            }
            self.schedule.forget_loop();
            self.schedule.deadline = self.schedule.ppu_due.min(self.schedule.counters_due).min(start + DOTS_PER_FRAME);
            if self.screen.shortcuts == Shortcuts::Off {
                self.sync_apu();
                self.schedule.deadline = 0;
            }
            if cpu.activity != Activity::Running {
                self.sleep(cpu);
            } else if self.take_hblank() {
                self.copy_to_vram(1);
            } else if self.watches.is_any {
                self.run_cpu::<true>(cpu);
            } else {
                self.run_cpu::<false>(cpu);
            }
        };
        let now = self.devices.now;
        self.sync_ppu(now);
        self.sync_counters(now);
        self.sync_apu();
        self.devices.mapper.clock.catch_up(now);
        self.synth.end_frame(now);
        Ok(is_shown)
    }

    /// Whether the VRAM DMA has a block to copy now. An HBlank that the CPU slept through is over and lost.
    fn take_hblank(&mut self) -> bool {
        self.devices.vram_dma.waits_for_hblank && {
            self.sync_ppu(self.devices.now);
            std::mem::take(&mut self.devices.ppu.hblank_began)
        }
    }

    /// Spends one M-cycle asleep, after any in which nothing can wake the CPU.
    fn sleep(&mut self, cpu: &mut Cpu) {
        let cycle = self.devices.divider.cycle();
        let settles_at = if cpu.activity == Activity::SwitchingSpeed { self.devices.speed_settles_at } else { NEVER };
        let is_woken = |board: &Board| match cpu.activity {
            Activity::Stopped => board.devices.joypad.active_lines() != 0,
            Activity::Locked => false,
            _ => board.devices.interrupts.pending() != 0 || board.devices.now >= settles_at,
        };
        if !is_woken(self) {
            let quiet = self.schedule.deadline.min(settles_at).saturating_sub(self.devices.now + 1);
            self.devices.now += quiet & !(cycle - 1);
        }
        // A halted DMG looks at its interrupts in the middle of the cycle, a CGB at its start.
        if self.model() == Model::Dmg {
            self.sync_due(self.devices.now + 2);
        }
        if is_woken(self) {
            cpu.activity = Activity::Running;
        }
        self.devices.now += cycle;
    }

    #[inline(never)]
    fn run_cpu<const IS_WATCHED: bool>(&mut self, cpu: &mut Cpu) {
        // Local copies, which the compiler can keep in registers.
        let mut running = *cpu;
        let mut bus = CpuBus::<IS_WATCHED> { now: self.devices.now, cycle: self.devices.divider.cycle(), board: self };
        running.run(&mut bus);
        (self.devices.now, *cpu) = (bus.now, running);
    }
}

struct CpuBus<'a, const IS_WATCHED: bool> {
    board: &'a mut Board,
    now: Dot,
    cycle: Dot,
}

impl<const IS_WATCHED: bool> Bus for CpuBus<'_, IS_WATCHED> {
    #[inline(always)]
    fn read(&mut self, address: u16) -> u8 {
        let value = self.fetch(address);
        if IS_WATCHED && self.board.watches.covers(address, Touch::Read) {
            self.board.report(Hit { touch: Touch::Read, address, value });
        }
        value
    }

    #[inline(always)]
    fn breaks_at(&mut self, address: u16) -> bool {
        IS_WATCHED && self.board.watches.covers(address, Touch::Execute) && self.board.break_at(address, self.now)
    }

    #[inline(always)]
    fn fetch(&mut self, address: u16) -> u8 {
        let value = match self.board.arena.bytes.get(self.board.readable.index(address)) {
            Some(&byte) => byte,
            None => self.board.read_at(address, self.now),
        };
        self.now += self.cycle;
        value
    }

    #[inline(always)]
    fn write(&mut self, address: u16, value: u8) {
        self.board.schedule.forget_loop();
        match self.board.arena.bytes.get_mut(self.board.writable.index(address)) {
            Some(byte) => *byte = value,
            None => self.now = self.board.write_at(address, value, self.now),
        }
        if IS_WATCHED && self.board.watches.covers(address, Touch::Write) {
            self.board.report(Hit { touch: Touch::Write, address, value });
        }
        self.now += self.cycle;
    }

    #[inline(always)]
    fn idle(&mut self) {
        self.now += self.cycle;
    }

    #[inline(always)]
    fn will_step(&mut self, address: u16, is_reading: bool) {
        if address >> 8 == 0xFE {
            self.board.disturb_scan(if is_reading { Clash::SteppedRead } else { Clash::Write }, self.now);
        }
    }

    #[inline(always)]
    fn pending_interrupts(&mut self) -> u8 {
        self.board.sync_due(self.now);
        self.board.devices.interrupts.pending()
    }

    #[inline(always)]
    fn acknowledge(&mut self, interrupt: u8) {
        self.board.sync_due(self.now - self.cycle / 2);
        self.board.devices.interrupts.requested &= !interrupt;
    }

    #[inline(always)]
    fn is_undisturbed(&self) -> bool {
        self.now < self.board.schedule.deadline
    }

    #[inline(always)]
    fn disturb(&mut self) {
        self.board.schedule.deadline = 0;
    }

    #[inline(always)]
    fn stop(&mut self, pc: &mut u16) -> Activity {
        *pc = pc.wrapping_add((self.pending_interrupts() == 0).into());
        self.board.devices.now = self.now;
        let activity = self.board.stop();
        self.now = self.board.devices.now;
        activity
    }

    /// A turn that wrote nothing and left the registers as they were will repeat until something that it read changes.
    #[inline(always)]
    fn looped(&mut self, registers: &Registers) {
        let schedule = &mut self.board.schedule;
        let (before, started_at) = schedule.loop_start;
        if schedule.loop_stable_until > self.now && before == registers.packed() {
            let turn = self.now - started_at;
            self.now += schedule.loop_stable_until.min(schedule.deadline).saturating_sub(self.now) / turn * turn;
        }
        (schedule.loop_start, schedule.loop_stable_until) = ((registers.packed(), self.now), NEVER);
    }
}

/// The slow side of the CPU's accesses, kept out of its loop. High RAM is busy enough to come first.
impl Board {
    #[cold]
    #[inline(never)]
    fn report(&mut self, hit: Hit) {
        self.watches.hits.push_back(hit);
        self.schedule.deadline = 0;
    }

    #[cold]
    #[inline(never)]
    fn break_at(&mut self, address: u16, now: Dot) -> bool {
        let is_new = std::mem::replace(&mut self.watches.passed, (now, address)) != (now, address);
        self.watches.hits.extend(is_new.then_some(Hit { touch: Touch::Execute, address, value: 0 }));
        is_new
    }

    #[cold]
    #[inline(never)]
    fn read_at(&mut self, address: u16, now: Dot) -> u8 {
        if let HRAM..=HRAM_END = address {
            return self.hram[usize::from(address - HRAM)];
        }
        self.devices.now = now;
        self.read(address)
    }

    /// Returns the time after any DMA that the write starts.
    #[cold]
    #[inline(never)]
    fn write_at(&mut self, address: u16, value: u8, now: Dot) -> Dot {
        if let HRAM..=HRAM_END = address {
            self.hram[usize::from(address - HRAM)] = value;
            return now;
        }
        self.devices.now = now;
        self.write(address, value);
        self.devices.now
    }
}
