//! The registers at `$FF00`. Each access first brings its device up to date.

use super::{board::Board, devices::Speed};
use crate::{clock::Dot, cpu::Activity, interrupts::Interrupt, io::*, ppu::Selector};

/// The dots that a speed switch takes before it zeroes the divider.
const SPEED_SWITCH_LEAD: Dot = 4;
/// The M-cycles that the CPU sleeps after a speed switch.
const SPEED_SWITCH_PAUSE: Dot = 0x8000;

/// The one spare register that only colour mode has. Pan Docs, "Undocumented registers".
const COLOR_SPARE: u8 = 0x74;

fn palette_half(register: u8) -> usize {
    usize::from(register >= OCPS)
}

impl Board {
    fn has_register(&self, register: u8) -> bool {
        match register {
            ..=WX | BANK | IE => true,
            COLOR_SPARE => self.screen.color_mode,
            VBK | BCPS | OCPS | FIRST_SPARE..=LAST_SPARE | PCM12 | PCM34 => self.screen.quirks.has_color,
            _ => self.screen.color_mode,
        }
    }

    pub(super) fn read_register(&mut self, register: u8) -> u8 {
        let now = self.devices.now;
        match register {
            LY | STAT => {
                self.sync_ppu(now);
                let ppu = &self.devices.ppu;
                self.schedule.limit_loop(if register == LY { ppu.next_ly_change() } else { ppu.next_change() });
                return ppu.read(register);
            }
            // These change only at an event or by a write, and either ends the skipping of a loop.
            P1 | IF | KEY1 | HDMA5 | IE => {}
            _ => self.schedule.forget_loop(),
        }
        self.sync_for(register);
        let (devices, quirks) = (&mut self.devices, self.screen.quirks);
        let value = match register {
            P1 => devices.joypad.read(),
            SB => devices.serial.data,
            SC => devices.serial.control(self.screen.color_mode),
            DIV => (devices.divider.count(now) >> 8) as u8,
            TIMA..=TAC => devices.timer.read(register),
            IF => devices.interrupts.flags(),
            NR10..=WAVE_RAM_END => devices.apu.read(register, now, quirks),
            LCDC..=LYC | BGP..=WX => devices.ppu.read(register),
            DMA => devices.oam_dma.page,
            KEY1 => devices.speed(),
            VBK => 0xFE | devices.system.vram_bank,
            HDMA5 => devices.vram_dma.status(),
            RP => devices.system.infrared | 0x3E,
            BCPS | OCPS => devices.ppu.selectors[palette_half(register)].bits() | !Selector::all().bits(),
            BCPD | OCPD => devices.ppu.read_palette(palette_half(register), &self.screen),
            OPRI => 0xFE,
            SVBK => 0xF8 | devices.system.wram_bank,
            LAST_SPARE => devices.system.spares[3] | 0x8F,
            FIRST_SPARE..LAST_SPARE => devices.system.spares[usize::from(register - FIRST_SPARE)],
            PCM12 => devices.apu.sample(1) << 4 | devices.apu.sample(0),
            PCM34 => devices.apu.sample(3) << 4 | devices.apu.sample(2),
            IE => devices.interrupts.enabled.bits(),
            _ => 0xFF,
        };
        if self.has_register(register) { value } else { 0xFF }
    }

    fn sync_for(&mut self, register: u8) {
        let now = self.devices.now;
        match register {
            SB | SC | TIMA..=TAC => self.sync_counters(now),
            IF => self.sync_due(now),
            NR10..=WAVE_RAM_END | PCM12 | PCM34 => self.sync_apu(),
            BCPD | OCPD => self.sync_ppu(now),
            _ => {}
        }
    }

