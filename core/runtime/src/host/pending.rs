//! Effects that have not been carried out yet, and the answers that there would be if they had.

use std::collections::VecDeque;

use super::protocol::{Answer, Change, Effect, GuestChoice, ModPath, Query};
use crate::shelf::{Entry, Shelf, ShelfStep, SlotId};

/// Each effect with its frame's tick, oldest first.
#[derive(Default)]
pub struct Pending(VecDeque<(u64, Effect)>);

impl Pending {
    pub fn push(&mut self, tick: u64, effect: Effect) {
        self.0.push_back((tick, effect));
    }

    pub fn discard_after(&mut self, tick: u64) {
        self.0.retain(|&(made_at, _)| made_at <= tick);
    }

    /// Takes the oldest effect, if its frame is not after `tick`.
    pub fn take_until(&mut self, tick: u64) -> Option<Effect> {
        self.0.pop_front_if(|(made_at, _)| *made_at <= tick).map(|(_, effect)| effect)
    }

    pub fn effects(&self) -> impl DoubleEndedIterator<Item = &Effect> {
        self.0.iter().map(|(_, effect)| effect)
    }

    /// Answers as if every effect had been carried out. `ask` answers as things are.
    pub fn answer(&self, query: &Query, ask: impl FnOnce(&Query) -> Answer) -> Answer {
        if self.0.is_empty() {
            return ask(query);
        }
        let steps =
            self.effects().flat_map(|effect| if let Effect::Shelves(steps) = effect { &steps[..] } else { &[] });
        self.effects().fold(answer_after_steps(steps, query, ask), |answer, effect| match (query, effect, answer) {
            (Query::Preferences, Effect::Preferences(new), _) => Answer::Preferences(new.clone()),
            (Query::MayUseSockets(asked), Effect::GuestChoice(name, GuestChoice::MayUseSockets(may)), _)
                if asked == name =>
            {
                Answer::Number((*may).into())
            }
            (_, Effect::File(file, change), answer) => amend_storage(query, answer, file, change),
            (Query::Export, Effect::Export(_), Answer::Nothing | Answer::Text(_) | Answer::Failure(_)) => {
                Answer::Percent(0)
            }
            (_, _, answer) => answer,
        })
    }
}

/// What the answer to `query` becomes after a change to a mod's file.
pub fn amend_storage(query: &Query, answer: Answer, file: &ModPath, change: &Change) -> Answer {
    match (query, answer) {
        (Query::File(asked), answer) if asked == file => {
            change.apply(answer.bytes().unwrap_or_default()).map_or(Answer::Nothing, Answer::Bytes)
        }
        (Query::Files(owner), Answer::Names(mut names)) if *owner == file.owner => {
            match (names.binary_search_by(|name| name.as_str().cmp(&file.path)), change) {
                (Ok(at), Change::Remove) => drop(names.remove(at)),
                (Err(at), Change::Replace(_) | Change::Append(_)) => names.insert(at, file.path.to_string()),
                _ => {}
            }
            Answer::Names(names)
        }
        (_, answer) => answer,
    }
}

fn shelf_after_steps<'a>(steps: impl Iterator<Item = &'a ShelfStep>, shelf: Shelf, answer: Answer) -> Answer {
    let is_here = |id: &SlotId| id.shelf == shelf;
    let mut steps = steps
        .map(|step| (step.source().filter(is_here), step.destination().filter(|(id, _)| is_here(id))))
        .filter(|(source, destination)| source.is_some() || destination.is_some())
        .peekable();
    let (Answer::Entries(entries), Some(_)) = (&answer, steps.peek()) else { return answer };
    let mut entries: Vec<Entry> = entries.to_vec();
    let find = |entries: &[Entry], id: SlotId| entries.binary_search_by(|entry| id.number.cmp(&entry.number));
    for (source, destination) in steps {
        if let Some(Ok(at)) = source.map(|id| find(&entries, id)) {
            entries.remove(at);
        }
        match destination.map(|(id, entry)| (find(&entries, id), entry)) {
            Some((Ok(at), entry)) => entries[at] = entry,
            Some((Err(at), entry)) => entries.insert(at, entry),
            None => {}
        }
    }
    Answer::Entries(entries.into())
}

/// Follows a slot back through the steps, to the one that wrote it or to where it is now.
fn slot_after_steps<'a>(
    steps: impl DoubleEndedIterator<Item = &'a ShelfStep>,
    mut id: SlotId,
    ask: impl FnOnce(SlotId) -> Answer,
) -> Answer {
    let (mut new_name, mut written) = (None, None);
    for step in steps.rev() {
        let fills_it = step.destination().is_some_and(|(destination, _)| destination == id);
        match step {
            ShelfStep::Write { slot, .. } if fills_it => {
                written = Some(Answer::Slot(slot.clone()));
                break;
            }
            ShelfStep::Move { from, .. } if fills_it => id = *from,
            ShelfStep::Rename { id: renamed, name } if *renamed == id => new_name = new_name.or(Some(name)),
            _ if step.source() == Some(id) => return Answer::Nothing,
            _ => {}
        }
    }
    match (written.unwrap_or_else(|| ask(id)), new_name) {
        (Answer::Slot(slot), Some(name)) => Answer::Slot(slot.renamed(name)),
        (Answer::SlotInfo(info), Some(name)) => Answer::SlotInfo(info.renamed(name)),
        (answer, _) => answer,
    }
}

/// Answers as if `steps` had been done. `ask` answers as things are.
pub fn answer_after_steps<'a>(
    steps: impl DoubleEndedIterator<Item = &'a ShelfStep>,
    query: &Query,
    ask: impl FnOnce(&Query) -> Answer,
) -> Answer {
    match *query {
        Query::Shelf(shelf) => shelf_after_steps(steps, shelf, ask(query)),
        Query::Slot(id) => slot_after_steps(steps, id, |id| ask(&Query::Slot(id))),
        Query::SlotInfo(id) => match slot_after_steps(steps, id, |id| ask(&Query::SlotInfo(id))) {
            Answer::Slot(slot) => Answer::SlotInfo(slot.info),
            answer => answer,
        },
        _ => ask(query),
    }
}
