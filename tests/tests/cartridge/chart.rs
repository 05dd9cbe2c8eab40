//! The fog and the chart.

use std::collections::HashSet;

use nineisles_gameboy::{Buttons, GameBoy, Memory, Model};
use nineisles_tests::HEADINGS;
use nineisles_voyage::{
    CARTRIDGE, CellKind, Point, Seed, Surveyor, compass::bearing, constants as game, helm::Helm, kinds::SeaKind,
};

use crate::{
    at_the_pier, becalm,
    bot::prices,
    middle_of,
    staging::{HOME, around_home, dock_at},
    teleport,
};

/// The worker has inked the whole view well within this.
const INKING_FRAMES: usize = 120;

fn is_charted(machine: &GameBoy, Point { x, y }: Point) -> bool {
    machine.memory(Memory::Save)[y * 32 + x / 8] >> (x % 8) & 1 != 0
}

fn cursor(helm: &mut Helm<GameBoy>) -> Point {
    let [x, y] = ["wChartX", "wChartY"].map(|axis| helm.bytes::<2>(axis)[1].into());
    Point { x, y }
}

/// Each tile in view, by its column and row on the sheet.
fn tiles_in_view(helm: &mut Helm<GameBoy>) -> Vec<(Point, u8)> {
    let [left, top] = ["wChartX", "wChartY"].map(|axis| usize::from(helm.bytes::<3>(axis)[2]));
    let places = (top..=top + 14).flat_map(|y| (left..=left + 20).map(move |x| Point { x: x % 256, y: y % 256 }));
    places.map(|at| (at, helm.console.memory(Memory::Video)[0x1800 + at.y % 32 * 32 + at.x % 32])).collect()
}

/// 2 where all the sought isle's clues and its ring allow it, 1 where any clue does, and otherwise 0.
fn shade(helm: &mut Helm<GameBoy>, surveyor: &mut Surveyor, cell: Point) -> u8 {
    let journal = helm.journal();
    let isle = journal.sought_isle.unwrap();
    let clues = &journal.isles[usize::from(isle) - 1].clues;
    let (allowing, is_in_ring) =
        (clues.iter().filter(|&&clue| surveyor.admits(clue, cell)).count(), surveyor.is_in_ring_of(isle, cell));
    if clues.is_empty() {
        is_in_ring.into()
    } else {
        u8::from(allowing > 0) + u8::from(allowing == clues.len() && is_in_ring)
    }
}

fn assert_close_view_is_true(helm: &mut Helm<GameBoy>, surveyor: &mut Surveyor) {
    let voyage = helm.voyage();
    for (at, tile) in tiles_in_view(helm) {
        let cell = surveyor.describe(at);
        let dry = cell.corners.iter().fold(0, |dry, &height| dry << 1 | u8::from(height >= game::SEA_LEVEL));
        let sea = surveyor.sea(at);
        let (first, variants) = match (cell.kind, dry) {
            _ if !is_charted(helm.console, at) => {
                match (voyage.rumours.iter().find(|rumour| rumour.0 == at), shade(helm, surveyor, at)) {
                    (Some(&(_, subject)), _) => (game::TILE_CHART_RUMOUR + subject.code(), 1),
                    (None, 0) => (game::TILE_CHART_UNKNOWN, 4),
                    (None, shade) => (game::TILE_CHART_HATCH + shade - 1, 1),
                }
            }
            (CellKind::Sea, _) if surveyor.landmark(at).is_some() => (game::TILE_CHART_LANDMARK, 6),
            (CellKind::Sea, _) => match surveyor.sea_kind(sea) {
                SeaKind::Home => (game::TILE_CHART_SEA, 2),
                kind => (game::TILE_CHART_WATERS + kind.code() - 1, 1),
            },
            (CellKind::Island, 0) => (game::TILE_CHART_ISLET, 1),
            (CellKind::Island, 15) => (game::TILE_CHART_INLAND, 1),
            (CellKind::Island | CellKind::Isle, _) => (game::TILE_CHART_COAST + dry - 1, 1),
            (CellKind::Port, _) => (game::TILE_CHART_PORT + dry - 1, 1),
            (CellKind::Reef, _) => (game::TILE_CHART_REEF, 1),
            (CellKind::Lair, _) => (game::TILE_CHART_LAIR, 1),
            (CellKind::Maelstrom, _) => (game::TILE_CHART_MAELSTROM, 1),
            (CellKind::Edge, _) => (game::TILE_CHART_EDGE, 1),
        };
        assert!((first..first + variants).contains(&tile), "{cell:?} at {at:?} is drawn as {tile}");
    }
}

fn turn_the_page(helm: &mut Helm<GameBoy>) {
    helm.tap(Buttons::START);
    helm.await_mode(game::MODE_CHART, "chart").unwrap();
    helm.hold(Buttons::NONE, INKING_FRAMES);
}

