//! A copy of the cartridge that is being changed. Sources are assembled with its own macros, into its spare banks.

use nineisles_assembler::{Error, Layout, Object};
use nineisles_mapscript::{Book, Pointer};
use nineisles_rom::PACKED_SCRIPT_PRELUDE;
use nineisles_runtime::codec;
use nineisles_voyage::{CARTRIDGE, symbols_of};

const SPARE_BANKS: std::ops::RangeInclusive<u8> = 24..=30;
const BANK_START: u16 = 0x4000;
/// A room expands to about a thousand lines.
const MAX_LINES: usize = 100_000;
const MAX_PRELUDE_SIZE: usize = 1 << 20;

/// Bytes, and where in the ROM they go.
pub type Patch = (usize, Vec<u8>);

pub fn pointer_to(label: &str) -> Option<Pointer> {
    symbols_of(&CARTRIDGE).get(label).map(|address| Pointer::new(address.bank.unwrap_or(0) as u8, address.offset))
}

/// As scripts and tables hold it.
pub fn far_pointer(to: Pointer) -> [u8; 3] {
    let [low, high] = to.address.to_le_bytes();
    [to.bank, low, high]
}

/// The line is the mod's own, and not that of a macro which it has used.
fn describe(error: Error) -> String {
    let callers = std::iter::successors(Some(&error.at), |at| at.invoked_at.as_deref());
    let message = error.message.replace("`Replacement.roomEnd` is not defined", "`end_room` is missing");
    format!("{}: {}", callers.last().unwrap_or(&error.at), message.replace("`Replacement.", "`."))
}

pub struct Draft {
    pub rom: Vec<u8>,
    pub patches: Vec<Patch>,
    /// The maps and scripts of the cartridge as it was made.
    pub book: Book,
    free: Pointer,
}

impl Draft {
    pub fn new() -> Self {
        let book = Book::read(CARTRIDGE.rom).expect("the cartridge's own maps can be read");
        Draft {
            rom: CARTRIDGE.rom.to_vec(),
            patches: vec![],
            book,
            free: Pointer::new(*SPARE_BANKS.start(), BANK_START),
        }
    }

    pub fn write(&mut self, offset: usize, bytes: &[u8]) {
        self.rom[offset..][..bytes.len()].copy_from_slice(bytes);
        self.patches.push((offset, bytes.into()));
    }

    /// Returns where `source` has been put. Errors give their lines under `name`.
    pub fn assemble(&mut self, name: &str, source: &str) -> Result<Pointer, String> {
        // Any one fits in half a bank.
        let is_full = self.free.address > BANK_START + BANK_START / 2;
        let at = if is_full { Pointer::new(self.free.bank + 1, BANK_START) } else { self.free };
        SPARE_BANKS.contains(&at.bank).then_some(()).ok_or("the cartridge has no room for more content")?;
        let prelude = codec::unpack(PACKED_SCRIPT_PRELUDE, MAX_PRELUDE_SIZE).expect("the build has packed it");
        let prelude = String::from_utf8_lossy(&prelude);
        let heading = format!("SECTION \"Mod\", ROMX[{}], BANK[{}]\nReplacement:", at.address, at.bank);
        let texts = [("the cartridge", &*prelude), ("", &heading), (name, source), ("", "Replacement.end:")];
        let image = Object::from_texts(&texts, MAX_LINES).and_then(|object| object.link(Layout::Packed));
        let image = image.map_err(describe)?;
        let end =
            image.symbols.iter().find(|symbol| symbol.name == "Replacement.end" && symbol.bank == u16::from(at.bank));
        let size = end.and_then(|end| end.address.checked_sub(at.address)).filter(|&size| size > 0);
        let size = size.ok_or("the source must have something in it, and open no section")?.into();
        self.write(at.offset(), &image.rom[at.offset()..][..size]);
        self.free = at.plus(size);
        Ok(at)
    }
}
