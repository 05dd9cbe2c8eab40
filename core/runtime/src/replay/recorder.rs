//! Records a run as it is played: the input, and each answer of the host's that a playback could not work out.

use std::{collections::HashMap, sync::Arc};

use super::file::{MAX_FRAMES, MAX_WEIGHT, Note, Reading, weight_of_answer};
use crate::{
    host::{Answer, Change, ModPath, Query, amend_storage},
    input::{Incidents, Input},
    run::{Caller, TimerCommand},
};

/// The answer that a playback would give to a query.
struct Known {
    answer: Answer,
    /// The tick in which that last changed.
    changed_at: u64,
    /// The serial number of the frame that last asked, and how often it has.
    asked: (u64, u32),
}

pub struct Recording {
    /// The tick in which its run began.
    pub run_start: u64,
    /// The tick of `state`.
    pub first_tick: u64,
    pub state: Vec<u8>,
    pub inputs: Vec<Input>,
    pub notes: Vec<(u32, Note)>,
    pub readings: Vec<Reading>,
    /// The part of the battery save that is in play, from the index of each frame that changes it.
    pub parts: Vec<(u32, Option<u8>)>,
    /// Race mode has been off at some time, so the mods that it suspends have run.
    pub has_left_race: bool,
    /// The tick after which something happened that a playback could not do again.
    pub cut_at: Option<u64>,
    known: HashMap<Query, Known>,
    weight: usize,
}

impl Recording {
    pub fn new(run_start: u64, first_tick: u64, state: Vec<u8>, part: Option<u8>) -> Self {
        Recording {
            run_start,
            first_tick,
            state,
            inputs: vec![],
            notes: vec![],
            readings: vec![],
            parts: vec![(0, part)],
            has_left_race: false,
            cut_at: None,
            known: HashMap::new(),
            weight: 0,
        }
    }

    pub fn is_within_limits(&self) -> bool {
        self.weight <= MAX_WEIGHT && self.inputs.len() < MAX_FRAMES
    }

    /// The tick of the last frame.
    fn tick(&self) -> u64 {
        self.first_tick + self.inputs.len() as u64
    }

    /// The index of the last frame.
    pub fn frame(&self) -> u32 {
        self.inputs.len().saturating_sub(1) as u32
    }

    pub fn note(&mut self, note: Note) {
        self.weight += note.weight();
        self.notes.push((self.frame(), note));
    }

    fn roll_back(&mut self, tick: u64) {
        let frames = (tick - self.first_tick) as usize;
        self.inputs.truncate(frames);
        while let Some((_, note)) = self.notes.pop_if(|(frame, _)| *frame as usize >= frames) {
            self.weight -= note.weight();
        }
        while let Some(reading) = self.readings.pop_if(|reading| reading.tick > tick) {
            self.weight -= weight_of_answer(&reading.answer);
        }
        while self.parts.len() > 1 && self.parts.pop_if(|(frame, _)| *frame as usize >= frames).is_some() {}
        self.known.retain(|_, known| known.changed_at <= tick);
        self.cut_at.take_if(|cut_at| *cut_at > tick);
    }
}

/// What of the present frame goes into the recording.
#[derive(Clone, Copy, Default, PartialEq)]
enum Phase {
    #[default]
    Nothing,
    Game,
    /// A playback leaves the menu's pages out, so only what they do to the timer is recorded.
    Menu,
}

#[derive(Default)]
pub struct Recorder {
    /// What each mod has read as it loaded, by its name.
    pub loading: HashMap<(Arc<str>, Query), Answer>,
    /// The one before the last is kept in case the last is rolled back.
    recordings: Vec<Recording>,
    phase: Phase,
    /// Counts frames, and does not roll back.
    frame_serial: u64,
}

impl Recorder {
    pub fn last(&self) -> Option<&Recording> {
        self.recordings.last()
    }

    pub fn start(&mut self, recording: Recording) {
        self.recordings.drain(..self.recordings.len().saturating_sub(1));
        self.recordings.push(recording);
    }

    /// The recording that the present frame goes into.
    pub fn rolling(&mut self) -> Option<&mut Recording> {
        self.recordings.last_mut().filter(|_| self.phase != Phase::Nothing)
    }

    /// Starts a frame of the run that began in the tick `run_start`.
    pub fn start_frame(&mut self, run_start: u64, input: Input) {
        let is_open = |it: &&mut Recording| it.run_start == run_start && it.cut_at.is_none() && it.is_within_limits();
        if let Some(recording) = self.recordings.last_mut().filter(is_open) {
            recording.inputs.push(input);
            self.frame_serial += 1;
            self.phase = if input.incidents.contains(Incidents::IN_MENU) { Phase::Menu } else { Phase::Game };
        }
    }

    pub fn enter_menu(&mut self) {
        if let Some(input) = self.rolling().and_then(|recording| recording.inputs.last_mut()) {
            input.incidents |= Incidents::SHOWED_MENU;
            self.phase = Phase::Menu;
        }
    }

    pub fn end_frame(&mut self) {
        self.phase = Phase::Nothing;
    }

    pub fn note_loading(&mut self, reader: Arc<str>, query: Query, answer: &Answer) {
        self.loading.insert((reader, query), answer.clone());
    }

    pub fn note_reading(&mut self, query: Query, answer: &Answer) {
        let Some(recording) = self.recordings.last_mut().filter(|_| self.phase == Phase::Game) else { return };
        let (tick, mut count) = (recording.tick(), 1);
        if let Some(known) = recording.known.get_mut(&query) {
            count += if known.asked.0 == self.frame_serial { known.asked.1 } else { 0 };
            known.asked = (self.frame_serial, count);
            if known.answer == *answer {
                return;
            }
        }
        recording.weight += weight_of_answer(answer);
        recording.readings.push(Reading { tick, count, query: query.clone(), answer: answer.clone() });
        recording
            .known
            .insert(query, Known { answer: answer.clone(), changed_at: tick, asked: (self.frame_serial, count) });
    }

    /// A playback makes a mod's own writes again, so reading those back needs no record.
    pub fn note_write(&mut self, file: &ModPath, change: &Change) {
        let Some(recording) = self.recordings.last_mut().filter(|_| self.phase == Phase::Game) else { return };
        let tick = recording.tick();
        for query in [Query::File(file.clone()), Query::Files(file.owner.clone())] {
            if let Some(known) = recording.known.get_mut(&query) {
                let old = std::mem::replace(&mut known.answer, Answer::Nothing);
                (known.answer, known.changed_at) = (amend_storage(&query, old, file, change), tick);
            }
        }
    }

    pub fn note_timer_command(&mut self, caller: &Caller, command: TimerCommand) {
        if let Some(recording) = self.recordings.last_mut().filter(|_| self.phase == Phase::Menu) {
            recording.note(Note::Timer(caller.clone(), command));
        }
    }

    /// Ends the recording with the frame `tick`. If its run goes on, that is on a new one.
    pub fn cut(&mut self, tick: u64) {
        if let Some(recording) = self.recordings.last_mut() {
            recording.cut_at.get_or_insert(tick);
        }
    }

    pub fn clear(&mut self) {
        self.recordings.clear();
    }

    /// The frames after `tick` never happened.
    pub fn roll_back(&mut self, tick: u64) {
        self.recordings.retain(|recording| recording.first_tick <= tick);
        if let Some(recording) = self.recordings.last_mut() {
            recording.roll_back(tick);
        }
    }
}
