//! Plain data as bytes: booleans, numbers, strings and tables of those. Equal data gives equal bytes.

use std::ffi::c_void;

use mlua::{Error, Lua, Result, Table, Value};

const MAX_DEPTH: usize = 32;

const FALSE: u8 = 0;
const TRUE: u8 = 1;
/// An integer's tag is followed by the number, zigzagged, seven bits to a byte.
const INTEGER: u8 = 2;
const FLOAT: u8 = 3;
/// A string's tag is followed by its length, seven bits to a byte, and its bytes.
const STRING: u8 = 4;
/// A table's tag is followed by keys and values, in the order of the keys' bytes, up to an `END`.
const TABLE: u8 = 5;
const END: u8 = 6;

pub struct Encoder<'a> {
    /// What errors call the data.
    pub noun: &'a str,
    pub limit: usize,
    /// The metatable to give each table, when the data is a mod's `state`.
    pub metatable: Option<&'a Table>,
}

fn put_number(bytes: &mut Vec<u8>, mut number: u64) {
    while number >= 0x80 {
        bytes.push(number as u8 | 0x80);
        number >>= 7;
    }
    bytes.push(number as u8);
}

impl Encoder<'_> {
    /// Nil gives no bytes.
    pub fn encode(&self, value: &Value) -> Result<Vec<u8>> {
        let mut bytes = Vec::new();
        if !value.is_nil() {
            self.put(value, &mut bytes, &mut Default::default(), 0)?;
        }
        Ok(bytes)
    }

    fn refuse<T>(&self, cause: impl std::fmt::Display) -> Result<T> {
        Err(Error::runtime(format!("{} {cause}", self.noun)))
    }

    fn put(
        &self,
        value: &Value,
        bytes: &mut Vec<u8>,
        seen: &mut std::collections::BTreeSet<*const c_void>,
        depth: usize,
    ) -> Result<()> {
        match value {
            Value::Boolean(value) => bytes.push(if *value { TRUE } else { FALSE }),
            Value::Integer(number) => {
                bytes.push(INTEGER);
                put_number(bytes, (number << 1 ^ number >> 63) as u64);
            }
            Value::Number(number) => {
                bytes.push(FLOAT);
                bytes.extend(if number.is_nan() { f64::NAN } else { *number }.to_le_bytes());
            }
            Value::String(text) => {
                let text = text.as_bytes();
                bytes.push(STRING);
                put_number(bytes, text.len() as u64);
                bytes.extend(&text[..text.len().min(self.limit)]);
            }
            Value::Table(table) if !seen.insert(table.to_pointer()) => {
                return self.refuse("has a table in it twice, or a cycle");
            }
            Value::Table(_) if depth == MAX_DEPTH => {
                return self.refuse(format!("is nested more than {MAX_DEPTH} deep"));
            }
            Value::Table(table) => self.put_table(table, bytes, seen, depth)?,
            other => return self.refuse(format!("can hold only plain data, not a {}", other.type_name())),
        }
        if bytes.len() > self.limit { self.refuse(format!("has outgrown its {} bytes", self.limit)) } else { Ok(()) }
    }

    fn put_table(
        &self,
        table: &Table,
        bytes: &mut Vec<u8>,
        seen: &mut std::collections::BTreeSet<*const c_void>,
        depth: usize,
    ) -> Result<()> {
        match (table.metatable(), self.metatable) {
            (None, Some(ours)) => table.set_metatable(Some(ours.clone()))?,
            (Some(theirs), Some(ours)) if theirs != *ours => {
                return self.refuse("cannot hold a table with a metatable");
            }
            _ => {}
        }
        bytes.push(TABLE);
        let (start, mut entries) = (bytes.len(), Vec::new());
        table.for_each(|key: Value, value: Value| {
            let entry = bytes.len();
            if key.is_table() {
                return self.refuse("cannot have a table as a key");
            }
            self.put(&key, bytes, seen, depth + 1)?;
            self.put(&value, bytes, seen, depth + 1)?;
            entries.push(entry - start..bytes.len() - start);
            Ok(())
        })?;
        if entries.len() > 1 {
            let unsorted = bytes.split_off(start);
            entries.sort_unstable_by_key(|entry| &unsorted[entry.clone()]);
            for entry in entries {
                bytes.extend(&unsorted[entry]);
            }
        }
        bytes.push(END);
        Ok(())
    }
}

enum Token<'a> {
    Scalar(Value),
    String(&'a [u8]),
    Table,
    End,
}

