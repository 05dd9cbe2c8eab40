//! The fog and the chart.

use std::collections::HashSet;

use nineisles_gameboy::{Buttons, GameBoy, Memory, Model};
use nineisles_tests::HEADINGS;
use nineisles_voyage::compass::{bearing, distance};
use nineisles_voyage::{Atlas, CARTRIDGE, CellKind, Point, Seed, constants as game, helm::Helm};

use crate::{at_the_pier, becalm, middle_of, teleport};

fn is_charted(machine: &GameBoy, x: usize, y: usize) -> bool {
    machine.memory(Memory::Save)[y * 32 + x / 8] >> (x % 8) & 1 != 0
}

fn assert_chart_is_true(helm: &mut Helm<GameBoy>, atlas: &Atlas) {
    let [left, top] = ["wChartX", "wChartY"].map(|axis| usize::from(helm.word(axis)));
    let voyage = helm.voyage();
    for (x, y) in
        (top / 8..(top + 120).div_ceil(8)).flat_map(|y| (left / 8..(left + 160).div_ceil(8)).map(move |x| (x, y)))
    {
        let cell = atlas.cell(Point { x, y });
        let dry = cell.corners.iter().fold(0, |dry, &height| dry << 1 | u8::from(height >= game::SEA_LEVEL));
        let (first, variants) = match (cell.kind, dry) {
            _ if voyage.treasure == Some(Point { x, y }) => (game::TILE_CHART_TREASURE, 1),
            _ if atlas.isles[0] == (Point { x, y }) => (game::TILE_CHART_ISLE, 1),
            _ if voyage.bounty == Some(Point { x, y }) => (game::TILE_CHART_BOUNTY, 1),
            _ if !is_charted(helm.console, x, y) => {
                match voyage.rumours.iter().find(|rumour| rumour.0 == Point { x, y }) {
                    Some(&(_, subject)) => (game::TILE_CHART_RUMOUR + subject as u8, 1),
                    None => (game::TILE_CHART_UNKNOWN, 4),
                }
            }
            (CellKind::Sea, _) => (game::TILE_CHART_SEA, 2),
            (CellKind::Island, 0) => (game::TILE_CHART_ISLET, 1),
            (CellKind::Island, 15) => (game::TILE_CHART_INLAND, 1),
            (CellKind::Island, _) => (game::TILE_CHART_COAST + dry - 1, 1),
            (CellKind::Port, _) => (game::TILE_CHART_PORT + dry - 1, 1),
            (CellKind::Reef, _) => (game::TILE_CHART_REEF, 1),
            (CellKind::Isle, _) => (game::TILE_CHART_ISLE, 1),
            (CellKind::Lair, _) => (game::TILE_CHART_LAIR, 1),
            (CellKind::Maelstrom, _) => (game::TILE_CHART_MAELSTROM, 1),
            (CellKind::Edge, _) => (game::TILE_CHART_EDGE, 1),
        };
        let tile = helm.console.memory(Memory::Video)[0x1800 + y % 32 * 32 + x % 32];
        assert!((first..first + variants).contains(&tile), "{cell:?} at {x},{y} is drawn as {tile}");
    }
}

fn open_chart(helm: &mut Helm<GameBoy>) {
    helm.tap(Buttons::START);
    helm.await_mode(game::MODE_CHART, "chart").unwrap();
    helm.hold(Buttons::NONE, 120);
}

