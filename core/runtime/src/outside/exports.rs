//! Draws charts in the background, one at a time.

use std::sync::{
    Arc, Mutex,
    atomic::{AtomicUsize, Ordering},
};

use nineisles_voyage::{
    Atlas,
    chart::{Commission, Scale},
};

use super::{
    Answer, Report,
    disk::{Bulletin, Folder, Worker, lock},
};
use crate::files;

/// A mod that exports on every frame would fill the disk.
const MAX_CHARTS: usize = 1000;
/// The survey's share of the work, in percent.
const SURVEY_SHARE: usize = 90;

pub struct Exports {
    pub worker: Worker,
    folder: Folder,
    bands: Arc<AtomicUsize>,
    /// Of the last one, or `None` while one is being drawn.
    outcome: Arc<Mutex<Option<Answer>>>,
}

impl Exports {
    pub fn new(folder: Folder, bulletin: &Bulletin) -> Self {
        let outcome = Arc::new(Mutex::new(Some(Answer::Nothing)));
        Exports { worker: Worker::new(bulletin), folder, bands: Arc::default(), outcome }
    }

    pub fn answer(&self) -> Answer {
        let progress = || Answer::Progress((self.bands.load(Ordering::Relaxed) * SURVEY_SHARE / Atlas::BANDS) as u8);
        lock(&self.outcome).clone().unwrap_or_else(progress)
    }

    pub fn start(&mut self, commission: Commission, scale: Option<Scale>, bulletin: Bulletin) -> Result<(), String> {
        lock(&self.outcome).take().ok_or("a chart is already being drawn")?;
        self.bands.store(0, Ordering::Relaxed);
        let (folder, bands, outcome) = (self.folder.clone(), self.bands.clone(), self.outcome.clone());
        self.worker.run(move || {
            let result = export(&folder, &commission, scale, &bands);
            *lock(&outcome) = Some(result.clone().map_or_else(Answer::Failure, Answer::Text));
            result.map(|name| bulletin.post(Report::News(format!("Wrote {name}"))))
        });
        Ok(())
    }
}

/// Returns where the file is, from the saves folder.
fn export(
    folder: &Folder,
    commission: &Commission,
    scale: Option<Scale>,
    bands: &AtomicUsize,
) -> Result<String, String> {
    let stem = format!("{} {}", commission.seed, if commission.fog.is_some() { "charted" } else { "world" });
    let name = folder.fresh_name(&stem, if scale.is_some() { "png" } else { "json" });
    if folder.list().len() >= MAX_CHARTS {
        return Err(folder.failure("write", &name, format!("the folder has {MAX_CHARTS} charts")));
    }
    let write = || match scale {
        Some(scale) => {
            let chart = commission.draw(scale, bands);
            folder.write_with(&name, |path| files::write_chart(path, &chart))
        }
        None => folder.write(&name, commission.to_json(bands).as_bytes()),
    };
    // One core is left to the game. The pool is our own, because its threads must be gone before the library is.
    let threads = std::thread::available_parallelism().map_or(1, |cores| cores.get() - 1).max(1);
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads);
    pool.build_scoped(|thread| thread.run(), |pool| pool.install(write)).map_err(|cause| cause.to_string())??;
    Ok(folder.name.join(name).display().to_string())
}
