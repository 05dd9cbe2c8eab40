//! How a voyage is timed: from its start, with a split at each fragment and the last at the treasure.

use nineisles_runtime::{run::Route, timer::RunRules};
use nineisles_voyage::{
    constants as game,
    mailbox::{Event, EventKind},
};

use crate::{categories::Category, voyages::Voyages};

/// The cartridge has set a new voyage up well within this.
const LEAD_IN_FRAMES: u64 = 300;

impl Voyages {
    fn event_now(&self, kind: EventKind) -> Option<Event> {
        self.events.borrow().iter().find(|event| event.kind == kind).copied()
    }
}

impl RunRules for Voyages {
    fn has_official_categories(&self) -> bool {
        true
    }

    fn is_official(&self, category: &str) -> bool {
        Category::named(category).is_some()
    }

    fn starts_now(&self, route: &Route) -> bool {
        let (Some(start), Some(record)) = (self.event_now(EventKind::VoyageStart), self.record()) else { return false };
        let is_rolled = start.detail & game::SEED_ROLLED != 0;
        let fits = |category: Category| category.admits(&record) && (category.seed.is_some() || is_rolled);
        route.categories().filter_map(|name| Category::named(name)).all(fits)
            && route.segments.len() == usize::from(game::ISLE_COUNT) + 1
    }

    fn splits_now(&self, segment: usize) -> bool {
        let is_timed_voyage = self.started_slot.get().is_none_or(|slot| self.slot() == Some(slot));
        let fragments = self.voyage().map(|voyage| usize::from(voyage.fragments));
        is_timed_voyage
            && if segment == usize::from(game::ISLE_COUNT) {
                self.event_now(EventKind::Victory).is_some()
            } else {
                self.event_now(EventKind::Fragment).is_some() && fragments == Some(segment + 1)
            }
    }

    fn lead_in_frames(&self) -> u64 {
        LEAD_IN_FRAMES
    }
}
