//! What mods are told of seas, clues, landmarks, relics and guardians, and what is kept from them.

use std::{collections::BTreeSet, fs};

use nineisles_autoplay::{Orders, play};
use nineisles_gameboy::{Config, Memory};
use nineisles_pirate::LoadedGame;
use nineisles_runtime::{Purpose, Report};
use nineisles_voyage::{CARTRIDGE, Point, Surveyor, helm::Helm, kinds::ShipClass, mailbox::Terms};

use crate::{Bench, SEED, files_in};

fn isles() -> Vec<Point> {
    Surveyor::new(SEED).plots().split_off(1)
}

fn at_sea_on(terms: Terms, source: &str) -> Bench {
    let game = LoadedGame::new(None, Config::default()).unwrap();
    Helm::new(&mut *game.machine(), &CARTRIDGE).set_sail_on(0, SEED, terms).unwrap();
    Bench::start(game, &[("test.lua", source.as_bytes())])
}

#[test]
fn a_new_journal_has_a_true_clue_for_each_inner_isle_and_no_isles_place() {
    let cells: String = isles().iter().map(|isle| format!("{{ {}, {} }},", isle.x, isle.y)).collect();
    let source = format!(
        "local journal = game.journal()
        print(journal.standing, journal.reputation, journal.sought_isle, journal.sea.name, journal.crake, chart.goal())
        print(chart.port(128, 128), chart.port(128, 129), chart.sea(128, 128))
        print(chart.sea(20, 20), chart.landmark(20, 20), game.guardian(), game.relic_name('deep_hold'))
        for number, at in ipairs({{ {cells} }}) do
          local isle, x, y = journal.isles[number], at[1], at[2]
          assert(not (isle.cell or isle.is_seen or chart.cell(x, y) or chart.name(x, y) or chart.sea(x, y)))
          assert(chart.could_hold(number, x, y) and not chart.could_hold(number, 128, 128) and not chart.could_hold(number, 5, 5))
          for _, clue in ipairs(isle.clues) do
            print(number, clue.shape, type(clue.point), type(clue.sea), type(clue.leagues))
            if clue.source == 'landmark' then assert(chart.landmark(clue.cell.x, clue.cell.y)) end
          end
        end"
    );
    let home = format!("{:?}", Surveyor::new(SEED).port_kind(Point { x: 128, y: 128 })).to_lowercase();
    assert_eq!(
        Bench::at_sea(source).printed(0),
        [
            "unknown\t0\t1\tHome Waters\tnil\tnil\tnil",
            &format!("{home}\tnil\tHome Waters\thome"),
            "nil\tnil\tnil\tFalse bottom",
            "1\twedge\tnumber\tnil\tnil",
            "2\tsea\tnil\tstring\tnil",
            "3\tring\tnil\tnil\tnumber"
        ]
    );
}

#[test]
fn the_goal_is_what_the_marker_points_to() {
    let source = "print(chart.goal()) memory.write('wWaypoint', string.char(140, 120)) print(chart.goal())";
    let (terms, isle) = (Terms { has_navigator: true, ..Terms::default() }, isles()[0]);
    assert_eq!(at_sea_on(terms, source).printed(0), [format!("{}\t{}", isle.x, isle.y), "140\t120".into()]);
}

#[test]
fn an_isle_that_is_inked_and_not_yet_sighted_is_kept_back_or_makes_the_run_practice() {
    let Point { x, y } = isles()[4];
    let source = format!(
        "emu.on('start', function()
          timer.start({{ category = 'C', segments = {{ 'a' }} }})
          print(chart.is_charted({x} + 1, {y}), chart.is_charted({x}, {y}), chart.cell({x}, {y}), chart.name({x}, {y}))
          print(chart.export({{ format = 'json' }}), (timer.conditions()))
          print(chart.reveal({x}, {y}), (timer.conditions()))
        end)"
    );
    let mut bench = Bench::at_sea(source);
    bench.game.machine().memory_mut(Memory::Save)[y * 32..][..32].fill(0xFF);
    let lines = ["true\tfalse\tnil\tnil", "true\tnil", "isle\tuncharted cells were shown"];
    assert_eq!(bench.reports(1)[..3], lines.map(|line| Report::Printed(line.into())));
    bench.game.close();
    let file = files_in(&bench.folder.path().join("saves/charts")).pop().unwrap();
    let world: serde_json::Value = serde_json::from_slice(&fs::read(file).unwrap()).unwrap();
    assert_eq!(world["isles"], serde_json::json!([]));
}

