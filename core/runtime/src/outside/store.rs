//! Answers queries and carries out effects for real: with files, threads, sockets and the clock.

use std::sync::Arc;

use livesplit_core::AtomicDateTime;

use super::{
    Answer, Change, Effect, Places, Preferences, Query, Report,
    disk::{Bulletin, Folder, Worker, file_name},
    exports::Exports,
    livesplit::LiveSplit,
    mod_files::ModFiles,
    shelves::Shelves,
    sources::Sources,
    splits::Splits,
};
use crate::{files, replay::Replay, timer::Run};

const PREFERENCES_FILE: &str = "menu.json";
const PREFERENCES_VERSION: u32 = 1;
const MAX_PREFERENCES_SIZE: usize = 1 << 20;
const MAX_BATTERY_SIZE: usize = 1 << 20;
/// In each of the folders that mods can add to.
const MAX_FILES: usize = 10_000;
const UNFINISHED_REPLAYS_KEPT: usize = 20;

pub struct Store {
    pub bulletin: Bulletin,
    game: String,
    root: Folder,
    /// It stays unread, and unwritten, if its file is damaged.
    preferences: Preferences,
    can_write_preferences: bool,
    sources: Sources,
    mod_files: ModFiles,
    shelves: Shelves,
    splits: Splits,
    exports: Exports,
    livesplit: LiveSplit,
    disk: Worker,
    /// Splits and replays take long to write, and must not hold up a slot.
    archivist: Worker,
    run_started: Option<AtomicDateTime>,
}

fn read_preferences(root: &Folder) -> Result<Preferences, String> {
    let Some(bytes) = root.read(PREFERENCES_FILE, MAX_PREFERENCES_SIZE)? else { return Ok(Preferences::default()) };
    let parsed = serde_json::from_str(String::from_utf8_lossy(&bytes).trim_start_matches('\u{FEFF}'));
    parsed.map_err(|cause| root.failure("read", PREFERENCES_FILE, cause))
}

fn has_room(folder: &Folder, name: &str) -> Result<(), String> {
    (folder.list().len() < MAX_FILES)
        .then_some(())
        .ok_or_else(|| folder.failure("write", name, format!("the folder has {MAX_FILES} files")))
}

fn write_replay(folder: &Folder, run: &Run, replay: &Replay) -> Result<(), String> {
    let folder = if run.is_finished() { folder.clone() } else { folder.join("unfinished") };
    let name = folder.fresh_name(&run.category, "replay");
    has_room(&folder, &name)?;
    folder.write(&name, &replay.to_file())?;
    let mut names = if run.is_finished() { vec![] } else { folder.list() };
    names.retain(|name| name.ends_with(".replay"));
    names.sort_by_cached_key(|name| folder.path(name).and_then(|path| path.metadata()?.modified()).ok());
    names.iter().rev().skip(UNFINISHED_REPLAYS_KEPT).try_for_each(|name| folder.remove(name))
}

impl Store {
    pub fn new(places: Places, game: String) -> Self {
        let (root, bulletin) = (Folder::root(places.saves_folder.clone()), Bulletin::default());
        let preferences = read_preferences(&root).map_err(|cause| bulletin.post(Report::Problem(cause)));
        let of_game = |kind: &str| root.join(kind).join(file_name(&game));
        Store {
            can_write_preferences: preferences.is_ok(),
            preferences: preferences.unwrap_or_default(),
            sources: Sources::new(places),
            mod_files: ModFiles::new(root.join("mods")),
            shelves: Shelves::new(of_game("slots")),
            splits: Splits::new(game.clone(), of_game("splits")),
            exports: Exports::new(root.join("charts"), &bulletin),
            livesplit: LiveSplit::new(&bulletin),
            disk: Worker::new(&bulletin),
            archivist: Worker::new(&bulletin),
            run_started: None,
            bulletin,
            game,
            root,
        }
    }

