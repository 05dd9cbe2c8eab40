//! Rival captains, in real fights.

use std::fs;

use nineisles_gameboy::{Buttons, Config};
use nineisles_pirate::{LoadedGame, captains};
use nineisles_runtime::Report;
use nineisles_voyage::{
    CARTRIDGE,
    gunnery::range,
    helm::Helm,
    kinds::{Fittings, Relic},
    record::Voyage,
};

use crate::{
    Bench, ROOT, SEED,
    player::{AHEAD, Order, Player},
    write,
};

const RIVALS: [&str; 3] = ["meg", "tom", "fox"];
const SUMMONS: &str = "emu.on('frame', function()
    if game.screen() == 'sea' and not state.is_summoned then state.is_summoned = game.summon('pirate', 1, 1, 2) end end)
    game.on('ship_arrived', function(place) captains.assign(place, captain) end)";

fn script(name: &str) -> Vec<u8> {
    fs::read(format!("{ROOT}/scripts/rivals/{name}")).unwrap()
}

/// Off the home port, with a mod whose folder has `files`.
fn offing(main: &str, files: &[(&str, &[u8])]) -> Bench {
    let mut game = LoadedGame::new(None, Config::default()).unwrap();
    let mut helm = Helm::new(&mut game, &CARTRIDGE);
    helm.set_sail(SEED).unwrap();
    helm.hold(Buttons::DOWN, 220);
    let named: Vec<_> = [("main.lua", main.as_bytes())]
        .iter()
        .chain(files)
        .map(|(name, bytes)| (format!("m/{name}"), *bytes))
        .collect();
    Bench::start(game, &named.iter().map(|(name, bytes)| (name.as_str(), *bytes)).collect::<Vec<_>>())
}

fn fight_with(name: &str, bytes: &[u8], more: &str) -> Bench {
    let main = format!("local captain = captains.load('{name}') {SUMMONS} {more}");
    offing(&main, &[(name, bytes), ("seamanship.inc", &script("seamanship.inc"))])
}

fn source(main: &str) -> Vec<u8> {
    format!(
        "---\nName: Test\nTriggers: [{{ Key: 1, Addr: main }}]\n---\n%include \"captain.inc\"\nmain:\n{}",
        main.replace('|', "\n")
    )
    .into()
}

fn watch(bench: &mut Bench, frames: usize) -> Vec<Voyage> {
    let mut helm = Helm::new(&mut bench.game, &CARTRIDGE);
    (0..frames).map(|_| (helm.hold(Buttons::NONE, 1), helm.voyage()).1).collect()
}

#[test]
fn the_three_rivals_fight_differently() {
    let [meg, tom, fox] = RIVALS.map(|name| {
        let mut bench = fight_with("a.bdscript", &script(&format!("{name}.bdscript")), "");
        let voyages = watch(&mut bench, 1300);
        let ships: Vec<_> =
            voyages[300..].iter().map(|voyage| (voyage.fleet[0].unwrap(), voyage.ship.unwrap())).collect();
        let mean_range = ships.iter().map(|(own, foe)| range(own, foe)).sum::<usize>() / ships.len();
        let still_frames = ships.iter().filter(|(own, _)| own.velocity == [0, 0]).count();
        let (first, last) = (voyages[0].ship.unwrap(), ships[ships.len() - 1].1);
        assert_eq!(bench.reports(0), []);
        println!("{name}: range {mean_range}, still for {still_frames} of 1000 frames, left {last:?}");
        (mean_range, still_frames, first.crew - last.crew, last.tatters, first.hull - last.hull)
    });
    assert!(meg.0 + 20 < tom.0, "Meg closes and Tom keeps off");
    assert!(fox.1 > 300 && meg.1.max(tom.1) < 100, "only the Fox lies still");
    assert!(meg.2 > 0 && tom.2 + fox.2 == 0 && tom.3 > 0 && meg.3 + fox.3 == 0 && fox.4 > 0, "each has a shot");
}

