//! A book's counts.

use std::collections::HashSet;

use serde::Serialize;

use crate::{
    Book, Target,
    maps::{Map, Object, Role},
    script::Value,
};

#[derive(Debug, PartialEq, Serialize)]
pub struct Summary {
    pub game: &'static str,
    pub maps: usize,
    pub connections: usize,
    pub warps: usize,
    pub coord_events: usize,
    pub scenes: usize,
    pub callbacks: usize,
    pub callbacks_by_type: [usize; 5],
    pub bg_events: usize,
    pub bg_events_by_type: [usize; 9],
    pub objects: usize,
    /// Script, item ball and trainer.
    pub objects_by_kind: [usize; 3],
    pub objects_without_flag: usize,
    /// Distinct scripts that maps point to.
    pub map_scripts: usize,
    /// Those and the std scripts.
    pub root_scripts: usize,
    /// Those and all that they branch to.
    pub entry_points: usize,
    pub commands: usize,
    pub opcodes: usize,
    pub texts: usize,
    pub movements: usize,
    pub new_game_flags: usize,
    pub objects_hidden_at_first: usize,
    pub failures: usize,
}

impl Book {
    pub fn summary(&self) -> Summary {
        let maps = || self.maps.values();
        let total = |length: fn(&Map) -> usize| maps().map(length).sum();
        let objects = |test: &dyn Fn(&Object) -> bool| maps().flat_map(|map| &map.objects).filter(|o| test(o)).count();
        let map_scripts: HashSet<_> = maps().flat_map(Map::scripts).map(|(_, _, script)| script).collect();
        let entries = || self.origins.keys().filter(|(target, _)| *target == Target::Script).map(|key| key.1);

        let new_game = self.layout.new_game.and_then(|index| self.std_scripts.get(usize::from(index)));
        let first_commands = new_game.into_iter().flat_map(|&entry| self.script(entry)).map(|(_, command)| command);
        let set_flags: Vec<Value> =
            first_commands.filter(|set| set.command.name == "setevent").map(|set| set.values[0]).collect();
        Summary {
            game: self.layout.game,
            maps: self.maps.len(),
            connections: total(|map| map.connections.len()),
            warps: total(|map| map.warps.len()),
            coord_events: total(|map| map.coord_events.len()),
            scenes: total(|map| map.scenes.len()),
            callbacks: total(|map| map.callbacks.len()),
            callbacks_by_type: std::array::from_fn(|index| {
                maps().flat_map(|map| &map.callbacks).filter(|row| usize::from(row.kind) == index + 1).count()
            }),
            bg_events: total(|map| map.bg_events.len()),
            bg_events_by_type: std::array::from_fn(|kind| {
                maps().flat_map(|map| &map.bg_events).filter(|row| usize::from(row.kind) == kind).count()
            }),
            objects: total(|map| map.objects.len()),
            objects_by_kind: [
                objects(&|object| matches!(object.role, Role::Script { .. })),
                objects(&|object| matches!(object.role, Role::Item { .. })),
                objects(&|object| matches!(object.role, Role::Trainer { .. })),
            ],
            objects_without_flag: objects(&|object| object.flag.is_none()),
            map_scripts: map_scripts.len(),
            root_scripts: map_scripts.iter().chain(&self.std_scripts).collect::<HashSet<_>>().len(),
            entry_points: entries().count(),
            commands: self.commands.len(),
            opcodes: self.commands.values().map(|instruction| instruction.command.name).collect::<HashSet<_>>().len(),
            texts: self.texts.len(),
            movements: self.movements.len(),
            new_game_flags: set_flags.len(),
            objects_hidden_at_first: objects(&|object| {
                object.flag.is_some_and(|flag| set_flags.contains(&Value::Number(flag.into())))
            }),
            failures: self.failure_count,
        }
    }
}
