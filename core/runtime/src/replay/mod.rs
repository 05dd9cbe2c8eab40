//! A run as a file: its cartridge, model, starting state and mods, and all that came in while it was played.

mod tape;

use std::{path::Path, sync::Arc};

use nineisles_gameboy::{Buttons, Config, Memory, Model};
use nineisles_voyage::{CARTRIDGE, Symbols, helm::Helm, mailbox, record::Voyage};
use serde::{Deserialize, Serialize};
pub use tape::Tape;

use crate::{
    Game, Purpose,
    codec::{self, Envelope},
    files,
    outside::{Answer, Backend, Effect, MENU_MOD, Query},
    pad::Pad,
    timer::Run,
};

const FILE: Envelope = Envelope { magic: b"9ISLplay", version: 1, noun: "replay" };
const MAX_FILE_SIZE: usize = 256 << 20;

/// All that the frontend gives one frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Input {
    pub pad: Pad,
    pub tilt: [i16; 2],
    pub is_after_reset: bool,
    pub is_after_load: bool,
}

/// A tick and the number of a query in it, with that query and its answer.
pub(crate) type Reading = ((u64, u32), Query, Answer);

#[derive(Debug, Serialize, Deserialize)]
pub struct Replay {
    rom: Arc<[u8]>,
    symbols: String,
    boot_rom: Option<Arc<[u8]>>,
    model: Model,
    cheats: Vec<String>,
    pub state: Arc<[u8]>,
    /// The mods' files, and what they read as they loaded.
    loading: Vec<(Query, Answer)>,
    pub inputs: Vec<Input>,
    readings: Vec<Reading>,
    /// How it came out, and the CRC-32 of the machine's state then.
    run: Run,
    checksum: u32,
}

/// What a replay has been seen to do.
pub struct Verdict {
    pub category: String,
    /// Each segment that was finished, and the frames at its end.
    pub splits: Vec<(String, u32)>,
    pub frames: u32,
    pub is_finished: bool,
    pub practice: Option<&'static str>,
    pub pauses: u32,
    /// Those that were on, and that are not this release's bundled ones.
    pub other_mods: Vec<String>,
    /// For the cartridge that is built in: whether the run began as a new voyage does.
    pub is_fresh_voyage: Option<bool>,
}

pub(crate) struct Ending {
    run: Run,
    checksum: u32,
    replay: Option<Box<Replay>>,
}

impl Game {
    fn machine_checksum(&self) -> u32 {
        let machine = &self.shared().machine;
        let mut state = vec![0; machine.state_size()];
        machine.save_state(&mut state);
        crc32fast::hash(&state)
    }

    /// At the end of each frame.
    pub(crate) fn keep_recording(&mut self) {
        let shared = &mut *self.shared();
        let Some(run) = shared.running_run().map(|run| run.start) else { return };
        if shared.outside.tape.reel_of(run).is_none() && shared.outside.desk().is_some() && !shared.outside.is_muted {
            let state = shared.snapshot();
            shared.outside.tape.start_reel(run, shared.session.tick, state);
        }
    }

    /// `run` ends here, if what ends it succeeds.
    pub(crate) fn wrap_up(&self, run: Run) -> Ending {
        let (checksum, shared) = (self.machine_checksum(), self.shared());
        let tape = &shared.outside.tape;
        let replay = tape.reel_of(run.start).filter(|reel| reel.is_whole()).map(|reel| Replay {
            rom: shared.cartridge.rom(),
            symbols: shared.cartridge.symbol_file(),
            boot_rom: self.boot_rom.clone(),
            model: shared.machine.model(),
            cheats: self.cheats.texts.clone(),
            state: reel.state.clone(),
            loading: tape.loading.clone().into_iter().collect(),
            inputs: reel.inputs.clone(),
            readings: reel.readings.clone(),
            run: run.clone(),
            checksum,
        });
        Ending { run, checksum, replay: replay.map(Box::new) }
    }

    pub(crate) fn record_ending(&mut self, Ending { run, checksum, replay }: Ending) {
        self.shared().outside.emit(Effect::RunEnded(run.clone(), replay));
        self.ended_run = Some((run, checksum));
    }
}

