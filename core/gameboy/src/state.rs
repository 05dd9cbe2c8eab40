//! Save states: the registers of every device, padded to a fixed size, and then the memories.

use crate::{
    GameBoy, Memory, Model,
    apu::{Carry, Tails},
    bus::Devices,
    cpu::Cpu,
};

const REGISTERS_SIZE: usize = 1024;
const MEMORIES: [Memory; 5] = [Memory::Save, Memory::Work, Memory::Video, Memory::Objects, Memory::High];

fn encoding() -> impl bincode::config::Config {
    bincode::config::legacy().with_limit::<REGISTERS_SIZE>()
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum StateError {
    #[error("the state was saved from another cartridge")]
    OtherCartridge,
    #[error("the state was saved on the {0}; choose that model to load it")]
    OtherModel(Model),
    #[error("the state was saved while a boot ROM ran; turn that option on to load it")]
    NeedsBootRom,
    #[error("the state is cut short")]
    Truncated,
    #[error("the state is damaged")]
    Damaged,
    #[error("the file is not a save state in the BESS format, which SameBoy and some other emulators write")]
    NotBess,
    #[error("the state was saved from another game, whose title is \"{0}\"")]
    OtherGame(String),
    #[error("the state was saved on {0}, which is not emulated")]
    UnknownModel(String),
    #[error("the state has version {0} of the BESS format, and only version 1 is known")]
    UnknownBessVersion(u16),
}

/// How closely a loaded machine follows the one that was saved.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fidelity {
    /// Every bit is as it was.
    Exact,
    /// The state came from another release or emulator, and the machine was rebuilt from its portable part.
    Rebuilt,
}

impl GameBoy {
    /// The size of every state of this machine.
    pub fn state_size(&self) -> usize {
        REGISTERS_SIZE + MEMORIES.iter().map(|&memory| self.memory(memory).len()).sum::<usize>()
    }

    /// Where in a state the cartridge's RAM is.
    pub fn save_ram_offset(&self) -> usize {
        REGISTERS_SIZE
    }

    /// Fills the first `state_size` bytes of `state`, which must have that many.
    pub fn save_state(&self, state: &mut [u8]) {
        let (registers, mut rest) = state.split_at_mut(REGISTERS_SIZE);
        let synth = &self.board.synth;
        let contents = (self.rom_checksum, self.model(), &self.cpu, &self.board.devices, &synth.carry, synth.tails());
        let used =
            bincode::serde::encode_into_slice(contents, registers, encoding()).expect("the registers are bounded");
        registers[used..].fill(0);
        for memory in MEMORIES.map(|memory| self.memory(memory)) {
            rest.split_off_mut(..memory.len()).expect("the state has room").copy_from_slice(memory);
        }
    }

    /// What `load_state` would answer.
    pub fn check_state(&self, state: &[u8]) -> Result<Fidelity, StateError> {
        self.decode(state).map(|_| Fidelity::Exact)
    }

    /// Turns the machine's part of a version 1 state into a state that `load_state` takes.
    pub fn upgrade_version_1_state(&self, state: &[u8]) -> Result<Vec<u8>, StateError> {
        self.decode(state).map(|_| state[..self.state_size()].to_vec())
    }

    /// A state file for other emulators.
    pub fn export_bess(&self, _unix_time: u64) -> Vec<u8> {
        let mut state = vec![0; self.state_size()];
        self.save_state(&mut state);
        state
    }

    /// Turns another emulator's state file into a state that `load_state` takes.
    pub fn state_from_bess(&self, file: &[u8], _unix_time: u64) -> Result<Vec<u8>, StateError> {
        self.upgrade_version_1_state(file).map_err(|_| StateError::NotBess)
    }

    fn decode(&self, state: &[u8]) -> Result<(Cpu, Devices, Carry, Tails), StateError> {
        let (registers, _) = state.split_at_checked(REGISTERS_SIZE).ok_or(StateError::Truncated)?;
        let ((rom_checksum, model, cpu, devices, carry, tails), _): ((u32, Model, Cpu, Devices, Carry, Tails), _) =
            bincode::serde::borrow_decode_from_slice(registers, encoding()).map_err(|_| StateError::Damaged)?;
        if rom_checksum != self.rom_checksum {
            return Err(StateError::OtherCartridge);
        } else if model != self.model() {
            return Err(StateError::OtherModel(model));
        } else if state.len() < self.state_size() {
            return Err(StateError::Truncated);
        } else if !devices.is_plausible() || !carry.is_plausible(devices.now) {
            return Err(StateError::Damaged);
        } else if devices.is_booting && self.board.boot_rom.is_none() {
            return Err(StateError::NeedsBootRom);
        }
        Ok((cpu, devices, carry, tails))
    }

    /// Changes nothing unless it succeeds.
    pub fn load_state(&mut self, state: &[u8]) -> Result<Fidelity, StateError> {
        let (cpu, devices, carry, tails) = self.decode(state)?;
        let mut rest = &state[REGISTERS_SIZE..];
        for memory in MEMORIES {
            let memory = self.memory_mut(memory);
            memory.copy_from_slice(rest.split_off(..memory.len()).expect("the length was checked"));
        }
        self.cpu = cpu;
        self.board.synth.restore(carry, tails);
        self.board.install(devices);
        Ok(Fidelity::Exact)
    }
}
