//! What a game has to say about its states, its battery save and its replays.

use super::parts::Layout;
use crate::slot::Fact;

/// The progress in one part of the battery save, in a form that any build of the game can take up.
#[derive(Clone, Copy)]
pub struct Checkpoint<'a> {
    pub part: u8,
    /// The version of the format of `bytes`, which the game chooses.
    pub version: u32,
    pub bytes: &'a [u8],
}

/// The profile's own part of a save state.
#[derive(Clone)]
pub struct GameData {
    pub version: u32,
    pub bytes: Vec<u8>,
}

/// What a slot's card says of the game.
pub struct Summary {
    pub frames: u64,
    pub facts: Vec<(String, Fact)>,
}

/// The defaults describe a game whose battery save is one whole, and whose states fit only the ROM that made them.
pub trait SaveRules {
    /// A number that all builds of one game share, or 0.
    fn family(&self) -> u32 {
        0
    }

    /// The separate games that the battery save holds, 31 at most. A state owns only the one that is in play.
    fn battery_layout(&self) -> &Layout {
        &[]
    }

    /// Whether a part of `battery` holds anything that could be lost.
    fn is_part_in_use(&self, _battery: &[u8], _part: usize) -> bool {
        true
    }

    /// Whether `battery` was written by this game. Without an answer, any file of the right size can be imported.
    ///
    /// A game that answers has one battery save however it is started, of which the core keeps a copy.
    fn recognizes_battery(&self, _battery: &[u8]) -> Option<bool> {
        None
    }

    /// The checkpoint of the part that is in play, if one is. It has at most 1,200 bytes.
    fn checkpoint<'a>(&self, _work_ram: &'a [u8]) -> Option<Checkpoint<'a>> {
        None
    }

    fn can_take_up(&self, _checkpoint: Checkpoint) -> bool {
        false
    }

    /// Plays a machine that has just been restarted up to the checkpoint.
    fn take_up(&self, _checkpoint: Checkpoint) {}

    /// Whether the game may have some of its battery save in mind though no part is in play. It is restarted if that
    /// has changed under it.
    fn may_be_using_battery(&self) -> bool {
        false
    }

    /// A checksum of what mods have replaced in the ROM, or 0. A state fits exactly only where it is the same.
    fn patch_checksum(&self) -> u32 {
        0
    }

    fn summary(&self) -> Option<Summary> {
        None
    }

    fn data(&self) -> Option<GameData> {
        None
    }

    /// How many of `bytes` are the profile's data, if they begin with sound data of that version.
    fn measure_data(&self, _version: u32, _bytes: &[u8]) -> Option<usize> {
        None
    }

    /// Takes up data that has been measured, once the machine is loaded. Without any, it starts from the machine.
    fn set_data(&self, _data: Option<&GameData>) {}

    /// Is called after a user's load, to drop any replacement of a part that the state was about to make.
    fn cancel_replacement(&self) {}

    /// Is called after the machine has been turned off and on.
    fn restarted(&self) {}

    /// The ROM, if replays may carry it.
    fn shareable_rom(&self) -> Option<&[u8]> {
        None
    }

    /// How many bytes of work RAM the game uses, if it is known. Such a game keeps nothing but its picture in VRAM.
    fn work_ram_in_use(&self) -> Option<usize> {
        None
    }
}
