//! The disk and the clock that all processes share.

use std::{
    collections::BTreeMap,
    io::{self, ErrorKind},
    sync::Arc,
    time::Duration,
};

/// The true Unix time at an uptime of zero.
const EPOCH: i64 = 1_800_000_000;

#[derive(Clone)]
pub struct File {
    /// Counts the disk's changes up to the one that wrote this file. It stays when the file is moved.
    pub id: u64,
    pub bytes: Arc<[u8]>,
}

#[derive(Clone, Copy, Default)]
pub struct Writer {
    pub process: usize,
    /// It was in a frame that has been rolled back.
    pub is_speculative: bool,
}

#[derive(Clone)]
pub enum Change {
    Write { path: String, file: File, old: Option<File>, writer: Writer },
    Move { from: String, to: String, file: File },
    Remove { path: String, file: File },
    FailedWrite,
}

#[derive(Clone, Default)]
pub struct Computer {
    files: BTreeMap<String, File>,
    /// The count of changes when each folder last gained or lost a file.
    folder_stamps: BTreeMap<String, u64>,
    change_count: u64,
    /// The changes that the model has yet to see.
    pub journal: Vec<Change>,
    /// How many more files fit, if the disk is nearly full.
    pub room: Option<usize>,
    pub failed_writes: usize,
    pub uptime: Duration,
    /// The seconds by which the system's clock is wrong.
    pub clock_error: i64,
}

impl Computer {
    pub fn unix_time(&self) -> i64 {
        EPOCH + self.uptime.as_secs() as i64 + self.clock_error
    }

    pub fn file(&self, path: &str) -> Option<&File> {
        self.files.get(path)
    }

    /// All files below `folder`, by their paths from it.
    pub fn files_in(&self, folder: &str) -> impl Iterator<Item = (&str, &File)> {
        let prefix = format!("{folder}/");
        self.files.range(prefix.clone()..).map_while(move |(path, file)| Some((path.strip_prefix(&prefix)?, file)))
    }

    pub fn folder_stamp(&self, folder: &str) -> Option<u64> {
        self.folder_stamps.get(folder).copied()
    }

    fn touch(&mut self, path: &str) {
        self.change_count += 1;
        for (end, _) in path.match_indices('/') {
            self.folder_stamps.entry(path[..end].into()).or_default();
        }
        self.folder_stamps.insert(path.rsplit_once('/').unwrap_or_default().0.into(), self.change_count);
    }

    pub fn write(&mut self, path: &str, bytes: &[u8], writer: Writer) -> io::Result<()> {
        if self.room == Some(0) {
            self.failed_writes += 1;
            self.journal.push(Change::FailedWrite);
            return Err(ErrorKind::StorageFull.into());
        }
        self.room = self.room.map(|room| room - 1);
        self.touch(path);
        let file = File { id: self.change_count, bytes: bytes.into() };
        let old = self.files.insert(path.into(), file.clone());
        self.journal.push(Change::Write { path: path.into(), file, old, writer });
        Ok(())
    }

    pub fn rename(&mut self, from: &str, to: &str) -> io::Result<()> {
        if self.files.contains_key(to) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        let file = self.files.remove(from).ok_or(ErrorKind::NotFound)?;
        self.touch(from);
        self.touch(to);
        self.files.insert(to.into(), file.clone());
        self.journal.push(Change::Move { from: from.into(), to: to.into(), file });
        Ok(())
    }

    pub fn remove(&mut self, path: &str) -> io::Result<()> {
        let file = self.files.remove(path).ok_or(ErrorKind::NotFound)?;
        self.touch(path);
        self.journal.push(Change::Remove { path: path.into(), file });
        Ok(())
    }
}
