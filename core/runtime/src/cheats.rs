//! Game Genie codes, which patch the ROM, and GameShark codes, which hold a byte of RAM.

use nineisles_gameboy::{Address, GameBoy, Memory};

pub const MAX_CODES: usize = 1000;
const BANK_SIZE: usize = 0x4000;
/// How much of a bad code its error repeats.
const QUOTED_CHARACTERS: usize = 24;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum CheatError {
    #[error("the cheat {0:?} is neither a Game Genie code (ABC-DEF or ABC-DEF-GHI) nor a GameShark code (8 digits)")]
    Malformed(String),
    #[error("the cheat {0:?} is for an address that its kind of code cannot change")]
    OutOfReach(String),
    #[error("at most {MAX_CODES} cheat codes can be on at once")]
    TooMany,
}

enum Code {
    /// Patches every bank that can be at `address`, or only those that hold `expected` there.
    Patch {
        address: usize,
        value: u8,
        expected: Option<u8>,
    },
    Hold(Address, u8),
}

fn parse(text: &str) -> Result<Code, CheatError> {
    let quote = || text.chars().take(QUOTED_CHARACTERS).collect();
    let digits: Option<Vec<u8>> =
        text.chars().filter(|&letter| letter != '-').map(|letter| Some(letter.to_digit(16)? as u8)).collect();
    let digits = digits.unwrap_or_default();
    let byte = |high: usize, low: usize| digits[high] << 4 | digits[low];
    let (code, is_in_reach) = match digits.len() {
        6 | 9 => {
            let address = usize::from(u16::from_be_bytes([byte(5, 2) ^ 0xF0, byte(3, 4)]));
            let expected = (digits.len() == 9).then(|| byte(6, 8).rotate_right(2) ^ 0xBA);
            (Code::Patch { address, value: byte(0, 1), expected }, address < 2 * BANK_SIZE)
        }
        8 => {
            let offset = u16::from_le_bytes([byte(4, 5), byte(6, 7)]);
            // $8x names a bank of the cartridge's RAM and $9x one of work RAM.
            let bank = match (digits[0], offset >> 12) {
                (8, 0xA | 0xB) => Some(digits[1].into()),
                (9, 0xD) => Some(digits[1].max(1).into()),
                _ => None,
            };
            (Code::Hold(Address { bank, offset }, byte(2, 3)), offset >= 0x8000)
        }
        _ => return Err(CheatError::Malformed(quote())),
    };
    if is_in_reach { Ok(code) } else { Err(CheatError::OutOfReach(quote())) }
}

#[derive(Default)]
pub struct Cheats {
    /// The codes as they were given, for replays.
    pub texts: Vec<String>,
    count: usize,
    held: Vec<(Address, u8)>,
    /// Each patched place in the ROM and what it held, oldest first.
    replaced: Vec<(usize, u8)>,
}

impl Cheats {
    pub fn add(&mut self, codes: &str, machine: &mut GameBoy) -> Result<(), CheatError> {
        let given = codes.to_string();
        let texts = codes.split(|letter: char| matches!(letter, '+' | ';' | ',') || letter.is_whitespace());
        let codes: Vec<Code> =
            texts.filter(|text| !text.is_empty()).take(MAX_CODES + 1).map(parse).collect::<Result<_, _>>()?;
        self.count = Some(self.count + codes.len()).filter(|&count| count <= MAX_CODES).ok_or(CheatError::TooMany)?;
        self.texts.push(given);
        let rom = machine.memory_mut(Memory::Rom);
        for code in codes {
            match code {
                Code::Hold(address, value) => self.held.push((address, value)),
                Code::Patch { address, value, expected } => {
                    let end = if address < BANK_SIZE { BANK_SIZE } else { rom.len() };
                    for at in (address..end).step_by(BANK_SIZE) {
                        if expected.is_none_or(|expected| rom[at] == expected) {
                            self.replaced.push((at, std::mem::replace(&mut rom[at], value)));
                        }
                    }
                }
            }
        }
        Ok(())
    }

    pub fn clear(&mut self, machine: &mut GameBoy) {
        let rom = machine.memory_mut(Memory::Rom);
        for (at, original) in std::mem::take(self).replaced.into_iter().rev() {
            rom[at] = original;
        }
    }

    pub fn is_any(&self) -> bool {
        self.count > 0
    }

    /// Writes the held bytes. Call this before each frame.
    pub fn hold(&self, machine: &mut GameBoy) {
        self.held.iter().for_each(|&(address, value)| machine.poke(address, value));
    }
}
