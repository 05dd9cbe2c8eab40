//! The names that Lua and captains' source have for the cartridge's codes.

/// A variant's name is the one that it has in the tables that Lua is given.
pub fn name_of(variant: &impl serde::Serialize) -> String {
    serde_json::to_value(variant).ok().and_then(|name| name.as_str().map(String::from)).unwrap_or_default()
}
