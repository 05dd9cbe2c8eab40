//! A map: its record, its attributes, its scripts block and its events block.

use std::fmt;

use serde::Serialize;

use crate::{Fault, Layout, Pointer, reader::Reader};

pub const RECORD_SIZE: usize = 9;
const CONNECTION_SIZE: usize = 12;
/// What objects alone add to their coordinates.
const OBJECT_BIAS: u8 = 4;
const NO_FLAG: u16 = 0xFFFF;

/// A warp to this number leads back to a remembered place.
pub const REMEMBERED_WARP: u8 = 0xFF;
/// In the Nine Isles cartridge, a warp to this group leads out of the room's own map: see `docs/scripts.md`.
pub const RELATIVE_GROUP: u8 = 0xFF;

/// Both count from 1.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct MapId {
    pub group: u8,
    pub number: u8,
}

impl MapId {
    pub(crate) fn read(reader: &mut Reader) -> Result<Self, Fault> {
        reader.bytes().map(|[group, number]| MapId { group, number })
    }

    /// Where its 9-byte record is.
    pub fn record(self, rom: &[u8], layout: &Layout) -> Result<Pointer, Fault> {
        let (group, index) = (usize::from(self.group.wrapping_sub(1)), self.number.wrapping_sub(1));
        layout.group_sizes.get(group).filter(|&&size| index < size).ok_or(Fault::Missing(format!("map {self}")))?;
        let first = Reader::new(rom, layout.groups.plus(2 * group))?.near(layout.groups.bank)?;
        Ok(first.plus(RECORD_SIZE * usize::from(index)))
    }
}

impl fmt::Display for MapId {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}.{}", self.group, self.number)
    }
}

#[derive(Clone, Debug, Serialize)]
pub struct Callback {
    /// From 1 to 5: tiles, objects, queue, sprites, new map.
    pub kind: u8,
    pub script: Pointer,
}

#[derive(Clone, Debug, Serialize)]
pub struct Warp {
    pub x: u8,
    pub y: u8,
    pub map: MapId,
    /// In that map, from 1.
    pub warp: u8,
}

#[derive(Clone, Debug, Serialize)]
pub struct CoordEvent {
    pub x: u8,
    pub y: u8,
    /// `$FF` for any.
    pub scene: u8,
    pub script: Pointer,
}

#[derive(Clone, Debug, Serialize)]
pub struct BgEvent {
    pub x: u8,
    pub y: u8,
    /// From 0 to 8.
    pub kind: u8,
    pub flag: Option<u16>,
    pub script: Option<Pointer>,
    pub item: Option<u8>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Trainer {
    pub beaten_flag: u16,
    pub class: u8,
    pub id: u8,
    /// The challenge, then what is said if the player wins, and if the player loses.
    pub texts: Vec<Pointer>,
    pub script: Pointer,
}

#[derive(Clone, Debug, Serialize)]
#[serde(tag = "kind", rename_all = "snake_case")]
pub enum Role {
    Script {
        script: Pointer,
    },
    Item {
        item: u8,
        quantity: u8,
    },
    /// One rival of Gold and Silver has no header.
    Trainer {
        trainer: Option<Trainer>,
    },
    Idle,
}

#[derive(Clone, Debug, Serialize)]
pub struct Object {
    pub x: u8,
    pub y: u8,
    pub sprite: u8,
    pub movement: u8,
    /// Across and down.
    pub radius: [u8; 2],
    pub hours: [u8; 2],
    pub palette: u8,
    pub sight: u8,
    /// It is hidden while this is set.
    pub flag: Option<u16>,
    #[serde(flatten)]
    pub role: Role,
}

#[derive(Clone, Debug, Serialize)]
pub struct Map {
    #[serde(flatten)]
    pub id: MapId,
    pub tileset: u8,
    /// In cells.
    pub width: u16,
    pub height: u16,
    pub attributes: Pointer,
    /// A byte for each block, row by row.
    pub blocks: Pointer,
    pub connections: Vec<MapId>,
    pub scenes: Vec<Pointer>,
    pub callbacks: Vec<Callback>,
    pub warps: Vec<Warp>,
    pub coord_events: Vec<CoordEvent>,
    pub bg_events: Vec<BgEvent>,
    pub objects: Vec<Object>,
}

impl Map {
    pub fn read(rom: &[u8], layout: &Layout, id: MapId) -> Result<Self, Fault> {
        let mut record = Reader::new(rom, id.record(rom, layout)?)?;
        let [attributes_bank, tileset, _environment] = record.bytes()?;
        let attributes = record.near(attributes_bank)?;
        let mut reader = Reader::new(rom, attributes)?;
        let [_border, height, width] = reader.bytes()?.map(|blocks| u16::from(blocks) * u16::from(layout.block_side));
        let (blocks, bank) = (reader.far()?, reader.byte()?);
        let (mut scripts, mut events) = (Reader::new(rom, reader.near(bank)?)?, Reader::new(rom, reader.near(bank)?)?);
        let connection =
            |reader: &mut Reader| MapId::read(reader).and_then(|id| reader.take(CONNECTION_SIZE - 2).map(|_| id));
        let connections = (0..(reader.byte()? & 0xF).count_ones()).map(|_| connection(&mut reader));
        events.take(2)?;
        Ok(Map {
            id,
            tileset,
            width,
            height,
            attributes,
            blocks,
            connections: connections.collect::<Result<_, _>>()?,
            scenes: scripts.list(|row| row.near(bank).and_then(|script| row.word().map(|_| script)))?,
            callbacks: scripts.list(|row| match row.byte()? {
                kind @ 1..=5 => Ok(Callback { kind, script: row.near(bank)? }),
                kind => row.invalid("type of callback", kind),
            })?,
            warps: events.list(|row| {
                let [y, x, warp] = row.bytes()?;
                Ok(Warp { x, y, warp, map: MapId::read(row)? })
            })?,
            coord_events: events.list(|row| {
                let ([scene, y, x, _], script, _) = (row.bytes()?, row.near(bank)?, row.word()?);
                Ok(CoordEvent { x, y, scene, script })
            })?,
            bg_events: events.list(|row| bg_event(rom, bank, row))?,
            objects: events.list(|row| object(rom, bank, row))?,
        })
    }