/// The voyage at its checkpoint, as a new one on the same seed would be in the frame that it starts.
fn is_fresh(game: &mut Game) -> Option<bool> {
    game.is_nine_isles().then_some(())?;
    let voyage = mailbox::checkpoint(game.machine().memory(Memory::Work))?;
    let mut other = Game::new(None, Config::default()).ok()?;
    Helm::new(&mut other, &CARTRIDGE).type_seed(0, voyage.seed).ok()?;
    let fresh = (0..600).find_map(|frame| {
        other.run_frame(if frame % 2 == 0 { Buttons::START } else { Buttons::NONE });
        other.shared().voyage()
    })?;
    let live = game.shared().voyage()?;
    Some([voyage, live].iter().all(|own| *own == Voyage { frames: own.frames, ..fresh.clone() }))
}

impl Replay {
    pub fn to_file(&self) -> Vec<u8> {
        FILE.seal(&codec::pack(&codec::encode(self)))
    }

    pub fn read(path: &Path) -> Result<Self, String> {
        let file = files::read_up_to(path, MAX_FILE_SIZE).map_err(|cause| cause.to_string())?;
        let contents = codec::unpack(FILE.open(&file)?, MAX_FILE_SIZE);
        contents.and_then(|contents| codec::decode::<_, { 4 * MAX_FILE_SIZE }>(&contents)).ok_or_else(|| FILE.damaged())
    }

    pub fn rom(&self) -> &[u8] {
        &self.rom
    }

    /// The game at the replay's first frame.
    fn start(&mut self, config: Config) -> Result<Game, Box<dyn std::error::Error>> {
        let mut game = Game::new(Some(&self.rom), Config { model: Some(self.model), ..config })?;
        game.set_symbols(Symbols::parse(&self.symbols));
        self.boot_rom.iter().try_for_each(|boot_rom| game.insert_boot_rom(boot_rom))?;
        self.cheats.iter().try_for_each(|codes| game.add_cheats(codes))?;
        let readings = std::mem::take(&mut self.readings).into_iter().peekable();
        game.shared().outside.backend = Backend::Recorded(readings, self.loading.iter().cloned().collect());
        game.load_state(&self.state, Purpose::Rollback)?;
        Ok(game)
    }

    fn other_mods(&self, game: &Game) -> Vec<String> {
        let is_bundled = |name: &str| {
            let mut files = self.loading.iter().filter_map(|reading| match reading {
                (Query::Source(file), Answer::Bytes(source)) if &*file.owner == name => Some((file, source)),
                _ => None,
            });
            files.all(|(file, source)| crate::outside::bundled_file(file) == Some(source))
        };
        let session = &game.shared().session;
        let running = session.mods.iter().filter(|state| session.is_running(state) && state.name != MENU_MOD);
        running.filter(|state| !is_bundled(&state.name)).map(|state| state.name.clone()).collect()
    }

    /// Plays it through, with `config`'s colours, and calls `watch` after each frame. It fails unless every split and the
    /// machine's last state are as they were.
    pub fn verify(mut self, config: Config, mut watch: impl FnMut(&mut Game)) -> Result<(Game, Verdict), String> {
        let mut game = self.start(config).map_err(|cause| cause.to_string())?;
        let (other_mods, is_fresh_voyage) = (self.other_mods(&game), is_fresh(&mut game));
        let mut inputs = self.inputs.iter();
        while game.ended_run.is_none()
            && let Some(&input) = inputs.next()
        {
            if input.is_after_reset {
                game.reset();
            }
            game.run_input(input);
            watch(&mut game);
        }
        let unfinished = game.shared().session.run.clone();
        let unfinished = unfinished.map(|run| (run, game.machine_checksum()));
        let (run, checksum) = game.ended_run.clone().or(unfinished).ok_or("it has no run in it")?;
        let differs = |&index: &usize| run.splits.get(index) != self.run.splits.get(index);
        if let Some(index) = (0..run.splits.len().max(self.run.splits.len())).find(differs) {
            let when = |run: &Run| run.splits.get(index).map_or("never".into(), |frame| format!("at frame {frame}"));
            return Err(format!("split {} is recorded {}, and comes {}", index + 1, when(&self.run), when(&run)));
        } else if inputs.next().is_some() {
            return Err("the run ends before the replay does".into());
        } else if (run.frames, checksum) != (self.run.frames, self.checksum) || run.is_finished() && run != self.run {
            return Err("the game does not end as it is recorded to".into());
        }
        let Run { category, segments, frames, splits, conditions, .. } = self.run;
        let (is_finished, splits) = (run.is_finished(), segments.into_iter().zip(splits).collect());
        let (practice, pauses) = (conditions.practice.map(|practice| practice.reason()), conditions.pauses);
        Ok((game, Verdict { category, splits, frames, is_finished, practice, pauses, other_mods, is_fresh_voyage }))
    }
}
