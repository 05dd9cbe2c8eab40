//! The cartridge's mailbox: events out, commands in, and the checkpoint of the voyage.
//!
//! Everything here takes the console's work RAM, and is meant for the time between two frames.

use nineisles_rom::constants as game;

use crate::{
    Seed,
    fields::codes,
    journal::Journal,
    kinds::ShipClass,
    record::{self, ShipKind, Voyage},
};

const WORK_RAM: usize = 0xC000;
const START: usize = game::MAILBOX as usize - WORK_RAM;
const ORDERS: usize = START + game::MAILBOX_ORDERS as usize;
const HEADING: [u8; 5] = [b'9', b'I', b'S', b'L', game::MAILBOX_VERSION];

codes!(
    /// `docs/formats.md` gives each one's detail.
    EventKind {
        VoyageStart = EVENT_VOYAGE_START,
        VoyageContinue = EVENT_VOYAGE_CONTINUE,
        VoyageSuspend = EVENT_VOYAGE_SUSPEND,
        VoyageEnd = EVENT_VOYAGE_END,
        Dock = EVENT_DOCK,
        Depart = EVENT_DEPART,
        Buy = EVENT_BUY,
        Sell = EVENT_SELL,
        Upgrade = EVENT_UPGRADE,
        Rumour = EVENT_RUMOUR,
        ShipSighted = EVENT_SHIP_SIGHTED,
        ShipSunk = EVENT_SHIP_SUNK,
        ShipTaken = EVENT_SHIP_TAKEN,
        Escape = EVENT_ESCAPE,
        StormStart = EVENT_STORM_START,
        StormEnd = EVENT_STORM_END,
        BountyPaid = EVENT_BOUNTY_PAID,
        Treasure = EVENT_TREASURE,
        Sinking = EVENT_SINKING,
        Land = EVENT_LAND,
        Embark = EVENT_EMBARK,
        Room = EVENT_ROOM,
        Fragment = EVENT_FRAGMENT,
        DuelStart = EVENT_DUEL_START,
        DuelWon = EVENT_DUEL_WON,
        Victory = EVENT_VICTORY,
        Sea = EVENT_SEA,
        Clue = EVENT_CLUE,
        IsleSighted = EVENT_ISLE_SIGHTED,
        Landmark = EVENT_LANDMARK,
        Lead = EVENT_LEAD,
        Reputation = EVENT_REPUTATION,
        CrakeSails = EVENT_CRAKE_SAILS,
        CrakeRobs = EVENT_CRAKE_ROBS,
        RelicOffered = EVENT_RELIC_OFFERED,
        Relic = EVENT_RELIC,
    }
);

codes!(Screen {
    Loading = MODE_LOADING,
    Title = MODE_TITLE,
    Seed = MODE_SEED,
    Sea = MODE_SEA,
    Chart = MODE_CHART,
    Voyages = MODE_VOYAGES,
    Logbook = MODE_LOGBOOK,
    Log = MODE_LOG,
    Port = MODE_PORT,
    Merchant = MODE_MERCHANT,
    Wreck = MODE_WRECK,
    Ashore = MODE_ASHORE,
    Victory = MODE_VICTORY,
    Prologue = MODE_PROLOGUE,
    Attract = MODE_ATTRACT,
    Landmark = MODE_LANDMARK,
    Relics = MODE_RELICS,
});

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Event {
    pub kind: EventKind,
    pub detail: u8,
}

/// What is chosen with a seed.
#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub struct Terms {
    pub class: ShipClass,
    pub has_navigator: bool,
}

impl Terms {
    /// From the detail of [`EventKind::VoyageStart`].
    pub fn from_detail(detail: u8) -> Self {
        let class = ShipClass::from_code(detail >> game::CLASS_SHIFT & 3).unwrap_or_default();
        Terms { class, has_navigator: detail & game::WITH_NAVIGATOR != 0 }
    }

    /// Those of a voyage.
    pub fn of(record: &[u8]) -> Self {
        Terms { class: record::class(record), has_navigator: Journal::decode(record).has_navigator }
    }

    fn bits(self) -> u8 {
        self.class.code() << game::CLASS_SHIFT | if self.has_navigator { game::WITH_NAVIGATOR } else { 0 }
    }
}

#[derive(Clone, Copy)]
pub enum Command {
    /// Saves the voyage in play, and starts a new one over whatever `slot` holds.
    Start { slot: u8, seed: Seed, is_rolled: bool, terms: Terms },
    /// Saves the voyage in play, and takes up the one in `slot`.
    Continue { slot: u8 },
    /// At sea, puts a ship of that ring's strength in a place of the fleet, just out of sight.
    Summon { place: u8, kind: ShipKind, ring: u8, bearing: u8 },
}

codes!(ShotKind {
    Round = SHOT_ROUND,
    Chain = SHOT_CHAIN,
    Grape = SHOT_GRAPE,
});

#[derive(Clone, Copy, Debug, Default, PartialEq, serde::Serialize, serde::Deserialize)]
pub enum Course {
    #[default]
    Slack,
    Heading(u8),
    /// As near to this as the wind and the land allow.
    Piloted(u8),
}

/// Takes the helm of a ship of the fleet, for the next of its turns to think. One comes every fourth frame.
pub fn give_order(ram: &mut [u8], place: usize, course: Course, shot: Option<ShotKind>) {
    let course = match course {
        Course::Slack => game::NO_HEADING,
        Course::Heading(heading) => heading % 8,
        Course::Piloted(heading) => (heading % 8) | game::ORDER_PILOTED,
    };
    ram[ORDERS + place] =
        game::ORDER_GIVEN | course | shot.map_or(0, |shot| (shot.code() + 1) << game::ORDER_SHOT_SHIFT);
}

