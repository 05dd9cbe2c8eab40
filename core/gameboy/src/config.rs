//! The choices that a host makes about a machine.

use crate::model::Model;

#[derive(Clone, Copy, PartialEq)]
pub enum Shortcuts {
    On,
    /// The reference mode: every device follows every instruction, and every line is drawn dot by dot.
    Off,
}

#[derive(Clone, Copy)]
pub struct Config {
    /// Without a model, the cartridge's header decides.
    pub model: Option<Model>,
    pub colors: Colors,
    pub shortcuts: Shortcuts,
    /// Seeds the garbage in RAM at power-on. Without a seed, RAM starts as zeros.
    pub ram_noise: Option<u64>,
}

impl Default for Config {
    fn default() -> Self {
        Config { model: None, colors: Colors::PLAIN, shortcuts: Shortcuts::On, ram_noise: None }
    }
}

/// How the screen is shown. Colours are `0x00RRGGBB`.
#[derive(Clone, Copy, PartialEq)]
pub struct Colors {
    /// A DMG's four shades, lightest first.
    pub shades: [u32; 4],
    /// Whether to imitate the muted colours of a CGB's screen, which its games were drawn for.
    pub correction: bool,
}

impl Colors {
    pub const GREY: [u32; 4] = [0xFFFFFF, 0xAAAAAA, 0x555555, 0x000000];
    pub const PLAIN: Self = Colors { shades: Self::GREY, correction: false };

    pub fn from_rgb555(&self, color: u16) -> u32 {
        let [red, green, blue] =
            [0, 5, 10].map(|shift| u32::from(color >> shift & 31)).map(|five| five << 3 | five >> 2);
        // Each of the screen's primaries leaks into its neighbours. Greys stay as they are.
        let leaked = [
            (13 * red + 2 * green + blue) / 16,
            (red + 13 * green + 2 * blue) / 16,
            (red + 2 * green + 13 * blue) / 16,
        ];
        let [red, green, blue] = if self.correction { leaked } else { [red, green, blue] };
        red << 16 | green << 8 | blue
    }
}
