//! Saving and loading states.
//!
//! A rollback restores everything exactly. A user's load does more: it keeps the user's choice of mods, touches only one
//! voyage of the battery save, backs that up first, and can take up a voyage from another build of the cartridge.

use nineisles_gameboy::{Buttons, Memory, StateError};
use nineisles_voyage::{
    battery::{self, SaveRam},
    constants as game,
    mailbox::{self, Command, Listener, Screen},
    record,
};

use crate::{
    Game, LoadError, Report,
    mods::Mods,
    outside::{Answer, Query},
    pad::Pad,
    session::{ModState, Session},
    slot::{Shelf, SlotId},
    state::{self, Parts},
    timer::{Practice, Run},
};

/// The cartridge has started, or taken up a voyage, well within this.
const MAX_BOOT_FRAMES: usize = 300;
/// A frontend that rewinds without saying so loads a state on every frame. Only the first is worth a backup.
const BACKUP_GAP: u64 = 2;

/// Why the frontend saves or loads a state.
#[derive(Clone, Copy, PartialEq)]
pub enum Purpose {
    User,
    Rewind,
    /// Run-ahead, preemptive frames or netplay.
    Rollback,
    /// To bring a second instance into step.
    SecondInstance,
}

impl Game {
    /// The size of every save state of this game.
    pub fn state_size(&self) -> usize {
        state::size(&self.shared())
    }

    /// `state` must have `state_size` bytes or more.
    pub fn save_state(&self, state: &mut [u8], purpose: Purpose) {
        if purpose == Purpose::Rollback {
            self.with_desk(|desk| desk.expect_rollback());
        }
        state::save(&self.shared(), state);
    }

    /// Changes nothing unless it succeeds.
    pub fn load_state(&mut self, state: &[u8], purpose: Purpose) -> Result<(), LoadError> {
        let parts = Parts::of(state)?;
        if purpose == Purpose::User {
            let is_repeated = self.loaded_at.is_some_and(|tick| self.shared().session.tick.abs_diff(tick) < BACKUP_GAP);
            self.load_for_user(&parts, None, !is_repeated)?;
        } else {
            let session = parts.session()?;
            self.machine().load_state(parts.machine)?;
            self.shared().session = session;
            self.mods.follow_session();
        }
        let tick = self.shared().session.tick;
        if let Purpose::User | Purpose::Rewind = purpose {
            (self.reset_at, self.loaded_at) = (None, Some(tick + 1).filter(|_| purpose == Purpose::User));
            self.shared().outside.tape.clear();
            self.with_desk(|desk| {
                desk.jump_to(tick, if purpose == Purpose::User { Practice::Load } else { Practice::Rewind })
            });
        }
        self.shared().outside.roll_back(tick);
        Ok(())
    }

    /// The battery save as a load of `parts` should leave it, if that is not simply the state's own.
    fn merged_battery(&self, parts: &Parts) -> Option<Box<SaveRam>> {
        let shared = self.shared();
        let (now, then): (&SaveRam, &SaveRam) =
            (shared.save_ram()?, parts.battery.try_into().ok().filter(|_| parts.is_nine_isles)?);
        (now != then).then_some(())?;
        let mut merged = Box::new(*now);
        parts.slot.into_iter().for_each(|slot| battery::copy_voyage(then, &mut merged, slot));
        Some(merged).filter(|merged| **merged != *then)
    }

    /// A load within a frame keeps `tick`, so that rollback goes on working.
    fn load_for_user(&mut self, parts: &Parts, tick: Option<u64>, may_back_up: bool) -> Result<(), LoadError> {
        let (session, merged) = (parts.session(), self.merged_battery(parts));
        let battery = merged.as_deref().map_or(parts.battery, |merged| merged);
        let can_lift =
            self.shared().save_ram().is_some() && parts.is_nine_isles && battery.len() == size_of::<SaveRam>();
        let is_changed = self.shared().machine.has_battery() && self.machine().memory(Memory::Save) != battery;
        let backup = (is_changed && may_back_up).then(|| self.shared().take_slot("Before a load"));
        let run = session.as_ref().ok().and_then(|session| session.run.as_ref()).map(|run| run.start);
        let left_run = self.shared().session.run.clone().filter(|own| !own.is_finished() && Some(own.start) != run);
        let left_run = left_run.map(|run| {
            let conditions = self.shared().conditions();
            self.wrap_up(Run { conditions, ..run })
        });

        let exact = match &session {
            Ok(_) if parts.rooms_checksum != self.shared().rooms.checksum() => Err(StateError::OtherCartridge.into()),
            Ok(_) => self.machine().load_state(parts.machine).map(drop).map_err(LoadError::from),
            Err(_) => parts.session().map(drop),
        };
        let is_lifted = match exact {
            Ok(()) => false,
            Err(
                LoadError::UnknownVersion(_)
                | LoadError::Machine(StateError::OtherCartridge | StateError::OtherModel(_)),
            ) if can_lift => true,
            Err(error) => return Err(error),
        };
        let checkpoint = parts.slot.filter(|_| is_lifted).map(|slot| match parts.checkpoint.try_into() {
            Ok(record) if parts.voyage_version == u32::from(game::VOYAGE_VERSION) => Ok((slot, record)),
            _ => Err(LoadError::UnknownVoyage(parts.voyage_version)),
        });
        let checkpoint = checkpoint.transpose()?;

        backup.into_iter().for_each(|slot| _ = self.shared().shelve(Shelf::Backup, slot));
        left_run.into_iter().for_each(|ending| self.record_ending(ending));
        self.adopt_session(session.ok(), tick);
        if is_lifted || merged.is_some() {
            self.machine().memory_mut(Memory::Save).copy_from_slice(battery);
        }
        // Between two voyages the cartridge may have the old save half read or half written.
        let is_on_title = matches!(mailbox::screen(self.machine().memory(Memory::Work)), None | Some(Screen::Title));
        if is_lifted || merged.is_some() && parts.slot.is_none() && !is_on_title {
            self.lift(checkpoint);
        }
        if is_lifted {
            let whither = if checkpoint.is_some() {
                "Its voyage goes on from the last checkpoint."
            } else {
                "No voyage was under way."
            };
            self.with_desk(|desk| {
                desk.announce(Report::News(format!("This state is from another version or model. {whither}")))
            });
        }
        Ok(())
    }

