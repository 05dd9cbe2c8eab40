//! Goes through the rooms of a landing by the shortest way, which it finds by trying turns on a scratch machine.

use std::{
    cmp::Reverse,
    collections::{BinaryHeap, HashSet},
};

use nineisles_gameboy::Buttons;
use nineisles_voyage::{
    ashore::{Move, Passage, Position, Turn},
    constants as game,
    helm::Console,
};

use crate::{Bot, Stuck};

/// By the cartridge's directions.
const PAD: [Buttons; 4] = [Buttons::DOWN, Buttons::UP, Buttons::LEFT, Buttons::RIGHT];
/// In steps: what a talk or a room started over takes.
const TALK_COST: u32 = 20;
const RESTART_COST: u32 = 4;
/// Ten minutes.
const MAX_LANDING_FRAMES: usize = 36_000;

/// A position, and what to do there.
struct Leg {
    from: Position,
    action: Move,
    answer: Option<u8>,
}

/// How a position was reached: from which earlier one, by what move and with what answer.
type Arrival = (usize, Move, Option<u8>);

impl<C: Console> Bot<'_, C> {
    fn position(&mut self) -> Position {
        Position::read(self.helm.symbols, |address| self.helm.console.read(address))
    }

    /// Holds the pad that way for a frame. A mirrored room changes left and right round.
    fn lean(&mut self, direction: u8) {
        let is_swapped = direction >= game::LEFT && self.helm.byte("wIsMirrored") != 0;
        self.helm.hold(PAD[usize::from(direction ^ u8::from(is_swapped))], 1);
    }

    /// The legs to the room's way on or its prize, or back to the ship if it has neither, last first.
    fn find_way(&mut self, start: Position) -> Result<Vec<Leg>, Stuck> {
        let map = start.map();
        self.explorer.set_voyage(self.helm.bytes("wVoyage"));
        let mut reached: Vec<(Position, Option<Arrival>)> = vec![(start.clone(), None)];
        let (mut frontier, mut seen) = (BinaryHeap::from([Reverse((0, 0))]), HashSet::new());
        let (mut way_on, mut way_out) = (None, None);
        while let (None, Some(Reverse((cost, number)))) = (way_on, frontier.pop()) {
            let position = reached[number].0.clone();
            if !seen.insert(position.clone()) {
                continue;
            }
            let mut turns = self.explorer.turns(&position)?;
            if position.saved() != start.saved() || number == 0 {
                turns.extend(self.explorer.try_out(&position, Move::Restart)?);
            }
            for Turn { action, answer, result, passage, is_prize, .. } in turns {
                let leg = Some((number, action, answer));
                match passage {
                    _ if is_prize => way_on = leg,
                    Passage::GoesOn => way_on = leg,
                    Passage::Embarks => way_out = way_out.or(leg),
                    Passage::Stays if !seen.contains(&result) => {
                        let extra = answer.map_or(u32::from(action == Move::Restart) * RESTART_COST, |_| TALK_COST);
                        frontier.push(Reverse((cost + 1 + extra, reached.len())));
                        reached.push((result, leg));
                    }
                    _ => {}
                }
            }
        }
        let last = way_on.or(way_out).ok_or(Stuck::Ashore(map))?;
        let legs = std::iter::successors(Some(last), |&(number, ..)| reached[number].1);
        Ok(legs.map(|(number, action, answer)| Leg { from: reached[number].0.clone(), action, answer }).collect())
    }

    /// Plays a landing until it has been left.
    pub fn walk(&mut self) -> Result<(), Stuck> {
        let (mut legs, mut answer) = (Vec::<Leg>::new(), None);
        for frame in 0..MAX_LANDING_FRAMES {
            match self.helm.byte("wMode") {
                game::MODE_ASHORE => {}
                game::MODE_LOADING => {
                    self.helm.hold(Buttons::NONE, 1);
                    continue;
                }
                _ => return Ok(()),
            }
            if self.helm.byte("wIsAwaitingChoice") != 0 {
                self.helm.hold(Buttons::NONE, 2);
                (1..answer.unwrap_or(1)).for_each(|_| self.helm.tap(Buttons::DOWN));
                self.helm.tap(Buttons::A);
                continue;
            } else if self.helm.byte("wBoxTarget") != 0 {
                // B turns pages and hurries texts, but would also refuse a menu that came up.
                let is_safe = answer.is_none() || self.helm.byte("wIsAwaitingButton") != 0;
                self.helm.hold(if is_safe && frame % 4 < 2 { Buttons::B } else { Buttons::NONE }, 1);
                continue;
            }

            // The rules move first and the picture follows, so the next step can be asked for during this one.
            let (position, is_idle) = (self.position(), self.helm.byte("wIsAwaitingTurn") != 0);
            if legs.len() > 1 && legs[legs.len() - 2].from == position {
                legs.pop();
            }
            if is_idle && legs.last().is_none_or(|leg| leg.from != position) {
                legs = self.find_way(position.clone())?;
            }
            let leg = legs.last().filter(|leg| leg.from == position);
            answer = leg.map_or(answer, |leg| leg.answer);
            match leg.map(|leg| leg.action) {
                Some(Move::Step(direction)) => self.lean(direction),
                Some(Move::Use(direction)) if is_idle && self.helm.byte("wPlayerFacing") == direction => {
                    self.helm.tap(Buttons::A)
                }
                Some(Move::Use(direction)) if is_idle => self.lean(direction),
                Some(Move::Restart) if is_idle => self.helm.tap(Buttons::SELECT),
                _ => self.helm.hold(Buttons::NONE, 1),
            }
        }
        Err(Stuck::Ashore(self.position().map()))
    }
}
