//! The register file and its flags.

/// The bits of F.
#[derive(Clone, Copy)]
pub struct Flags(u8);

bitflags::bitflags! {
    impl Flags: u8 {
        const CARRY = 1 << 4;
        const HALF_CARRY = 1 << 5;
        const SUBTRACT = 1 << 6;
        const ZERO = 1 << 7;
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Registers {
    pub a: u8,
    pub f: u8,
    pub bc: u16,
    pub de: u16,
    pub hl: u16,
    pub sp: u16,
    pub pc: u16,
}

impl Registers {
    /// For comparing. The derived `==` is not inlined, and its reference would keep every register in memory.
    #[inline(always)]
    pub(crate) fn packed(&self) -> [u64; 2] {
        let pack = |a: u16, b: u16, c: u16| u64::from(a) << 32 | u64::from(b) << 16 | u64::from(c);
        [pack(u16::from_be_bytes([self.a, self.f]), self.bc, self.de), pack(self.hl, self.sp, self.pc)]
    }

    /// BC, DE, HL or SP, by the two low bits of `index`.
    #[inline(always)]
    pub(super) fn pair(&self, index: u8) -> u16 {
        match index & 3 {
            0 => self.bc,
            1 => self.de,
            2 => self.hl,
            _ => self.sp,
        }
    }

    #[inline(always)]
    pub(super) fn set_pair(&mut self, index: u8, value: u16) {
        match index & 3 {
            0 => self.bc = value,
            1 => self.de = value,
            2 => self.hl = value,
            _ => self.sp = value,
        }
    }

    #[inline(always)]
    pub(super) fn flag(&self, flag: Flags) -> bool {
        Flags(self.f).intersects(flag)
    }

    #[inline(always)]
    pub(super) fn set_flags(&mut self, zero: bool, subtract: bool, half_carry: bool, carry: bool) {
        let bit = |is_set: bool, flag: Flags| u8::from(is_set) * flag.bits();
        self.f = bit(zero, Flags::ZERO)
            | bit(subtract, Flags::SUBTRACT)
            | bit(half_carry, Flags::HALF_CARRY)
            | bit(carry, Flags::CARRY);
    }

    /// NZ, Z, NC or C, by the two low bits of `index`.
    #[inline(always)]
    pub(super) fn condition(&self, index: u8) -> bool {
        self.flag(if index & 2 == 0 { Flags::ZERO } else { Flags::CARRY }) == (index & 1 != 0)
    }
}
