//! The cartridge's tables of limits, speeds and prices, read from its ROM. Single numbers are in `constants`.

use std::sync::LazyLock;

use nineisles_rom::constants as game;

use crate::{kinds::ShipClass, labels::rom_at};

const LEVELS: usize = game::BEST_UPGRADE as usize + 1;
const HEADINGS: usize = game::HEADING_COUNT as usize;

/// What the shipwrights have made of a ship.
#[derive(Clone, Copy, Debug, Default)]
pub struct Outfit {
    pub class: ShipClass,
    /// The levels of its hull, sails, cannons and berths.
    pub upgrades: [u8; 4],
}

/// One of the cartridge's `by_upgrade` tables, which is found on first use.
type ByLevel = LazyLock<[u8; LEVELS * game::CLASS_COUNT as usize]>;

fn table<const N: usize>(label: &str) -> [u8; N] {
    rom_at(label).as_chunks().0[0]
}

/// A level past the best, which only a damaged or edited voyage has, counts as the best.
fn at_level(values: &ByLevel, outfit: Outfit, upgrade: u8) -> u8 {
    values[LEVELS * usize::from(outfit.class.code())
        + usize::from(outfit.upgrades[usize::from(upgrade)].min(game::BEST_UPGRADE))]
}

pub fn full_hull(outfit: Outfit) -> u8 {
    static VALUES: ByLevel = LazyLock::new(|| table("Stores_FullHull.values"));
    at_level(&VALUES, outfit, game::UPGRADE_HULL)
}

/// Without a false bottom.
pub fn hold_size(outfit: Outfit) -> u8 {
    static VALUES: ByLevel = LazyLock::new(|| table("Stores_BareHold.values"));
    at_level(&VALUES, outfit, game::UPGRADE_HULL)
}

pub fn full_crew(outfit: Outfit) -> u8 {
    static VALUES: ByLevel = LazyLock::new(|| table("Stores_FullCrew.values"));
    at_level(&VALUES, outfit, game::UPGRADE_CREW)
}

/// The share of the wind's speed that whole sails catch, in 32nds. Each tatter takes one off.
pub fn rig(outfit: Outfit) -> u8 {
    static VALUES: ByLevel = LazyLock::new(|| table("Stores_Rig.values"));
    at_level(&VALUES, outfit, game::UPGRADE_SAILS)
}

/// The frames from one point of a turn to the next.
pub fn turn_frames(outfit: Outfit) -> u8 {
    static VALUES: ByLevel = LazyLock::new(|| table("Stores_TurnFrames.values"));
    at_level(&VALUES, outfit, game::UPGRADE_SAILS)
}

/// The speed under the best sails, in 32nds of a pixel a frame, by the points from the wind to the heading. The wind is
/// a strength, `WIND_CALM` or `WIND_BREEZE`.
pub fn speeds(wind: u8) -> [u8; HEADINGS] {
    static ROWS: LazyLock<&[[u8; HEADINGS]]> = LazyLock::new(|| rom_at("Sails_Trim.speeds").as_chunks().0);
    ROWS[usize::from(wind.min(game::WIND_BREEZE))]
}

/// What a shipyard asks to raise anything from `level`, or `None` at the best.
pub fn upgrade_price(level: u8) -> Option<u16> {
    let prices = &rom_at("Shipyard.upgradePrices").as_chunks().0[..game::BEST_UPGRADE.into()];
    prices.get(usize::from(level)).copied().map(u16::from_le_bytes)
}

/// What rum, silk, spice and cannon sell for in a middling port.
pub fn worths() -> [u8; game::GOOD_COUNT as usize] {
    table("Market_Prices.worths")
}
