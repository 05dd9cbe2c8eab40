//! Reads the states of version 1, which had no portable part. **This file is frozen**, and knows no device of today.
//!
//! Such a state is the structures below, field by field in 1,024 bytes, and then cartridge RAM, work RAM, VRAM, OAM
//! and high RAM. Its times are dots, counted from 4,194,304 at power-on. An enum is the index of its variant.

use serde::Deserialize;

use super::{blocks::decode, error::StateError};
use crate::{
    cartridge::{Chip, Header},
    io::*,
    model::Model,
    snapshot::*,
};

const REGISTERS_SIZE: usize = 1024;
const POWER_ON: u64 = 1 << 22;
const NEVER: u64 = u64::MAX;
const STEP_START_DRAWING: u32 = 2;
const STEP_START_HBLANK: u32 = 4;

#[derive(Deserialize)]
pub struct Registers {
    pub rom_checksum: u32,
    model: u32,
    cpu: Cpu,
    now: u64,
    requested_interrupts: u8,
    enabled_interrupts: u8,
    joypad_selection: u8,
    held_buttons: u8,
    mapper: Mapper,
    ppu: Ppu,
    apu: Apu,
    divider_zeroed_at: u64,
    double_speed: bool,
    /// TIMA, TMA and TAC.
    timer: [u8; 3],
    _timer_synced_at: u64,
    timer_reload_at: u64,
    /// SB and SC.
    serial: [u8; 2],
    serial_edges_left: u8,
    _serial_synced_at: u64,
    oam_dma: OamDma,
    /// The source and the destination.
    vram_dma_addresses: [u16; 2],
    vram_dma_remaining: u8,
    vram_dma_waits: bool,
    is_booting: bool,
    stopped_while_drawing: bool,
    vram_bank: u8,
    wram_bank: u8,
    speed_switch_armed: bool,
    speed_settles_at: u64,
    infrared: u8,
    spares: [u8; 4],
    _frame_start: u64,
    sample_phase: u64,
    speaker_levels: [i32; 2],
    speaker_tails: [[i32; 16]; 2],
}

#[derive(Deserialize)]
struct Cpu {
    a_and_f: [u8; 2],
    bc_de_hl_sp_pc: [u16; 5],
    activity: u32,
    ime: bool,
    follows_ei: bool,
    has_halt_bug: bool,
}

#[derive(Deserialize)]
struct Mapper {
    gate: u8,
    rom_select: u16,
    ram_select: u8,
    advanced_banking: bool,
    clock_running: [u8; 5],
    clock_laps: u8,
    clock_latched: [u8; 5],
    clock_into_second: u64,
    _clock_synced_at: u64,
    tilt: [i16; 2],
    latched_tilt: Option<[u16; 2]>,
    eeprom_pins: u8,
    is_eeprom_output_low: bool,
    is_eeprom_unlocked: bool,
    eeprom_received: u32,
    eeprom_read_position: Option<u16>,
    huc3: Huc3Details,
    mmm01: [u8; 4],
}

#[derive(Deserialize)]
struct Ppu {
    control: u8,
    /// SCY and SCX.
    scroll: [u8; 2],
    /// WY and WX.
    window: [u8; 2],
    shades: [u8; 3],
    _palette_ram_length: u64,
    palette_ram: [[u8; 32]; 4],
    selectors: [u8; 2],
    has_reached_window: bool,
    window_lines_drawn: u8,
    line: u8,
    line_start: u64,
    step: u32,
    _step_at_and_drawing_since: [u64; 2],
    is_warming_up: bool,
    _oam_copy: [u64; 2],
    oam_latch: [u8; 2],
    hblank_began: bool,
    _finished_picture: Option<bool>,
    ly: u8,
    lyc: u8,
    mode: u8,
    _compared_line: Option<u8>,
    lyc_flag: bool,
    sources: u8,
    _mode_source: u8,
    lyc_source: bool,
    is_stat_raised: bool,
}

#[derive(Deserialize)]
struct Apu {
    is_powered: bool,
    master_volume: u8,
    panning: u8,
    channels: [Channel; 4],
    /// Each one's step, and whether it is high.
    pulses: [(u8, bool); 2],
    is_sweep_active: bool,
    has_sweep_subtracted: bool,
    sweep_wait: u8,
    sweep_frequency: u16,
    sweep_check_at: u64,
    sweep_restarting_until: u64,
    wave_ram: [u8; 16],
    wave_position: u8,
    wave_buffer: u8,
    wave_fetched_at: u64,
    noise_bits: u16,
    noise_counter: u16,
    beat: u8,
    next_edge: u64,
    is_bit_set: bool,
    misses_beat: bool,
    follows_length_clock: bool,
    powered_at: u64,
}

