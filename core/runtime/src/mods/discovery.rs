//! Which files are mods.

use std::{
    ffi::OsStr,
    io,
    path::{Path, PathBuf},
};

const MAIN: &str = "main.lua";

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
pub fn find_mods(folder: &Path) -> io::Result<Vec<PathBuf>> {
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

/// As much of a mod's path as tells it from the others.
pub fn short_name(path: &Path) -> String {
    let parts = if is_named(path.file_name(), MAIN) { 2 } else { 1 };
    let folder = path.ancestors().nth(parts).unwrap_or(Path::new(""));
    path.strip_prefix(folder).unwrap_or(path).display().to_string()
}
