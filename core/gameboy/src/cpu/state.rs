//! All that the CPU remembers.

use super::{
    bus::{Activity, Bus},
    registers::Registers,
};
use crate::snapshot::{CpuDetails, activity};

#[derive(Clone, Copy, Debug, Default, serde::Serialize, serde::Deserialize)]
pub struct Cpu {
    pub registers: Registers,
    pub activity: Activity,
    /// IME.
    pub interrupts_enabled: bool,
    /// `ei` takes effect after the next instruction.
    pub enabling_interrupts: bool,
    /// The halt bug: the next opcode is fetched without advancing PC.
    pub repeats_fetch: bool,
}

impl Cpu {
    #[inline(always)]
    pub(super) fn fetch(&mut self, bus: &mut impl Bus) -> u8 {
        let byte = bus.fetch(self.registers.pc);
        self.registers.pc = self.registers.pc.wrapping_add(1);
        byte
    }

    #[inline(always)]
    pub(super) fn fetch_word(&mut self, bus: &mut impl Bus) -> u16 {
        u16::from_le_bytes([self.fetch(bus), self.fetch(bus)])
    }

    /// Returns PC, AF, BC, DE, HL and SP, and the rest.
    pub(crate) fn capture(&self) -> ([u16; 6], CpuDetails) {
        let Registers { a, f, bc, de, hl, sp, pc } = self.registers;
        let details = CpuDetails {
            activity: match self.activity {
                Activity::Running => activity::RUNNING,
                Activity::Halted => activity::HALTED,
                Activity::Stopped => activity::STOPPED,
                Activity::SwitchingSpeed => activity::SWITCHING_SPEED,
                Activity::Locked => activity::LOCKED,
            },
            ime: self.interrupts_enabled,
            follows_ei: self.enabling_interrupts,
            has_halt_bug: self.repeats_fetch,
        };
        ([pc, u16::from_be_bytes([a, f]), bc, de, hl, sp], details)
    }

    /// Returns `None` if the details name no activity.
    pub(crate) fn rebuild([pc, af, bc, de, hl, sp]: [u16; 6], details: &CpuDetails) -> Option<Self> {
        let [a, f] = (af & 0xFFF0).to_be_bytes();
        Some(Cpu {
            registers: Registers { a, f, bc, de, hl, sp, pc },
            activity: match details.activity {
                activity::RUNNING => Activity::Running,
                activity::HALTED => Activity::Halted,
                activity::STOPPED => Activity::Stopped,
                activity::SWITCHING_SPEED => Activity::SwitchingSpeed,
                activity::LOCKED => Activity::Locked,
                _ => return None,
            },
            interrupts_enabled: details.ime,
            enabling_interrupts: details.follows_ei,
            repeats_fetch: details.has_halt_bug,
        })
    }
}
