//! Tries out turns ashore, on the cartridge's own rules with the waiting and drawing cut out.

use std::ops::Range;

use nineisles_gameboy::Address;
use nineisles_rom::{Build, CARTRIDGE, constants as game};

use crate::{
    Point, Seed, Symbols,
    labels::{rom_at, rom_offset, symbols_of},
    record::{self, MapId},
    scratch::Scratch,
};

const RETURN: u8 = 0xC9;
const ISLE_PUZZLES: usize = game::ISLE_PUZZLES as usize;
const FACING: usize = game::ROOM_SPOTS as usize + game::ACTOR_FACING as usize;
/// All that one turn hands to the next, but for the purse and the hold. The last part is what a save keeps.
const PARTS: [(&str, u8); 4] = [
    ("wBlocks", game::ROOM_SPOTS),
    ("wActors", game::ACTORS_SIZE),
    ("wRoom", game::ROOM_STATE_SIZE),
    ("wAshore", game::ASHORE_SIZE),
];
const SIZE: usize = PARTS[0].1 as usize + PARTS[1].1 as usize + PARTS[2].1 as usize + PARTS[3].1 as usize;
const SAVED: Range<usize> = SIZE - game::ASHORE_SIZE as usize..SIZE;

/// How things stand between two turns. Which way the captain faces is no part of it.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Position(Box<[u8; SIZE]>);

impl Position {
    /// `read` gives the byte of work RAM at an address.
    pub fn read(symbols: &Symbols, mut read: impl FnMut(u16) -> u8) -> Self {
        let addresses = PARTS.iter().flat_map(|&(label, size)| (symbols[label].offset..).take(size.into()));
        let mut bytes = Box::new([0; SIZE]);
        bytes.iter_mut().zip(addresses).for_each(|(byte, address)| *byte = read(address));
        bytes[FACING] = 0;
        Position(bytes)
    }

    /// What is left of it once the room has been left or started over.
    pub fn saved(&self) -> &[u8] {
        &self.0[SAVED]
    }

    pub fn map(&self) -> MapId {
        let map = &self.saved()[usize::from(game::VOYAGE_MAP - game::VOYAGE_LANDING)..];
        [map[0], map[1]]
    }
}

/// Directions are the cartridge's: down, up, left and right.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Move {
    Step(u8),
    /// A, facing something that is in the way.
    Use(u8),
    Wait,
    /// Select.
    Restart,
}

/// What a turn achieves.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Passage {
    Stays,
    /// Into the next room, by its first door.
    GoesOn,
    GoesBack,
    Embarks,
}

pub struct Turn {
    pub action: Move,
    /// To any menu that it brings up, from 1.
    pub answer: Option<u8>,
    pub result: Position,
    pub passage: Passage,
    /// It wins a fragment, a hoard or the game, or brings on the rival's fleet.
    pub is_prize: bool,
    /// It might have gone otherwise with another purse or hold.
    pub is_trade: bool,
}

/// The seed's choice for one of an isle's puzzle rooms.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Draw {
    /// From 0, which is the room's own.
    pub layout: u8,
    /// Only the picture and the pad are, so it makes no difference to a turn.
    pub is_mirrored: bool,
}

/// The rooms of a landing, and the world's choices among their riddles and layouts.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Plan {
    /// Only an islet's has more than the first.
    pub rooms: [MapId; game::PLAN_ROOMS as usize],
    pub variant: u8,
    pub draws: [Draw; ISLE_PUZZLES],
}

#[derive(Debug, thiserror::Error)]
#[error("a script of map {}.{} never ends", .0[0], .0[1])]
pub struct Endless(MapId);

pub struct Explorer {
    scratch: Scratch,
    symbols: &'static Symbols,
    parts: [(Address, usize); 4],
    /// Each turn starts from this purse and this hold.
    voyage: [u8; record::SIZE],
    labels: [Address; 7],
}

impl Explorer {
    pub fn new(build: &Build, seed: Seed) -> Self {
        let (symbols, mut rom) = (symbols_of(build), build.rom.to_vec());
        for (_, routine) in symbols.iter().filter(|(name, _)| name.starts_with("Stage_") && !name.contains('.')) {
            rom[rom_offset(routine)] = RETURN;
        }
        let mut scratch = Scratch::new(&rom, symbols, seed);
        scratch.select(symbols["Turn_Take"]);
        let labels = ["Turn_Take", "wVoyage", "wPlayerFacing", "wMenuAnswer", "wMenuChoices", "wLeaving", "wEntrySpot"];
        Explorer {
            scratch,
            symbols,
            parts: PARTS.map(|(label, size)| (symbols[label], size.into())),
            voyage: [0; record::SIZE],
            labels: labels.map(|label| symbols[label]),
        }
    }

