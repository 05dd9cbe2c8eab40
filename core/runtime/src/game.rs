//! A game, frame by frame.

use std::{
    cell::{Ref, RefCell, RefMut},
    rc::Rc,
    sync::Arc,
};

use nineisles_gameboy::{Buttons, Colors, Config, GameBoy, HEIGHT, Memory, Picture, RomError};
use nineisles_voyage::{
    CARTRIDGE, Seed, Symbols,
    helm::Console,
    mailbox::{self, Command, Listener},
    record,
};

use crate::{
    CheatError, captains,
    cartridge::Cartridge,
    cheats::Cheats,
    gui::{Canvas, Theme, run_menu},
    mods::{Event, Mods, event_details, name_of},
    outside::{Answer, Backend, Desk, Effect, Link, Outside, Places, Query, Report},
    pad::Pad,
    replay::Input,
    shared::{Request, Shared},
    timer::{Display, Practice, Run, format_time},
};

/// Messages keep clear of the bar at the foot of the sea.
const HUD_HEIGHT: i32 = 16;
/// The sound of a frame in which the machine has not run.
static SILENCE: [[i16; 2]; 804] = [[0; 2]; 804];

pub struct Game {
    pub(crate) mods: Mods,
    pub(crate) shared: Rc<RefCell<Shared>>,
    pub(crate) cheats: Cheats,
    pub(crate) boot_rom: Option<Arc<[u8]>>,
    /// The ticks of the frames that are told of a reset, and of a load.
    pub(crate) reset_at: Option<u64>,
    pub(crate) loaded_at: Option<u64>,
    /// The last run to end, and the checksum of the machine then.
    pub(crate) ended_run: Option<(Run, u32)>,
    /// While it is kept: how the captains' threads end, and perhaps each instruction.
    pub captains_log: Option<captains::Log>,
    has_machine_run: bool,
    tilt: [i16; 2],
}

impl Game {
    /// Starts `rom`, or without one the pirate game, with no mods and no files.
    pub fn new(rom: Option<&[u8]>, config: Config) -> Result<Self, RomError> {
        let (rom, shades) = (rom.unwrap_or(CARTRIDGE.rom), config.colors.shades);
        let machine = GameBoy::new(rom, config)?;
        let shared = Rc::new(RefCell::new(Shared {
            cartridge: Cartridge::new(rom, machine.rom_checksum()),
            theme: Theme::new(machine.model(), shades),
            machine,
            session: Default::default(),
            outside: Outside::default(),
            rooms: Default::default(),
            requests: vec![],
            overdrawn: Default::default(),
            can_draw: false,
            is_cheating: false,
            world: None,
        }));
        let (mods, cheats) = (Mods::new(shared.clone()), Cheats::default());
        Ok(Game {
            mods,
            shared,
            cheats,
            boot_rom: None,
            reset_at: None,
            loaded_at: None,
            ended_run: None,
            captains_log: None,
            has_machine_run: false,
            tilt: [0; 2],
        })
    }

