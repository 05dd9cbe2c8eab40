//! Decides where to go next, until the voyage is won or lost.

use std::collections::HashSet;

use nineisles_gameboy::Buttons;
use nineisles_voyage::{
    Build, Point, ashore,
    compass::distance,
    constants as game,
    helm::Console,
    journal::{Journal, Standing},
    kinds::{LandmarkKind, PortKind},
    record::Voyage,
};

use crate::{
    Bot, Orders, Report, Stuck, Style, Thrift,
    pilot::cell_of,
    purser,
    sailor::{Passage, Temper},
    search::Search,
    timesheet::{Sight, Timesheet},
};

/// Four hours.
const MAX_FRAMES: u32 = 864_000;
const RING_SIZE: usize = game::ISLES_PER_RING as usize;
/// How many upgrades an explorer wants before each ring and the finale. It hunts for treasure until it has them.
const UPGRADES_WANTED: [usize; 4] = [0, 2, 4, 6];
/// Shares of the hull: below the first it breaks off and runs for port, and below the second it starts nothing new.
const BREAKING_POINT: f64 = 0.3;
const SEAWORTHY: f64 = 0.7;
/// With no more cells than this left to search, another clue is not worth going for.
const NARROW_SEARCH: usize = 40;
/// How far out of its way it goes, in leagues.
const PASSING_DETOUR: f64 = 3.0;
const LANDMARK_DETOUR: f64 = 5.0;
const PORT_DETOUR: f64 = 8.0;
const LEAD_DETOUR: f64 = 16.0;
/// It calls at no port for trade or clues within this many leagues of the last.
const PORT_SPACING: f64 = 6.0;
/// An isle that Crake can still be beaten to counts as this much nearer.
const RACING_DISCOUNT: f64 = 0.5;

#[derive(Clone, Copy, Debug, PartialEq)]
enum Errand {
    /// To a port, an isle, a treasure's islet or a landmark.
    Call(Point),
    /// For the sign of an isle, from 1.
    Look(u8, Point),
}

impl Errand {
    fn cell(self) -> Point {
        let (Errand::Call(cell) | Errand::Look(_, cell)) = self;
        cell
    }
}

/// Plays from power-on, in the first slot. `tell` hears of each errand, with the frames so far.
pub fn play(console: &mut impl Console, build: &Build, orders: Orders, tell: impl FnMut(u32, String)) -> Report {
    command(console, build, orders, tell, true)
}

/// The same for a voyage that is under way. The bot knows no more of its chart than the isles that have been seen.
pub fn carry_on(console: &mut impl Console, build: &Build, orders: Orders, tell: impl FnMut(u32, String)) -> Report {
    command(console, build, orders, tell, false)
}

fn command(
    console: &mut impl Console,
    build: &Build,
    orders: Orders,
    tell: impl FnMut(u32, String),
    is_new: bool,
) -> Report {
    let mut timesheet = Timesheet::new(console, build);
    let mut bot = Bot::new(&mut timesheet, build, orders.seed);
    bot.waters.forget();
    bot.spins = orders.style == Style::Spinner;
    bot.searches = (1..=game::ISLE_COUNT).map(|isle| Search::new(&mut bot.waters.surveyor, isle)).collect();
    let mut captain =
        Captain { bot, orders, tell, dungeons: 0, tried: HashSet::new(), last_call: None, detour: None, quarry: None };
    let started = if is_new { captain.bot.helm.set_sail_on(0, orders.seed, orders.terms) } else { Ok(()) };
    let result = started.map_err(Stuck::from).and_then(|()| captain.voyage());
    captain.report(result)
}

struct Captain<'a, 'b, C, T> {
    bot: Bot<'a, Timesheet<'b, C>>,
    orders: Orders,
    tell: T,
    dungeons: usize,
    /// Landmarks and ports that it has called at, and places that it has found no way to.
    tried: HashSet<Point>,
    /// Where it has just been, if that was a port.
    last_call: Option<Point>,
    /// The port or landmark that it has turned aside for. It holds to that until it is there.
    detour: Option<Point>,
    /// The isle that it is after, from 0.
    quarry: Option<usize>,
}

