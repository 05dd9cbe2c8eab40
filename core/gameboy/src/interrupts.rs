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

#[cfg(test)]
mod tests {
    use crate::{Model, testing::results};

    #[test]
    fn they_are_taken_in_order_of_priority_if_they_are_enabled() {
        let code = "put $FFFF, $1B\nput $FF0F, $1F\nei\nnop\ndi\nkeep $FF0F";
        assert_eq!(results(Model::Dmg, code), [0x40, 0x48, 0x58, 0x60, 0xE4]);
    }

    #[test]
    fn ei_takes_effect_after_the_next_instruction() {
        let code = "put $FFFF, 4\nput $FF0F, 4\nei\ndi\nld a, 1\nei\nld [hli], a\nld [hli], a";
        assert_eq!(results(Model::Dmg, code), [1, 0x50, 1]);
    }

    #[test]
    fn halt_without_ime_wakes_with_no_handler_and_repeats_a_byte_if_one_is_pending_already() {
        let code = "put $FFFF, 1\nput $FF0F, 0\nhalt\nkeep $FF44\nxor a\nhalt\ninc a\nld [hli], a";
        for model in Model::ALL {
            assert_eq!(results(model, code), [144, 2]);
        }
    }
}
