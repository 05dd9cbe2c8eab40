//! Word for the user from any thread, and the background jobs that may have some.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{Arc, Mutex},
    time::Duration,
};

use nineisles_runtime::Report;

use crate::system::{System, Worker, lock};

/// How long the latest news or problem stays on screen.
const NOTICE_TIME: Duration = Duration::from_secs(5);

#[derive(Default)]
struct Posted {
    reports: Vec<Report>,
    /// The text on screen, and the uptime at which it goes.
    notice: Option<(String, Duration)>,
}

#[derive(Clone)]
pub struct Notices {
    system: Arc<dyn System>,
    posted: Arc<Mutex<Posted>>,
}

impl Notices {
    pub fn new(system: Arc<dyn System>) -> Self {
        Notices { system, posted: Arc::default() }
    }

    pub fn post(&self, report: Report) {
        if let Report::Problem(text) | Report::News(text) = &report {
            // A mod that writes on every frame fails on every frame.
            if self.on_screen().as_ref() == Some(text) {
                return;
            }
            lock(&self.posted).notice = Some((text.clone(), self.system.uptime() + NOTICE_TIME));
        }
        lock(&self.posted).reports.push(report);
    }

    /// Posts the cause, if `result` has one.
    pub fn check<T>(&self, result: Result<T, String>) -> Option<T> {
        result.map_err(|cause| self.post(Report::Problem(cause))).ok()
    }

    pub fn take_reports(&self) -> Vec<Report> {
        std::mem::take(&mut lock(&self.posted).reports)
    }

    pub fn on_screen(&self) -> Option<String> {
        let mut posted = lock(&self.posted);
        posted.notice.take_if(|(_, end)| self.system.uptime() >= *end);
        posted.notice.as_ref().map(|(text, _)| text.clone())
    }

    /// A worker whose failures are posted here.
    pub fn background(&self) -> Background {
        Background { notices: self.clone(), worker: self.system.worker() }
    }
}

pub struct Background {
    notices: Notices,
    worker: Box<dyn Worker>,
}

impl Background {
    pub fn run(&mut self, job: impl FnOnce() -> Result<(), String> + Send + 'static) {
        let notices = self.notices.clone();
        self.worker.run(Box::new(move || {
            notices.check(catch_unwind(AssertUnwindSafe(job)).unwrap_or(Err("a background job has failed".into())));
        }));
    }

    pub fn backlog(&self) -> usize {
        self.worker.backlog()
    }

    pub fn finish(&mut self) {
        self.worker.finish();
    }
}
