//! What is known of the ROM that runs.

use std::sync::Arc;

use nineisles_voyage::{CARTRIDGE, Symbols, symbols_of};

const TITLE: std::ops::Range<usize> = 0x134..0x143;
const OUR_TITLE: &str = "NINE ISLES";
const OUR_RAM_CODE: (usize, u8) = (0x149, 3);

pub struct Cartridge {
    /// Of another game, or of another build of ours.
    foreign: Option<(Arc<[u8]>, Symbols)>,
    pub title: String,
    pub checksum: u32,
    /// Any build of the pirate game.
    pub is_nine_isles: bool,
}

impl Cartridge {
    /// `rom` has been accepted by the machine, so it has a header.
    pub fn new(rom: &[u8], checksum: u32) -> Self {
        let letters = rom[TITLE].iter().take_while(|letter| (b' '..=b'~').contains(letter));
        let title = letters.map(|&letter| char::from(letter)).collect::<String>().trim().to_string();
        let is_nine_isles = title == OUR_TITLE && rom[OUR_RAM_CODE.0] == OUR_RAM_CODE.1;
        Cartridge {
            foreign: (rom != CARTRIDGE.rom).then(|| (rom.into(), Symbols::default())),
            title,
            checksum,
            is_nine_isles,
        }
    }

    pub fn is_this_build(&self) -> bool {
        self.foreign.is_none()
    }

    pub fn rom(&self) -> Arc<[u8]> {
        self.foreign.as_ref().map_or_else(|| CARTRIDGE.rom.into(), |foreign| foreign.0.clone())
    }

    pub fn symbols(&self) -> &Symbols {
        self.foreign.as_ref().map_or_else(|| symbols_of(&CARTRIDGE), |foreign| &foreign.1)
    }

    /// The labels, as a `.sym` file.
    pub fn symbol_file(&self) -> String {
        let line = |(name, at): (&str, nineisles_gameboy::Address)| {
            format!("{:02x}:{:04x} {name}\n", at.bank.unwrap_or(0), at.offset)
        };
        self.foreign.as_ref().map_or_else(|| CARTRIDGE.symbols.into(), |foreign| foreign.1.iter().map(line).collect())
    }

    pub fn set_symbols(&mut self, symbols: Symbols) {
        self.foreign.iter_mut().zip([symbols]).for_each(|(foreign, symbols)| foreign.1 = symbols);
    }

    pub fn name(&self) -> String {
        if self.is_nine_isles {
            "Nine Isles".into()
        } else {
            format!("{} {:08X}", self.title, self.checksum).trim().into()
        }
    }

    /// Whether a mod that asks for `game`, a title or a CRC-32, means this one.
    pub fn answers_to(&self, game: &str) -> bool {
        game.eq_ignore_ascii_case(&self.title) || u32::from_str_radix(game, 16) == Ok(self.checksum)
    }
}