fn soundness(voyage: &Voyage) -> f64 {
    voyage.ship.map_or(0.0, |ship| f64::from(ship.hull) / f64::from(voyage.full_hull()))
}

/// The one of `places` that adds least to the way from `here` to `goal`, and the leagues that it adds.
fn least_detour(here: Point, goal: Point, places: impl Iterator<Item = Point>) -> Option<(f64, Point)> {
    // What is nearer comes first, of those that are all on the way.
    let detour = |place| 1.2 * distance(here, place) + distance(place, goal) - distance(here, goal);
    places.map(|place| (detour(place), place)).min_by(|a, b| a.0.total_cmp(&b.0))
}

impl<C: Console, T: FnMut(u32, String)> Captain<'_, '_, C, T> {
    fn report(mut self, result: Result<(), Stuck>) -> Report {
        let helm = &mut self.bot.helm;
        let (voyage, journal, times) = (helm.voyage(), helm.journal(), helm.console.times);
        let sunk = || format!("it sank for the third time, with {} fragments", voyage.fragments);
        Report {
            seed: self.orders.seed.to_string(),
            style: self.orders.style,
            ship: voyage.class,
            won: result.is_ok() && voyage.is_won,
            frames: times.total(),
            lag_frames: helm.word("wLagFrames"),
            times,
            empty_share: helm.console.share(Sight::Nothing),
            patch_share: helm.console.share(Sight::Patch),
            fragments: voyage.fragments,
            guardians_beaten: voyage.duels_won[..game::ISLE_COUNT.into()].iter().filter(|&&is_won| is_won).count(),
            isles_robbed: journal.isles.iter().filter(|isle| isle.is_robbed).count(),
            sinkings: voyage.sinkings,
            ships_beaten: voyage.ships_beaten,
            reputation: journal.reputation,
            upgrades: voyage.upgrades,
            dungeons: self.dungeons,
            landmarks: self.bot.landmarks_met,
            relics_offered: self.bot.relics_offered,
            puzzles: ashore::puzzles(self.orders.seed),
            cause: result.err().map(|stuck| stuck.to_string()).or((!voyage.is_won).then(sunk)),
            relics: voyage.relics,
        }
    }

    fn voyage(&mut self) -> Result<(), Stuck> {
        while self.bot.helm.console.times.total() < MAX_FRAMES {
            self.bot.helm.await_input();
            let had_map = self.bot.helm.voyage().treasure.is_some();
            let deed = match self.bot.helm.byte("wMode") {
                game::MODE_LOGBOOK => return Ok(()),
                game::MODE_VICTORY => return self.turn_pages(game::MODE_VICTORY),
                game::MODE_WRECK => self.turn_pages(game::MODE_WRECK).map(|()| "sank, and began again at".into())?,
                game::MODE_PORT => self.do_business().map(|()| "docked at".into())?,
                game::MODE_ASHORE => self.bot.walk().map(|()| "went ashore at".into())?,
                game::MODE_LANDMARK => self.visit()?,
                game::MODE_RELICS => self.bot.choose_relic().map(|()| "weighed relics at".into())?,
                _ => {
                    self.sail_on()?;
                    continue;
                }
            };
            let after = self.bot.helm.voyage();
            self.dungeons += usize::from(had_map && after.treasure.is_none());
            let (Point { x, y }, hull) = (after.cell.unwrap_or_default(), after.ship.map_or(0, |ship| ship.hull));
            let state = format!(
                "{} fragments, {} gold, hull {hull}, upgrades {:?}",
                after.fragments, after.gold, after.upgrades
            );
            (self.tell)(self.bot.helm.console.times.total(), format!("{deed} {x},{y}: {state}"));
        }
        Err(Stuck::Wandering(MAX_FRAMES / 3600))
    }

    fn visit(&mut self) -> Result<String, Stuck> {
        self.tried.insert(cell_of(self.bot.helm.ship()));
        self.detour = None;
        let kind = LandmarkKind::from_code(self.bot.helm.byte("wSiteLandmark"));
        self.bot.play_scene()?;
        Ok(format!("visited the {} at", kind.map(|kind| kind.name()).unwrap_or_default()))
    }

