//! What only a particular game can say. Every default is right for a game of which nothing is known.

use std::{any::Any, rc::Rc};

use mlua::{Lua, Result};
use nineisles_gameboy::GameBoy;
use nineisles_overlay::Canvas;

use crate::{
    cartridge::Cartridge,
    gateway::Gateway,
    mods::{ModHandle, ModTable, Mods},
    run::Edition,
    saves::{SaveRequests, SaveRules},
    screen::Screen,
    shared::Shared,
    timer::Referee,
};

/// The parts of a game that its profile may keep, and hand on to its own Lua functions.
#[derive(Clone)]
pub struct Services {
    pub machine: Shared<GameBoy>,
    pub cartridge: Rc<Cartridge>,
    pub gateway: Rc<Gateway>,
    pub referee: Rc<Referee>,
    pub screen: Rc<Screen>,
    pub mod_table: Shared<ModTable>,
    pub save_requests: Rc<SaveRequests>,
}

/// Picks the profile for the cartridge that has been inserted. It may give the referee rules, and the cartridge labels.
pub type ChooseProfile = fn(Services) -> Rc<dyn GameProfile>;

pub trait GameProfile: SaveRules + Any {
    /// The name of the game's folders, if all its builds share them.
    fn name(&self) -> Option<&'static str> {
        None
    }

    /// Adds the game's own tables to a mod's Lua state. What it returns becomes that [`crate::mods::Mod`]'s attachment.
    fn install(&self, _lua: &Lua, _handle: &ModHandle) -> Result<Rc<dyn Any>> {
        Ok(Rc::new(()))
    }

    /// Is called when other mods run than before. That is `within_frame`, unless a state has been restored.
    fn mods_changed(&self, _mods: &Mods, _within_frame: bool) {}

    /// Is called before the machine runs a frame.
    fn before_frame(&self) {}

    /// Fires the game's own events, after the machine has run a frame.
    fn fire_events(&self, _mods: &Mods) {}

    /// Is called between the mods' `frame` and `draw` events.
    fn before_drawing(&self, _mods: &Mods) {}

    /// Is called at the end of every frame, those of the menu too.
    fn end_frame(&self) {}

    /// The rows at the foot of the screen that messages should keep clear of.
    fn status_bar_height(&self) -> i32 {
        0
    }

    /// Draws whatever stands for a seed, beside the menu's seed editor.
    fn draw_seed(&self, _canvas: &mut Canvas, _at: [i32; 2], _zoom: i32, _seed: u32) {}

    /// The rules of its official categories, if they have ever changed.
    fn edition(&self) -> Option<Edition> {
        None
    }

    /// A sentence on the rules and the terms that the game in play is under, for a replay's verdict.
    fn describe_rules(&self) -> Option<String> {
        None
    }

    /// Whether the machine is as it is when a run begins by the game's rules. Nothing means that it cannot be told.
    fn is_at_fair_start(&self) -> Option<bool> {
        None
    }
}
