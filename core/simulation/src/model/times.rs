//! Knows which runs were clean and how long they took, and judges the splits files and replays by that.

use livesplit_core::{Time, run::parser::livesplit::parse};
use nineisles_gameboy::{Config, FRAMES_PER_SECOND};
use nineisles_pirate::{choose_profile, is_bundled};
use nineisles_runtime::replay::{Verifier, read_replay};

use crate::{cartridge::Cartridge, system::Change};

/// A run that has been clean so far.
#[derive(Clone, Debug, Default)]
pub struct RunModel {
    /// The frames that the machine has run since the start, but for those in which the time was paused.
    pub time: u32,
    pub is_paused: bool,
    pub splits: Vec<u32>,
}

#[derive(Clone, Default)]
pub struct Times {
    pub clean_starts: usize,
    /// The number and the length of each segment that was run clean.
    pub segments: Vec<(usize, u32)>,
    /// The splits of each clean run that was finished.
    pub finished: Vec<Vec<u32>>,
    /// How many of those a crash, a full disk or another window may have kept from the disk.
    pub excused: usize,
    /// How many finished attempts the splits file has, and how many such replays there are.
    recorded: usize,
    replays: usize,
    pub replays_verified: usize,
}

fn frames_of(time: Time) -> Option<u32> {
    time.game_time.map(|span| (span.total_seconds() * FRAMES_PER_SECOND).round() as u32)
}

impl Times {
    fn check_splits_file(&mut self, bytes: &[u8]) {
        let file = parse(str::from_utf8(bytes).expect("it is text")).expect("the splits file can be read");
        assert!(file.attempt_count() as usize <= self.clean_starts, "the splits file counts too many attempts");
        let mut unrecorded: Vec<u32> = self.finished.iter().filter_map(|splits| splits.last().copied()).collect();
        let results: Vec<u32> = file.attempt_history().iter().filter_map(|it| frames_of(it.time())).collect();
        for result in &results {
            let at = unrecorded.iter().position(|time| time == result);
            unrecorded.swap_remove(at.unwrap_or_else(|| panic!("no clean run took the {result} frames of an attempt")));
        }
        self.recorded = results.len();

        let best: Vec<u32> = file.segments().iter().filter_map(|it| frames_of(it.personal_best_split_time())).collect();
        assert!(best.is_empty() || self.finished.contains(&best), "no clean run had the best splits {best:?}");
        assert_eq!(best.last(), results.iter().min(), "the best is not the fastest attempt");
        for (index, segment) in file.segments().iter().enumerate() {
            if let Some(length) = frames_of(segment.best_segment_time()) {
                assert!(
                    self.segments.contains(&(index, length)),
                    "no clean run had segment {index} in {length} frames"
                );
            }
        }
    }

    fn check_replay(&mut self, cartridge: Cartridge, path: &str, bytes: &[u8]) {
        let (rom, cpu_clock) = (Some(cartridge.rom()), || None);
        let verifier =
            Verifier { config: Config::default(), choose_profile, cpu_clock, is_bundled, rom, boot_rom: None };
        let verified = read_replay(bytes).and_then(|replay| verifier.verify(replay, |_| ()));
        let (_, verdict) = verified.unwrap_or_else(|cause| panic!("{path} does not verify: {cause}"));
        let splits: Vec<u32> = verdict.splits.iter().filter_map(|(_, time)| time.map(|time| time.game)).collect();
        assert_eq!(verdict.is_finished, !path.contains("/unfinished/"), "{path} is played to another end");
        if verdict.is_finished {
            assert_eq!(verdict.practice.is_some(), path.contains("/practice/"), "{path} gets another verdict");
            assert!(verdict.practice.is_some() || self.finished.contains(&splits), "{path} shows a run that never was");
        }
        self.replays_verified += 1;
    }

    /// Call this when nothing is on its way to the disk.
    pub fn check_all_are_recorded(&self) {
        let (most, least) = (self.finished.len(), self.finished.len().saturating_sub(self.excused));
        assert!((least..=most).contains(&self.recorded), "{} of {most} clean runs are recorded", self.recorded);
        assert!((least..=most).contains(&self.replays), "{most} clean runs have {} replays", self.replays);
    }

    pub fn follow(&mut self, cartridge: Cartridge, change: &Change) {
        let Change::Write { path, file, .. } = change else { return };
        if path.ends_with(".lss") {
            self.check_splits_file(&file.bytes);
        } else if path.ends_with(".replay") {
            let is_unfinished = path.contains("/unfinished/");
            self.replays += usize::from(!is_unfinished && !path.contains("/practice/"));
            // Most replays are of unfinished runs, and playing one costs as much as a sitting.
            if !is_unfinished || file.id.is_multiple_of(4) {
                self.check_replay(cartridge, path, &file.bytes);
            }
        }
    }
}