    pub(super) fn write_register(&mut self, register: u8, value: u8) {
        if !self.has_register(register) {
            return;
        }
        self.sync_for(register);
        let (now, quirks) = (self.devices.now, self.screen.quirks);
        if let LCDC..=LYC | BGP..=WX | VBK | SVBK = register {
            self.sync_oam_dma(now);
        }
        let devices = &mut self.devices;
        match register {
            P1 => devices.joypad.write(value, &mut devices.interrupts),
            SB => devices.serial.data = value,
            SC => devices.serial.set_control(value, self.screen.color_mode),
            DIV => self.reset_divider(),
            TIMA..=TAC => devices.timer.write(register, value, devices.divider),
            IF => devices.interrupts.requested = Interrupt::from_bits_truncate(value),
            NR10..=WAVE_RAM_END => devices.apu.write(register, value, now, quirks, &mut self.synth),
            LCDC..=LYC | BGP..=WX => devices.ppu.write(register, value, now, &mut self.screen, &mut devices.interrupts),
            DMA => self.start_oam_dma(value),
            KEY1 => devices.system.speed_switch_armed = Speed(value).contains(Speed::SWITCH_ARMED),
            VBK if self.screen.color_mode => devices.system.vram_bank = value & 1,
            BANK if value != 0 && devices.system.is_booting => {
                self.sync_ppu(now);
                self.devices.system.is_booting = false;
                self.update_colors();
                self.remap();
            }
            HDMA1..HDMA5 => devices.vram_dma.set_address(register, value),
            HDMA5 => self.control_vram_dma(value),
            RP => devices.system.infrared = value,
            BCPS | OCPS => devices.ppu.selectors[palette_half(register)] = Selector::from_bits_retain(value),
            BCPD | OCPD => {
                self.lost_writes +=
                    u64::from(!devices.ppu.write_palette(palette_half(register), value, &mut self.screen));
            }
            SVBK => {
                devices.system.wram_bank = value & 7;
                self.remap();
            }
            FIRST_SPARE..=LAST_SPARE => devices.system.spares[usize::from(register - FIRST_SPARE)] = value,
            IE => devices.interrupts.enabled = Interrupt::from_bits_retain(value),
            _ => {}
        }
        if let ..=IF | LCDC..=WX | IE = register {
            self.reschedule();
        }
    }

    /// A write by the host between frames. It must take no time, so it cannot start a VRAM DMA.
    pub fn write_from_host(&mut self, address: u16, value: u8) {
        let devices = &mut self.devices;
        match address.to_be_bytes() {
            [0xFF, HDMA5 | LY] => {}
            [0xFF, register @ (LCDC..=LYC | BGP..=WX)] => {
                devices.ppu.set(register, value, devices.now, &mut self.screen, &mut devices.interrupts);
            }
            _ => self.write(address, value),
        }
    }

    pub fn reset_divider(&mut self) {
        let now = self.devices.now;
        self.sync_counters(now);
        self.sync_apu();
        let devices = &mut self.devices;
        devices.timer.divider_will_reset(devices.divider);
        devices.serial.divider_will_reset(devices.divider, &mut devices.interrupts);
        devices.apu.divider_will_reset(now, &mut self.synth);
        devices.divider.zeroed_at = now;
    }

    /// What `stop` does depends on the buttons held, the interrupts pending and KEY1.
    /// Pan Docs, "Using the STOP Instruction".
    pub(super) fn stop(&mut self) -> Activity {
        let has_interrupt = !self.devices.interrupts.pending().is_empty();
        if self.devices.joypad.active_lines() != 0 {
            return if has_interrupt { Activity::Running } else { Activity::Halted };
        }
        if self.devices.system.speed_switch_armed {
            self.devices.now += SPEED_SWITCH_LEAD;
        }
        self.reset_divider();
        self.sync_ppu(self.devices.now);
        let devices = &mut self.devices;
        devices.system.stopped_while_drawing = devices.ppu.is_drawing();
        let switches_speed = std::mem::take(&mut devices.system.speed_switch_armed);
        if switches_speed {
            devices.divider.double_speed ^= true;
            devices.system.speed_settles_at = devices.now + SPEED_SWITCH_PAUSE * devices.divider.cycle();
        }
        self.reschedule();
        match switches_speed {
            true if has_interrupt => Activity::Running,
            true => Activity::SwitchingSpeed,
            false => Activity::Stopped,
        }
    }
}
