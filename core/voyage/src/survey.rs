//! Asks the cartridge's generator about cells, by calling it on a scratch machine.

use std::sync::LazyLock;

use nineisles_gameboy::{Address, Config, GameBoy, Memory, Model, cpu::Registers};
use nineisles_rom::{CARTRIDGE, constants as game};

use crate::{Point, Seed, Symbols};

pub const CELL_COLUMNS: usize = game::CELL_COLUMNS as usize;
pub const CELL_ROWS: usize = game::CELL_ROWS as usize;

const LCD_CONTROL: u16 = 0xFF40;
const SOUND_POWER: u16 = 0xFF26;
const ROM_BANK: u16 = 0x2000;
const WORK_RAM: u16 = 0xC000;
/// The slowest routine takes about three.
const MAX_FRAMES_PER_CALL: usize = 60;

static SYMBOLS: LazyLock<Symbols> = LazyLock::new(|| Symbols::parse(CARTRIDGE.symbols));

/// The bytes of the cartridge from a label on.
pub(crate) fn rom_at(label: &str) -> &'static [u8] {
    let Address { bank, offset } = SYMBOLS[label];
    &CARTRIDGE.rom[usize::from(bank.unwrap_or(0)) * 0x4000 + usize::from(offset) % 0x4000..]
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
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

/// Those that every cell needs, looked up once.
#[derive(Clone, Copy)]
struct Labels {
    describe: Address,
    draw: Address,
    kind: Address,
    facing: Address,
    corners: Address,
    tiles: Address,
    stack_top: Address,
    halt: Address,
}

pub struct Surveyor {
    machine: GameBoy,
    labels: Labels,
}

impl Surveyor {
    pub fn new(seed: Seed) -> Self {
        let config = Config { model: Some(Model::Dmg), ..Config::default() };
        let mut machine = GameBoy::new(CARTRIDGE.rom, config).expect("our cartridge is valid");
        machine.poke(LCD_CONTROL.into(), 0);
        machine.poke(SOUND_POWER.into(), 0);
        let labels = Labels {
            describe: SYMBOLS["World_Describe"],
            draw: SYMBOLS["World_Draw"],
            kind: SYMBOLS["wCellKind"],
            facing: SYMBOLS["wCellFacing"],
            corners: SYMBOLS["wCellCorners"],
            tiles: SYMBOLS["wCellTiles"],
            stack_top: SYMBOLS["wStackTop"],
            halt: SYMBOLS["Worker_Idle"],
        };
        let mut surveyor = Surveyor { machine, labels };
        surveyor.ram(SYMBOLS["wSeed"])[..4].copy_from_slice(&seed.0.to_be_bytes());
        let create = SYMBOLS["World_Create"];
        surveyor.machine.poke(ROM_BANK.into(), create.bank.unwrap_or(0) as u8);
        surveyor.call(create, Point::default());
        surveyor
    }

    fn ram(&mut self, address: Address) -> &mut [u8] {
        &mut self.machine.memory_mut(Memory::Work)[usize::from(address.offset - WORK_RAM)..]
    }

    fn call(&mut self, routine: Address, cell: Point) {
        let Labels { stack_top, halt, .. } = self.labels;
        let sp = stack_top.offset - 2;
        self.ram(sp.into())[..2].copy_from_slice(&halt.offset.to_le_bytes());
        let bc = u16::from_be_bytes([cell.x, cell.y].map(|coordinate| coordinate as u8));
        let registers = Registers { bc, sp, pc: routine.offset, ..Registers::default() };
        self.machine.run_until_halt(registers, MAX_FRAMES_PER_CALL).expect("the generator returns");
    }

    pub fn describe(&mut self, cell: Point) -> Cell {
        self.call(self.labels.describe, cell);
        self.last_cell()
    }

    /// The cell, and its tiles row by row.
    pub fn draw(&mut self, cell: Point) -> (Cell, &[u8]) {
        let Labels { draw, tiles, .. } = self.labels;
        self.call(draw, cell);
        (self.last_cell(), &self.ram(tiles)[..CELL_COLUMNS * CELL_ROWS])
    }

    fn last_cell(&mut self) -> Cell {
        let Labels { kind, facing, corners, .. } = self.labels;
        let kind = match self.ram(kind)[0] {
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
        let berth = has_pier.then(|| rom_at("World_Berths").as_chunks().0[usize::from(self.ram(facing)[0])]);
        Cell { kind, corners: self.ram(corners).as_chunks().0[0], berth }
    }

    /// The home port's cell, then those of the Nine Isles from the inner ring outward.
    pub fn landmarks(&mut self) -> Vec<Point> {
        let entries = self.ram(SYMBOLS["wLandmarks"]).chunks(game::LANDMARK_SIZE.into());
        let place = |entry: &[u8]| {
            let [x, y] = [game::LANDMARK_X, game::LANDMARK_Y].map(|field| entry[usize::from(field)].into());
            Point { x, y }
        };
        entries.take(1 + usize::from(game::ISLE_COUNT)).map(place).collect()
    }
}
