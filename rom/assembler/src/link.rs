//! Gives every section its place, and fills in the addresses.

use std::{cmp::Reverse, ops::Range};

use crate::{
    error::{Error, Outcome},
    expression::{Addresses, Position},
    header,
    object::Object,
    section::{PADDING, Region, Section, find_label},
};

const BANK_SIZE: usize = 0x4000;

/// How the sections that name no bank are spread over the ROM.
#[derive(Clone, Copy)]
pub enum Layout {
    /// Into the lowest bank that has room.
    Packed,
    /// Dealt round banks 1 to this one, which exposes code that counts on sharing a bank.
    Scrambled(std::num::NonZeroU16),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Symbol {
    pub name: String,
    pub bank: u16,
    pub address: u16,
}

/// A linked cartridge.
pub struct Image {
    /// With the logo, size and checksums in its header.
    pub rom: Vec<u8>,
    /// In order of address, then bank.
    pub symbols: Vec<Symbol>,
    pub(crate) placements: Vec<Placement>,
}

#[derive(Clone)]
pub(crate) struct Placement {
    pub section: String,
    pub region: &'static Region,
    pub bank: u16,
    pub span: Range<usize>,
}

struct Linked<'a> {
    object: &'a Object,
    placements: &'a [Placement],
}

impl Addresses for Linked<'_> {
    fn late_constant(&self, name: &str) -> Option<i32> {
        self.object.constants.get(name).copied()
    }

    fn position(&self, label: &str) -> Outcome<Position> {
        find_label(&self.object.labels, label)
    }

    fn origin(&self, section: usize) -> Option<u16> {
        Some(self.placements[section].span.start as u16)
    }

    fn bank(&self, section: usize) -> Option<u16> {
        Some(self.placements[section].bank)
    }
}

impl Object {
    pub fn link(&self, layout: Layout) -> Result<Image, Error> {
        let placements = self.place(layout)?;
        let linked = Linked { object: self, placements: &placements };
        for assertion in &self.assertions {
            if assertion.condition.evaluate(&linked).map_err(|cause| assertion.at.error(cause))? == 0 {
                return Err(assertion.at.error(&assertion.message));
            }
        }

        let in_rom = || self.sections.iter().zip(&placements).filter(|(section, _)| section.region.is_rom());
        let banks = in_rom().map(|(_, placement)| usize::from(placement.bank) + 1).fold(2, usize::max);
        let mut rom = vec![PADDING; banks.next_power_of_two() * BANK_SIZE];
        for (section, placement) in in_rom() {
            let start = usize::from(placement.bank) * BANK_SIZE + placement.span.start % BANK_SIZE;
            rom[start..][..section.bytes.len()].copy_from_slice(&section.bytes);
            for patch in &section.patches {
                let bits = (patch.value.evaluate(&linked))
                    .and_then(|value| patch.field.encode(value, placement.span.start + patch.offset))
                    .map_err(|cause| patch.at.error(cause))?;
                let size = patch.field.size();
                rom[start + patch.offset..][..size].copy_from_slice(&bits.to_le_bytes()[..size]);
            }
        }
        header::fix(&mut rom);

        let symbol = |(name, position): (&String, &Position)| {
            let Placement { bank, span, .. } = &placements[position.section];
            Symbol { name: name.clone(), bank: *bank, address: (span.start + position.offset) as u16 }
        };
        let mut symbols: Vec<Symbol> = self.labels.iter().map(symbol).collect();
        symbols.sort_by_key(|symbol| (symbol.address, symbol.bank));
        Ok(Image { rom, symbols, placements })
    }

    /// First fit, in the order that gives `rgblink`'s result: the most constrained, the largest, the last defined.
    fn place(&self, layout: Layout) -> Result<Vec<Placement>, Error> {
        let mut queue: Vec<(usize, &Section)> = self.sections.iter().enumerate().collect();
        queue.sort_by_key(|&(index, section)| {
            let is_aligned = section.origin.is_none() && section.alignment > 1;
            Reverse((section.bank.is_some(), section.origin.is_some(), is_aligned, section.bytes.len(), index))
        });
        let mut placed: Vec<(usize, Placement)> = Vec::new();
        let mut dealt = 0;
        for (index, section) in queue {
            let mut banks: Vec<u16> = section.bank.map_or(section.region.banks.clone(), |bank| bank..=bank).collect();
            if let (Layout::Scrambled(last), "ROMX", None) = (layout, section.region.name, section.bank) {
                banks.truncate(last.get().into());
                dealt = (dealt + 1) % banks.len();
                banks.rotate_right(dealt);
            }
            let placement = banks.into_iter().find_map(|bank| {
                let neighbours =
                    placed.iter().filter(|(_, other)| (other.region, other.bank) == (section.region, bank));
                let span = first_fit(section, neighbours.map(|(_, other)| other.span.clone()).collect())?;
                Some(Placement { section: section.name.clone(), region: section.region, bank, span })
            });
            let no_room = || {
                let Section { name, region, bytes, at, .. } = section;
                at.error(format!("{} has no room for section \"{name}\" ({} bytes)", region.name, bytes.len()))
            };
            placed.push((index, placement.ok_or_else(no_room)?));
        }
        placed.sort_by_key(|(index, _)| *index);
        Ok(placed.into_iter().map(|(_, placement)| placement).collect())
    }
}

/// The lowest place in a bank for `section`, clear of what is `taken`.
fn first_fit(section: &Section, mut taken: Vec<Range<usize>>) -> Option<Range<usize>> {
    let size = section.bytes.len();
    let mut start = section.origin.map_or(section.region.start.next_multiple_of(section.alignment), usize::from);
    taken.sort_by_key(|span| span.start);
    for span in taken {
        if start.max(span.start) < (start + size).min(span.end) {
            start = section.origin.is_none().then(|| span.end.next_multiple_of(section.alignment))?;
        }
    }
    (start + size <= section.region.start + section.region.size).then_some(start..start + size)
}
