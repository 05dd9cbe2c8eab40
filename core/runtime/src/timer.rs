//! A timed run. Its time is the frames that the machine has run.

use nineisles_gameboy::FRAMES_PER_SECOND;
use serde::{Deserialize, Serialize};

pub const MAX_SEGMENTS: usize = 100;
pub const MAX_NAME_SIZE: usize = 60;

/// Why a run sets no best.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Practice {
    Load,
    Rewind,
    Speed,
    FrameAdvance,
    Cheat,
    Reveal,
    MemoryWrite,
    Input,
    AlteredGame,
}

impl Practice {
    pub fn reason(self) -> &'static str {
        match self {
            Practice::Load => "a state was loaded",
            Practice::Rewind => "rewind",
            Practice::Speed => "the speed was changed",
            Practice::FrameAdvance => "frame advance",
            Practice::Cheat => "a cheat",
            Practice::Reveal => "uncharted cells were shown",
            Practice::MemoryWrite => "a mod wrote to memory",
            Practice::Input => "a mod pressed buttons",
            Practice::AlteredGame => "a mod changes the game",
        }
    }
}

/// What has happened to a run that no state can record, because loading one would undo it.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    pub practice: Option<Practice>,
    pub pauses: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    /// The tick that it began in.
    pub start: u64,
    pub category: String,
    /// A second category, which counts it only if it is finished.
    pub also: Option<String>,
    pub segments: Vec<String>,
    pub frames: u32,
    /// The frames at the end of each segment so far.
    pub splits: Vec<u32>,
    /// While it runs, only what mods and the menu have added.
    pub conditions: Conditions,
}

impl Run {
    pub fn is_finished(&self) -> bool {
        self.splits.len() == self.segments.len()
    }

    pub fn is_plausible(&self) -> bool {
        let mut names = self.segments.iter().chain([&self.category]).chain(&self.also);
        (1..=MAX_SEGMENTS).contains(&self.segments.len())
            && self.splits.len() <= self.segments.len()
            && self.splits.iter().chain([&self.frames]).is_sorted()
            && names.all(|name| name.len() <= MAX_NAME_SIZE)
    }
}

/// A panel that the core draws in each frame of a run, with no call into Lua.
#[derive(Clone, Serialize, Deserialize)]
pub struct Display {
    pub owner: String,
    pub at: [i16; 2],
    pub width: i16,
    /// What comes before the time, and after.
    pub text: [String; 2],
}

impl Display {
    pub const MAX_SIZE: usize = 1000;

    pub fn is_plausible(&self) -> bool {
        self.owner.len() + self.text[0].len() + self.text[1].len() <= Self::MAX_SIZE
    }
}

pub fn seconds(frames: u32) -> f64 {
    f64::from(frames) / FRAMES_PER_SECOND
}

/// As `1:02:03.45`, `2:03.45` or `3.45`.
pub fn format_time(frames: u32) -> String {
    let hundredths = (seconds(frames) * 100.0) as u64;
    let (minutes, seconds, fraction) = (hundredths / 6000, hundredths / 100 % 60, hundredths % 100);
    match minutes {
        0 => format!("{seconds}.{fraction:02}"),
        1..60 => format!("{minutes}:{seconds:02}.{fraction:02}"),
        _ => format!("{}:{:02}:{seconds:02}.{fraction:02}", minutes / 60, minutes % 60),
    }
}
