//! Asks the cartridge's generator about cells, by calling it on a scratch machine.

use nineisles_gameboy::{Address, cpu::Registers};
use nineisles_rom::{CARTRIDGE, constants as game};

use crate::{
    Point, Seed,
    fields::Fields,
    journal::{Clue, ClueShape, ClueSource},
    kinds::{LandmarkKind, PortKind, SeaKind},
    labels::{rom_at, symbols_of, text_at, text_of},
    record,
    scratch::Scratch,
};

pub const CELL_COLUMNS: usize = game::CELL_COLUMNS as usize;
pub const CELL_ROWS: usize = game::CELL_ROWS as usize;

/// From 0, in the order of the rings.
pub fn isle_name(isle: usize) -> String {
    text_at("Quest_Names", isle * (usize::from(game::LANDING_NAME_LENGTH) + 1))
}

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize)]
#[serde(rename_all = "snake_case")]
pub enum CellKind {
    #[default]
    Sea,
    Island,
    Reef,
    Port,
    /// The landing of one of the Nine Isles.
    Isle,
    Lair,
    Maelstrom,
    /// The ring of cells where the world ends.
    Edge,
}

impl CellKind {
    /// The letters of the exported map, and their meanings.
    pub const LEGEND: [(char, &str); 5] =
        [('.', "sea"), ('i', "island"), ('r', "reef"), ('p', "port"), ('s', "special")];

    pub fn letter(self) -> char {
        match self {
            CellKind::Sea | CellKind::Edge => '.',
            CellKind::Island => 'i',
            CellKind::Reef => 'r',
            CellKind::Port => 'p',
            CellKind::Isle | CellKind::Lair | CellKind::Maelstrom => 's',
        }
    }

