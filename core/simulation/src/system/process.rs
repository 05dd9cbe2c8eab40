//! One running game's view of the computer. Its background jobs run only when the scenario lets them.

use std::{
    collections::VecDeque,
    io::{self, ErrorKind},
    path::Path,
    sync::{Arc, Mutex, MutexGuard},
    time::{Duration, SystemTime},
};

use nineisles_host::{Existing, Job, Metadata, System, Worker};

use super::computer::{Computer, Writer};
use crate::dice::Dice;

#[derive(Default)]
struct State {
    id: usize,
    /// The waiting jobs of each worker.
    queues: Vec<VecDeque<Job>>,
    /// How many more changes reach the disk, if the process is crashing.
    changes_left: Option<usize>,
    is_speculating: bool,
    is_in_job: bool,
}

#[derive(Clone)]
pub struct Process {
    computer: Arc<Mutex<Computer>>,
    state: Arc<Mutex<State>>,
}

/// A check that fails may unwind through a lock.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(|poisoned| poisoned.into_inner())
}

fn text(path: &Path) -> String {
    path.to_string_lossy().replace('\\', "/").trim_end_matches('/').into()
}

impl Process {
    pub fn on(computer: Computer) -> Self {
        Process { computer: Arc::new(Mutex::new(computer)), state: Arc::default() }
    }

    /// Another process on the same computer.
    pub fn spawn(&self, id: usize) -> Self {
        Process { computer: self.computer.clone(), state: Arc::new(Mutex::new(State { id, ..State::default() })) }
    }

    pub fn computer(&self) -> MutexGuard<'_, Computer> {
        lock(&self.computer)
    }

    /// Marks the time in which frames run that will be rolled back.
    pub fn set_speculating(&self, is_speculating: bool) {
        lock(&self.state).is_speculating = is_speculating;
    }

    /// Lets only so many more changes reach the disk, which may be in the middle of a job.
    pub fn crash_after(&self, changes: usize) {
        lock(&self.state).changes_left = Some(changes);
    }

    /// Returns whether the worker had a job.
    fn run_job_of(&self, worker: usize) -> bool {
        let Some(job) = lock(&self.state).queues[worker].pop_front() else { return false };
        lock(&self.state).is_in_job = true;
        job();
        lock(&self.state).is_in_job = false;
        true
    }

    /// Lets one of the busy workers do a job. Returns whether there was one.
    pub fn run_a_job(&self, dice: &mut Dice) -> bool {
        let busy: Vec<usize> =
            (0..).zip(&lock(&self.state).queues).filter(|(_, jobs)| !jobs.is_empty()).map(|(at, _)| at).collect();
        !busy.is_empty() && self.run_job_of(*dice.pick(&busy))
    }

    fn check_is_alive(&self) -> io::Result<()> {
        if let Some(changes) = &mut lock(&self.state).changes_left {
            *changes = changes.checked_sub(1).ok_or_else(|| io::Error::other("the process has crashed"))?;
        }
        Ok(())
    }
}

struct LazyWorker {
    process: Process,
    index: usize,
}

impl Worker for LazyWorker {
    fn run(&mut self, job: Job) {
        lock(&self.process.state).queues[self.index].push_back(job);
    }

    fn backlog(&self) -> usize {
        lock(&self.process.state).queues[self.index].len()
    }

    fn finish(&mut self) {
        while self.process.run_job_of(self.index) {}
    }
}

impl System for Process {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        let computer = self.computer();
        let bytes = &computer.file(&text(path)).ok_or(ErrorKind::NotFound)?.bytes;
        Ok(bytes[..bytes.len().min(limit + 1)].to_vec())
    }

    fn write(&self, path: &Path, bytes: &[u8], existing: Existing) -> io::Result<()> {
        self.check_is_alive()?;
        let (state, mut computer, path) = (lock(&self.state), self.computer(), text(path));
        if existing == Existing::Refuse && computer.file(&path).is_some() {
            return Err(ErrorKind::AlreadyExists.into());
        }
        computer.write(
            &path,
            bytes,
            Writer { process: state.id, is_speculative: state.is_speculating && !state.is_in_job },
        )
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        self.check_is_alive()?;
        self.computer().rename(&text(from), &text(to))
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        self.check_is_alive()?;
        self.computer().remove(&text(path))
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        let first_name = |(path, _): (&str, _)| path.split('/').next().unwrap_or(path).to_string();
        let mut names: Vec<String> = self.computer().files_in(&text(folder)).map(first_name).collect();
        names.dedup();
        Ok(names)
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let (computer, path) = (self.computer(), text(path));
        let file = computer.file(&path);
        let stamp = file.map(|file| file.id).or_else(|| computer.folder_stamp(&path)).ok_or(ErrorKind::NotFound)?;
        Ok(Metadata {
            is_file: file.is_some(),
            is_folder: file.is_none(),
            size: file.map_or(0, |file| file.bytes.len() as u64),
            modified: SystemTime::UNIX_EPOCH + Duration::from_secs(stamp),
        })
    }

    fn unix_time(&self) -> i64 {
        self.computer().unix_time()
    }

    fn utc_offset(&self, _: i64) -> i64 {
        0
    }

    fn uptime(&self) -> Duration {
        self.computer().uptime
    }

    fn worker(&self) -> Box<dyn Worker> {
        let queues = &mut lock(&self.state).queues;
        queues.push(VecDeque::new());
        Box::new(LazyWorker { process: self.clone(), index: queues.len() - 1 })
    }

    fn runs_in_real_time(&self) -> bool {
        false
    }
}
