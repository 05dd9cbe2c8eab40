//! A voyage, as the cartridge lays it out in a battery save or a checkpoint.

use nineisles_rom::constants as game;

use crate::{
    Point, Seed,
    fields::{Fields, codes},
    kinds::{Fittings, Relic, ShipClass},
    rules::{self, Outfit},
};

pub const SIZE: usize = game::VOYAGE_SIZE as usize;

/// The size of a record of a version that is known. Version 1 ends where the journal starts.
pub fn size_of_version(version: u8) -> Option<usize> {
    match version {
        1 => Some(game::VOYAGE_JOURNAL as usize),
        game::VOYAGE_VERSION => Some(SIZE),
        _ => None,
    }
}

pub fn version(record: &[u8]) -> u8 {
    if record.len() == SIZE { game::VOYAGE_VERSION } else { 1 }
}

/// A room's group, and its number there.
pub type MapId = [u8; 2];

codes!(ShipKind {
    Captain = SHIP_CAPTAIN,
    Merchant = SHIP_MERCHANT,
    Pirate = SHIP_PIRATE,
    /// The pirate of a bounty.
    Wanted = SHIP_WANTED,
    Monster = SHIP_MONSTER,
    /// A guardian, or the rival.
    Galleon = SHIP_GALLEON,
    Navy = SHIP_NAVY,
    /// This and the next two are rivals in the ships that a captain can start in. Only a host summons them.
    Brig = SHIP_BRIG,
    Sloop = SHIP_SLOOP,
    Indiaman = SHIP_INDIAMAN,
});

codes!(Mood {
    Calm = MOOD_CALM,
    Fleeing = MOOD_FLEEING,
    Hostile = MOOD_HOSTILE,
    Submerged = MOOD_SUBMERGED,
    Struck = MOOD_STRUCK,
    Sinking = MOOD_SINKING,
});

codes!(
    /// What a rumour tells of.
    Subject {
        Lair = RUMOUR_LAIR,
        Maelstrom = RUMOUR_MAELSTROM,
        Port = RUMOUR_PORT,
        Reef = RUMOUR_REEF,
        Isle = RUMOUR_ISLE,
        Landmark = RUMOUR_LANDMARK,
    }
);

#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Ship {
    pub kind: ShipKind,
    pub mood: Mood,
    /// Of its centre, in pixels.
    pub position: Point,
    /// Across and down, in 32nds of a pixel a frame.
    pub velocity: [i8; 2],
    /// Clockwise from north, in eighths.
    pub heading: u8,
    pub hull: u8,
    /// Damage to its sails.
    pub tatters: u8,
    pub crew: u8,
    /// From 0 to `MOST_GUNS`.
    pub guns: u8,
    /// Frames until it can fire.
    pub reload: u8,
    pub shot: Option<Shot>,
    pub fittings: Fittings,
}

/// A volley in the air.
#[derive(Clone, Copy, Debug, PartialEq, serde::Serialize)]
pub struct Shot {
    /// From the captain's ship, in pixels across and down.
    pub offset: [i8; 2],
    /// In each frame.
    pub step: [i8; 2],
    /// Until it falls.
    pub frames: u8,
}

#[derive(Clone, Debug, PartialEq, serde::Serialize)]
pub struct Voyage {
    pub seed: Seed,
    /// The run clock.
    pub frames: u32,
    pub gold: u16,
    /// Rum, silk, spice and cannon.
    pub cargo: [u8; 4],
    /// Hull, sails, cannons and berths.
    pub upgrades: [u8; 4],
    pub class: ShipClass,
    /// Those in the ship's berths.
    pub relics: Vec<Relic>,
    pub ships_beaten: u8,
    pub fragments: u8,
    pub sinkings: u8,
    pub is_won: bool,
    /// For each isle, whether its fragment has been taken.
    pub plundered: [bool; game::ISLE_COUNT as usize],
    /// For each duel from 1, whether it has been won. The first nine are the isles' guardians.
    pub duels_won: [bool; game::DUEL_FLAGSHIP as usize],
    /// While ashore: an isle from 1, `LANDING_HOME` or `LANDING_ISLET`, and the room.
    pub landing: Option<(u8, MapId)>,
    /// The heading that the wind blows to.
    pub wind: u8,
    /// From 0 to 2.
    pub wind_strength: u8,
    /// The waves still to come, in a storm.
    pub storm_waves: u8,
    /// The cell that the ship is in.
    pub cell: Option<Point>,
    pub last_port: Option<Point>,
    pub treasure: Option<Point>,
    pub bounty: Option<Point>,
    /// Newest first.
    pub rumours: Vec<(Point, Subject)>,
    /// The captain's ship.
    pub ship: Option<Ship>,
    pub fleet: [Option<Ship>; game::FLEET_SIZE as usize],
}

