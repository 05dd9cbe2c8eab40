//! The cartridge under other tools and other emulators.

use std::{fs, process::Command};

use nineisles_frontend::Core;
use nineisles_gameboy::{Buttons, Model};
use nineisles_rom::{SCRAMBLED, SOURCE_FOLDERS};
use nineisles_tests::{HEADINGS, image::brightness, outside};
use nineisles_voyage::{
    Build, CARTRIDGE, Point, Seed, constants as game,
    helm::{Console, Helm},
};

use crate::power_on;

#[test]
#[cfg_attr(not(has_rgbds), ignore = "needs RGBDS")]
fn rgbds_makes_the_same_bytes() {
    outside::required::program("rgbasm");
    let folder = tempfile::tempdir().unwrap();
    let [game, built] = SOURCE_FOLDERS;
    let commands: [&[&str]; 3] = [
        &[
            "rgbasm",
            "-Wall",
            "-Werror",
            "-Wno-unmapped-char",
            "-I",
            game,
            "-I",
            built,
            "-o",
            "game.o",
            &format!("{game}/main.asm"),
        ],
        &["rgblink", "-p", "0xFF", "-o", "game.gb", "game.o"],
        &["rgbfix", "-v", "-p", "0xFF", "-Wno-overwrite", "game.gb"],
    ];
    for words in commands {
        let output = Command::new(words[0]).args(&words[1..]).current_dir(&folder).output().unwrap();
        assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    }
    let theirs = fs::read(folder.path().join("game.gb")).unwrap();
    assert_eq!(theirs.len(), 512 << 10);
    assert_eq!(theirs.iter().zip(CARTRIDGE.rom).position(|(a, b)| a != b), None);
}

#[test]
fn the_header_asks_for_the_right_board() {
    assert_eq!(CARTRIDGE.rom.len(), 512 << 10);
    assert_eq!([0x143, 0x147, 0x148, 0x149].map(|at| CARTRIDGE.rom[at]), [0x80, 0x1E, 0x04, 0x03]);
    assert_ne!(CARTRIDGE.symbols, SCRAMBLED.symbols);
}

/// Sails a fixed course for a minute, guns blazing, and opens the chart. Returns the track, and calls `look` on the way
/// with the objects on screen.
fn voyage<C: Console>(console: &mut C, build: &Build, mut look: impl FnMut(&mut C, [u8; 160])) -> Vec<Point> {
    let mut helm = Helm::new(console, build);
    helm.set_sail(Seed(0x15E5_0009)).unwrap();
    while helm.byte("wSeaTicks") != 30 {
        helm.hold(Buttons::NONE, 1);
    }
    let mut track = Vec::new();
    for heading in [4, 2, 5, 0, 3, 6, 1, 4, 7, 2, 6, 3] {
        helm.hold(HEADINGS[heading] | Buttons::B, 299);
        let objects = helm.bytes("wObjects");
        helm.hold(HEADINGS[heading], 1);
        track.push(helm.ship());
        look(helm.console, objects);
    }
    helm.tap(Buttons::START);
    helm.await_mode(game::MODE_CHART, "chart").unwrap();
    helm.hold(Buttons::NONE, 90);
    while helm.byte("wFrames") % 32 != 20 {
        helm.hold(Buttons::NONE, 1);
    }
    look(helm.console, [0; 160]);
    assert_eq!(helm.word("wLagFrames"), 0);
    track
}

#[test]
fn the_voyage_is_the_same_on_every_model_layout_and_power_on() {
    let expected = voyage(&mut power_on(&CARTRIDGE, Model::Dmg, 1), &CARTRIDGE, |_, _| ());
    assert!(expected.windows(2).filter(|pair| pair[0] != pair[1]).count() > 8);
    assert_eq!(voyage(&mut power_on(&CARTRIDGE, Model::Cgb, 2), &CARTRIDGE, |_, _| ()), expected);
    assert_eq!(voyage(&mut power_on(&SCRAMBLED, Model::Dmg, 3), &SCRAMBLED, |_, _| ()), expected);
}

fn sails_like_ours(name: &str, options: [&[(&str, &str)]; 2]) {
    let path = outside::required::debian_core(name);
    for (model, options) in ["dmg", "cgb"].into_iter().zip(options) {
        let ours = Core::ours(&[
            ("nineisles_model", model),
            ("nineisles_palette", "grey"),
            ("nineisles_color_correction", "off"),
        ]);
        let [(our_track, our_pictures), (track, pictures)] =
            [ours, Core::at(&path, options).unwrap()].map(|mut core| {
                let mut pictures = Vec::new();
                assert!(core.load(Some(CARTRIDGE.rom)));
                (
                    voyage(&mut core, &CARTRIDGE, |core, objects| {
                        pictures.push((core.exchange.picture.clone(), objects))
                    }),
                    pictures,
                )
            });
        assert_eq!(track, our_track, "{model}");
        for (index, ((theirs, _), (ours, objects))) in pictures.iter().zip(&our_pictures).enumerate() {
            // Where objects overlap on a DMG, mGBA 0.10 disagrees with Gambatte and with us on which is in front.
            let covers = |[y, x, ..]: &[u8; 4], at: usize| {
                (at % 160 + 8).wrapping_sub((*x).into()) < 8 && (at / 160 + 16).wrapping_sub((*y).into()) < 16
            };
            let is_excused = |at| {
                (name, model) == ("mgba", "dmg")
                    && objects.as_chunks().0.iter().filter(|object| covers(object, at)).count() > 1
            };
            let differs = |&at: &usize| !is_excused(at) && brightness(theirs[at]).abs_diff(brightness(ours[at])) > 16;
            let differing: Vec<_> = (0..160 * 144).filter(differs).map(|at| (at % 160, at / 160)).take(8).collect();
            assert_eq!(differing, [], "picture {index} on {model}");
        }
    }
}

#[test]
#[cfg_attr(not(has_gambatte), ignore = "needs libretro-gambatte")]
fn it_sails_on_gambatte_as_on_ours() {
    let color = [("gambatte_gb_hwmode", "GBC"), ("gambatte_gbc_color_correction", "disabled")];
    sails_like_ours("gambatte", [&[("gambatte_gb_hwmode", "GB")], &color]);
}

#[test]
#[cfg_attr(not(has_mgba), ignore = "needs libretro-mgba")]
fn it_sails_on_mgba_as_on_ours() {
    sails_like_ours("mgba", [&[("mgba_gb_model", "Game Boy")], &[("mgba_gb_model", "Game Boy Color")]]);
}
