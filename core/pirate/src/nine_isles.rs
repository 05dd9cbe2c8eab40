//! The profile of any build of Nine Isles. What it says of saves is in `save_rules`, and of runs in `run_rules`.

use std::{any::Any, borrow::Cow, cell::RefCell, ops::Range, rc::Rc};

use mlua::{Lua, Result};
use nineisles_gameboy::{Buttons, Memory};
use nineisles_overlay::Canvas;
use nineisles_runtime::{
    host::{Effect, Report},
    mods::{ModHandle, Mods},
    profile::{GameProfile, Services},
    run::{Edition, Practice},
};
use nineisles_voyage::{
    CARTRIDGE, Seed, battery, constants as game, fresh_record,
    mailbox::{self, Command, EventKind, Listener, Screen, SendError, Terms},
    record::{self, Voyage},
    symbols_of,
};

use crate::{
    additions::ModAdditions,
    api::{self, GameEvent, Tables},
    captains::{CaptainRunner, name_of},
    categories::{Category, EDITION, Rules},
    content::Installed,
    maps::NineIslesMaps,
    voyages::{PendingStart, Voyages},
};

const TITLE: &str = "NINE ISLES";
/// The rows of the bar at the foot of the sea.
const STATUS_BAR_HEIGHT: i32 = 16;
/// The cartridge has booted and taken up a voyage well within this.
const MAX_BOOT_FRAMES: usize = 300;

pub struct NineIsles {
    pub(crate) services: Services,
    pub(crate) voyages: Rc<Voyages>,
    pub(crate) captain_runner: Rc<CaptainRunner>,
    pub(crate) content: RefCell<Installed>,
    /// The ROM as it was inserted, before any room or cheat changed it. The built-in one is borrowed.
    pub(crate) rom: Cow<'static, [u8]>,
    /// The newest version of a voyage that this cartridge reads.
    pub(crate) record_version: u8,
    pub(crate) battery_layout: Vec<Vec<Range<usize>>>,
}

/// Whether two records are of the same voyage at the same point, but for its clock.
fn is_same_voyage(one: &[u8], other: &[u8]) -> bool {
    let (voyage, journal) = (Voyage::decode(one), game::VOYAGE_JOURNAL as usize..);
    voyage == Voyage { frames: voyage.frames, ..Voyage::decode(other) }
        && one.get(journal.clone()) == other.get(journal)
}

impl NineIsles {
    pub fn recognizes(services: &Services) -> bool {
        services.cartridge.title == TITLE
            && services.machine.borrow().memory(Memory::Save).len() == size_of::<battery::SaveRam>()
    }

    pub fn new(services: Services) -> Self {
        let rom = match services.machine.borrow().memory(Memory::Rom) {
            rom if rom == CARTRIDGE.rom => Cow::Borrowed(CARTRIDGE.rom),
            rom => Cow::Owned(rom.to_vec()),
        };
        let voyages = Rc::new(Voyages::new(Some(services.machine.clone())));
        services.referee.set_rules(voyages.clone());
        let profile = NineIsles {
            captain_runner: Rc::new(CaptainRunner::new(voyages.clone(), &services)),
            battery_layout: (0..game::VOYAGE_SLOTS.into()).map(|slot| battery::voyage_spans(slot).into()).collect(),
            record_version: mailbox::record_version(&rom).unwrap_or(game::VOYAGE_VERSION),
            content: RefCell::default(),
            services,
            voyages,
            rom,
        };
        if profile.is_built_in() {
            profile.services.cartridge.offer_labels(Cow::Borrowed(symbols_of(&CARTRIDGE)));
        }
        profile
    }

    /// Whether this is the build that is built in.
    pub fn is_built_in(&self) -> bool {
        matches!(self.rom, Cow::Borrowed(_))
    }

    /// Has a cartridge that has just been reset take up a voyage from its record. The mods do not see those frames.
    pub(crate) fn continue_from(&self, slot: u8, record: &[u8]) {
        if let Some(mut save) = self.voyages.battery() {
            battery::write(&mut save, slot.into(), record);
        }
        let (mut machine, mut is_sent) = (self.services.machine.borrow_mut(), false);
        for _ in 0..MAX_BOOT_FRAMES {
            machine.run_frame(Buttons::NONE);
            let ram = machine.memory_mut(Memory::Work);
            if is_sent && mailbox::checkpoint_record(ram).is_some() {
                break;
            }
            is_sent = is_sent || mailbox::send(ram, Command::Continue { slot }).is_ok();
        }
        drop(machine);
        self.voyages.skip_events();
        self.services.screen.forget_overlays();
    }

    pub(crate) fn forget_last_frame(&self) {
        let mut tracking = self.voyages.tracking.borrow_mut();
        (tracking.listener, tracking.last_cell) = (Listener::default(), None);
    }

    /// A mod's room or scene cannot change under the captain's feet, so the voyage goes back to its checkpoint.
    fn leave_changed_script(&self) {
        let checkpoint = self.voyages.work_ram().and_then(|ram| mailbox::checkpoint_record(&ram).map(Vec::from));
        let is_in_scene = self.voyages.screen() == Some(Screen::Landmark);
        let checkpoint = checkpoint.filter(|record| is_in_scene || Voyage::decode(record).landing.is_some());
        if let Some((slot, record)) = self.voyages.slot().zip(checkpoint) {
            self.services.machine.borrow_mut().reset();
            self.forget_last_frame();
            self.continue_from(slot, &record);
        }
    }