impl Fields<'_> {
    fn flag(self, flag: usize) -> bool {
        self.from(game::VOYAGE_FLAGS).0[flag / 8] >> (flag % 8) & 1 != 0
    }

    fn relics(self) -> impl Iterator<Item = Relic> {
        let berths: [u8; game::RELIC_BERTHS as usize] = self.from(game::VOYAGE_JOURNAL).bytes(game::JOURNAL_BERTHS);
        berths.into_iter().filter_map(Relic::from_code)
    }

    fn ship(self, index: usize) -> Option<Ship> {
        let fittings = match index.checked_sub(1) {
            Some(place) => Fittings(self.from(game::VOYAGE_JOURNAL).from(game::JOURNAL_FITTINGS).byte(place as u8)),
            None => Fittings::of(self.relics()),
        };
        let ship = self.from(game::VOYAGE_SHIPS).from(index as i32 * i32::from(game::SHIP_SIZE));
        let (captain, [x, y, step_x, step_y]) = (self.from(game::VOYAGE_SHIPS), ship.bytes(game::SHIP_AT_SHOT));
        let offset =
            [(x, game::SHIP_AT_X), (y, game::SHIP_AT_Y)].map(|(at, axis)| at.wrapping_sub(captain.byte(axis)) as i8);
        let frames = ship.byte(game::SHIP_AT_SHOT_LIFE).saturating_sub(game::SPLASH_FRAMES);
        Some(Ship {
            shot: (frames > 0).then_some(Shot { offset, step: [step_x as i8, step_y as i8], frames }),
            fittings,
            kind: ShipKind::from_code(ship.byte(0))?,
            mood: Mood::from_code(ship.byte(game::SHIP_AT_MOOD))?,
            position: Point { x: ship.word(game::SHIP_AT_X).into(), y: ship.word(game::SHIP_AT_Y).into() },
            velocity: [game::SHIP_AT_VELOCITY_X, game::SHIP_AT_VELOCITY_Y].map(|axis| ship.byte(axis) as i8),
            heading: ship.byte(game::SHIP_AT_HEADING),
            hull: ship.byte(game::SHIP_AT_HULL),
            tatters: ship.byte(game::SHIP_AT_TATTERS),
            crew: ship.byte(game::SHIP_AT_CREW),
            guns: ship.byte(game::SHIP_AT_GUNS),
            reload: ship.byte(game::SHIP_AT_RELOAD),
        })
    }
}

pub fn seed(record: &[u8]) -> Seed {
    Seed(u32::from_be_bytes(Fields(record).bytes(game::VOYAGE_SEED)))
}

/// The cell that the ship is in.
pub fn cell(record: &[u8]) -> [u8; 2] {
    Fields(record).bytes(game::VOYAGE_CELL)
}

/// The heading that the wind blows to, and its strength.
pub fn wind(record: &[u8]) -> [u8; 2] {
    Fields(record).bytes(game::VOYAGE_WIND)
}

/// The captain's ship is at place 0, and the fleet's follow.
pub fn ship(record: &[u8], place: usize) -> Option<Ship> {
    (place <= game::FLEET_SIZE.into()).then(|| Fields(record).ship(place))?
}

/// Where in the record the hull, crew or guns of a ship of the fleet are.
pub fn ship_field(place: usize, name: &str) -> Option<usize> {
    let fields = [("hull", game::SHIP_AT_HULL), ("crew", game::SHIP_AT_CREW), ("guns", game::SHIP_AT_GUNS)];
    let (_, offset) =
        fields.into_iter().find(|field| field.0 == name && (1..=game::FLEET_SIZE.into()).contains(&place))?;
    Some(SHIPS as usize + place * usize::from(game::SHIP_SIZE) + usize::from(offset))
}

/// Sets the hull, crew or guns of a ship of the fleet, within what the cartridge allows. A hull or a crew is left at
/// least 1, because only the cartridge can sink or take a ship. Returns `None` where [`ship_field`] does.
pub fn set_ship_field(record: &mut [u8], place: usize, name: &str, value: i64) -> Option<()> {
    let (least, most) = if name == "guns" { (0, game::MOST_GUNS) } else { (1, u8::MAX) };
    record[ship_field(place, name)?] = value.clamp(least, most.into()) as u8;
    Some(())
}

/// Gives a ship of the fleet its fittings, which it keeps until the cartridge launches another in that place.
pub fn set_fittings(record: &mut [u8], place: usize, fittings: Fittings) {
    let all = record.get_mut(game::VOYAGE_JOURNAL as usize + game::JOURNAL_FITTINGS as usize..).unwrap_or_default();
    if let Some(byte) = all.iter_mut().take(game::FLEET_SIZE.into()).nth(place.wrapping_sub(1)) {
        *byte = fittings.0;
    }
}

/// That of the captain's ship. A voyage of version 1 is in the brig.
pub fn class(record: &[u8]) -> ShipClass {
    ShipClass::from_code(Fields(record).from(game::VOYAGE_JOURNAL).byte(game::JOURNAL_CLASS)).unwrap_or_default()
}

/// Those in the berths of the captain's ship.
pub fn relics(record: &[u8]) -> impl Iterator<Item = Relic> {
    Fields(record).relics()
}

impl Voyage {
    pub fn outfit(&self) -> Outfit {
        Outfit { class: self.class, upgrades: self.upgrades }
    }

    pub fn full_hull(&self) -> u8 {
        rules::full_hull(self.outfit())
    }

