//! The paths that a mod may name.

use crate::shared::clipped;

const MAX_PATH_SIZE: usize = 200;
const MAX_DEPTH: usize = 4;

/// Whether Windows opens a device for this name, which it does whatever follows the dot.
pub fn is_device_name(name: &str) -> bool {
    let stem = name.split('.').next().unwrap_or_default().trim_end().to_ascii_uppercase();
    let is_numbered =
        |prefix| stem.strip_prefix(prefix).is_some_and(|rest: &str| rest.len() == 1 && rest.parse::<u8>().is_ok());
    ["CON", "PRN", "AUX", "NUL"].contains(&stem.as_str()) || is_numbered("COM") || is_numbered("LPT")
}

fn is_plain_name(name: &str) -> bool {
    let has_odd_letter = name.contains(|letter: char| letter.is_control() || "<>\"|?*".contains(letter));
    !(name.is_empty() || name.starts_with('.') || name.ends_with(['.', ' ']) || is_device_name(name) || has_odd_letter)
}

/// Passes a path only if it stays inside a folder and means the same on every system.
pub fn check_path(path: &str) -> Result<(), String> {
    let (parts, quoted) = (|| path.split(['/', '\\']), || format!("{:?}", clipped(path, 60)));
    if parts().any(|part| part == "..") || path.starts_with(['/', '\\']) || path.contains(':') {
        return Err(format!("the path {} leaves the mod's folder", quoted()));
    }
    if path.len() > MAX_PATH_SIZE || parts().count() > MAX_DEPTH || path.contains('\\') || !parts().all(is_plain_name) {
        return Err(format!("{} cannot be a file's name; use at most {MAX_DEPTH} plain names, joined by /", quoted()));
    }
    Ok(())
}
