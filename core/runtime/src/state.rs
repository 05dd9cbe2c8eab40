//! The format of a save state: a header that never changes, the session, and the machine's own state.
//!
//! The header says where the battery save and the voyage's checkpoint are, so any later version can find those two,
//! whatever has become of the rest. `docs/formats.md` has the layout.

use nineisles_gameboy::{Memory, StateError};
use nineisles_voyage::{constants as game, mailbox};

use crate::{codec, session::Session, shared::Shared};

const MAGIC: &[u8; 8] = b"NineIsle";
const VERSION: u32 = 1;
const NO_SLOT: u32 = u32::MAX;
const HEADER_SIZE: usize = 64;
const CHECKPOINT_ROOM: usize = game::RECORD_STRIDE as usize;
const SESSION_ROOM: usize = 192 << 10;
const SESSION_START: usize = HEADER_SIZE + CHECKPOINT_ROOM;
const MACHINE_START: usize = SESSION_START + SESSION_ROOM;

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum LoadError {
    #[error("this is not a Nine Isles save state")]
    Foreign,
    #[error("the state has format version {0}, which this version of Nine Isles does not know")]
    UnknownVersion(u32),
    #[error("the state's voyage has format version {0}, which this version of Nine Isles does not know")]
    UnknownVoyage(u32),
    #[error(transparent)]
    Machine(#[from] StateError),
}

pub fn size(shared: &Shared) -> usize {
    MACHINE_START + shared.machine.state_size()
}

/// `state` must have `size` bytes or more.
pub fn save(shared: &Shared, state: &mut [u8]) {
    let (machine, ram) = (&shared.machine, shared.machine.memory(Memory::Work));
    let checkpoint = mailbox::slot(ram).zip(mailbox::checkpoint_record(ram)).filter(|_| shared.cartridge.is_nine_isles);
    let record = checkpoint.map_or(&[][..], |(_, record)| record);
    let session_size =
        codec::encode_into(&shared.session, &mut state[SESSION_START..MACHINE_START]).expect("it is bounded");
    state[SESSION_START + session_size..MACHINE_START].fill(0);
    machine.save_state(&mut state[MACHINE_START..]);

    let spans = [
        [MACHINE_START + machine.save_ram_offset(), machine.memory(Memory::Save).len()],
        [HEADER_SIZE, record.len()],
        [SESSION_START, session_size],
        [MACHINE_START, machine.state_size()],
    ];
    let slot = checkpoint.map_or(NO_SLOT, |(slot, _)| slot.into());
    let facts =
        [VERSION, shared.cartridge.is_nine_isles.into(), shared.rooms.checksum(), slot, game::VOYAGE_VERSION.into()];
    let words = facts.into_iter().chain(spans.as_flattened().iter().map(|&number| number as u32));
    state[..SESSION_START].fill(0);
    state[..MAGIC.len()].copy_from_slice(MAGIC);
    state[MAGIC.len()..].as_chunks_mut().0.iter_mut().zip(words).for_each(|(bytes, word)| *bytes = word.to_le_bytes());
    state[HEADER_SIZE..][..record.len()].copy_from_slice(record);
}

/// A state, taken apart.
pub struct Parts<'a> {
    pub version: u32,
    pub is_nine_isles: bool,
    /// Of what mods had replaced in the cartridge.
    pub rooms_checksum: u32,
    /// Of the voyage that was being played.
    pub slot: Option<usize>,
    pub voyage_version: u32,
    pub battery: &'a [u8],
    pub checkpoint: &'a [u8],
    session: &'a [u8],
    pub machine: &'a [u8],
}

impl<'a> Parts<'a> {
    pub fn of(state: &'a [u8]) -> Result<Self, LoadError> {
        let words = state.strip_prefix(MAGIC).ok_or(LoadError::Foreign)?.as_chunks().0.first_chunk::<13>();
        let [version, is_nine_isles, rooms_checksum, slot, voyage_version, spans @ ..] =
            words.ok_or(StateError::Truncated)?.map(u32::from_le_bytes);
        let part = |index: usize| {
            let rest = state.get(spans[2 * index] as usize..);
            rest.and_then(|rest| rest.get(..spans[2 * index + 1] as usize)).ok_or(StateError::Truncated)
        };
        if slot != NO_SLOT && slot >= game::VOYAGE_SLOTS.into() {
            return Err(StateError::Damaged.into());
        }
        Ok(Parts {
            version,
            is_nine_isles: is_nine_isles != 0,
            rooms_checksum,
            slot: (slot != NO_SLOT).then_some(slot as usize),
            voyage_version,
            battery: part(0)?,
            checkpoint: part(1)?,
            session: part(2)?,
            machine: part(3)?,
        })
    }

    pub fn session(&self) -> Result<Session, LoadError> {
        if self.version != VERSION {
            return Err(LoadError::UnknownVersion(self.version));
        }
        let session = codec::decode::<Session, { 4 * SESSION_ROOM }>(self.session);
        Ok(session.filter(Session::is_plausible).ok_or(StateError::Damaged)?)
    }
}