    pub fn hold_size(&self) -> u8 {
        rules::hold_size(self.outfit()) + u8::from(self.relics.contains(&Relic::DeepHold)) * game::FALSE_BOTTOM
    }

    pub fn decode(record: &[u8]) -> Self {
        let fields = Fields(record);
        let doodles =
            (0..game::DOODLE_COUNT).map(|index| fields.from(game::VOYAGE_DOODLES).from(index * game::DOODLE_SIZE));
        Voyage {
            seed: seed(record),
            frames: u32::from_le_bytes(fields.bytes(game::VOYAGE_FRAMES)),
            gold: fields.word(game::VOYAGE_GOLD),
            cargo: fields.bytes(game::VOYAGE_CARGO),
            upgrades: fields.bytes(game::VOYAGE_UPGRADES),
            class: class(record),
            relics: fields.relics().collect(),
            ships_beaten: fields.byte(game::VOYAGE_SHIPS_BEATEN),
            fragments: fields.byte(game::VOYAGE_FRAGMENTS),
            sinkings: fields.byte(game::VOYAGE_SINKINGS),
            is_won: fields.byte(game::VOYAGE_IS_WON) != 0,
            plundered: std::array::from_fn(|isle| fields.flag(usize::from(game::FLAG_FRAGMENTS) + isle)),
            duels_won: std::array::from_fn(|duel| fields.flag(usize::from(game::FLAG_DUELS_WON) + 1 + duel)),
            landing: Some((fields.byte(game::VOYAGE_LANDING), fields.bytes(game::VOYAGE_MAP))).filter(|at| at.0 != 0),
            wind: wind(record)[0],
            wind_strength: wind(record)[1],
            storm_waves: fields.byte(game::VOYAGE_STORM_WAVES),
            cell: fields.cell(game::VOYAGE_CELL),
            last_port: fields.cell(game::VOYAGE_LAST_PORT),
            treasure: fields.cell(game::VOYAGE_TREASURE),
            bounty: fields.cell(game::VOYAGE_BOUNTY),
            rumours: doodles.filter_map(|doodle| doodle.cell(0).zip(Subject::from_code(doodle.byte(2)))).collect(),
            ship: fields.ship(0),
            fleet: std::array::from_fn(|place| fields.ship(place + 1)),
        }
    }
}

/// A number of the record that is safe to change while the voyage is played.
pub struct Field {
    pub name: &'static str,
    offset: usize,
    pub range: std::ops::RangeInclusive<u16>,
}

const fn field(name: &'static str, offset: i32, range: std::ops::RangeInclusive<u16>) -> Field {
    Field { name, offset: offset as usize, range }
}

const SHIPS: i32 = game::VOYAGE_SHIPS;

pub static FIELDS: [Field; 12] = [
    field("gold", game::VOYAGE_GOLD as i32, 0..=game::GOLD_LIMIT as u16),
    field("rum", game::VOYAGE_CARGO as i32, 0..=game::MOST_CARGO as u16),
    field("silk", game::VOYAGE_CARGO as i32 + 1, 0..=game::MOST_CARGO as u16),
    field("spice", game::VOYAGE_CARGO as i32 + 2, 0..=game::MOST_CARGO as u16),
    field("cannon", game::VOYAGE_CARGO as i32 + 3, 0..=game::MOST_CARGO as u16),
    field("morale", game::VOYAGE_MORALE as i32, 0..=255),
    field("sinkings", game::VOYAGE_SINKINGS as i32, 0..=game::LAST_SINKING as u16 - 1),
    field("wind", game::VOYAGE_WIND as i32, 0..=game::HEADING_COUNT as u16 - 1),
    field("wind_strength", game::VOYAGE_WIND as i32 + 1, 0..=game::WIND_STRENGTHS as u16 - 1),
    field("hull", SHIPS + game::SHIP_AT_HULL as i32, 0..=game::MOST_HULL as u16),
    field("tatters", SHIPS + game::SHIP_AT_TATTERS as i32, 0..=game::MOST_TATTERS as u16),
    field("crew", SHIPS + game::SHIP_AT_CREW as i32, 1..=game::MOST_CREW as u16),
];

impl Field {
    fn is_word(&self) -> bool {
        *self.range.end() > 0xFF
    }

    pub fn get(&self, record: &[u8]) -> u16 {
        u16::from_le_bytes([record[self.offset], if self.is_word() { record[self.offset + 1] } else { 0 }])
    }

    /// It is brought within its range, and cargo and the hull within what the ship has room for.
    pub fn set(&self, record: &mut [u8], value: i64) {
        let voyage = Voyage::decode(record);
        let room = match self.name {
            "hull" => voyage.full_hull().into(),
            "rum" | "silk" | "spice" | "cannon" => (u16::from(voyage.hold_size()) + self.get(record))
                .saturating_sub(voyage.cargo.map(u16::from).iter().sum()),
            _ => u16::MAX,
        };
        let value = value.clamp((*self.range.start()).into(), room.min(*self.range.end()).into()) as u16;
        let size = 1 + usize::from(self.is_word());
        record[self.offset..][..size].copy_from_slice(&value.to_le_bytes()[..size]);
    }
}