#[derive(Deserialize)]
struct Channel {
    registers: [u8; 5],
    is_on: bool,
    length: u16,
    envelope: EnvelopeDetails,
    next_step: u64,
    first_step: u64,
    _level_and_gains: [u8; 3],
}

#[derive(Deserialize)]
struct OamDma {
    page: u8,
    copied: u8,
    next_byte_at: u64,
    copying_since: u64,
    ends_at: u64,
}

impl Registers {
    /// Returns the registers, and the memories that follow them.
    pub fn read(state: &[u8]) -> Result<(Self, &[u8]), StateError> {
        let (registers, memories) = state.split_at_checked(REGISTERS_SIZE).ok_or(StateError::Truncated)?;
        Ok((decode(registers)?, memories))
    }

    pub fn model(&self) -> Result<Model, StateError> {
        [Model::Dmg, Model::Cgb].get(self.model as usize).copied().ok_or(StateError::Damaged)
    }

    /// All memories in BESS's order, given the bytes that follow the registers.
    pub fn memories<'a>(&'a self, mut rest: &'a [u8], save_size: usize) -> Result<[&'a [u8]; 7], StateError> {
        let [work_size, video_size] = [[0x2000, 0x2000], [0x8000, 0x4000]][usize::from(self.model != 0)];
        let [save, work, video, objects, high] = [save_size, work_size, video_size, 160, 127]
            .map(|size| rest.split_off(..size).ok_or(StateError::Truncated));
        let (background_palettes, object_palettes) = self.ppu.palette_ram.as_flattened().split_at(64);
        Ok([work?, video?, save?, objects?, high?, background_palettes, object_palettes])
    }

    pub fn snapshot(&self, header: &Header) -> Result<Snapshot, StateError> {
        let (cpu, dma, now) = (&self.cpu, &self.oam_dma, self.now);
        let [bc, de, hl, sp, pc] = cpu.bc_de_hl_sp_pc;
        let speaker_level = |side: usize| {
            (self.speaker_tails[side].iter().fold(self.speaker_levels[side], |sum, &tap| sum.wrapping_add(tap)) >> 8)
                as i16
        };
        let details = Details {
            elapsed_dots: now.checked_sub(POWER_ON).ok_or(StateError::Damaged)?,
            cpu: CpuDetails {
                activity: cpu.activity.try_into().map_err(|_| StateError::Damaged)?,
                ime: cpu.ime,
                follows_ei: cpu.follows_ei,
                has_halt_bug: cpu.has_halt_bug,
            },
            speed_settles: Countdown::to(self.speed_settles_at, now),
            stopped_while_drawing: self.stopped_while_drawing,
            divider: (now.wrapping_sub(self.divider_zeroed_at) as u16) << u32::from(self.double_speed),
            timer_reload: Countdown::to(self.timer_reload_at, now),
            serial_edges_left: self.serial_edges_left,
            held_buttons: self.held_buttons,
            oam_dma: OamDmaDetails {
                bytes_left: 160u8.saturating_sub(dma.copied),
                next_byte: Countdown::to(dma.next_byte_at, now),
                takes_oam: Countdown::to(dma.copying_since.max(now), now),
                ends: if dma.ends_at == NEVER { Countdown::NONE } else { Countdown::to(dma.ends_at, now) },
            },
            vram_dma: VramDmaDetails {
                status: self.vram_dma_remaining & 0x7F | u8::from(!self.vram_dma_waits) << 7,
                is_block_due: self.ppu.hblank_began,
            },
            ppu: self.ppu.details(now),
            apu: self.apu.details(now),
            speaker: SpeakerDetails { sample_phase: self.sample_phase as u32, levels: [0, 1].map(speaker_level) },
            chip: self.mapper.details(header),
        };
        Ok(Snapshot {
            cpu_registers: [pc, u16::from_be_bytes(cpu.a_and_f), bc, de, hl, sp],
            enabled_interrupts: self.enabled_interrupts,
            io: self.io(),
            mapper_writes: self.mapper.writes(header.chip),
            details,
        })
    }

    /// The registers that a machine is rebuilt from.
    fn io(&self) -> IoRegisters {
        let (ppu, apu, mut io) = (&self.ppu, &self.apu, IoRegisters::ZEROS);
        (io[P1], io[IF], io[DMA]) = (self.joypad_selection, self.requested_interrupts, self.oam_dma.page);
        io.set(SB, self.serial);
        io.set(TIMA, self.timer);
        for (first, channel) in (NR10..).step_by(5).zip(&apu.channels) {
            io.set(first, channel.registers);
        }
        io.set(NR50, [apu.master_volume, apu.panning, u8::from(apu.is_powered) << 7]);
        io.set(WAVE_RAM, apu.wave_ram);
        io.set(LCDC, [ppu.control, ppu.sources | u8::from(ppu.lyc_flag) << 2 | ppu.mode]);
        io.set(SCY, ppu.scroll);
        io.set(LY, [ppu.ly, ppu.lyc]);
        io.set(BGP, ppu.shades);
        io.set(WY, ppu.window);
        [io[BCPS], io[OCPS]] = ppu.selectors;
        io[KEY1] = u8::from(self.double_speed) << 7 | u8::from(self.speed_switch_armed);
        (io[VBK], io[SVBK], io[BANK], io[RP]) =
            (self.vram_bank, self.wram_bank, (!self.is_booting).into(), self.infrared);
        io.set(HDMA1, self.vram_dma_addresses[0].to_be_bytes());
        io.set(HDMA3, self.vram_dma_addresses[1].to_be_bytes());
        io.set(FIRST_SPARE, self.spares);
        io
    }
}

