//! What an MBC7 has instead of RAM: a tilt sensor, and a serial EEPROM of 128 words.

const LEVEL: i32 = 0x81D0;
const GRAVITY: i32 = 0x70;

const DATA_IN: u8 = 1 << 1;
const CLOCK: u8 = 1 << 6;
const SELECT: u8 = 1 << 7;

/// After the start bit.
const COMMAND_BITS: u32 = 10;
const WORD_BITS: u32 = 16;

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Mbc7 {
    pub tilt: [i16; 2],
    latched: Option<[u16; 2]>,
    pins: u8,
    is_output_low: bool,
    is_unlocked: bool,
    /// The bits since the start bit, and that bit.
    received: u32,
    /// While it is being read: the next bit.
    read_position: Option<u16>,
}

impl Mbc7 {
    pub fn read(&self, register: u8) -> u8 {
        let axes = self.latched.unwrap_or([0x8000; 2]).map(u16::to_le_bytes);
        match register {
            2..=5 => axes.as_flattened()[usize::from(register - 2)],
            6 => 0x00,
            8 => self.pins | u8::from(!self.is_output_low),
            _ => 0xFF,
        }
    }

    pub fn write(&mut self, register: u8, value: u8, eeprom: &mut [u8]) {
        match (register, value) {
            (0, 0x55) => self.latched = None,
            (1, 0xAA) => {
                let reading = self.tilt.map(|tilt| (LEVEL - i32::from(tilt) * GRAVITY / 0x7FFF) as u16);
                self.latched.get_or_insert(reading);
            }
            (8, _) => {
                let rises = value & !std::mem::replace(&mut self.pins, value & (SELECT | CLOCK | DATA_IN));
                if value & SELECT == 0 {
                    (self.received, self.read_position, self.is_output_low) = (0, None, false);
                } else if rises & CLOCK != 0 {
                    self.clock(eeprom.as_chunks_mut().0);
                }
            }
            _ => {}
        }
    }

    fn clock(&mut self, words: &mut [[u8; 2]]) {
        if let Some(position) = self.read_position {
            let word = u16::from_le_bytes(words[usize::from(position / 16) % words.len()]);
            self.is_output_low = word << (position % 16) & 0x8000 == 0;
            self.read_position = Some(position.wrapping_add(1));
            return;
        }
        self.received = self.received << 1 | u32::from(self.pins & DATA_IN != 0);
        let (command, data) = match self.received.checked_ilog2() {
            Some(COMMAND_BITS) => (self.received, None),
            Some(bits) if bits == COMMAND_BITS + WORD_BITS => (self.received >> WORD_BITS, Some(self.received as u16)),
            _ => return,
        };
        let address = command as usize % words.len();
        let (target, word) = match (command >> 6 & 0x0F, data) {
            (0b0001 | 0b0100..=0b0111, None) => return,
            (0b0001 | 0b0010, _) => (0..words.len(), data),
            (code @ (0b0000 | 0b0011), _) => {
                self.is_unlocked = code != 0;
                (0..0, None)
            }
            (0b1000..=0b1011, _) => {
                (self.read_position, self.is_output_low) = (Some(16 * address as u16), true);
                (0..0, None)
            }
            _ => (address..address + 1, data),
        };
        if self.is_unlocked {
            words[target].fill(word.unwrap_or(u16::MAX).to_le_bytes());
        }
        self.received = 0;
    }
}
