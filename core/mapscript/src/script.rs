//! Single commands.

use crate::{COMMANDS, Command, Fault, Operand, Pointer, Target, maps::MapId, reader::Reader};

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Value {
    Number(u32),
    Map(MapId),
    Ram(u16),
    Pointer(Target, Pointer),
}

#[derive(Clone, Debug, PartialEq)]
pub struct Instruction {
    pub command: &'static Command,
    pub values: Vec<Value>,
    /// In bytes, with the opcode.
    pub size: usize,
}

fn value(reader: &mut Reader, operand: Operand) -> Result<Value, Fault> {
    Ok(match operand {
        Operand::Byte => Value::Number(reader.byte()?.into()),
        Operand::Word => Value::Number(reader.word()?.into()),
        Operand::Money => Value::Number(reader.take(3)?.iter().fold(0, |sum, &byte| sum << 8 | u32::from(byte))),
        Operand::Map => Value::Map(MapId::read(reader)?),
        Operand::Ram => Value::Ram(reader.word()?),
        Operand::Near(target) => Value::Pointer(target, reader.near(reader.at.bank)?),
        Operand::Far(target) => Value::Pointer(target, reader.far()?),
    })
}

impl Instruction {
    pub fn decode(rom: &[u8], at: Pointer) -> Result<Self, Fault> {
        let mut reader = Reader::new(rom, at)?;
        let opcode = reader.byte()?;
        let Some(command) = COMMANDS.get(usize::from(opcode)) else { return reader.invalid("command", opcode) };
        let mut values: Vec<Value> =
            command.operands.iter().map(|&operand| value(&mut reader, operand)).collect::<Result<_, _>>()?;
        if command.name == "givepoke" && values[3] != Value::Number(0) {
            for _ in ["nickname", "owner"] {
                values.push(value(&mut reader, Operand::Near(Target::String))?);
            }
        }
        Ok(Instruction { command, values, size: usize::from(reader.at.address - at.address) })
    }

    /// The command as source text, with pointers written by `name`.
    pub fn describe(&self, name: impl Fn(Target, Pointer) -> String) -> String {
        let word = |value: &Value| match *value {
            Value::Number(number) => number.to_string(),
            Value::Map(map) => map.to_string(),
            Value::Ram(address) => format!("${address:04X}"),
            Value::Pointer(target, pointer) => name(target, pointer),
        };
        let operands: Vec<String> = self.values.iter().map(word).collect();
        format!("{} {}", self.command.name, operands.join(", ")).trim_end().into()
    }
}

/// The scripts of the boulder table that a `writecmdqueue` entry leads to, if it is of that type.
pub(crate) fn boulder_scripts(rom: &[u8], entry: Pointer) -> Result<Vec<Pointer>, Fault> {
    const BOULDER_TABLE: u8 = 2;
    let (mut reader, mut scripts) = (Reader::new(rom, entry)?, Vec::new());
    if reader.byte()? == BOULDER_TABLE {
        let mut rows = Reader::new(rom, reader.near(entry.bank)?)?;
        while rows.byte()? != 0xFF {
            let _object = rows.byte()?;
            scripts.push(rows.near(entry.bank)?);
        }
    }
    Ok(scripts)
}
