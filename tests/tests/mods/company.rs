//! Many mods at once, and netplay.

use std::fs;

use nineisles_gameboy::Config;
use nineisles_pirate::LoadedGame;
use nineisles_runtime::{Report, host::SharedBattery};

use crate::{
    Bench, files_in,
    player::{Order, Player, SAVE_A_SLOT, in_context},
};

const NETPLAY: u32 = 3;
const DOWN: u16 = 1 << 7;
/// It draws what differs between two machines, unless netplay hides it.
const NOSY: &str = "emu.on('frame', function() if emu.frames() < 9 then storage.set('own', 'stored') end end)
    emu.on('draw', function() gui.text(0, 0, tostring(storage.get('own')) .. emu.date() .. slots.count('saved')) end)";

/// How many of `count` such mods go on, beside a modest one that runs after them.
fn survivors(count: usize, greedy: &str) -> usize {
    let names: Vec<_> = (0..count).map(|index| format!("greedy{index}.lua")).collect();
    let mut files: Vec<_> = names.iter().map(|name| (name.as_str(), greedy.as_bytes())).collect();
    files.push(("modest.lua", b"emu.on('frame', function() print(emu.frames()) end)"));
    let reports = Bench::start(LoadedGame::new(None, Config::default()).unwrap(), &files).reports(50);
    assert!(reports.contains(&Report::Printed("50".into())));
    names.len() - reports.iter().filter(|report| matches!(report, Report::ModFailed(_))).count()
}

#[test]
fn limits_hold_for_all_mods_together() {
    assert_eq!(survivors(59, "emu.on('frame', function() for _ = 1, 4000000 do end end)"), 2);
    let hoard =
        "local hoard = {} emu.on('frame', function() for _ = 1, 50 do hoard[#hoard + 1] = ('x'):rep(8000) end end)";
    assert_eq!(survivors(5, hoard), 5);
    // All that ask for memory in the frame when it runs out are refused, so fewer may be left than would fit.
    assert!(survivors(59, hoard) <= 5);
}

/// RetroArch saves a state before each frame of netplay.
fn step_in_netplay(player: &mut Player, pad: u16) -> Vec<u32> {
    in_context(&mut player.core, NETPLAY, |core| core.save());
    player.step(pad).to_vec()
}

fn join(guest: &mut Player, host: &mut Player) {
    step_in_netplay(host, 0);
    let state = in_context(&mut host.core, NETPLAY, |core| core.save());
    assert!(in_context(&mut guest.core, NETPLAY, |core| core.restore(&state)));
}

#[test]
fn peers_see_the_same_frames_and_neither_loses_a_file() {
    let [mut host, mut guest] = [(); 2].map(|()| Player::new(Order::Plain, &[("nosy.lua", NOSY)]));
    host.set_sail(0);
    guest.set_sail(1);
    guest.press(SAVE_A_SLOT);
    let mut guest = guest.restarted();
    guest.core.set_option("nineisles_menu_button", "y");
    guest.wait(5);
    let voyages = |path| SharedBattery::from_file(&fs::read(path).unwrap()).unwrap().battery;
    let own_voyages = voyages(guest.path("Nine Isles.battery"));
    join(&mut guest, &mut host);
    host.core.exchange.port = 1;
    let menu = [256, 0, 1, 0, 1, 0, 8, 0, 256, 0];
    for (frame, pad) in [DOWN; 100].into_iter().chain(menu).chain([DOWN; 700]).enumerate() {
        assert!(step_in_netplay(&mut host, pad) == step_in_netplay(&mut guest, pad), "frame {frame}");
    }
    let [host_slots, guest_slots] = [&host, &guest].map(|player| player.path("slots/Nine Isles/saved"));
    let battery = guest.path("Nine Isles.battery");
    let _folders = [host.quit(), guest.quit()];
    assert!(voyages(battery) == own_voyages);
    assert_eq!([files_in(&host_slots).len(), files_in(&guest_slots).len()], [0, 1]);
}

#[test]
fn a_guest_whose_mod_differs_is_told_so_and_runs_nothing() {
    let [mut host, mut guest] =
        ["", " -- changed"].map(|edit| Player::new(Order::Plain, &[("nosy.lua", &format!("{NOSY}{edit}"))]));
    host.set_sail(0);
    join(&mut guest, &mut host);
    let frames = guest.voyage().frames;
    (0..10).for_each(|_| _ = step_in_netplay(&mut guest, DOWN));
    assert!(guest.voyage().frames == frames && guest.core.exchange.messages[0].contains("different here: nosy"));
}