#[test]
fn the_fox_runs_when_he_is_hurt() {
    let hurt = "emu.on('frame', function() if emu.frames() % 1000 == 800 and game.ship(1) then game.set_ship(1, 'hull', 4) end end)";
    let mut bench = fight_with("a.bdscript", &script("fox.bdscript"), hurt);
    let runner = bench.game.captain_runner().unwrap();
    runner.log.replace(Some(captains::Log::default()));
    watch(&mut bench, 1000);
    assert!(runner.log.take().unwrap().lines.iter().any(|line| line == "hail: The Fox: Another day, perhaps!"));
}

#[test]
fn a_fight_is_the_same_under_run_ahead_and_after_a_load_in_mid_manoeuvre() {
    let pad = |frame: usize| u16::from([Buttons::DOWN, Buttons::RIGHT, Buttons::B, Buttons::LEFT][frame / 150 % 4].0);
    for name in RIVALS {
        let start = |order| {
            let folder = tempfile::tempdir().unwrap();
            let (mods, late) =
                (folder.path().join("nineisles/mods/m"), SUMMONS.replace("'sea'", "'sea' and emu.frames() > 380"));
            write(mods.join("main.lua"), format!("local captain = captains.load('{name}.bdscript') {late}"));
            [format!("{name}.bdscript"), "seamanship.inc".into()]
                .iter()
                .for_each(|file| write(mods.join(file), script(file)));
            let mut player = Player::open(order, folder.into(), None, &[]);
            player.set_sail(0);
            player
        };
        let (mut plain, mut state) = (start(Order::Plain), vec![]);
        let mut pictures = Vec::new();
        for frame in 0..900 {
            state = if frame == 401 { plain.core.save() } else { state };
            pictures.push(plain.step(pad(frame)).to_vec());
            assert!(frame != 401 || plain.voyage().fleet[0].is_some());
        }
        for order in [Order::RunAhead, Order::SecondInstance] {
            let mut player = start(order);
            for frame in 0..900 {
                let picture = player.step(pad(frame));
                assert!(
                    frame % 150 >= 150 - AHEAD || picture == pictures[frame + AHEAD],
                    "{name}, {order:?}, frame {frame}"
                );
            }
            assert_eq!(player.voyage(), plain.voyage());
        }
        let mut fresh = start(Order::Plain);
        assert!(
            fresh.core.restore(&state) && (401..900).all(|frame| fresh.step(pad(frame)) == pictures[frame]),
            "{name}"
        );
    }
}

#[test]
fn a_fault_stops_only_that_captain_and_the_cartridge_takes_the_ship_back() {
    let idler = "local idler = captains.load('idler.bdscript')
        game.on('ship_arrived', function(place) if place == 1 then game.summon('pirate', 2, 0, 6) else captains.assign(2, idler) end end)
        emu.on('frame', function() if emu.frames() % 1000 == 900 then print(captains.name(1), captains.name(2)) end end)";
    for (main, cause) in [
        ("b main", "at 14: it ran too long without a halt"),
        ("halt|push 77|push.d.pop 0", "at 18: there is no memory at 0x0000004D"),
        ("push 99|syscall SHIP, OWN", "at 17: there is no field 99"),
        ("syscall MOD, 3", "at 14: there is no syscall 2, 3"),
        ("dw 0xFFFF", "at 14: the word 0xFFFF is no instruction"),
    ] {
        let files = [("bad.bdscript", &source(main)[..]), ("idler.bdscript", &source("halt|b main"))];
        let mut bench = offing(&format!("local captain = captains.load('bad.bdscript') {SUMMONS} {idler}"), &files);
        let last = watch(&mut bench, 700).pop().unwrap();
        assert_eq!(
            bench.reports(0),
            [Report::Problem(format!("captain \"Test\" faulted {cause}")), Report::Printed("nil\tTest".into())]
        );
        assert!(last.ship.unwrap().hull < 40 && last.fleet[1].unwrap().velocity == [0, 0], "{main}");
    }
}

