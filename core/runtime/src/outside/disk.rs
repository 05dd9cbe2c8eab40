//! Work that is done off the frame's thread, and word of how it went.

use std::{
    fs, io,
    panic::{AssertUnwindSafe, catch_unwind},
    path::{Path, PathBuf},
    sync::{Arc, Mutex, MutexGuard, PoisonError},
    thread::JoinHandle,
    time::{Duration, Instant},
};

use crossbeam_channel::Sender;

use super::Report;
use crate::files;

const NOTICE_TIME: Duration = Duration::from_secs(5);

pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

#[derive(Default)]
struct Posts {
    reports: Vec<Report>,
    notice: Option<(String, Instant)>,
}

/// Where any thread leaves word for the user.
#[derive(Clone, Default)]
pub struct Bulletin(Arc<Mutex<Posts>>);

impl Bulletin {
    pub fn post(&self, report: Report) {
        let mut posts = lock(&self.0);
        if let Report::Problem(text) | Report::News(text) = &report {
            // A mod that writes on every frame fails on every frame.
            if posts.notice.as_ref().is_some_and(|(last, at)| last == text && at.elapsed() < NOTICE_TIME) {
                return;
            }
            posts.notice = Some((text.clone(), Instant::now()));
        }
        posts.reports.push(report);
    }

    pub fn take_reports(&self) -> Vec<Report> {
        std::mem::take(&mut lock(&self.0).reports)
    }

    /// What the screen should show of it.
    pub fn notice(&self) -> Option<String> {
        let mut posts = lock(&self.0);
        posts.notice.take_if(|notice| notice.1.elapsed() >= NOTICE_TIME);
        posts.notice.as_ref().map(|notice| notice.0.clone())
    }
}

type Job = Box<dyn FnOnce() -> Result<(), String> + Send>;

/// A thread that does jobs in order, and posts their failures. It starts with the first.
pub struct Worker {
    bulletin: Bulletin,
    thread: Option<(Sender<Job>, JoinHandle<()>)>,
}

impl Worker {
    pub fn new(bulletin: &Bulletin) -> Self {
        Worker { bulletin: bulletin.clone(), thread: None }
    }

    pub fn run(&mut self, job: impl FnOnce() -> Result<(), String> + Send + 'static) {
        let (jobs, _) = self.thread.get_or_insert_with(|| {
            let (bulletin, (sender, jobs)) = (self.bulletin.clone(), crossbeam_channel::unbounded::<Job>());
            let outcome =
                |job| catch_unwind(AssertUnwindSafe(job)).unwrap_or(Err("a background job has failed".into()));
            let work = move || {
                jobs.into_iter()
                    .filter_map(|job| outcome(job).err())
                    .for_each(|cause| bulletin.post(Report::Problem(cause)))
            };
            (sender, std::thread::spawn(work))
        });
        jobs.send(Box::new(job)).ok();
    }

    /// Waits for its jobs.
    pub fn finish(&mut self) {
        if let Some((jobs, thread)) = self.thread.take() {
            drop(jobs);
            thread.join().ok();
        }
    }
}

/// A folder under the saves folder, if there is one.
#[derive(Clone)]
pub struct Folder {
    root: Option<Arc<Path>>,
    /// From the root, which is how the user is told of it.
    pub name: PathBuf,
}

impl Folder {
    pub fn root(path: Option<PathBuf>) -> Self {
        Folder { root: path.map(Arc::from), name: PathBuf::new() }
    }

    pub fn join(&self, name: impl AsRef<Path>) -> Folder {
        Folder { root: self.root.clone(), name: self.name.join(name) }
    }

    pub fn path(&self, file: &str) -> io::Result<PathBuf> {
        Ok(self
            .root
            .as_ref()
            .ok_or_else(|| io::Error::other("there is no folder for saves"))?
            .join(&self.name)
            .join(file))
    }

    pub fn failure(&self, verb: &str, file: &str, cause: impl std::fmt::Display) -> String {
        format!("cannot {verb} {}: {cause}", self.name.join(file).display())
    }

    /// The names of what is in it. A folder that is not there has nothing.
    pub fn list(&self) -> Vec<String> {
        let entries = self.path("").and_then(fs::read_dir).into_iter().flatten().flatten();
        entries.filter_map(|entry| entry.file_name().into_string().ok()).filter(|name| !name.starts_with('.')).collect()
    }

    pub fn read(&self, file: &str, limit: usize) -> Result<Option<Vec<u8>>, String> {
        match self.path(file).ok().map(|path| files::read_up_to(&path, limit)) {
            None => Ok(None),
            Some(Err(error)) if matches!(error.kind(), io::ErrorKind::NotFound | io::ErrorKind::NotADirectory) => {
                Ok(None)
            }
            Some(Err(error)) => Err(self.failure("read", file, error)),
            Some(Ok(bytes)) if bytes.len() > limit => {
                Err(self.failure("read", file, format!("it has over {limit} bytes")))
            }
            Some(Ok(bytes)) => Ok(Some(bytes)),
        }
    }

    pub fn write_with(&self, file: &str, write: impl FnOnce(&Path) -> io::Result<()>) -> Result<(), String> {
        let written = self
            .path(file)
            .and_then(|path| fs::create_dir_all(path.parent().unwrap_or(&path)).and_then(|()| write(&path)));
        written.map_err(|error| self.failure("write", file, error))
    }

    pub fn write(&self, file: &str, bytes: &[u8]) -> Result<(), String> {
        self.write_with(file, |path| files::write_atomically(path, bytes))
    }

    pub fn remove(&self, file: &str) -> Result<(), String> {
        match self.path(file).and_then(fs::remove_file) {
            Err(error) if error.kind() != io::ErrorKind::NotFound => Err(self.failure("remove", file, error)),
            _ => Ok(()),
        }
    }

    /// A name that no file in it has yet: `stem`, the local time, and `ending`.
    pub fn fresh_name(&self, stem: &str, ending: &str) -> String {
        let stem = format!("{} {}", file_name(stem), chrono::Local::now().format("%Y-%m-%d %H.%M.%S"));
        let names = (1..)
            .map(|count| if count == 1 { format!("{stem}.{ending}") } else { format!("{stem} ({count}).{ending}") });
        { names }.find(|name| !self.path(name).is_ok_and(|path| path.exists())).unwrap_or_default()
    }
}

/// `text` as a name that is safe on any system. Other text gives another name, but for the case of letters.
pub fn file_name(text: &str) -> String {
    let is_device = super::mod_files::is_device_name(text);
    let escaped = |(at, letter): (usize, char)| match letter {
        _ if at == 0 && is_device => format!("%{:02X}", letter as u32),
        ' ' if at > 0 && at + 1 < text.len() => letter.into(),
        '-' | '_' | '(' | ')' => letter.into(),
        _ if letter.is_alphanumeric() => letter.into(),
        _ => letter.to_string().bytes().map(|byte| format!("%{byte:02X}")).collect(),
    };
    if text.is_empty() { "%".into() } else { text.char_indices().map(escaped).collect() }
}
