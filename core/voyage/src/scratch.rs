//! A machine on which the host calls the cartridge's routines by name.

use nineisles_gameboy::{Address, Config, GameBoy, Memory, Model, cpu::Registers};

use crate::{Point, Seed, Symbols};

const LCD_CONTROL: u16 = 0xFF40;
const SOUND_POWER: u16 = 0xFF26;
const ROM_BANK: u16 = 0x2000;
const WORK_RAM: u16 = 0xC000;
/// The slowest routine takes about three.
const MAX_FRAMES_PER_CALL: usize = 60;

pub struct Scratch {
    machine: GameBoy,
    stack_top: u16,
    halt: u16,
    rom_bank: Address,
}

impl Scratch {
    /// With the world of `seed` made.
    pub fn new(rom: &[u8], symbols: &Symbols, seed: Seed) -> Self {
        let config = Config { model: Some(Model::Dmg), ..Config::default() };
        let mut machine = GameBoy::new(rom, config).expect("our cartridge is valid");
        // As the boot would, so that no voyage is made of noise.
        machine.memory_mut(Memory::Work).fill(0);
        machine.poke(LCD_CONTROL.into(), 0);
        machine.poke(SOUND_POWER.into(), 0);
        let [stack_top, halt, rom_bank] = ["wStackTop", "Worker_Idle", "hRomBank"].map(|label| symbols[label]);
        let mut scratch = Scratch { machine, stack_top: stack_top.offset, halt: halt.offset, rom_bank };
        scratch.ram(symbols["wSeed"])[..4].copy_from_slice(&seed.0.to_be_bytes());
        scratch.select(symbols["World_Create"]);
        scratch.call_at(symbols["World_Create"], Point::default());
        scratch
    }

    /// Switches to the bank of the routines that will be called.
    pub fn select(&mut self, routine: Address) {
        for place in [ROM_BANK.into(), self.rom_bank] {
            self.machine.poke(place, routine.bank.unwrap_or(0) as u8);
        }
    }

    /// Work RAM, from `address` on.
    pub fn ram(&mut self, address: Address) -> &mut [u8] {
        &mut self.machine.memory_mut(Memory::Work)[usize::from(address.offset - WORK_RAM)..]
    }

    /// Returns the registers that the routine leaves, or nothing if it does not return.
    pub fn call(&mut self, routine: Address, bc: [u8; 2]) -> Option<Registers> {
        self.call_with(routine, Registers { bc: u16::from_be_bytes(bc), ..Registers::default() })
    }

    pub fn call_with(&mut self, routine: Address, registers: Registers) -> Option<Registers> {
        let (sp, halt) = (self.stack_top - 2, self.halt);
        self.ram(sp.into())[..2].copy_from_slice(&halt.to_le_bytes());
        self.machine.run_until_halt(Registers { sp, pc: routine.offset, ..registers }, MAX_FRAMES_PER_CALL)
    }

    /// For the routines that take a cell.
    pub fn call_at(&mut self, routine: Address, cell: Point) {
        self.call(routine, [cell.x as u8, cell.y as u8]).expect("the generator returns");
    }
}
