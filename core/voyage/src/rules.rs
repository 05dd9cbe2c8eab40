//! The cartridge's tables of limits, speeds and prices, read from its ROM. Single numbers are in `constants`.

use std::sync::LazyLock;

use nineisles_rom::constants as game;

use crate::labels::rom_at;

const LEVELS: usize = game::BEST_UPGRADE as usize + 1;
const HEADINGS: usize = game::HEADING_COUNT as usize;

/// The levels of a ship's hull, sails, cannons and berths.
pub type Upgrades = [u8; 4];

/// One of the cartridge's `by_upgrade` tables, which is found on first use.
type ByLevel = LazyLock<[u8; LEVELS]>;

fn table<const N: usize>(label: &str) -> [u8; N] {
    rom_at(label).as_chunks().0[0]
}

/// A level past the best, which only a damaged or edited voyage has, counts as the best.
fn at_level(values: &ByLevel, upgrades: Upgrades, upgrade: u8) -> u8 {
    values[usize::from(upgrades[usize::from(upgrade)].min(game::BEST_UPGRADE))]
}

pub fn full_hull(upgrades: Upgrades) -> u8 {
    static VALUES: ByLevel = LazyLock::new(|| table("Stores_FullHull.values"));
    at_level(&VALUES, upgrades, game::UPGRADE_HULL)
}

pub fn hold_size(upgrades: Upgrades) -> u8 {
    static VALUES: ByLevel = LazyLock::new(|| table("Stores_HoldSize.values"));
    at_level(&VALUES, upgrades, game::UPGRADE_HULL)
}

pub fn full_crew(upgrades: Upgrades) -> u8 {
    static VALUES: ByLevel = LazyLock::new(|| table("Stores_FullCrew.values"));
    at_level(&VALUES, upgrades, game::UPGRADE_CREW)
}

/// The share of the wind's speed that whole sails catch, in 32nds. Each tatter takes one off.
pub fn rig(upgrades: Upgrades) -> u8 {
    static VALUES: ByLevel = LazyLock::new(|| table("Stores_Rig.values"));
    at_level(&VALUES, upgrades, game::UPGRADE_SAILS)
}

/// The speed under the best sails, in 32nds of a pixel a frame, by the points from the wind to the heading.
pub fn speeds(wind_strength: u8) -> [u8; HEADINGS] {
    static ROWS: LazyLock<&[[u8; HEADINGS]]> = LazyLock::new(|| rom_at("Sails_Trim.speeds").as_chunks().0);
    ROWS[usize::from(wind_strength.min(game::WIND_STRENGTHS - 1))]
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
