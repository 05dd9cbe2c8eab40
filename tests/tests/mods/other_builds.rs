//! States and slots outlive the build of the cartridge that made them.

use nineisles_autoplay::{Orders, play};
use nineisles_gameboy::{Buttons, Config, Memory, Model};
use nineisles_pirate::LoadedGame;
use nineisles_rom::SCRAMBLED;
use nineisles_runtime::Purpose;
use nineisles_voyage::{
    CARTRIDGE, Seed,
    helm::{Console, Helm},
    mailbox,
    record::{Mood, Voyage},
};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus};

use crate::player::{Order, Player};

/// Plays on one build, and now and then takes the voyage up on the other.
struct Ferry {
    from: LoadedGame,
    to: LoadedGame,
    dice: Xoshiro256PlusPlus,
    /// In fights, in dialogue, while saving or loading, and otherwise.
    crossings: [usize; 4],
}

impl Ferry {
    fn cross(&mut self, checkpoint: Voyage) {
        let mut state = vec![0; self.from.state_size() + self.dice.random_range(0..2) * 4096];
        self.from.save_state(&mut state, Purpose::User);
        self.to.load_state(&state, Purpose::User).unwrap();
        let mut helm = Helm::new(&mut self.to, &CARTRIDGE);
        let resumed = helm.voyage();
        assert!(resumed.frames.abs_diff(checkpoint.frames) < 60);
        assert_eq!(resumed, Voyage { frames: resumed.frames, ..checkpoint });
        helm.hold(Buttons::NONE, 90);
        assert!(helm.voyage().frames > resumed.frames || resumed.is_won, "the game runs");
    }
}

impl Console for Ferry {
    fn run_frame(&mut self, buttons: Buttons) {
        self.from.run_frame(buttons);
        let Some(checkpoint) = mailbox::checkpoint(self.from.machine().memory(Memory::Work)) else { return };
        let mut helm = Helm::new(&mut self.from, &SCRAMBLED);
        let is_fighting = checkpoint.fleet.iter().flatten().any(|ship| ship.mood == Mood::Hostile);
        let is_talking = checkpoint.landing.is_some() && helm.byte("wBoxRise") != 0;
        let kind = [is_fighting, is_talking, helm.byte("wIsBusy") != 0, true].iter().position(|&is| is).unwrap();
        if self.dice.random_ratio(1, [80, 12, 14, 150][kind]) {
            self.crossings[kind] += 1;
            self.cross(checkpoint);
        }
    }

    fn read(&mut self, address: u16) -> u8 {
        self.from.read(address)
    }
}

#[test]
fn a_thousand_states_of_another_build_resume_at_their_checkpoints() {
    let start = |rom| LoadedGame::new(Some(rom), Config::default()).unwrap();
    let dice = Xoshiro256PlusPlus::seed_from_u64(5);
    let mut ferry = Ferry { from: start(SCRAMBLED.rom), to: start(CARTRIDGE.rom), dice, crossings: [0; 4] };
    assert!(play(&mut ferry, &SCRAMBLED, Orders::on(Seed(0x5EED_0006)), |_, _| ()).won);
    println!("States in fights, in dialogue, in busy spells and elsewhere: {:?}", ferry.crossings);
    assert!(ferry.crossings.iter().sum::<usize>() >= 1000 && ferry.crossings.iter().all(|&count| count >= 50));
}

#[test]
fn a_slot_and_a_smaller_state_of_another_build_load_through_the_core() {
    let mut old = Player::open(Order::Plain, tempfile::tempdir().unwrap().into(), Some(SCRAMBLED.rom), &[]);
    old.set_sail(0);
    Helm::new(&mut old, &CARTRIDGE).hold(Buttons::DOWN, 100);
    old.wait(200);
    old.press("x a a start x");
    let place = old.voyage().ship.unwrap().position;
    let mut player = Player::open(Order::Plain, old.quit().0, None, &[]);
    player.wait(10);
    player.press("x a down a a a");
    player.wait(60);
    assert_eq!(player.voyage().ship.unwrap().position, place);

    let mut small =
        LoadedGame::new(Some(SCRAMBLED.rom), Config { model: Some(Model::Dmg), ..Config::default() }).unwrap();
    Helm::new(&mut small, &SCRAMBLED).set_sail(Seed(7)).unwrap();
    let mut state = vec![0; small.state_size()];
    small.save_state(&mut state, Purpose::User);
    assert!(state.len() < player.core.state_size() && player.core.restore(&state));
    assert_eq!(player.voyage().seed, Seed(7));
}
