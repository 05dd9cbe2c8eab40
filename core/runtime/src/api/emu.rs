//! `emu`

use std::rc::Rc;

use chrono::Timelike;
use mlua::{Function, Lua, LuaString, Result, Table};
use nineisles_gameboy::{GameBoy, Model};
use nineisles_sandbox::refusal;
use strum::VariantNames;

use crate::{
    cartridge::Cartridge,
    clock::FrameClock,
    host::{Effect, Query},
    mods::{Event, ModHandle},
    run::Practice,
    screen::{MAX_MESSAGE_SIZE, Screen},
    shared::Shared,
    timer::Referee,
};

const SCREENSHOT_WORK: u64 = 1_000_000;
/// A time in the year 6325, which keeps a date within four digits.
const LAST_UNIX_TIME: i64 = 1 << 37;
/// Every time zone changes its offset at a whole quarter of an hour.
const OFFSET_PERIOD: i64 = 15 * 60;

pub struct EmuApi {
    pub handle: ModHandle,
    pub machine: Shared<GameBoy>,
    pub cartridge: Rc<Cartridge>,
    pub clock: Shared<FrameClock>,
    pub screen: Rc<Screen>,
    pub referee: Rc<Referee>,
}

impl EmuApi {
    fn on(&self, _: &Lua, (name, function, guard): (String, Function, Option<LuaString>)) -> Result<()> {
        let known = || Event::VARIANTS.iter().copied().filter(|name| name.parse::<Event>().is_ok()).collect::<Vec<_>>();
        let unknown = |_| refusal(format!("there is no event {name:?}; they are {}", known().join(", ")));
        self.handle.listen("emu.on", name.parse().map_err(unknown)?, function, guard)
    }

    fn registers(&self, lua: &Lua, (): ()) -> Result<Table> {
        let registers = *self.machine.borrow_mut().registers();
        let af = u16::from_be_bytes([registers.a, registers.f]);
        let pairs = [("af", af), ("bc", registers.bc), ("de", registers.de), ("hl", registers.hl)];
        let halves = pairs.into_iter().flat_map(|(name, value)| [(&name[..1], value >> 8), (&name[1..], value & 0xFF)]);
        lua.create_table_from(halves.chain(pairs).chain([("sp", registers.sp), ("pc", registers.pc)]))
    }

    fn set_register(&self, _: &Lua, (name, value): (String, u16)) -> Result<()> {
        self.referee.taint(Practice::MemoryWrite);
        let (name, mut machine) = (name.to_lowercase(), self.machine.borrow_mut());
        let registers = machine.registers();
        let mut af = u16::from_be_bytes([registers.a, registers.f]);
        let pair = match name.as_str() {
            "af" | "a" | "f" => &mut af,
            "bc" | "b" | "c" => &mut registers.bc,
            "de" | "d" | "e" => &mut registers.de,
            "hl" | "h" | "l" => &mut registers.hl,
            "sp" => &mut registers.sp,
            "pc" => &mut registers.pc,
            _ => return Err(refusal(format!("there is no register {name:?}"))),
        };
        *pair = match name.as_str() {
            _ if name.len() == 2 => value,
            _ if value > 0xFF => return Err(refusal(format!("{value} does not fit in 8 bits"))),
            "a" | "b" | "d" | "h" => *pair & 0x00FF | value << 8,
            _ => *pair & 0xFF00 | value,
        };
        // The low four bits of the flags do not exist.
        [registers.a, registers.f] = (af & 0xFFF0).to_be_bytes();
        Ok(())
    }

    fn rom(&self, lua: &Lua, (): ()) -> Result<Table> {
        let model = if self.machine.borrow().model() == Model::Dmg { "dmg" } else { "cgb" };
        let checksum = format!("{:08X}", self.cartridge.checksum);
        lua.create_table_from([("title", self.cartridge.title.as_str()), ("checksum", &checksum), ("model", model)])
    }

    fn screenshot(&self, _: &Lua, path: String) -> Result<()> {
        self.handle.gateway.emit(Effect::Screenshot(self.handle.path(&path)?, self.screen.clean_picture()));
        Ok(())
    }

    fn message(&self, _: &Lua, text: LuaString) -> Result<()> {
        let bytes = text.as_bytes();
        self.screen.show(&String::from_utf8_lossy(&bytes[..bytes.len().min(2 * MAX_MESSAGE_SIZE)]));
        Ok(())
    }

    fn time(&self) -> i64 {
        self.handle.gateway.ask(Query::Time).number()
    }

    fn date(&self, _: &Lua, (time, is_utc): (Option<i64>, Option<bool>)) -> Result<String> {
        let time = time.unwrap_or_else(|| self.time()).clamp(0, LAST_UNIX_TIME);
        let offset = match is_utc {
            Some(true) => 0,
            _ => self.handle.gateway.ask(Query::UtcOffset(time - time % OFFSET_PERIOD)).number(),
        };
        let local = chrono::DateTime::from_timestamp(time.saturating_add(offset), 0).unwrap_or_default();
        Ok(format!("{} {:02}:{:02}", local.date_naive(), local.hour(), local.minute()))
    }

    pub fn install(self, lua: &Lua) -> Result<()> {
        let emu = self.handle.clone().library(lua, "emu", self)?;
        emu.define("on", 0, Self::on)?;
        emu.define("frames", 0, |api, _, ()| Ok(api.clock.borrow().frames))?;
        emu.define("cycles", 0, |api, _, ()| Ok(api.machine.borrow().elapsed_dots()))?;
        emu.define("registers", 100, Self::registers)?;
        emu.define("set_register", 0, Self::set_register)?;
        emu.define("rom", 100, Self::rom)?;
        emu.define("screenshot", SCREENSHOT_WORK, Self::screenshot)?;
        emu.define("message", 100, Self::message)?;
        emu.define("time", 100, |api, _, ()| Ok(api.time()))?;
        emu.define("date", 500, Self::date)
    }
}