    pub fn set_voyage(&mut self, voyage: [u8; record::SIZE]) {
        self.voyage = voyage;
    }

    fn ram(&mut self, label: &str) -> &mut [u8] {
        self.scratch.ram(self.symbols[label])
    }

    fn bytes<const N: usize>(&mut self, label: &str) -> [u8; N] {
        *self.ram(label).first_chunk().expect("it is in work RAM")
    }

    /// Whether any turn so far has depended on the plan's variant.
    pub fn has_asked_variant(&mut self) -> bool {
        self.ram("wHasAskedVariant")[0] != 0
    }

    pub fn plan(&mut self, landing: u8, cell: Point) -> Plan {
        self.ram("wLanding")[0] = landing;
        self.ram("wPlan")[..size_of::<[MapId; 4]>()].fill(0);
        self.scratch.call_at(self.symbols["Ashore_Plan"], cell);
        let draws = self.bytes("wDraws").map(|draw| Draw { layout: draw / 2, is_mirrored: draw % 2 == 1 });
        let rooms = self.ram("wPlan").as_chunks().0;
        Plan { rooms: std::array::from_fn(|depth| rooms[depth]), variant: self.ram("wVariant")[0], draws }
    }

    /// Whether the room that was last come into has several layouts.
    pub fn is_in_puzzle(&mut self) -> bool {
        self.ram("wRoomPuzzle")[0] != 0
    }

    /// The map that the room that was last come into is built from.
    pub fn layout(&mut self) -> MapId {
        self.bytes("wRoomLayout")
    }

    /// The label of that map.
    fn layout_name(&mut self) -> String {
        let [bank, low, high] = self.bytes("wRoomBlocks");
        let grid = Address { bank: Some(bank.into()), offset: u16::from_le_bytes([low, high]) };
        let mut labels = self.symbols.iter().filter(|&(_, address)| address == grid);
        labels.find_map(|(name, _)| name.strip_suffix(".grid")).expect("a room's grid has a label").into()
    }

    /// Loads `map` as the last plan has it, and runs none of its scripts.
    fn select(&mut self, map: MapId) -> Result<(), Endless> {
        self.run("Room_Select", map, map).map(drop)
    }

    /// Comes into `map`, which is `depth` rooms into `plan`, by its first door. The flags are those of the voyage.
    pub fn arrive(&mut self, plan: Plan, depth: u8, map: MapId) -> Result<Position, Endless> {
        self.scratch.ram(self.labels[1])[..record::SIZE].copy_from_slice(&self.voyage);
        self.ram("wRoom")[..game::ROOM_STATE_SIZE.into()].fill(0);
        self.ram("wPlan")[..size_of_val(&plan.rooms)].copy_from_slice(plan.rooms.as_flattened());
        self.ram("wVariant")[0] = plan.variant;
        let draws = plan.draws.map(|draw| 2 * draw.layout + u8::from(draw.is_mirrored));
        self.ram("wDraws")[..ISLE_PUZZLES].copy_from_slice(&draws);
        let position = self.capture();
        self.reenter(&position, depth, map, 1)
    }

    /// Comes into `map` by one of its doors, from 1, with the flags of `position`.
    pub fn reenter(&mut self, position: &Position, depth: u8, map: MapId, door: u8) -> Result<Position, Endless> {
        self.restore(position);
        self.ram("wDepth")[0] = depth;
        self.ram("wLeaving")[0] = game::LEAVING_NOT;
        self.select(map)?;
        self.ram("wEntrySpot")[0] = self.run("Room_FindWarp", [door, 0], map)?;
        self.run("Room_Reopen", [0; 2], map)?;
        self.run("Events_PlayScene", [0; 2], map)?;
        Ok(self.capture())
    }

    fn run(&mut self, routine: &str, bc: [u8; 2], map: MapId) -> Result<u8, Endless> {
        Ok(self.scratch.call(self.symbols[routine], bc).ok_or(Endless(map))?.a)
    }