impl Mapper {
    fn writes(&self, chip: Chip) -> Vec<(u16, u8)> {
        let ([low, high], gate, ram) = (self.rom_select.to_le_bytes(), (0x0000, self.gate), (0x4000, self.ram_select));
        let mmm01 = |register: usize| (0x2000 * register as u16, self.mmm01[register]);
        match chip {
            Chip::Mbc1 => vec![gate, (0x2000, low), ram, (0x6000, self.advanced_banking.into())],
            Chip::Mbc2 => vec![gate, (0x0100, low)],
            Chip::Mbc5 => vec![gate, (0x2000, low), (0x3000, high), ram],
            Chip::Mmm01 => [1, 3, 2, 0].map(mmm01).into(),
            _ => vec![gate, (0x2000, low), ram],
        }
    }

    fn details(&self, header: &Header) -> ChipDetails {
        let clock = ClockDetails {
            running: self.clock_running,
            latched: self.clock_latched,
            laps: self.clock_laps,
            dots_into_second: self.clock_into_second as u32,
        };
        match header.chip {
            Chip::Mbc3 if header.has_clock => ChipDetails::Mbc3(clock),
            Chip::Huc3 => ChipDetails::Huc3(clock, self.huc3.clone()),
            Chip::Mbc7 => ChipDetails::Mbc7(Mbc7Details {
                tilt: self.tilt,
                is_latched: self.latched_tilt.is_some(),
                latched: self.latched_tilt.unwrap_or([0x8000; 2]),
                pins: self.eeprom_pins | u8::from(!self.is_eeprom_output_low),
                is_unlocked: self.is_eeprom_unlocked,
                received: self.eeprom_received,
                is_reading: self.eeprom_read_position.is_some(),
                read_position: self.eeprom_read_position.unwrap_or(0),
            }),
            _ => ChipDetails::None,
        }
    }
}

impl Ppu {
    fn details(&self, now: u64) -> PpuDetails {
        PpuDetails {
            line: self.line,
            dot: if self.control & 0x80 != 0 { now.wrapping_sub(self.line_start) as u16 } else { 0 },
            skips_scan: self.step == STEP_START_DRAWING && self.mode == 0,
            is_hblank_due: self.step == STEP_START_HBLANK,
            hides_frame: self.is_warming_up,
            has_reached_window: self.has_reached_window,
            window_lines_drawn: self.window_lines_drawn,
            oam_latch: self.oam_latch,
            lyc_matches: self.lyc_source,
            is_stat_raised: self.is_stat_raised,
        }
    }
}

impl Apu {
    fn details(&self, now: u64) -> ApuDetails {
        ApuDetails {
            sequencer_step: self.beat % 8,
            sequencer_edge: Countdown::to(self.next_edge, now),
            is_sequencer_bit_set: self.is_bit_set,
            skips_next_step: self.misses_beat,
            last_step_clocked_lengths: self.follows_length_clock,
            clock_phase: (now.wrapping_sub(self.powered_at) % 8) as u8,
            channels: self.channels.each_ref().map(|channel| ChannelDetails {
                next_step: if channel.is_on { Countdown::to(channel.next_step, now) } else { Countdown::NONE },
                is_starting: channel.is_on && channel.first_step > now,
                length: channel.length,
                envelope: channel.envelope.clone(),
            }),
            sweep: SweepDetails {
                is_active: self.is_sweep_active,
                has_subtracted: self.has_sweep_subtracted,
                wait: self.sweep_wait,
                frequency: self.sweep_frequency,
                overflow_check: Countdown::to(self.sweep_check_at, now),
                restart: Countdown::to(self.sweep_restarting_until, now),
            },
            duty_steps: self.pulses.map(|(step, _)| step % 8),
            are_pulses_high: self.pulses.map(|(_, is_high)| is_high),
            wave_position: self.wave_position % 32,
            wave_buffer: self.wave_buffer,
            has_wave_just_fetched: self.wave_fetched_at == now,
            noise_bits: self.noise_bits,
            noise_counter: self.noise_counter,
        }
    }
}
