//! `memory`

use mlua::{Function, LuaString, Result, Value};
use nineisles_gameboy::{Address, Memory, Touch};

use super::{Api, Library, refusal};
use crate::{mods::instance::Hook, shared::Shared, timer::Practice};

const DOMAINS: [(&str, Memory); 6] = [
    ("rom", Memory::Rom),
    ("wram", Memory::Work),
    ("sram", Memory::Save),
    ("vram", Memory::Video),
    ("oam", Memory::Objects),
    ("hram", Memory::High),
];
/// For each byte of a range.
const WORK_PER_BYTE: u64 = 2;

/// A number is an address, with a bank above its 16 bits or not. A string is a label.
fn address(place: &Value, shared: &Shared) -> Result<Address> {
    let whole_number = place.as_integer().or_else(|| place.as_number().filter(|n| n.fract() == 0.0).map(|n| n as i64));
    match (place, whole_number) {
        (_, Some(offset @ 0..=0xFFFF)) => Ok((offset as u16).into()),
        (_, Some(banked @ BANKED..BANKED_END)) => {
            Ok(Address { bank: Some(((banked - BANKED) >> 16) as u16), offset: banked as u16 })
        }
        (Value::String(label), _) => {
            let found = label.to_str().ok().and_then(|label| shared.cartridge.symbols().get(&label));
            found.ok_or_else(|| refusal(format!("this game has no label {:?}", label.to_string_lossy())))
        }
        _ => {
            let given =
                if place.is_integer() || place.is_number() { place.to_string()? } else { place.type_name().into() };
            Err(refusal(format!("an address is a label or a whole number from 0 to 0xFFFF, not {given}")))
        }
    }
}

/// Marks a number that has a bank in it, so that a slip past 0xFFFF is still an error.
const BANKED: i64 = 1 << 32;
const BANKED_END: i64 = BANKED + (512 << 16);

fn banked(bank: u16, offset: u16) -> i64 {
    BANKED + (i64::from(bank) << 16) + i64::from(offset)
}

fn span(start: Address, size: usize) -> impl Iterator<Item = Address> {
    (0..size).map(move |index| Address { offset: start.offset.wrapping_add(index as u16), ..start })
}

fn write(api: &Api, place: &Value, bytes: &[u8]) -> Result<()> {
    let shared = &mut *api.shared();
    span(address(place, shared)?, bytes.len())
        .zip(bytes)
        .for_each(|(address, &byte)| shared.machine.poke(address, byte));
    shared.taint(Practice::MemoryWrite);
    Ok(())
}

fn domain(name: &str) -> Result<Memory> {
    let unknown =
        || refusal(format!("there is no domain {name:?}; they are {}", DOMAINS.map(|domain| domain.0).join(", ")));
    DOMAINS.into_iter().find(|domain| domain.0.eq_ignore_ascii_case(name)).map(|domain| domain.1).ok_or_else(unknown)
}

fn within(memory: &mut [u8], offset: usize, size: usize) -> Result<&mut [u8]> {
    let outside = refusal(format!("the domain has {} bytes", memory.len()));
    memory.get_mut(offset..).and_then(|rest| rest.get_mut(..size)).ok_or(outside)
}

pub fn install(memory: &Library) -> Result<()> {
    for size in [1, 2, 4] {
        let bits = 8 * size;
        memory.define(&format!("read{bits}"), 0, move |api, _, place: Value| {
            let shared = &mut *api.shared();
            let bytes = span(address(&place, shared)?, size).map(|address| u32::from(shared.machine.peek(address)));
            Ok(bytes.enumerate().map(|(index, byte)| byte << (8 * index)).sum::<u32>())
        })?;
        memory.define(&format!("write{bits}"), 0, move |api, _, (place, value): (Value, f64)| {
            if value.fract() != 0.0 || !(-(1i64 << (bits - 1))..1 << bits).contains(&(value as i64)) {
                return Err(refusal(format!("{value} is not a whole number that fits in {bits} bits")));
            }
            write(api, &place, &(value as i64).to_le_bytes()[..size])
        })?;
    }
    super::quick_read::install(memory)?;
    memory.define("read", 0, |api, lua, (place, size): (Value, u32)| {
        api.meter.spend(WORK_PER_BYTE * u64::from(size))?;
        let shared = &mut *api.shared();
        lua.create_string(
            span(address(&place, shared)?, size as usize)
                .map(|address| shared.machine.peek(address))
                .collect::<Vec<u8>>(),
        )
    })?;
    memory.define("write", 0, |api, _, (place, bytes): (Value, LuaString)| {
        api.meter.spend(WORK_PER_BYTE * bytes.as_bytes().len() as u64)?;
        write(api, &place, &bytes.as_bytes())
    })?;

    memory.define("at", 0, |_, _, (bank, offset): (u16, u16)| {
        Some(banked(bank, offset)).filter(|&place| place < BANKED_END).ok_or_else(|| refusal("a bank is from 0 to 511"))
    })?;
    memory.define("symbol", 0, |api, _, label: String| {
        Ok(api.shared().cartridge.symbols().get(&label).map(|found| banked(found.bank.unwrap_or(0), found.offset)))
    })?;
    memory.define("bank", 0, |api, _, offset: u16| Ok(api.shared().machine.bank_at(offset)))?;

    memory.define("size", 0, |api, _, name: String| Ok(api.shared().machine.memory(domain(&name)?).len()))?;
    memory.define("read_domain", 0, |api, lua, (name, offset, size): (String, usize, usize)| {
        lua.create_string(within(api.shared().machine.memory_mut(domain(&name)?), offset, size)?)
    })?;
    memory.define("write_domain", 0, |api, _, (name, offset, bytes): (String, usize, LuaString)| {
        let (bytes, shared) = (bytes.as_bytes(), &mut *api.shared());
        let domain = Some(domain(&name)?).filter(|domain| !matches!(domain, Memory::Rom));
        let domain = domain
            .ok_or_else(|| refusal("the ROM is not in save states, so a write to it could not be rolled back"))?;
        within(shared.machine.memory_mut(domain), offset, bytes.len())?.copy_from_slice(&bytes);
        shared.taint(Practice::MemoryWrite);
        api.meter.spend_on_bytes(bytes.len())
    })?;

    for (name, touch) in [("on_read", Touch::Read), ("on_write", Touch::Write), ("on_execute", Touch::Execute)] {
        memory.define(name, 0, move |api, _, (place, function, size): (Value, Function, Option<u16>)| {
            let Address { bank, offset } = address(&place, &api.shared())?;
            let addresses = offset..=offset.saturating_add(size.unwrap_or(1).max(1) - 1);
            api.register(&format!("memory.{name}"))
                .map(|mut registry| registry.hooks.push(Hook { touch, bank, addresses, function }))
        })?;
    }
    Ok(())
}
