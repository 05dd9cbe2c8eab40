//! The choices that a user has, for the core's options and the program's flags alike.

use nineisles_gameboy::{Colors, Config, Model};

pub struct Setting {
    pub key: &'static str,
    pub title: &'static str,
    pub help: &'static str,
    /// Each value and its label. The first is the default.
    pub choices: &'static [(&'static str, &'static str)],
}

pub const MODEL: Setting = Setting {
    key: "nineisles_model",
    title: "Model (on next load)",
    help: "The console to emulate. Auto picks the Game Boy Color for games that can use it.",
    choices: &[("auto", "Auto"), ("dmg", "Game Boy"), ("cgb", "Game Boy Color")],
};

pub const PALETTE: Setting = Setting {
    key: "nineisles_palette",
    title: "Game Boy palette",
    help: "The four shades of the original Game Boy's screen.",
    choices: &[("green", "Green"), ("pocket", "Pocket"), ("grey", "Grey")],
};

pub const COLOR_CORRECTION: Setting = Setting {
    key: "nineisles_color_correction",
    title: "Colour correction",
    help: "Mutes Game Boy Color games as its screen did.",
    choices: &[("on", "On"), ("off", "Off")],
};

pub const ALL: [&Setting; 3] = [&MODEL, &PALETTE, &COLOR_CORRECTION];

/// The machine that the settings ask for. One that has no value, or an unknown one, takes its default.
pub fn config(value_of: impl Fn(&Setting) -> Option<String>) -> Config {
    let model = match value_of(&MODEL).as_deref() {
        Some("dmg") => Some(Model::Dmg),
        Some("cgb") => Some(Model::Cgb),
        _ => None,
    };
    let shades = match value_of(&PALETTE).as_deref() {
        Some("grey") => Colors::GREY,
        Some("pocket") => [0xE0DCCC, 0xA8A090, 0x686458, 0x282820],
        _ => [0xE0F0C8, 0x98C078, 0x407058, 0x102028],
    };
    let correction = value_of(&COLOR_CORRECTION).as_deref() != Some("off");
    Config { model, colors: Colors { shades, correction }, ..Config::default() }
}
