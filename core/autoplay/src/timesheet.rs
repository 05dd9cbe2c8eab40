//! Counts what the bot spends its frames on, and how many of those at sea show nothing.

use nineisles_gameboy::Buttons;
use nineisles_voyage::{Build, TileMap, constants as game, helm::Console, symbols_of};
use serde::Serialize;

const CACHE_SIZE: usize = game::CACHE_ROWS as usize * game::CACHE_STRIDE as usize;
/// The whole tiles of the view, above the bar.
const VIEW: [u8; 2] = [2 * game::SHIP_SCREEN_X / 8, 2 * game::SHIP_SCREEN_Y / 8];

/// In frames. Loading a screen counts toward the one before.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Times {
    pub sailing: u32,
    /// With an enemy about, or in a storm.
    pub fighting: u32,
    /// In rooms, and at landmarks.
    pub ashore: u32,
    pub in_port: u32,
    /// The title, the seed page, the chart, relics and the ending.
    pub in_menus: u32,
    /// The longest that it sailed with nothing on the screen.
    pub longest_lull: u32,
}

impl Times {
    pub fn total(&self) -> u32 {
        self.sailing + self.fighting + self.ashore + self.in_port + self.in_menus
    }
}

/// The most that the sea shows.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Sight {
    /// Plain water, deep or shallow, and perhaps flotsam.
    Nothing,
    /// A squall, a cat's-paw, fog, an eddy, ice, weed or a mine.
    Patch,
    /// A coast, a rock, a peril, a landmark, a ship, a creature, a storm or an isle's sign.
    Something,
}

struct Labels {
    mode: u16,
    ship: u16,
    fleet: u16,
    storm_waves: u16,
    sign: u16,
    camera: u16,
    cache_bias: u16,
    cache: u16,
}

pub struct Timesheet<'a, C> {
    console: &'a mut C,
    pub times: Times,
    /// The frames at sea, by [`Sight`].
    sights: [u32; 3],
    mode: u8,
    labels: Labels,
    tile_sights: [Sight; 256],
    /// The camera's tile when the tiles were last looked at, and what they showed.
    view: ([u8; 2], Sight),
    lull: u32,
}

impl<'a, C: Console> Timesheet<'a, C> {
    pub fn new(console: &'a mut C, build: &Build) -> Self {
        let at = |label| symbols_of(build)[label].offset;
        let labels = Labels {
            mode: at("wMode"),
            ship: at("wShipKind"),
            fleet: at("wFleet"),
            storm_waves: at("wStormWaves"),
            sign: at("wSignIsle"),
            camera: at("wCameraTileX"),
            cache_bias: at("wCacheBiasX"),
            cache: at("wCacheTiles"),
        };
        let patches = TileMap::patch_tiles();
        let tile_sights = std::array::from_fn(|tile| match tile as u8 {
            ..game::TILE_MAELSTROM | game::TILE_SHOAL..game::TILE_SAND => Sight::Nothing,
            _ if patches[tile].is_some() => Sight::Patch,
            _ => Sight::Something,
        });
        let (times, view) = (Times::default(), ([0; 2], Sight::Nothing));
        Timesheet { console, times, sights: [0; 3], mode: game::MODE_TITLE, labels, tile_sights, view, lull: 0 }
    }

    /// Of the frames at sea.
    pub fn share(&self, sight: Sight) -> f64 {
        let share = f64::from(self.sights[sight as usize]) / f64::from(self.sights.iter().sum::<u32>().max(1));
        (share * 1000.0).round() / 1000.0
    }

    fn pair(&mut self, address: u16) -> [u8; 2] {
        [self.read(address), self.read(address + 1)]
    }

    fn tiles_show(&mut self) -> Sight {
        let camera = self.pair(self.labels.camera);
        if camera != self.view.0 {
            let (mut cache, bias) = ([0; CACHE_SIZE], self.pair(self.labels.cache_bias));
            self.read_all(self.labels.cache, &mut cache);
            let places = |axis: usize, size: u8| {
                (0..VIEW[axis])
                    .map(move |tile| usize::from(camera[axis].wrapping_add(tile).wrapping_add(bias[axis]) % size))
            };
            let rows = places(1, game::CACHE_ROWS).map(|row| &cache[row * usize::from(game::CACHE_STRIDE)..]);
            let tiles = rows.flat_map(|row| places(0, game::CACHE_COLUMNS).map(move |column| row[column]));
            self.view = (camera, tiles.map(|tile| self.tile_sights[usize::from(tile)]).max().unwrap_or(Sight::Nothing));
        }
        self.view.1
    }

    fn is_on_screen(&mut self, other: u16) -> bool {
        let axes = [(game::SHIP_AT_X, game::SHIP_SCREEN_X), (game::SHIP_AT_Y, game::SHIP_SCREEN_Y)];
        axes.into_iter().all(|(field, half_view)| {
            let [own, its] =
                [self.labels.ship, other].map(|ship| u16::from_le_bytes(self.pair(ship + u16::from(field))));
            own.abs_diff(its) <= half_view.into()
        })
    }

    /// Returns whether there is an enemy about, or a storm.
    fn watch_the_sea(&mut self) -> bool {
        let mut is_beset = self.read(self.labels.storm_waves) > 0;
        let mut has_company = is_beset || self.read(self.labels.sign) != 0;
        for place in 0..game::FLEET_SIZE {
            let ship = self.labels.fleet + u16::from(place * game::SHIP_SIZE);
            if self.read(ship) != game::SHIP_NONE {
                let mood = self.read(ship + u16::from(game::SHIP_AT_MOOD));
                is_beset |= matches!(mood, game::MOOD_HOSTILE | game::MOOD_SUBMERGED);
                has_company |= self.is_on_screen(ship);
            }
        }
        let sight = if has_company { Sight::Something } else { self.tiles_show() };
        self.sights[sight as usize] += 1;
        self.lull = if sight == Sight::Nothing { self.lull + 1 } else { 0 };
        self.times.longest_lull = self.times.longest_lull.max(self.lull);
        is_beset
    }
}

impl<C: Console> Console for Timesheet<'_, C> {
    fn run_frame(&mut self, buttons: Buttons) {
        self.console.run_frame(buttons);
        let mode = self.read(self.labels.mode);
        let is_beset = mode == game::MODE_SEA && self.watch_the_sea();
        self.mode = if mode == game::MODE_LOADING { self.mode } else { mode };
        *match self.mode {
            game::MODE_SEA if is_beset => &mut self.times.fighting,
            game::MODE_SEA | game::MODE_WRECK => &mut self.times.sailing,
            game::MODE_ASHORE | game::MODE_LANDMARK => &mut self.times.ashore,
            game::MODE_PORT | game::MODE_MERCHANT => &mut self.times.in_port,
            _ => &mut self.times.in_menus,
        } += 1;
    }

    fn read(&mut self, address: u16) -> u8 {
        self.console.read(address)
    }

    fn read_all(&mut self, address: u16, bytes: &mut [u8]) {
        self.console.read_all(address, bytes);
    }
}
