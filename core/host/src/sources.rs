//! Which mods there are, and the files in their folders.

use std::{
    collections::HashMap,
    ffi::OsStr,
    io,
    path::{Path, PathBuf},
};

use nineisles_runtime::{
    MENU_SOURCE, Report, clipped,
    host::{MENU_MOD, ModEntry, ModPath, Preferences},
};

use crate::{files, notices::Notices, places::Places};

const MAIN: &str = "main.lua";
const MAX_SOURCE_SIZE: usize = 1 << 20;
const MAX_NAME_SIZE: usize = 64;
pub const MAX_ABOUT_SIZE: usize = 200;

pub fn is_named(name: Option<&OsStr>, wanted: &str) -> bool {
    name.is_some_and(|name| name.eq_ignore_ascii_case(wanted))
}

/// In order of name. Hidden files are left out: macOS puts a `._NAME.lua` beside each file on a memory card.
pub fn visible_entries(folder: &Path, notices: &Notices) -> Vec<PathBuf> {
    let paths = folder.read_dir().and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect::<io::Result<_>>());
    let paths = paths.map_err(|cause| format!("cannot read {}: {cause}", folder.display()));
    let mut paths: Vec<PathBuf> = notices.check(paths).unwrap_or_default();
    paths.retain(|path| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"."));
    paths.sort();
    paths
}

/// The main file of a mod that is a folder.
fn main_in(folder: &Path, notices: &Notices) -> Option<PathBuf> {
    visible_entries(folder, notices).into_iter().find(|file| is_named(file.file_name(), MAIN))
}

/// Each `NAME.lua` and `NAME/main.lua` in `folder`, which need not exist.
fn find_mods(folder: &Path, notices: &Notices) -> Vec<PathBuf> {
    let main_file = |path: PathBuf| match path.is_dir() {
        true => main_in(&path, notices),
        false => is_named(path.extension(), "lua").then_some(path),
    };
    if folder.exists() { visible_entries(folder, notices).into_iter().filter_map(main_file).collect() } else { vec![] }
}

/// The folder that a mod's other files are in: its own, or for `NAME.lua` the folder `NAME` beside it.
fn folder_of(main: &Path) -> PathBuf {
    let main = std::path::absolute(main).unwrap_or(main.into());
    if is_named(main.file_name(), MAIN) { main.parent().unwrap_or(&main).into() } else { main.with_extension("") }
}

fn name_of(main: &Path) -> String {
    folder_of(main).file_name().unwrap_or_default().to_string_lossy().into()
}

/// Reads the comments at the top of a mod: what it is, and the lines `title:`, `game:` and `default: off`.
fn describe(name: &str, file: String, source: &str) -> ModEntry {
    let mut entry = ModEntry { name: name.into(), file, title: name.into(), is_on: true, ..ModEntry::default() };
    for comment in source.trim_start().lines().map_while(|line| line.trim().strip_prefix("--")).map(str::trim) {
        let (key, value) = comment.split_once(':').unwrap_or_default();
        match key.trim().to_lowercase().as_str() {
            "title" => entry.title = clipped(value.trim(), MAX_NAME_SIZE).into(),
            "game" => entry.games.extend(value.split(',').map(|game| game.trim().into())),
            "default" => entry.is_on = !value.trim().eq_ignore_ascii_case("off"),
            _ if entry.about.is_empty() => entry.about = clipped(comment, MAX_ABOUT_SIZE).into(),
            _ => {}
        }
    }
    entry
}

pub struct Sources {
    places: Places,
    /// The main file of each mod that is not bundled, as last listed.
    main_files: HashMap<String, PathBuf>,
}

impl Sources {
    pub fn new(mut places: Places, notices: &Notices) -> Self {
        for path in places.mod_files.iter_mut().filter(|path| path.is_dir()) {
            *path = main_in(path, notices).unwrap_or_else(|| path.join(MAIN));
        }
        Sources { places, main_files: HashMap::new() }
    }

