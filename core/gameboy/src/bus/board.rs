//! Which address reaches which memory or device.

use super::{
    devices::{Devices, is_color_mode},
    memory::{Arena, HRAM, HRAM_END, Memory, PAGE_SIZE, Pages},
    schedule::Schedule,
    watch::Watches,
};
use crate::{
    address::Address,
    apu::Synth,
    cartridge::{Controller, Header, RAM_BANK_SIZE, ROM_BANK_SIZE},
    clock::Dot,
    config::{Config, Shortcuts},
    model::Model,
    ppu::{Access, Clash, Screen, VRAM_BANK_SIZE},
};

pub struct Board {
    pub model: Model,
    pub devices: Devices,
    pub header: Header,
    pub arena: Arena,
    pub boot_rom: Option<Box<[u8]>>,
    pub hram: Box<[u8; 0x7F]>,
    pub screen: Screen,
    pub synth: Synth,
    /// Writes that never reached VRAM, OAM or palette RAM because the PPU held it.
    pub lost_writes: u64,
    /// Each write to the cartridge's RAM, as its offset and value, while the host keeps a journal.
    pub save_journal: Option<Vec<(usize, u8)>>,
    /// Whether the motor has run in this frame.
    pub has_rumbled: bool,
    pub has_read_joypad: bool,
    pub watches: Box<Watches>,
    /// Where plain memory is. `readable` and `writable` are this, or less.
    pub(super) mapped: Pages,
    pub(super) readable: Pages,
    pub(super) writable: Pages,
    pub(super) schedule: Schedule,
}

impl Board {
    pub fn new(rom: &[u8], header: Header, config: &Config) -> Self {
        let model = config.model.unwrap_or(if header.wants_color { Model::Cgb } else { Model::Dmg });
        let quirks = model.quirks();
        let screen = Screen::new(quirks, is_color_mode(quirks, &header, false), config.colors, config.shortcuts);
        Board {
            model,
            devices: Devices::new(quirks, &header),
            header,
            arena: Arena::new(rom, &header),
            boot_rom: None,
            hram: Box::new([0; 0x7F]),
            screen,
            synth: Synth::new(),
            lost_writes: 0,
            save_journal: None,
            has_rumbled: false,
            has_read_joypad: false,
            watches: Watches::new(),
            mapped: Pages::NONE,
            readable: Pages::NONE,
            writable: Pages::NONE,
            schedule: Schedule::default(),
        }
    }

    /// Replaces the devices, and works out again all that follows from them.
    ///
    /// `has_new_palettes` says whether the palette RAM has been changed meanwhile.
    pub fn install(&mut self, devices: Devices, has_new_palettes: bool) {
        let looks = |devices: &Devices| (devices.ppu.shades(), devices.system.is_booting);
        let has_new_colors = has_new_palettes || looks(&devices) != looks(&self.devices);
        self.devices = devices;
        self.watches.passed = (0, 0);
        if has_new_colors {
            self.update_colors();
        }
        self.remap();
    }

    /// Works out the colour mode, and the colours of every palette.
    pub fn update_colors(&mut self) {
        self.screen.color_mode = is_color_mode(self.screen.quirks, &self.header, self.devices.system.is_booting);
        self.devices.ppu.resolve_palettes(&mut self.screen);
    }

    /// Makes the page tables follow the mapper and the other registers that move memory.
    pub fn remap(&mut self) {
        let Devices { mapper, system, oam_dma, .. } = &self.devices;
        let banks = mapper.banks(&self.header);
        let [first, second] = banks.rom.map(|bank| Some(self.arena.rom_bank(bank)));
        let mut pages = Pages::NONE;
        pages.map(0xA000, RAM_BANK_SIZE, banks.ram.map(Arena::save_bank));
        pages.map(0xC000, PAGE_SIZE, Some(Arena::wram_bank(0)));
        pages.map(0xD000, PAGE_SIZE, Some(Arena::wram_bank(usize::from(system.wram_bank).max(1))));
        self.writable = pages;
        if self.save_journal.is_some() || banks.is_ram_read_only {
            self.writable.map(0xA000, RAM_BANK_SIZE, None);
        }
        pages.map(0x0000, ROM_BANK_SIZE, first);
        pages.map(0x4000, ROM_BANK_SIZE, second);
        (self.mapped, self.readable) = (pages, pages);
        if oam_dma.is_active() || system.is_booting || self.screen.shortcuts == Shortcuts::Off {
            (self.readable, self.writable) = (Pages::NONE, Pages::NONE);
        }
    }

    /// The bank that is switched in at `address`, or 0 where there is only one.
    pub fn bank_at(&self, address: u16) -> usize {
        let Devices { mapper, system, .. } = &self.devices;
        match address {
            ..0x8000 => mapper.banks(&self.header).rom[usize::from(address) / ROM_BANK_SIZE],
            0x8000..0xA000 => usize::from(system.vram_bank),
            0xA000..0xC000 => mapper.banks(&self.header).ram.unwrap_or(0),
            0xD000..0xE000 => usize::from(system.wram_bank).max(1),
            _ => 0,
        }
    }

