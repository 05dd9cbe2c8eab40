//! Reads the session of a version 1 state, which was one run of `bincode` with no chunks.

use std::borrow::Cow;

use rand::SeedableRng;
use rand_xoshiro::SplitMix64;
use serde::Deserialize;
use serde_bytes::ByteBuf;

use super::{
    rules::{GameData, SaveRules},
    session::{ROOM, Session},
};
use crate::{
    clock::FrameClock,
    codec::Decoder,
    mods::{ModState, ModTable},
    run::{Conditions, Route, Run, RunTime},
    timer::{Display, Placement, Timer},
};

/// What came after the mods in a game with no profile data: eight absent values.
const EMPTY_DATA_SIZE: usize = 8;

#[derive(Deserialize)]
struct ModStateVersion1 {
    name: String,
    is_on: bool,
    is_allowed_in_race: bool,
    generation: u32,
    failure: Option<String>,
    data: ByteBuf,
    random: u64,
}

impl From<ModStateVersion1> for ModState {
    fn from(old: ModStateVersion1) -> Self {
        let ModStateVersion1 { name, is_on, is_allowed_in_race, generation, failure, data, random } = old;
        let (data, random) = (data.into_vec(), SplitMix64::seed_from_u64(random));
        ModState { name, is_on, is_allowed_in_race, generation, failure, data, random, source_sum: 0 }
    }
}

#[derive(Deserialize)]
pub struct RunVersion1 {
    start: u64,
    route: Route,
    frames: u32,
    splits: Vec<u32>,
    conditions: Conditions,
}

impl From<RunVersion1> for Run {
    fn from(RunVersion1 { start, route, frames, splits, conditions }: RunVersion1) -> Self {
        let time = |frames| RunTime { game: frames, real: frames };
        let splits = splits.into_iter().map(|frames| Some(time(frames))).collect();
        Run { start, owner: None, route, time: time(frames), is_game_time_paused: false, splits, conditions }
    }
}

/// The profile's data stood in two pieces, before and after the mods. Joined, they are version 1 of that data.
pub fn read_session(bytes: &[u8], has_family: bool, rules: &dyn SaveRules) -> Option<Session<'static>> {
    let mut decoder = Decoder(bytes.get(..bytes.len().min(ROOM))?);
    let (tick, frames, controls) = decoder.take()?;
    let from_first_piece = decoder.0;
    decoder.take::<(u8, Option<[u8; 2]>, Option<(u8, u32, bool)>)>()?;
    let first_piece = &from_first_piece[..from_first_piece.len() - decoder.0.len()];
    let mods = decoder.take::<Vec<ModStateVersion1>>()?.into_iter().map(ModState::from).collect();

    let mut game = None;
    let mut second_piece_size = EMPTY_DATA_SIZE;
    if has_family {
        let mut bytes = [first_piece, decoder.0].concat();
        bytes.truncate(rules.measure_data(1, &bytes)?);
        second_piece_size = bytes.len().checked_sub(first_piece.len())?;
        game = Some(GameData { version: 1, bytes });
    }
    decoder.0 = decoder.0.get(second_piece_size..)?;

    let run = decoder.take::<Option<RunVersion1>>()?.map(Run::from);
    let display = decoder.take::<Option<(String, [i16; 2], i16, [String; 2])>>()?;
    let display = display.map(|(owner, at, width, [before_time, after_time])| Display {
        owner,
        placement: Placement::OverGame { at, width },
        before_time,
        after_time,
    });
    let (is_race, is_after_slot_load, menu, message) = decoder.take()?;
    let session = Session {
        clock: FrameClock { tick, frames, is_after_slot_load, netplay: None, ..FrameClock::default() },
        controls,
        mods: Cow::Owned(ModTable { mods, is_race, ..ModTable::default() }),
        timer: Cow::Owned(Timer { run, last_tampering: None }),
        display: Cow::Owned(display),
        menu,
        message,
        game,
    };
    session.is_plausible().then_some(session)
}
