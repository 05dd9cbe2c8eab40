//! The sea.

use nineisles_gameboy::{Buttons, Colors, GameBoy, Memory, Model};
use nineisles_rom::SCRAMBLED;
use nineisles_tests::HEADINGS;
use nineisles_voyage::compass::ahead;
use nineisles_voyage::{
    Atlas, Build, CARTRIDGE, CELL_COLUMNS, CELL_ROWS, Point, Seed, Symbols, TileMap, constants as game, helm::Helm,
};

use crate::{at_the_pier, becalm, bot::World, middle_of, poke, teleport};

const FRAMES_PER_MINUTE: usize = 3584;
const SEA_HEIGHT: usize = 128;

/// Sails fast and close to land, in every heading.
pub struct Coaster<'a> {
    atlas: &'a Atlas,
    map: &'a TileMap,
    solid: [bool; 256],
    pub heading: usize,
    frames_on: [usize; 8],
}

impl<'a> Coaster<'a> {
    pub fn new(atlas: &'a Atlas, map: &'a TileMap) -> Self {
        Coaster { atlas, map, solid: TileMap::solid_tiles(), heading: 4, frames_on: [0; 8] }
    }

    fn clear_run(&self, from: Point, heading: usize) -> usize {
        let is_clear = |at: Point| {
            let rows = &self.map.rows[at.y / 8 - 2..=at.y / 8 + 2];
            rows.iter().all(|row| row[at.x / 8 - 2..=at.x / 8 + 2].iter().all(|&tile| !self.solid[usize::from(tile)]))
        };
        (32..320).step_by(8).find(|&pixels| !is_clear(ahead(from, heading, pixels))).unwrap_or(320)
    }

    pub fn land_around(&self, at: Point, reach: usize) -> usize {
        let (x, y) = (at.x / 8 / CELL_COLUMNS, at.y / 8 / CELL_ROWS);
        let rows = &self.atlas.cells[y - reach..=y + reach];
        rows.iter().flat_map(|row| &row[x - reach..=x + reach]).filter(|cell| cell.kind.has_land()).count()
    }

    pub fn steer(&mut self, ship: Point, frame: usize) -> Buttons {
        if frame.is_multiple_of(240) || frame.is_multiple_of(8) && self.clear_run(ship, self.heading) < 72 {
            let least_sailed = self.frames_on.iter().min().unwrap();
            let merit = |&heading: &usize| {
                let turn = (heading + 8 - self.heading) % 8;
                let land = self.land_around(ahead(ship, heading, 480), 2);
                let excess = (self.frames_on[heading] - least_sailed) / 40;
                (self.clear_run(ship, heading) + 10 * land) as isize - (30 * turn.min(8 - turn) + excess) as isize
            };
            self.heading = (0..8).max_by_key(merit).unwrap();
        }
        self.frames_on[self.heading] += 1;
        HEADINGS[self.heading]
    }
}

/// The frame just drawn had the ship at `ship`.
fn assert_screen_shows_map(machine: &mut GameBoy, ship: Point, map: &TileMap, traits: &[u8]) {
    let (left, top) = (ship.x - usize::from(game::SHIP_SCREEN_X), ship.y - usize::from(game::SHIP_SCREEN_Y));
    let shake = if machine.peek(crate::SYMBOLS["wShipFlash"]) == 0 { 0 } else { 2 };
    let scroll = [0xFF43, 0xFF42].map(|register| machine.peek(register.into()) | shake);
    assert_eq!(scroll, [left as u8 | shake, top as u8 | shake]);
    let vram = machine.memory(Memory::Video);
    for y in top / 8..(top + SEA_HEIGHT).div_ceil(8) {
        for x in left / 8..(left + 160).div_ceil(8) {
            let entry = 0x1800 + y % 32 * 32 + x % 32;
            assert_eq!(vram[entry], map.rows[y][x], "the tile at {x},{y}");
            let palette = traits[usize::from(vram[entry])] & game::PALETTE_BITS;
            assert!(vram.get(0x2000 + entry).is_none_or(|&attributes| attributes == palette), "the palette at {x},{y}");
        }
    }
    let has_object_on_top = machine.memory(Memory::Objects).iter().step_by(4).any(|y| (1..=16).contains(y));
    // The first line is where a VBlank that overran would show.
    if machine.model() == Model::Dmg && machine.peek(0xFF47.into()) == 0xE4 && !has_object_on_top && shake == 0 {
        let vram = machine.memory(Memory::Video);
        for (x, &pixel) in (left..).zip(&machine.picture()[0]) {
            let planes = &vram[0x800 + usize::from(map.rows[top / 8][x / 8] ^ 0x80) * 16 + top % 8 * 2..];
            let shade = (planes[0] << (x % 8) >> 7) + 2 * (planes[1] << (x % 8) >> 7);
            assert_eq!(pixel, Colors::GREY[usize::from(shade)], "the top line at {x}");
        }
    }
}