    pub fn answer(&mut self, query: &Query) -> Answer {
        let bytes = |read: Result<Option<Arc<Vec<u8>>>, String>| {
            read.map_or_else(Answer::Failure, |bytes| bytes.map_or(Answer::Nothing, Answer::Bytes))
        };
        match query {
            Query::Notice => self.bulletin.notice().map_or(Answer::Nothing, Answer::Text),
            Query::Time => Answer::Time(chrono::Utc::now().timestamp()),
            Query::Mods => Answer::Mods(self.sources.list(&self.preferences, &self.bulletin).into()),
            Query::Source(file) => bytes(self.sources.read(file).map(|source| source.map(Arc::new))),
            Query::Preferences => Answer::Preferences(self.preferences.clone()),
            Query::File(file) => bytes(self.mod_files.read(file)),
            Query::Files(owner) => self.mod_files.names(owner),
            Query::Shelf(_) | Query::SlotInfo(_) | Query::Slot(_) => self.shelves.answer(query),
            Query::Batteries => {
                let mut names = self.root.join("batteries").list();
                names.retain(|name| [".sav", ".srm"].iter().any(|ending| name.to_lowercase().ends_with(ending)));
                names.sort();
                Answer::Names(names)
            }
            Query::Battery(name) => {
                bytes(self.root.join("batteries").read(name, MAX_BATTERY_SIZE).map(|file| file.map(Arc::new)))
            }
            Query::Bests { category, is_latest } => self.splits.answer(category, *is_latest, &mut self.archivist),
            Query::Export => self.exports.answer(),
            Query::Conditions { .. } => Answer::Nothing,
        }
    }

    pub fn carry_out(&mut self, effect: Effect) {
        if let Err(cause) = self.begin(effect) {
            self.bulletin.post(Report::Problem(cause));
        }
    }

    fn begin(&mut self, effect: Effect) -> Result<(), String> {
        let (root, bulletin) = (self.root.clone(), self.bulletin.clone());
        match effect {
            Effect::Print(line) => bulletin.post(Report::Printed(line)),
            Effect::ModFailed(cause) => bulletin.post(Report::ModFailed(cause)),
            Effect::CaptainFailed(cause) => return Err(cause),
            Effect::Preferences(preferences) => {
                self.preferences = Preferences { version: PREFERENCES_VERSION, ..preferences };
                self.can_write_preferences.then_some(()).ok_or_else(|| {
                    root.failure("write", PREFERENCES_FILE, "it could not be read; mend or remove it")
                })?;
                let text = serde_json::to_string_pretty(&self.preferences).map_err(|cause| cause.to_string())?;
                self.disk.run(move || root.write(PREFERENCES_FILE, text.as_bytes()));
            }
            Effect::File(file, change) => self.mod_files.change(file, &change, &mut self.disk)?,
            Effect::Screenshot(file, picture) => {
                let png = files::encode_screenshot(&picture).map_err(|cause| cause.to_string())?;
                self.mod_files.change(file, &Change::Replace(png.into()), &mut self.disk)?;
            }
            Effect::Slot { id, slot, is_renaming } => self.shelves.change(id, slot, is_renaming, &mut self.disk)?,
            Effect::ExportBattery(bytes) => {
                let (folder, game) = (root.join("batteries"), self.game.clone());
                self.disk.run(move || {
                    let name = folder.fresh_name(&game, "sav");
                    has_room(&folder, &name).and_then(|()| folder.write(&name, &bytes))?;
                    bulletin.post(Report::News(format!("Wrote {}", folder.name.join(name).display())));
                    Ok(())
                });
            }
            Effect::ExportChart(commission, scale) => self.exports.start(commission, scale, bulletin)?,
            Effect::RunStarted { category } => {
                self.run_started = Some(AtomicDateTime::now());
                self.splits.refresh(category, &mut self.archivist);
                self.livesplit.start(&self.preferences);
            }
            Effect::RunSplit { frames } => self.livesplit.split(&self.preferences, frames),
            Effect::RunEnded(run, replay) => self.end_run(run, replay),
            Effect::ClearBests(category) => {
                let splits = self.splits.clone();
                self.archivist.run(move || splits.discard(&category));
            }
        }
        Ok(())
    }

    fn end_run(&mut self, run: Run, replay: Option<Box<Replay>>) {
        if !run.is_finished() {
            self.livesplit.reset(&self.preferences);
        }
        let (run, started) = (Arc::new(run), self.run_started.take());
        let categories = [&run.category].into_iter().chain(run.also.iter().filter(|_| run.is_finished()));
        for category in categories.filter(|_| run.conditions.practice.is_none()) {
            let (splits, run, category) = (self.splits.clone(), run.clone(), category.clone());
            self.archivist.run(move || splits.record(&category, &run, started));
        }
        if let Some(replay) = replay {
            let folder = self.root.join("replays").join(file_name(&self.game));
            self.archivist.run(move || write_replay(&folder, &run, &replay));
        }
    }

    pub fn finish(&mut self) {
        let workers = [&mut self.disk, &mut self.archivist, &mut self.exports.worker, &mut self.livesplit.worker];
        workers.into_iter().for_each(Worker::finish);
    }
}
