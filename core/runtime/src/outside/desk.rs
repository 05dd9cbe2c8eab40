//! Holds the first instance's effects back for as long as their frames might be rolled back.

use std::{
    sync::{Arc, Mutex, MutexGuard},
    thread::JoinHandle,
    time::{Duration, Instant},
};

use crossbeam_channel::{RecvTimeoutError, Sender};

use super::{Answer, Effect, Places, Query, Report, disk::lock, pending::Pending, store::Store};
use crate::timer::{Conditions, Practice};

/// RetroArch runs at most twelve frames ahead.
const ROLLBACK_FRAMES: u64 = 13;
/// With no frame for this long the game has been paused, and what it has done stands.
const STANDSTILL: Duration = Duration::from_millis(250);

struct Office {
    store: Store,
    pending: Pending,
    /// The effects that were carried out at a standstill, and its tick. If their frames are run again, they are not.
    released_early: (Vec<String>, u64),
    tick: u64,
    /// The frames for which rollback still counts as in use.
    wary_frames: u64,
    /// The last thing that made runs into practice, and when.
    taint: Option<(u64, Practice)>,
    pauses: Vec<u64>,
}

impl Office {
    fn release_until(&mut self, tick: u64) {
        while let Some(effect) = self.pending.take_until(tick) {
            self.store.carry_out(effect);
        }
    }
}

pub struct Desk {
    office: Arc<Mutex<Office>>,
    /// Releases the effects when frames stop. It ends when its sender is dropped.
    watchman: Mutex<Option<(Sender<()>, JoinHandle<()>)>>,
}

impl Desk {
    pub fn open(places: Places, game: String) -> Self {
        let (store, pending) = (Store::new(places, game), Pending::default());
        let office = Office {
            store,
            pending,
            released_early: (vec![], 0),
            tick: 0,
            wary_frames: 0,
            taint: None,
            pauses: vec![],
        };
        Desk { office: Arc::new(Mutex::new(office)), watchman: Mutex::new(None) }
    }

    fn office(&self) -> MutexGuard<'_, Office> {
        lock(&self.office)
    }

    pub fn answer(&self, query: &Query) -> Answer {
        let office = &mut *self.office();
        if let Query::Conditions { since } = *query {
            let pauses = office.pauses.len() - office.pauses.partition_point(|&tick| tick < since);
            let practice = office.taint.filter(|taint| taint.0 >= since).map(|taint| taint.1);
            return Answer::Conditions(Conditions { practice, pauses: pauses as u32 });
        }
        office.pending.amend(query, office.store.answer(query))
    }

    pub fn hold(&self, tick: u64, effect: Effect) {
        let mut office = self.office();
        let (done, until) = &mut office.released_early;
        match done.iter().position(|done| tick <= *until && *done == effect.fingerprint()) {
            Some(index) => drop(done.remove(index)),
            None => office.pending.push(tick, effect),
        }
    }

    pub fn end_frame(&self, tick: u64) {
        let mut office = self.office();
        (office.tick, office.wary_frames) = (tick, office.wary_frames.saturating_sub(1));
        let held = if office.wary_frames > 0 { ROLLBACK_FRAMES } else { 0 };
        office.release_until(tick.saturating_sub(held));
    }

    /// The frontend has saved a state that it may roll back to.
    pub fn expect_rollback(&self) {
        self.office().wary_frames = 2 * ROLLBACK_FRAMES;
        lock(&self.watchman).get_or_insert_with(|| {
            let (office, (sender, receiver)) = (self.office.clone(), crossbeam_channel::bounded(0));
            let watch = move || {
                let mut last_change = (0, Instant::now());
                while receiver.recv_timeout(STANDSTILL / 4) == Err(RecvTimeoutError::Timeout) {
                    let mut office = lock(&office);
                    if office.tick != last_change.0 {
                        last_change = (office.tick, Instant::now());
                    } else if last_change.1.elapsed() >= STANDSTILL && office.pending.effects().next().is_some() {
                        let tick = office.tick;
                        office.released_early = (office.pending.effects().map(Effect::fingerprint).collect(), tick);
                        office.release_until(tick);
                    }
                }
            };
            (sender, std::thread::spawn(watch))
        });
    }

    /// No frontend goes back past a state that it has gone back to, so all up to `tick` now stands.
    pub fn roll_back(&self, tick: u64) {
        let mut office = self.office();
        office.pending.discard_after(tick);
        office.release_until(tick);
        office.tick = tick;
    }

    /// The game goes on from another time altogether. All that has been run stands.
    pub fn jump_to(&self, tick: u64, reason: Practice) {
        let mut office = self.office();
        office.release_until(u64::MAX);
        (office.tick, office.released_early, office.taint) = (tick, (vec![], 0), Some((tick, reason)));
        office.pauses.clear();
    }

    pub fn taint(&self, reason: Practice) {
        let mut office = self.office();
        office.taint = Some((office.tick, reason));
    }

    pub fn note_pause(&self) {
        let office = &mut *self.office();
        office.pauses.push(office.tick.max(office.pauses.last().copied().unwrap_or(0)));
    }

    pub fn announce(&self, report: Report) {
        self.office().store.bulletin.post(report);
    }

    pub fn take_reports(&self) -> Vec<Report> {
        self.office().store.bulletin.take_reports()
    }

    /// Carries out all that is held, and waits until it is done.
    pub fn settle(&self) {
        if let Some((sender, thread)) = lock(&self.watchman).take() {
            drop(sender);
            thread.join().ok();
        }
        let mut office = self.office();
        office.release_until(u64::MAX);
        office.released_early.0.clear();
        office.store.finish();
    }
}

impl Drop for Desk {
    fn drop(&mut self) {
        self.settle();
    }
}
