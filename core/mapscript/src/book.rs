//! Everything that a ROM's maps lead to.

use std::{
    collections::{BTreeMap, VecDeque, btree_map::Entry},
    fmt,
};

use crate::{
    Fault, Layout, Pointer, RomError, Target,
    maps::{Map, MapId, RELATIVE_GROUP, REMEMBERED_WARP, Role},
    movement::{self, Step},
    reader::Reader,
    script::{Instruction, Value, boulder_scripts},
    text,
};

/// A damaged ROM can fail everywhere. Past this many, failures are only counted.
const MAX_FAILURES_KEPT: usize = 1000;
const MAX_TRAIL: usize = 16;

/// What first pointed to something.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Origin {
    /// A row of one of a map's lists.
    Map(MapId, &'static str, usize),
    Std(u8),
    /// The command at `at`, in the script that starts at `entry`.
    Command {
        entry: Pointer,
        at: Pointer,
    },
}

#[derive(Clone, Debug, PartialEq)]
pub struct Failure {
    /// What was being decoded.
    pub subject: String,
    pub fault: Fault,
    /// The command before the bad one. If the stream has lost step, this is the one to suspect.
    pub previous: Option<String>,
    /// How it was reached, nearest first.
    pub trail: Vec<String>,
}

impl fmt::Display for Failure {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        write!(out, "{}: {}", self.subject, self.fault)?;
        self.previous.iter().try_for_each(|command| write!(out, "\n    after {command}"))?;
        self.trail.iter().try_for_each(|step| write!(out, "\n    from {step}"))
    }
}

pub struct Book {
    pub layout: Layout,
    pub maps: BTreeMap<MapId, Map>,
    pub std_scripts: Vec<Pointer>,
    /// All that is pointed to.
    pub origins: BTreeMap<(Target, Pointer), Origin>,
    pub commands: BTreeMap<Pointer, Instruction>,
    pub texts: BTreeMap<Pointer, String>,
    pub strings: BTreeMap<Pointer, String>,
    pub movements: BTreeMap<Pointer, Vec<Step>>,
    /// The first thousand.
    pub failures: Vec<Failure>,
    pub failure_count: usize,
    unread: VecDeque<(Target, Pointer)>,
}

impl Book {
    pub fn read(rom: &[u8]) -> Result<Self, RomError> {
        let mut book = Book {
            layout: Layout::identify(rom)?,
            maps: BTreeMap::new(),
            std_scripts: vec![],
            origins: BTreeMap::new(),
            commands: BTreeMap::new(),
            texts: BTreeMap::new(),
            strings: BTreeMap::new(),
            movements: BTreeMap::new(),
            failures: vec![],
            failure_count: 0,
            unread: VecDeque::new(),
        };
        for (group, size) in (1..=u8::MAX).zip(book.layout.group_sizes.clone()) {
            (1..=size).for_each(|number| book.read_map(rom, MapId { group, number }));
        }
        book.check_warps();
        for index in 0..book.layout.std_count {
            let row = Reader::new(rom, book.layout.std_scripts.plus(3 * usize::from(index)));
            match row.and_then(|mut row| row.far()) {
                Ok(script) => {
                    book.std_scripts.push(script);
                    book.note(Target::Script, script, Origin::Std(index));
                }
                Err(fault) => book.fail(format!("std script {index}"), fault, None, None),
            }
        }
        while let Some((target, at)) = book.unread.pop_front() {
            book.read_target(rom, target, at);
        }
        Ok(book)
    }

    /// The commands from `entry` on, up to the first that does not go on.
    pub fn script(&self, entry: Pointer) -> impl Iterator<Item = (Pointer, &Instruction)> {
        let at = |pointer| self.commands.get(&pointer).map(|instruction| (pointer, instruction));
        std::iter::successors(at(entry), move |(pointer, instruction)| {
            if instruction.command.is_last { None } else { at(pointer.plus(instruction.size)) }
        })
    }

    fn note(&mut self, target: Target, at: Pointer, origin: Origin) {
        if let Entry::Vacant(entry) = self.origins.entry((target, at)) {
            entry.insert(origin);
            self.unread.push_back((target, at));
        }
    }

    fn read_map(&mut self, rom: &[u8], id: MapId) {
        let map = match Map::read(rom, &self.layout, id) {
            Ok(map) => map,
            Err(fault) => return self.fail(format!("map {id}"), fault, None, None),
        };
        for (list, number, script) in map.scripts() {
            self.note(Target::Script, script, Origin::Map(id, list, number));
        }
        for (number, object) in (2..).zip(&map.objects) {
            if let Role::Trainer { trainer: Some(trainer) } = &object.role {
                trainer.texts.iter().for_each(|&text| self.note(Target::Text, text, Origin::Map(id, "object", number)));
            }
        }
        self.maps.insert(id, map);
    }

