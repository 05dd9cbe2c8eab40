//! How the game looks and answers.

use std::path::Path;

use nineisles_gameboy::{Buttons, GameBoy, HEIGHT, Memory, Model, WIDTH};
use nineisles_tests::{gallery::Gallery, image::Image, twins::state_of};
use nineisles_voyage::{
    CARTRIDGE, Seed, constants as game,
    helm::Helm,
    mailbox::{self, Listener},
};

use crate::power_on;

fn matches_its_golden_pictures(model: Model, file: &str) {
    let (gallery, golden) =
        (Gallery::of(model), Image::read(&Path::new(env!("CARGO_MANIFEST_DIR")).join("golden").join(file)));
    let is_changed = |&(index, (_, picture)): &(usize, &(String, Box<nineisles_gameboy::Picture>))| {
        let corner = index / Gallery::COLUMNS * HEIGHT * golden.width + index % Gallery::COLUMNS * WIDTH;
        (0..HEIGHT).any(|y| golden.pixels.get(corner + y * golden.width..).is_none_or(|row| row[..WIDTH] != picture[y]))
    };
    let changed: Vec<&String> =
        gallery.scenes.iter().enumerate().filter(is_changed).map(|(_, scene)| &scene.0).collect();
    assert!(
        changed.is_empty(),
        "{changed:?} differ; if that is meant, run `cargo run --example pictures` and look at them"
    );
    assert!(gallery.scenes.len() > 60);
}

#[test]
fn every_screen_on_a_dmg() {
    matches_its_golden_pictures(Model::Dmg, "dmg.png");
}

#[test]
fn every_screen_on_a_cgb() {
    matches_its_golden_pictures(Model::Cgb, "cgb.png");
}

/// Each of the buttons changes the picture or the sound within two frames.
fn answers(helm: &mut Helm<GameBoy>, screen: &str, buttons: &str) {
    helm.hold(Buttons::NONE, 40);
    let state = state_of(helm.console);
    let mut after = |buttons| {
        let frames = [(); 2]
            .map(|()| (helm.console.run_frame(buttons), helm.console.picture().clone(), helm.console.sound().to_vec()));
        helm.console.load_state(&state).unwrap();
        frames
    };
    let untouched = after(Buttons::NONE);
    for name in buttons.split(' ') {
        assert!(after(Buttons::named(name).unwrap()) != untouched, "{name} on {screen}");
    }
}

#[test]
fn every_button_answers_within_two_frames() {
    let mut machine = power_on(&CARTRIDGE, Model::Dmg, 1);
    let helm = &mut Helm::new(&mut machine, &CARTRIDGE);
    let mut go = |button, screen, buttons| {
        helm.tap(button);
        helm.hold(Buttons::NONE, 60);
        answers(helm, screen, buttons);
    };
    go(Buttons::NONE, "the title", "a start select");
    go(Buttons::START, "the voyages", "a b up down");
    go(Buttons::A, "the seed page", "a b select up down left right");
    go(Buttons::A, "the prologue", "a b start");
    go(Buttons::START, "the sea", "a b select start left right up");
    go(Buttons::START, "the wide chart", "a b select start up down left right");
    go(Buttons::START, "the close chart", "a b select start up down left right");
    go(Buttons::START, "the log", "a b up down");
    go(Buttons::B, "the sea", "a");
    go(Buttons::A, "the port", "a b up down");
    go(Buttons::A, "the market", "a b up down left right");
}

#[test]
fn the_attract_mode_fights_and_touches_no_save_and_no_host() {
    let mut machine = power_on(&CARTRIDGE, Model::Dmg, 1);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    helm.set_sail(Seed(9)).unwrap();
    helm.console.reset();
    helm.await_mode(game::MODE_TITLE, "title").unwrap();
    let (save, mut listener, mut modes, mut hits) =
        (helm.console.memory(Memory::Save).to_vec(), Listener::default(), vec![], 0);
    for _ in 0..4000 {
        helm.hold(Buttons::NONE, 1);
        modes.push(helm.byte("wMode"));
        hits += usize::from(helm.voyage().fleet[0].is_some_and(|ship| ship.hull < 11));
        let ram = helm.console.memory(Memory::Work);
        assert!(listener.take_events(ram).is_empty() && mailbox::checkpoint(ram).is_none());
    }
    modes.retain(|&mode| mode != game::MODE_LOADING);
    modes.dedup();
    assert_eq!(modes, [game::MODE_TITLE, game::MODE_ATTRACT].repeat(2));
    assert!(hits > 0 && helm.console.memory(Memory::Save) == save && helm.word("wLagFrames") == 0);
    helm.tap(Buttons::B);
    helm.continue_voyage(0).unwrap();
    assert_eq!(helm.seed(), Seed(9));
}
