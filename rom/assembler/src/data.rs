//! The directives that open sections and fill them.

use crate::{
    assembler::{Assembler, NO_SECTION},
    error::{Location, Outcome},
    expression::{Expression, Position},
    lexer::Token,
    parser::{Parser, Scope},
    section::{Field, Patch, REGIONS, Section},
};

const MAX_SECTIONS: usize = 512;

impl Assembler<'_> {
    pub fn section(&mut self, parser: &mut Parser, at: &Location) -> Outcome {
        let (is_union, name) = (parser.accept("UNION"), parser.text()?);
        parser.expect(",")?;
        let region = REGIONS.iter().find(|region| parser.accept(region.name)).ok_or("unknown section type")?;
        let is_placed = parser.peek() == Some(&Token::Sign("["));
        let addresses = region.start..=region.start + region.size - 1;
        let origin = is_placed.then(|| self.bracketed(parser, "address", addresses)).transpose()?;
        let (first_bank, last_bank) = region.banks.clone().into_inner();
        let (mut bank, mut alignment) = ((first_bank == last_bank).then_some(first_bank), 1);
        while parser.accept(",") {
            if parser.accept("BANK") {
                bank = Some(self.bracketed(parser, "bank", first_bank.into()..=last_bank.into())?);
            } else {
                parser.expect("ALIGN")?;
                alignment = 1 << self.bracketed(parser, "alignment", 0..=14)?;
            }
        }
        let sections = &mut self.object.sections;
        let section = sections.iter().position(|section| section.name == name).unwrap_or(sections.len());
        match sections.get(section) {
            _ if is_union && region.is_rom() => return Err("only a section of RAM can be a UNION".into()),
            Some(old) if !(is_union && old.is_union) => return Err(format!("there is already a section \"{name}\"")),
            Some(old) if (old.region, old.origin, old.bank, old.alignment) != (region, origin, bank, alignment) => {
                return Err(format!("each part of the union \"{name}\" must be placed alike"));
            }
            Some(_) => {}
            None if section == MAX_SECTIONS => return Err(format!("there can be at most {MAX_SECTIONS} sections")),
            None => {
                let (at, bytes, patches) = (at.clone(), vec![], vec![]);
                sections.push(Section { name, at, region, origin, bank, alignment, is_union, bytes, patches });
            }
        }
        self.position = Some(Position { section, offset: 0 });
        self.scope = None;
        Ok(())
    }

    fn bracketed(&self, parser: &mut Parser, what: &str, allowed: std::ops::RangeInclusive<usize>) -> Outcome<u16> {
        parser.expect("[")?;
        let value = parser.constant(self)?;
        parser.expect("]")?;
        match allowed.contains(&(value as usize)) {
            true => Ok(value as u16),
            false => Err(format!("the {what} must be from ${:X} to ${:X}", allowed.start(), allowed.end())),
        }
    }

    pub fn data(&mut self, keyword: &str, parser: &mut Parser, at: &Location) -> Outcome {
        let field = if keyword == "DW" { Field::Word } else { Field::Byte };
        match keyword {
            "INCBIN" => self.emit(&self.read(&parser.text()?, std::fs::read)?),
            "DS" => {
                let count = usize::try_from(parser.constant(self)?).map_err(|_| "the length is negative")?;
                if !parser.accept(",") {
                    return self.reserve(count).map(drop);
                }
                let value = parser.expression(self)?;
                (0..count).try_for_each(|_| self.emit_value(field, value.clone(), at))
            }
            _ if parser.peek().is_none() => self.reserve(field.size()).map(drop),
            _ => loop {
                if keyword == "DB" && matches!(parser.peek(), Some(Token::Text(_))) {
                    self.emit(&self.charmaps.encode(&parser.text()?))?;
                } else {
                    self.emit_value(field, parser.expression(self)?, at)?;
                }
                if !parser.accept(",") {
                    return Ok(());
                }
            },
        }
    }

    pub fn charmap_entry(&mut self, parser: &mut Parser) -> Outcome {
        let text = Some(parser.text()?).filter(|text| !text.is_empty()).ok_or("cannot map the empty string")?;
        parser.expect(",")?;
        let mut codes = Vec::new();
        while codes.is_empty() || parser.accept(",") {
            codes.push(Field::Byte.encode(parser.constant(self)?, 0)? as u8);
        }
        self.charmaps.add(text, codes);
        Ok(())
    }

    fn reserve(&mut self, count: usize) -> Outcome<&mut Section> {
        let position = self.position.as_mut().ok_or(NO_SECTION)?;
        let section = &mut self.object.sections[position.section];
        position.offset += count;
        if position.offset > section.region.size {
            return Err(format!("section \"{}\" has outgrown a bank of {}", section.name, section.region.name));
        }
        section.bytes.resize(position.offset.max(section.bytes.len()), 0);
        Ok(section)
    }

    pub fn emit(&mut self, bytes: &[u8]) -> Outcome {
        let offset = self.here()?.offset;
        let section = self.reserve(bytes.len())?;
        if !section.region.is_rom() {
            return Err(format!("{} cannot hold code or data", section.region.name));
        }
        section.bytes[offset..].copy_from_slice(bytes);
        Ok(())
    }

    pub fn emit_value(&mut self, field: Field, value: Expression, at: &Location) -> Outcome {
        let Position { section, offset } = self.here()?;
        self.object.sections[section].patches.push(Patch { at: at.clone(), offset, field, value });
        self.emit(&[0; 2][..field.size()])
    }
}
