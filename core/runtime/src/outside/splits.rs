//! A LiveSplit `.lss` file for each category, with every attempt in its history.

use std::{
    collections::HashMap,
    sync::{Arc, Mutex},
};

use livesplit_core::{
    AtomicDateTime, Segment, Time, TimeSpan,
    run::{parser::livesplit::parse, saver::livesplit::save_run},
};
use nineisles_gameboy::FRAMES_PER_SECOND;

use super::{
    Answer,
    disk::{Folder, Worker, file_name, lock},
    protocol::Bests,
};
use crate::timer::{Run, seconds};

/// Ten thousand finished runs of ten segments take a quarter of it.
const MAX_FILE_SIZE: usize = 64 << 20;

type File = livesplit_core::Run;

fn time(frames: u32) -> Time {
    let span = Some(TimeSpan::from_seconds(seconds(frames)));
    Time::new().with_real_time(span).with_game_time(span)
}

fn frames(time: Time) -> Option<u32> {
    time.game_time.or(time.real_time).map(|span| (span.total_seconds() * FRAMES_PER_SECOND).round() as u32)
}

fn bests(file: &File) -> Arc<Bests> {
    let each = |time: fn(&Segment) -> Time| file.segments().iter().map(|segment| frames(time(segment))).collect();
    let (splits, segments) = (each(Segment::personal_best_split_time), each(Segment::best_segment_time));
    Arc::new(Bests { attempts: file.attempt_count(), splits, segments })
}

fn add_attempt(file: &mut File, run: &Run, started: Option<AtomicDateTime>) {
    let is_faster = |new: u32, old: Time| frames(old).is_none_or(|old| new < old);
    let is_best = run.is_finished() && is_faster(run.frames, file.segment(file.len() - 1).personal_best_split_time());
    file.start_next_run();
    file.add_attempt(
        if run.is_finished() { time(run.frames) } else { Time::new() },
        started,
        Some(AtomicDateTime::now()),
        None,
    );
    for ((segment, &split), &before) in
        file.segments_mut().iter_mut().zip(&run.splits).zip([&0].into_iter().chain(&run.splits))
    {
        segment.set_split_time(time(split));
        if is_faster(split - before, segment.best_segment_time()) {
            segment.set_best_segment_time(time(split - before));
        }
        if is_best {
            segment.set_personal_best_split_time(time(split));
        }
    }
    file.update_segment_history(run.splits.len());
}

#[derive(Clone)]
pub struct Splits {
    game: String,
    folder: Folder,
    /// By category, and whether they are the latest or those that the run began with. Nothing means not read yet.
    known: Arc<Mutex<HashMap<(String, bool), Answer>>>,
}

impl Splits {
    pub fn new(game: String, folder: Folder) -> Self {
        Splits { game, folder, known: Arc::default() }
    }

    fn name_of(category: &str) -> String {
        file_name(category) + ".lss"
    }

    /// The outer error is the disk's, and the inner one the file's.
    fn read(&self, category: &str) -> Result<Option<Result<File, String>>, String> {
        let name = Self::name_of(category);
        let parsed = |bytes: Vec<u8>| {
            let text =
                String::from_utf8(bytes).map_err(|_| self.folder.failure("read", &name, "it is not UTF-8 text"))?;
            parse(text.trim_start_matches('\u{FEFF}')).map_err(|cause| self.folder.failure("read", &name, cause))
        };
        Ok(self.folder.read(&name, MAX_FILE_SIZE)?.map(parsed))
    }

    /// Reads the file again, since it may have been edited in LiveSplit.
    pub fn refresh(&self, category: String, worker: &mut Worker) {
        let splits = self.clone();
        worker.run(move || {
            let bests = splits.read(&category)?.transpose()?.map(|file| bests(&file)).unwrap_or_default();
            lock(&splits.known)
                .extend([false, true].map(|is_latest| ((category.clone(), is_latest), Answer::Bests(bests.clone()))));
            Ok(())
        });
    }

    pub fn answer(&self, category: &str, is_latest: bool, worker: &mut Worker) -> Answer {
        let entry = (category.to_string(), is_latest);
        let known = lock(&self.known).get(&entry).cloned();
        known.unwrap_or_else(|| {
            lock(&self.known).insert(entry, Answer::Nothing);
            self.refresh(category.into(), worker);
            Answer::Nothing
        })
    }

    /// Moves a category's file to the trash.
    pub fn discard(&self, category: &str) -> Result<(), String> {
        let trash = self.folder.join("trash");
        if let Some(old) = self.folder.path(&Self::name_of(category)).ok().filter(|path| path.exists()) {
            trash.write_with(&trash.fresh_name(category, "lss"), |path| std::fs::rename(old, path))?;
        }
        lock(&self.known).retain(|entry, _| entry.0 != category);
        Ok(())
    }

    /// A file that cannot take the run goes to the trash, and the user is told.
    pub fn record(&self, category: &str, run: &Run, started: Option<AtomicDateTime>) -> Result<(), String> {
        let other_length = || {
            self.folder.failure("use", &Self::name_of(category), format!("the run has {} splits", run.segments.len()))
        };
        let old = self
            .read(category)?
            .map(|file| Some(file?).filter(|file| file.len() == run.segments.len()).ok_or_else(other_length));
        let (mut file, complaint) = match old {
            Some(Ok(file)) => (file, None),
            unusable => {
                self.discard(category)?;
                let mut file = File::new();
                file.set_game_name(self.game.as_str());
                file.set_category_name(category);
                run.segments.iter().for_each(|name| file.push_segment(Segment::new(name.as_str())));
                (file, unusable.and_then(Result::err))
            }
        };
        add_attempt(&mut file, run, started);
        let mut text = String::new();
        save_run(&file, &mut text).map_err(|cause| cause.to_string())?;
        self.folder.write(&Self::name_of(category), text.as_bytes())?;
        lock(&self.known).insert((category.into(), true), Answer::Bests(bests(&file)));
        complaint.map_or(Ok(()), |cause| Err(format!("{cause}. It is in the trash, and a new file has been begun")))
    }
}
