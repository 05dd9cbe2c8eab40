//! The title and the seed page.

use std::collections::HashSet;

use nineisles_gameboy::{Buttons, Config, GameBoy, Model};
use nineisles_voyage::{CARTRIDGE, Seed, constants as game, helm::Helm};

use crate::{at_the_pier, power_on};

#[test]
fn any_seed_can_be_typed() {
    for seed in [0, 0xFFFF_FFFF, 0x0123_4567, 0x89AB_CDEF].map(Seed) {
        let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, seed);
        assert_eq!(Helm::new(&mut machine, &CARTRIDGE).seed(), seed);
    }
}

#[test]
fn rolled_seeds_differ_even_with_zeroed_ram() {
    let mut machine = GameBoy::new(CARTRIDGE.rom, Config::default()).unwrap();
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    helm.open_slot(0).unwrap();
    helm.await_mode(game::MODE_SEED, "seed page").unwrap();
    let roll = |_| {
        helm.tap(Buttons::SELECT);
        helm.seed().0
    };
    let seeds: HashSet<u32> = (0..1000).map(roll).collect();
    assert_eq!(seeds.len(), 1000);
    for bit in 0..32 {
        assert!((420..580).contains(&seeds.iter().filter(|&seed| seed >> bit & 1 != 0).count()), "bit {bit}");
    }
    helm.tap(Buttons::B);
    helm.await_mode(game::MODE_VOYAGES, "list of voyages").unwrap();
}

#[test]
fn mashing_buttons_drops_no_frame_and_loses_no_write() {
    use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};
    for (build, model) in [(&nineisles_rom::SCRAMBLED, Model::Dmg), (&CARTRIDGE, Model::Cgb)] {
        let (mut machine, mut random) = (power_on(build, model, 5), Xoshiro256PlusPlus::seed_from_u64(5));
        let mut helm = Helm::new(&mut machine, build);
        helm.await_mode(game::MODE_TITLE, "title").unwrap();
        let mut modes = HashSet::new();
        for _ in 0..20_000 {
            let actions = if random.random_bool(0.1) { 0xFF } else { 0xF0 };
            helm.hold(Buttons(random.random::<u8>() & actions), random.random_range(1..20));
            modes.insert(helm.byte("wMode"));
        }
        assert!(modes.len() >= 9, "{modes:?}");
        assert_eq!((helm.word("wLagFrames"), helm.console.lost_writes()), (0, 0), "{model}");
    }
}
