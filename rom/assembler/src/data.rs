//! The directives that open sections and fill them.

use crate::{
    assembler::Assembler,
    error::{Location, Outcome},
    expression::{Expression, Position},
    lexer::Token,
    parser::Parser,
    section::{Field, Patch, REGIONS, Section},
};

const NO_SECTION: &str = "this needs a SECTION before it";

impl Assembler<'_> {
    pub fn section(&mut self, parser: &mut Parser, at: &Location) -> Outcome {
        let name = parser.text()?;
        if self.object.sections.iter().any(|section| section.name == name) {
            return Err(format!("there is already a section \"{name}\""));
        }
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
        let (bytes, patches) = (vec![], vec![]);
        self.object.sections.push(Section { name, at: at.clone(), region, origin, bank, alignment, bytes, patches });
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
                    self.emit(&self.encode(&parser.text()?))?;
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
        let code = Field::Byte.encode(parser.constant(self)?, 0)?;
        self.charmap.push((text, code as u8));
        Ok(())
    }

    /// Turns text into bytes by the longest entries of the character map. The rest stays UTF-8.
    pub fn encode(&self, text: &str) -> Vec<u8> {
        let (mut codes, mut rest) = (Vec::new(), text.as_bytes());
        while let Some(&byte) = rest.first() {
            let matches = self.charmap.iter().filter(|(entry, _)| rest.starts_with(entry.as_bytes()));
            let (length, code) =
                matches.map(|(entry, code)| (entry.len(), *code)).max_by_key(|entry| entry.0).unwrap_or((1, byte));
            codes.push(code);
            rest = &rest[length..];
        }
        codes
    }

    pub fn here(&self) -> Outcome<Position> {
        let offset = self.object.sections.last().ok_or(NO_SECTION)?.bytes.len();
        Ok(Position { section: self.object.sections.len() - 1, offset })
    }

    fn reserve(&mut self, count: usize) -> Outcome<&mut Section> {
        let section = self.object.sections.last_mut().ok_or(NO_SECTION)?;
        let size = section.bytes.len() + count;
        if size > section.region.size {
            return Err(format!("section \"{}\" has outgrown a bank of {}", section.name, section.region.name));
        }
        section.bytes.resize(size, 0);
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
