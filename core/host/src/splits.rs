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
use nineisles_runtime::{
    host::Answer,
    run::{Bests, Edition, OLD_RULES, Run, RunTime, seconds},
};

use crate::{
    folder::{Folder, file_name},
    notices::Background,
    system::lock,
};

/// Ten thousand finished runs of ten segments take a quarter of this.
const MAX_FILE_SIZE: usize = 64 << 20;
/// The most files in a game's folder, and in its trash.
const MAX_FILES: usize = 10_000;
/// The most categories whose records are kept in memory.
const MAX_KNOWN: usize = 1000;

type File = livesplit_core::Run;

fn time_of(time: RunTime) -> Time {
    let span = |frames| Some(TimeSpan::from_seconds(seconds(frames)));
    Time::new().with_real_time(span(time.real)).with_game_time(span(time.game))
}

fn frames_of(time: Time) -> Option<u32> {
    time.game_time.or(time.real_time).map(|span| (span.total_seconds() * FRAMES_PER_SECOND).round() as u32)
}

fn bests_of(file: &File) -> Answer {
    let each = |time: fn(&Segment) -> Time| file.segments().iter().map(|segment| frames_of(time(segment))).collect();
    let (splits, segments) = (each(Segment::personal_best_split_time), each(Segment::best_segment_time));
    Answer::Bests(Arc::new(Bests { attempts: file.attempt_count(), splits, segments }))
}

fn text_of(file: &File) -> Result<String, String> {
    let mut text = String::new();
    save_run(file, &mut text).map_err(|cause| cause.to_string())?;
    Ok(text)
}

fn add_attempt(file: &mut File, run: &Run, started: Option<AtomicDateTime>) {
    let is_faster = |new: RunTime, old: Time| frames_of(old).is_none_or(|old| new.game < old);
    let is_best = run.is_finished() && is_faster(run.time, file.segment(file.len() - 1).personal_best_split_time());
    file.start_next_run();
    let result = if run.is_finished() { time_of(run.time) } else { Time::new() };
    file.add_attempt(result, started, Some(AtomicDateTime::now()), None);

    let starts = [Some(RunTime::default())].into_iter().chain(run.splits.iter().copied());
    for ((segment, &end), start) in file.segments_mut().iter_mut().zip(&run.splits).zip(starts) {
        segment.set_split_time(end.map(time_of).unwrap_or_default());
        if is_best {
            segment.set_personal_best_split_time(segment.split_time());
        }
        // Beside a split that was skipped, a segment's own time is not known.
        let length =
            start.zip(end).map(|(start, end)| RunTime { game: end.game - start.game, real: end.real - start.real });
        if let Some(length) = length.filter(|&length| is_faster(length, segment.best_segment_time())) {
            segment.set_best_segment_time(time_of(length));
        }
    }
    file.update_segment_history(run.splits.len());
}

#[derive(Clone)]
pub struct Splits {
    game: String,
    folder: Folder,
    pub edition: Option<Edition>,
    /// The records by category, and by whether they are the latest or those that the run began with.
    known: Arc<Mutex<HashMap<(String, bool), Answer>>>,
}

fn name_of(category: &str) -> String {
    file_name(category) + ".lss"
}

impl Splits {
    pub fn new(game: String, folder: Folder) -> Self {
        Splits { game, folder, edition: None, known: Arc::default() }
    }

    /// The outer error is the disk's, and the inner one the file's.
    fn read_as_it_is(&self, category: &str) -> Result<Option<Result<File, String>>, String> {
        let name = name_of(category);
        let parsed = |bytes: Vec<u8>| {
            let text =
                String::from_utf8(bytes).map_err(|_| self.folder.failure("read", &name, "it is not UTF-8 text"))?;
            parse(text.trim_start_matches('\u{FEFF}')).map_err(|cause| self.folder.failure("read", &name, cause))
        };
        Ok(self.folder.read(&name, MAX_FILE_SIZE)?.map(parsed))
    }

    /// What the category's name ends with in a file that has its bests under today's rules, if those have changed.
    fn mark_of(&self, category: &str) -> Option<String> {
        self.edition.filter(|edition| (edition.governs)(category)).map(|edition| format!(" ({})", edition.name))
    }

