//! Holds effects back for as long as their frames might be rolled back.

use super::{
    interface::Timeline,
    pending::Pending,
    protocol::{Answer, Effect, Query},
};
use crate::shelf::{ShelfStep, SlotId};

/// The world as it is, with no notion of rollback.
pub trait Store {
    fn answer(&mut self, query: &Query) -> Answer;
    fn carry_out(&mut self, effect: Effect);
    /// Does a step before it returns, and gives the place that the step has filled.
    fn commit(&mut self, step: ShelfStep) -> Result<Option<SlotId>, String>;
}

pub struct EffectQueue<S> {
    pub store: S,
    pending: Pending,
    /// The slots that could not wait for their frames to stand, each with that frame's tick.
    provisional: Vec<(u64, SlotId)>,
    tick: u64,
    /// How many frames an effect is held for, and for how many more frames rollback counts as in use.
    hold_frames: u64,
    wary_frames: u64,
    /// The effects that were carried out because frames had stopped, as text, and the tick at which they had.
    released_early: Vec<String>,
    released_at: u64,
}

impl<S: Store> EffectQueue<S> {
    pub fn new(store: S) -> Self {
        let (pending, provisional, released_early) = Default::default();
        EffectQueue {
            store,
            pending,
            provisional,
            tick: 0,
            hold_frames: 0,
            wary_frames: 0,
            released_early,
            released_at: 0,
        }
    }

    /// The last frame that has been run.
    pub fn tick(&self) -> u64 {
        self.tick
    }

    pub fn answer(&mut self, query: &Query) -> Answer {
        self.pending.answer(query, |query| self.store.answer(query))
    }

    pub fn push(&mut self, tick: u64, effect: Effect) {
        let may_be_repeat = tick <= self.released_at && !self.released_early.is_empty();
        let text = may_be_repeat.then(|| format!("{effect:?}"));
        match self.released_early.iter().position(|released| Some(released) == text.as_ref()) {
            Some(index) => drop(self.released_early.remove(index)),
            None => self.pending.push(tick, effect),
        }
    }

    /// Writes the slots of `steps` at once, all or none. They are taken back if the frame `tick` is rolled back.
    ///
    /// The steps that make room cannot be taken back, so they wait like any effect.
    pub fn commit(&mut self, tick: u64, steps: Vec<ShelfStep>) -> Result<(), String> {
        let (writes, others): (Vec<_>, _) = steps.into_iter().partition(|step| matches!(step, ShelfStep::Write { .. }));
        let earlier = self.provisional.len();
        for write in writes {
            let place = self.store.commit(write).inspect_err(|_| self.take_back_from(earlier))?;
            self.provisional.extend(place.map(|id| (tick, id)));
        }
        if !others.is_empty() {
            self.push(tick, Effect::Shelves(others));
        }
        Ok(())
    }

    fn take_back_from(&mut self, index: usize) {
        for (_, id) in self.provisional.split_off(index) {
            // A slot that cannot be removed is only a spare.
            self.store.commit(ShelfStep::Remove(id)).ok();
        }
    }

    fn let_stand_until(&mut self, tick: u64) {
        self.provisional.retain(|&(made_at, _)| made_at > tick);
        self.release_until(tick);
    }

    fn release_until(&mut self, tick: u64) {
        while let Some(effect) = self.pending.take_until(tick) {
            self.store.carry_out(effect);
        }
    }

    pub fn release_all(&mut self) {
        self.let_stand_until(u64::MAX);
        self.released_early.clear();
    }

    /// Carries out what is held, because frames have stopped. If their frames are run again, it is not done twice.
    pub fn release_early(&mut self) {
        if self.pending.effects().next().is_some() {
            self.released_early = self.pending.effects().map(|effect| format!("{effect:?}")).collect();
            self.released_at = self.tick;
            self.release_until(u64::MAX);
        }
    }

    pub fn follow(&mut self, event: Timeline) {
        match event {
            Timeline::FrameStarted(_) => {}
            Timeline::FrameEnded(tick) => {
                (self.tick, self.wary_frames) = (tick, self.wary_frames.saturating_sub(1));
                self.let_stand_until(tick.saturating_sub(if self.wary_frames > 0 { self.hold_frames } else { 0 }));
            }
            Timeline::RollbackPossible(frames) => (self.hold_frames, self.wary_frames) = (frames, 2 * frames),
            // No frontend goes back past a state that it has gone back to, so all up to that one now stands.
            Timeline::RolledBack(tick) => {
                self.pending.discard_after(tick);
                self.take_back_from(self.provisional.partition_point(|&(made_at, _)| made_at <= tick));
                self.let_stand_until(tick);
                self.tick = tick;
            }
            Timeline::Jumped(tick) => {
                self.release_all();
                self.tick = tick;
            }
        }
    }
}
