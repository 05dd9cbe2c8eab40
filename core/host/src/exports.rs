//! Makes the files that a game's profile exports, in the background and one at a time.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicUsize, Ordering},
};

use nineisles_runtime::{
    Report,
    host::{Answer, Export},
};

use crate::{
    folder::{Folder, file_name},
    notices::{Background, Notices},
    system::lock,
};

/// A mod that exports on every frame would fill the disk.
const MAX_FILES: usize = 1000;
/// The share of the work that the maker counts, in percent. Encoding and writing are the rest.
const COUNTED_SHARE: usize = 90;

pub struct Exports {
    pub background: Background,
    root: Folder,
    notices: Notices,
    /// The steps that are done, and how many there are.
    progress: (Arc<AtomicUsize>, usize),
    /// How the last export came out, or nothing while one is being made.
    outcome: Arc<Mutex<Option<Answer>>>,
}

/// Returns where the file is, from the saves folder.
fn make(root: &Folder, export: Export, progress: &AtomicUsize) -> Result<String, String> {
    let folder = root.join(export.folder);
    folder.check_room(MAX_FILES)?;
    // One core is left to the game. The pool is our own, because its threads must be gone before the library is.
    let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    let bytes = pool.build_scoped(|thread| thread.run(), |pool| pool.install(|| (export.contents.0)(progress)));
    let name = folder.add(&file_name(&export.stem), export.ending, &bytes.map_err(|cause| cause.to_string())?)?;
    Ok(folder.describe(&name))
}

impl Exports {
    pub fn new(root: Folder, notices: Notices) -> Self {
        let outcome = Arc::new(Mutex::new(Some(Answer::Nothing)));
        Exports { background: notices.background(), root, notices, progress: (Arc::default(), 1), outcome }
    }

    pub fn answer(&self) -> Answer {
        let (done, steps) = (self.progress.0.load(Ordering::Relaxed), self.progress.1);
        lock(&self.outcome).clone().unwrap_or(Answer::Percent((done * COUNTED_SHARE / steps) as u8))
    }

    pub fn start(&mut self, export: Export) -> Result<(), String> {
        lock(&self.outcome).take().ok_or("an export is already being made")?;
        self.progress = (Arc::default(), export.steps.max(1));
        let (root, notices) = (self.root.clone(), self.notices.clone());
        let (progress, outcome) = (self.progress.0.clone(), self.outcome.clone());
        self.background.run(move || {
            let result = make(&root, export, &progress);
            *lock(&outcome) = Some(result.clone().map_or_else(Answer::Failure, Answer::Text));
            result.map(|name| notices.post(Report::News(format!("Wrote {name}"))))
        });
        Ok(())
    }
}