#[test]
fn exactly_the_cells_in_sight_of_the_route_are_charted() {
    let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, Seed(11));
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    let mut seen = HashSet::new();
    for frame in 0..6000 {
        becalm(helm.console);
        helm.hold(HEADINGS[[4, 5, 6, 7, 0, 2][frame / 1000]], 1);
        let [x, y] = helm.bytes("wShipCellX").map(usize::from);
        seen.extend((y - 1..=y + 1).flat_map(|y| (x - 1..=x + 1).map(move |x| (x, y))));
    }
    let charted = (0..256 * 256).map(|cell| (cell % 256, cell / 256)).filter(|&(x, y)| is_charted(helm.console, x, y));
    assert_eq!(charted.collect::<HashSet<_>>(), seen);
    assert!(seen.len() > 40);

    let ship = helm.ship();
    open_chart(&mut helm);
    assert_chart_is_true(&mut helm, &Atlas::survey(Seed(11)));
    assert!(helm.ship().x.abs_diff(ship.x) < 8, "the voyage waits while the chart is open");
}

#[test]
fn a_fully_charted_world_scrolls_true_to_every_edge_with_no_dropped_frame() {
    let (atlas, mut machine) = (Atlas::survey(Seed(12)), at_the_pier(&CARTRIDGE, Model::Dmg, Seed(12)));
    machine.memory_mut(Memory::Save)[..0x2000].fill(0xFF);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    open_chart(&mut helm);
    for (heading, corner) in [(7, [0, 0]), (3, [2048 - 160, 2048 - 120]), (6, [0, 2048 - 120]), (1, [2048 - 160, 0])] {
        for _ in 0..3000 {
            helm.hold(HEADINGS[heading], 1);
            assert_chart_is_true(&mut helm, &atlas);
        }
        assert_eq!(["wChartX", "wChartY"].map(|axis| helm.word(axis)), corner);
    }
    // Turning about faster than the worker inks.
    for frame in 0..3000usize {
        helm.hold(HEADINGS[[5, 1, 5, 4, 0, 6, 2][frame / (3 + frame / 500) % 7]], 1);
        assert_chart_is_true(&mut helm, &atlas);
    }
    assert_eq!((helm.word("wLagFrames"), helm.console.lost_writes()), (0, 0));
}

#[test]
fn the_chart_opens_in_the_worlds_corners() {
    let (atlas, mut machine) = (Atlas::survey(Seed(13)), at_the_pier(&CARTRIDGE, Model::Cgb, Seed(13)));
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    for cell in [Point { x: 1, y: 1 }, Point { x: 254, y: 254 }] {
        teleport(&mut helm, middle_of(cell));
        open_chart(&mut helm);
        assert_chart_is_true(&mut helm, &atlas);
        helm.tap(Buttons::START);
        helm.await_mode(game::MODE_SEA, "sea").unwrap();
    }
}

#[test]
fn rumours_the_treasure_and_the_bounty_are_doodled_where_they_lie() {
    let (atlas, mut machine) = (Atlas::survey(Seed(14)), at_the_pier(&CARTRIDGE, Model::Dmg, Seed(14)));
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    helm.hold(Buttons::NONE, 2);
    helm.tap(Buttons::A);
    helm.choose("Tavern").unwrap();
    for item in ["Hear a rumour"; 10].into_iter().chain(["Map fragment"; 3]) {
        helm.choose(item).unwrap();
        if item == "Hear a rumour" || helm.voyage().treasure.is_some() {
            helm.tap(Buttons::A);
        }
    }
    helm.tap(Buttons::B);
    ["Bounty", "Take it", "Set sail"].into_iter().for_each(|item| helm.choose(item).unwrap());

    let voyage = helm.voyage();
    open_chart(&mut helm);
    for mark in voyage.rumours.iter().map(|rumour| rumour.0).chain([voyage.treasure.unwrap(), voyage.bounty.unwrap()]) {
        let middle = |helm: &mut Helm<GameBoy>| Point {
            x: usize::from(helm.word("wChartX")) / 8 + 10,
            y: usize::from(helm.word("wChartY")) / 8 + 7,
        };
        while distance(middle(&mut helm), mark) > 3.0 {
            let heading = bearing(middle(&mut helm), mark);
            helm.hold(HEADINGS[heading], 1);
        }
        assert_chart_is_true(&mut helm, &atlas);
    }
    assert_eq!(voyage.rumours.len(), 10);
}
