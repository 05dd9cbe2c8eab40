//! The profiles of Gold and Silver, whose maps can be read, and of any other cartridge.

use std::{any::Any, rc::Rc};

use mlua::{Lua, Result};
use nineisles_overlay::Canvas;
use nineisles_runtime::{
    mods::ModHandle,
    profile::{GameProfile, Services},
    saves::SaveRules,
};
use nineisles_voyage::Seed;

use crate::{
    api::{self, Tables},
    captains::CaptainRunner,
    maps::{GoldSilverMaps, Maps, NoMaps},
    voyages::Voyages,
};

pub struct OtherGame {
    services: Services,
    maps: Rc<dyn Maps>,
}

impl OtherGame {
    pub fn gold_or_silver(services: Services) -> Self {
        OtherGame { maps: Rc::new(GoldSilverMaps(services.machine.clone())), services }
    }

    pub fn any_cartridge(services: Services) -> Self {
        OtherGame { maps: Rc::new(NoMaps), services }
    }
}

impl SaveRules for OtherGame {}

impl GameProfile for OtherGame {
    fn install(&self, lua: &Lua, handle: &ModHandle) -> Result<Rc<dyn Any>> {
        let (services, voyages) = (&self.services, Rc::new(Voyages::new(None)));
        let captain_runner = Rc::new(CaptainRunner::new(voyages.clone(), services));
        Tables { services, voyages, captain_runner, maps: self.maps.clone(), takes_content: false }.install(lua, handle)
    }

    fn draw_seed(&self, canvas: &mut Canvas, at: [i32; 2], zoom: i32, seed: u32) {
        api::draw_seed_icons(canvas, at, zoom, Seed(seed));
    }
}
