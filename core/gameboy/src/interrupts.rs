//! IF and IE.

/// A set of interrupts. The lowest bit has the highest priority.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Interrupt(u8);

bitflags::bitflags! {
    impl Interrupt: u8 {
        const VBLANK = 1 << 0;
        const STAT = 1 << 1;
        const TIMER = 1 << 2;
        const SERIAL = 1 << 3;
        const JOYPAD = 1 << 4;
    }
}

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Interrupts {
    pub requested: Interrupt,
    /// IE keeps all eight bits that were written.
    pub enabled: Interrupt,
}

impl Interrupts {
    #[inline]
    pub fn request(&mut self, interrupt: Interrupt) {
        self.requested |= interrupt;
    }

    #[inline]
    pub fn pending(&self) -> Interrupt {
        self.requested & self.enabled & Interrupt::all()
    }

    /// Reads IF.
    pub fn flags(&self) -> u8 {
        self.requested.bits() | !Interrupt::all().bits()
    }
}
