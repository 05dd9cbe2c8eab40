//! Counts what the bot spends its frames on.

use nineisles_gameboy::Buttons;
use nineisles_voyage::{Build, constants as game, helm::Console, symbols_of};
use serde::Serialize;

/// In frames. Loading a screen counts toward the one before.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Times {
    pub sailing: u32,
    /// With an enemy about, or in a storm.
    pub fighting: u32,
    pub ashore: u32,
    pub in_port: u32,
    /// The title, the seed page and the ending.
    pub in_menus: u32,
    /// The longest that it sailed with no ship, storm or flotsam about.
    pub longest_lull: u32,
}

impl Times {
    pub fn total(&self) -> u32 {
        self.sailing + self.fighting + self.ashore + self.in_port + self.in_menus
    }
}

pub struct Timesheet<'a, C> {
    console: &'a mut C,
    pub times: Times,
    mode: u8,
    addresses: [u16; 4],
    lull: u32,
}

impl<'a, C> Timesheet<'a, C> {
    pub fn new(console: &'a mut C, build: &Build) -> Self {
        let addresses =
            ["wMode", "wFleet", "wStormWaves", "wIsFlotsamAfloat"].map(|label| symbols_of(build)[label].offset);
        Timesheet { console, times: Times::default(), mode: game::MODE_TITLE, addresses, lull: 0 }
    }
}

impl<C: Console> Console for Timesheet<'_, C> {
    fn run_frame(&mut self, buttons: Buttons) {
        self.console.run_frame(buttons);
        let [mode, fleet, storm_waves, flotsam] = self.addresses;
        self.mode = Some(self.read(mode)).filter(|&mode| mode != game::MODE_LOADING).unwrap_or(self.mode);
        let ships = (0..game::FLEET_SIZE).map(|place| fleet + u16::from(place * game::SHIP_SIZE));
        let is_beset = ships.clone().any(|ship| {
            let mood = self.read(ship + u16::from(game::SHIP_AT_MOOD));
            self.read(ship) != game::SHIP_NONE && matches!(mood, game::MOOD_HOSTILE | game::MOOD_SUBMERGED)
        }) || self.read(storm_waves) > 0;
        let is_empty =
            self.mode == game::MODE_SEA && ships.chain([storm_waves, flotsam]).all(|address| self.read(address) == 0);
        self.lull = if is_empty { self.lull + 1 } else { 0 };
        self.times.longest_lull = self.times.longest_lull.max(self.lull);
        *match self.mode {
            game::MODE_SEA if is_beset => &mut self.times.fighting,
            game::MODE_SEA | game::MODE_WRECK => &mut self.times.sailing,
            game::MODE_ASHORE => &mut self.times.ashore,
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
