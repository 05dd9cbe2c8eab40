//! The one owner of the run. It alone starts, splits and ends it, and decides whether it is clean.
//!
//! No time is false: only a clean run is told to the world as it goes on, and only a clean run sets a best.

use std::{
    cell::{Cell, Ref, RefCell},
    rc::Rc,
};

use serde::{Deserialize, Serialize};

use super::rules::{NoRules, RunRules};
use crate::{
    clock::FrameClock,
    input::Incidents,
    run::{Caller, Conditions, LiveEvent, Practice, Route, Run, RunTime, TimerCommand},
    shared::Shared,
};

const INCIDENT_REASONS: [(Incidents, Practice); 6] = [
    (Incidents::NETPLAY, Practice::Netplay),
    (Incidents::CHEAT, Practice::Cheat),
    (Incidents::LOAD, Practice::Load),
    (Incidents::REWIND, Practice::Rewind),
    (Incidents::FRAME_ADVANCE, Practice::FrameAdvance),
    (Incidents::SPEED, Practice::Speed),
];

/// Something that changed the game from outside, and so can spoil a run that starts afterwards.
#[derive(Clone, Copy, Serialize, Deserialize)]
pub struct Tampering {
    frame: u64,
    reason: Practice,
}

/// The referee's part of a save state.
#[derive(Clone, Default, Serialize, Deserialize)]
pub struct Timer {
    pub run: Option<Run>,
    pub last_tampering: Option<Tampering>,
}

/// What the referee has decided, for the game to pass on to the host.
pub enum RunEvent {
    Started { category: String },
    Live(LiveEvent),
    Ended(Run),
}

pub struct Referee {
    clock: Shared<FrameClock>,
    timer: RefCell<Timer>,
    rules: RefCell<Rc<dyn RunRules>>,
    events: RefCell<Vec<RunEvent>>,
    /// Whether anything has tainted the run, or would have, since this was last taken.
    has_tainted: Cell<bool>,
}

impl Referee {
    pub(crate) fn new(clock: Shared<FrameClock>) -> Self {
        let rules: Rc<dyn RunRules> = Rc::new(NoRules);
        let (timer, events, has_tainted) = Default::default();
        Referee { clock, timer, rules: RefCell::new(rules), events, has_tainted }
    }

    pub fn set_rules(&self, rules: Rc<dyn RunRules>) {
        self.rules.replace(rules);
    }

