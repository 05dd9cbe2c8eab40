//! One captain's program and threads, and the fleet that captains are given to.

use nineisles_bdx::{Cause, Fault, Host, Machine, Outcome, Program};
use nineisles_runtime::screen::MAX_MESSAGE_SIZE;
use nineisles_voyage::{
    constants as game,
    mailbox::{Course, ShotKind},
    record::{Ship, ShipKind},
};
use serde::{Deserialize, Serialize};

pub const PLACES: usize = game::FLEET_SIZE as usize;
/// The most bytes for one captain's file, work memory and stacks.
const MAX_MEMORY: usize = 12 << 10;
/// The most instructions for all of a captain's threads, in each frame.
const MAX_STEPS: u32 = 10_000;

// The keys of the triggers.
const SPAWN: u32 = 0;
const MAIN: u32 = 1;
const DAMAGE: u32 = 6;

#[derive(Clone, Serialize, Deserialize)]
pub struct Captain {
    /// The mod that the captain's own syscalls go to.
    pub owner: Option<String>,
    pub name: String,
    machine: Machine,
    main_entry: Option<u32>,
    damage_entry: Option<u32>,
    /// The thread of the spawn trigger, and then of the main one.
    leading_thread: Option<usize>,
    damage_thread: Option<usize>,
    /// The ship's hull, tatters and crew when the captain last ran.
    condition: Option<[u8; 3]>,
    pub course: Course,
    /// A shot that has been ordered, while the ship has not had its turn.
    pub shot: Option<ShotKind>,
}

impl Captain {
    /// The spawn trigger is given `argument`, and `random_seed` starts the program's own generator.
    pub fn new(program: &Program, owner: Option<String>, argument: u32, random_seed: u32) -> Result<Self, Cause> {
        let mut machine = Machine::new(program, MAX_MEMORY)?;
        machine.random = random_seed;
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
            if let Some(thread) = self.damage_thread {
                self.machine.stop(thread);
            }
            self.damage_thread = Some(self.machine.start(entry, &harm.map(u32::from)).map_err(at(entry))?);
        }
        Ok(())
    }

    /// Runs each thread until it halts, and tells `on_end` of those that end. Returns whether the captain stays.
    pub fn take_turn<H: Host>(
        &mut self,
        ship: &Ship,
        host: &mut H,
        on_end: impl Fn(&mut H, usize, &[u32]),
    ) -> Result<bool, Fault> {
        self.start_triggers(ship)?;
        let (mut steps, mut from) = (MAX_STEPS, 0);
        while let Some(thread) = self.machine.next_thread(from) {
            from = thread + 1;
            let outcome = self.machine.run(thread, host, &mut steps)?;
            if let Outcome::Returned(cells) | Outcome::Exited(cells) = &outcome {
                on_end(host, thread, cells);
                self.damage_thread.take_if(|own| *own == thread);
                let was_leading = self.leading_thread.take_if(|own| *own == thread).is_some();
                if was_leading && matches!(outcome, Outcome::Exited(_)) {
                    return Ok(false);
                }
            }
        }
        Ok(self.main_entry.is_some() || self.machine.next_thread(0).is_some())
    }

    fn is_plausible(&self) -> bool {
        let names_size = self.name.len() + self.owner.as_ref().map_or(0, String::len);
        self.machine.is_plausible(MAX_MEMORY) && names_size <= MAX_MESSAGE_SIZE
    }
}

#[derive(Default, Serialize, Deserialize)]
pub struct Fleet {
    /// The kind of each ship, and where it was in the last frame.
    pub ships: [Option<(ShipKind, [u16; 2])>; PLACES],
    pub captains: [Option<Box<Captain>>; PLACES],
}

impl Fleet {
    /// Whether a fleet that was decoded from a state is safe to run.
    pub fn is_plausible(&self) -> bool {
        self.captains.iter().flatten().all(|captain| captain.is_plausible())
    }
}