    fn is_ram_writable(&self) -> bool {
        let banks = self.devices.mapper.banks(&self.header);
        banks.ram.is_some() && !banks.is_ram_read_only
    }

    /// Where a memory is within the array that holds it.
    fn span(&self, memory: Memory) -> std::ops::Range<usize> {
        let (arena, has_color) = (&self.arena, self.screen.quirks.has_color);
        match memory {
            Memory::Save => arena.save_ram(),
            Memory::Battery => arena.save_ram().start..arena.clock_record().end,
            Memory::Rom => arena.rom_bank(0)..arena.bytes.len(),
            Memory::Work => 0..Arena::wram_bank(if has_color { 8 } else { 2 }),
            Memory::Video => 0..VRAM_BANK_SIZE * if has_color { 2 } else { 1 },
            Memory::Objects => 0..self.screen.oam.len(),
            Memory::High => 0..self.hram.len(),
        }
    }

    pub fn memory(&self, memory: Memory) -> &[u8] {
        let span = self.span(memory);
        match memory {
            Memory::Video => &self.screen.vram[span],
            Memory::Objects => &self.screen.oam[span],
            Memory::High => &self.hram[span],
            _ => &self.arena.bytes[span],
        }
    }

    pub fn memory_mut(&mut self, memory: Memory) -> &mut [u8] {
        let span = self.span(memory);
        match memory {
            Memory::Video => &mut self.screen.vram[span],
            Memory::Objects => &mut self.screen.oam[span],
            Memory::High => &mut self.hram[span],
            _ => &mut self.arena.bytes[span],
        }
    }

    /// The byte of memory at `address` in its own bank, whether that is switched in or not.
    pub fn banked(&mut self, address: Address) -> Option<&mut u8> {
        let offset = usize::from(address.offset);
        match (address.normalized().bank.map(usize::from), offset) {
            (Some(bank), 0x4000..0x8000) => self.arena.bytes.get_mut(self.arena.rom_bank(bank) + offset - 0x4000),
            (Some(bank), 0x8000..0xA000) => self.memory_mut(Memory::Video).get_mut(bank * 0x2000 + offset - 0x8000),
            (Some(bank), 0xA000..0xC000) => self.memory_mut(Memory::Save).get_mut(bank * 0x2000 + offset - 0xA000),
            (Some(bank), 0xD000..0xE000) => self.memory_mut(Memory::Work).get_mut(bank * 0x1000 + offset - 0xD000),
            _ => self.memory_at(address.offset),
        }
    }

    /// The byte of memory at `address`, whoever else is using it. Registers are not memory.
    pub fn memory_at(&mut self, address: u16) -> Option<&mut u8> {
        let offset = usize::from(address);
        match address {
            ..0x100 | 0x200..0x8000 if self.devices.system.is_booting && self.boot_rom.as_ref()?.len() > offset => {
                self.boot_rom.as_mut()?.get_mut(offset)
            }
            0x8000..0xA000 => Some(
                &mut self.screen.vram
                    [usize::from(self.devices.system.vram_bank) * VRAM_BANK_SIZE + offset % VRAM_BANK_SIZE],
            ),
            0xE000..0xFE00 => self.arena.bytes.get_mut(self.mapped.index(address - 0x2000)),
            0xFE00..0xFF00 => self.screen.oam.get_mut(offset - 0xFE00),
            HRAM..=HRAM_END => Some(&mut self.hram[offset - usize::from(HRAM)]),
            _ => self.arena.bytes.get_mut(self.mapped.index(address)),
        }
    }

    /// Whether the PPU or the OAM DMA keeps the CPU from `address` now.
    fn is_held(&mut self, address: u16, access: Access) -> bool {
        let (now, quirks) = (self.devices.now, self.screen.quirks);
        match address {
            0x8000..0xA000 => {
                self.sync_ppu(now);
                self.devices.ppu.holds_vram(access, now, quirks)
            }
            0xFE00..0xFF00 => {
                self.clash_with_scan(if access == Access::Read { Clash::Read } else { Clash::Write }, now);
                self.devices.oam_dma.is_copying(now) || self.devices.ppu.holds_oam(access, now, quirks)
            }
            _ => false,
        }
    }

    #[cold]
    #[inline(never)]
    pub(super) fn clash_with_scan(&mut self, clash: Clash, now: Dot) {
        self.schedule.forget_loop();
        self.sync_ppu(now);
        if let Some(row) = self.devices.ppu.scanned_row(now)
            && self.screen.quirks.scan_corrupts_oam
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
            None => self.devices.mapper.read_port(address, &self.arena.bytes[self.arena.save_ram()]),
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
            0xA000..0xC000 if !self.is_ram_writable() => {
                let save_ram = self.arena.save_ram();
                self.devices.mapper.write_port(address, value, &mut self.arena.bytes[save_ram], now);
            }
            _ => {
                if let Some(byte) = self.memory_at(address) {
                    *byte = value;
                }
            }
        }
    }
}
