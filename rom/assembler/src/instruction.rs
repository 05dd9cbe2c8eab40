//! Encodes SM83 instructions.

use crate::{
    assembler::Assembler,
    error::{Location, Outcome},
    expression::Expression,
    parser::Parser,
    section::Field,
};

const REGISTERS: [&str; 8] = ["b", "c", "d", "e", "h", "l", "[hl]", "a"];
const PAIRS: [&str; 4] = ["bc", "de", "hl", "sp"];
const STACKED_PAIRS: [&str; 4] = ["bc", "de", "hl", "af"];
const POINTERS: [&str; 4] = ["[bc]", "[de]", "[hli]", "[hld]"];
const CONDITIONS: [&str; 4] = ["nz", "z", "nc", "c"];
const ARITHMETIC: [&str; 8] = ["add", "adc", "sub", "sbc", "and", "xor", "or", "cp"];
const SHIFTS: [&str; 8] = ["rlc", "rrc", "rl", "rr", "sla", "sra", "swap", "srl"];
const ON_ACCUMULATOR: [&str; 8] = ["rlca", "rrca", "rla", "rra", "daa", "cpl", "scf", "ccf"];
const BIT_OPERATIONS: [&str; 3] = ["bit", "res", "set"];
const OTHERS: [&str; 17] = [
    "nop", "stop", "halt", "di", "ei", "ret", "reti", "jr", "jp", "call", "rst", "ld", "ldh", "inc", "dec", "push",
    "pop",
];

/// The forms that share their opcode's bits with no other: mnemonic, operands, opcode, and how `n` is stored.
const IRREGULAR: [(&str, &[&str], u8, Option<Field>); 21] = [
    ("nop", &[], 0x00, None),
    ("halt", &[], 0x76, None),
    ("di", &[], 0xF3, None),
    ("ei", &[], 0xFB, None),
    ("ret", &[], 0xC9, None),
    ("reti", &[], 0xD9, None),
    ("jr", &["n"], 0x18, Some(Field::Jump)),
    ("jp", &["n"], 0xC3, Some(Field::Word)),
    ("jp", &["hl"], 0xE9, None),
    ("call", &["n"], 0xCD, Some(Field::Word)),
    ("add", &["sp", "n"], 0xE8, Some(Field::Byte)),
    ("ld", &["hl", "sp+n"], 0xF8, Some(Field::Byte)),
    ("ld", &["sp", "hl"], 0xF9, None),
    ("ld", &["[n]", "sp"], 0x08, Some(Field::Word)),
    ("ld", &["[n]", "a"], 0xEA, Some(Field::Word)),
    ("ld", &["a", "[n]"], 0xFA, Some(Field::Word)),
    ("ldh", &["[n]", "a"], 0xE0, Some(Field::HighPage)),
    ("ldh", &["a", "[n]"], 0xF0, Some(Field::HighPage)),
    ("ldh", &["[c]", "a"], 0xE2, None),
    ("ldh", &["a", "[c]"], 0xF2, None),
    ("stop", &[], 0x10, Some(Field::Byte)),
];

fn index(table: &[&str], name: &str) -> Option<u8> {
    table.iter().position(|entry| *entry == name).map(|position| position as u8)
}

