//! The colours that have names.

const THEME_NAMES: [&str; 4] = ["paper", "light", "shade", "ink"];
const FIXED_COLORS: [(&str, u32); 6] = [
    ("white", 0xFFFFFF),
    ("black", 0x000000),
    ("red", 0xF05040),
    ("green", 0x58D858),
    ("blue", 0x4890F0),
    ("gold", 0xF8C830),
];

/// The menu's four colours, from the lightest to the darkest.
#[derive(Clone, Copy, PartialEq)]
pub struct Theme(pub [u32; 4]);

impl Theme {
    /// The colours of the cartridge's own pages on a Game Boy Color.
    pub const PARCHMENT: Theme = Theme([0xF8F0D0, 0xE0C898, 0xA88850, 0x382010]);

    pub fn color_names() -> impl Iterator<Item = &'static str> {
        THEME_NAMES.into_iter().chain(FIXED_COLORS.map(|(name, _)| name))
    }

    pub fn color_named(self, name: &[u8]) -> Option<u32> {
        let mut named = THEME_NAMES.into_iter().zip(self.0).chain(FIXED_COLORS);
        named.find(|(known, _)| known.as_bytes() == name).map(|(_, color)| color)
    }

    pub fn paper(self) -> u32 {
        self.0[0]
    }

    pub fn light(self) -> u32 {
        self.0[1]
    }

    pub fn shade(self) -> u32 {
        self.0[2]
    }

    pub fn ink(self) -> u32 {
        self.0[3]
    }
}
