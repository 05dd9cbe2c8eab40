//! A book as text: each map's events, and then the scripts, texts and movements in the order of the ROM.

use std::{collections::BTreeMap, fmt};

use crate::{
    Book, Origin, Pointer, Target,
    maps::{Map, Role},
};

pub struct Listing<'a> {
    pub book: &'a Book,
    /// Labels from a symbol file. Whatever has none gets one made up.
    pub names: &'a dyn Fn(Pointer) -> Option<String>,
}

impl Listing<'_> {
    pub fn label(&self, target: Target, at: Pointer) -> String {
        (self.names)(at).unwrap_or_else(|| match (target, self.book.origins.get(&(target, at))) {
            (_, None) => format!("${:04X}", at.address),
            (Target::Script, Some(Origin::Map(map, list, number))) => {
                format!("Map_{}_{}_{list}_{number}", map.group, map.number)
            }
            (Target::Script, Some(Origin::Std(index))) => format!("Std_{index}"),
            _ => format!("{target:?}_{:02X}_{:04X}", at.bank, at.address),
        })
    }

    /// The script at `entry`, a command to a line.
    pub fn script(&self, entry: Pointer) -> impl Iterator<Item = String> {
        self.book.script(entry).map(|(_, instruction)| instruction.describe(|target, at| self.label(target, at)))
    }

    fn write_map(&self, out: &mut fmt::Formatter, map: &Map) -> fmt::Result {
        let script = |at: Pointer| self.label(Target::Script, at);
        let field = |name: &str, value: Option<u16>| value.map(|value| format!(", {name} {value}")).unwrap_or_default();
        let name = (self.names)(map.attributes).map(|name| format!(" {name}")).unwrap_or_default();
        writeln!(out, "map {}{name} ; {} by {} cells, tileset {}", map.id, map.width, map.height, map.tileset)?;
        map.connections.iter().try_for_each(|other| writeln!(out, "    connection {other}"))?;
        map.scenes.iter().try_for_each(|&scene| writeln!(out, "    scene {}", script(scene)))?;
        for row in &map.callbacks {
            writeln!(out, "    callback type {}, {}", row.kind, script(row.script))?;
        }
        for row in &map.warps {
            writeln!(out, "    warp {}, {}, to map {}, warp {}", row.x, row.y, row.map, row.warp)?;
        }
        for row in &map.coord_events {
            writeln!(out, "    coord_event {}, {}, scene {}, {}", row.x, row.y, row.scene, script(row.script))?;
        }
        for row in &map.bg_events {
            let target = row.script.map_or(field("item", row.item.map(u16::from)), |at| format!(", {}", script(at)));
            writeln!(out, "    bg_event {}, {}, type {}{}{target}", row.x, row.y, row.kind, field("flag", row.flag))?;
        }
        for row in &map.objects {
            let role = match &row.role {
                Role::Script { script: at } => script(*at),
                Role::Item { item, quantity } => format!("{quantity} of item {item}"),
                Role::Trainer { trainer: Some(trainer) } => {
                    let texts: String = trainer.texts.iter().map(|&at| self.label(Target::Text, at) + ", ").collect();
                    let (class, id, after) = (trainer.class, trainer.id, script(trainer.script));
                    format!("trainer {class}.{id}, sight {}, beaten {}, {texts}{after}", row.sight, trainer.beaten_flag)
                }
                Role::Trainer { trainer: None } | Role::Idle => "idle".into(),
            };
            let (x, y, flag) = (row.x, row.y, field("flag", row.flag));
            writeln!(out, "    object {x}, {y}, sprite {}, movement {}{flag}, {role}", row.sprite, row.movement)?;
        }
        writeln!(out)
    }
}

impl fmt::Display for Listing<'_> {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        let book = self.book;
        writeln!(out, "; {}\n", book.layout.game)?;
        book.maps.values().try_for_each(|map| self.write_map(out, map))?;

        let mut bodies: BTreeMap<(Pointer, Target), String> = BTreeMap::new();
        for (&at, instruction) in &book.commands {
            let line = instruction.describe(|target, pointer| self.label(target, pointer));
            bodies.insert((at, Target::Script), format!("    {line:56} ; {at}\n"));
        }
        for (target, texts) in [(Target::Text, &book.texts), (Target::String, &book.strings)] {
            bodies.extend(texts.iter().map(|(&at, text)| ((at, target), format!("    \"{text}\"\n"))));
        }
        for (&at, steps) in &book.movements {
            bodies.insert((at, Target::Movement), steps.iter().map(|step| format!("    {step}\n")).collect());
        }
        for ((at, target), body) in bodies {
            if book.origins.contains_key(&(target, at)) {
                writeln!(out, "{}:", self.label(target, at))?;
            }
            out.write_str(&body)?;
        }
        Ok(())
    }
}
