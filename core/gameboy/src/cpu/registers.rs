//! The register file and its flags.

pub const ZERO: u8 = 1 << 7;
pub const SUBTRACT: u8 = 1 << 6;
pub const HALF_CARRY: u8 = 1 << 5;
pub const CARRY: u8 = 1 << 4;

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
    pub(super) fn flag(&self, flag: u8) -> bool {
        self.f & flag != 0
    }

    #[inline(always)]
    pub(super) fn set_flags(&mut self, zero: bool, subtract: bool, half_carry: bool, carry: bool) {
        let bit = |is_set: bool, flag: u8| u8::from(is_set) * flag;
        self.f = bit(zero, ZERO) | bit(subtract, SUBTRACT) | bit(half_carry, HALF_CARRY) | bit(carry, CARRY);
    }

    /// NZ, Z, NC or C, by the two low bits of `index`.
    #[inline(always)]
    pub(super) fn condition(&self, index: u8) -> bool {
        self.flag(if index & 2 == 0 { ZERO } else { CARRY }) == (index & 1 != 0)
    }
}