    fn turn_pages(&mut self, mode: u8) -> Result<(), Stuck> {
        while self.bot.helm.byte("wMode") == mode {
            self.bot.helm.tap(Buttons::A);
            self.bot.helm.await_input();
        }
        Ok(())
    }

    /// Follows the best errand, as far as the next cell or the next blow that calls for another.
    fn sail_on(&mut self) -> Result<(), Stuck> {
        self.bot.look_about();
        let errand = self.choose_errand()?;
        let voyage = self.bot.helm.voyage();
        let (hull, here) = (soundness(&voyage), cell_of(self.bot.helm.ship()));
        self.last_call.take_if(|port| distance(*port, here) > 2.0);
        let is_running = hull < BREAKING_POINT && self.bot.ports.contains(&errand.cell());
        self.bot.temper = match self.orders.style {
            _ if is_running => Temper::Press,
            Style::Raider if hull > BREAKING_POINT => Temper::Plunder,
            _ => Temper::Fight,
        };
        let least = if is_running { 0.0 } else { BREAKING_POINT.min(hull - 0.05) };
        let has_news = |bot: &mut Bot<Timesheet<C>>| {
            let now = bot.helm.voyage();
            bot.look_about()
                || now.fragments != voyage.fragments
                || (f64::MIN_POSITIVE..least).contains(&soundness(&now))
        };
        let passage = match errand {
            Errand::Call(cell) => self.bot.call_at(cell, has_news),
            Errand::Look(_, cell) => {
                self.bot.waters.approach_blind(cell).map_or(Ok(Passage::NoWay), |goal| self.bot.sail(goal, has_news))
            }
        }?;
        match (passage, errand) {
            (Passage::Sunk, _) => {
                self.detour = None;
                self.bot.helm.await_mode(game::MODE_WRECK, "wreck")?;
            }
            (Passage::NoWay, Errand::Look(isle, cell)) => self.bot.searches[usize::from(isle) - 1].rule_out(cell),
            (Passage::NoWay, Errand::Call(cell)) if self.bot.waters.plots.contains(&cell) => {
                return Err(Stuck::AtSea(cell.x, cell.y));
            }
            (Passage::NoWay, Errand::Call(cell)) => {
                self.tried.insert(cell);
                self.bot.ports.retain(|&port| port != cell);
                self.detour = None;
            }
            (Passage::Done, _) => {}
        }
        Ok(())
    }

    fn choose_errand(&mut self) -> Result<Errand, Stuck> {
        let (voyage, journal) = (self.bot.helm.voyage(), self.bot.helm.journal());
        let (here, quest) = (cell_of(self.bot.helm.ship()), self.pursue_isles(&voyage, &journal)?);
        let main = voyage.treasure.filter(|cell| !self.tried.contains(cell)).map_or(quest, Errand::Call);
        let is_critical = soundness(&voyage) < BREAKING_POINT;
        if let Some(cell) = self.detour.filter(|cell| !is_critical || self.bot.ports.contains(cell)) {
            return Ok(Errand::Call(cell));
        } else if self.bot.helm.byte("wIsFighting") != 0 && !is_critical {
            return Ok(main);
        }
        let port = self.choose_port(&voyage, &journal, here, main);
        let errand = port.or_else(|| self.choose_landmark(&voyage, &journal, here, main)).map_or(main, Errand::Call);
        self.detour = (errand != main).then_some(errand.cell());
        Ok(errand)
    }

