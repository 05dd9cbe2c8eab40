//! The files that mods write, each in a folder of its own.

use std::{
    collections::{BTreeMap, HashMap},
    sync::{Arc, Mutex},
};

use super::{
    Answer, Change, ModPath,
    disk::{Folder, Worker, lock},
};

pub const MAX_FILE_SIZE: usize = 4 << 20;
const MAX_FOLDER_SIZE: usize = 32 << 20;
const MAX_FILES: usize = 4096;
const MAX_PATH_SIZE: usize = 200;
const MAX_DEPTH: usize = 4;

type Contents = Arc<Vec<u8>>;

/// Windows opens a device for these, whatever follows the dot.
pub fn is_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_numbered =
        |prefix| stem.strip_prefix(prefix).is_some_and(|rest: &str| rest.len() == 1 && rest.parse::<u8>().is_ok());
    ["CON", "PRN", "AUX", "NUL"].contains(&stem.as_str()) || is_numbered("COM") || is_numbered("LPT")
}

/// Passes a path only if it stays inside a folder and means the same on every system.
pub fn checked_path(path: &str) -> Result<&str, String> {
    let parts = || path.split(['/', '\\']);
    let quoted = format!("{:?}", crate::session::clipped(path, 60));
    if parts().any(|part| part == "..") || path.starts_with(['/', '\\']) || path.contains(':') {
        return Err(format!("the path {quoted} leaves the mod's folder"));
    }
    let is_plain = |part: &str| {
        let has_odd_letter = part.contains(|letter: char| letter.is_control() || "<>\"|?*".contains(letter));
        !(part.is_empty()
            || part.starts_with('.')
            || part.ends_with(['.', ' '])
            || is_device_name(part)
            || has_odd_letter)
    };
    if path.len() > MAX_PATH_SIZE || parts().count() > MAX_DEPTH || path.contains('\\') || !parts().all(is_plain) {
        return Err(format!("{quoted} cannot be a file's name; use at most {MAX_DEPTH} plain names, joined by /"));
    }
    Ok(path)
}

/// The size of each file, and its contents once they have been read or written.
type Listing = BTreeMap<String, (usize, Option<Contents>)>;

fn list(folder: &Folder, prefix: &str, listing: &mut Listing) {
    for name in folder.join(prefix).list() {
        let path = format!("{prefix}{name}");
        match folder.path(&path).and_then(std::fs::symlink_metadata) {
            Ok(about) if about.is_file() => drop(listing.insert(path, (about.len() as usize, None))),
            Ok(about) if about.is_dir() && path.split('/').count() < MAX_DEPTH => {
                list(folder, &format!("{path}/"), listing)
            }
            _ => {}
        }
    }
}

pub struct ModFiles {
    folder: Folder,
    listings: HashMap<Arc<str>, Listing>,
    /// Only the newest contents of a file are written, so a mod can write faster than the disk.
    unwritten: Arc<Mutex<HashMap<ModPath, Option<Contents>>>>,
}

impl ModFiles {
    pub fn new(folder: Folder) -> Self {
        ModFiles { folder, listings: HashMap::new(), unwritten: Arc::default() }
    }

    fn listing(&mut self, owner: &Arc<str>) -> &mut Listing {
        self.listings.entry(owner.clone()).or_insert_with(|| {
            let mut listing = Listing::new();
            list(&self.folder.join(&**owner), "", &mut listing);
            listing
        })
    }

    pub fn names(&mut self, owner: &Arc<str>) -> Answer {
        Answer::Names(self.listing(owner).keys().cloned().collect())
    }

    pub fn read(&mut self, file: &ModPath) -> Result<Option<Contents>, String> {
        match self.listing(&file.owner).get(&*file.path) {
            None => Ok(None),
            Some((_, Some(contents))) => Ok(Some(contents.clone())),
            Some(_) => {
                let contents = self.folder.join(&*file.owner).read(&file.path, MAX_FILE_SIZE)?.map(Arc::new);
                self.listing(&file.owner).entry(file.path.to_string()).and_modify(|entry| entry.1 = contents.clone());
                Ok(contents)
            }
        }
    }

    pub fn change(&mut self, file: ModPath, change: &Change, worker: &mut Worker) -> Result<(), String> {
        let old = if matches!(change, Change::Append(_)) { self.read(&file)? } else { None };
        let (contents, folder) = (change.apply(old), self.folder.join(&*file.owner));
        let listing = self.listing(&file.owner);
        if let Some(contents) = &contents {
            let others = listing.iter().filter(|entry| **entry.0 != *file.path).map(|entry| entry.1.0);
            let (count, size) = others.fold((1, contents.len()), |(count, total), size| (count + 1, total + size));
            if contents.len() > MAX_FILE_SIZE || size > MAX_FOLDER_SIZE || count > MAX_FILES {
                let limits =
                    format!("{} MiB a file, {} MiB and {MAX_FILES} files", MAX_FILE_SIZE >> 20, MAX_FOLDER_SIZE >> 20);
                return Err(folder.failure("write", &file.path, format!("a mod can have {limits}")));
            }
            listing.insert(file.path.to_string(), (contents.len(), Some(contents.clone())));
        } else {
            listing.remove(&*file.path);
        }

        let unwritten = self.unwritten.clone();
        if lock(&unwritten).insert(file.clone(), contents).is_none() {
            worker.run(move || {
                let newest = lock(&unwritten).remove(&file).flatten();
                newest.map_or_else(|| folder.remove(&file.path), |contents| folder.write(&file.path, &contents))
            });
        }
        Ok(())
    }
}
