//! In the test frontend.

use std::fs;

use libretro_rs::sys::RETRO_MEMORY_SAVE_RAM;
use nineisles_frontend::Core;
use nineisles_gameboy::Buttons;
use nineisles_tests::{cartridge, wandering_player};
use nineisles_voyage::{
    CARTRIDGE, Seed,
    helm::{Console, Helm},
};

fn sailing(options: &[(&str, &str)]) -> Core {
    let mut core = Core::ours(options);
    assert!(core.load(None));
    Helm::new(&mut core, &CARTRIDGE).set_sail(Seed(5)).unwrap();
    core
}

fn colors(core: &Core) -> std::collections::BTreeSet<u32> {
    core.exchange.picture.iter().copied().collect()
}

#[test]
fn each_run_gives_one_picture_and_one_batch_of_sound() {
    let mut core = Core::ours(&[]);
    assert!(core.load(None));
    let mut loudest = 0;
    for frame in 0..600 {
        core.run_frame(wandering_player(frame));
        assert_eq!((core.exchange.frames_shown, core.exchange.sound_batches), (frame + 1, frame + 1));
        loudest = core.exchange.sound.iter().map(|pair| pair[0].abs()).fold(loudest, i16::max);
    }
    assert!(loudest > 2000 && core.exchange.picture.len() == 160 * 144);
}

#[test]
fn options_choose_the_model_and_change_the_colours_at_once() {
    let mut core = sailing(&[("nineisles_model", "dmg")]);
    Helm::new(&mut core, &CARTRIDGE).hold(Buttons::NONE, 20);
    assert_eq!(colors(&core).len(), 4);
    core.set_option("nineisles_palette", "grey");
    core.run_frame(Buttons::NONE);
    assert_eq!(colors(&core), [0x000000, 0x555555, 0xAAAAAA, 0xFFFFFF].into());

    let mut core = sailing(&[]);
    Helm::new(&mut core, &CARTRIDGE).hold(Buttons::NONE, 20);
    assert!(colors(&core).len() > 10);
}

#[test]
fn a_state_carries_on_in_a_second_copy_of_the_library() {
    let (mut first, mut second) = (sailing(&[]), Core::ours(&[]));
    assert!(second.load(None));
    let size = second.state_size();
    for frame in 900..1200 {
        if frame % 37 == 900 % 37 {
            assert!(second.restore(&first.save()));
        }
        [&mut first, &mut second].into_iter().for_each(|core| core.run_frame(wandering_player(frame)));
        assert!(first.exchange.picture == second.exchange.picture && first.exchange.sound == second.exchange.sound);
        assert_eq!(first.state_size(), size);
    }
}

#[test]
fn a_bad_state_is_refused_with_its_reason() {
    let mut core = sailing(&[]);
    let state = core.save();
    let mut newer = state.clone();
    (newer[8], newer[24]) = (9, 9);
    for (bad, reason) in [(&b"RASTATE"[..], "not a Nine Isles"), (&newer, "version 9"), (&state[..5000], "cut short")] {
        assert!(!core.restore(bad));
        assert!(core.exchange.messages.pop().unwrap().contains(reason));
        assert!(core.save() == state);
    }
    assert!(!core.save_into(&mut [0; 100]));
}

#[test]
fn save_ram_stays_put_and_survives_a_reset() {
    let mut core = sailing(&[]);
    let (place, contents) =
        (core.memory(RETRO_MEMORY_SAVE_RAM).as_ptr_range(), core.memory(RETRO_MEMORY_SAVE_RAM).to_vec());
    assert_eq!(contents.len(), 32 << 10);
    let state = core.save();
    core.reset();
    assert!(core.memory(RETRO_MEMORY_SAVE_RAM) == contents);
    assert!(core.restore(&state));
    assert_eq!(core.memory(RETRO_MEMORY_SAVE_RAM).as_ptr_range(), place);
}

#[test]
fn the_motor_reaches_the_frontend_and_stops() {
    let mut core = Core::ours(&[]);
    assert!(core.load(Some(&cartridge(0x1C, false, "put $4000, 8\njr @"))));
    core.run_frame(Buttons::NONE);
    assert!(core.exchange.is_rumbling && core.memory(RETRO_MEMORY_SAVE_RAM).is_empty());
    assert!(core.load(None) && !core.exchange.is_rumbling);
}

#[test]
fn a_bad_rom_is_refused_with_its_reason_and_later_calls_are_harmless() {
    let mut core = Core::ours(&[]);
    assert!(!core.load(Some(&[])));
    assert!(core.exchange.messages[0].contains("0 bytes"));
    core.run_frame(Buttons::NONE);
    core.reset();
    assert!(core.state_size() == 0 && !core.restore(&[0; 64]) && core.memory(RETRO_MEMORY_SAVE_RAM).is_empty());
}

#[test]
fn mods_load_from_the_system_folder_and_a_broken_one_stops_alone() {
    let mut core = Core::ours(&[]);
    let mods = core.folder.path().join("nineisles/mods");
    fs::create_dir_all(mods.join("Gold é")).unwrap();
    fs::write(
        mods.join("Gold é/Main.LUA"),
        "\u{FEFF}emu.on('frame', function()\r\n memory.write16('wGold', 4321)\r\nend)",
    )
    .unwrap();
    fs::write(mods.join("broken.lua"), "\nemu.on('frame', function() memory.read8('wNothing') end)").unwrap();
    fs::write(mods.join("._broken.lua"), "\0\x05").unwrap();
    assert!(core.load(None));
    let mut helm = Helm::new(&mut core, &CARTRIDGE);
    helm.set_sail(Seed(5)).unwrap();
    assert_eq!(helm.word("wGold"), 4321);
    assert_eq!(
        core.exchange.messages,
        ["Nine Isles: mod switched off: broken.lua:2: this game has no label \"wNothing\""]
    );
}
