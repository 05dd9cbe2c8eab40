//! Gives captains their ships and their turns, and the cartridge their orders.

use std::{cell::RefCell, rc::Rc};

use nineisles_bdx::{Cause, Program};
use nineisles_runtime::{
    gateway::Gateway, mods::Mods, profile::Services, run::Practice, screen::Screen, timer::Referee,
};
use nineisles_voyage::{
    Point,
    gunnery::{is_afloat, range},
    mailbox,
    record::{self, Ship, ShipKind},
};

use super::{
    captain::{Captain, PLACES},
    syscalls::{Log, Sights, Turn},
};
use crate::voyages::Voyages;

/// No ship moves this many pixels in a frame.
const JUMP: usize = 16;

pub struct CaptainRunner {
    voyages: Rc<Voyages>,
    referee: Rc<Referee>,
    screen: Rc<Screen>,
    gateway: Rc<Gateway>,
    /// Each place and its new captain, or none to dismiss one. They wait for the end of the frame.
    appointments: RefCell<Vec<(usize, Option<Box<Captain>>)>>,
    /// While it is kept: how the captains' threads end, and perhaps each instruction.
    pub log: RefCell<Option<Log>>,
}

impl CaptainRunner {
    pub(crate) fn new(voyages: Rc<Voyages>, services: &Services) -> Self {
        let Services { referee, screen, gateway, .. } = services.clone();
        CaptainRunner { voyages, referee, screen, gateway, appointments: RefCell::default(), log: RefCell::default() }
    }

    /// Notes the ships of the fleet, and returns the kind of each that is new. A captain goes with its ship.
    pub(crate) fn muster(&self) -> [Option<ShipKind>; PLACES] {
        let (record, fleet) = (self.voyages.record(), &mut self.voyages.tracking.borrow_mut().fleet);
        std::array::from_fn(|place| {
            let ship = record.as_ref().and_then(|record| record::ship(record, place + 1)).filter(is_afloat);
            let is_same = ship.zip(fleet.ships[place]).is_some_and(|(ship, (kind, [x, y]))| {
                kind == ship.kind && range(&ship, &Ship { position: Point { x: x.into(), y: y.into() }, ..ship }) < JUMP
            });
            fleet.ships[place] = ship.map(|ship| (ship.kind, [ship.position.x as u16, ship.position.y as u16]));
            fleet.captains[place].take_if(|_| !is_same);
            ship.filter(|_| !is_same).map(|ship| ship.kind)
        })
    }

    pub(crate) fn appoint_later(&self, place: usize, captain: Option<Captain>) {
        if self.voyages.is_nine_isles() {
            self.appointments.borrow_mut().push((place, captain.map(Box::new)));
        }
    }

    pub(crate) fn cancel_appointments(&self) {
        self.appointments.borrow_mut().clear();
    }

    pub(crate) fn make_appointments(&self) {
        for (place, captain) in self.appointments.take() {
            let fleet = &mut self.voyages.tracking.borrow_mut().fleet;
            let can_be_sailed = fleet.ships[place].is_some_and(|(kind, _)| kind != ShipKind::Monster);
            fleet.captains[place] = captain.filter(|_| can_be_sailed);
            if fleet.captains[place].is_some() {
                self.referee.taint(Practice::AlteredGame);
            }
        }
    }

    /// Gives a ship of the fleet, counted from 0, a captain that belongs to no mod.
    pub fn appoint(&self, place: usize, program: &Program, argument: u32) -> Result<(), Cause> {
        self.appoint_later(place, Some(Captain::new(program, None, argument, place as u32)?));
        self.make_appointments();
        Ok(())
    }

    /// The name of the captain in a place, counted from 0.
    pub fn name_at(&self, place: usize) -> Option<String> {
        self.voyages.tracking.borrow().fleet.captains[place].as_ref().map(|captain| captain.name.clone())
    }

    /// Returns the captain if it stays.
    fn give_turn(&self, mods: &Mods, sights: &Sights, place: usize, mut captain: Box<Captain>) -> Option<Box<Captain>> {
        let (own, foe, owner) = (sights.ships[place + 1]?, sights.ships[0]?, captain.owner.take());
        if owner.as_ref().is_some_and(|owner| mods.running_named(owner).is_none()) {
            return None;
        }
        let is_order_waiting = mailbox::is_order_waiting(&self.voyages.work_ram()?, place);
        let mut log = self.log.borrow_mut();
        let mut turn = Turn {
            mods,
            voyages: &self.voyages,
            screen: &self.screen,
            gateway: &self.gateway,
            log: log.as_mut(),
            owner: owner.as_deref(),
            place,
            own,
            foe,
            sights,
            course: captain.course,
            shot: captain.shot.filter(|_| is_order_waiting),
        };
        let outcome = captain.take_turn(&own, &mut turn, Turn::note_end);
        (captain.course, captain.shot) = (turn.course, turn.shot);
        captain.owner = owner;
        let stays = outcome.unwrap_or_else(|fault| {
            self.gateway.complain(format!("captain {:?} faulted {fault}", captain.name));
            false
        });
        stays.then_some(())?;
        mailbox::give_order(&mut self.voyages.work_ram()?, place, captain.course, captain.shot);
        Some(captain)
    }

    /// Gives each captain its turn. Without an order, the cartridge sails a ship itself.
    pub(crate) fn command_fleet(&self, mods: &Mods) {
        let tracking = &self.voyages.tracking;
        if tracking.borrow().fleet.captains.iter().all(Option::is_none) || !self.voyages.is_at_sea() {
            return;
        }
        self.referee.taint(Practice::AlteredGame);
        let sights = self.voyages.record().map(|record| Sights {
            ships: std::array::from_fn(|place| record::ship(&record, place)),
            wind: record::wind(&record),
            class: record::class(&record),
            relics: record::relics(&record).collect(),
        });
        let Some(sights) = sights else { return };
        for place in 0..PLACES {
            let captain = tracking.borrow_mut().fleet.captains[place].take();
            let captain = captain.and_then(|captain| self.give_turn(mods, &sights, place, captain));
            tracking.borrow_mut().fleet.captains[place] = captain;
        }
    }
}