    /// Moves bests from before the rules changed to a category that says so. The copy is whole before the file goes, so
    /// after a failure or a crash it is only done again.
    fn retire(&self, category: &str, mut file: File) -> Result<(), String> {
        let old_category = format!("{category}{OLD_RULES}");
        file.set_category_name(old_category.as_str());
        let (name, text) = (name_of(&old_category), text_of(&file)?);
        match self.folder.read(&name, MAX_FILE_SIZE)? {
            None => self.folder.write(&name, text.as_bytes())?,
            Some(copy) if copy == text.as_bytes() => {}
            // An earlier release has been played since the last move.
            Some(_) => _ = self.folder.add(&file_name(&old_category), "lss", text.as_bytes())?,
        }
        self.folder.remove(&name_of(category))
    }

    /// The same as [`Self::read_as_it_is`], but it never gives bests of the old rules as today's.
    fn read(&self, category: &str) -> Result<Option<Result<File, String>>, String> {
        if let Some(current) = category.strip_suffix(OLD_RULES).filter(|current| self.mark_of(current).is_some()) {
            self.read(current)?;
        }
        match (self.read_as_it_is(category)?, self.mark_of(category)) {
            (Some(Ok(file)), Some(mark)) if !file.category_name().contains(&mark) => {
                self.retire(category, file).map(|()| None)
            }
            (file, _) => Ok(file),
        }
    }

    /// Reads the file again, since it may have been edited in LiveSplit.
    pub fn refresh(&self, category: String, background: &mut Background) {
        let splits = self.clone();
        background.run(move || {
            let bests =
                splits.read(&category)?.transpose()?.map_or(Answer::Bests(Arc::default()), |file| bests_of(&file));
            lock(&splits.known).extend([false, true].map(|is_latest| ((category.clone(), is_latest), bests.clone())));
            Ok(())
        });
    }

    /// The answer is nothing until the file has been read in the background.
    pub fn answer(&self, category: &str, is_latest: bool, background: &mut Background) -> Answer {
        let (key, mut known) = ((category.to_string(), is_latest), lock(&self.known));
        if let Some(answer) = known.get(&key) {
            return answer.clone();
        } else if background.backlog() < MAX_KNOWN {
            if known.len() > 2 * MAX_KNOWN {
                known.clear();
            }
            known.insert(key, Answer::Nothing);
            drop(known);
            self.refresh(category.into(), background);
        }
        Answer::Nothing
    }

    /// Moves a category's file to the trash.
    pub fn discard(&self, category: &str) -> Result<(), String> {
        if self.mark_of(category).is_some() {
            self.read(category)?;
        }
        if self.folder.metadata(&name_of(category)).is_some() {
            let trash = self.folder.join("trash");
            trash.check_room(MAX_FILES)?;
            trash.take_from(&self.folder, &name_of(category), &file_name(category), "lss")?;
        }
        lock(&self.known).retain(|(known, _), _| known != category);
        Ok(())
    }

    fn new_file(&self, category: &str, run: &Run) -> File {
        let mut file = File::new();
        file.set_game_name(self.game.as_str());
        file.set_category_name(format!("{category}{}", self.mark_of(category).unwrap_or_default()));
        for name in &run.route.segments {
            file.push_segment(Segment::new(name.as_str()));
        }
        file
    }

    /// A file that cannot take the run goes to the trash, and the user is told.
    pub fn record(&self, category: &str, run: &Run, started: Option<AtomicDateTime>) -> Result<(), String> {
        let segments = run.route.segments.len();
        let (mut file, complaint) = match self.read(category)? {
            Some(Ok(file)) if file.len() == segments => (file, None),
            None => self.folder.check_room(MAX_FILES).map(|()| (self.new_file(category, run), None))?,
            Some(unusable) => {
                self.discard(category)?;
                let other_length =
                    || self.folder.failure("use", &name_of(category), format!("the run has {segments} splits"));
                (self.new_file(category, run), Some(unusable.err().unwrap_or_else(other_length)))
            }
        };
        add_attempt(&mut file, run, started);
        self.folder.write(&name_of(category), text_of(&file)?.as_bytes())?;
        lock(&self.known).insert((category.into(), true), bests_of(&file));
        complaint.map_or(Ok(()), |cause| Err(format!("{cause}. It is in the trash, and a new file has been begun")))
    }
}
