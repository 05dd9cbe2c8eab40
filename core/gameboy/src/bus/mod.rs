//! The board: every device and memory, and which address reaches which.

mod dma;
mod io;
mod memory;
mod schedule;
mod watch;

use dma::{OamDma, VramDma};
pub use memory::Arena;
use memory::{PAGE_SIZE, Pages};
use schedule::Schedule;
use watch::Watches;
pub use watch::{Hit, Touch};

use crate::{
    Config, Model, Shortcuts,
    apu::{Apu, Synth},
    cartridge::{Header, Mapper, RAM_BANK_SIZE, ROM_BANK_SIZE},
    clock::{Divider, Dot, POWER_ON},
    interrupts::{self, Interrupts},
    joypad::Joypad,
    ppu::{Access, Clash, Ppu, Screen, registers::VRAM_BANK_SIZE},
    serial::Serial,
    timer::Timer,
};

const HRAM: u16 = 0xFF80;
const HRAM_END: u16 = 0xFFFE;

/// All of the board that a save state holds, apart from the memories.
#[derive(serde::Serialize, serde::Deserialize)]
pub struct Devices {
    pub now: Dot,
    pub interrupts: Interrupts,
    pub joypad: Joypad,
    pub mapper: Mapper,
    pub ppu: Ppu,
    apu: Apu,
    divider: Divider,
    timer: Timer,
    serial: Serial,
    oam_dma: OamDma,
    vram_dma: VramDma,
    /// Whether the boot ROM covers the start of the cartridge.
    pub is_booting: bool,
    pub stopped_while_drawing: bool,
    vram_bank: u8,
    wram_bank: u8,
    speed_switch_armed: bool,
    speed_settles_at: Dot,
    /// RP, then `$FF72` to `$FF75`: registers that only hold what was written.
    latches: [u8; 5],
}

impl Devices {
    /// As the boot ROM leaves them.
    fn new(screen: &mut Screen) -> Self {
        let divider_count = match screen.model {
            Model::Dmg => 0xABCC,
            Model::Cgb if screen.color_mode => 0x1EA0,
            Model::Cgb => 0x2678,
        };
        Devices {
            now: POWER_ON,
            interrupts: Interrupts { requested: interrupts::VBLANK, enabled: 0 },
            joypad: Joypad::default(),
            mapper: Mapper::new(),
            ppu: Ppu::new(screen),
            apu: Apu::new(screen.model, divider_count),
            divider: Divider { zeroed_at: POWER_ON - divider_count, double_speed: false },
            timer: Timer::new(),
            serial: Serial::new(),
            oam_dma: OamDma::new(screen.model),
            vram_dma: VramDma::new(),
            is_booting: false,
            stopped_while_drawing: false,
            vram_bank: 0,
            wram_bank: 0,
            speed_switch_armed: false,
            speed_settles_at: 0,
            latches: [0; 5],
        }
    }

    /// Whether these could be the devices between two frames. If so, running them can neither panic nor hang.
    pub fn is_plausible(&self) -> bool {
        let now = self.now;
        (POWER_ON..1 << 56).contains(&now)
            && self.divider.zeroed_at <= now
            && self.speed_settles_at < now + POWER_ON
            && self.vram_bank < 2
            && self.wram_bank < 8
            && self.ppu.is_plausible(now)
            && self.apu.is_plausible(now)
            && self.timer.is_plausible(now)
            && self.serial.is_plausible(now)
            && self.oam_dma.is_plausible(now)
            && self.mapper.clock.is_plausible(now)
    }
}

