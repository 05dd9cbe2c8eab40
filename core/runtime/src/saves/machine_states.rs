//! The states that scripts keep for themselves. They hold the machine and its counts of frames, and no mod's `state`.
//!
//! A bot makes thousands, so they are small and are taken up at once.

use nineisles_gameboy::StateError;
use serde::{Deserialize, Serialize};
use serde_bytes::ByteBuf;

use super::{
    keeper::{SaveKeeper, Threat},
    parts::Parts,
    rules::GameData,
    state::LoadError,
};
use crate::{
    clock::{FrameClock, Pace},
    codec::{self, Decoder},
    run::Practice,
    shelf::Origin,
};

const MAGIC: &[u8; 8] = b"9ISLmac1";
const MAX_HEADER_SIZE: usize = 64 << 10;

/// The machine's own state follows it.
#[derive(Serialize, Deserialize)]
struct Header {
    frames: u64,
    pace: Pace,
    patch_checksum: u32,
    /// The profile's data, and its version.
    game: Option<(u32, ByteBuf)>,
}

impl SaveKeeper {
    pub fn check_is_between_frames(&self, what: &str) -> Result<(), String> {
        let refusal = || format!("{what} in a memory hook, which runs in the middle of a frame");
        if self.game.is_mid_frame.get() { Err(refusal()) } else { Ok(()) }
    }

    fn header(&self) -> Header {
        let (clock, rules) = (self.game.clock.borrow(), &self.game.rules);
        let game = rules.data().map(|data| (data.version, data.bytes.into()));
        Header { frames: clock.frames, pace: clock.pace, patch_checksum: rules.patch_checksum(), game }
    }

    pub fn save_machine(&self) -> Result<Vec<u8>, String> {
        self.check_is_between_frames("a state cannot be saved")?;
        let (mut state, machine) = ([&MAGIC[..], &codec::encode(&self.header())].concat(), self.game.machine.borrow());
        let start = state.len();
        state.resize(start + machine.state_size(), 0);
        machine.save_state(&mut state[start..]);
        Ok(state)
    }

    /// The first load since the player last played makes a backup. Any after it replace only what scripts have done.
    pub fn will_secure_from_script(&self) -> bool {
        self.secured_from_scripts.get().is_none_or(|(_, played)| played != self.frames_played.get())
    }

    fn take_up_machine(&self, header: Header, state: &[u8], origin: Origin) -> Result<(), LoadError> {
        let game = &self.game;
        let pace = Pace { is_paused: game.clock.borrow().pace.is_paused, ..header.pace };
        let clock = FrameClock { frames: header.frames, pace, is_after_slot_load: true, ..*game.clock.borrow() };
        if header.patch_checksum != game.rules.patch_checksum() {
            return Err(StateError::OtherCartridge.into());
        } else if !clock.is_plausible() {
            return Err(StateError::Damaged.into());
        }
        if self.will_secure_from_script() {
            game.machine.borrow().check_state(state)?;
            let threat = Threat { name: "Before a load", origin, parts: Parts::WHOLE, is_load: true };
            self.secure(threat).map_err(LoadError::NotBackedUp)?;
            self.secured_from_scripts.set(Some((self.tick(), self.frames_played.get())));
        }
        game.machine.borrow_mut().load_state(state)?;
        let data = header.game.and_then(|(version, bytes)| {
            Some(GameData { version, bytes: bytes[..game.rules.measure_data(version, &bytes)?].into() })
        });
        game.rules.set_data(data.as_ref());
        game.rules.cancel_replacement();
        game.clock.replace(clock);
        // A script can have altered the state, so a run that starts from it is no cleaner than one that it ends.
        game.referee.taint(Practice::Load);
        game.referee.taint(Practice::MemoryWrite);
        Ok(())
    }

    /// Takes what [`Self::save_machine`] has made, or another emulator's BESS. Changes nothing unless it succeeds.
    pub fn load_machine(&self, state: &[u8], origin: Origin) -> Result<(), String> {
        self.check_is_between_frames("a state cannot be loaded")?;
        let result = match state.strip_prefix(MAGIC).map(Decoder) {
            Some(mut rest) => match rest.take_within(MAX_HEADER_SIZE) {
                Some(header) => self.take_up_machine(header, rest.0, origin),
                None => Err(StateError::Damaged.into()),
            },
            None => {
                let state = self.game.machine.borrow().state_from_bess(state, self.unix_time() as u64);
                let header = Header { game: None, ..self.header() };
                state.map_err(LoadError::from).and_then(|state| self.take_up_machine(header, &state, origin))
            }
        };
        result.map_err(|cause| cause.to_string())
    }
}
