//! What the host needs of an operating system.

use std::{
    io,
    path::Path,
    sync::{Mutex, MutexGuard, PoisonError},
    time::{Duration, SystemTime},
};

/// What a write does where there is a file already.
#[derive(Clone, Copy, PartialEq)]
pub enum Existing {
    Replace,
    /// It fails with [`io::ErrorKind::AlreadyExists`].
    Refuse,
}

pub struct Metadata {
    pub is_file: bool,
    pub is_folder: bool,
    pub size: u64,
    /// A folder is modified when a file comes into it or leaves.
    pub modified: SystemTime,
}

pub type Job = Box<dyn FnOnce() + Send>;

/// Does jobs in order, away from the frame.
pub trait Worker: Send {
    fn run(&mut self, job: Job);
    /// How many jobs are waiting.
    fn backlog(&self) -> usize;
    /// Waits until all jobs are done.
    fn finish(&mut self);
}

pub trait System: Send + Sync {
    /// Reads up to one byte more than `limit`.
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>>;
    /// Writes the whole file or none of it, and makes the folders that it needs.
    fn write(&self, path: &Path, bytes: &[u8], existing: Existing) -> io::Result<()>;
    /// Refuses to replace a file, and makes the folders that it needs.
    fn rename(&self, from: &Path, to: &Path) -> io::Result<()>;
    fn remove(&self, path: &Path) -> io::Result<()>;
    /// The names of what is in a folder.
    fn list(&self, folder: &Path) -> io::Result<Vec<String>>;
    /// Does not follow a link.
    fn metadata(&self, path: &Path) -> io::Result<Metadata>;

    fn unix_time(&self) -> i64;
    /// The seconds by which local time was ahead of UTC at a Unix time.
    fn utc_offset(&self, unix_time: i64) -> i64;
    /// The time since some moment, which never goes back.
    fn uptime(&self) -> Duration;

    fn worker(&self) -> Box<dyn Worker>;
    /// Whether time passes by itself, so that a thread can notice that frames have stopped.
    fn runs_in_real_time(&self) -> bool;
}

/// A job that has panicked leaves nothing half changed that matters more than going on does.
pub fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
