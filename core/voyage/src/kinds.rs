//! The kinds of sea, port, landmark, ship and relic.

use nineisles_rom::{CARTRIDGE, constants as game};

use crate::{
    fields::codes,
    labels::{rom_offset, symbols_of, text_at, text_of},
};

codes!(SeaKind {
    Home = SEA_HOME,
    Trades = SEA_TRADES,
    Doldrums = SEA_DOLDRUMS,
    Fog = SEA_FOG,
    Current = SEA_CURRENT,
    Ice = SEA_ICE,
    Weed = SEA_WEED,
    Navy = SEA_NAVY,
});

codes!(PortKind {
    Town = PORT_TOWN,
    Fort = PORT_FORT,
    Haven = PORT_HAVEN,
    Village = PORT_VILLAGE,
    Mission = PORT_MISSION,
});

codes!(
    /// The ships that a captain can start in.
    #[derive(Default, strum::EnumString, strum::VariantNames)]
    #[strum(serialize_all = "snake_case")]
    ShipClass {
        #[default]
        Brig = CLASS_BRIG,
        Sloop = CLASS_SLOOP,
        Indiaman = CLASS_INDIAMAN,
    }
);

codes!(
    /// The first `FITTING_COUNT` are fittings, which any ship can have.
    Relic {
        BowChaser = RELIC_BOW_CHASER,
        SternChaser = RELIC_STERN_CHASER,
        Sweeps = RELIC_SWEEPS,
        LongNines = RELIC_LONG_NINES,
        DoubleShot = RELIC_DOUBLE_SHOT,
        BurningShot = RELIC_BURNING_SHOT,
        IronSides = RELIC_IRON_SIDES,
        QuickMatch = RELIC_QUICK_MATCH,
        Ram = RELIC_RAM,
        Spyglass = RELIC_SPYGLASS,
        FalseColours = RELIC_FALSE_COLOURS,
        Adze = RELIC_ADZE,
        Needle = RELIC_NEEDLE,
        StormGlass = RELIC_STORM_GLASS,
        Copper = RELIC_COPPER,
        WindKnot = RELIC_WIND_KNOT,
        Lodestone = RELIC_LODESTONE,
        Parrot = RELIC_PARROT,
        DeepHold = RELIC_DEEP_HOLD,
        BlackFlag = RELIC_BLACK_FLAG,
        Grapnel = RELIC_GRAPNEL,
        Phoenix = RELIC_PHOENIX,
        Harpoon = RELIC_HARPOON,
        WarDrum = RELIC_WAR_DRUM,
    }
);

impl Relic {
    /// As the game shows it.
    pub fn name(self) -> String {
        text_at("Relics_Entries", usize::from(self.code() - 1) * usize::from(game::RELIC_ENTRY_SIZE))
    }
}

/// A ship's fittings, as a bit for each. It is written out as a list of relics.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Fittings(pub u8);

impl Fittings {
    /// Those of `relics` that are fittings.
    pub fn of(relics: impl IntoIterator<Item = Relic>) -> Self {
        Fittings(
            relics.into_iter().fold(0, |bits, relic| bits | 1u8.checked_shl(u32::from(relic.code() - 1)).unwrap_or(0)),
        )
    }

    pub fn has(self, relic: Relic) -> bool {
        self.0 & Fittings::of([relic]).0 != 0
    }
}

impl serde::Serialize for Fittings {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.collect_seq(Relic::ALL.iter().filter(|&&relic| self.has(relic)))
    }
}

/// It is written out as its name.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct LandmarkKind(u8);

impl LandmarkKind {
    /// The cartridge's own.
    pub fn all() -> impl Iterator<Item = Self> {
        (1..=game::LANDMARK_KINDS).map(LandmarkKind)
    }

    /// Those that mods have added.
    pub fn added_to(rom: &[u8]) -> impl Iterator<Item = Self> + use<> {
        let count = rom[rom_offset(symbols_of(&CARTRIDGE)["Landmarks_AddedCount"])];
        (1..=count).map(|number| LandmarkKind(game::LANDMARK_KINDS + number))
    }

    pub fn from_code(code: u8) -> Option<Self> {
        (1..=game::LANDMARK_KINDS + game::SPARE_LANDMARKS).contains(&code).then_some(LandmarkKind(code))
    }

    pub fn code(self) -> u8 {
        self.0
    }

    /// As the game shows it, such as "Plague Ship".
    pub fn name(self) -> String {
        self.name_in(CARTRIDGE.rom)
    }

    /// The same for a kind that may be a mod's.
    pub fn name_in(self, rom: &[u8]) -> String {
        let entries = &rom[rom_offset(symbols_of(&CARTRIDGE)["Landmarks_Entries"])..];
        text_of(&entries[usize::from(self.0 - 1) * usize::from(game::LANDMARK_ENTRY_SIZE)..])
    }
}

impl serde::Serialize for LandmarkKind {
    fn serialize<S: serde::Serializer>(&self, out: S) -> Result<S::Ok, S::Error> {
        out.serialize_str(&self.name())
    }
}