    fn find_main_files(&self, notices: &Notices) -> Vec<PathBuf> {
        let mut found: Vec<PathBuf> = Vec::new();
        for folder in &self.places.mods_folders {
            let taken: Vec<String> = found.iter().map(|main| name_of(main)).collect();
            found.extend(find_mods(folder, notices).into_iter().filter(|main| !taken.contains(&name_of(main))));
        }
        found.extend(self.places.mod_files.iter().cloned());
        found
    }

    /// The mods in the order that they run in. A user's mod takes the place of a bundled one of the same name.
    pub fn list(&mut self, preferences: &Preferences, notices: &Notices) -> Vec<ModEntry> {
        let bundled = self.places.bundled_mods.iter().filter(|file| file.path.is_empty());
        let bundled = bundled.map(|file| describe(file.owner, format!("{}.lua", file.owner), file.text));
        let mut entries: Vec<ModEntry> = bundled.map(|entry| ModEntry { is_trusted: entry.is_on, ..entry }).collect();
        self.main_files.clear();
        for main in self.find_main_files(notices) {
            let (name, own_name) = (name_of(&main), main.file_name().unwrap_or_default().to_string_lossy());
            let file = if is_named(main.file_name(), MAIN) { format!("{name}/{own_name}") } else { own_name.into() };
            if name.len() > MAX_NAME_SIZE || self.main_files.contains_key(&name) {
                let cause =
                    if name.len() > MAX_NAME_SIZE { "its name is too long" } else { "another mod has the same name" };
                notices.post(Report::ModFailed(format!("{}: {cause}", main.display())));
                continue;
            }
            let source = files::text_of(&files::read_up_to(&main, MAX_SOURCE_SIZE).unwrap_or_default());
            entries.retain(|entry| entry.name != name);
            entries.push(ModEntry {
                is_asked_for: self.places.mod_files.contains(&main),
                ..describe(&name, file, &source)
            });
            self.main_files.insert(name, main);
        }
        for entry in &mut entries {
            entry.is_asked_for |= self.places.asked_mods.contains(&entry.name);
            entry.is_on = entry.is_asked_for || preferences.mods.get(&entry.name).copied().unwrap_or(entry.is_on);
        }
        let menu = ModEntry { is_trusted: true, ..describe(MENU_MOD, "menu.lua".into(), "") };
        [menu].into_iter().chain(entries).collect()
    }

    fn read_bundled(&self, ModPath { owner, path }: &ModPath) -> Option<Vec<u8>> {
        if &**owner == MENU_MOD && path.is_empty() {
            return Some(MENU_SOURCE.into());
        }
        let mut files = self.places.bundled_mods.iter();
        files.find(|file| (file.owner, file.path) == (owner, path)).map(|file| file.text.into())
    }

    /// Its errors name no folder of the user's, since they may go into a replay.
    pub fn read(&self, asked: &ModPath) -> Result<Option<Vec<u8>>, String> {
        let Some(main) = self.main_files.get(&*asked.owner) else { return Ok(self.read_bundled(asked)) };
        read_source(main, &folder_of(main), Path::new(&*asked.path), MAX_SOURCE_SIZE)
    }
}

/// Reads the file at `path` in `folder`, which no link may lead out of. An empty path means `main`.
pub fn read_source(main: &Path, folder: &Path, path: &Path, limit: usize) -> Result<Option<Vec<u8>>, String> {
    let mut file = main.to_path_buf();
    if !path.as_os_str().is_empty() {
        let (Ok(folder), Ok(real)) = (folder.canonicalize(), folder.join(path).canonicalize()) else { return Ok(None) };
        if !real.starts_with(folder) {
            return Err(format!("the path {path:?} leaves the mod's folder"));
        }
        file = real;
    }
    match files::read_up_to(&file, limit) {
        Ok(bytes) if bytes.len() > limit => Err(format!("a mod's file can have at most {} MiB", limit >> 20)),
        Ok(bytes) => Ok(Some(bytes)),
        Err(cause) => Err(format!("cannot read {}: {cause}", file.file_name().unwrap_or_default().display())),
    }
}
