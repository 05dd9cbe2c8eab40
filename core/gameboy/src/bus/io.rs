//! The registers at `$FF00`. Each access first brings its device up to date.

use super::Board;
use crate::{
    Model,
    clock::Dot,
    cpu::Activity,
    interrupts,
    ppu::registers::{BGP, LCDC, LY, LYC, STAT, WX},
};

const P1: u8 = 0x00;
const SB: u8 = 0x01;
const SC: u8 = 0x02;
const DIV: u8 = 0x04;
const TIMA: u8 = 0x05;
const TAC: u8 = 0x07;
const IF: u8 = 0x0F;
const FIRST_SOUND: u8 = 0x10;
const LAST_SOUND: u8 = 0x3F;
const DMA: u8 = 0x46;
const KEY1: u8 = 0x4D;
const VBK: u8 = 0x4F;
const BANK: u8 = 0x50;
const HDMA1: u8 = 0x51;
const HDMA5: u8 = 0x55;
const RP: u8 = 0x56;
const BCPS: u8 = 0x68;
const BCPD: u8 = 0x69;
const OCPS: u8 = 0x6A;
const OCPD: u8 = 0x6B;
const OPRI: u8 = 0x6C;
const SVBK: u8 = 0x70;
const FIRST_SPARE: u8 = 0x72;
const LAST_SPARE: u8 = 0x75;
const PCM12: u8 = 0x76;
const PCM34: u8 = 0x77;
const IE: u8 = 0xFF;

/// In dots, before the divider is zeroed.
const SPEED_SWITCH_LEAD: Dot = 4;
/// In M-cycles.
const SPEED_SWITCH_PAUSE: Dot = 0x8000;

fn palette_half(register: u8) -> usize {
    usize::from(register >= OCPS)
}

impl Board {
    fn has_register(&self, register: u8) -> bool {
        match register {
            ..=WX | BANK | IE => true,
            VBK | BCPS | OCPS | 0x72 | 0x73 | LAST_SPARE | PCM12 | PCM34 => self.model() == Model::Cgb,
            _ => self.screen.color_mode,
        }
    }

    pub(super) fn read_register(&mut self, register: u8) -> u8 {
        let now = self.devices.now;
        match register {
            LY | STAT => {
                self.sync_ppu(now);
                let ppu = &self.devices.ppu;
                self.schedule.limit_loop(if register == LY {
                    ppu.next_ly_change()
                } else {
                    ppu.next_change(&self.screen)
                });
                return ppu.read(register);
            }
            // These change only at an event or by a write, and either ends the skipping of a loop.
            P1 | IF | KEY1 | HDMA5 | IE => {}
            _ => self.schedule.forget_loop(),
        }
        self.sync_for(register);
        let (devices, model) = (&mut self.devices, self.screen.model);
        let value = match register {
            P1 => devices.joypad.read(),
            SB => devices.serial.data,
            SC => devices.serial.control(self.screen.color_mode),
            DIV => (devices.divider.count(now) >> 8) as u8,
            TIMA..=TAC => devices.timer.read(register),
            IF => devices.interrupts.requested | !interrupts::ALL,
            FIRST_SOUND..=LAST_SOUND => devices.apu.read(register, now, model),
            LCDC..=LYC | BGP..=WX => devices.ppu.read(register),
            DMA => devices.oam_dma.page,
            KEY1 => u8::from(devices.divider.double_speed) << 7 | 0x7E | u8::from(devices.speed_switch_armed),
            VBK => 0xFE | devices.vram_bank,
            HDMA5 => devices.vram_dma.status(),
            RP => devices.latches[0] | 0x3E,
            BCPS | OCPS => devices.ppu.palette_ram.selectors[palette_half(register)] | 0x40,
            BCPD | OCPD if !devices.ppu.is_drawing() => devices.ppu.palette_ram.read(palette_half(register)),
            OPRI => 0xFE,
            SVBK => 0xF8 | devices.wram_bank,
            LAST_SPARE => devices.latches[4] | 0x8F,
            FIRST_SPARE..LAST_SPARE => devices.latches[usize::from(register - FIRST_SPARE) + 1],
            PCM12 => devices.apu.sample(1) << 4 | devices.apu.sample(0),
            PCM34 => devices.apu.sample(3) << 4 | devices.apu.sample(2),
            IE => devices.interrupts.enabled,
            _ => 0xFF,
        };
        if self.has_register(register) { value } else { 0xFF }
    }

    fn sync_for(&mut self, register: u8) {
        let now = self.devices.now;
        match register {
            SB | SC | TIMA..=TAC => self.sync_counters(now),
            IF => self.sync_due(now),
            FIRST_SOUND..=LAST_SOUND | PCM12 | PCM34 => self.sync_apu(),
            BCPD | OCPD => self.sync_ppu(now),
            _ => {}
        }
    }

    pub(super) fn write_register(&mut self, register: u8, value: u8) {
        if !self.has_register(register) {
            return;
        }
        self.sync_for(register);
        let (now, model) = (self.devices.now, self.model());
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
            IF => devices.interrupts.requested = value & interrupts::ALL,
            FIRST_SOUND..=LAST_SOUND => devices.apu.write(register, value, now, model, &mut self.synth),
            LCDC..=LYC | BGP..=WX => devices.ppu.write(register, value, now, &mut self.screen, &mut devices.interrupts),
            DMA => self.start_oam_dma(value),
            KEY1 => devices.speed_switch_armed = value & 1 != 0,
            VBK if self.screen.color_mode => devices.vram_bank = value & 1,
            BANK if value != 0 && devices.is_booting => {
                self.sync_ppu(now);
                self.devices.is_booting = false;
                self.settle_boot();
            }
            HDMA1..HDMA5 => devices.vram_dma.set_address(register - HDMA1, value),
            HDMA5 => self.control_vram_dma(value),
            RP => devices.latches[0] = value,
            BCPS | OCPS => devices.ppu.palette_ram.selectors[palette_half(register)] = value,
            BCPD | OCPD => {
                self.lost_writes +=
                    u64::from(!devices.ppu.write_palette(palette_half(register), value, &mut self.screen));
            }
            SVBK => {
                devices.wram_bank = value & 7;
                self.remap();
            }
            FIRST_SPARE..=LAST_SPARE => devices.latches[usize::from(register - FIRST_SPARE) + 1] = value,
            IE => devices.interrupts.enabled = value,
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
    pub(super) fn stop(&mut self) -> Activity {
        let has_interrupt = self.devices.interrupts.pending() != 0;
        if self.devices.joypad.active_lines() != 0 {
            return if has_interrupt { Activity::Running } else { Activity::Halted };
        }
        if self.devices.speed_switch_armed {
            self.devices.now += SPEED_SWITCH_LEAD;
        }
        self.reset_divider();
        self.sync_ppu(self.devices.now);
        let devices = &mut self.devices;
        devices.stopped_while_drawing = devices.ppu.is_drawing();
        let switches_speed = std::mem::take(&mut devices.speed_switch_armed);
        if switches_speed {
            devices.divider.double_speed ^= true;
            devices.speed_settles_at = devices.now + SPEED_SWITCH_PAUSE * devices.divider.cycle();
        }
        self.reschedule();
        match switches_speed {
            true if has_interrupt => Activity::Running,
            true => Activity::SwitchingSpeed,
            false => Activity::Stopped,
        }
    }
}
