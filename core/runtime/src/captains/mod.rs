//! Rival captains: programs of the AI VM, each at the helm of a ship of the fleet. They are in the save state.

mod deck;
mod source;

use nineisles_bdx::{Cause, Fault, Machine, Outcome, Program};
use nineisles_gameboy::Memory;
use nineisles_voyage::{
    Point, constants as game,
    gunnery::{is_afloat, range},
    mailbox::{self, Course, ShotKind},
    record::{self, Ship, ShipKind},
};
use serde::{Deserialize, Serialize};
pub use source::{MAX_SOURCE_SIZE, definitions, read_program};

use self::deck::Deck;
use crate::{Game, outside::Effect, session::MAX_MESSAGE_SIZE, shared::Shared, timer::Practice};

pub const PLACES: usize = game::FLEET_SIZE as usize;
/// For one captain's file, work memory and stacks.
pub const MAX_MEMORY: usize = 12 << 10;
/// For all its threads, in each frame.
pub const MAX_STEPS: u32 = 10_000;
/// No ship moves this far in a frame.
const JUMP: usize = 16;

const SPAWN: u32 = 0;
const MAIN: u32 = 1;
const DAMAGE: u32 = 6;

#[derive(Clone, Serialize, Deserialize)]
pub struct Captain {
    /// The mod that its own syscalls go to.
    owner: Option<String>,
    pub name: String,
    machine: Machine,
    main_entry: Option<u32>,
    damage_entry: Option<u32>,
    /// The thread of the spawn trigger, and then of the main one.
    leading_thread: Option<usize>,
    damage_thread: Option<usize>,
    /// Hull, tatters and crew, when it last ran.
    condition: Option<[u8; 3]>,
    course: Course,
    /// It has been ordered, and the ship has not had its turn yet.
    shot: Option<ShotKind>,
}

impl Captain {
    pub fn new(program: &Program, owner: Option<String>, argument: u32, dice: u32) -> Result<Self, Cause> {
        let mut machine = Machine::new(program, MAX_MEMORY)?;
        machine.random = dice;
        Ok(Captain {
            leading_thread: program.entry(SPAWN).map(|entry| machine.start(entry, &[argument])).transpose()?,
            owner,
            name: program.name(),
            machine,
            main_entry: program.entry(MAIN),
            damage_entry: program.entry(DAMAGE),
            damage_thread: None,
            condition: None,
            course: Course::Slack,
            shot: None,
        })
    }

    fn start_triggers(&mut self, ship: &Ship) -> Result<(), Fault> {
        let now = [ship.hull, ship.tatters, ship.crew];
        let before = self.condition.replace(now).unwrap_or(now);
        let harm =
            [before[0].saturating_sub(now[0]), now[1].saturating_sub(before[1]), before[2].saturating_sub(now[2])];
        let at = |address| move |cause| Fault { address, cause };
        if let Some(entry) = self.main_entry.filter(|_| self.leading_thread.is_none()) {
            self.leading_thread = Some(self.machine.start(entry, &[]).map_err(at(entry))?);
        }
        if let Some(entry) = self.damage_entry.filter(|_| harm != [0; 3]) {
            self.damage_thread.into_iter().for_each(|thread| self.machine.stop(thread));
            self.damage_thread = Some(self.machine.start(entry, &harm.map(u32::from)).map_err(at(entry))?);
        }
        Ok(())
    }

    /// Runs each thread until it halts. Returns whether the captain stays.
    fn take_turn(&mut self, deck: &mut Deck) -> Result<bool, Fault> {
        self.start_triggers(&deck.own)?;
        let (mut steps, mut from) = (MAX_STEPS, 0);
        while let Some(thread) = self.machine.next_thread(from) {
            from = thread + 1;
            let outcome = self.machine.run(thread, deck, &mut steps)?;
            if let Outcome::Returned(cells) | Outcome::Exited(cells) = &outcome {
                deck.note(|| {
                    format!(
                        "thread {thread} ended with {:?}",
                        cells.iter().map(|&cell| cell as i32).collect::<Vec<_>>()
                    )
                });
                self.damage_thread.take_if(|own| *own == thread);
                if self.leading_thread.take_if(|own| *own == thread).is_some() && matches!(outcome, Outcome::Exited(_))
                {
                    return Ok(false);
                }
            }
        }
        Ok(self.main_entry.is_some() || self.machine.next_thread(0).is_some())
    }
}

#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Fleet {
    /// The kind of each ship, and where it was in the last frame.
    ships: [Option<(ShipKind, [u16; 2])>; PLACES],
    pub captains: [Option<Box<Captain>>; PLACES],
}

