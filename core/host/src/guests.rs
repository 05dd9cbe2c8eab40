//! Which guest scripts there are, the files in their folders, and what the user has chosen for each.

use std::{
    collections::{BTreeMap, BTreeSet, HashMap},
    path::{Path, PathBuf},
};

use nineisles_runtime::{
    Report, clipped,
    host::{Dialect, GuestChoice, ModEntry, ModPath},
};
use serde::{Deserialize, Serialize};

use crate::{
    files,
    folder::{Folder, file_name},
    notices::Notices,
    places::Places,
    preferences::{PreferencesFile, VERSION},
    sources::{MAX_ABOUT_SIZE, is_named, read_source, visible_entries},
};

const MAX_FILE_SIZE: usize = 8 << 20;
/// The menu takes no longer name for the owner of a page.
const MAX_NAME_SIZE: usize = 64;

#[derive(Clone, Default, Serialize, Deserialize)]
#[serde(default)]
struct Choices {
    version: u32,
    /// The scripts that are on, for each game.
    games: BTreeMap<String, BTreeSet<String>>,
    /// The scripts that may use sockets.
    sockets: BTreeSet<String>,
}

pub struct Guests {
    places: Places,
    game: String,
    choices: PreferencesFile<Choices>,
    /// Each script's file, as last listed.
    files: HashMap<String, PathBuf>,
}

/// Each `.lua` file in `folder` or in a folder of that, with its title.
fn scripts_in(folder: &Path, notices: &Notices) -> Vec<(String, PathBuf)> {
    let entries = |folder: &Path| if folder.is_dir() { visible_entries(folder, notices) } else { vec![] };
    let files = entries(folder).into_iter().flat_map(|path| if path.is_dir() { entries(&path) } else { vec![path] });
    let title =
        |path: &Path| path.strip_prefix(folder).unwrap_or(path).with_extension("").to_string_lossy().replace('\\', "/");
    files.filter(|path| is_named(path.extension(), "lua")).map(|path| (title(&path), path)).collect()
}

/// Most scripts were written on Windows, where the case of a file's name does not matter.
fn spelled_as_on_disk(folder: &Path, path: &str) -> PathBuf {
    path.split('/').fold(PathBuf::new(), |found, name| {
        let others = (!folder.join(&found).join(name).exists()).then(|| folder.join(&found).read_dir().ok()).flatten();
        let mut names = others.into_iter().flatten().flatten().map(|entry| entry.file_name());
        found.join(names.find(|other| other.eq_ignore_ascii_case(name)).unwrap_or(name.into()))
    })
}

impl Guests {
    pub fn new(places: Places, folder: Folder, game: &str, notices: &Notices) -> Self {
        Guests {
            places,
            game: game.into(),
            choices: PreferencesFile::open(folder, "scripts", notices),
            files: HashMap::new(),
        }
    }

    pub fn list(&mut self, notices: &Notices) -> Vec<ModEntry> {
        let mut found: Vec<_> = self
            .places
            .script_files
            .iter()
            .map(|(dialect, path)| (*dialect, files::stem(path).unwrap_or_default(), path.clone()))
            .collect();
        for (folder, dialect) in
            self.places.scripts_folders.iter().flat_map(|folder| Dialect::ALL.map(|it| (folder, it)))
        {
            let scripts = scripts_in(&folder.join(dialect.to_string()), notices);
            found.extend(scripts.into_iter().map(|(title, path)| (dialect, title, path)));
        }
        let (mut entries, switched_on) = (Vec::new(), self.choices.current.games.get(&self.game));
        self.files.clear();
        for (index, (dialect, title, path)) in found.into_iter().enumerate() {
            let mut name = format!("{dialect}/{}", file_name(&title));
            if name.len() > MAX_NAME_SIZE {
                name = format!("{} {:08X}", clipped(&name, MAX_NAME_SIZE - 9), crc32fast::hash(title.as_bytes()));
            }
            let is_asked_for = index < self.places.script_files.len();
            if self.files.contains_key(&name) {
                if is_asked_for {
                    notices.post(Report::ModFailed(format!("{}: another script has the same name", path.display())));
                }
                continue;
            }
            let (file, about) =
                (path.file_name().unwrap_or_default().to_string_lossy().into(), format!("{dialect}/{title}"));
            let is_on = is_asked_for || switched_on.is_some_and(|names| names.contains(&name));
            self.files.insert(name.clone(), path);
            let about = clipped(&about, MAX_ABOUT_SIZE).into();
            entries.push(ModEntry { name, file, title, about, is_on, is_asked_for, ..ModEntry::default() });
        }
        entries
    }

    pub fn read(&self, asked: &ModPath) -> Result<Option<Vec<u8>>, String> {
        let Some(main) = self.files.get(&*asked.owner) else { return Ok(None) };
        let main = std::path::absolute(main).unwrap_or(main.clone());
        let folder = main.parent().unwrap_or(&main);
        let path = if asked.path.is_empty() { PathBuf::new() } else { spelled_as_on_disk(folder, &asked.path) };
        read_source(&main, folder, &path, MAX_FILE_SIZE)
    }

    pub fn may_use_sockets(&self, name: &str) -> bool {
        self.places.allows_sockets || self.choices.current.sockets.contains(name)
    }

    /// Returns the job that writes the choices.
    pub fn choose(&mut self, name: String, choice: GuestChoice) -> impl FnOnce() -> Result<(), String> + use<> {
        let mut choices = Choices { version: VERSION, ..self.choices.current.clone() };
        let (names, is_among) = match choice {
            GuestChoice::IsOn(is_on) => (choices.games.entry(self.game.clone()).or_default(), is_on),
            GuestChoice::MayUseSockets(may) => (&mut choices.sockets, may),
        };
        _ = if is_among { names.insert(name) } else { names.remove(&name) };
        self.choices.set(choices)
    }
}
