//! The emulators whose scripts run as guests.

/// Its name is that of its folder of scripts, and the start of each script's own: `bizhawk/hud`.
#[derive(Clone, Copy, Debug, PartialEq, strum::Display, strum::EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Dialect {
    BizHawk,
    Mgba,
    Vba,
}

impl Dialect {
    pub const ALL: [Dialect; 3] = [Dialect::BizHawk, Dialect::Mgba, Dialect::Vba];

    /// The dialect of the script of this name. A mod has none.
    pub fn of(name: &str) -> Option<Self> {
        name.split_once('/')?.0.parse().ok()
    }
}
