//! This machine's disk, clock and threads.

use std::{
    fs, io,
    path::Path,
    thread::JoinHandle,
    time::{Duration, Instant},
};

use chrono::{DateTime, Local, Utc};
use cpu_time::ThreadTime;
use crossbeam_channel::Sender;

use crate::{
    files,
    system::{Existing, Job, Metadata, System, Worker},
};

/// The clock for the watchdog on Lua.
pub fn thread_cpu_time() -> Option<Duration> {
    ThreadTime::try_now().ok().map(|time| time.as_duration())
}

/// Its thread starts with the first job.
#[derive(Default)]
struct ThreadWorker(Option<(Sender<Job>, JoinHandle<()>)>);

impl Worker for ThreadWorker {
    fn run(&mut self, job: Job) {
        let (jobs, _) = self.0.get_or_insert_with(|| {
            let (sender, jobs) = crossbeam_channel::unbounded::<Job>();
            (sender, std::thread::spawn(move || jobs.into_iter().for_each(|job| job())))
        });
        jobs.send(job).ok();
    }

    fn backlog(&self) -> usize {
        self.0.as_ref().map_or(0, |(jobs, _)| jobs.len())
    }

    fn finish(&mut self) {
        if let Some((jobs, thread)) = self.0.take() {
            drop(jobs);
            thread.join().ok();
        }
    }
}

pub struct RealSystem {
    start: Instant,
}

impl Default for RealSystem {
    fn default() -> Self {
        RealSystem { start: Instant::now() }
    }
}

fn make_folder_for(path: &Path) -> io::Result<()> {
    fs::create_dir_all(path.parent().unwrap_or(path))
}

impl System for RealSystem {
    fn read(&self, path: &Path, limit: usize) -> io::Result<Vec<u8>> {
        files::read_up_to(path, limit)
    }

    fn write(&self, path: &Path, bytes: &[u8], existing: Existing) -> io::Result<()> {
        make_folder_for(path)?;
        match existing {
            Existing::Replace => files::write_atomically(path, bytes),
            Existing::Refuse => files::create_atomically(path, bytes),
        }
    }

    fn rename(&self, from: &Path, to: &Path) -> io::Result<()> {
        make_folder_for(to)?;
        if to.exists() { Err(io::ErrorKind::AlreadyExists.into()) } else { fs::rename(from, to) }
    }

    fn remove(&self, path: &Path) -> io::Result<()> {
        fs::remove_file(path)
    }

    fn list(&self, folder: &Path) -> io::Result<Vec<String>> {
        Ok(folder.read_dir()?.flatten().filter_map(|entry| entry.file_name().into_string().ok()).collect())
    }

    fn metadata(&self, path: &Path) -> io::Result<Metadata> {
        let about = path.symlink_metadata()?;
        Ok(Metadata {
            is_file: about.is_file(),
            is_folder: about.is_dir(),
            size: about.len(),
            modified: about.modified()?,
        })
    }

    fn unix_time(&self) -> i64 {
        Utc::now().timestamp()
    }

    fn utc_offset(&self, unix_time: i64) -> i64 {
        let time = DateTime::from_timestamp(unix_time, 0).unwrap_or_default();
        time.with_timezone(&Local).offset().local_minus_utc().into()
    }

    fn uptime(&self) -> Duration {
        self.start.elapsed()
    }

    fn worker(&self) -> Box<dyn Worker> {
        Box::new(ThreadWorker::default())
    }

    fn runs_in_real_time(&self) -> bool {
        true
    }
}
