//! Each command.

use std::{fs, io::Write, path::Path};

use nineisles_tests::{cartridge, image::Image, outside};
use nineisles_voyage::CARTRIDGE;

use crate::{command, fails, home, succeeds};

fn size(path: &Path) -> (usize, usize) {
    let image = Image::read(path);
    (image.width, image.pixels.len() / image.width)
}

#[test]
fn rom_writes_the_cartridge_and_its_labels() {
    let home = home();
    assert!(succeeds(home.path(), "rom --out isles.gb --banks").contains("ROM0 bank 0: "));
    assert!(fs::read(home.path().join("isles.gb")).unwrap() == CARTRIDGE.rom);
    assert!(fs::read_to_string(home.path().join("isles.sym")).unwrap().contains(" wSeed\n"));
    assert_eq!(home.path().read_dir().unwrap().count(), 2);
}

#[test]
fn run_sets_sail_runs_mods_and_takes_a_screenshot() {
    let home = home();
    fs::write(
        home.path().join("seed.lua"),
        "emu.on('frame', function() print(('%08x'):format(memory.read32('wSeed'))) end)",
    )
    .unwrap();
    succeeds(home.path(), "rom --out isles.gb");
    for rom in ["", " isles.gb"] {
        let printed = succeeds(
            home.path(),
            &format!("run{rom} --frames 2 --seed 0x1234-ABCD --mod seed.lua --screenshot sea.png --model DMG"),
        );
        assert_eq!((printed.as_str(), size(&home.path().join("sea.png"))), ("cdab3412\ncdab3412\n", (160, 144)));
    }
}

#[test]
fn map_writes_json_and_each_kind_of_picture() {
    let home = home();
    succeeds(home.path(), "map --seed $c0de5ea5 --out world.JSON");
    let world: serde_json::Value = serde_json::from_slice(&fs::read(home.path().join("world.JSON")).unwrap()).unwrap();
    let list = |key: &str| world[key].as_array().unwrap();
    let rows: Vec<&str> = list("cells").iter().map(|row| row.as_str().unwrap()).collect();
    let letter = |place: &serde_json::Value| {
        rows[place["y"].as_u64().unwrap() as usize].as_bytes()[place["x"].as_u64().unwrap() as usize]
    };
    assert_eq!((&world["seed"], rows.len(), letter(&world["start"])), (&"C0DE5EA5".into(), 256, b'p'));
    assert!(rows.iter().all(|row| row.len() == 256 && row.chars().all(|c| ".irps".contains(c))));
    assert_eq!(list("isles").iter().map(letter).collect::<Vec<_>>(), b"sssssssss");
    assert!(
        list("ports").iter().all(|port| letter(port) == b'p')
            && list("ports").len() == rows.concat().matches('p').count()
    );

    for (options, expected) in
        [("--scale cell", (1536, 1620)), ("--scale tile", (5120, 4608)), ("--region 253,254,3,2", (480, 288))]
    {
        succeeds(home.path(), &format!("map --seed c0de5ea5 --out world.png {options}"));
        assert_eq!(size(&home.path().join("world.png")), expected);
    }
}

#[test]
fn lint_reports_on_its_worlds() {
    let report = succeeds(home().path(), "lint --seeds 2 --first FFFFFFFF");
    for part in ["island cells, %", "in 2 of 2 worlds.\nEvery clue is true.", "\nEvery landing can be finished"] {
        assert!(report.contains(part), "{report}");
    }
}

#[test]
fn bad_input_is_refused_with_its_cause_and_writes_nothing() {
    let home = home();
    fs::write(home.path().join("bad.lua"), "error('no rum')").unwrap();
    fs::write(home.path().join("other.gb"), [0; 0x8000]).unwrap();
    for (arguments, cause) in [
        ("map --seed 12345 --out a.png", "eight hex digits"),
        ("map --seed 12345678 --out a.gif", "must end in .png or .json"),
        ("map --seed 12345678 --out a.png --region 250,0,9,9", "the world ends"),
        ("map --seed 12345678 --out a.png --region 0,0,99,9", "from 1 to 32"),
        ("map --seed 12345678 --out nowhere/a.json", "cannot write nowhere/a.json"),
        ("rom --out a.sym", "would overwrite"),
        ("rom --out .", "not a regular file"),
        ("run missing.gb --frames 1", "cannot read missing.gb"),
        ("play bad.lua", "too few"),
        ("run other.gb --frames 1 --seed 12345678", "--seed needs"),
        ("run --frames 1 --mod bad.lua", "bad.lua:1: no rum"),
        ("run --frames 1 --mod missing.lua", "missing.lua: "),
        ("lint --seeds 0", "1..=1000000"),
    ] {
        let error = fails(&mut command(home.path(), arguments));
        assert!(error.contains(cause), "{arguments}: {error}");
    }
    assert_eq!(home.path().read_dir().unwrap().count(), 2);
}

#[test]
fn play_without_a_display_sails_a_voyage_and_leaves_retroarchs_own_folder_alone() {
    let Some(_) = outside::program("retroarch") else { return };
    let home = home();
    let said = succeeds(home.path(), "play");
    let [voyage, chart] = ["voyage.png", "chart.png"].map(|name| {
        let path = home.path().join(".local/share/nineisles/screenshots").join(name);
        assert!(said.contains(&*path.to_string_lossy()), "{said}");
        Image::read(&path).pixels.iter().filter(|pixel| (*pixel & 0xFF) > (*pixel >> 16)).count()
    });
    assert!(voyage > 8000 && chart == 0, "the sea is blue and the chart is not");
    assert!(!home.path().join(".config").exists());
}

#[test]
fn play_says_how_to_get_retroarch() {
    let home = home();
    assert!(fails(command(home.path(), "play").env("PATH", home.path())).contains("RetroArch is not installed"));
}

