//! What a player could lose, as the model reads it from a machine, a battery or a slot.

use nineisles_gameboy::{Config, GameBoy, Memory};
use nineisles_runtime::slot::Slot;
use nineisles_voyage::{battery, mailbox, record::Voyage};

use crate::cartridge::Cartridge;

/// The tiny cartridge keeps its progress in the first page of each memory.
const LOG_SIZE: usize = 256;
/// Where a state's header has the start and the size of the machine's own state.
const MACHINE_SPAN_AT: usize = 52;

/// A voyage's seed and frames, or the checksum of the tiny cartridge's save.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Save {
    line: u32,
    age: u32,
}

impl Save {
    fn of(voyage: &Voyage) -> Self {
        Save { line: voyage.seed.0, age: voyage.frames }
    }

    /// Whether this is `other`, or the same voyage later on.
    pub fn covers(self, other: Save) -> bool {
        self.line == other.line && self.age >= other.age
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Progress {
    /// The three voyages in the battery. The tiny cartridge has only the first.
    pub saved: [Option<Save>; 3],
    /// The voyage in play, and its place in `saved`.
    pub live: Option<(usize, Save)>,
    /// The checksum of the tiny cartridge's work RAM.
    unsaved: u32,
}

impl Progress {
    pub fn of_battery(cartridge: Cartridge, bytes: &[u8]) -> Self {
        let saved = match (cartridge, bytes.first_chunk()) {
            (Cartridge::Tiny, _) => [Some(Save { line: crc32fast::hash(&bytes[..LOG_SIZE]), age: 0 }), None, None],
            (_, Some(ram)) => std::array::from_fn(|slot| battery::read(ram, slot).map(|it| Save::of(&it.voyage))),
            (_, None) => [None; 3],
        };
        Progress { saved, ..Progress::default() }
    }

    pub fn of_machine(cartridge: Cartridge, machine: &mut GameBoy) -> Self {
        let progress = Progress::of_battery(cartridge, machine.memory(Memory::Save));
        let ram = machine.memory_mut(Memory::Work);
        if cartridge == Cartridge::Tiny {
            return Progress { unsaved: crc32fast::hash(&ram[..LOG_SIZE]), ..progress };
        }
        let slot = mailbox::slot(ram).map(usize::from);
        Progress { live: slot.zip(mailbox::live_record(ram).map(|it| Save::of(&Voyage::decode(it)))), ..progress }
    }

    pub fn of_slot(cartridge: Cartridge, file: &[u8]) -> Self {
        let state = Slot::from_file(file).expect("a slot that the core wrote can be read").state;
        let words = state[MACHINE_SPAN_AT..].as_chunks().0;
        let [start, size] = [0, 1].map(|index| u32::from_le_bytes(words[index]) as usize);
        let mut machine = GameBoy::new(cartridge.rom(), Config::default()).expect("the ROM is sound");
        machine.load_state(&state[start..][..size]).expect("a slot that the core wrote can be loaded");
        Progress::of_machine(cartridge, &mut machine)
    }

    pub fn saves(&self) -> impl Iterator<Item = Save> + use<> {
        self.saved.into_iter().flatten()
    }

    pub fn holds(&self, save: Save) -> bool {
        self.saves().chain(self.live.map(|(_, live)| live)).any(|own| own.covers(save))
    }

    /// Whether the game in play is that of `other`, at most `frames` later.
    pub fn goes_on_from(&self, other: &Progress, frames: u32) -> bool {
        self.unsaved == other.unsaved
            && match (self.live, other.live) {
                (Some((slot, own)), Some((its_slot, its))) => {
                    slot == its_slot && own.covers(its) && own.age <= its.age + frames
                }
                (own, its) => own == its,
            }
    }
}
