//! The MMM01: a menu chooses a game's share of the ROM and RAM, and from then on it acts as an MBC1.

const MAPPED: u8 = 1 << 6;
const MODE_LOCKED: u8 = 1 << 6;
const MULTIPLEXED: u8 = 1 << 6;
const ADVANCED_MODE: u8 = 1;

/// The registers at `$0000`, `$2000`, `$4000` and `$6000`.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Mmm01([u8; 4]);

impl Mmm01 {
    fn is_mapped(&self) -> bool {
        self.0[0] & MAPPED != 0
    }

    /// The bits of the low ROM and RAM bank numbers that choose the game, and that it cannot change.
    fn fixed_bits(&self) -> (u8, u8) {
        (self.0[3] >> 1 & 0x1E, self.0[0] >> 4 & 3)
    }

    pub fn write(&mut self, register: usize, value: u8) {
        let (fixed_rom, fixed_ram) = self.fixed_bits();
        let fixed = [0, fixed_rom, fixed_ram, u8::from(self.0[2] & MODE_LOCKED != 0)][register];
        let open = !fixed & if self.is_mapped() { [0x0F, 0x1F, 0x03, 0x01][register] } else { 0x7F };
        self.0[register] = self.0[register] & !open | value & open;
    }

    /// Bits 5 and 6 of the two ROM banks, and the RAM bank's low bits.
    fn shared_bits(&self) -> ([u8; 2], u8) {
        let (from_menu, from_game) = (self.0[1] >> 5 & 3, self.0[2] & 3);
        let by_mode = if self.0[3] & ADVANCED_MODE != 0 { from_game } else { from_game & self.fixed_bits().1 };
        if self.0[3] & MULTIPLEXED != 0 { ([by_mode, from_game], from_menu) } else { ([from_menu; 2], by_mode) }
    }

    pub fn rom_banks(&self) -> [usize; 2] {
        if !self.is_mapped() {
            return [0x1FE, 0x1FF];
        }
        let (low, fixed, middle) = (self.0[1] & 0x1F, self.fixed_bits().0, self.shared_bits().0);
        [low & fixed | middle[0] << 5, low | u8::from(low & !fixed == 0) | middle[1] << 5]
            .map(|bank| usize::from(self.0[2] >> 4 & 3) << 7 | usize::from(bank))
    }

    pub fn ram_bank(&self) -> u8 {
        self.0[2] & 0x0C | self.shared_bits().1
    }
}
