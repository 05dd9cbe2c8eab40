//! Which mods there are, and the files in their folders.

use std::{
    collections::HashMap,
    ffi::OsStr,
    io,
    path::{Path, PathBuf},
};

use super::{ModEntry, ModPath, Places, Preferences, Report, disk::Bulletin};
use crate::{files, session::clipped};

const MAIN: &str = "main.lua";
const MAX_SOURCE_SIZE: usize = 1 << 20;
const MAX_NAME_SIZE: usize = 64;

/// The core's own pages of the menu. No file can have this name.
pub const MENU_MOD: &str = "/menu";

macro_rules! bundled {
    ($name:literal, $path:literal, $file:literal) => {
        ($name, $path, include_str!(concat!("../../../../scripts/", $file)))
    };
}

/// Each file's mod, its path in that, and its text.
const BUNDLED: &[(&str, &str, &str)] = &[
    bundled!("slots", "", "slots.lua"),
    bundled!("seeds", "", "seeds.lua"),
    bundled!("export", "", "export.lua"),
    bundled!("speedrun", "", "speedrun.lua"),
    bundled!("rivals", "", "rivals/main.lua"),
    bundled!("rivals", "seamanship.inc", "rivals/seamanship.inc"),
    bundled!("rivals", "meg.bdscript", "rivals/meg.bdscript"),
    bundled!("rivals", "tom.bdscript", "rivals/tom.bdscript"),
    bundled!("rivals", "fox.bdscript", "rivals/fox.bdscript"),
];

fn is_named(name: Option<&OsStr>, wanted: &str) -> bool {
    name.is_some_and(|name| name.eq_ignore_ascii_case(wanted))
}

/// In order of name. Hidden files are left out: macOS puts a `._NAME.lua` beside each file on a memory card.
fn visible_entries(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut paths = folder.read_dir()?.map(|entry| Ok(entry?.path())).collect::<io::Result<Vec<_>>>()?;
    paths.retain(|path| !path.file_name().unwrap_or_default().as_encoded_bytes().starts_with(b"."));
    paths.sort();
    Ok(paths)
}

/// Each `NAME.lua` and `NAME/main.lua` in `folder`, which need not exist.
fn find_mods(folder: &Path) -> io::Result<Vec<PathBuf>> {
    let mut mods = Vec::new();
    for path in if folder.exists() { visible_entries(folder)? } else { vec![] } {
        if path.is_dir() {
            mods.extend(visible_entries(&path)?.into_iter().find(|file| is_named(file.file_name(), MAIN)));
        } else if is_named(path.extension(), "lua") {
            mods.push(path);
        }
    }
    Ok(mods)
}

/// The folder that a mod's other files are in: its own, or for `NAME.lua` the folder `NAME` beside it.
fn folder_of(main: &Path) -> PathBuf {
    let main = std::path::absolute(main).unwrap_or(main.into());
    if is_named(main.file_name(), MAIN) { main.parent().unwrap_or(&main).into() } else { main.with_extension("") }
}

/// Reads the comments at the top of a mod: what it is, and the lines `title:`, `game:` and `default: off`.
fn describe(name: &str, file: String, source: &[u8]) -> ModEntry {
    let mut entry = ModEntry { name: name.into(), file, title: name.into(), is_on: true, ..ModEntry::default() };
    let source = String::from_utf8_lossy(source);
    let comments =
        source.trim_start_matches('\u{FEFF}').trim_start().lines().map_while(|line| line.trim().strip_prefix("--"));
    for comment in comments.map(str::trim) {
        let (key, value) = comment.split_once(':').unwrap_or_default();
        match key.trim().to_lowercase().as_str() {
            "title" => entry.title = clipped(value.trim(), MAX_NAME_SIZE).into(),
            "game" => entry.games.extend(value.split(',').map(|game| game.trim().into())),
            "default" => entry.is_on = !value.trim().eq_ignore_ascii_case("off"),
            _ if entry.about.is_empty() => entry.about = clipped(comment, 200).into(),
            _ => {}
        }
    }
    entry
}