    fn check_warps(&mut self) {
        let warps =
            self.maps.values().flat_map(|map| (1..).zip(&map.warps).map(|(number, warp)| (map.id, number, warp)));
        let broken = warps.filter(|(_, _, warp)| {
            let is_fixed = warp.warp != REMEMBERED_WARP && warp.map.group != RELATIVE_GROUP;
            let size = self.layout.group_sizes.get(usize::from(warp.map.group.wrapping_sub(1)));
            is_fixed && !size.is_some_and(|&size| (1..=size).contains(&warp.map.number))
        });
        for (id, number, to) in broken.map(|(id, number, warp)| (id, number, warp.map)).collect::<Vec<(_, usize, _)>>()
        {
            self.fail(format!("map {id}, warp {number}"), Fault::Missing(format!("map {to}")), None, None);
        }
    }

    fn read_target(&mut self, rom: &[u8], target: Target, at: Pointer) {
        let origin = self.origins[&(target, at)];
        let result = match target {
            Target::Script => return self.read_script(rom, at),
            Target::Data | Target::Code => Ok(()),
            Target::Movement => movement::decode(rom, at).map(|steps| drop(self.movements.insert(at, steps))),
            Target::String => text::decode_string(rom, at).map(|string| drop(self.strings.insert(at, string))),
            Target::Text => text::decode(rom, at).map(|text| drop(self.texts.insert(at, text))),
        };
        if let Err(fault) = result {
            self.fail(format!("{target:?} {at}").to_lowercase(), fault, None, Some(origin));
        }
    }

    fn read_script(&mut self, rom: &[u8], entry: Pointer) {
        let (mut at, mut previous) = (entry, None);
        while !self.commands.contains_key(&at) {
            match self.read_command(rom, entry, at) {
                Ok(Some(next)) => previous = Some(std::mem::replace(&mut at, next)),
                Ok(None) => return,
                Err(fault) => {
                    let origin = self.origins[&(Target::Script, entry)];
                    return self.fail(format!("script {entry}"), fault, previous, Some(origin));
                }
            }
        }
    }

    /// Returns where the script goes on.
    fn read_command(&mut self, rom: &[u8], entry: Pointer, at: Pointer) -> Result<Option<Pointer>, Fault> {
        let instruction = Instruction::decode(rom, at)?;
        let next = at.plus(instruction.size);
        if let Some((&other, _)) =
            self.commands.range(..next).next_back().filter(|(other, known)| other.plus(known.size) > at)
        {
            return Err(Fault::Overlap(other));
        }
        let origin = Origin::Command { entry, at };
        match (instruction.command.name, &instruction.values[..]) {
            ("jumpstd" | "callstd", &[Value::Number(index)]) if index >= self.layout.std_count.into() => {
                return Err(Fault::Missing(format!("std script {index}")));
            }
            ("writecmdqueue", &[Value::Pointer(_, row)]) => {
                boulder_scripts(rom, row)?.into_iter().for_each(|script| self.note(Target::Script, script, origin));
            }
            _ => {}
        }
        for value in &instruction.values {
            match *value {
                Value::Pointer(Target::Text, pointer) if text::is_none(pointer) => {}
                // The game builds these while it runs.
                Value::Pointer(Target::Text | Target::Movement | Target::String, pointer) if pointer.is_in_ram() => {}
                Value::Pointer(target, pointer) => self.note(target, pointer, origin),
                _ => {}
            }
        }
        let goes_on = !instruction.command.is_last;
        self.commands.insert(at, instruction);
        Ok(goes_on.then_some(next))
    }

    fn fail(&mut self, subject: String, fault: Fault, previous: Option<Pointer>, origin: Option<Origin>) {
        self.failure_count += 1;
        if self.failures.len() == MAX_FAILURES_KEPT {
            return;
        }
        let command = |at: Pointer| format!("{at} {}", self.commands[&at].describe(|_, pointer| pointer.to_string()));
        let origins = std::iter::successors(origin, |origin| match origin {
            Origin::Command { entry, .. } => Some(self.origins[&(Target::Script, *entry)]),
            _ => None,
        });
        let step = |origin| match origin {
            Origin::Map(map, list, number) => format!("map {map}, {} {number}", list.replace('_', " ")),
            Origin::Std(index) => format!("std script {index}"),
            Origin::Command { at, .. } => command(at),
        };
        let trail = origins.take(MAX_TRAIL).map(step).collect();
        self.failures.push(Failure { subject, fault, previous: previous.map(command), trail });
    }
}