impl Fleet {
    /// Whatever ship is there next is a new one.
    pub(crate) fn vacate(&mut self, place: usize) {
        self.ships[place] = None;
    }

    pub fn is_plausible(&self) -> bool {
        let names = |captain: &Captain| captain.name.len() + captain.owner.as_ref().map_or(0, String::len);
        self.captains
            .iter()
            .flatten()
            .all(|captain| captain.machine.is_plausible(MAX_MEMORY) && names(captain) <= MAX_MESSAGE_SIZE)
    }
}

/// What the captains do, for someone who is writing one.
#[derive(Default)]
pub struct Log {
    pub has_instructions: bool,
    pub lines: Vec<String>,
}

impl Shared {
    /// Notes the ships of the fleet, and returns the kind of each that is new. A captain goes with its ship.
    pub(crate) fn muster(&mut self) -> [Option<ShipKind>; PLACES] {
        let record =
            mailbox::live_record(self.machine.memory_mut(Memory::Work)).filter(|_| self.cartridge.is_nine_isles);
        let (record, fleet) = (record.as_deref(), &mut self.session.fleet);
        std::array::from_fn(|place| {
            let ship = record.and_then(|record| record::ship(record, place + 1)).filter(is_afloat);
            let is_same = ship.zip(fleet.ships[place]).is_some_and(|(ship, (kind, [x, y]))| {
                kind == ship.kind && range(&ship, &Ship { position: Point { x: x.into(), y: y.into() }, ..ship }) < JUMP
            });
            fleet.ships[place] = ship.map(|ship| (ship.kind, [ship.position.x as u16, ship.position.y as u16]));
            fleet.captains[place].take_if(|_| !is_same);
            ship.filter(|_| !is_same).map(|ship| ship.kind)
        })
    }

    pub(crate) fn appoint(&mut self, place: usize, captain: Option<Box<Captain>>) {
        let can_be_sailed = self.session.fleet.ships[place].is_some_and(|ship| ship.0 != ShipKind::Monster);
        self.session.fleet.captains[place] = captain.filter(|_| can_be_sailed);
        if self.session.fleet.captains[place].is_some() {
            self.taint(Practice::AlteredGame);
        }
    }
}

impl Game {
    /// Gives a ship of the fleet, from 0, a captain that belongs to no mod.
    pub fn appoint_captain(&mut self, place: usize, program: &Program, argument: u32) -> Result<(), Cause> {
        let captain = Captain::new(program, None, argument, place as u32)?;
        self.shared().appoint(place, Some(Box::new(captain)));
        Ok(())
    }

    pub fn has_captain(&self, place: usize) -> bool {
        self.shared().session.fleet.captains[place].is_some()
    }

    /// Gives each captain its turn, and the cartridge their orders. Without an order it sails the ship itself.
    pub(crate) fn command_fleet(&mut self) {
        if self.shared().session.fleet.captains.iter().all(Option::is_none) || !self.shared().is_at_sea() {
            return;
        }
        let sights = |record: &mut _| (std::array::from_fn(|place| record::ship(record, place)), record::wind(record));
        let Some((ships, wind)): Option<([Option<Ship>; PLACES + 1], _)> = self.shared().record().map(sights) else {
            return;
        };
        for place in 0..PLACES {
            let captain = self.shared.borrow_mut().session.fleet.captains[place].take();
            let captain = captain
                .filter(|captain| captain.owner.as_ref().is_none_or(|owner| self.shared().session.runs_mod(owner)));
            let (Some(mut captain), Some(own), Some(foe)) = (captain, ships[place + 1], ships[0]) else { continue };
            let shot =
                captain.shot.filter(|_| mailbox::is_order_waiting(self.shared().machine.memory(Memory::Work), place));
            let (mods, shared, log, owner) =
                (&self.mods, &*self.shared, self.captains_log.as_mut(), captain.owner.take());
            let mut deck = Deck {
                mods,
                shared,
                log,
                owner: owner.as_deref(),
                place,
                own,
                foe,
                ships: &ships,
                wind,
                course: captain.course,
                shot,
            };
            let outcome = captain.take_turn(&mut deck);
            (captain.course, captain.shot) = (deck.course, deck.shot);
            captain.owner = owner;

            let shared = &mut *self.shared.borrow_mut();
            match outcome {
                Ok(true) => {
                    mailbox::give_order(shared.machine.memory_mut(Memory::Work), place, captain.course, captain.shot);
                    shared.session.fleet.captains[place] = Some(captain);
                }
                Ok(false) => {}
                Err(fault) => {
                    shared.outside.emit(Effect::CaptainFailed(format!("captain {:?} faulted {fault}", captain.name)))
                }
            }
        }
    }
}
