//! The host of a second instance, which draws run-ahead's picture a few frames ahead of the first.

use nineisles_sandbox::CpuClock;

use super::{
    interface::{Asker, Host, Timeline},
    pending::Pending,
    protocol::{Answer, Effect, Query},
};
use crate::{codec, shelf::ShelfStep};

/// Takes a question to [`crate::Game::answer_follower`] of the first instance, and brings back the reply.
pub type Link = Box<dyn FnMut(&[u8]) -> Vec<u8>>;

/// It asks the first instance, and carries out no effect: the first has the same ones a few frames later.
pub struct Follower {
    link: Link,
    cpu_clock: CpuClock,
    /// The effects of the frames that the first instance has not reached.
    pending: Pending,
}

impl Follower {
    pub fn new(link: Link, cpu_clock: CpuClock) -> Self {
        Follower { link, cpu_clock, pending: Pending::default() }
    }

    /// Returns the first instance's tick too.
    fn ask(link: &mut Link, query: &Query) -> (u64, Answer) {
        codec::decode(&link(&codec::encode(query))).unwrap_or((0, Answer::Nothing))
    }
}

/// The first instance's side of a [`Link`].
pub fn reply_to_follower(question: &[u8], tick: u64, ask: impl FnOnce(&Query) -> Answer) -> Vec<u8> {
    codec::encode(&(tick, codec::decode(question).map_or(Answer::Nothing, |query| ask(&query))))
}

impl Host for Follower {
    fn answer(&mut self, query: &Query, _: Asker) -> Answer {
        let (first_tick, answer) = Self::ask(&mut self.link, query);
        while self.pending.take_until(first_tick).is_some() {}
        // A slot that is being moved is asked for by its old place.
        self.pending.answer(query, |asked| if asked == query { answer } else { Self::ask(&mut self.link, asked).1 })
    }

    fn emit(&mut self, tick: u64, effect: Effect) {
        self.pending.push(tick, effect);
    }

    fn commit(&mut self, tick: u64, steps: Vec<ShelfStep>) -> Result<(), String> {
        self.emit(tick, Effect::Shelves(steps));
        Ok(())
    }

    fn follow(&mut self, event: Timeline) {
        if let Timeline::RolledBack(_) | Timeline::Jumped(_) = event {
            self.pending = Pending::default();
        }
    }

    fn cpu_clock(&self) -> CpuClock {
        self.cpu_clock
    }
}
