//! Effects of frames that may yet be rolled back.

use std::{collections::VecDeque, sync::Arc};

use super::{Answer, Change, Effect, Query};

/// Each with its frame's tick, oldest first.
#[derive(Default)]
pub struct Pending(VecDeque<(u64, Effect)>);

impl Pending {
    pub fn push(&mut self, tick: u64, effect: Effect) {
        self.0.push_back((tick, effect));
    }

    pub fn discard_after(&mut self, tick: u64) {
        self.0.retain(|entry| entry.0 <= tick);
    }

    pub fn take_until(&mut self, tick: u64) -> Option<Effect> {
        self.0.pop_front_if(|entry| entry.0 <= tick).map(|entry| entry.1)
    }

    pub fn effects(&self) -> impl Iterator<Item = &Effect> {
        self.0.iter().map(|entry| &entry.1)
    }

    /// What `answer` would be, had they all been carried out.
    pub fn amend(&self, query: &Query, answer: Answer) -> Answer {
        self.effects().fold(answer, |answer, effect| amended(query, answer, effect))
    }
}

pub fn amended(query: &Query, answer: Answer, effect: &Effect) -> Answer {
    match (query, effect, answer) {
        (Query::Preferences, Effect::Preferences(new), _) => Answer::Preferences(new.clone()),
        (Query::File(asked), Effect::File(file, change), answer) if asked == file => {
            let old = if let Answer::Bytes(bytes) = answer { Some(bytes) } else { None };
            change.apply(old).map_or(Answer::Nothing, Answer::Bytes)
        }
        (Query::Files(owner), Effect::File(file, change), Answer::Names(mut names)) if *owner == file.owner => {
            match (names.binary_search_by(|name| name.as_str().cmp(&file.path)), change) {
                (Ok(at), Change::Remove) => drop(names.remove(at)),
                (Err(at), Change::Replace(_) | Change::Append(_)) => names.insert(at, file.path.to_string()),
                _ => {}
            }
            Answer::Names(names)
        }
        (Query::Shelf(shelf), Effect::Slot { id, slot, .. }, Answer::Numbers(numbers)) if *shelf == id.shelf => {
            let mut numbers: Vec<u32> = numbers.iter().copied().filter(|&number| number != id.number).collect();
            if slot.is_some() {
                numbers.insert(numbers.partition_point(|&number| number > id.number), id.number);
            }
            Answer::Numbers(Arc::from(numbers))
        }
        (Query::SlotInfo(asked), Effect::Slot { id, slot, .. }, _) if asked == id => {
            slot.as_ref().map_or(Answer::Nothing, |slot| Answer::SlotInfo(slot.info.clone()))
        }
        (Query::Slot(asked), Effect::Slot { id, slot, .. }, _) if asked == id => {
            slot.clone().map_or(Answer::Nothing, Answer::Slot)
        }
        (Query::Export, Effect::ExportChart(..), Answer::Nothing | Answer::Text(_) | Answer::Failure(_)) => {
            Answer::Progress(0)
        }
        (_, _, answer) => answer,
    }
}