#[test]
fn a_voyage_starts_on_its_terms_though_a_state_is_restored_on_the_way() {
    let source =
        "emu.on('start', function() game.start('c0de5ea5', 2, false, { class = 'sloop', has_navigator = true }) end)
        game.on('voyage_start', function(slot, _, terms)
          print(slot, terms.class, terms.has_navigator, game.voyage().class, game.journal().has_navigator) end)";
    let mut bench = Bench::with(source);
    bench.printed(1);
    let mut state = vec![0; bench.game.state_size()];
    bench.game.save_state(&mut state, Purpose::Rollback);
    bench.game.load_state(&state, Purpose::Rollback).unwrap();
    assert_eq!(bench.printed(300), ["2\tsloop\ttrue\tsloop\ttrue"]);
}

#[test]
fn a_name_that_is_not_known_is_refused_with_those_that_are() {
    for (source, message) in [
        ("game.start('00000001', 1, false, { class = 'junk' })", "no class \"junk\"; they are brig, sloop, indiaman"),
        ("game.set_ship(1, 'fittings', { 'ram' })", "no fitting \"ram\"; they are bow_chaser,"),
        ("game.set_ship(1, 'fittings', 3)", "fittings are a list"),
        ("game.relic_name('wand')", "no relic \"wand\""),
        ("chart.could_hold(10, 1, 1)", "the isles are 1 to 9"),
    ] {
        let failure = Bench::with(source).failure();
        assert!(failure.contains(message), "{failure}");
    }
}

/// Each event is checked against the queries as it comes.
const LISTENER: &str = "local function on(event, holds)
      game.on(event, function(detail) assert(holds(detail, game.journal()), event) print(event) end)
    end
    on('sea', function(kind, journal) return journal.sea.kind == kind end)
    on('clue', function(isle, journal) return #journal.isles[isle].clues > 0 end)
    on('isle_sighted', function(isle, journal) return journal.isles[isle].cell end)
    on('landmark', function(name) local at = game.voyage().cell return chart.landmark(at.x, at.y) == name end)
    on('lead', function(name, journal)
      for _, lead in ipairs(journal.leads) do
        if lead.name == name then return chart.landmark(lead.cell.x, lead.cell.y) == name end
      end
    end)
    on('reputation', function(value, journal) return journal.reputation == value end)
    on('crake_sails', function(isle, journal) return journal.crake.isle == isle end)
    on('crake_robs', function(isle, journal) return journal.isles[isle].is_robbed end)
    on('relic_offered', game.relic_name)
    on('relic', function(relic) return table.concat(game.voyage().relics, ' '):find(relic, 1, true) end)
    emu.on('second', function()
      local guardian = game.guardian()
      if guardian then print(guardian.number, guardian.name, guardian.phase) end
    end)";

#[test]
fn a_whole_voyage_tells_of_each_new_event_and_of_its_guardians() {
    let mut bench = Bench::with(LISTENER);
    let orders = Orders { terms: Terms { class: ShipClass::Indiaman, has_navigator: false }, ..Orders::on(SEED) };
    assert!(play(&mut bench.game, &CARTRIDGE, orders, |_, _| ()).won);
    let heard: BTreeSet<String> = bench.printed(0).into_iter().collect();
    let events = "sea clue isle_sighted landmark lead reputation crake_sails crake_robs relic_offered relic";
    for line in events.split(' ').chain(["1\tGull\t1", "10\tCrake\t1", "10\tCrake\t3"]) {
        assert!(heard.contains(line), "{line}: {heard:?}");
    }
}
