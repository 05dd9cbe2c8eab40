//! The syscalls of a captain: table 1 senses and gives orders, and table 2 is its mod's.

use nineisles_bdx::{Cause, Host, Instruction, Machine, Signature, syscalls};
use nineisles_runtime::{
    gateway::Gateway,
    host::{Effect, Report},
    mods::Mods,
    screen::Screen,
};
use nineisles_voyage::{
    CELL_COLUMNS, CELL_ROWS, CellKind, Point, WORLD_CELLS,
    compass::bearing,
    gunnery::{range, would_hit},
    kinds::{Fittings, Relic, ShipClass},
    mailbox::{Course, ShotKind},
    record::{self, Ship, ShipKind},
};

use super::{captain::PLACES, mod_syscall::ModSyscall};
use crate::{additions::ModAdditions, voyages::Voyages};

pub const SHIP_TABLE: u16 = 1;
pub const MOD_TABLE: u16 = 2;
/// How far the lookout sees land, in pixels, and ports, in cells.
const LAND_REACH: i32 = 255;
const PORT_REACH: usize = 4;

syscalls! {
    0 OWN(1) -> 1,
    1 FOE(1) -> 1,
    2 OTHER(2) -> 1,
    3 PLACE(0) -> 1,
    4 WIND(0) -> 1,
    5 WIND_STRENGTH(0) -> 1,
    6 BEARING(0) -> 1,
    7 RANGE(0) -> 1,
    8 BEARING_OF(2) -> 1,
    9 WOULD_HIT(0) -> 1,
    10 IS_LAND(2) -> 1 for 20,
    11 PORT_BEARING(0) -> 1 for 500,
    12 FOE_CLASS(0) -> 1,
    13 FOE_HAS(1) -> 1,
    16 STEER(1) -> 0,
    17 SAIL(1) -> 0,
    18 SLACK(0) -> 0,
    19 FIRE(1) -> 0,
    20 HAIL(1) -> 0 for 500,
    21 FIT(1) -> 0,
}

type Field = (&'static str, fn(&Ship) -> i32);

pub const FIELDS: [Field; 12] = [
    ("X", |ship| ship.position.x as i32),
    ("Y", |ship| ship.position.y as i32),
    ("SPEED_X", |ship| ship.velocity[0].into()),
    ("SPEED_Y", |ship| ship.velocity[1].into()),
    ("HEADING", |ship| ship.heading.into()),
    ("HULL", |ship| ship.hull.into()),
    ("TATTERS", |ship| ship.tatters.into()),
    ("CREW", |ship| ship.crew.into()),
    ("GUNS", |ship| ship.guns.into()),
    ("RELOAD", |ship| ship.reload.into()),
    ("KIND", |ship| ship.kind.code().into()),
    ("FITTINGS", |ship| ship.fittings.0.into()),
];

/// What the captains do, for someone who is writing one.
#[derive(Default)]
pub struct Log {
    pub has_instructions: bool,
    pub lines: Vec<String>,
}

/// What every captain sees in one frame.
pub struct Sights {
    /// The player's ship, and then those of the fleet.
    pub ships: [Option<Ship>; PLACES + 1],
    /// The wind's heading and strength.
    pub wind: [u8; 2],
    /// Those of the player's ship.
    pub class: ShipClass,
    pub relics: Vec<Relic>,
}

/// One captain's turn: what it can reach, and the orders that it has given.
pub struct Turn<'a> {
    pub mods: &'a Mods,
    pub voyages: &'a Voyages,
    pub screen: &'a Screen,
    pub gateway: &'a Gateway,
    pub log: Option<&'a mut Log>,
    pub owner: Option<&'a str>,
    pub place: usize,
    pub own: Ship,
    /// The player's ship.
    pub foe: Ship,
    pub sights: &'a Sights,
    pub course: Course,
    pub shot: Option<ShotKind>,
}

#[cold]
fn no_such(what: &str, number: u32) -> Cause {
    Cause::Host(format!("there is no {what} {}", number as i32).into())
}

fn field(ship: Option<&Ship>, number: u32) -> Result<u32, Cause> {
    let (_, read) = FIELDS.get(number as usize).ok_or_else(|| no_such("field", number))?;
    Ok(ship.map_or(0, read) as u32)
}

fn relic(number: u32) -> Result<Relic, Cause> {
    u8::try_from(number).ok().and_then(Relic::from_code).ok_or_else(|| no_such("relic", number))
}

/// Programs know a class by the kind that a rival in it has.
fn kind_of(class: ShipClass) -> ShipKind {
    match class {
        ShipClass::Brig => ShipKind::Brig,
        ShipClass::Sloop => ShipKind::Sloop,
        ShipClass::Indiaman => ShipKind::Indiaman,
    }
}

fn signed(cells: &[u32]) -> Vec<i32> {
    cells.iter().map(|&cell| cell as i32).collect()
}

