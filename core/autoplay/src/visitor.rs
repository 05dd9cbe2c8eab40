//! The pages that are met at sea: a landmark's scene, an offer of relics, and the chart.

use std::hash::{DefaultHasher, Hash, Hasher};

use nineisles_gameboy::Buttons;
use nineisles_voyage::{
    constants as game,
    helm::{Console, Unanswered},
    kinds::{LandmarkKind, Relic},
};

use crate::Bot;

/// Two minutes.
const MAX_SCENE_FRAMES: usize = 7200;
/// The answers of a question that has one opened by cargo, crew, standing or a relic. That one is the third.
const OPENED_QUESTION: u8 = 4;
/// A moment to take in a page.
const READING_FRAMES: usize = 60;

impl<C: Console> Bot<'_, C> {
    /// Plays the scene that is on the screen. It gives the first answer, or one that has been opened to it.
    pub fn play_scene(&mut self) -> Result<(), Unanswered> {
        let kind = LandmarkKind::from_code(self.helm.byte("wSiteLandmark"));
        self.landmarks_met.extend(kind.filter(|kind| !self.landmarks_met.contains(kind)));
        for frame in 0..MAX_SCENE_FRAMES {
            if self.helm.byte("wMode") != game::MODE_LANDMARK {
                break;
            } else if self.helm.byte("wIsAwaitingChoice") != 0 {
                self.helm.hold(Buttons::NONE, 2);
                if self.helm.byte("wMenuChoices") == OPENED_QUESTION {
                    (0..2).for_each(|_| self.helm.tap(Buttons::DOWN));
                }
                self.helm.tap(Buttons::A);
            } else {
                let is_turning = self.helm.byte("wIsAwaitingButton") != 0 && frame % 4 < 2;
                self.helm.hold(if is_turning { Buttons::B } else { Buttons::NONE }, 1);
            }
        }
        self.helm.await_mode(game::MODE_SEA, "sea")
    }

    /// The bot does not know which relics are best. Like players, each seed's captain has a taste of its own.
    fn liking(&self, relic: Relic) -> u64 {
        let mut hasher = DefaultHasher::new();
        (self.seed.0, relic.code()).hash(&mut hasher);
        hasher.finish()
    }

    fn pick(&mut self, item: usize) {
        (0..item).for_each(|_| self.helm.tap(Buttons::DOWN));
        self.helm.tap(Buttons::A);
    }

    /// Takes the one that it likes best of those on the page, unless it likes all its own better.
    pub fn choose_relic(&mut self) -> Result<(), Unanswered> {
        self.helm.hold(Buttons::NONE, READING_FRAMES);
        let codes: [u8; game::MOST_OFFERED as usize] = self.helm.bytes("wOfferedRelics");
        let offered: Vec<Relic> =
            codes[..self.helm.byte("wOfferedCount").into()].iter().filter_map(|&code| Relic::from_code(code)).collect();
        self.relics_offered.extend(&offered);
        let aboard = self.helm.voyage().relics;
        let best = (0..offered.len()).max_by_key(|&item| self.liking(offered[item])).unwrap_or(0);
        let worst = (0..aboard.len()).min_by_key(|&berth| self.liking(aboard[berth]));
        match worst.filter(|_| aboard.len() == usize::from(game::RELIC_BERTHS)) {
            Some(berth) if self.liking(aboard[berth]) > self.liking(offered[best]) => self.pick(offered.len()),
            Some(berth) => {
                self.pick(best);
                self.helm.await_input();
                self.pick(berth);
            }
            None => self.pick(best),
        }
        self.helm.await_mode(game::MODE_SEA, "sea")
    }

    /// Opens the chart, turns it to the clues of `isle`, and looks at them.
    pub(crate) fn study_chart(&mut self, isle: u8) -> Result<(), Unanswered> {
        self.helm.tap(Buttons::START);
        self.helm.await_input();
        if self.helm.byte("wMode") != game::MODE_CHART {
            return Ok(());
        }
        for _ in 0..game::ISLE_COUNT {
            if self.helm.byte("wSoughtIsle") != isle {
                self.helm.tap(Buttons::SELECT);
            }
        }
        self.helm.hold(Buttons::NONE, READING_FRAMES);
        self.helm.tap(Buttons::B);
        self.helm.await_mode(game::MODE_SEA, "sea")
    }
}
