//! IF and IE.

pub const VBLANK: u8 = 1 << 0;
pub const STAT: u8 = 1 << 1;
pub const TIMER: u8 = 1 << 2;
pub const SERIAL: u8 = 1 << 3;
pub const JOYPAD: u8 = 1 << 4;
pub const ALL: u8 = 0x1F;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Interrupts {
    pub requested: u8,
    pub enabled: u8,
}

impl Interrupts {
    pub fn request(&mut self, interrupt: u8) {
        self.requested |= interrupt;
    }

    pub fn pending(&self) -> u8 {
        self.requested & self.enabled & ALL
    }
}