fn take_number(bytes: &mut &[u8]) -> Option<u64> {
    let length = bytes.iter().take(10).position(|byte| byte & 0x80 == 0)? + 1;
    Some(bytes.split_off(..length)?.iter().rfold(0, |number, byte| number << 7 | u64::from(byte & 0x7F)))
}

fn take_token<'a>(bytes: &mut &'a [u8]) -> Option<Token<'a>> {
    Some(match *bytes.split_off_first()? {
        tag @ (FALSE | TRUE) => Token::Scalar(Value::Boolean(tag == TRUE)),
        INTEGER => take_number(bytes)
            .map(|number| Token::Scalar(Value::Integer((number >> 1) as i64 ^ -((number & 1) as i64))))?,
        FLOAT => Token::Scalar(Value::Number(f64::from_le_bytes(bytes.split_off(..8)?.try_into().ok()?))),
        STRING => {
            let length = take_number(bytes)?.try_into().ok()?;
            Token::String(bytes.split_off(..length)?)
        }
        TABLE => Token::Table,
        END => Token::End,
        _ => return None,
    })
}

/// Passes over the rest of a table.
fn skip_table(bytes: &mut &[u8], depth: usize) -> Option<()> {
    loop {
        match take_token(bytes)? {
            Token::End => return Some(()),
            Token::Table => return None,
            Token::Scalar(Value::Number(key)) if key.is_nan() => return None,
            _ => {}
        }
        match take_token(bytes)? {
            Token::Table if depth < MAX_DEPTH => skip_table(bytes, depth + 1)?,
            Token::Table | Token::End => return None,
            _ => {}
        }
    }
}

/// Whether `bytes` are one whole table.
pub fn is_table(mut bytes: &[u8]) -> bool {
    matches!(take_token(&mut bytes), Some(Token::Table)) && skip_table(&mut bytes, 1).is_some() && bytes.is_empty()
}

/// Nil stands for the end of a table. Where `old` is a table and the new value is one too, it is that same table.
fn take_value(
    lua: &Lua,
    bytes: &mut &[u8],
    old: impl FnOnce() -> Result<Value>,
    metatable: Option<&Table>,
    depth: usize,
) -> Result<Value> {
    Ok(
        match take_token(bytes)
            .filter(|_| depth <= MAX_DEPTH)
            .ok_or_else(|| Error::runtime("stored data is damaged"))?
        {
            Token::End => Value::Nil,
            Token::Scalar(value) => value,
            Token::String(text) => Value::String(lua.create_string(text)?),
            Token::Table => {
                let table = if let Value::Table(old) = old()? { old } else { lua.create_table()? };
                let mut entries = Vec::new();
                while let key @ (Value::Boolean(_) | Value::Integer(_) | Value::Number(_) | Value::String(_)) =
                    take_value(lua, bytes, nothing, None, depth + 1)?
                {
                    let old: &dyn Fn() -> Result<Value> = &|| table.raw_get(&key);
                    entries.push((take_value(lua, bytes, old, metatable, depth + 1)?, key));
                }
                table.clear()?;
                entries.into_iter().try_for_each(|(value, key)| table.raw_set(key, value))?;
                table.set_metatable(metatable.cloned())?;
                Value::Table(table)
            }
        },
    )
}

fn nothing() -> Result<Value> {
    Ok(Value::Nil)
}

pub fn decode(lua: &Lua, mut bytes: &[u8]) -> Result<Value> {
    if bytes.is_empty() { nothing() } else { take_value(lua, &mut bytes, nothing, None, 0) }
}

/// Makes `table` hold what `bytes` do. The tables in it stay the same tables, so a mod may keep them in variables.
pub fn restore(lua: &Lua, mut bytes: &[u8], table: Table, metatable: &Table) -> Result<()> {
    take_value(lua, &mut bytes, || Ok(Value::Table(table)), Some(metatable), 0).map(drop)
}

#[cfg(test)]
mod tests {
    use proptest::{prelude::*, test_runner::RngSeed};

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

        #[test]
        fn whatever_passes_for_a_table_decodes_and_encodes_again(inner in prop::collection::vec(0..8u8, 0..12)) {
            let (lua, bytes) = (Lua::new(), [&[TABLE], &inner[..], &[END]].concat());
            let decoded = decode(&lua, &bytes);
            if is_table(&bytes) {
                let encoder = Encoder { noun: "it", limit: 1000, metatable: None };
                let again = encoder.encode(&decoded.unwrap()).unwrap();
                prop_assert_eq!(&encoder.encode(&decode(&lua, &again).unwrap()).unwrap(), &again);
            }
        }
    }
}