    /// The mods stay as they are switched now, and get their states from `loaded`.
    fn adopt_session(&mut self, loaded: Option<Session>, tick: Option<u64>) {
        {
            let own = &mut self.shared().session;
            let mut loaded = loaded.unwrap_or(Session { tick: own.tick, ..Session::default() });
            let adopted = |state: &ModState| match loaded.mod_named(&state.name) {
                Some(theirs) => {
                    ModState { data: std::mem::take(&mut theirs.data), random: theirs.random, ..state.clone() }
                }
                None => ModState { data: vec![], ..state.clone() },
            };
            let mods = own.mods.iter().map(adopted).collect();
            if let Some(tick) = tick {
                (loaded.tick, loaded.controls, loaded.menu) = (tick, own.controls.clone(), None);
                loaded.controls.swallow();
            }
            *own = Session { mods, is_race: own.is_race, ..loaded };
        }
        self.mods.follow_session();
    }

    /// Starts the cartridge afresh, and has it take up a voyage from its record. The mods do not see those frames.
    fn lift(&mut self, checkpoint: Option<(usize, &[u8; record::SIZE])>) {
        self.restart_machine();
        let Some((slot, record)) = checkpoint else { return };
        let shared = &mut *self.shared();
        let machine = &mut shared.machine;
        battery::write(machine.memory_mut(Memory::Save).try_into().expect("it is our cartridge"), slot, record);
        let mut is_sent = false;
        for _ in 0..MAX_BOOT_FRAMES {
            machine.run_frame(Buttons::NONE);
            let ram = machine.memory_mut(Memory::Work);
            if is_sent && mailbox::checkpoint_record(ram).is_some() {
                break;
            }
            is_sent = is_sent || mailbox::send(ram, Command::Continue { slot: slot as u8 }).is_ok();
        }
        shared.session.listener = Listener::default();
        shared.session.listener.take_events(machine.memory(Memory::Work));
        shared.overdrawn.forget();
    }

    pub(crate) fn load_slot(&mut self, id: SlotId) {
        let answer = self.shared().outside.ask(Query::Slot(id));
        let slot = match answer {
            Answer::Slot(slot) => Ok(slot),
            Answer::Failure(cause) => Err(cause),
            _ => Err("it is gone".into()),
        };
        let before = self.shared().take_slot("Before a load");
        let tick = self.shared().session.tick;
        let loaded = slot.and_then(|slot| {
            Parts::of(&slot.state)
                .and_then(|parts| self.load_for_user(&parts, Some(tick), true))
                .map_err(|cause| cause.to_string())
        });
        let shared = &mut *self.shared.borrow_mut();
        match loaded {
            Ok(()) => {
                shared.shelve(Shelf::Undo, before);
                shared.taint(Practice::Load);
                shared.outside.tape.cut();
                shared.session.is_after_slot_load = true;
            }
            Err(cause) => shared.session.show(&format!("The slot cannot be loaded: {cause}")),
        }
    }

    pub(crate) fn replace_battery(&mut self, save: &[u8]) {
        {
            let shared = &mut *self.shared();
            let backup = shared.take_slot("Before an import");
            shared.shelve(Shelf::Backup, backup);
            shared.machine.memory_mut(Memory::Save).copy_from_slice(save);
            shared.taint(Practice::Load);
            shared.session.controls.swallow();
        }
        self.restart_machine();
    }

    pub(crate) fn change_mods(&mut self, change: impl FnOnce(&mut Mods)) {
        change(&mut self.mods);
        self.shared().outside.tape.cut();
    }

    /// A room that a mod has replaced cannot change under the captain's feet, so it is entered afresh.
    pub(crate) fn reenter_room(&mut self) {
        let checkpoint = {
            let shared = self.shared();
            let ram = shared.machine.memory(Memory::Work);
            mailbox::slot(ram)
                .zip(mailbox::checkpoint_record(ram).copied())
                .filter(|(_, record)| record::Voyage::decode(record).landing.is_some())
        };
        if let Some((slot, record)) = checkpoint {
            let menu = self.shared().session.menu.take();
            self.lift(Some((slot.into(), &record)));
            self.shared().session.menu = menu;
        }
    }

    /// Runs a frame, rolls it back and runs it again. Returns the file of the first mod that then did otherwise.
    pub fn run_frame_twice(&mut self, pad: impl Into<Pad>) -> Option<String> {
        let (pad, mut state) = (pad.into(), vec![0; self.state_size()]);
        self.save_state(&mut state, Purpose::Rollback);
        let traced = |game: &mut Game| {
            game.shared().outside.trace = Some(Default::default());
            game.mods.trace.replace(Some(vec![]));
            game.run_frame(pad);
            game.shared().outside.trace = None;
            game.mods.trace.take().unwrap_or_default()
        };
        let first = traced(self);
        self.load_state(&state, Purpose::Rollback).expect("it has just been saved");
        let second = traced(self);
        let index = (0..first.len().max(second.len())).find(|&index| first.get(index) != second.get(index))?;
        second.get(index).or(first.get(index)).map(|call| call.0.clone())
    }
}
