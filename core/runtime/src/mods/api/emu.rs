//! `emu`, `input`, `print`, `require` and `math.random`.

use mlua::{Function, Lua, LuaString, Result, Value, Variadic};
use nineisles_gameboy::{Buttons, Model};

use super::{Api, EFFECT_WORK, Library, refusal};
use crate::{
    mods::{Event, instance::Handler},
    outside::Effect,
    pad::Pad,
    timer::Practice,
};

const EVENTS: [(&str, Event); 8] = [
    ("start", Event::Start),
    ("frame", Event::Frame),
    ("second", Event::Second),
    ("draw", Event::Draw),
    ("button", Event::Button),
    ("reset", Event::Reset),
    ("state_load", Event::StateLoad),
    ("unload", Event::Unload),
];
const WORK_PER_PRINTED_BYTE: u64 = 10;
const SCREENSHOT_WORK: u64 = 1_000_000;

/// SplitMix64.
pub fn next_random(state: &mut u64) -> u64 {
    *state = state.wrapping_add(0x9E37_79B9_7F4A_7C15);
    let mixed = (*state ^ *state >> 30).wrapping_mul(0xBF58_476D_1CE4_E5B9);
    let mixed = (mixed ^ mixed >> 27).wrapping_mul(0x94D0_49BB_1331_11EB);
    mixed ^ mixed >> 31
}

pub fn install(emu: &Library) -> Result<()> {
    emu.define("on", 0, |api, _, (name, function, guard): (String, Function, Option<LuaString>)| {
        let unknown =
            || refusal(format!("there is no event {name:?}; they are {}", EVENTS.map(|event| event.0).join(", ")));
        let event = EVENTS.into_iter().find(|event| event.0 == name).ok_or_else(unknown)?.1;
        api.register("emu.on").map(|mut registry| registry.handlers.push(Handler { event, function, guard }))
    })?;
    emu.define("frames", 0, |api, _, ()| Ok(api.shared().session.frames))?;
    emu.define("cycles", 0, |api, _, ()| Ok(api.shared().machine.elapsed_dots()))?;
    emu.define("registers", 100, |api, lua, ()| {
        let registers = *api.shared().machine.registers();
        let pairs = [
            ("af", u16::from_be_bytes([registers.a, registers.f])),
            ("bc", registers.bc),
            ("de", registers.de),
            ("hl", registers.hl),
        ];
        let halves = pairs.into_iter().flat_map(|(name, value)| [(&name[..1], value >> 8), (&name[1..], value & 0xFF)]);
        lua.create_table_from(halves.chain(pairs).chain([("sp", registers.sp), ("pc", registers.pc)]))
    })?;
    emu.define("set_register", 0, |api, _, (name, value): (String, u16)| {
        set_register(api, &name.to_lowercase(), value)
    })?;
    emu.define("rom", 100, |api, lua, ()| {
        let shared = api.shared();
        let about = lua.create_table_from([
            ("title", shared.cartridge.title.clone()),
            ("checksum", format!("{:08X}", shared.cartridge.checksum)),
        ])?;
        about.raw_set("model", if shared.machine.model() == Model::Dmg { "dmg" } else { "cgb" }).map(|()| about)
    })?;
    emu.define("screenshot", SCREENSHOT_WORK, |api, _, path: String| {
        let (file, shared) = (api.path(&path)?, &mut *api.shared());
        let picture = shared.canvas().clean_picture();
        shared.outside.emit(Effect::Screenshot(file, picture));
        Ok(())
    })?;
    emu.define("message", 100, |api, _, text: LuaString| {
        api.shared().session.show(&String::from_utf8_lossy(&text.as_bytes()[..text.as_bytes().len().min(1000)]));
        Ok(())
    })?;
    emu.define("time", 100, |api, _, ()| Ok(api.shared().unix_time()))?;
    emu.define("date", 500, |api, _, (time, is_utc): (Option<i64>, Option<bool>)| {
        let time = time.unwrap_or_else(|| api.shared().unix_time());
        Ok(date(time, is_utc.unwrap_or(false)))
    })
}

/// As `2027-01-02 15:04`.
pub fn date(unix_time: i64, is_utc: bool) -> String {
    let time = chrono::DateTime::from_timestamp(unix_time.clamp(0, 1 << 37), 0).unwrap_or_default();
    if is_utc { time.naive_utc() } else { time.with_timezone(&chrono::Local).naive_local() }
        .format("%Y-%m-%d %H:%M")
        .to_string()
}

