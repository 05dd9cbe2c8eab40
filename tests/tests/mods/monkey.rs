//! Random buttons in the menu and the game, between loads, rewinds, resets and restarts, with every example on.

use nineisles_bundle::EXAMPLE_MODS;
use nineisles_tests::games::{replay_at, verify};
use rand::{RngExt, SeedableRng, rngs::Xoshiro256PlusPlus, seq::IndexedRandom};

use crate::{
    files_in,
    player::{Order, Player},
    write,
};

const BUTTONS: &str = "a a a a a b b down down down down up up left right x start select l r";

fn title(player: &mut Player) -> Vec<u32> {
    player.step(0)[160 * 8..160 * 18].into()
}

fn mash(seed: u64, order: Order) {
    let (mut random, buttons) = (Xoshiro256PlusPlus::seed_from_u64(seed), Vec::from_iter(BUTTONS.split(' ')));
    let mut player = Player::new(order, &[]);
    for example in &EXAMPLE_MODS {
        let source = String::from_utf8_lossy(example.bytes).replace("-- default: off", "");
        write(player.path("mods").join(example.name), source);
    }
    player = player.restarted();
    player.press("x up up a");
    let livesplit = title(&mut player);
    player.press("x");
    player.set_sail(0);
    let mut state = player.core.save();
    for _ in 0..1500 {
        match random.random_range(0..300) {
            0 => state = player.core.save(),
            1 => player.restore(&state),
            2 => {
                let states = [(); 9].map(|()| (player.wait(1), player.core.save()).1);
                player.rewind(&states);
            }
            3 if order == Order::Plain => player.core.reset(),
            4 => player = player.restarted(),
            5..10 => player.wait(60),
            _ => player.press(buttons.choose(&mut random).unwrap()),
        }
        // On that page it could switch a connection on, and name any host.
        if title(&mut player) == livesplit {
            player.press("b");
        }
        assert_eq!(player.core.exchange.messages, [""; 0], "{seed}");
    }
    let replays = ["unfinished", "practice"].map(|folder| player.path("replays/Nine Isles").join(folder));
    let _folder = player.quit();
    for path in replays.iter().flat_map(|folder| files_in(folder)) {
        verify(replay_at(&path).unwrap(), None).unwrap_or_else(|cause| panic!("{seed}: {cause}"));
    }
}

#[test]
fn nothing_fails_and_every_replay_verifies() {
    let rounds = std::env::var("NINEISLES_MONKEY_ROUNDS").map_or(4, |rounds| rounds.parse().unwrap());
    let orders = [Order::Plain, Order::RunAhead, Order::SecondInstance, Order::Preemptive];
    (0..rounds).zip(orders.into_iter().cycle()).for_each(|(seed, order)| mash(seed, order));
}