fn open_close_view(helm: &mut Helm<GameBoy>) {
    (0..2).for_each(|_| turn_the_page(helm));
}

fn point_at(helm: &mut Helm<GameBoy>, cell: Point) {
    while cursor(helm) != cell {
        let heading = bearing(cursor(helm), cell);
        helm.hold(HEADINGS[heading], 1);
    }
    helm.hold(Buttons::NONE, INKING_FRAMES);
}

fn footer(helm: &mut Helm<GameBoy>) -> Vec<String> {
    helm.page().into_iter().step_by(2).take(4).collect()
}

/// The tiles of the objects that are pinned to the cell under the cursor, in the close view.
fn pins_at_the_cursor(helm: &mut Helm<GameBoy>) -> Vec<u8> {
    let objects: [u8; 160] = helm.bytes("wObjects");
    let (objects, _) = objects.as_chunks::<4>();
    let [y, x, ..] = objects[0];
    objects[2..].iter().filter(|object| object[..2] == [y, x + 4]).map(|object| object[2]).collect()
}

#[test]
fn exactly_the_cells_in_sight_of_the_route_are_charted() {
    let (mut machine, mut surveyor) = (at_the_pier(&CARTRIDGE, Model::Dmg, Seed(11)), Surveyor::new(Seed(11)));
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    // A starting clue is measured from a landmark, which is inked.
    let mut seen = HashSet::from([helm.journal().isles[2].clues[0].cell]);
    for frame in 0..4800 {
        becalm(helm.console);
        helm.hold(HEADINGS[[4, 5, 6, 7, 0, 2][frame / 800]], 1);
        assert_ne!(helm.journal().sea_kind, SeaKind::Fog);
        seen.extend(crate::staging::block_around(helm.voyage().cell.unwrap(), 1));
    }
    let all = (0..256 * 256).map(|cell| Point { x: cell % 256, y: cell / 256 });
    assert_eq!(all.filter(|&cell| is_charted(helm.console, cell)).collect::<HashSet<_>>(), seen);
    assert!(seen.len() > 40);

    let ship = helm.ship();
    open_close_view(&mut helm);
    assert_close_view_is_true(&mut helm, &mut surveyor);
    assert!(helm.ship().x.abs_diff(ship.x) < 8, "the voyage waits while the chart is open");
}

#[test]
fn a_fully_charted_world_scrolls_true_to_every_corner_with_no_dropped_frame() {
    let (mut surveyor, mut machine) = (Surveyor::new(Seed(12)), at_the_pier(&CARTRIDGE, Model::Dmg, Seed(12)));
    machine.memory_mut(Memory::Save)[..0x2000].fill(0xFF);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    open_close_view(&mut helm);
    for (heading, x, y) in [(7, 1, 1), (3, 254, 254), (6, 1, 254), (1, 254, 1)] {
        for _ in 0..500 {
            helm.hold(HEADINGS[heading], 13);
            assert_close_view_is_true(&mut helm, &mut surveyor);
        }
        assert_eq!(cursor(&mut helm), Point { x, y });
    }
    // Turning about faster than the worker inks.
    for frame in 0..3000usize {
        helm.hold(HEADINGS[[5, 1, 5, 4, 0, 6, 2][frame / (3 + frame / 500) % 7]], 1);
        assert_close_view_is_true(&mut helm, &mut surveyor);
    }
    assert_eq!((helm.word("wLagFrames"), helm.console.lost_writes()), (0, 0));
}

#[test]
fn the_chart_opens_in_the_worlds_corners() {
    let (mut surveyor, mut machine) = (Surveyor::new(Seed(13)), at_the_pier(&CARTRIDGE, Model::Cgb, Seed(13)));
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    for cell in [Point { x: 1, y: 1 }, Point { x: 254, y: 254 }] {
        teleport(&mut helm, middle_of(cell));
        open_close_view(&mut helm);
        assert_close_view_is_true(&mut helm, &mut surveyor);
        helm.tap(Buttons::B);
        helm.await_mode(game::MODE_SEA, "sea").unwrap();
    }
}