fn set_register(api: &Api, name: &str, value: u16) -> Result<()> {
    let shared = &mut *api.shared();
    shared.taint(Practice::MemoryWrite);
    let registers = shared.machine.registers();
    let mut af = u16::from_be_bytes([registers.a, registers.f]);
    let pairs = [("af", &mut af), ("bc", &mut registers.bc), ("de", &mut registers.de), ("hl", &mut registers.hl)];
    let pointers = [("sp", &mut registers.sp), ("pc", &mut registers.pc)];
    let is_named = |pair: &str| pair == name || name.len() == 1 && pair.contains(name) && !pair.contains('p');
    let found = pairs.into_iter().chain(pointers).find(|register| is_named(register.0));
    let (pair, old) = found.ok_or_else(|| refusal(format!("there is no register {name:?}")))?;
    *old = match (pair.len() - name.len(), u8::try_from(value)) {
        (0, _) => value,
        (_, Err(_)) => return Err(refusal(format!("{value} does not fit in 8 bits"))),
        _ if pair.starts_with(name) => *old & 0x00FF | value << 8,
        _ => *old & 0xFF00 | value,
    };
    [registers.a, registers.f] = (af & 0xFFF0).to_be_bytes();
    Ok(())
}

fn button(name: &str) -> Result<Pad> {
    let known = || [Buttons::NAMES, Pad::EXTRA_NAMES].concat().join(", ");
    Pad::named(name).ok_or_else(|| refusal(format!("there is no button {name:?}; they are {}", known())))
}

fn game_buttons(names: Variadic<String>) -> Result<Buttons> {
    names.iter().try_fold(Buttons::NONE, |all, name| {
        let unknown = || refusal(format!("there is no button {name:?}; they are {}", Buttons::NAMES.join(", ")));
        Ok(all | Buttons::named(name).ok_or_else(unknown)?)
    })
}

pub fn install_input(input: &Library) -> Result<()> {
    input.define("held", 0, |api, _, name: String| Ok(api.shared().session.controls.held.has(button(&name)?)))?;
    input.define("pressed", 0, |api, _, name: String| Ok(api.shared().session.controls.pressed.has(button(&name)?)))?;
    for (name, is_held) in [("hold", true), ("release", false)] {
        input.define(name, 0, move |api, _, names| {
            let (buttons, shared) = (game_buttons(names)?, &mut *api.shared());
            shared.taint(Practice::Input);
            let controls = &mut shared.session.controls;
            let set = if is_held { &mut controls.forced } else { &mut controls.blocked };
            *set = *set | buttons;
            Ok(())
        })?;
    }
    Ok(())
}

fn with_generator<T>(api: &Api, action: impl FnOnce(&mut u64) -> T) -> T {
    action(api.shared().session.mod_named(&api.name).map_or(&mut 0, |state| &mut state.random))
}

fn random(api: &Api, _: &Lua, bounds: (Option<i64>, Option<i64>)) -> Result<Value> {
    let bits = with_generator(api, next_random);
    let (low, high) = match bounds {
        (None, _) => return Ok(Value::Number((bits >> 11) as f64 / (1u64 << 53) as f64)),
        (Some(0), None) => return Ok(Value::Integer(bits as i64)),
        (Some(high), None) => (1, high),
        (Some(low), Some(high)) => (low, high),
    };
    let span = u128::from(
        Some(high.abs_diff(low)).filter(|_| low <= high).ok_or_else(|| refusal("math.random's interval is empty"))?,
    ) + 1;
    Ok(Value::Integer(low.wrapping_add(((u128::from(bits) * span) >> 64) as i64)))
}

pub fn install_globals(globals: &Library, math: &Library) -> Result<()> {
    math.define("random", 0, random)?;
    math.define("randomseed", 0, |api, _, seed: Option<f64>| {
        with_generator(api, |state| *state = seed.map_or(*state, f64::to_bits));
        Ok(())
    })?;

    let tostring: Function = globals.table.get("tostring")?;
    globals.define("print", EFFECT_WORK, move |api, _, values: Variadic<Value>| {
        let mut words = Vec::new();
        for value in values {
            let word: LuaString = tostring.call(value)?;
            api.meter.spend(word.as_bytes().len() as u64 * WORK_PER_PRINTED_BYTE)?;
            words.push(word.to_string_lossy());
        }
        api.shared().outside.emit(Effect::Print(words.join("\t")));
        Ok(())
    })?;

    // A module that is still loading is false here.
    let modules = globals.lua.create_table()?;
    globals.define("require", 0, move |api, lua, name: String| {
        let path =
            if name.contains(['/', '\\']) || name.starts_with('.') { name.clone() } else { name.replace('.', "/") }
                + ".lua";
        match modules.raw_get(api.path(&path)?.path.as_ref())? {
            Value::Nil => modules.raw_set(path.as_str(), false)?,
            Value::Boolean(false) => return Err(refusal(format!("{path} requires itself, or has failed"))),
            module => return Ok(module),
        }
        let source =
            api.source(&path)?.ok_or_else(|| refusal(format!("there is no {path} in the folder {}", api.name)))?;
        let module: Value = api.chunks.compile(lua, &format!("{}/{path}", api.name), &source)?.call(name)?;
        let module = Some(module)
            .filter(|module| !matches!(module, Value::Nil | Value::Boolean(false)))
            .unwrap_or(Value::Boolean(true));
        modules.raw_set(path, &module).map(|()| module)
    })
}
