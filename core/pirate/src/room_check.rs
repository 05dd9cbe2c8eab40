//! A quick look at a room that a mod has replaced or added: can it be left, and can it be finished?
//!
//! `nineisles room` has the whole proof, which can take many seconds and so is too slow for loading.

use std::{
    collections::{BTreeMap, HashSet, VecDeque},
    sync::{Mutex, PoisonError},
};

use nineisles_gameboy::Address;
use nineisles_mapscript::{Book, maps::Map};
use nineisles_voyage::{
    Build, CARTRIDGE, Seed,
    ashore::{Endless, Explorer, Passage, Plan},
    constants as game,
    record::{self, MapId},
    rules, symbols_of,
};

/// A room with more positions than this is given the benefit of the doubt.
const MAX_POSITIONS: usize = 400;
/// A [`Build`] lives for ever, so only this many are made. Later rooms go unchecked.
const MAX_BUILDS: usize = 32;

/// A room that differs from the cartridge's own.
pub struct ChangedRoom {
    pub label: String,
    pub map: MapId,
}

impl ChangedRoom {
    pub fn all_in(rom: &[u8]) -> Vec<ChangedRoom> {
        let (Ok(own), Ok(changed)) = (Book::read(CARTRIDGE.rom), Book::read(rom)) else { return vec![] };
        let labels = symbols_of(&CARTRIDGE).by_address();
        let label_of = |own: &Map| {
            let at = Address { bank: Some(own.attributes.bank.into()), offset: own.attributes.address };
            labels.get(&at).copied().unwrap_or_default().into()
        };
        let room = |new: &Map| {
            let own = own.maps.get(&new.id);
            own.is_none_or(|own| own.attributes != new.attributes).then(|| ChangedRoom {
                label: own.map_or_else(|| format!("added as map {}", new.id), label_of),
                map: [new.id.group, new.id.number],
            })
        };
        changed.maps.values().filter_map(room).collect()
    }

    /// How deep in a dungeon it is, if it is in one.
    pub fn dungeon_depth(&self) -> Option<u8> {
        self.map[0].checked_sub(game::FIRST_DUNGEON_GROUP).filter(|&depth| depth < game::PLAN_ROOMS)
    }

    /// The rooms of a landing that has this one. Any will do for its neighbours in a dungeon.
    pub fn plan(&self) -> Plan {
        let mut rooms = std::array::from_fn(|depth| [game::FIRST_DUNGEON_GROUP + depth as u8, 1]);
        rooms[usize::from(self.dungeon_depth().unwrap_or(0))] = self.map;
        Plan { rooms, variant: 0, draws: Default::default() }
    }

    /// The captain has no gold or else plenty, and tries again with plenty if someone wants to trade.
    fn fault(&self, build: &Build, gold: u16) -> Result<Option<&'static str>, Endless> {
        let (mut explorer, mut voyage) = (Explorer::new(build, Seed(0)), [0; record::SIZE]);
        // A room is always on some landing, and a hoard always has its treasure.
        (voyage[usize::from(game::VOYAGE_LANDING)], voyage[usize::from(game::VOYAGE_TREASURE)]) = (1, 1);
        voyage[usize::from(game::VOYAGE_GOLD)..][..2].copy_from_slice(&gold.to_le_bytes());
        voyage[usize::from(game::VOYAGE_CARGO)] =
            if gold == 0 { 0 } else { rules::hold_size(rules::Outfit::default()) };
        explorer.set_voyage(voyage);
        let start = explorer.arrive(self.plan(), self.dungeon_depth().unwrap_or(0), self.map)?;
        let (mut seen, mut waiting) = (HashSet::from([start.clone()]), VecDeque::from([start]));
        let (mut can_leave, mut can_finish, mut has_trade) = (false, false, false);
        while let Some(position) = waiting.pop_front() {
            for turn in explorer.turns(&position)? {
                can_leave |= matches!(turn.passage, Passage::GoesBack | Passage::Embarks);
                has_trade |= turn.is_trade;
                can_finish |= turn.is_prize || matches!(turn.passage, Passage::GoesOn);
                if matches!(turn.passage, Passage::Stays) && seen.insert(turn.result.clone()) {
                    waiting.push_back(turn.result);
                }
            }
            if can_leave && can_finish || seen.len() > MAX_POSITIONS {
                return Ok(None);
            }
        }
        if has_trade && gold == 0 {
            return self.fault(build, game::GOLD_LIMIT as u16);
        }
        Ok(Some(if can_leave { "has no way on, and no prize" } else { "has no way out" }))
    }
}

/// What is wrong with the rooms that differ in `rom`, in words.
pub fn faults(rom: Vec<u8>) -> Vec<String> {
    static KNOWN: Mutex<BTreeMap<u32, Vec<String>>> = Mutex::new(BTreeMap::new());
    let (mut known, sum) = (KNOWN.lock().unwrap_or_else(PoisonError::into_inner), crc32fast::hash(&rom));
    if let Some(faults) = known.get(&sum) {
        return faults.clone();
    }
    let rooms = ChangedRoom::all_in(&rom);
    if rooms.is_empty() || known.len() == MAX_BUILDS {
        return vec![];
    }
    let build = Build { rom: rom.leak(), ..CARTRIDGE };
    let fault = |room: &ChangedRoom| match room.fault(&build, 0) {
        Ok(fault) => Some(format!("the room {} {}", room.label, fault?)),
        Err(_) => Some(format!("the room {} has a script that never ends", room.label)),
    };
    known.entry(sum).or_insert(rooms.iter().filter_map(fault).collect()).clone()
}
