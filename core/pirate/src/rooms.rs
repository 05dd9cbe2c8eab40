//! Rooms and scripts of the cartridge that mods replace. They are assembled with the cartridge's own macros, into its
//! spare banks.

use nineisles_assembler::{Layout, Object};
use nineisles_gameboy::{GameBoy, Memory};
use nineisles_mapscript::{Book, COMMANDS, Pointer, Target};
use nineisles_rom::PACKED_SCRIPT_PRELUDE;
use nineisles_runtime::codec;
use nineisles_voyage::{CARTRIDGE, symbols_of};

const SPARE_BANKS: std::ops::RangeInclusive<u8> = 24..=30;
const BANK_START: u16 = 0x4000;
/// A room expands to about a thousand lines.
const MAX_LINES: usize = 100_000;
const MAX_PRELUDE_SIZE: usize = 1 << 20;
const FAR_JUMP_SIZE: usize = 4;
/// In a map's record. It keeps every seed from mirroring the replacement, or putting another layout in its place.
const NO_PUZZLE: u8 = 0;

#[derive(Clone, PartialEq)]
pub struct Replacement {
    pub label: String,
    pub source: String,
}

/// Bytes, and where in the ROM they go.
type Patch = (usize, Vec<u8>);

impl Replacement {
    fn assemble(&self, at: Pointer) -> Result<Vec<u8>, String> {
        let prelude = codec::unpack(PACKED_SCRIPT_PRELUDE, MAX_PRELUDE_SIZE).expect("the build has packed it");
        let prelude = String::from_utf8_lossy(&prelude);
        let heading = format!("SECTION \"Mod\", ROMX[{}], BANK[{}]\nReplacement:", at.address, at.bank);
        let texts =
            [("the cartridge", &*prelude), ("", &heading), (&self.label, &self.source), ("", "Replacement.end:")];
        let image = Object::from_texts(&texts, MAX_LINES).and_then(|object| object.link(Layout::Packed));
        let image = image.map_err(|error| error.to_string())?;
        let end =
            image.symbols.iter().find(|symbol| symbol.name == "Replacement.end" && symbol.bank == u16::from(at.bank));
        let size = end.and_then(|end| end.address.checked_sub(at.address)).filter(|&size| size > 0);
        Ok(image.rom[at.offset()..][..size.ok_or("the source must have something in it, and open no section")?.into()]
            .into())
    }

    /// The patch that leads the cartridge to the replacement at `to`.
    fn detour(&self, book: &Book, to: Pointer) -> Result<Patch, String> {
        let unknown =
            || format!("the cartridge has no room or script {:?}; `nineisles scripts` lists them", self.label);
        let old = symbols_of(&CARTRIDGE).get(&self.label).ok_or_else(unknown)?;
        let (old, [low, high]) = (Pointer::new(old.bank.unwrap_or(0) as u8, old.offset), to.address.to_le_bytes());
        if let Some(map) = book.maps.values().find(|map| map.attributes == old) {
            let record = map.id.record(CARTRIDGE.rom, &book.layout).map_err(|fault| fault.to_string())?;
            return Ok((record.offset(), vec![to.bank, map.tileset, NO_PUZZLE, low, high]));
        }
        book.origins.get(&(Target::Script, old)).ok_or_else(unknown)?;
        // Only the script's own text may be covered.
        let is_in_the_way = |(&(_, at), origin): (&(Target, Pointer), &nineisles_mapscript::Origin)| {
            (old.plus(1)..old.plus(FAR_JUMP_SIZE)).contains(&at)
                && !matches!(origin, nineisles_mapscript::Origin::Command { at, .. } if *at == old)
        };
        if book.origins.iter().any(is_in_the_way)
            || book.script(old).map(|(_, command)| command.size).sum::<usize>() < 3
        {
            return Err(format!("{} is too short to be replaced alone; replace its room", self.label));
        }
        let far_jump = COMMANDS.iter().position(|command| command.name == "farsjump").unwrap_or_default();
        Ok((old.offset(), vec![far_jump as u8, to.bank, low, high]))
    }
}

fn patches(replacements: &[Replacement]) -> Result<Vec<Patch>, String> {
    let book = Book::read(CARTRIDGE.rom).map_err(|error| error.to_string())?;
    let (mut patches, mut at) = (Vec::new(), Pointer::new(*SPARE_BANKS.start(), BANK_START));
    for replacement in replacements {
        // Any one fits in half a bank.
        if at.address > BANK_START + BANK_START / 2 {
            at = Pointer::new(at.bank + 1, BANK_START);
        }
        SPARE_BANKS.contains(&at.bank).then_some(()).ok_or("the cartridge has no room for more replacements")?;
        let (detour, bytes) = (replacement.detour(&book, at)?, replacement.assemble(at)?);
        let next = at.plus(bytes.len());
        patches.extend([detour, (at.offset(), bytes)]);
        at = next;
    }
    Ok(patches)
}

#[derive(Default)]
pub struct Rooms {
    replacements: Vec<Replacement>,
    patches: Vec<Patch>,
    checksum: u32,
}

impl Rooms {
    /// The cartridge with this one replacement.
    pub fn try_out(replacement: &Replacement) -> Result<Vec<u8>, String> {
        let mut rom = CARTRIDGE.rom.to_vec();
        for (offset, bytes) in patches(std::slice::from_ref(replacement))? {
            rom[offset..][..bytes.len()].copy_from_slice(&bytes);
        }
        Ok(rom)
    }

    /// The checksum of the patches, which is 0 for the cartridge as it was made.
    pub fn checksum(&self) -> u32 {
        self.checksum
    }

    pub fn apply(&mut self, machine: &mut GameBoy, replacements: Vec<Replacement>) -> Result<(), String> {
        if replacements == self.replacements {
            return Ok(());
        }
        let rom = machine.memory_mut(Memory::Rom);
        for (offset, bytes) in self.patches.drain(..) {
            rom[offset..][..bytes.len()].copy_from_slice(&CARTRIDGE.rom[offset..][..bytes.len()]);
        }
        (self.replacements, self.checksum) = (replacements, 0);
        self.patches = patches(&self.replacements)?;
        self.patches.iter().for_each(|(offset, bytes)| rom[*offset..][..bytes.len()].copy_from_slice(bytes));
        self.checksum =
            crc32fast::hash(&self.patches.iter().flat_map(|patch| patch.1.iter().copied()).collect::<Vec<_>>());
        Ok(())
    }
}
