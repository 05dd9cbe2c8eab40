//! Holds the emulator's shortcuts to its reference mode.

use nineisles_gameboy::{Config, GameBoy, HEIGHT, Shortcuts};

use crate::wandering_player;

pub fn state_of(machine: &GameBoy) -> Vec<u8> {
    let mut state = vec![0; machine.state_size()];
    machine.save_state(&mut state);
    state
}

/// Runs `rom` both ways, and compares every frame's picture, sound and state.
///
/// The fast twin is replaced now and then by a fresh machine that has loaded its state.
pub fn assert_same_as_reference(name: &str, rom: &[u8], config: Config, frames: usize) {
    let machine = |shortcuts| GameBoy::new(rom, Config { shortcuts, ..config }).unwrap();
    let (mut fast, mut reference) = (machine(Shortcuts::On), machine(Shortcuts::Off));
    for frame in 0..frames {
        fast.run_frame(wandering_player(frame));
        reference.run_frame(wandering_player(frame));
        let (state, expected) = (state_of(&fast), state_of(&reference));
        let difference = (state != expected).then(|| state.iter().zip(&expected).position(|(a, b)| a != b));
        assert_eq!(difference, None, "{name}: the states differ after frame {frame}");
        let line = (0..HEIGHT).find(|&y| fast.picture()[y] != reference.picture()[y]);
        assert_eq!(line, None, "{name}: the pictures of frame {frame} differ");
        assert!(fast.sound() == reference.sound(), "{name}: the sounds of frame {frame} differ");
        if frame % 7 == 0 {
            fast = machine(Shortcuts::On);
            fast.load_state(&state).unwrap_or_else(|error| panic!("{name}: after frame {frame}, {error}"));
        }
    }
}