pub fn is_order_waiting(ram: &[u8], place: usize) -> bool {
    ram[ORDERS + place] != 0
}

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum SendError {
    #[error("the Nine Isles cartridge is not running")]
    NoMailbox,
    #[error("the game has not taken the last command yet")]
    Busy,
    #[error("there is no such {0}")]
    OutOfRange(&'static str),
}

/// The mailbox, once the cartridge has set it up.
fn mailbox(ram: &[u8]) -> Option<&[u8]> {
    ram.get(START..START + 0x100).filter(|mailbox| mailbox.starts_with(&HEADING) && record_size(mailbox).is_some())
}

/// A replay brings its own cartridge, which may be of an earlier release.
fn record_size(mailbox: &[u8]) -> Option<usize> {
    record::size_of_version(mailbox[HEADING.len()])
}

/// The version of a cartridge's voyages, from the heading that it copies into its mailbox.
pub fn record_version(rom: &[u8]) -> Option<u8> {
    rom.windows(HEADING.len() + 3).find_map(|window| {
        let &[version, low, high] = window.strip_prefix(&HEADING)? else { return None };
        (record::size_of_version(version)? == usize::from(u16::from_le_bytes([low, high]))).then_some(version)
    })
}

/// Follows the ring of events. It must look at least once in every 16 of them.
#[derive(Clone, Copy, Default, serde::Serialize, serde::Deserialize)]
pub struct Listener {
    heard: u8,
}

impl Listener {
    pub fn take_events(&mut self, ram: &[u8]) -> Vec<Event> {
        let Some(mailbox) = mailbox(ram) else {
            self.heard = 0;
            return Vec::new();
        };
        let (count, ring) = (mailbox[usize::from(game::MAILBOX_EVENT_COUNT)], &mailbox[game::MAILBOX_EVENTS.into()..]);
        let news = count.wrapping_sub(std::mem::replace(&mut self.heard, count)).min(game::EVENT_RING_SIZE);
        let event = |age: u8| {
            let [kind, detail] = ring.as_chunks().0[usize::from(count.wrapping_sub(age) % game::EVENT_RING_SIZE)];
            Some(Event { kind: EventKind::from_code(kind)?, detail })
        };
        (1..=news).rev().filter_map(event).collect()
    }
}

/// Where in work RAM the record is that the word at `field` points to.
fn record_at(ram: &[u8], field: u8) -> Option<std::ops::Range<usize>> {
    let address = u16::from_le_bytes(*mailbox(ram)?[field.into()..].first_chunk()?);
    let start = usize::from(address).checked_sub(WORK_RAM)?;
    Some(start..start + record_size(mailbox(ram)?)?).filter(|span| span.end <= ram.len())
}

/// The record of the voyage in play, as it was at its last safe point.
pub fn checkpoint_record(ram: &[u8]) -> Option<&[u8]> {
    ram.get(record_at(ram, game::MAILBOX_CHECKPOINT)?)
}

pub fn checkpoint(ram: &[u8]) -> Option<Voyage> {
    checkpoint_record(ram).map(Voyage::decode)
}

/// The record of the voyage in play, as it stands this instant.
pub fn live_record(ram: &mut [u8]) -> Option<&mut [u8]> {
    let span = record_at(ram, game::MAILBOX_CHECKPOINT).and(record_at(ram, game::MAILBOX_VOYAGE))?;
    ram.get_mut(span)
}

/// The slot of the voyage in play, from 0.
pub fn slot(ram: &[u8]) -> Option<u8> {
    record_at(ram, game::MAILBOX_CHECKPOINT)?;
    Some(mailbox(ram)?[usize::from(game::MAILBOX_SLOT)]).filter(|&slot| slot < game::VOYAGE_SLOTS)
}

pub fn screen(ram: &[u8]) -> Option<Screen> {
    Screen::from_code(mailbox(ram)?[usize::from(game::MAILBOX_MODE)])
}

/// Takes back a command to start a voyage, if the game has not taken it yet.
pub fn withdraw_start(ram: &mut [u8]) {
    let offset = usize::from(game::MAILBOX_COMMAND);
    if mailbox(ram).is_some_and(|mailbox| mailbox[offset] == game::COMMAND_START) {
        ram[START + offset] = game::COMMAND_NONE;
    }
}

pub fn send(ram: &mut [u8], command: Command) -> Result<(), SendError> {
    let within = |value: u8, count: u8, what| (value < count).then_some(value).ok_or(SendError::OutOfRange(what));
    let bytes = match command {
        Command::Start { slot, seed, is_rolled, terms } => {
            let slot = within(slot, game::VOYAGE_SLOTS, "slot")?
                | terms.bits()
                | if is_rolled { game::SEED_ROLLED } else { 0 };
            [&[game::COMMAND_START, slot][..], &seed.0.to_be_bytes()].concat()
        }
        Command::Continue { slot } => vec![game::COMMAND_CONTINUE, within(slot, game::VOYAGE_SLOTS, "slot")?],
        Command::Summon { place, kind, ring, bearing } => {
            let place = within(place, game::FLEET_SIZE, "place in the fleet")?;
            vec![game::COMMAND_SUMMON, place, kind.code(), within(ring, 4, "ring")?, within(bearing, 8, "bearing")?]
        }
    };
    let offset = usize::from(game::MAILBOX_COMMAND);
    if mailbox(ram).ok_or(SendError::NoMailbox)?[offset] != game::COMMAND_NONE {
        return Err(SendError::Busy);
    }
    ram[START + offset..][..bytes.len()].copy_from_slice(&bytes);
    Ok(())
}
