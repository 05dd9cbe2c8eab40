//! The format of a save state: a header, the buttons that mods hold, and then the machine's own state.

use nineisles_gameboy::{Buttons, StateError};

use crate::game::Shared;

const MAGIC: &[u8; 8] = b"NineIsle";
const VERSION: u32 = 1;
const HEADER_SIZE: usize = MAGIC.len() + size_of::<u32>();

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LoadError {
    #[error("this is not a Nine Isles save state")]
    Foreign,
    #[error("the state has format version {0}, which this version of Nine Isles does not know")]
    UnknownVersion(u32),
    #[error(transparent)]
    Machine(#[from] StateError),
}

pub fn size(game: &Shared) -> usize {
    HEADER_SIZE + size_of::<Buttons>() + game.machine.state_size()
}

pub fn save(game: &Shared, state: &mut [u8]) {
    state[..MAGIC.len()].copy_from_slice(MAGIC);
    state[MAGIC.len()..HEADER_SIZE].copy_from_slice(&VERSION.to_le_bytes());
    state[HEADER_SIZE] = game.held.0;
    game.machine.save_state(&mut state[HEADER_SIZE + size_of::<Buttons>()..]);
}

pub fn load(game: &mut Shared, state: &[u8]) -> Result<(), LoadError> {
    let (version, rest) = state.strip_prefix(MAGIC).and_then(<[u8]>::split_first_chunk).ok_or(LoadError::Foreign)?;
    let version = u32::from_le_bytes(*version);
    if version != VERSION {
        return Err(LoadError::UnknownVersion(version));
    }
    let (&held, machine) = rest.split_first().ok_or(StateError::Truncated)?;
    game.machine.load_state(machine)?;
    game.held = Buttons(held);
    Ok(())
}