#[test]
fn damaged_binaries_never_do_more_than_fault() {
    use rand::{RngExt, SeedableRng};
    let mut dice = rand::rngs::Xoshiro256PlusPlus::seed_from_u64(7);
    let file = captains::read_program("fox", &script("fox.bdscript"), &mut |name| Ok(script(name))).unwrap().to_file();
    let mut bench = fight_with("a.bdx", &file, "emu.on('frame', function() game.set('hull', 40) end)");
    let (mut state, mut faults) = (vec![0; bench.game.state_size()], 0);
    bench.reports(60);
    bench.game.save_state(&mut state, nineisles_runtime::Purpose::User);
    for _ in 0..1000 {
        let mut damaged = file.clone();
        (0..dice.random_range(1..30)).for_each(|_| damaged[dice.random_range(..file.len())] = dice.random());
        bench.game.load_state(&state, nineisles_runtime::Purpose::Rollback).unwrap();
        if nineisles_bdx::Program::parse(&damaged)
            .is_ok_and(|program| bench.game.captain_runner().unwrap().appoint(0, &program, 0).is_ok())
        {
            let reports = bench.reports(10);
            assert!(reports.iter().all(|report| !matches!(report, Report::ModFailed(_))));
            faults += usize::from(!bench.has_captain(0));
        }
    }
    assert!(faults > 100);
    assert!(fight_with("a.bdx", &file[..30], "").failure().contains("a.bdx: it ends inside its header"));
    assert!(
        fight_with("a.bdscript", &source("  pusj"), "")
            .failure()
            .contains("a.bdscript:7:3: there is no instruction pusj")
    );
}

#[test]
fn a_captain_senses_what_lua_does_and_calls_its_mod() {
    let senses = "push HULL|syscall SHIP, OWN|push X|syscall SHIP, FOE|push 3|push KIND|syscall SHIP, OTHER|syscall SHIP, WIND|\
        syscall SHIP, BEARING|push -9|push 10|syscall SHIP, BEARING_OF|push 0|push 0|syscall SHIP, IS_LAND|\
        syscall SHIP, PORT_BEARING|push.s 1.5|push.bd s|syscall MOD, 7|push 0|pop.sp 0|pop.sp 4|push 0|push.d.sp 4|syscall SYSTEM, PUTF|exit|s: db 'hi', 0";
    let check = "captains.syscall(7, 'iiiiiiiifs>f', function(place, hull, x, kind, wind, ...)
        print(place, hull == game.ship(1).hull, x == game.ship().position.x, kind, wind == game.get('wind'), ...) return 0.25 end)";
    let mut bench = fight_with("a.bdscript", &source(senses), check);
    let lines = bench.printed(10);
    assert!(
        lines[0].starts_with("1\ttrue\ttrue\t0\ttrue\t6\t5\t0\t")
            && lines[0].ends_with("\t1.5\thi")
            && !lines[0].contains("-1"),
        "{lines:?}"
    );
    assert!(lines[1..] == ["0.25"] && !bench.has_captain(0));
}