    fn restore(&mut self, position: &Position) {
        self.scratch.ram(self.labels[1])[..record::SIZE].copy_from_slice(&self.voyage);
        let mut rest = &position.0[..];
        for (address, size) in self.parts {
            self.scratch.ram(address)[..size].copy_from_slice(&rest[..size]);
            rest = &rest[size..];
        }
    }

    fn capture(&mut self) -> Position {
        let (mut bytes, mut at) = (Box::new([0; SIZE]), 0);
        for (address, size) in self.parts {
            bytes[at..at + size].copy_from_slice(&self.scratch.ram(address)[..size]);
            at += size;
        }
        bytes[FACING] = 0;
        Position(bytes)
    }

    /// Also returns how many choices its menu had.
    fn take(&mut self, from: &Position, action: Move, answer: u8) -> Result<(Turn, u8), Endless> {
        let [take_turn, voyage, facing, menu_answer, menu_choices, leaving, entry_spot] = self.labels;
        let (code, direction) = match action {
            Move::Step(direction) => (direction, direction),
            Move::Use(direction) => (game::TURN_USE, direction),
            Move::Wait => (game::TURN_WAIT, 0),
            Move::Restart => (game::TURN_RESTART, 0),
        };
        self.restore(from);
        for (address, value) in [(facing, direction), (menu_answer, answer), (menu_choices, 0)] {
            self.scratch.ram(address)[0] = value;
        }
        self.scratch.call(take_turn, [0, code]).ok_or(Endless(from.map()))?;

        let (result, [choices, leaving]) = (self.capture(), [menu_choices, leaving].map(|at| self.scratch.ram(at)[0]));
        let after = self.scratch.ram(voyage);
        let has_changed =
            |field: i32, size: usize| after[field as usize..][..size] != self.voyage[field as usize..][..size];
        let prizes = [game::VOYAGE_FRAGMENTS.into(), game::VOYAGE_TREASURE.into(), game::VOYAGE_CHALLENGE.into()];
        let is_prize = leaving == game::LEAVING_IN_TRIUMPH || prizes.into_iter().any(|field| has_changed(field, 1));
        let is_trade =
            choices > 0 || has_changed(game::VOYAGE_GOLD.into(), 2) || has_changed(game::VOYAGE_CARGO.into(), 4);
        let passage = if leaving != game::LEAVING_NOT {
            Passage::Embarks
        } else if result.map() == from.map() {
            Passage::Stays
        } else if self.scratch.ram(entry_spot)[0] == self.run("Room_FindWarp", [1, 0], result.map())? {
            Passage::GoesOn
        } else {
            Passage::GoesBack
        };
        Ok((Turn { action, answer: (choices > 0).then_some(answer), result, passage, is_prize, is_trade }, choices))
    }

    /// `action`, with each answer to its menu.
    pub fn try_out(&mut self, from: &Position, action: Move) -> Result<Vec<Turn>, Endless> {
        let (first, choices) = self.take(from, action, 1)?;
        let others = (2..=choices).map(|answer| Ok(self.take(from, action, answer)?.0));
        [Ok(first)].into_iter().chain(others).collect()
    }

    /// Every turn from `from` but starting the room over.
    pub fn turns(&mut self, from: &Position) -> Result<Vec<Turn>, Endless> {
        let mut turns = self.try_out(from, Move::Wait)?;
        for direction in 0..4 {
            let steps = self.try_out(from, Move::Step(direction))?;
            let is_refused = steps[0].result == *from;
            turns.extend(if is_refused { self.try_out(from, Move::Use(direction))? } else { steps });
        }
        Ok(turns)
    }
}

/// The labels of the layouts that a seed gives the isles' puzzle rooms, in the order of the isles.
pub fn puzzles(seed: Seed) -> Vec<String> {
    let (mut explorer, mut names) = (Explorer::new(&CARTRIDGE, seed), Vec::new());
    for number in 1..=rom_at("Maps_GroupSizes")[0] {
        // The rooms are in the order of their isles, and the draws do not depend on the cell.
        explorer.plan((names.len() / ISLE_PUZZLES + 1) as u8, Point::default());
        explorer.select([game::ISLE_GROUP, number]).expect("loading a room runs no script");
        if explorer.is_in_puzzle() {
            names.push(explorer.layout_name());
        }
    }
    names
}