pub struct Board {
    pub devices: Devices,
    pub header: Header,
    pub arena: Arena,
    pub boot_rom: Option<Box<[u8]>>,
    pub hram: Box<[u8; 0x7F]>,
    pub screen: Screen,
    pub synth: Synth,
    /// Writes that never reached VRAM, OAM or palette RAM because the PPU held it.
    pub lost_writes: u64,
    /// While it is kept: each write to the cartridge's RAM, as its offset and value.
    pub save_journal: Option<Vec<(usize, u8)>>,
    /// Whether the motor has run in this frame.
    pub has_rumbled: bool,
    pub watches: Box<Watches>,
    /// Where plain memory is. `readable` and `writable` are this, or less.
    mapped: Pages,
    readable: Pages,
    writable: Pages,
    schedule: Schedule,
}

impl Board {
    pub fn new(rom: &[u8], header: Header, config: &Config) -> Self {
        let model = config.model.unwrap_or(if header.wants_color { Model::Cgb } else { Model::Dmg });
        let mut screen = Screen::new(model, model == Model::Cgb && header.wants_color, config.colors, config.shortcuts);
        Board {
            devices: Devices::new(&mut screen),
            header,
            arena: Arena::new(rom, &header),
            boot_rom: None,
            hram: Box::new([0; 0x7F]),
            screen,
            synth: Synth::new(),
            lost_writes: 0,
            save_journal: None,
            has_rumbled: false,
            watches: Watches::new(),
            mapped: Pages::NONE,
            readable: Pages::NONE,
            writable: Pages::NONE,
            schedule: Schedule::default(),
        }
    }

    pub fn reset_devices(&mut self) {
        self.screen.color_mode = self.model() == Model::Cgb && self.header.wants_color;
        let devices = Devices::new(&mut self.screen);
        self.synth = Synth::new();
        self.install(devices);
    }

    /// Replaces the devices, and works out again all that follows from them.
    pub fn install(&mut self, devices: Devices) {
        self.devices = devices;
        self.watches.passed = (0, 0);
        self.settle_boot();
    }

    /// A CGB boots in colour mode, and leaves it afterwards for a cartridge that does not know it.
    pub fn settle_boot(&mut self) {
        self.screen.color_mode = self.model() == Model::Cgb && (self.header.wants_color || self.devices.is_booting);
        self.devices.ppu.resolve_palettes(&mut self.screen);
        self.remap();
    }

    pub fn model(&self) -> Model {
        self.screen.model
    }

    pub fn remap(&mut self) {
        let Devices { mapper, wram_bank, oam_dma, .. } = &self.devices;
        let [first, second] = mapper.rom_banks(&self.header).map(|bank| Some(self.arena.rom_bank(bank)));
        let mut pages = Pages::NONE;
        pages.map(0xA000, RAM_BANK_SIZE, mapper.ram_bank(&self.header).map(Arena::save_bank));
        pages.map(0xC000, PAGE_SIZE, Some(Arena::wram_bank(0)));
        pages.map(0xD000, PAGE_SIZE, Some(Arena::wram_bank(usize::from(*wram_bank).max(1))));
        self.writable = pages;
        if self.save_journal.is_some() || !mapper.is_ram_writable(&self.header) {
            self.writable.map(0xA000, RAM_BANK_SIZE, None);
        }
        pages.map(0x0000, ROM_BANK_SIZE, first);
        pages.map(0x4000, ROM_BANK_SIZE, second);
        (self.mapped, self.readable) = (pages, pages);
        if oam_dma.is_active() || self.devices.is_booting || self.screen.shortcuts == Shortcuts::Off {
            (self.readable, self.writable) = (Pages::NONE, Pages::NONE);
        }
    }

    /// The bank that is switched in at `address`, or 0 where there is only one.
    pub fn bank_at(&self, address: u16) -> usize {
        let Devices { mapper, wram_bank, vram_bank, .. } = &self.devices;
        match address {
            ..0x8000 => mapper.rom_banks(&self.header)[usize::from(address) / ROM_BANK_SIZE],
            0x8000..0xA000 => usize::from(*vram_bank),
            0xA000..0xC000 => mapper.ram_bank(&self.header).unwrap_or(0),
            0xD000..0xE000 => usize::from(*wram_bank).max(1),
            _ => 0,
        }
    }

