//! The game's entry in a playlist of RetroArch's.

use std::{fs, io, path::Path};

use nineisles_host::files::write_atomically;
use serde_json::{Value, json};

pub const NAME: &str = "Nine Isles";

/// Puts the entry for a cartridge and a core in the playlist, or takes it out. The user's other entries stay.
pub fn set_entry(path: &Path, entry: Option<[&Path; 2]>) -> io::Result<()> {
    let mut playlist = match fs::read(path) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => json!({ "version": "1.5", "items": [] }),
        bytes => serde_json::from_str(String::from_utf8_lossy(&bytes?).trim_start_matches('\u{FEFF}'))?,
    };
    let items =
        playlist.get_mut("items").and_then(Value::as_array_mut).ok_or_else(|| io::Error::other("it is no playlist"))?;
    items.retain(|item| item["label"] != NAME);
    items.extend(entry.map(|[cartridge, core]| {
        json!({
            "path": cartridge.to_string_lossy(),
            "label": NAME,
            "core_path": core.to_string_lossy(),
            "core_name": NAME,
            "crc32": "DETECT",
            "db_name": format!("{NAME}.lpl"),
        })
    }));
    match items.is_empty() {
        true if path.exists() => fs::remove_file(path),
        true => Ok(()),
        false => write_atomically(path, &serde_json::to_vec_pretty(&playlist)?),
    }
}