fn race_through_islands(build: &Build, model: Model, seed: Seed, frames: usize, fast_frames: usize) {
    let World { atlas, map } = World::of(seed);
    let symbols = Symbols::parse(build.symbols);
    let traits = &build.rom[usize::from(symbols["TileTraits"].offset)..];
    let mut machine = at_the_pier(build, model, seed);
    let mut helm = Helm::new(&mut machine, build);
    let mut coaster = Coaster::new(&atlas, &map);
    poke(helm.console, "wShipRig", &[32]);
    // The guardians have been beaten.
    poke(helm.console, "wEventFlags", &[0, 0xFE, 0x03]);
    let (mut at_top_speed, mut by_land) = ([0; 8], 0);

    for frame in 0..frames {
        let (ship, objects) = (helm.ship(), helm.bytes::<160>("wObjects"));
        let buttons = coaster.steer(ship, frame);
        // The strongest wind, always on the quarter.
        poke(helm.console, "wWind", &[(coaster.heading as u8 + 1) % 8, 2]);
        poke(helm.console, "wFairWindLeagues", &[9]);
        becalm(helm.console);
        let counted = helm.word("wFrames");
        helm.hold(buttons, 1);

        assert_eq!((helm.word("wFrames"), helm.word("wLagFrames")), (counted.wrapping_add(1), 0), "frame {frame}");
        assert_eq!(helm.console.lost_writes(), 0, "frame {frame}");
        assert_eq!(helm.console.memory(Memory::Objects), objects, "frame {frame}");
        assert_screen_shows_map(helm.console, ship, &map, traits);
        let [x, y] = ["wShipVelocityX", "wShipVelocityY"].map(|label| f64::from(helm.byte(label) as i8));
        at_top_speed[coaster.heading] += usize::from(x.hypot(y) > f64::from(game::TOP_SPEED) - 1.0);
        by_land += usize::from(coaster.land_around(ship, 1) > 0);
    }
    println!("of {frames} frames, {by_land} by land, and at top speed by heading: {at_top_speed:?}");
    assert!(at_top_speed.iter().sum::<usize>() > fast_frames && at_top_speed.iter().all(|&count| count > frames / 30));
    assert!(by_land > frames * 2 / 3);
}

#[test]
fn ten_minutes_at_top_speed_on_dmg_drop_nothing_and_show_the_map() {
    race_through_islands(&CARTRIDGE, Model::Dmg, Seed(0x5EA_F00D), 15 * FRAMES_PER_MINUTE, 10 * FRAMES_PER_MINUTE);
}

#[test]
fn so_do_five_on_cgb_with_the_banks_scrambled() {
    let frames = 5 * FRAMES_PER_MINUTE;
    race_through_islands(&SCRAMBLED, Model::Cgb, Seed(0xC0FF_EE01), frames, frames * 3 / 4);
}

#[test]
fn the_edge_of_the_world_stops_the_ship_in_all_four_corners() {
    let seed = Seed(7);
    let (map, mut machine) = (World::of(seed).map, at_the_pier(&CARTRIDGE, Model::Dmg, seed));
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    for (heading, x, y) in [(1, 254, 1), (3, 254, 254), (5, 1, 254), (7, 1, 1)] {
        teleport(&mut helm, middle_of(Point { x, y }));
        helm.hold(HEADINGS[heading], 600);
        let wall = |cell: usize, size: usize| if cell == 1 { size * 8 + 6 } else { 255 * size * 8 - 6 };
        let ship = helm.ship();
        assert_eq!(ship, Point { x: wall(x, CELL_COLUMNS), y: wall(y, CELL_ROWS) });
        assert_screen_shows_map(helm.console, ship, &map, &[0; 256]);
    }
    assert_eq!(helm.word("wLagFrames"), 0);
}

#[test]
fn the_wind_shifts_and_matters_and_the_ship_carries_its_way() {
    let mut machine = crate::staging::in_open_water();
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    poke(helm.console, "wWind", &[4, 1]);
    let run = |helm: &mut Helm<GameBoy>, buttons, frames| {
        let from = helm.ship().y;
        helm.hold(buttons, frames);
        helm.ship().y.abs_diff(from)
    };
    let downwind = run(&mut helm, Buttons::DOWN, 120);
    assert!(run(&mut helm, Buttons::NONE, 60) > 20, "it drifts on");
    assert_eq!(run(&mut helm, Buttons::NONE, 10), 0, "and then lies still");
    assert!(downwind > 2 * run(&mut helm, Buttons::UP, 120));

    let mut winds = std::collections::HashSet::new();
    for _ in 0..200 {
        helm.hold(Buttons::NONE, 300);
        winds.insert(helm.bytes::<2>("wWind"));
    }
    assert!(winds.len() > 16 && winds.iter().all(|&[wind, strength]| wind < 8 && strength < 3), "{winds:?}");
}

#[test]
fn running_aground_stops_the_ship_and_rumbles() {
    let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, Seed(3));
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    teleport(&mut helm, middle_of(Point { x: 100, y: 254 }));
    let rumbling = (0..200).filter(|_| {
        helm.hold(Buttons::DOWN, 1);
        helm.console.is_rumbling()
    });
    assert!((4..12).contains(&rumbling.count()));
    assert_eq!(helm.ship().y, 255 * CELL_ROWS * 8 - 6);
}

#[test]
fn a_barrel_stays_where_it_is_while_the_ship_circles() {
    let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, Seed(1));
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    let (mut last, mut frames_afloat) = (None, 0);
    for frame in 0..8000 {
        becalm(helm.console);
        helm.hold(HEADINGS[[4, 0][frame / 50 % 2]], 1);
        let barrel = (helm.bytes("wIsFlotsamAfloat") == [1]).then(|| helm.word("wFlotsamX"));
        assert!(last.zip(barrel).is_none_or(|(last, barrel)| last == barrel), "frame {frame}");
        (last, frames_afloat) = (barrel, frames_afloat + usize::from(barrel.is_some()));
    }
    assert!(frames_afloat > 2000, "{frames_afloat}");
}
