//! A guest cannot hold the game up, leave its folders, lose progress or set a time.

use std::{fs, time::Duration};

use cpu_time::ThreadTime;
use nineisles_gameboy::{Config, Memory};
use nineisles_host::Places;
use nineisles_pirate::{BUNDLED_MODS, LoadedGame};
use nineisles_runtime::{
    Report,
    host::Dialect::{self, BizHawk, Vba},
    run::Practice,
};
use nineisles_tests::{excesses::EXCESSES, games::connect};
use nineisles_voyage::{CARTRIDGE, Seed, helm::Helm};

use crate::Stand;

/// Those of a guest's own API.
const OWN_EXCESSES: [&str; 7] = [
    "while true do gui.drawBox(0, 0, 4000, 4000, 0x80FFFFFF, 0x80FFFFFF) end",
    "while true do gui.drawPolygon({ { -4000, -4000 }, { 4000, 0 }, { 0, 4000 } }, 0, 0, 'red', 0x80FFFFFF) end",
    "while true do memorysavestate.loadcorestate(memorysavestate.savecorestate()) end",
    "while true do gui.createcanvas(2000, 2000) end",
    "while true do event.unregisterbyid(event.on_bus_exec_any(print)) end",
    "while true do load(('x = 1 '):rep(1e5)) end",
    "event.on_bus_exec_any(function() while true do end end)",
];

#[test]
fn each_excess_that_stops_a_mod_stops_a_guest() {
    let is_plain_lua = |source: &&str| {
        !["state.", "= state", "storage.", "slots.", "gui.", "__gc"].iter().any(|it| source.contains(it))
    };
    let shared = EXCESSES.iter().map(|excess| excess.0).filter(is_plain_lua);
    for source in shared.chain(OWN_EXCESSES) {
        let start = ThreadTime::now();
        let mut stand = Stand::with(BizHawk, source);
        let reports = stand.reports(3);
        let failure = reports.iter().find(|report| matches!(report, Report::ModFailed(_)));
        assert!(
            matches!(failure, Some(Report::ModFailed(text)) if text.starts_with("test.lua:")),
            "{source}: {failure:?}"
        );
        assert!(stand.game.machine().memory(Memory::Work)[0] > 0, "{source}");
        // This only tells an escape from a stop.
        assert!(start.elapsed() < Duration::from_secs(20), "{source}");
    }
}

#[test]
fn nothing_reaches_outside_its_folders() {
    let source = r#"local reached = {}
        for _, path in ipairs({ '../secret.lua', '..\\secret.lua', 'a/../../secret.lua', 'link.lua', FULL }) do
          reached[#reached + 1] = (io.open(path) or loadfile(path) or os.remove(path) or os.rename(path, 'x')) and path or nil
          reached[#reached + 1] = path ~= 'link.lua' and io.open(path, 'w') and path or nil end
        setmetatable({}, { __gc = function() while true do end end })
        print(#reached, load('\27Lua') == nil, string.dump, os.getenv('HOME'), (os.execute('true')), (pcall(io.popen, 'true')))
        print(guest, (pcall(require, '../secret')), (package.loadlib('libc.so.6', 'system')), (pcall(debug.sethook)))"#;
    for dialect in Dialect::ALL {
        let files = [("own/test.lua", b"dofile('rest.lua')".as_slice()), ("secret.lua", b"return 1")];
        let mut stand = Stand::with_files(dialect, &files);
        let (own, secret) = (stand.folder.path().join("own"), stand.folder.path().join("secret.lua"));
        fs::write(own.join("rest.lua"), source.replace("FULL", &format!("[[{}]]", secret.display()))).unwrap();
        std::os::unix::fs::symlink(&secret, own.join("link.lua")).unwrap();
        assert_eq!(stand.printed(2), "0 true nil nil nil false|nil false nil false", "{dialect}");
        assert_eq!(fs::read(secret).unwrap(), b"return 1");
    }
}

#[test]
fn a_bots_first_load_backs_the_battery_up_and_its_later_ones_do_not() {
    let source = "local state = savestate.create() savestate.save(state) emu.frameadvance()
        while true do emu.frameadvance() savestate.load(state) end";
    let mut stand = Stand::with(Vba, source);
    stand.printed(1);
    stand.game.machine().memory_mut(Memory::Save)[0] = 7;
    stand.printed(50);
    assert_ne!(stand.game.machine().memory(Memory::Save)[0], 7);
    let backups = stand.folder.path().join("saves/slots").join(stand.game.name()).join("backup");
    assert_eq!(backups.read_dir().unwrap().count(), 1);
}

#[test]
fn a_run_is_practice_while_a_guest_runs() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("idle.lua"), "").unwrap();
    let mut game = LoadedGame::new(None, Config::default()).unwrap();
    let (script_files, saves_folder) = (vec![(Vba, folder.path().join("idle.lua"))], Some(folder.path().into()));
    connect(&mut game, Places { bundled_mods: BUNDLED_MODS, script_files, saves_folder, ..Places::default() });
    let mut helm = Helm::new(&mut game, &CARTRIDGE);
    helm.set_sail(Seed(1)).unwrap();
    helm.hold(nineisles_gameboy::Buttons::NONE, 60);
    assert_eq!(game.run().unwrap().conditions.practice, Some(Practice::Guest));
}