    pub fn has_land(self) -> bool {
        matches!(self, CellKind::Island | CellKind::Port | CellKind::Isle)
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Cell {
    pub kind: CellKind,
    /// Heights: north-west, north-east, south-west, south-east.
    pub corners: [u8; 4],
    /// Where a ship lies at its pier, as a vertex of the cell's tiles.
    pub berth: Option<[u8; 2]>,
}

impl Cell {
    /// All its land is inside it. A treasure map can lead to one.
    pub fn is_islet(&self) -> bool {
        self.kind == CellKind::Island && self.corners.iter().all(|&corner| corner < game::SEA_LEVEL)
    }
}

/// Those that every cell needs, looked up once.
#[derive(Clone, Copy)]
struct Labels {
    describe: Address,
    draw: Address,
    kind: Address,
    facing: Address,
    corners: Address,
    tiles: Address,
    dress: Address,
    sea: Address,
    measure: Address,
    admits: Address,
    clue: Address,
}

/// The registers of a routine that takes a cell.
fn at(cell: Point) -> Registers {
    Registers { bc: u16::from_be_bytes([cell.x as u8, cell.y as u8]), ..Registers::default() }
}

/// The cell that a routine has returned.
fn cell_in(registers: Registers) -> Point {
    let [x, y] = registers.bc.to_be_bytes().map(usize::from);
    Point { x, y }
}

fn is_zero(registers: Registers) -> bool {
    registers.f & 0x80 != 0
}

fn has_carry(registers: Registers) -> bool {
    registers.f & 0x10 != 0
}

pub struct Surveyor {
    scratch: Scratch,
    labels: Labels,
}

impl Surveyor {
    pub fn new(seed: Seed) -> Self {
        Self::on(CARTRIDGE.rom, seed)
    }

    /// `rom` is the cartridge, perhaps with some bytes changed.
    pub fn on(rom: &[u8], seed: Seed) -> Self {
        let symbols = symbols_of(&CARTRIDGE);
        let labels = Labels {
            describe: symbols["World_Describe"],
            draw: symbols["World_Draw"],
            kind: symbols["wCellKind"],
            facing: symbols["wCellFacing"],
            corners: symbols["wCellCorners"],
            tiles: symbols["wCellTiles"],
            dress: symbols["World_Dress"],
            sea: symbols["Seas_At"],
            measure: symbols["Clues_Add.measure"],
            admits: symbols["Clue_Admits"],
            clue: symbols["wNewClue"],
        };
        Surveyor { scratch: Scratch::new(rom, symbols, seed), labels }
    }

    pub fn describe(&mut self, cell: Point) -> Cell {
        self.scratch.call_at(self.labels.describe, cell);
        self.last_cell()
    }

    /// The cell, and its tiles row by row.
    pub fn draw(&mut self, cell: Point) -> (Cell, &[u8]) {
        let Labels { draw, tiles, .. } = self.labels;
        self.scratch.call_at(draw, cell);
        (self.last_cell(), &self.scratch.ram(tiles)[..CELL_COLUMNS * CELL_ROWS])
    }

    /// The same as the player sees it, with its landmark or the patches of its sea laid over.
    pub fn dress(&mut self, cell: Point) -> (Cell, &[u8]) {
        let Labels { draw, tiles, .. } = self.labels;
        self.scratch.call_at(draw, cell);
        self.call_banked(self.labels.dress, at(cell));
        (self.last_cell(), &self.scratch.ram(tiles)[..CELL_COLUMNS * CELL_ROWS])
    }

    /// Makes the voyage the one that is asked about. Its leads put sequels in the place of other landmarks.
    pub fn set_voyage(&mut self, voyage: &[u8]) {
        let record = &mut self.ram("wVoyage")[..record::SIZE];
        record.fill(0);
        record[..voyage.len()].copy_from_slice(voyage);
    }

    fn ram(&mut self, label: &str) -> &mut [u8] {
        self.scratch.ram(symbols_of(&CARTRIDGE)[label])
    }

    pub fn landmark(&mut self, cell: Point) -> Option<LandmarkKind> {
        self.scratch.call_at(self.labels.describe, cell);
        LandmarkKind::from_code(self.call_far("Landmarks_At", at(cell)).a)
    }

    /// The only cell that can have a landmark, of those within one of `cell`. It may be farther.
    pub fn site_near(&mut self, cell: Point) -> Point {
        cell_in(self.call_far("Landmarks_SiteNear", at(cell)))
    }

    /// The number of the sea that a cell is in.
    pub fn sea(&mut self, cell: Point) -> u8 {
        self.call_banked(self.labels.sea, at(cell)).a
    }

    pub fn sea_kind(&mut self, sea: u8) -> SeaKind {
        let code = self.call_far("Seas_Kind", Registers { a: sea, ..Registers::default() }).a;
        SeaKind::from_code(code).expect("every sea is of some kind")
    }

    pub fn sea_name(&mut self, sea: u8) -> String {
        self.call_far("Seas_Name", Registers { a: sea, ..Registers::default() });
        text_of(self.ram("wTextName"))
    }

    pub fn port_kind(&mut self, port: Point) -> PortKind {
        PortKind::from_code(self.call_far("Places_PortKind", at(port)).a).expect("every port is of some kind")
    }

    /// Whether the chart shades `cell` for a clue.
    pub fn admits(&mut self, clue: Clue, cell: Point) -> bool {
        let Labels { admits, clue: place, .. } = self.labels;
        self.scratch.ram(place)[..game::CLUE_SIZE.into()].copy_from_slice(&clue.encode());
        has_carry(self.scratch.call_with(admits, Registers { hl: place.offset, ..at(cell) }).expect("it returns"))
    }

    /// Whether `cell` is in the ring of the ocean that an isle, from 1, is known to be in.
    pub fn is_in_ring_of(&mut self, isle: u8, cell: Point) -> bool {
        has_carry(self.call_far("Clue_IsInRing", Registers { a: isle, ..at(cell) }))
    }

    /// What a place would say of an isle in the cell `isle`.
    pub fn measure(&mut self, cell: Point, shape: ClueShape, source: ClueSource, isle: Point) -> Clue {
        let registers = Registers { a: shape.code(), de: at(cell).bc, ..at(isle) };
        Clue { shape, source, cell, value: self.call_banked(self.labels.measure, registers).a }
    }

    /// The cell that the marker points to on `voyage`.
    pub fn goal(&mut self, voyage: &[u8]) -> Option<Point> {
        self.set_voyage(voyage);
        // Before there was a journal, every voyage had the next isle marked.
        self.ram("wIsNavigator")[0] |= u8::from(record::version(voyage) == 1);
        let registers = self.call_far("Quest_Goal", Registers::default());
        (!is_zero(registers)).then(|| cell_in(registers))
    }

    /// The palettes of a Game Boy Color at noon, in a kind of sea and in view of a landmark.
    pub fn colors_by(&mut self, landmark: LandmarkKind, sea: SeaKind) -> &[u8] {
        let accent = self.call_far("Landmarks_Accent", Registers { a: landmark.code(), ..Registers::default() }).a;
        for (label, value) in [("wAccent", accent), ("wSeaKind", sea.code()), ("wDaylight", 0), ("wStormWaves", 0)] {
            self.ram(label)[0] = value;
        }
        self.call_far("Sea_MixColors", Registers::default());
        self.ram("wColors")
    }

    /// Asks for a clue at `cell`, and adds it to the voyage's. Returns it with its isle, from 1.
    pub fn take_clue(&mut self, cell: Point, shape: ClueShape, source: ClueSource) -> Option<(u8, Clue)> {
        self.call_far("Clues_Give", Registers { de: (shape.code() | source.code()).into(), ..at(cell) });
        let isle = Some(self.ram("wClueIsle")[0]).filter(|&isle| isle != 0)?;
        Some((isle, Clue::decode(Fields(self.ram("wNewClue")))?))
    }

    fn last_cell(&mut self) -> Cell {
        let Labels { kind, facing, corners, .. } = self.labels;
        let kind = match self.scratch.ram(kind)[0] {
            game::CELL_SEA => CellKind::Sea,
            game::CELL_ISLAND | game::CELL_ISLET => CellKind::Island,
            game::CELL_REEF => CellKind::Reef,
            game::CELL_PORT => CellKind::Port,
            game::CELL_ISLE => CellKind::Isle,
            game::CELL_LAIR => CellKind::Lair,
            game::CELL_MAELSTROM => CellKind::Maelstrom,
            game::CELL_EDGE => CellKind::Edge,
            other => unreachable!("the cartridge has no cell kind {other}"),
        };
        let has_pier = matches!(kind, CellKind::Port | CellKind::Isle);
        let berth = has_pier.then(|| rom_at("World_Berths").as_chunks().0[usize::from(self.scratch.ram(facing)[0])]);
        Cell { kind, corners: self.scratch.ram(corners).as_chunks().0[0], berth }
    }

    /// Calls a routine of another bank than the generator's.
    fn call_far(&mut self, label: &str, registers: Registers) -> Registers {
        self.call_banked(symbols_of(&CARTRIDGE)[label], registers)
    }

    fn call_banked(&mut self, routine: Address, registers: Registers) -> Registers {
        self.scratch.select(routine);
        let registers = self.scratch.call_with(routine, registers).expect("the cartridge's routines return");
        self.scratch.select(self.labels.describe);
        registers
    }

    /// Of one of the Nine Isles, or else of a port in that cell.
    pub fn name(&mut self, cell: Point) -> String {
        if let Some(isle) = self.plots()[1..].iter().position(|&isle| isle == cell) {
            return isle_name(isle);
        }
        self.call_far("Names_Port", at(cell));
        text_of(self.ram("wTextName"))
    }

    /// What each good would be bought and sold for, were `voyage` to call now at the market in `cell`.
    pub fn prices(&mut self, voyage: &[u8], cell: Point) -> [[u8; 2]; 4] {
        self.set_voyage(voyage);
        self.call_far("Market_Open", at(cell));
        [0, 1, 2, 3]
            .map(|good| self.call_far("Market_Prices", Registers { de: good, ..Registers::default() }).bc.to_be_bytes())
    }

    /// The home port's cell, then those of the Nine Isles from the inner ring outward.
    pub fn plots(&mut self) -> Vec<Point> {
        let entries = self.ram("wPlots").chunks(game::PLOT_SIZE.into());
        let place = |entry: &[u8]| {
            let [x, y] = [game::PLOT_CELL_X, game::PLOT_CELL_Y].map(|field| entry[usize::from(field)].into());
            Point { x, y }
        };
        entries.take(1 + usize::from(game::ISLE_COUNT)).map(place).collect()
    }
}
