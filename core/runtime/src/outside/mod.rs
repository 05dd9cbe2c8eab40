//! The world outside the save state. A frame learns of it by queries, and changes it by effects.
//!
//! An effect waits until its frame can no longer be rolled back, and is then carried out once. Until then the answers
//! are amended as if it had been.

mod desk;
mod disk;
mod exports;
mod livesplit;
mod mod_files;
mod pending;
mod protocol;
mod shelves;
mod sources;
mod splits;
mod store;

use std::{collections::HashMap, path::PathBuf};

pub use desk::Desk;
pub use mod_files::checked_path;
use pending::Pending;
pub use protocol::{Answer, Bests, Change, Effect, ModEntry, ModPath, Preferences, Query, Report};
pub use sources::{MENU_MOD, bundled_file};

use crate::{codec, replay::Tape};

/// A message between two instances holds at most a mod's file or a state.
const MAX_MESSAGE_SIZE: usize = 64 << 20;

/// Where a game's mods come from, and where its files go.
#[derive(Clone, Default)]
pub struct Places {
    pub has_bundled_mods: bool,
    pub mods_folder: Option<PathBuf>,
    /// Mods that are on whatever the user has chosen before.
    pub mod_files: Vec<PathBuf>,
    /// All that is written goes in here.
    pub saves_folder: Option<PathBuf>,
}

/// Takes a question to [`crate::Game::answer`] of the first instance, and brings back the answer.
pub type Link = Box<dyn FnMut(&[u8]) -> Vec<u8>>;

#[derive(Default)]
pub enum Backend {
    /// Nothing is there, and nothing is done.
    #[default]
    Nowhere,
    Local(Desk),
    /// A second instance. It has no effects of its own: the first has the same ones, a few frames later.
    Second(Link, Pending),
    /// A replay, and the answers that it has given so far.
    Recorded(std::iter::Peekable<std::vec::IntoIter<crate::replay::Reading>>, HashMap<Query, Answer>),
}

#[derive(Default)]
pub struct Outside {
    pub backend: Backend,
    tick: u64,
    /// How many queries this frame has made.
    queries: u32,
    /// Effects are dropped: the frame is run while rewinding, or its effects have been had.
    pub is_muted: bool,
    pub tape: Tape,
    /// While it is kept: a checksum of every effect.
    pub trace: Option<crc32fast::Hasher>,
}

impl Outside {
    pub fn second(link: Link) -> Backend {
        Backend::Second(link, Pending::default())
    }

    pub fn desk(&self) -> Option<&Desk> {
        if let Backend::Local(desk) = &self.backend { Some(desk) } else { None }
    }

    pub fn begin_frame(&mut self, tick: u64) {
        (self.tick, self.queries) = (tick, 0);
    }

    /// For what shapes no frame, and so need not be in a replay.
    pub fn ask_off_the_record(&mut self, query: &Query) -> Answer {
        match &mut self.backend {
            Backend::Nowhere => Answer::Nothing,
            Backend::Local(desk) => desk.answer(query),
            Backend::Recorded(_, answers) => answers.get(query).cloned().unwrap_or(Answer::Nothing),
            Backend::Second(link, pending) => {
                let reply = codec::decode::<(u64, Answer), MAX_MESSAGE_SIZE>(&link(&codec::encode(query)));
                let (first_tick, answer) = reply.unwrap_or((0, Answer::Nothing));
                while pending.take_until(first_tick).is_some() {}
                pending.amend(query, answer)
            }
        }
    }

    pub fn ask(&mut self, query: Query) -> Answer {
        // Mods read their own files once and keep them, so a replay would ask for those at other times.
        if matches!(query, Query::Source(_) | Query::Mods) || self.tape.is_loading {
            let answer = self.ask_off_the_record(&query);
            self.tape.note_loading(query, &answer);
            return answer;
        }
        self.queries += 1;
        let moment = (self.tick, self.queries);
        if let Backend::Recorded(readings, answers) = &mut self.backend {
            answers.extend(
                std::iter::from_fn(|| readings.next_if(|reading| reading.0 <= moment))
                    .map(|(_, query, answer)| (query, answer)),
            );
        }
        let answer = self.ask_off_the_record(&query);
        self.tape.note_reading(moment, query, &answer);
        answer
    }

    pub fn emit(&mut self, effect: Effect) {
        if let Some(trace) = &mut self.trace {
            trace.update(effect.fingerprint().as_bytes());
        }
        match &mut self.backend {
            _ if self.is_muted => {}
            Backend::Local(desk) => desk.hold(self.tick, effect),
            Backend::Second(_, pending) => pending.push(self.tick, effect),
            Backend::Nowhere | Backend::Recorded(..) => {}
        }
    }

    /// The frames after `tick` never happened.
    pub fn roll_back(&mut self, tick: u64) {
        self.tick = tick;
        self.tape.roll_back(tick);
        match &mut self.backend {
            Backend::Local(desk) => desk.roll_back(tick),
            Backend::Second(_, pending) => *pending = Pending::default(),
            _ => {}
        }
    }

    /// The first instance's side of a [`Link`].
    pub fn answer_second(&mut self, question: &[u8]) -> Vec<u8> {
        let query = codec::decode::<Query, MAX_MESSAGE_SIZE>(question);
        codec::encode(&(self.tick, query.map_or(Answer::Nothing, |query| self.ask_off_the_record(&query))))
    }
}

impl Effect {
    /// It is the same for two effects that a mod has asked for alike.
    fn fingerprint(&self) -> String {
        match self {
            Effect::Slot { id, slot, .. } => format!("{id} {:?}", slot.as_ref().map(|slot| &slot.info.name)),
            Effect::RunEnded(run, _) => format!("{run:?}"),
            other => format!("{other:?}"),
        }
    }
}