pub fn bundled_file(ModPath { owner, path }: &ModPath) -> Option<&'static [u8]> {
    let mut files = BUNDLED.iter().chain(&[(MENU_MOD, "", include_str!("../gui/menu.lua"))]);
    files.find(|file| (file.0, file.1) == (owner, path)).map(|file| file.2.as_bytes())
}

pub struct Sources {
    places: Places,
    /// Of the mods that are files, as last listed.
    mains: HashMap<String, PathBuf>,
}

impl Sources {
    pub fn new(places: Places) -> Self {
        Sources { places, mains: HashMap::new() }
    }

    /// In the order that they run in. A user's mod takes the place of a bundled one of the same name.
    pub fn list(&mut self, preferences: &Preferences, bulletin: &Bulletin) -> Vec<ModEntry> {
        let bundled = BUNDLED.iter().filter(|file| file.1.is_empty() && self.places.has_bundled_mods);
        let bundled = bundled.map(|(name, _, source)| describe(name, format!("{name}.lua"), source.as_bytes()));
        let mut entries: Vec<ModEntry> = bundled.map(|entry| ModEntry { is_fair: entry.is_on, ..entry }).collect();
        let found = self.places.mods_folder.iter().flat_map(|folder| {
            let complain = |cause| bulletin.post(Report::Problem(format!("cannot read {}: {cause}", folder.display())));
            find_mods(folder).map_err(complain).unwrap_or_default()
        });
        self.mains.clear();
        for main in found.chain(self.places.mod_files.clone()).collect::<Vec<_>>() {
            let name = folder_of(&main).file_name().unwrap_or_default().to_string_lossy().to_string();
            let own_name = main.file_name().unwrap_or_default().to_string_lossy();
            let file = if is_named(main.file_name(), MAIN) { format!("{name}/{own_name}") } else { own_name.into() };
            if name.len() > MAX_NAME_SIZE || self.mains.contains_key(&name) {
                let cause =
                    if name.len() > MAX_NAME_SIZE { "its name is too long" } else { "another mod has the same name" };
                bulletin.post(Report::ModFailed(format!("{}: {cause}", main.display())));
                continue;
            }
            entries.retain(|entry| entry.name != name);
            entries.push(describe(&name, file, &files::read_up_to(&main, MAX_SOURCE_SIZE).unwrap_or_default()));
            self.mains.insert(name, main);
        }
        for entry in &mut entries {
            let is_asked_for = self.mains.get(&entry.name).is_some_and(|main| self.places.mod_files.contains(main));
            entry.is_on = is_asked_for || preferences.mods.get(&entry.name).copied().unwrap_or(entry.is_on);
            entry.is_asked_for = is_asked_for;
        }
        let menu = ModEntry {
            name: MENU_MOD.into(),
            file: "menu.lua".into(),
            is_on: true,
            is_fair: true,
            ..ModEntry::default()
        };
        [menu].into_iter().chain(entries).collect()
    }

    pub fn read(&self, asked @ ModPath { owner, path }: &ModPath) -> Result<Option<Vec<u8>>, String> {
        let Some(main) = self.mains.get(&**owner) else { return Ok(bundled_file(asked).map(Vec::from)) };
        let mut file = main.clone();
        if !path.is_empty() {
            let folder = folder_of(main);
            let (Ok(folder), Ok(real)) = (folder.canonicalize(), folder.join(&**path).canonicalize()) else {
                return Ok(None);
            };
            file = Some(real)
                .filter(|real| real.starts_with(folder))
                .ok_or(format!("the path {path:?} leaves the mod's folder"))?;
        }
        let bytes = files::read_up_to(&file, MAX_SOURCE_SIZE)
            .map_err(|cause| format!("cannot read {}: {cause}", file.display()))?;
        Some(Some(bytes))
            .filter(|bytes| bytes.iter().all(|bytes| bytes.len() <= MAX_SOURCE_SIZE))
            .ok_or("a mod's file can have at most 1 MiB".into())
    }
}