    /// The nearest isle of the innermost ring that has any left, whether it has been seen or must be searched for.
    fn pursue_isles(&mut self, voyage: &Voyage, journal: &Journal) -> Result<Errand, Stuck> {
        let Some(first) = voyage.plundered.iter().position(|done| !done) else {
            return Ok(Errand::Call(self.bot.waters.plots[0]));
        };
        let (here, bot) = (cell_of(self.bot.helm.ship()), &mut self.bot);
        let mut has_new_clue = false;
        for (search, news) in bot.searches.iter_mut().zip(&journal.isles).filter(|_| self.orders.style.reads_clues()) {
            has_new_clue |= search.read(&mut bot.waters.surveyor, &news.clues);
        }
        let is_marked = |isle: usize| journal.isles[isle].is_seen || journal.has_navigator && isle == first;
        let ring = first / RING_SIZE * RING_SIZE..(first / RING_SIZE + 1) * RING_SIZE;
        let leagues = |&isle: &usize| {
            let leagues = if is_marked(isle) {
                distance(here, bot.waters.plots[isle + 1])
            } else {
                bot.searches[isle].leagues(here)
            };
            let is_racing = journal
                .crake
                .is_some_and(|crake| usize::from(crake.isle) == isle + 1 && leagues < crake.leagues.into());
            // It holds to the isle that it has chosen, unless another is plainly nearer.
            let is_chosen = self.quarry == Some(isle);
            leagues * if is_racing { RACING_DISCOUNT } else { 1.0 } * if is_chosen { 0.7 } else { 1.0 }
        };
        let left = ring.filter(|&isle| !voyage.plundered[isle] && (is_marked(isle) || !journal.has_navigator));
        let next = left.min_by(|a, b| leagues(a).total_cmp(&leagues(b))).unwrap_or(first);
        self.quarry = Some(next);
        // The sign of any isle is followed until that has been seen.
        let signed = (0..bot.searches.len())
            .find(|&isle| bot.searches[isle].has_sign() && !is_marked(isle) && bot.searches[isle].cells_left() > 0);
        let isle = signed.unwrap_or(next);
        if is_marked(isle) {
            return Ok(Errand::Call(bot.waters.plots[isle + 1]));
        }
        let number = isle as u8 + 1;
        let wants_chart = has_new_clue || signed.is_none() && journal.sought_isle != Some(number);
        if wants_chart && self.orders.style.reads_clues() && bot.helm.byte("wIsFighting") == 0 {
            bot.study_chart(number)?;
        }
        if bot.searches[isle].cells_left() == 0 {
            // It has missed a sign in passing, and starts over.
            bot.searches[isle] = Search::new(&mut bot.waters.surveyor, number);
        }
        bot.searches[isle].next_look(here).map(|cell| Errand::Look(number, cell)).ok_or(Stuck::AtSea(here.x, here.y))
    }

    fn wants_clue(&self, errand: Errand) -> bool {
        let is_wide = |isle: u8| self.bot.searches[usize::from(isle) - 1].cells_left() > NARROW_SEARCH;
        self.orders.style.reads_clues() && matches!(errand, Errand::Look(isle, _) if is_wide(isle))
    }

    fn wants_map(&self, voyage: &Voyage) -> bool {
        let is_short = purser::next_upgrade(voyage).0 < UPGRADES_WANTED[usize::from(voyage.fragments) / RING_SIZE];
        let can_pay = voyage.gold >= purser::MAP_PRICE && !purser::can_upgrade(voyage);
        self.orders.thrift == Thrift::Spends && is_short && can_pay && voyage.treasure.is_none()
    }

    /// A port on the chart that is worth the detour, for repairs, upgrades, a clue or trade.
    fn choose_port(&mut self, voyage: &Voyage, journal: &Journal, here: Point, errand: Errand) -> Option<Point> {
        let (hull, style) = (soundness(voyage), self.orders.style);
        // With the chart whole, the home port is a landing.
        let home = (voyage.fragments == game::ISLE_COUNT).then_some(self.bot.waters.plots[0]);
        let ports = self.bot.ports.iter().copied().filter(|&port| Some(port) != home && Some(port) != self.last_call);
        let has_gold = voyage.gold >= purser::RESERVE;
        if hull < BREAKING_POINT {
            return least_detour(here, here, ports).map(|nearest| nearest.1);
        }
        let is_bound_for_battle = matches!(errand, Errand::Call(_)) && distance(here, errand.cell()) < 12.0;
        let (detour, nearest) = least_detour(here, errand.cell(), ports.clone())?;
        let was_turned_away =
            self.tried.contains(&nearest) && is_shut(self.bot.waters.surveyor.port_kind(nearest), journal.standing());
        // Hands are hired in the tavern.
        let is_worn = voyage.ship.is_some_and(|ship| ship.tatters > 3 || ship.crew < 12 && !was_turned_away);
        let needs_repair = has_gold && (hull < SEAWORTHY || is_worn);
        let can_upgrade = self.orders.thrift == Thrift::Spends && purser::can_upgrade(voyage);
        let limit = match (needs_repair, is_bound_for_battle) {
            (true, true) if hull < SEAWORTHY && home.is_none() => 5.0 * PORT_DETOUR,
            (true, _) if hull < 0.5 => 3.0 * PORT_DETOUR,
            (true, _) => PORT_DETOUR,
            _ if can_upgrade => PORT_DETOUR,
            _ => 0.0,
        };
        if detour < limit {
            return Some(nearest);
        }
        let wants_clue = self.wants_clue(errand) && voyage.gold >= 2 * purser::RESERVE;
        let has_loot = style == Style::Raider && voyage.cargo.iter().sum::<u8>() >= 12;
        let limit = match style {
            Style::Trader if wants_clue => PORT_DETOUR,
            _ if wants_clue || has_loot || style.trades() || self.wants_map(voyage) => PASSING_DETOUR,
            _ => return None,
        };
        let is_apart = |port: Point| voyage.last_port.is_none_or(|last| distance(last, port) >= PORT_SPACING);
        let fresh: Vec<Point> = ports.filter(|&port| !self.tried.contains(&port) && is_apart(port)).collect();
        let open =
            fresh.into_iter().filter(|&port| !is_shut(self.bot.waters.surveyor.port_kind(port), journal.standing()));
        least_detour(here, errand.cell(), open).filter(|best| best.0 < limit).map(|best| best.1)
    }

