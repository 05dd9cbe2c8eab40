//! The machine, as its host sees it.

use crate::{
    Address, Buttons, Colors, Picture, RomError, boot,
    bus::{Arena, Board, Hit, Touch},
    cartridge::{Chip, Header, mbc2, rom_of_dump, title_of},
    clock::POWER_ON,
    cpu::{Activity, Cpu, Registers},
    ppu::registers::VRAM_BANK_SIZE,
};

/// That of a CGB.
pub const MAX_BOOT_ROM_SIZE: usize = 0x900;

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Model {
    Dmg,
    Cgb,
}

impl std::fmt::Display for Model {
    fn fmt(&self, out: &mut std::fmt::Formatter) -> std::fmt::Result {
        out.write_str(if *self == Model::Dmg { "Game Boy" } else { "Game Boy Color" })
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Shortcuts {
    On,
    /// The reference mode: every device follows every instruction, and every line is drawn dot by dot.
    Off,
}

#[derive(Clone, Copy)]
pub struct Config {
    /// Without one, the cartridge's header decides.
    pub model: Option<Model>,
    pub colors: Colors,
    pub shortcuts: Shortcuts,
    /// Seeds the garbage in RAM at power-on. Without it RAM starts as zeros.
    pub ram_noise: Option<u64>,
}

impl Default for Config {
    fn default() -> Self {
        Config { model: None, colors: Colors::PLAIN, shortcuts: Shortcuts::On, ram_noise: None }
    }
}

/// A memory, with all its banks. Each keeps its place and size for the life of the machine.
#[derive(Clone, Copy)]
pub enum Memory {
    /// The cartridge's RAM.
    Save,
    /// What its battery keeps: that RAM and then, if there is a clock, the record that `store_clock` writes.
    Battery,
    Rom,
    Work,
    Video,
    Objects,
    High,
}

pub struct GameBoy {
    pub(crate) cpu: Cpu,
    pub(crate) board: Box<Board>,
    pub(crate) rom_checksum: u32,
    title: String,
    ram_noise: Option<u64>,
}

impl GameBoy {
    pub fn new(rom: &[u8], config: Config) -> Result<Self, RomError> {
        let rom = rom_of_dump(rom);
        let mut board = Box::new(Board::new(rom, Header::read(rom)?, &config));
        let cpu = boot::boot(&mut board, config.ram_noise);
        Ok(GameBoy {
            cpu,
            board,
            rom_checksum: crc32fast::hash(rom),
            title: title_of(rom),
            ram_noise: config.ram_noise,
        })
    }

    /// Turns the power off and on. The cartridge's RAM and clock are kept.
    pub fn reset(&mut self) {
        let clock = self.board.devices.mapper.clock.restarted();
        self.cpu = boot::boot(&mut self.board, self.ram_noise);
        self.board.devices.mapper.clock = clock;
    }

    /// Resets the machine, which from now on starts through `boot_rom`.
    pub fn insert_boot_rom(&mut self, boot_rom: &[u8]) -> Result<(), RomError> {
        let (model, size) = (self.model(), if self.model() == Model::Dmg { 0x100 } else { MAX_BOOT_ROM_SIZE });
        if boot_rom.len() != size {
            return Err(RomError::BootRomSize(model, size));
        }
        self.board.boot_rom = Some(boot_rom.into());
        self.reset();
        Ok(())
    }

    pub fn model(&self) -> Model {
        self.board.model()
    }

    pub fn has_battery(&self) -> bool {
        self.board.header.has_battery
    }

    pub fn has_clock(&self) -> bool {
        self.board.header.has_clock
    }

    /// Takes over a save file that has been copied into [`Memory::Battery`], whichever emulator wrote it.
    ///
    /// The clock goes on from the save or else from `clock_file`, with the time since that was written.
    pub fn adopt_save(&mut self, clock_file: &[u8], unix_time: u64) {
        let board = &mut self.board;
        if board.header.chip == Chip::Mbc2 {
            mbc2::adopt(board.memory_mut(Memory::Save));
        } else if board.header.has_clock {
            let record = &board.arena.bytes[board.arena.clock_record()];
            board.devices.mapper.clock.resume([record, clock_file], unix_time);
        }
    }

    pub fn store_clock(&mut self, unix_time: u64) {
        let record = self.board.arena.clock_record();
        self.board.devices.mapper.clock.store(&mut self.board.arena.bytes[record], unix_time);
    }

    pub fn has_tilt_sensor(&self) -> bool {
        self.board.header.chip == Chip::Mbc7
    }

    /// Tilts the cartridge to the right and toward the player. The ends of the range are a quarter turn.
    pub fn tilt(&mut self, tilt: [i16; 2]) {
        if self.has_tilt_sensor() {
            self.board.devices.mapper.mbc7.tilt = tilt;
        }
    }

    pub fn set_colors(&mut self, colors: Colors) {
        self.board.screen.colors = colors;
        self.board.devices.ppu.resolve_palettes(&mut self.board.screen);
    }

    /// Runs until the next picture is complete, or for as long as one would take.
    pub fn run_frame(&mut self, buttons: Buttons) {
        self.start_frame(buttons);
        while self.resume_frame().is_err() {}
    }

    pub fn start_frame(&mut self, buttons: Buttons) {
        let devices = &mut self.board.devices;
        devices.joypad.hold(buttons, &mut devices.interrupts);
        self.board.start_frame();
    }

    /// Runs to the end of the frame that has been started, or to a watched address. Stopping changes nothing.
    pub fn resume_frame(&mut self) -> Result<(), Hit> {
        let has_picture = self.board.resume_frame(&mut self.cpu, |_| false)?;
        let is_stopped = self.cpu.activity == Activity::Stopped;
        if !has_picture || is_stopped && self.model() == Model::Dmg {
            self.board.screen.blank();
        } else if is_stopped && !self.board.devices.stopped_while_drawing {
            // A CGB's PPU runs on, but reaches its memories only if it held them as the CPU stopped.
            self.board.screen.picture.pixels_mut().fill(0);
        }
        Ok(())
    }

    /// Replaces the watches.
    pub fn watch(&mut self, watches: impl IntoIterator<Item = (Touch, std::ops::RangeInclusive<u16>)>) {
        let all = &mut self.board.watches;
        if std::mem::take(&mut all.is_any) {
            all.touches.fill(0);
        }
        for (touch, addresses) in watches {
            addresses.for_each(|address| all.touches[usize::from(address)] |= touch as u8);
            all.is_any = true;
        }
    }

    pub fn registers(&mut self) -> &mut Registers {
        &mut self.cpu.registers
    }

    /// The bank that is switched in at `address`, or 0 where there is only one.
    pub fn bank_at(&self, address: u16) -> u16 {
        self.board.bank_at(address) as u16
    }

    /// Whether the bank of `address` is the one that is switched in. It is if the address names none.
    pub fn is_in_bank(&self, address: Address) -> bool {
        let is_banked = matches!(address.offset, ..0xC000 | 0xD000..0xE000);
        address.normalized().bank.is_none_or(|bank| !is_banked || bank == self.bank_at(address.offset))
    }

    /// The address of the illegal opcode that has locked the CPU, if one has.
    pub fn locked_up_at(&self) -> Option<u16> {
        (self.cpu.activity == Activity::Locked).then(|| self.cpu.registers.pc.wrapping_sub(1))
    }

    /// The printable start of the title in the cartridge's header.
    pub fn title(&self) -> String {
        self.title.clone()
    }

    /// The CRC-32 of the ROM as it was inserted, without any copier's header.
    pub fn rom_checksum(&self) -> u32 {
        self.rom_checksum
    }

    /// For drawing over. The next frame replaces all of it.
    pub fn picture_mut(&mut self) -> &mut Picture {
        &mut self.board.screen.picture
    }

    /// Runs from `registers` until the CPU halts, and returns the registers then. Gives up after `max_frames`.
    pub fn run_until_halt(&mut self, registers: Registers, max_frames: usize) -> Option<Registers> {
        let has_halted = |cpu: &Cpu| cpu.activity == Activity::Halted;
        self.cpu = Cpu { registers, ..Cpu::default() };
        (0..max_frames).find_map(|_| {
            self.board.start_frame();
            self.board.resume_frame(&mut self.cpu, has_halted).ok();
            has_halted(&self.cpu).then_some(self.cpu.registers)
        })
    }

    pub fn picture(&self) -> &Picture {
        &self.board.screen.picture
    }

    /// The last frame's sound: left and right, at [`crate::SAMPLE_RATE`].
    pub fn sound(&self) -> &[[i16; 2]] {
        &self.board.synth.samples
    }

    /// Whether the cartridge's motor ran during the last frame.
    pub fn is_rumbling(&self) -> bool {
        self.board.has_rumbled
    }

    /// Dots since power-on.
    pub fn elapsed_dots(&self) -> u64 {
        self.board.devices.now - POWER_ON
    }

    /// How many writes to VRAM, OAM or palette RAM the PPU has turned away.
    pub fn lost_writes(&self) -> u64 {
        self.board.lost_writes
    }

    /// Runs `action`, and returns each write that the CPU made to the cartridge's RAM meanwhile: its offset and value.
    pub fn journal_saves(&mut self, action: impl FnOnce(&mut Self)) -> Vec<(usize, u8)> {
        self.board.save_journal = Some(Vec::new());
        self.board.remap();
        action(self);
        self.board.save_journal.take().unwrap_or_default()
    }

    pub fn memory(&self, memory: Memory) -> &[u8] {
        let board = &self.board;
        match memory {
            Memory::Save => &board.arena.bytes[board.arena.save_ram()],
            Memory::Battery => &board.arena.bytes[board.arena.save_ram().start..board.arena.rom_bank(0)],
            Memory::Rom => &board.arena.bytes[board.arena.rom_bank(0)..],
            Memory::Work => &board.arena.bytes[..board.work_ram_size()],
            Memory::Video => &board.screen.vram[..board.video_ram_size()],
            Memory::Objects => &board.screen.oam[..],
            Memory::High => &board.hram[..],
        }
    }

    pub fn memory_mut(&mut self, memory: Memory) -> &mut [u8] {
        self.board.memory_mut(memory)
    }

    /// Reads as a debugger does: in no time, and even where the PPU would keep the CPU out.
    pub fn peek(&mut self, address: Address) -> u8 {
        self.board.banked(address).copied().unwrap_or_else(|| self.board.read(address.offset))
    }

    /// Writes as a debugger does. A write to ROM goes to the mapper, as the CPU's would.
    pub fn poke(&mut self, address: Address, value: u8) {
        match self.board.banked(address) {
            Some(byte) if address.offset >= 0x8000 => *byte = value,
            _ => self.board.write_from_host(address.offset, value),
        }
    }
}

impl Board {
    fn work_ram_size(&self) -> usize {
        Arena::wram_bank(if self.model() == Model::Dmg { 2 } else { 8 })
    }

    fn video_ram_size(&self) -> usize {
        VRAM_BANK_SIZE * if self.model() == Model::Dmg { 1 } else { 2 }
    }

    pub(crate) fn memory_mut(&mut self, memory: Memory) -> &mut [u8] {
        let (save_ram, work_ram_size, video_ram_size) =
            (self.arena.save_ram(), self.work_ram_size(), self.video_ram_size());
        let rom_start = self.arena.rom_bank(0);
        match memory {
            Memory::Save => &mut self.arena.bytes[save_ram],
            Memory::Battery => &mut self.arena.bytes[save_ram.start..rom_start],
            Memory::Rom => &mut self.arena.bytes[rom_start..],
            Memory::Work => &mut self.arena.bytes[..work_ram_size],
            Memory::Video => &mut self.screen.vram[..video_ram_size],
            Memory::Objects => &mut self.screen.oam[..],
            Memory::High => &mut self.hram[..],
        }
    }

    fn banked(&mut self, address: Address) -> Option<&mut u8> {
        let offset = usize::from(address.offset);
        match (address.normalized().bank.map(usize::from), offset) {
            (Some(bank), 0x4000..0x8000) => self.arena.bytes.get_mut(self.arena.rom_bank(bank) + offset - 0x4000),
            (Some(bank), 0x8000..0xA000) => self.memory_mut(Memory::Video).get_mut(bank * 0x2000 + offset - 0x8000),
            (Some(bank), 0xA000..0xC000) => self.memory_mut(Memory::Save).get_mut(bank * 0x2000 + offset - 0xA000),
            (Some(bank), 0xD000..0xE000) => self.memory_mut(Memory::Work).get_mut(bank * 0x1000 + offset - 0xD000),
            _ => self.memory_at(address.offset),
        }
    }
}