    pub(crate) fn shared(&self) -> RefMut<'_, Shared> {
        self.shared.borrow_mut()
    }

    /// Loads the mods.
    pub fn connect(&mut self, places: Places) {
        let game = self.shared().cartridge.name();
        self.shared().outside.backend = Backend::Local(Desk::open(places, game));
        self.mods.reload();
        self.with_desk(|desk| desk.end_frame(0));
    }

    /// Makes this a second instance. It gets its mods with the first state that it loads, and has no effects.
    pub fn follow(&mut self, link: Link) {
        self.shared().outside.backend = Outside::second(link);
    }

    /// Answers a second instance.
    pub fn answer(&mut self, question: &[u8]) -> Vec<u8> {
        self.shared().outside.answer_second(question)
    }

    pub(crate) fn with_desk<T: Default>(&self, action: impl FnOnce(&Desk) -> T) -> T {
        self.shared.borrow().outside.desk().map(action).unwrap_or_default()
    }

    /// The cartridge that is built in, and no other build of it.
    pub fn is_nine_isles(&self) -> bool {
        self.shared().cartridge.is_this_build()
    }

    pub fn set_symbols(&mut self, symbols: Symbols) {
        self.shared().cartridge.set_symbols(symbols);
    }

    pub fn machine(&mut self) -> RefMut<'_, GameBoy> {
        RefMut::map(self.shared(), |shared| &mut shared.machine)
    }

    /// The last frame's, with all that was drawn over it.
    pub fn picture(&self) -> Ref<'_, Picture> {
        Ref::map(self.shared.borrow(), |shared| shared.machine.picture())
    }

    /// The last frame's.
    pub fn sound(&self) -> Ref<'_, [[i16; 2]]> {
        Ref::map(self.shared.borrow(), |shared| if self.has_machine_run { shared.machine.sound() } else { &SILENCE })
    }

    pub fn is_rumbling(&self) -> bool {
        self.has_machine_run && self.shared().machine.is_rumbling()
    }

    pub fn insert_boot_rom(&mut self, boot_rom: &[u8]) -> Result<(), RomError> {
        self.machine().insert_boot_rom(boot_rom)?;
        self.boot_rom = Some(boot_rom.into());
        Ok(())
    }

    pub fn set_colors(&mut self, colors: Colors) {
        let shared = &mut *self.shared();
        shared.theme = Theme::new(shared.machine.model(), colors.shades);
        shared.machine.set_colors(colors);
    }

    pub fn set_tilt(&mut self, tilt: [i16; 2]) {
        self.tilt = if self.shared().machine.has_tilt_sensor() { tilt } else { [0; 2] };
    }

    /// Adds Game Genie and GameShark codes, joined by `+`. If one is bad, none is added.
    pub fn add_cheats(&mut self, codes: &str) -> Result<(), CheatError> {
        self.cheats.add(codes, &mut self.shared.borrow_mut().machine)?;
        self.note_cheats();
        Ok(())
    }

    pub fn clear_cheats(&mut self) {
        self.cheats.clear(&mut self.shared.borrow_mut().machine);
        self.note_cheats();
    }

    fn note_cheats(&mut self) {
        if std::mem::replace(&mut self.shared().is_cheating, self.cheats.is_any()) || self.cheats.is_any() {
            self.with_desk(|desk| desk.taint(Practice::Cheat));
            self.shared().outside.tape.clear();
        }
    }

    /// The frontend runs the coming frame at another speed than the real one, or by itself.
    pub fn note_speed_change(&mut self, is_frame_advance: bool) {
        self.with_desk(|desk| desk.taint(if is_frame_advance { Practice::FrameAdvance } else { Practice::Speed }));
    }

    /// The frontend has run no frame for a while.
    pub fn note_pause(&mut self) {
        self.with_desk(Desk::note_pause);
    }

    /// While it is muted, as for rewinding, frames have no effects.
    pub fn set_muted(&mut self, is_muted: bool) {
        self.shared().outside.is_muted = is_muted;
    }

    pub fn reset(&mut self) {
        self.restart_machine();
        self.reset_at = Some(self.shared.borrow().session.tick + 1);
    }

    pub(crate) fn restart_machine(&mut self) {
        let shared = &mut *self.shared();
        shared.machine.reset();
        (shared.session.listener, shared.session.menu, shared.session.last_cell) = (Listener::default(), None, None);
    }

    pub fn run_frame(&mut self, pad: impl Into<Pad>) {
        let tick = Some(self.shared().session.tick + 1);
        self.run_input(Input {
            pad: pad.into(),
            tilt: self.tilt,
            is_after_reset: self.reset_at == tick,
            is_after_load: self.loaded_at == tick,
        });
    }

    pub(crate) fn run_input(&mut self, input: Input) {
        let (tick, is_in_menu) = self.begin_frame(input);
        let rooms = self.shared().rooms.checksum();
        self.mods.start_frame();
        self.has_machine_run = !is_in_menu;
        let is_after_load = std::mem::take(&mut self.shared().session.is_after_slot_load) || input.is_after_load;
        for (has_happened, event) in [(input.is_after_reset, Event::Reset), (is_after_load, Event::StateLoad)] {
            if has_happened {
                self.mods.fire(event, ());
            }
        }
        if !is_in_menu {
            self.run_machine(input.tilt);
        }
        self.shared().can_draw = true;
        if !is_in_menu {
            self.tell_mods(tick == 1);
        }
        if self.shared().session.menu.is_some() {
            run_menu(&self.mods, &self.shared, is_in_menu);
        }
        self.shared().can_draw = false;
        self.mods.seal();
        self.grant_requests();
        if self.shared().rooms.checksum() != rooms {
            self.reenter_room();
        }
        self.end_frame();
    }

    fn begin_frame(&mut self, input: Input) -> (u64, bool) {
        let shared = &mut *self.shared();
        let is_timed = shared.running_run().is_some();
        let session = &mut shared.session;
        session.tick += 1;
        session.controls.read(input.pad);
        shared.outside.begin_frame(session.tick);
        shared.outside.tape.note_input(is_timed.then_some(input));
        (session.tick, session.menu.is_some())
    }

    fn run_machine(&mut self, tilt: [i16; 2]) {
        {
            let Shared { machine, session, overdrawn, .. } = &mut *self.shared.borrow_mut();
            self.cheats.hold(machine);
            session.voyage_to_start.take_if(|&mut (slot, seed, is_rolled)| {
                let (ram, command) =
                    (machine.memory_mut(Memory::Work), Command::Start { slot, seed: Seed(seed), is_rolled });
                !matches!(mailbox::send(ram, command), Err(mailbox::SendError::NoMailbox | mailbox::SendError::Busy))
            });
            machine.tilt(tilt);
            machine.start_frame(session.controls.take_buttons());
            overdrawn.forget();
        }
        loop {
            let Err(hit) = self.shared().machine.resume_frame() else { break };
            self.mods.call_hooks(hit);
        }
        let shared = &mut *self.shared();
        shared.session.frames += 1;
        shared.running_run().into_iter().for_each(|run| run.frames = run.frames.saturating_add(1));
    }

    fn tell_mods(&mut self, is_first: bool) {
        let (events, cell, pressed) = {
            let shared = &mut *self.shared();
            let cell = shared.record().map(|record| record::cell(record));
            let ram = if shared.cartridge.is_nine_isles { shared.machine.memory(Memory::Work) } else { &[] };
            let is_new = std::mem::replace(&mut shared.session.last_cell, cell) != cell;
            (shared.session.listener.take_events(ram), cell.filter(|_| is_new), shared.session.controls.pressed)
        };
        if is_first {
            self.mods.fire(Event::Start, ());
        }
        events.into_iter().for_each(|event| self.mods.fire(Event::Game(event.kind), event_details(event)));
        cell.into_iter().for_each(|[x, y]| self.mods.fire(Event::Cell, (x, y)));
        let arrivals = self.shared().muster();
        for (place, kind) in (1..).zip(arrivals).filter_map(|(place, kind)| Some((place, kind?))) {
            self.mods.fire(Event::ShipArrived, (place, name_of(&kind)));
        }
        if pressed.0 != 0 {
            pressed.names().for_each(|name| self.mods.fire(Event::Button, name));
        }
        self.mods.fire(Event::Frame, ());
        if self.shared().session.frames.is_multiple_of(60) {
            self.mods.fire(Event::Second, ());
        }
        self.command_fleet();
        self.draw_timer();
        self.mods.fire(Event::Draw, ());
        if pressed.has(Pad::MENU) && self.shared().session.menu.is_none() {
            self.shared().open_menu();
        }
    }

    fn draw_timer(&self) {
        let Shared { session, machine, overdrawn, theme, .. } = &mut *self.shared();
        if let Some((Display { at, width, text: [before, after], .. }, run)) =
            session.display.as_ref().filter(|display| session.runs_mod(&display.owner)).zip(session.run.as_ref())
        {
            let text = [before, &*format_time(run.frames), after].concat();
            Canvas::new(machine.picture_mut(), overdrawn, *theme).panel(at.map(i32::from), (*width).into(), &text);
        }
    }

    pub(crate) fn grant_requests(&mut self) {
        let requests = std::mem::take(&mut self.shared().requests);
        for request in requests {
            match request {
                Request::Save(id, name) => {
                    let shared = &mut *self.shared();
                    let slot = Some(shared.take_slot(&name));
                    shared.outside.emit(Effect::Slot { id, slot, is_renaming: false });
                }
                Request::Load(id) => self.load_slot(id),
                Request::ReplaceBattery(save) => self.replace_battery(&save),
                Request::StartRun(category) => self.shared().outside.emit(Effect::RunStarted { category }),
                Request::Split(frames) => self.shared().outside.emit(Effect::RunSplit { frames }),
                Request::EndRun(run) => self.record_ending(self.wrap_up(run)),
                Request::Switch(name, is_on) => self.change_mods(|mods| mods.switch(&name, is_on)),
                Request::Appoint(place, captain) => self.shared().appoint(place, captain),
                Request::Reload => self.change_mods(Mods::reload),
            }
        }
    }

    fn end_frame(&mut self) {
        self.keep_recording();
        let shared = &mut *self.shared();
        let toast = shared.session.toast.take().filter(|toast| toast.1 > 0);
        let bottom = HEIGHT as i32 - if shared.session.menu.is_none() && shared.is_at_sea() { HUD_HEIGHT } else { 0 };
        let top = toast.as_ref().map_or(bottom, |toast| shared.canvas().toast(&toast.0, bottom));
        shared.session.toast = toast.map(|(text, frames)| (text, frames - 1));
        shared.outside.desk().into_iter().for_each(|desk| desk.end_frame(shared.session.tick));
        if let Answer::Text(notice) = shared.outside.ask_off_the_record(&Query::Notice) {
            shared.canvas().toast(&notice, top);
        }
    }

    /// The reports since the last call.
    pub fn take_reports(&mut self) -> Vec<Report> {
        self.with_desk(Desk::take_reports)
    }

    /// Waits until all that the frames so far have done is on the disk.
    pub fn settle(&mut self) {
        self.with_desk(Desk::settle);
    }

    /// Tells the mods that the game is closing, records a run that is under way, and settles.
    pub fn close(&mut self) {
        if self.shared().outside.desk().is_some() && self.shared().session.tick > 0 {
            self.set_muted(false);
            self.mods.start_frame();
            self.mods.fire(Event::Unload, ());
            self.mods.seal();
            self.shared().requests.retain(|request| !matches!(request, Request::Load(_) | Request::ReplaceBattery(_)));
            self.grant_requests();
            self.shared().abandon_run();
            self.grant_requests();
        }
        self.settle();
    }

    /// The frames of each split of the run, if there is one.
    pub fn splits(&self) -> Option<Vec<u32>> {
        self.shared().session.run.as_ref().map(|run| run.splits.clone())
    }
}

impl Console for Game {
    fn run_frame(&mut self, buttons: Buttons) {
        Game::run_frame(self, buttons);
    }

    fn read(&mut self, address: u16) -> u8 {
        self.machine().read(address)
    }

    fn read_all(&mut self, address: u16, bytes: &mut [u8]) {
        self.machine().read_all(address, bytes);
    }
}
