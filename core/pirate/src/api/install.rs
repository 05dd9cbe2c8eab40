//! Hands each of the pirate game's tables the parts that it needs.

use std::{any::Any, rc::Rc};

use mlua::{Lua, Result};
use nineisles_overlay::Canvas;
use nineisles_runtime::{Pixels, mods::ModHandle, profile::Services};
use nineisles_sandbox::refusal;
use nineisles_voyage::{Seed, trace_seed_icons};

use super::{captains::CaptainsApi, chart::ChartApi, game::GameApi, maps::MapsApi};
use crate::{additions::ModAdditions, captains::CaptainRunner, maps::Maps, voyages::Voyages};

pub fn draw_seed_icons(canvas: &mut Canvas, [left, top]: [i32; 2], zoom: i32, seed: Seed) {
    trace_seed_icons(seed, |x, y, shade| {
        canvas.fill([left + zoom * x, top + zoom * y], [zoom; 2], canvas.theme.0[usize::from(shade)])
    });
}

pub struct Tables<'a> {
    pub services: &'a Services,
    pub voyages: Rc<Voyages>,
    pub captain_runner: Rc<CaptainRunner>,
    pub maps: Rc<dyn Maps>,
    pub takes_content: bool,
}

impl Tables<'_> {
    /// Returns the mod's [`ModAdditions`].
    pub fn install(self, lua: &Lua, handle: &ModHandle) -> Result<Rc<dyn Any>> {
        let Services { machine, gateway, referee, screen, mod_table, save_requests, .. } = self.services.clone();
        let (Tables { voyages, captain_runner, maps, takes_content, .. }, additions) =
            (self, Rc::<ModAdditions>::default());
        GameApi { handle: handle.clone(), voyages: voyages.clone(), referee: referee.clone(), save_requests }
            .install(lua)?;
        MapsApi { handle: handle.clone(), machine, maps, additions: additions.clone(), takes_content }.install(lua)?;
        ChartApi { voyages, referee, gateway, mod_table: mod_table.clone() }.install(lua, handle)?;
        CaptainsApi { handle: handle.clone(), runner: captain_runner, additions: additions.clone(), mod_table }
            .install(lua)?;
        handle.library(lua, "gui", screen)?.define(
            "seed_icons",
            1000,
            |screen, _, (x, y, seed): (Pixels, Pixels, String)| {
                let seed = seed.parse().map_err(refusal)?;
                screen.draw_for_mod(|canvas| draw_seed_icons(canvas, [x.0, y.0], 1, seed))
            },
        )?;
        Ok(additions)
    }
}
