//! The ALU.

use super::registers::{Flags, Registers};

impl Registers {
    /// `add`, `adc`, `sub`, `sbc`, `and`, `xor`, `or` or `cp`.
    #[inline(always)]
    pub(super) fn arithmetic(&mut self, operation: u8, value: u8) {
        let (left, right) = (u32::from(self.a), u32::from(value));
        let carry = u32::from(matches!(operation, 1 | 3) && self.flag(Flags::CARRY));
        let subtracts = matches!(operation, 2 | 3 | 7);
        let result = match operation {
            4 => left & right,
            5 => left ^ right,
            6 => left | right,
            _ if subtracts => left.wrapping_sub(right + carry),
            _ => left + right + carry,
        };
        let half_carry = if matches!(operation, 4..=6) { operation == 4 } else { (left ^ right ^ result) & 0x10 != 0 };
        self.set_flags(result as u8 == 0, subtracts, half_carry, result & 0x100 != 0);
        if operation != 7 {
            self.a = result as u8;
        }
    }

    /// `inc` or `dec`.
    #[inline(always)]
    pub(super) fn step(&mut self, value: u8, by: i8) -> u8 {
        let result = value.wrapping_add_signed(by);
        self.set_flags(result == 0, by < 0, (value ^ result) & 0x10 != 0, self.flag(Flags::CARRY));
        result
    }

    /// `rlc`, `rrc`, `rl`, `rr`, `sla`, `sra`, `swap` or `srl`.
    #[inline(always)]
    pub(super) fn shift(&mut self, operation: u8, value: u8) -> u8 {
        let carry = u8::from(self.flag(Flags::CARRY));
        let (result, shifted_out) = match operation {
            0 => (value.rotate_left(1), value >> 7),
            1 => (value.rotate_right(1), value & 1),
            2 => (value << 1 | carry, value >> 7),
            3 => (value >> 1 | carry << 7, value & 1),
            4 => (value << 1, value >> 7),
            5 => (value >> 1 | value & 0x80, value & 1),
            6 => (value.rotate_left(4), 0),
            _ => (value >> 1, value & 1),
        };
        self.set_flags(result == 0, false, false, shifted_out != 0);
        result
    }

    /// `rlca`, `rrca`, `rla`, `rra`, `daa`, `cpl`, `scf` or `ccf`.
    #[inline(always)]
    pub(super) fn on_accumulator(&mut self, operation: u8) {
        match operation {
            0..=3 => {
                self.a = self.shift(operation, self.a);
                self.f &= !Flags::ZERO.bits();
            }
            4 => self.decimal_adjust(),
            5 => (self.a, self.f) = (!self.a, self.f | (Flags::SUBTRACT | Flags::HALF_CARRY).bits()),
            _ => self.set_flags(self.flag(Flags::ZERO), false, false, operation == 6 || !self.flag(Flags::CARRY)),
        }
    }

    #[inline(always)]
    fn decimal_adjust(&mut self) {
        let subtracted = self.flag(Flags::SUBTRACT);
        let low = self.flag(Flags::HALF_CARRY) || !subtracted && self.a & 0x0F > 9;
        let high = self.flag(Flags::CARRY) || !subtracted && self.a > 0x99;
        let correction = u8::from(low) * 0x06 + u8::from(high) * 0x60;
        self.a = if subtracted { self.a.wrapping_sub(correction) } else { self.a.wrapping_add(correction) };
        self.set_flags(self.a == 0, subtracted, false, high);
    }

    #[inline(always)]
    pub(super) fn add_to_hl(&mut self, value: u16) {
        let (result, carry) = self.hl.overflowing_add(value);
        self.set_flags(self.flag(Flags::ZERO), false, (self.hl ^ value ^ result) & 0x1000 != 0, carry);
        self.hl = result;
    }

    /// SP plus a signed offset. The flags come from the low byte alone.
    #[inline(always)]
    pub(super) fn offset_sp(&mut self, offset: u8) -> u16 {
        let offset = offset as i8 as u16;
        let result = self.sp.wrapping_add(offset);
        let carries = self.sp ^ offset ^ result;
        self.set_flags(false, false, carries & 0x10 != 0, carries & 0x100 != 0);
        result
    }
}
