//! Sets scenes at sea: a kind of water, other ships, relics, and a guardian.

use nineisles_gameboy::{Buttons, GameBoy, Memory, Model};
use nineisles_voyage::{
    CARTRIDGE, CellKind, Point, Seed, Surveyor,
    compass::distance,
    constants as game,
    helm::Helm,
    kinds::{Relic, SeaKind},
    mailbox::{self, Course},
    record::Ship,
};

use crate::{at_the_pier, middle_of, poke, poke_at, teleport};

pub const SEED: Seed = Seed(4);
pub const HOME: Point = Point { x: game::HOME_X as usize, y: game::HOME_Y as usize };

/// The cells within `reach` of home, nearest first.
pub fn around_home(reach: usize) -> Vec<Point> {
    let span = HOME.x - reach..=HOME.x + reach;
    let mut cells: Vec<Point> = span.clone().flat_map(|y| span.clone().map(move |x| Point { x, y })).collect();
    cells.sort_by_key(|cell| cell.x.abs_diff(HOME.x).pow(2) + cell.y.abs_diff(HOME.y).pow(2));
    cells
}

pub fn block_around(middle: Point, reach: usize) -> impl Iterator<Item = Point> {
    (middle.y - reach..=middle.y + reach)
        .flat_map(move |y| (middle.x - reach..=middle.x + reach).map(move |x| Point { x, y }))
}

/// The middle of 3 by 3 cells of one sea of that kind, with no land, landmark or isle near.
pub fn open_water(seed: Seed, kind: SeaKind) -> Point {
    let mut surveyor = Surveyor::new(seed);
    let plots = surveyor.plots();
    let is_open = |&middle: &Point| {
        let sea = surveyor.sea(middle);
        surveyor.sea_kind(sea) == kind
            && plots.iter().all(|&plot| distance(plot, middle) > 7.0)
            && block_around(middle, 1).all(|cell| {
                let described = surveyor.describe(cell);
                surveyor.sea(cell) == sea
                    && described.kind == CellKind::Sea
                    && described.corners == [0; 4]
                    && surveyor.landmark(cell).is_none()
            })
    };
    around_home(100).into_iter().find(is_open).unwrap()
}

/// The captain lies still in a sea of that kind, heading north, and meets nobody.
pub fn in_sea(kind: SeaKind) -> GameBoy {
    let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, SEED);
    teleport(&mut Helm::new(&mut machine, &CARTRIDGE), middle_of(open_water(SEED, kind)));
    poke(&mut machine, "wShipHeading", &[0]);
    machine
}

/// The same where no rule of a sea is felt: among ice, with a pilot.
pub fn in_open_water() -> GameBoy {
    let mut machine = in_sea(SeaKind::Ice);
    poke(&mut machine, "wPilotLeagues", &[255]);
    machine
}

/// Puts relics in the berths, by way of a save, which fits them.
pub fn fit(helm: &mut Helm<GameBoy>, relics: &[Relic]) {
    poke(helm.console, "wBerths", &relics.iter().map(|relic| relic.code()).collect::<Vec<_>>());
    let ship = helm.ship();
    teleport(helm, ship);
}

/// Puts a ship of the hardest ring into the fleet.
pub fn conjure(machine: &mut GameBoy, place: usize, kind: u8, mood: u8, at: Point) {
    let mut set = |field: u8, bytes: &[u8]| {
        poke_at(machine, "wFleet", place * usize::from(game::SHIP_SIZE) + usize::from(field), bytes)
    };
    set(0, &[0; game::SHIP_SIZE as usize]);
    set(0, &[kind]);
    set(game::SHIP_AT_X, &(at.x as u16).to_le_bytes());
    set(game::SHIP_AT_Y, &(at.y as u16).to_le_bytes());
    // Hull, tatters, crew, flash, guns, rig, reload, mood, its wait, and offsets that say it is out of sight.
    set(game::SHIP_AT_HULL, &[50, 0, 50, 0, 3, 32, 0, mood, 0, 127, 127]);
}

pub fn beside(ship: Point, x: isize, y: isize) -> Point {
    Point { x: ship.x.wrapping_add_signed(x), y: ship.y.wrapping_add_signed(y) }
}

/// Puts a ship in the first place of the fleet, at an offset from the captain's and on the same heading.
pub fn conjure_beside(helm: &mut Helm<GameBoy>, kind: u8, mood: u8, x: isize, y: isize) {
    let at = beside(helm.ship(), x, y);
    conjure(helm.console, 0, kind, mood, at);
    hold_it_still(helm, Buttons::NONE, 4);
}

/// Presses `buttons`, while the first ship of the fleet lies still.
pub fn hold_it_still(helm: &mut Helm<GameBoy>, buttons: Buttons, frames: usize) {
    for _ in 0..frames {
        mailbox::give_order(helm.console.memory_mut(Memory::Work), 0, Course::Slack, None);
        helm.hold(buttons, 1);
    }
}

/// Fires once at the first ship of the fleet, which lies still, and returns it as it is when the shot has fallen.
pub fn shoot(helm: &mut Helm<GameBoy>) -> Ship {
    hold_it_still(helm, Buttons::B, 2);
    hold_it_still(helm, Buttons::NONE, 44);
    helm.voyage().fleet[0].unwrap()
}

pub fn own(helm: &mut Helm<GameBoy>) -> Ship {
    helm.voyage().ship.unwrap()
}

/// The bottom row of the sea's bar.
pub fn bar(helm: &mut Helm<GameBoy>) -> String {
    helm.bytes::<64>("wHudRows")[34..52].iter().map(|&tile| char::from(tile & 0x7F)).collect()
}

pub fn set_flag(machine: &mut GameBoy, flag: u8) {
    let byte = Helm::new(machine, &CARTRIDGE).bytes::<32>("wEventFlags")[usize::from(flag / 8)];
    poke_at(machine, "wEventFlags", usize::from(flag / 8), &[byte | 1 << (flag % 8)]);
}

/// Lays the ship just south of the pier of an isle, from 1, or of the home port for 0.
pub fn off_the_pier(helm: &mut Helm<GameBoy>, plot: u8) {
    let cell = Surveyor::new(helm.seed()).plots()[usize::from(plot)];
    teleport(helm, beside(middle_of(cell), 0, 100));
}

/// Docks at a port.
pub fn dock_at(helm: &mut Helm<GameBoy>, surveyor: &mut Surveyor, port: Point) {
    let [x, y] = surveyor.describe(port).berth.unwrap().map(usize::from);
    teleport(helm, Point { x: port.x * 160 + x * 8, y: port.y * 144 + y * 8 });
    helm.hold(Buttons::NONE, 2);
    helm.tap(Buttons::A);
    helm.await_mode(game::MODE_PORT, "port").unwrap();
}

/// A bit for each object that is on the screen, and for each of those that a crowded line drops.
pub fn wanted_and_dropped(objects: &[u8]) -> [u64; 2] {
    let (mut wanted, mut dropped) = (0, 0);
    for line in 16..16 + 128 {
        for (count, index) in (0..40).filter(|index| (line - 15..=line).contains(&objects[4 * index])).enumerate() {
            wanted |= 1 << index;
            dropped |= u64::from(count >= 10) << index;
        }
    }
    [wanted, dropped]
}
