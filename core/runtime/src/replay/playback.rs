//! The host of a replay, which gives each query the answer that it had.

use std::{
    collections::{HashMap, VecDeque},
    sync::Arc,
};

use nineisles_sandbox::CpuClock;

use super::file::{LoadingReading, Reading};
use crate::{
    host::{Answer, Asker, Effect, Host, Query, Timeline, amend_storage},
    shelf::ShelfStep,
};

/// One query's answers.
struct Answers {
    /// Each with its tick and count, oldest first.
    to_come: VecDeque<((u64, u32), Answer)>,
    current: Answer,
    /// The tick of the frame that last asked, and how often it has.
    asked: (u64, u32),
}

pub struct Playback {
    loading: HashMap<(Arc<str>, Query), Answer>,
    answers: HashMap<Query, Answers>,
    tick: u64,
    cpu_clock: CpuClock,
}

impl Playback {
    pub fn new(loading: &[LoadingReading], readings: Vec<Reading>, cpu_clock: CpuClock) -> Self {
        let mut answers = HashMap::new();
        for Reading { tick, count, query, answer } in readings {
            let none = || Answers { to_come: VecDeque::new(), current: Answer::Nothing, asked: (0, 0) };
            answers.entry(query).or_insert_with(none).to_come.push_back(((tick, count), answer));
        }
        let loading = loading.iter().map(|it| ((it.reader.clone(), it.query.clone()), it.answer.clone())).collect();
        Playback { loading, answers, tick: 0, cpu_clock }
    }

    fn answer_in_frame(&mut self, query: &Query) -> Option<Answer> {
        let answers = self.answers.get_mut(query)?;
        answers.asked = (self.tick, if answers.asked.0 == self.tick { answers.asked.1 + 1 } else { 1 });
        while let Some((_, answer)) = answers.to_come.pop_front_if(|(moment, _)| *moment <= answers.asked) {
            answers.current = answer;
        }
        Some(answers.current.clone())
    }
}

impl Host for Playback {
    fn answer(&mut self, query: &Query, asker: Asker) -> Answer {
        let answer = match asker {
            Asker::Frame => self.answer_in_frame(query),
            Asker::Loading(name) => {
                [name, ""].into_iter().find_map(|reader| self.loading.get(&(reader.into(), query.clone())).cloned())
            }
            Asker::Core => None,
        };
        answer.unwrap_or(Answer::Nothing)
    }

    fn emit(&mut self, _: u64, effect: Effect) {
        let Effect::File(file, change) = effect else { return };
        for query in [Query::File(file.clone()), Query::Files(file.owner.clone())] {
            if let Some(Answers { current, .. }) = self.answers.get_mut(&query) {
                *current = amend_storage(&query, std::mem::replace(current, Answer::Nothing), &file, &change);
            }
        }
    }

    fn commit(&mut self, _: u64, _: Vec<ShelfStep>) -> Result<(), String> {
        Ok(())
    }

    fn follow(&mut self, event: Timeline) {
        if let Timeline::FrameStarted(tick) = event {
            self.tick = tick;
        }
    }

    fn cpu_clock(&self) -> CpuClock {
        self.cpu_clock
    }
}