#[test]
fn the_bundled_rivals_are_switched_on_in_the_menu() {
    let spy = "emu.on('button', function(button) if button == 'y' then game.summon('pirate', 1) end end)
        emu.on('draw', function() gui.pixel(0, 0, #(captains.name(1) or '')) end)";
    let mut player = Player::new(Order::Plain, &[("spy.lua", spy)]);
    player.set_sail(0);
    player.press("y");
    assert_eq!(player.step(0)[0], 0);
    player.press("x up up up a down down down down a x");
    Helm::new(&mut player, &CARTRIDGE).hold(Buttons::DOWN, 100);
    player.press("y");
    assert_eq!(player.step(0)[0], "Mad Meg".len() as u32);
}

#[test]
fn the_tutorials_captain_lands_a_hit_and_the_page_has_every_name() {
    let page = fs::read_to_string(format!("{ROOT}/docs/captains.md")).unwrap();
    let block = |kind: &str| page.split(&format!("```{kind}\n")).nth(1).unwrap().split("```").next().unwrap();
    let mut bench = offing(
        &format!("{} game.summon('pirate', 1, 0, 2)", block("lua")),
        &[("bosun.bdscript", block("bdscript").as_bytes())],
    );
    assert!(watch(&mut bench, 600)[599].ship.unwrap().hull < 40 && bench.has_captain(0));
    let (numbered, definitions) = (regex::Regex::new(r"(\d+) `([A-Z_]+)`").unwrap(), captains::definitions());
    assert!(definitions.iter().all(|(name, _)| page.contains(&format!("`{name}`"))));
    assert!(
        numbered.captures_iter(&page).all(|found| definitions.contains(&(found[2].into(), found[1].parse().unwrap())))
    );
}

#[test]
fn a_mod_summons_the_new_ships_and_fits_them_until_the_next_is_launched() {
    let main = "local kinds = { 'navy', 'brig', 'sloop', 'indiaman' }
        emu.on('frame', function()
          if emu.frames() % 10 == 0 and kinds[(state.count or 0) + 1] then
            state.count = (state.count or 0) + 1
            game.summon(kinds[state.count], 1, 1, 2)
          end
        end)
        game.on('ship_arrived', function(place, kind)
          local before = #game.ship(place).fittings
          game.set_ship(place, 'fittings', { 'quick_match', 'bow_chaser' })
          print(kind, before, table.unpack(game.ship(place).fittings))
        end)";
    let expected = ["navy", "brig", "sloop", "indiaman"].map(|kind| format!("{kind}\t0\tbow_chaser\tquick_match"));
    assert_eq!(offing(main, &[]).printed(60), expected);
}

#[test]
fn a_captain_reads_the_players_class_and_relics_and_can_fit_only_a_fitting() {
    let program = "syscall SHIP, FOE_CLASS|push SLOOP|sub|push RELIC_HARPOON|syscall SHIP, FOE_HAS|push RELIC_RAM|\
        syscall SHIP, FOE_HAS|push RELIC_SWEEPS|syscall SHIP, FIT|push FITTINGS|syscall SHIP, OWN|syscall MOD, 0|\
        push RELIC_RAM|syscall SHIP, FIT|ret";
    let more = "memory.write8('wShipClass', 1) memory.write8('wBerths', 23) captains.syscall(0, 'iiii', print)";
    let reports = fight_with("a.bdscript", &source(program), more).reports(10);
    assert_eq!(reports[0], Report::Printed("1\t0\t1\t0\t4".into()));
    assert!(format!("{:?}", reports[1]).contains("there is no fitting 9"), "{reports:?}");
}

#[test]
fn a_captain_who_sails_straight_at_the_foe_has_a_shot_only_with_a_bow_chaser() {
    // He fires only with the foe dead ahead, and too far off for a broadside to graze.
    let charge = "again:|syscall SHIP, BEARING|syscall SHIP, STEER|halt|syscall SHIP, RANGE|push 18|sub|sltz|bnez again|\
        syscall SHIP, BEARING|push HEADING|syscall SHIP, OWN|sub|bnez again|\
        syscall SHIP, WOULD_HIT|beqz again|push ROUND|syscall SHIP, FIRE|b again";
    let hull_after = |fitting: &str| {
        let mut bench = fight_with("a.bdscript", &source(&format!("push {fitting}|syscall SHIP, FIT|{charge}")), "");
        watch(&mut bench, 900)[899].ship.unwrap().hull
    };
    assert!(hull_after("RELIC_BOW_CHASER") < 40);
    assert_eq!(hull_after("RELIC_STERN_CHASER"), 40);
}

#[test]
fn long_tom_ships_long_nines() {
    let voyage = watch(&mut fight_with("a.bdscript", &script("tom.bdscript"), ""), 10).pop().unwrap();
    assert_eq!(voyage.fleet[0].unwrap().fittings, Fittings::of([Relic::LongNines]));
}