#[test]
fn the_wide_view_shades_each_isles_clues_and_names_them() {
    let (mut surveyor, mut machine) = (Surveyor::new(Seed(15)), at_the_pier(&CARTRIDGE, Model::Dmg, Seed(15)));
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    turn_the_page(&mut helm);
    for (name, clue) in
        [("Gull Rock", " of "), ("Bell Key", "In the "), ("Quarry Cay", " off "), ("Thief Isle", "No clue yet")]
    {
        let (rows, mut shaded) = (footer(&mut helm), 0);
        assert!(rows[0].contains(name) && rows[1].contains(clue), "{rows:?}");
        for (at, tile) in tiles_in_view(&mut helm) {
            let quarters = [(0, 0), (2, 0), (0, 2), (2, 2)]
                .map(|(x, y)| Point { x: (4 * at.x + x) % 256, y: (4 * at.y + y) % 256 });
            let shades = quarters
                .map(|cell| if is_charted(helm.console, cell) { 3 } else { shade(&mut helm, &mut surveyor, cell) });
            let sets = [(2, game::TILE_CHART_DARK), (3, game::TILE_CHART_KNOWN), (1, game::TILE_CHART_LIGHT)];
            let set = sets.into_iter().find(|set| shades.contains(&set.0));
            let expected = set.map(|(shade, first)| {
                first + shades.iter().fold(0, |bits, &own| bits << 1 | u8::from(own == shade)) - 1
            });
            assert_eq!(Some(tile).filter(|&tile| tile >= game::TILE_CHART_SEA), expected, "{name} at {at:?}");
            shaded += usize::from(set.is_some());
        }
        assert!(shaded > 8);
        helm.tap(Buttons::SELECT);
        helm.hold(Buttons::NONE, INKING_FRAMES);
    }
    assert_eq!((helm.word("wLagFrames"), helm.console.lost_writes()), (0, 0));
}

#[test]
fn the_cursor_names_what_is_charted_recalls_prices_and_sets_the_waypoint() {
    let (mut surveyor, mut machine) = (Surveyor::new(Seed(16)), at_the_pier(&CARTRIDGE, Model::Dmg, Seed(16)));
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    dock_at(&mut helm, &mut surveyor, HOME);
    helm.choose("Market").unwrap();
    let [rum, silk, spice, cannon] = prices(&mut helm).map(|[_, sell]| sell);
    helm.tap(Buttons::B);
    helm.choose("Set sail").unwrap();
    crate::poke(helm.console, "wCellsSailed", &[99]);
    open_close_view(&mut helm);
    let rows = footer(&mut helm);
    assert!(rows[2].starts_with(&surveyor.name(HOME)), "{rows:?}");
    assert_eq!(rows[3].trim(), format!("Ru{rum} Si{silk} Sp{spice} Ca{cannon}"));

    let landmark = helm.journal().isles[2].clues[0].cell;
    let unseen = around_home(20)
        .into_iter()
        .find(|&cell| cell != HOME && surveyor.describe(cell).kind == CellKind::Port)
        .unwrap();
    let south = Point { y: HOME.y + 1, ..HOME };
    let names =
        [surveyor.landmark(landmark).unwrap().name(), "Uncharted".into(), "Uncharted".into(), "Home Waters".into()];
    for (cell, name) in [landmark, unseen, surveyor.plots()[1], south].into_iter().zip(names) {
        point_at(&mut helm, cell);
        assert!(footer(&mut helm)[2].starts_with(&name) && pins_at_the_cursor(&mut helm).is_empty(), "{name}");
    }
    helm.tap(Buttons::A);
    assert_eq!(
        (helm.journal().waypoint, pins_at_the_cursor(&mut helm)),
        (Some(south), vec![game::TILE_CHART_WAYPOINT])
    );
    helm.tap(Buttons::B);
    helm.await_mode(game::MODE_SEA, "sea").unwrap();
    helm.hold(Buttons::DOWN, 80);
    assert_eq!(helm.journal().waypoint, None, "it has served once the ship is there");
}

#[test]
fn rumours_the_treasure_and_the_bounty_are_drawn_where_they_lie() {
    let (mut surveyor, mut machine) = (Surveyor::new(Seed(14)), at_the_pier(&CARTRIDGE, Model::Dmg, Seed(14)));
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    dock_at(&mut helm, &mut surveyor, HOME);
    helm.choose("Tavern").unwrap();
    for item in ["Hear a rumour"; 10].into_iter().chain(["Treasure scrap"; 3]) {
        helm.choose(item).unwrap();
        if item == "Hear a rumour" || helm.voyage().treasure.is_some() {
            helm.tap(Buttons::A);
        }
    }
    helm.tap(Buttons::B);
    ["Bounty", "Take it", "Set sail"].into_iter().for_each(|item| helm.choose(item).unwrap());

    let voyage = helm.voyage();
    assert_eq!(voyage.rumours.len(), 10);
    open_close_view(&mut helm);
    for (rumour, _) in &voyage.rumours {
        point_at(&mut helm, *rumour);
        assert_close_view_is_true(&mut helm, &mut surveyor);
    }
    for (cell, pin) in [(voyage.treasure, game::TILE_CHART_CROSS), (voyage.bounty, game::TILE_CHART_FLAG)] {
        point_at(&mut helm, cell.unwrap());
        assert_eq!(pins_at_the_cursor(&mut helm), [pin]);
    }
}