    fn taint_if_patched(&self) {
        if self.content.borrow().checksum() != 0 {
            self.services.referee.taint(Practice::AlteredGame);
        }
    }
}

impl GameProfile for NineIsles {
    fn name(&self) -> Option<&'static str> {
        Some("Nine Isles")
    }

    fn install(&self, lua: &Lua, handle: &ModHandle) -> Result<Rc<dyn Any>> {
        let maps = Rc::new(NineIslesMaps { voyages: self.voyages.clone(), cartridge: self.services.cartridge.clone() });
        let (voyages, captain_runner) = (self.voyages.clone(), self.captain_runner.clone());
        Tables { services: &self.services, voyages, captain_runner, maps, takes_content: self.is_built_in() }
            .install(lua, handle)
    }

    fn mods_changed(&self, mods: &Mods, within_frame: bool) {
        let additions = mods.running().filter_map(ModAdditions::of);
        let pieces = additions.flat_map(|additions| additions.pieces.borrow().clone()).collect();
        let checksum_before = self.content.borrow().checksum();
        let refusals = self.content.borrow_mut().apply(&mut self.services.machine.borrow_mut(), pieces);
        for cause in refusals {
            self.services.gateway.emit(Effect::Report(Report::ModFailed(cause)));
        }
        let has_changed = self.content.borrow().checksum() != checksum_before;
        if has_changed {
            self.voyages.set_rom(self.content.borrow().rom());
        }
        if within_frame && has_changed {
            self.taint_if_patched();
            self.leave_changed_script();
        }
    }

    fn before_frame(&self) {
        self.taint_if_patched();
        self.voyages.tracking.borrow_mut().pending_start.take_if(
            |&mut PendingStart { slot, seed, is_rolled, terms }| {
                let command = Command::Start { slot, seed: Seed(seed), is_rolled, terms };
                let sent = self.voyages.work_ram().map(|mut ram| mailbox::send(&mut ram, command));
                !matches!(sent, Some(Err(SendError::NoMailbox | SendError::Busy)))
            },
        );
    }

    fn fire_events(&self, mods: &Mods) {
        let (voyages, cell) = (&self.voyages, self.voyages.record().map(|record| record::cell(&record)));
        let is_new_cell = std::mem::replace(&mut voyages.tracking.borrow_mut().last_cell, cell) != cell;
        let events =
            voyages.work_ram().map(|ram| voyages.tracking.borrow_mut().listener.take_events(&ram)).unwrap_or_default();
        voyages.events.borrow_mut().clone_from(&events);
        for event in events {
            if event.kind == EventKind::VoyageStart {
                voyages.started_slot.set(voyages.slot());
            }
            mods.fire(GameEvent::Cartridge(event.kind).into(), api::EventDetails(event, voyages.rom()));
        }
        if let Some([x, y]) = cell.filter(|_| is_new_cell) {
            mods.fire(GameEvent::Cell.into(), (x, y));
        }
        for (place, kind) in (1..).zip(self.captain_runner.muster()) {
            if let Some(kind) = kind {
                mods.fire(GameEvent::ShipArrived.into(), (place, name_of(&kind)));
            }
        }
    }

    fn before_drawing(&self, mods: &Mods) {
        self.captain_runner.command_fleet(mods);
    }

    fn end_frame(&self) {
        self.voyages.events.borrow_mut().clear();
        self.captain_runner.make_appointments();
    }

    fn status_bar_height(&self) -> i32 {
        if self.voyages.is_at_sea() { STATUS_BAR_HEIGHT } else { 0 }
    }

    fn draw_seed(&self, canvas: &mut Canvas, at: [i32; 2], zoom: i32, seed: u32) {
        api::draw_seed_icons(canvas, at, zoom, Seed(seed));
    }

    fn edition(&self) -> Option<Edition> {
        Some(EDITION)
    }

    fn describe_rules(&self) -> Option<String> {
        let record = self.voyages.record()?;
        let class = name_of(&record::class(&record));
        Some(match Rules::of(&record) {
            Rules::Clues => format!("It is sailed in the {class}, with no navigator."),
            Rules::Navigator => format!("It is sailed in the {class}, with a navigator."),
            Rules::Old => "It is sailed under the old rules, those of release 0.1.0.".into(),
        })
    }

    fn is_at_fair_start(&self) -> Option<bool> {
        self.is_built_in().then_some(())?;
        let checkpoint = mailbox::checkpoint_record(&self.voyages.work_ram()?)?.to_vec();
        let (fresh, live) = (fresh_record(record::seed(&checkpoint), Terms::of(&checkpoint)), self.voyages.record()?);
        // A replay's run is in its first state, where no referee has seen it start.
        let run = self.services.referee.run();
        let mut categories = run.iter().flat_map(|run| run.route.categories()).filter_map(|name| Category::named(name));
        Some(
            is_same_voyage(&checkpoint, &fresh)
                && is_same_voyage(&live, &fresh)
                && categories.all(|it| it.admits(&fresh)),
        )
    }
}