impl Turn<'_> {
    fn note(&mut self, line: impl FnOnce() -> String) {
        if let Some(log) = &mut self.log {
            log.lines.push(line());
        }
    }

    pub fn note_end(&mut self, thread: usize, results: &[u32]) {
        self.note(|| format!("thread {thread} ended with {:?}", signed(results)));
    }

    fn is_land(&self, x: u32, y: u32) -> bool {
        let along =
            |from: usize, by: u32| from.saturating_add_signed((by as i32).clamp(-LAND_REACH, LAND_REACH) as isize);
        let pixel = Point { x: along(self.own.position.x, x), y: along(self.own.position.y, y) };
        self.voyages.world().is_some_and(|mut world| world.is_solid(pixel))
    }

    fn port_bearing(&self) -> Option<usize> {
        let (ship, mut world, size) = (self.own.position, self.voyages.world()?, [8 * CELL_COLUMNS, 8 * CELL_ROWS]);
        let span = |cell: usize| cell.saturating_sub(PORT_REACH)..WORLD_CELLS.min(cell + PORT_REACH + 1);
        let cells = span(ship.y / size[1]).flat_map(|y| span(ship.x / size[0]).map(move |x| Point { x, y }));
        let ports = cells.filter(|&cell| world.cell(cell).kind == CellKind::Port);
        let middles = ports.map(|cell| Point { x: cell.x * size[0] + size[0] / 2, y: cell.y * size[1] + size[1] / 2 });
        Some(bearing(ship, middles.min_by_key(|port| port.x.abs_diff(ship.x).pow(2) + port.y.abs_diff(ship.y).pow(2))?))
    }

    fn fit(&mut self, number: u32) -> Result<(), Cause> {
        let fitting = relic(number).map(|relic| Fittings::of([relic])).ok().filter(|fitting| fitting.0 != 0);
        self.own.fittings.0 |= fitting.ok_or_else(|| no_such("fitting", number))?.0;
        if let Some(mut record) = self.voyages.record() {
            record::set_fittings(&mut record, self.place + 1, self.own.fittings);
        }
        Ok(())
    }

    fn mod_syscall(&self, index: u16) -> Option<ModSyscall> {
        ModAdditions::of(self.mods.running_named(self.owner?)?)?.captains.syscalls.borrow().get(&index).cloned()
    }

    fn call_mod(&self, index: u16, cells: &[u32], machine: &mut Machine) -> Result<u32, Cause> {
        let syscall = self.mod_syscall(index).ok_or(Cause::UnknownSyscall(MOD_TABLE, index))?;
        let (arguments, mut result) = (syscall.arguments(cells, machine)?, 0);
        let has_run = self.mods.call_named(self.owner.unwrap_or_default(), |owner| {
            syscall.call(owner.lua(), self.place + 1, arguments).map(|cell| result = cell)
        });
        has_run.then_some(result).ok_or(Cause::Host("its mod has failed".into()))
    }

    #[cold]
    fn log_instruction(&mut self, machine: &Machine, thread: usize, address: u32, operands: &[u32]) {
        let text =
            Instruction::decode(machine.text(), address).map_or("?".into(), |instruction| instruction.to_string());
        self.note(|| format!("thread {thread} {address:5}: {text:20} {:?}", signed(operands)));
    }
}

impl Host for Turn<'_> {
    #[inline]
    fn signature(&self, table: u16, index: u16) -> Option<Signature> {
        match table {
            SHIP_TABLE => signature(index),
            MOD_TABLE => Some(self.mod_syscall(index)?.signature()),
            _ => None,
        }
    }

    #[inline]
    fn call(&mut self, table: u16, index: u16, arguments: &[u32], machine: &mut Machine) -> Result<u32, Cause> {
        let first = arguments.first().copied().unwrap_or(0);
        match index {
            _ if table == MOD_TABLE => return self.call_mod(index, arguments, machine),
            OWN => return field(Some(&self.own), first),
            FOE => return field(Some(&self.foe), first),
            OTHER => {
                return field(
                    self.sights.ships.get(first as usize).ok_or_else(|| no_such("place", first))?.as_ref(),
                    arguments[1],
                );
            }
            PLACE => return Ok(self.place as u32 + 1),
            WIND => return Ok(self.sights.wind[0].into()),
            WIND_STRENGTH => return Ok(self.sights.wind[1].into()),
            BEARING => return Ok(bearing(self.own.position, self.foe.position) as u32),
            RANGE => return Ok(range(&self.own, &self.foe) as u32),
            BEARING_OF => {
                let [middle, x, y] = [0, first, arguments[1]].map(|offset| (offset ^ 1 << 31) as usize);
                return Ok(bearing(Point { x: middle, y: middle }, Point { x, y }) as u32);
            }
            WOULD_HIT => return Ok(would_hit(&self.own, &self.foe, &self.foe).into()),
            IS_LAND => return Ok(self.is_land(first, arguments[1]).into()),
            PORT_BEARING => return Ok(self.port_bearing().map_or(u32::MAX, |heading| heading as u32)),
            FOE_CLASS => return Ok(kind_of(self.sights.class).code().into()),
            FOE_HAS => return Ok(self.sights.relics.contains(&relic(first)?).into()),
            FIT => self.fit(first)?,
            STEER => self.course = Course::Heading(first as u8 % 8),
            SAIL => self.course = Course::Piloted(first as u8 % 8),
            SLACK => self.course = Course::Slack,
            FIRE => {
                self.shot =
                    Some(u8::try_from(first).ok().and_then(ShotKind::from_code).ok_or_else(|| no_such("shot", first))?)
            }
            HAIL => {
                let words = machine.string(first)?;
                self.screen.show(&words);
                self.note(|| format!("hail: {words}"));
            }
            _ => {}
        }
        Ok(0)
    }

    fn print(&mut self, line: String) {
        self.gateway.emit(Effect::Report(Report::Printed(line)));
    }

    #[inline]
    fn trace(&mut self, machine: &Machine, thread: usize, address: u32, operands: &[u32]) {
        if self.log.as_ref().is_some_and(|log| log.has_instructions) {
            self.log_instruction(machine, thread, address, operands);
        }
    }
}
