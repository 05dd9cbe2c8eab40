//! What has been installed into one RetroArch, so that only that is replaced or removed.

use std::{
    collections::{BTreeMap, BTreeSet},
    fs, io,
    path::{Path, PathBuf},
};

use anyhow::{Context, Result, ensure};
use nineisles_runtime::files::write_atomically;
use serde::{Deserialize, Serialize};

const FILE: &str = "nineisles-install.json";
const VERSION: u32 = 1;

#[derive(Default, Serialize, Deserialize)]
pub struct Ledger {
    version: u32,
    /// Each with the CRC-32 of what was written.
    pub files: BTreeMap<PathBuf, u32>,
    /// Those that were not there before.
    folders: BTreeSet<PathBuf>,
    pub playlist: Option<PathBuf>,
}

impl Ledger {
    pub fn read(home: &Path) -> Result<Self> {
        let path = home.join(FILE);
        let ledger = match fs::read(&path) {
            Err(error) if error.kind() == io::ErrorKind::NotFound => {
                Ok(Ledger { version: VERSION, ..Ledger::default() })
            }
            read => read.and_then(|bytes| Ok(serde_json::from_slice(&bytes)?)),
        };
        let ledger = ledger.with_context(|| format!("cannot read {}", path.display()))?;
        ensure!(ledger.version == VERSION, "{} is from a later release", path.display());
        Ok(ledger)
    }

    pub fn save(&mut self, home: &Path) -> Result<()> {
        self.make_folder(home)?;
        crate::write_file(&home.join(FILE), &serde_json::to_vec_pretty(self)?)
    }

    pub fn make_folder(&mut self, folder: &Path) -> io::Result<()> {
        let new: Vec<PathBuf> =
            folder.ancestors().take_while(|folder| !folder.exists()).map(Path::to_path_buf).collect();
        fs::create_dir_all(folder).map(|()| self.folders.extend(new))
    }

    pub fn write(&mut self, path: &Path, bytes: &[u8]) -> io::Result<()> {
        self.make_folder(path.parent().unwrap_or(path))?;
        write_atomically(path, bytes).map(|()| _ = self.files.insert(path.into(), crc32fast::hash(bytes)))
    }

    /// Whether a file is there that is not as it was installed.
    pub fn is_the_users(&self, path: &Path) -> bool {
        path.symlink_metadata().is_ok()
            && fs::read(path).ok().is_none_or(|bytes| self.files.get(path) != Some(&crc32fast::hash(&bytes)))
    }

    /// Removes itself, and the folders that it made if they are empty.
    pub fn close(self, home: &Path) {
        fs::remove_file(home.join(FILE)).ok();
        self.folders.iter().rev().for_each(|folder| _ = fs::remove_dir(folder));
    }
}