    /// Each script that the map itself points to, with what it belongs to. Rows count from 1, and objects from 2.
    pub fn scripts(&self) -> impl Iterator<Item = (&'static str, usize, Pointer)> {
        let of_object = |object: &Object| match &object.role {
            Role::Script { script } | Role::Trainer { trainer: Some(Trainer { script, .. }) } => Some(*script),
            _ => None,
        };
        let lists: [(_, _, Vec<Option<Pointer>>); 5] = [
            ("scene", 0, self.scenes.iter().copied().map(Some).collect()),
            ("callback", 1, self.callbacks.iter().map(|row| Some(row.script)).collect()),
            ("coord_event", 1, self.coord_events.iter().map(|row| Some(row.script)).collect()),
            ("bg_event", 1, self.bg_events.iter().map(|row| row.script).collect()),
            ("object", 2, self.objects.iter().map(of_object).collect()),
        ];
        lists.into_iter().flat_map(|(list, first, scripts)| {
            (first..).zip(scripts).filter_map(move |(number, script)| Some((list, number, script?)))
        })
    }
}

fn bg_event(rom: &[u8], bank: u8, row: &mut Reader) -> Result<BgEvent, Fault> {
    let [y, x, kind] = row.bytes()?;
    if kind > 8 {
        return row.invalid("type of bg event", kind);
    }
    let (pointer, plain) = (row.near(bank)?, BgEvent { x, y, kind, flag: None, script: None, item: None });
    if kind < 5 {
        return Ok(BgEvent { script: Some(pointer), ..plain });
    }
    let mut record = Reader::new(rom, pointer)?;
    let flag = Some(record.word()?);
    Ok(match kind {
        5 | 6 => BgEvent { flag, script: Some(record.near(bank)?), ..plain },
        _ => BgEvent { flag, item: Some(record.byte()?), ..plain },
    })
}

fn object(rom: &[u8], bank: u8, row: &mut Reader) -> Result<Object, Fault> {
    let [sprite, y, x, movement, radius, first_hour, last_hour, look] = row.bytes()?;
    if look & 0xF > 6 {
        return row.invalid("kind of object", look & 0xF);
    }
    let (sight, pointer, flag) = (row.byte()?, row.near(bank)?, row.word()?);
    let role = match look & 0xF {
        0 => Role::Script { script: pointer },
        1 => Reader::new(rom, pointer)?.bytes().map(|[item, quantity]| Role::Item { item, quantity })?,
        2 if pointer.bank == 0 => Role::Trainer { trainer: None },
        2 => Role::Trainer { trainer: Some(trainer(&mut Reader::new(rom, pointer)?, bank)?) },
        _ => Role::Idle,
    };
    Ok(Object {
        x: x.wrapping_sub(OBJECT_BIAS),
        y: y.wrapping_sub(OBJECT_BIAS),
        sprite,
        movement,
        radius: [radius & 0xF, radius >> 4],
        hours: [first_hour, last_hour],
        palette: look >> 4,
        sight,
        flag: (flag != NO_FLAG).then_some(flag),
        role,
    })
}

fn trainer(header: &mut Reader, bank: u8) -> Result<Trainer, Fault> {
    let (beaten_flag, [class, id]) = (header.word()?, header.bytes()?);
    let texts = [header.near(bank)?, header.near(bank)?, header.near(bank)?];
    let texts = texts.into_iter().filter(|&text| !crate::text::is_none(text)).collect();
    Ok(Trainer { beaten_flag, class, id, texts, script: header.near(bank)? })
}
