//! Alone in its process, so that the process's memory and threads are its own.

use std::fs;

use nineisles_gameboy::Buttons;
use nineisles_tests::frontend::Core;
use nineisles_voyage::helm::Console;

fn status(field: &str) -> usize {
    let status = fs::read_to_string("/proc/self/status").unwrap();
    status.split(field).nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap()
}

#[test]
#[cfg_attr(not(target_os = "linux"), ignore = "it reads /proc")]
fn a_thousand_lives_of_the_core_leave_no_memory_or_thread() {
    let mut core = Core::ours(&[("nineisles_frame_blending", "on")]);
    let mods = core.folder.path().join("nineisles/mods");
    fs::create_dir_all(&mods).unwrap();
    fs::write(mods.join("gold.lua"), "emu.on('frame', function() memory.read16('wGold') end)").unwrap();
    let mut live = |rounds| {
        for _ in 0..rounds {
            assert!(core.load(None));
            core.set_cheats(&["016302C0"]);
            (0..3).for_each(|_| core.run_frame(Buttons::NONE));
            core.restart();
        }
        (status("RssAnon:"), status("Threads:"))
    };
    let (before, after) = (live(100), live(1000));
    println!("KiB and threads: {before:?}, then {after:?}");
    assert!(after.0 <= before.0 + 64 && after.1 == before.1);
}
