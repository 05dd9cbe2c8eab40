//! The cartridge, played and measured.

mod chart;
mod elsewhere;
mod sailing;
mod screens;
mod world;

use nineisles_gameboy::{Config, GameBoy, Model};
use nineisles_voyage::{Build, Seed, helm::Helm};

/// A console whose RAM, and whose cartridge's RAM, power on as noise.
fn power_on(build: &Build, model: Model, noise: u64) -> GameBoy {
    use rand::{Rng, SeedableRng, rngs::Xoshiro256PlusPlus};
    let mut machine =
        GameBoy::new(build.rom, Config { model: Some(model), ram_noise: Some(noise), ..Config::default() }).unwrap();
    Xoshiro256PlusPlus::seed_from_u64(!noise).fill_bytes(machine.memory_mut(nineisles_gameboy::Memory::Save));
    machine
}

fn at_the_pier(build: &Build, model: Model, seed: Seed) -> GameBoy {
    let mut machine = power_on(build, model, seed.0.into());
    Helm::new(&mut machine, build).set_sail(seed).unwrap();
    machine
}
