//! A voyage, as the cartridge lays it out in a battery save or a checkpoint.

use nineisles_rom::constants as game;

use crate::{Point, Seed};

pub const SIZE: usize = game::VOYAGE_SIZE as usize;

/// A room's group, and its number there.
pub type MapId = [u8; 2];

/// Defines an enum of the cartridge's codes, and `from_code` for it.
macro_rules! codes {
    ($(#[$note:meta])* $name:ident { $($(#[$about:meta])* $variant:ident = $code:ident,)* }) => {
        $(#[$note])*
        #[derive(Clone, Copy, Debug, PartialEq)]
        pub enum $name {
            $($(#[$about])* $variant,)*
        }

        impl $name {
            pub fn from_code(code: u8) -> Option<Self> {
                match code {
                    $(nineisles_rom::constants::$code => Some(Self::$variant),)*
                    _ => None,
                }
            }
        }
    };
}
pub(crate) use codes;

codes!(ShipKind {
    Captain = SHIP_CAPTAIN,
    Merchant = SHIP_MERCHANT,
    Pirate = SHIP_PIRATE,
    /// The pirate of a bounty.
    Wanted = SHIP_WANTED,
    Monster = SHIP_MONSTER,
    /// A guardian, or the rival.
    Galleon = SHIP_GALLEON,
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
    }
);

#[derive(Clone, Copy, Debug, PartialEq)]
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
    /// Frames until it can fire.
    pub reload: u8,
    pub shot: Option<Shot>,
}

/// A volley in the air.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Shot {
    /// From the captain's ship, in pixels across and down.
    pub offset: [i8; 2],
    /// In each frame.
    pub step: [i8; 2],
    /// Until it falls.
    pub frames: u8,
}

#[derive(Clone, Debug, PartialEq)]
pub struct Voyage {
    pub seed: Seed,
    /// The run clock.
    pub frames: u32,
    pub gold: u16,
    /// Rum, silk, spice and cannon.
    pub cargo: [u8; 4],
    /// Hull, sails, cannons and berths.
    pub upgrades: [u8; 4],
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
    /// Where it blows to.
    pub wind: u8,
    /// From 0 to 2.
    pub wind_strength: u8,
    /// Those still to come, in a storm.
    pub storm_waves: u8,
    pub last_port: Option<Point>,
    pub treasure: Option<Point>,
    pub bounty: Option<Point>,
    /// Newest first.
    pub rumours: Vec<(Point, Subject)>,
    /// The captain's.
    pub ship: Option<Ship>,
    pub fleet: [Option<Ship>; game::FLEET_SIZE as usize],
}

/// The fields of a record, or of a part of one, at the cartridge's offsets.
#[derive(Clone, Copy)]
struct Fields<'a>(&'a [u8]);

impl<'a> Fields<'a> {
    fn from(self, offset: impl Into<i32>) -> Fields<'a> {
        Fields(&self.0[offset.into() as usize..])
    }

    fn bytes<const N: usize>(self, offset: impl Into<i32>) -> [u8; N] {
        let rest = self.from(offset).0;
        std::array::from_fn(|index| rest[index])
    }

    fn byte(self, offset: impl Into<i32>) -> u8 {
        self.from(offset).0[0]
    }

    fn word(self, offset: impl Into<i32>) -> u16 {
        u16::from_le_bytes(self.bytes(offset))
    }

    fn flag(self, flag: usize) -> bool {
        self.from(game::VOYAGE_FLAGS).0[flag / 8] >> (flag % 8) & 1 != 0
    }

    fn cell(self, offset: impl Into<i32>) -> Option<Point> {
        let [x, y] = self.bytes(offset).map(usize::from);
        (x != 0).then_some(Point { x, y })
    }

    fn ship(self, index: usize) -> Option<Ship> {
        let ship = self.from(game::VOYAGE_SHIPS).from(index as i32 * i32::from(game::SHIP_SIZE));
        let (captain, [x, y, step_x, step_y]) = (self.from(game::VOYAGE_SHIPS), ship.bytes(game::SHIP_AT_SHOT));
        let offset =
            [(x, game::SHIP_AT_X), (y, game::SHIP_AT_Y)].map(|(at, axis)| at.wrapping_sub(captain.byte(axis)) as i8);
        let frames = ship.byte(game::SHIP_AT_SHOT_LIFE).saturating_sub(game::SPLASH_FRAMES);
        Some(Ship {
            shot: (frames > 0).then_some(Shot { offset, step: [step_x as i8, step_y as i8], frames }),
            kind: ShipKind::from_code(ship.byte(0))?,
            mood: Mood::from_code(ship.byte(game::SHIP_AT_MOOD))?,
            position: Point { x: ship.word(game::SHIP_AT_X).into(), y: ship.word(game::SHIP_AT_Y).into() },
            velocity: [game::SHIP_AT_VELOCITY_X, game::SHIP_AT_VELOCITY_Y].map(|axis| ship.byte(axis) as i8),
            heading: ship.byte(game::SHIP_AT_HEADING),
            hull: ship.byte(game::SHIP_AT_HULL),
            tatters: ship.byte(game::SHIP_AT_TATTERS),
            crew: ship.byte(game::SHIP_AT_CREW),
            reload: ship.byte(game::SHIP_AT_RELOAD),
        })
    }
}

impl Voyage {
    pub fn decode(record: &[u8; SIZE]) -> Self {
        let fields = Fields(record);
        let doodles =
            (0..game::DOODLE_COUNT).map(|index| fields.from(game::VOYAGE_DOODLES).from(index * game::DOODLE_SIZE));
        Voyage {
            seed: Seed(u32::from_be_bytes(fields.bytes(game::VOYAGE_SEED))),
            frames: u32::from_le_bytes(fields.bytes(game::VOYAGE_FRAMES)),
            gold: fields.word(game::VOYAGE_GOLD),
            cargo: fields.bytes(game::VOYAGE_CARGO),
            upgrades: fields.bytes(game::VOYAGE_UPGRADES),
            ships_beaten: fields.byte(game::VOYAGE_SHIPS_BEATEN),
            fragments: fields.byte(game::VOYAGE_FRAGMENTS),
            sinkings: fields.byte(game::VOYAGE_SINKINGS),
            is_won: fields.byte(game::VOYAGE_IS_WON) != 0,
            plundered: std::array::from_fn(|isle| fields.flag(usize::from(game::FLAG_FRAGMENTS) + isle)),
            duels_won: std::array::from_fn(|duel| fields.flag(usize::from(game::FLAG_DUELS_WON) + 1 + duel)),
            landing: Some((fields.byte(game::VOYAGE_LANDING), fields.bytes(game::VOYAGE_MAP))).filter(|at| at.0 != 0),
            wind: fields.byte(game::VOYAGE_WIND),
            wind_strength: fields.byte(game::VOYAGE_WIND + 1),
            storm_waves: fields.byte(game::VOYAGE_STORM_WAVES),
            last_port: fields.cell(game::VOYAGE_LAST_PORT),
            treasure: fields.cell(game::VOYAGE_TREASURE),
            bounty: fields.cell(game::VOYAGE_BOUNTY),
            rumours: doodles.filter_map(|doodle| doodle.cell(0).zip(Subject::from_code(doodle.byte(2)))).collect(),
            ship: fields.ship(0),
            fleet: std::array::from_fn(|place| fields.ship(place + 1)),
        }
    }
}