    /// The byte of memory at `address`, whoever else is using it. Registers are not memory.
    pub fn memory_at(&mut self, address: u16) -> Option<&mut u8> {
        let offset = usize::from(address);
        match address {
            ..0x100 | 0x200..0x8000 if self.devices.is_booting && self.boot_rom.as_ref()?.len() > offset => {
                self.boot_rom.as_mut()?.get_mut(offset)
            }
            0x8000..0xA000 => Some(
                &mut self.screen.vram[usize::from(self.devices.vram_bank) * VRAM_BANK_SIZE + offset % VRAM_BANK_SIZE],
            ),
            0xE000..0xFE00 => self.arena.bytes.get_mut(self.mapped.index(address - 0x2000)),
            0xFE00..0xFF00 => self.screen.oam.get_mut(offset - 0xFE00),
            HRAM..=HRAM_END => Some(&mut self.hram[offset - usize::from(HRAM)]),
            _ => self.arena.bytes.get_mut(self.mapped.index(address)),
        }
    }

    /// Whether the PPU or the OAM DMA keeps the CPU from `address` now.
    fn is_held(&mut self, address: u16, access: Access) -> bool {
        let (now, model) = (self.devices.now, self.model());
        match address {
            0x8000..0xA000 => {
                self.sync_ppu(now);
                self.devices.ppu.holds_vram(access, now, model)
            }
            0xFE00..0xFF00 => {
                self.disturb_scan(if access == Access::Read { Clash::Read } else { Clash::Write }, now);
                self.devices.oam_dma.is_copying(now) || self.devices.ppu.holds_oam(access, now, model)
            }
            _ => false,
        }
    }

    #[cold]
    #[inline(never)]
    fn disturb_scan(&mut self, clash: Clash, now: Dot) {
        self.schedule.forget_loop();
        self.sync_ppu(now);
        if let Some(row) = self.devices.ppu.scanned_row(now)
            && self.model() == Model::Dmg
            && !self.devices.oam_dma.is_copying(now)
        {
            clash.corrupt(&mut self.screen.oam, row);
        }
    }

    /// A read by the CPU that is neither in the page table nor in high RAM.
    #[inline(never)]
    pub fn read(&mut self, address: u16) -> u8 {
        if address >= 0xFF00 {
            return self.read_register(address as u8);
        }
        self.schedule.forget_loop();
        if let Some(byte) = self.oam_dma_conflict(address) {
            return byte;
        } else if self.is_held(address, Access::Read) {
            return 0xFF;
        }
        match self.memory_at(address).copied() {
            Some(byte) => byte,
            None if address >= 0xFE00 => 0x00,
            None => self.devices.mapper.read_port(&self.header, address, &self.arena.bytes[self.arena.save_ram()]),
        }
    }

    /// A write by the CPU that is neither in the page table nor in high RAM.
    #[inline(never)]
    pub fn write(&mut self, address: u16, value: u8) {
        let now = self.devices.now;
        if let Some(journal) = &mut self.save_journal
            && self.arena.save_ram().contains(&self.mapped.index(address))
        {
            journal.push((self.mapped.index(address) - self.arena.save_ram().start, value));
        }
        match address {
            0xFF00.. => self.write_register(address as u8, value),
            _ if self.oam_dma_conflict(address).is_some() => {}
            ..0x8000 => {
                self.devices.mapper.write(&self.header, address, value, now);
                self.has_rumbled |= self.devices.mapper.is_rumbling(&self.header);
                self.remap();
            }
            _ if self.is_held(address, Access::Write) => self.lost_writes += 1,
            0xA000..0xC000 if !self.devices.mapper.is_ram_writable(&self.header) => {
                let save_ram = self.arena.save_ram();
                self.devices.mapper.write_port(&self.header, address, value, &mut self.arena.bytes[save_ram], now);
            }
            _ => self.memory_at(address).into_iter().for_each(|byte| *byte = value),
        }
    }
}