    pub(crate) fn timer(&self) -> Ref<'_, Timer> {
        self.timer.borrow()
    }

    /// The run, finished or not.
    pub fn run(&self) -> Option<Ref<'_, Run>> {
        Ref::filter_map(self.timer(), |timer| timer.run.as_ref()).ok()
    }

    pub(crate) fn running_run(&self) -> Option<Ref<'_, Run>> {
        self.run().filter(|run| !run.is_finished())
    }

    /// Whether the game has categories of its own, in which no autosplitter has a place.
    pub(crate) fn has_official_categories(&self) -> bool {
        self.rules.borrow().has_official_categories()
    }

    fn change_running_run(&self, change: impl FnOnce(&mut Run)) {
        if let Some(run) = self.timer.borrow_mut().run.as_mut().filter(|run| !run.is_finished()) {
            change(run);
        }
    }

    fn announce(&self, run: &Run, event: LiveEvent) {
        if run.is_clean() {
            self.events.borrow_mut().push(RunEvent::Live(event));
        }
    }

    /// Makes the run practice for the rest of its life.
    pub fn taint(&self, reason: Practice) {
        self.has_tainted.set(true);
        if let Practice::Cheat | Practice::MemoryWrite | Practice::AlteredGame | Practice::Netplay = reason {
            self.timer.borrow_mut().last_tampering = Some(Tampering { frame: self.clock.borrow().frames, reason });
        }
        self.change_running_run(|run| {
            self.announce(run, LiveEvent::Withdrawn);
            run.conditions.practice.get_or_insert(reason);
        });
    }

    pub(crate) fn take_has_tainted(&self) -> bool {
        self.has_tainted.take()
    }

    pub(crate) fn count_pause(&self) {
        self.change_running_run(|run| run.conditions.pauses = run.conditions.pauses.saturating_add(1));
    }

    /// Call this at the start of each frame.
    pub(crate) fn judge(&self, incidents: Incidents) {
        if incidents.is_empty() {
            return;
        }
        for (_, reason) in INCIDENT_REASONS.into_iter().filter(|&(incident, _)| incidents.contains(incident)) {
            self.taint(reason);
        }
        if incidents.contains(Incidents::PAUSE) {
            self.count_pause();
        }
    }

    /// Call this after each frame that the machine has run.
    pub(crate) fn count_frame(&self) {
        self.change_running_run(|run| {
            run.time.real = run.time.real.saturating_add(1);
            run.time.game = run.time.game.saturating_add((!run.is_game_time_paused).into());
        });
    }

    fn is_official(&self, route: &Route) -> bool {
        route.categories().any(|category| self.rules.borrow().is_official(category))
    }

    /// Why a run of `route` that starts now is practice from its first frame.
    fn practice_from_start(&self, route: &Route) -> Option<Practice> {
        let (rules, is_official) = (self.rules.borrow(), self.is_official(route));
        if is_official && !rules.starts_now(route) {
            return Some(Practice::AgainstTheRules);
        }
        let Tampering { frame, reason } = self.timer().last_tampering?;
        let age = self.clock.borrow().frames.saturating_sub(frame);
        // A mod may set up a challenge of its own and then time it. A cheat that was on as this frame began still is.
        let applies =
            if is_official { age <= rules.lead_in_frames() } else { age <= 1 && reason != Practice::MemoryWrite };
        applies.then_some(reason)
    }

    fn start(&self, owner: &Caller, route: Route) {
        self.abandon();
        let run = Run {
            start: self.clock.borrow().tick,
            owner: Some(owner.clone()),
            conditions: Conditions { practice: self.practice_from_start(&route), pauses: 0 },
            route,
            time: RunTime::default(),
            is_game_time_paused: false,
            splits: vec![],
        };
        self.events.borrow_mut().push(RunEvent::Started { category: run.route.category.clone() });
        self.announce(&run, LiveEvent::Started);
        self.timer.borrow_mut().run = Some(run);
    }

    /// Takes the run away, and has it recorded if it was not over.
    pub(crate) fn abandon(&self) {
        let run = self.timer.borrow_mut().run.take();
        if let Some(run) = run.filter(|run| !run.is_finished()) {
            self.announce(&run, LiveEvent::Withdrawn);
            self.events.borrow_mut().push(RunEvent::Ended(run));
        }
    }

    /// Only the mod that started a run times it. The player can also correct or stop it, through a bundled mod.
    fn may(&self, caller: &Caller, command: &TimerCommand) -> bool {
        let Some(run) = self.run() else { return false };
        let is_owner = run.owner.as_ref().is_none_or(|owner| owner.name == caller.name);
        match command {
            TimerCommand::Reset => is_owner || caller.is_trusted,
            _ if run.is_finished() => false,
            TimerCommand::UndoSplit => (is_owner || caller.is_trusted) && !run.splits.is_empty(),
            // The last split is the run's result, which cannot be left out.
            TimerCommand::SkipSplit => {
                (is_owner || caller.is_trusted) && run.splits.len() + 1 < run.route.segments.len()
            }
            _ => is_owner,
        }
    }

    fn breaks_rules(&self, command: &TimerCommand) -> bool {
        self.run().filter(|run| self.is_official(&run.route)).is_some_and(|run| match command {
            TimerCommand::Split => !self.rules.borrow().splits_now(run.splits.len()),
            TimerCommand::UndoSplit | TimerCommand::SkipSplit | TimerCommand::PauseGameTime => true,
            TimerCommand::Start(_) | TimerCommand::ResumeGameTime | TimerCommand::Reset => false,
        })
    }

    /// Returns whether the command was obeyed.
    pub(crate) fn obey(&self, caller: &Caller, command: TimerCommand) -> bool {
        if !matches!(command, TimerCommand::Start(_)) && !self.may(caller, &command) {
            return false;
        }
        if self.breaks_rules(&command) {
            self.taint(Practice::AgainstTheRules);
        }
        match command {
            TimerCommand::Start(route) => self.start(caller, route),
            TimerCommand::Reset => self.abandon(),
            TimerCommand::PauseGameTime => self.change_running_run(|run| run.is_game_time_paused = true),
            TimerCommand::ResumeGameTime => self.change_running_run(|run| run.is_game_time_paused = false),
            TimerCommand::UndoSplit => self.change_running_run(|run| {
                run.splits.pop();
                self.announce(run, LiveEvent::SplitUndone);
            }),
            TimerCommand::SkipSplit => self.change_running_run(|run| {
                run.splits.push(None);
                self.announce(run, LiveEvent::SplitSkipped);
            }),
            TimerCommand::Split => self.change_running_run(|run| {
                run.splits.push(Some(run.time));
                self.announce(run, LiveEvent::Split(run.time.game));
                if run.is_finished() {
                    self.events.borrow_mut().push(RunEvent::Ended(run.clone()));
                }
            }),
        }
        true
    }

    /// Call this before a load or a rewind to a state whose run is `next`. A run that it leaves is ended.
    pub(crate) fn prepare_for_jump(&self, next: Option<&Run>, reason: Practice) {
        let start_of = |run: &Run| run.start;
        if self.running_run().as_deref().map(start_of) == next.map(start_of) {
            self.taint(reason);
        } else {
            self.abandon();
        }
    }

    /// Takes up the timer of a state. Unless that is a rollback, its run is practice for `reason`.
    pub(crate) fn restore(&self, timer: Timer, reason: Option<Practice>) {
        self.timer.replace(timer);
        self.change_running_run(|run| run.conditions.practice = run.conditions.practice.or(reason));
    }

    pub(crate) fn take_events(&self) -> Vec<RunEvent> {
        self.events.take()
    }
}