/// The opcode of an instruction that has no `$CB` prefix, and how its value is stored.
fn opcode(mnemonic: &str, operands: &[&str]) -> Option<(u8, Option<Field>)> {
    if let Some(form) = IRREGULAR.iter().find(|form| (form.0, form.1) == (mnemonic, operands)) {
        return Some((form.2, form.3));
    }
    let register = |name| index(&REGISTERS, name);
    let pair = |name| index(&PAIRS, name).map(|pair| pair << 4);
    let condition = |name| index(&CONDITIONS, name).map(|condition| condition << 3);
    Some(match (mnemonic, operands) {
        ("ld", ["[hl]", "[hl]"]) => return None,
        ("ld", [to, "n"]) if to.len() == 2 => (0x01 | pair(to)?, Some(Field::Word)),
        ("ld", [to, "n"]) => (0x06 | register(to)? << 3, Some(Field::Byte)),
        ("ld", [to, "a"]) if POINTERS.contains(to) => (0x02 | index(&POINTERS, to)? << 4, None),
        ("ld", ["a", from]) if POINTERS.contains(from) => (0x0A | index(&POINTERS, from)? << 4, None),
        ("ld", [to, from]) => (0x40 | register(to)? << 3 | register(from)?, None),
        ("inc", [name]) => (pair(name).map(|pair| 0x03 | pair).or(register(name).map(|r| 0x04 | r << 3))?, None),
        ("dec", [name]) => (pair(name).map(|pair| 0x0B | pair).or(register(name).map(|r| 0x05 | r << 3))?, None),
        ("add", ["hl", name]) => (0x09 | pair(name)?, None),
        ("pop", [name]) => (0xC1 | index(&STACKED_PAIRS, name)? << 4, None),
        ("push", [name]) => (0xC5 | index(&STACKED_PAIRS, name)? << 4, None),
        ("ret", [when]) => (0xC0 | condition(when)?, None),
        ("jr", [when, "n"]) => (0x20 | condition(when)?, Some(Field::Jump)),
        ("jp", [when, "n"]) => (0xC2 | condition(when)?, Some(Field::Word)),
        ("call", [when, "n"]) => (0xC4 | condition(when)?, Some(Field::Word)),
        (_, []) => (0x07 | index(&ON_ACCUMULATOR, mnemonic)? << 3, None),
        (_, ["n"] | ["a", "n"]) => (0xC6 | index(&ARITHMETIC, mnemonic)? << 3, Some(Field::Byte)),
        (_, [from] | ["a", from]) => (0x80 | index(&ARITHMETIC, mnemonic)? << 3 | register(from)?, None),
        _ => return None,
    })
}

impl Assembler<'_> {
    pub fn instruction(&mut self, word: &str, parser: &mut Parser, at: &Location) -> Outcome {
        let mnemonic = &word.to_ascii_lowercase()[..];
        let families = [&ARITHMETIC[..], &SHIFTS, &ON_ACCUMULATOR, &BIT_OPERATIONS, &OTHERS];
        if !families.iter().any(|family| family.contains(&mnemonic)) {
            return Err(format!("`{word}` is not an instruction, a directive or a macro"));
        }
        let (mut operands, mut value) = (Vec::new(), Expression::Number(0));
        while parser.peek().is_some() && (operands.is_empty() || parser.accept(",")) {
            operands.push(self.operand(parser, &mut value)?);
        }
        let no_such_form = || format!("`{mnemonic}` does not take `{}`", operands.join(", "));
        let register = |name| index(&REGISTERS, name).ok_or_else(no_such_form);
        match (index(&SHIFTS, mnemonic), index(&BIT_OPERATIONS, mnemonic), &operands[..]) {
            (Some(shift), _, [name]) => self.emit(&[0xCB, shift << 3 | register(name)?]),
            (_, Some(operation), ["n", name]) => match value.evaluate(self)? {
                bit @ 0..8 => self.emit(&[0xCB, (operation + 1) << 6 | (bit as u8) << 3 | register(name)?]),
                bit => Err(format!("a byte has no bit {bit}")),
            },
            (_, _, ["n"]) if mnemonic == "rst" => self.emit_value(Field::Restart, value, at),
            _ => {
                let (opcode, field) = opcode(mnemonic, &operands).ok_or_else(no_such_form)?;
                self.emit(&[opcode])?;
                field.map_or(Ok(()), |field| self.emit_value(field, value, at))
            }
        }
    }

    /// Reads an operand and returns its shape, in which `n` stands for the expression left in `value`.
    fn operand(&self, parser: &mut Parser, value: &mut Expression) -> Outcome<&'static str> {
        if parser.accept("[") {
            let shape = match parser.accept_any(&["hl", "hli", "hld", "bc", "de", "c"]) {
                Some("hl") if parser.accept("+") => "[hli]",
                Some("hl") if parser.accept("-") => "[hld]",
                Some("hl") => "[hl]",
                Some("hli") => "[hli]",
                Some("hld") => "[hld]",
                Some("bc") => "[bc]",
                Some("de") => "[de]",
                Some(_) => "[c]",
                None => {
                    *value = parser.expression(self)?;
                    "[n]"
                }
            };
            return parser.expect("]").map(|()| shape);
        }
        let name = [&REGISTERS[..], &PAIRS, &["af"], &CONDITIONS].iter().find_map(|names| parser.accept_any(names));
        let has_offset = name == Some("sp") && matches!(parser.peek(), Some(crate::lexer::Token::Sign("+" | "-")));
        if name.is_none() || has_offset {
            *value = parser.expression(self)?;
        }
        Ok(if has_offset { "sp+n" } else { name.unwrap_or("n") })
    }
}
