//! Records a run as it is played: the buttons, and each answer from outside that was not the same as before.

use std::{collections::HashMap, sync::Arc};

use super::{Input, Reading};
use crate::outside::{Answer, Query};

/// A run whose mods read more than this leaves no replay.
const MAX_READ_SIZE: usize = 48 << 20;
/// Twenty-four hours.
const MAX_FRAMES: usize = 5_200_000;

pub struct Reel {
    /// The start of the run that it is of, and the tick of `state`.
    pub run: u64,
    tick: u64,
    pub state: Arc<[u8]>,
    pub inputs: Vec<Input>,
    pub readings: Vec<Reading>,
    known: HashMap<Query, Answer>,
    read_size: usize,
}

impl Reel {
    pub fn is_whole(&self) -> bool {
        self.read_size <= MAX_READ_SIZE && self.inputs.len() < MAX_FRAMES
    }
}

#[derive(Default)]
pub struct Tape {
    /// A mod is loading, and what it reads belongs to no frame.
    pub is_loading: bool,
    pub loading: HashMap<Query, Answer>,
    /// The one before the last is kept in case the last is rolled back.
    reels: Vec<Reel>,
    is_rolling: bool,
    /// This frame has done what a replay could not do again, so the run goes on on a new reel.
    is_cut: bool,
}

fn size_of_answer(answer: &Answer) -> usize {
    match answer {
        Answer::Bytes(bytes) => 64 + bytes.len(),
        Answer::Numbers(numbers) => 64 + size_of_val(&**numbers),
        Answer::Names(names) => 64 + names.iter().map(String::len).sum::<usize>(),
        Answer::SlotInfo(_) => 12 << 10,
        Answer::Slot(slot) => slot.state.len(),
        _ => 64,
    }
}

impl Tape {
    pub fn reel_of(&self, run: u64) -> Option<&Reel> {
        self.reels.last().filter(|reel| reel.run == run && !self.is_cut)
    }

    pub fn start_reel(&mut self, run: u64, tick: u64, state: Vec<u8>) {
        self.reels.drain(..self.reels.len().saturating_sub(1));
        self.reels.push(Reel {
            run,
            tick,
            state: state.into(),
            inputs: vec![],
            readings: vec![],
            known: HashMap::new(),
            read_size: 0,
        });
    }

    /// At the start of each frame. With no input, no run is being timed.
    pub fn note_input(&mut self, input: Option<Input>) {
        let reel = self.reels.last_mut().filter(|reel| reel.is_whole());
        (self.is_rolling, self.is_cut) =
            (reel.zip(input).map(|(reel, input)| reel.inputs.push(input)).is_some(), false);
    }

    pub fn note_loading(&mut self, query: Query, answer: &Answer) {
        self.loading.insert(query, answer.clone());
    }

    pub fn note_reading(&mut self, moment: (u64, u32), query: Query, answer: &Answer) {
        if let Some(reel) =
            self.reels.last_mut().filter(|reel| self.is_rolling && reel.known.get(&query) != Some(answer))
        {
            reel.read_size += size_of_answer(answer);
            reel.readings.push((moment, query.clone(), answer.clone()));
            reel.known.insert(query, answer.clone());
        }
    }

    pub fn cut(&mut self) {
        self.is_cut = true;
    }

    pub fn clear(&mut self) {
        self.reels.clear();
    }

    pub fn roll_back(&mut self, tick: u64) {
        self.is_cut = false;
        self.reels.retain(|reel| reel.tick <= tick);
        if let Some(reel) = self.reels.last_mut() {
            reel.inputs.truncate((tick - reel.tick) as usize);
            while let Some((_, query, answer)) = reel.readings.pop_if(|reading| reading.0.0 > tick) {
                reel.read_size -= size_of_answer(&answer);
                reel.known.remove(&query);
            }
        }
    }
}