    /// A lead, a kind that it has not met, or any at all if it wants a clue.
    fn choose_landmark(&self, voyage: &Voyage, journal: &Journal, here: Point, errand: Errand) -> Option<Point> {
        (self.orders.style.visits_landmarks() && soundness(voyage) > 0.4).then_some(())?;
        let (wants_clue, met) = (self.wants_clue(errand), &self.bot.landmarks_met);
        let best = |places: &[(Point, _)], limit: f64| {
            let fresh =
                places.iter().filter(|(cell, kind)| !self.tried.contains(cell) && (wants_clue || !met.contains(kind)));
            least_detour(here, errand.cell(), fresh.map(|place| place.0)).filter(|best| best.0 < limit)
        };
        let both = [best(&self.bot.landmarks, LANDMARK_DETOUR), best(&journal.leads, LEAD_DETOUR)];
        both.into_iter().flatten().min_by(|a, b| a.0.total_cmp(&b.0)).map(|best| best.1)
    }

    fn do_business(&mut self) -> Result<(), Stuck> {
        let (port, Orders { style, thrift, .. }) = (cell_of(self.bot.helm.ship()), self.orders);
        self.tried.insert(port);
        (self.last_call, self.detour) = (Some(port), None);
        let (kind, standing) = (self.bot.waters.surveyor.port_kind(port), self.bot.helm.journal().standing());
        let (is_open, spends) = (!is_shut(kind, standing), thrift == Thrift::Spends);
        let isle =
            self.bot.helm.journal().sought_isle.filter(|_| style.reads_clues() && !self.orders.terms.has_navigator);
        let wants_clue = isle.is_some_and(|isle| self.wants_clue(Errand::Look(isle, port)));
        match kind {
            PortKind::Haven if spends && standing == Standing::Outlaw => self.bot.call_at_office("The fence")?,
            PortKind::Town if spends && style.trades() && standing != Standing::Outlaw => self.bot.fill_order()?,
            PortKind::Mission if wants_clue => self.bot.call_at_office("Library")?,
            _ => {}
        }
        if is_open && spends {
            self.bot.sell()?;
        }
        self.bot.refit(false)?;
        let voyage = self.bot.helm.voyage();
        let wants_map = self.wants_map(&voyage);
        if is_open {
            self.bot.carouse(wants_clue, wants_map)?;
        }
        self.bot.refit(spends)?;
        if is_open && spends && style.trades() && self.bot.helm.voyage().fragments < game::ISLE_COUNT - 1 {
            self.bot.speculate()?;
        }
        Ok(self.bot.helm.choose("Set sail")?)
    }
}

/// Whether a port's market and tavern turn the captain away.
fn is_shut(kind: PortKind, standing: Standing) -> bool {
    matches!((kind, standing), (PortKind::Fort, Standing::Outlaw) | (PortKind::Haven, Standing::Honest))
}