#[test]
fn check_rollback_names_the_mod_that_diverges() {
    let home = home();
    fs::write(home.path().join("drift.lua"), "local n = 0 emu.on('frame', function() n = n + 1 print(n) end)").unwrap();
    let error = fails(&mut command(home.path(), "run --frames 5 --mod drift.lua --check-rollback"));
    assert!(error.contains("drift.lua did otherwise when frame 1"), "{error}");
}

#[test]
fn autoplay_records_a_replay_that_run_verifies() {
    let home = home();
    let report = succeeds(home.path(), "autoplay --seed 5EED0007 --record bot.replay");
    let report: serde_json::Value = serde_json::from_str(report.lines().last().unwrap()).unwrap();
    assert!(report["won"] == true && report["lag_frames"] == 0);
    let verdict = succeeds(home.path(), "run --replay bot.replay --frames 500 --screenshot sea.png");
    assert!(verdict.contains("Treasure\nIt is a new voyage") && verdict.contains("Verified: 5EED0007, finished in"));
    let file = fs::read(home.path().join("bot.replay")).unwrap();
    fs::write(home.path().join("bot.replay"), &file[..file.len() - 1]).unwrap();
    assert!(fails(&mut command(home.path(), "run --replay bot.replay")).contains("altered"));
}

#[test]
fn captain_assembles_disassembles_and_runs() {
    let home = home();
    let source =
        "---\nTriggers: [{ Key: 0, Addr: go }]\n---\n%include \"more.inc\"\ngo: push SEVEN\nadd\nhalt\npush.d.pop 0\n";
    fs::write(home.path().join("a.bdscript"), source).unwrap();
    fs::write(home.path().join("more.inc"), "SEVEN equ 7").unwrap();
    succeeds(home.path(), "captain asm a.bdscript --out a.bdx");
    assert!(succeeds(home.path(), "captain disasm a.bdx").contains("L14:\n push 7\n add\n halt\n"));
    let trace = succeeds(home.path(), "captain run a.bdx --frames 1 --argument -2 --trace");
    assert!(trace.contains("18: halt                 [5]\nAfter frame 1. Its ship: hull 20"), "{trace}");
    assert!(fails(&mut command(home.path(), "captain run a.bdscript")).contains("faulted at 19: there is no memory"));
    assert!(fails(&mut command(home.path(), "captain asm a.bdscript --out a.bdscript")).contains("would overwrite"));
    assert!(fails(&mut command(home.path(), "captain asm more.inc --out b.bdx")).contains("more.inc:1:1: "));
}

#[test]
fn run_reads_a_zipped_rom_with_a_copiers_header_and_fails_where_the_cpu_locks_up() {
    let home = home();
    let dump = [&[0; 512], &cartridge(0, false, "nop\ndb $DD")[..]].concat();
    let zip = |path, names: &[&str]| {
        let mut archive = zip::ZipWriter::new(fs::File::create(home.path().join(path)).unwrap());
        for name in names {
            archive.start_file(*name, zip::write::SimpleFileOptions::default()).unwrap();
            archive.write_all(&dump).unwrap();
        }
    };
    zip("one.zip", &["read me.txt", "Zoë/GAME.GB", "__MACOSX/Zoë/._GAME.GB"]);
    zip("two.zip", &["a.gb", "b.gbc"]);
    assert!(
        fails(&mut command(home.path(), "run one.zip --frames 2")).contains("locked up on the illegal opcode at $0151")
    );
    assert!(fails(&mut command(home.path(), "run two.zip --frames 2")).contains("more than one ROM"));
}

#[test]
fn a_slot_is_exported_for_other_emulators_and_imported_again() {
    let home = home();
    let read = |path: &str| fs::read(home.path().join(path)).unwrap();
    fs::write(home.path().join("save.lua"), "emu.on('start', function() slots.save('a') end)").unwrap();
    for (number, model, name) in [(1, "dmg", "Game Boy."), (2, "cgb", "Game Boy Color.")] {
        succeeds(home.path(), &format!("run --frames 2 --seed 00000007 --mod save.lua --saves . --model {model}"));
        fs::write(home.path().join("a.slot"), read(&format!("nineisles/slots/Nine Isles/saved/{number}.mod.slot")))
            .unwrap();
        assert!(succeeds(home.path(), "state export a.slot --out a.s0").contains(name));
        succeeds(home.path(), "state import a.s0 --out a.state");
        let mut core = nineisles_frontend::Core::ours(&[("nineisles_model", model)]);
        assert!(read("a.s0").ends_with(b"BESS") && core.load(None) && core.restore(&read("a.state")));
        assert_eq!(nineisles_voyage::helm::Helm::new(&mut core, &CARTRIDGE).seed().0, 7);
    }
    assert!(fails(&mut command(home.path(), "state import save.lua --out b")).contains("BESS"));
}

#[test]
fn a_replay_has_the_time_zone_that_its_mods_saw() {
    let home = home();
    let source = "emu.on('start', function() timer.start({ category = 'A', segments = { 'a' } }) end)
        emu.on('frame', function() if emu.frames() == 2 + tonumber(emu.date(0):sub(12, 13)) then timer.split() end end)";
    fs::write(home.path().join("zone.lua"), source).unwrap();
    assert!(
        command(home.path(), "run --frames 30 --mod zone.lua --saves .").env("TZ", "JST-9").status().unwrap().success()
    );
    let replay = home.path().join("nineisles/replays/Nine Isles").read_dir().unwrap().next().unwrap().unwrap().path();
    let output = command(home.path(), "run --replay").arg(replay).env("TZ", "UTC0").output().unwrap();
    assert!(String::from_utf8(output.stdout).unwrap().contains("finished in 0.16 (10 frames)"));
}
