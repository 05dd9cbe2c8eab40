//! The two copiers: to OAM beside the CPU, and on a CGB to VRAM instead of it.

use super::Board;
use crate::{
    Model,
    clock::{Dot, NEVER},
    ppu::OamCopy,
};

const OAM_SIZE: u8 = 160;
const BLOCK_SIZE: u16 = 16;
const DOTS_PER_BLOCK: Dot = 32;
const ON_HBLANK: u8 = 1 << 7;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct OamDma {
    pub page: u8,
    copied: u8,
    next_byte_at: Dot,
    /// OAM is out of the CPU's reach from then on.
    copying_since: Dot,
    pub ends_at: Dot,
}

impl OamDma {
    pub fn new(model: Model) -> Self {
        let page = if model == Model::Dmg { 0xFF } else { 0x00 };
        OamDma { page, copied: OAM_SIZE, next_byte_at: 0, copying_since: NEVER, ends_at: NEVER }
    }

    pub fn is_active(&self) -> bool {
        self.ends_at != NEVER
    }

    pub fn is_copying(&self, now: Dot) -> bool {
        self.copying_since <= now
    }

    fn source(&self, offset: u8) -> u16 {
        u16::from_be_bytes([if self.page >= 0xE0 { self.page - 0x20 } else { self.page }, offset])
    }

    pub fn is_plausible(&self, now: Dot) -> bool {
        let soon = now..now + 1024;
        self.copied <= OAM_SIZE
            && (!self.is_active() || soon.contains(&self.next_byte_at) && soon.contains(&self.ends_at))
    }
}

#[derive(serde::Serialize, serde::Deserialize)]
pub struct VramDma {
    source: u16,
    destination: u16,
    /// The blocks left, less one.
    remaining: u8,
    pub waits_for_hblank: bool,
}

impl VramDma {
    pub fn new() -> Self {
        VramDma { source: 0, destination: 0, remaining: 0x7F, waits_for_hblank: false }
    }

    pub fn status(&self) -> u8 {
        self.remaining & 0x7F | if self.waits_for_hblank { 0 } else { 0x80 }
    }

    /// Writes HDMA1 (0) to HDMA4 (3).
    pub fn set_address(&mut self, index: u8, value: u8) {
        let address = if index < 2 { &mut self.source } else { &mut self.destination };
        let mut bytes = address.to_be_bytes();
        bytes[usize::from(index % 2)] = value;
        *address = u16::from_be_bytes(bytes) & !(BLOCK_SIZE - 1);
    }
}

impl Board {
    pub(super) fn start_oam_dma(&mut self, page: u8) {
        let (now, cycle) = (self.devices.now, self.devices.divider.cycle());
        self.sync_ppu(now);
        let first_byte_at = now + 2 * cycle;
        let ends_at = first_byte_at + Dot::from(OAM_SIZE) * cycle;
        // A copy that is restarted keeps its hold on OAM.
        let copying_since = self.devices.oam_dma.copying_since.min(first_byte_at);
        self.devices.oam_dma = OamDma { page, copied: 0, next_byte_at: first_byte_at, copying_since, ends_at };
        let copy = OamCopy { starts_at: first_byte_at, ends_at };
        self.devices.ppu.lose_oam(copy, now, &mut self.screen, &mut self.devices.interrupts);
        self.remap();
        self.reschedule();
    }

    #[inline]
    pub(super) fn sync_oam_dma(&mut self, until: Dot) {
        if self.devices.oam_dma.is_active() {
            self.copy_to_oam(until);
        }
    }

    fn copy_to_oam(&mut self, until: Dot) {
        let (cycle, dma) = (self.devices.divider.cycle(), &mut self.devices.oam_dma);
        let due = until.checked_sub(dma.next_byte_at).map_or(0, |overdue| overdue / cycle + 1);
        let (from, count) = (dma.copied, due.min((OAM_SIZE - dma.copied).into()));
        dma.copied += count as u8;
        dma.next_byte_at += count * cycle;
        let (source, span) = (dma.source(from), usize::from(from)..usize::from(dma.copied));
        match self.arena.bytes.get(self.mapped.index(source)..) {
            Some(plain) => self.screen.oam[span].copy_from_slice(&plain[..count as usize]),
            None => span.zip(source..).for_each(|(to, from)| self.screen.oam[to] = self.dma_read(from)),
        }
        let dma = &mut self.devices.oam_dma;
        if until >= dma.ends_at {
            (dma.copying_since, dma.ends_at) = (NEVER, NEVER);
            self.remap();
        }
    }

    fn dma_read(&mut self, address: u16) -> u8 {
        self.memory_at(address).map_or(0xFF, |byte| *byte)
    }

    /// The byte that the OAM DMA is moving, if it occupies the bus that `address` is on.
    pub(super) fn oam_dma_conflict(&mut self, address: u16) -> Option<u8> {
        let (now, model) = (self.devices.now, self.model());
        self.sync_oam_dma(now);
        let bus = |address: u16| match address {
            0x8000..0xA000 => "video",
            0xFE00.. => "internal",
            0xC000.. if model == Model::Cgb => "work RAM",
            _ => "cartridge",
        };
        let dma = &self.devices.oam_dma;
        (dma.is_copying(now) && bus(address) == bus(dma.source(0)))
            .then(|| self.screen.oam[usize::from(dma.copied.saturating_sub(1))])
    }

    /// Writes HDMA5.
    pub(super) fn control_vram_dma(&mut self, value: u8) {
        self.sync_ppu(self.devices.now);
        let dma = &mut self.devices.vram_dma;
        let was_waiting = std::mem::replace(&mut dma.waits_for_hblank, value & ON_HBLANK != 0);
        dma.remaining = value & 0x7F;
        if dma.waits_for_hblank {
            self.devices.ppu.hblank_began = self.devices.ppu.is_in_hblank();
        } else if !was_waiting {
            self.copy_to_vram(u16::from(value) + 1);
        }
        self.reschedule();
    }

    /// Copies up to `blocks` blocks, while the CPU waits.
    pub(super) fn copy_to_vram(&mut self, blocks: u16) {
        self.devices.now += self.devices.divider.cycle();
        for _ in 0..blocks {
            self.sync_ppu(self.devices.now);
            let VramDma { source, destination, .. } = self.devices.vram_dma;
            for offset in 0..BLOCK_SIZE {
                let is_readable = !matches!(source, 0x8000..0xA000 | 0xE000..);
                let value = if is_readable { self.dma_read(source | offset) } else { 0xFF };
                match self.devices.ppu.is_drawing() {
                    true => self.lost_writes += 1,
                    false => {
                        self.memory_at(0x8000 | destination & 0x1FFF | offset).into_iter().for_each(|to| *to = value)
                    }
                }
            }
            let dma = &mut self.devices.vram_dma;
            (dma.source, dma.destination) = (source.wrapping_add(BLOCK_SIZE), destination.wrapping_add(BLOCK_SIZE));
            dma.waits_for_hblank &= dma.remaining != 0;
            dma.remaining = dma.remaining.wrapping_sub(1) & 0x7F;
            self.devices.now += DOTS_PER_BLOCK;
        }
    }
}
