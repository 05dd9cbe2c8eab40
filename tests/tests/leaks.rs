//! Alone in its process, so that the process's memory and threads are its own.

#![cfg(all(target_os = "linux", target_env = "gnu"))]

use std::fs;

use nineisles_frontend::Core;
use nineisles_gameboy::Buttons;
use nineisles_voyage::helm::Console;

#[expect(unsafe_code, reason = "the core has its own Rust allocator, and shares only C's with the test")]
fn allocated_bytes() -> usize {
    // SAFETY: it takes nothing.
    let heap = unsafe { libc::mallinfo2() };
    heap.uordblks + heap.hblkhd
}

#[test]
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
        (allocated_bytes(), fs::read_dir("/proc/self/task").unwrap().count())
    };
    // The allocator's own cache takes a while to fill.
    let (before, after) = (live(3000), live(1000));
    println!("bytes and threads: {before:?}, then {after:?}");
    // The smallest block, lost in each round, would come to 32,000 bytes.
    assert!(after.0 < before.0 + 16_000 && after.1 == before.1);
}
