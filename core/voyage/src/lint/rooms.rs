//! Proves that a landing can be finished and left, by trying every turn from every position of each of its rooms.

use std::{
    collections::{HashMap, HashSet},
    sync::{Arc, Mutex, OnceLock},
};

use nineisles_rom::{Build, constants as game};

use crate::{
    Seed,
    ashore::{Draw, Endless, Explorer, Move, Passage, Plan, Position},
    record::{self, MapId},
    rules,
};

/// The largest room has a tenth as many.
const MAX_POSITIONS: usize = 200_000;
/// No isle has more.
const MAX_ROOMS: u8 = 8;

/// All that a room's rules can depend on, but for the purse and the hold. Rooms share no flags.
#[derive(Clone, Copy, Default, PartialEq, Eq, Hash)]
struct Visit {
    map: MapId,
    layout: u8,
    variant: u8,
    /// In a dungeon.
    depth: u8,
    fragments: u8,
    is_rival_beaten: bool,
}

#[derive(Clone, Default)]
struct Proof {
    /// The map that the room was built from.
    layout: MapId,
    has_layouts: bool,
    positions: usize,
    /// The room that it leads on to, or none if it holds the prize.
    next: Option<MapId>,
    is_trade: bool,
    is_varied: bool,
}

type Verdict = Result<Proof, String>;

/// What can be done from a position.
#[derive(Clone, Copy, PartialEq)]
enum Aim {
    Finish,
    Leave,
}

#[derive(Default)]
struct Graph {
    /// With whether the prize has been won.
    numbers: HashMap<(Position, bool), usize>,
    unvisited: Vec<(Position, bool, usize)>,
    /// For each position, those that a turn leads to it from.
    sources: Vec<Vec<usize>>,
    achieved: Vec<(usize, Aim)>,
}

impl Graph {
    fn number(&mut self, position: Position, has_prize: bool) -> usize {
        *self.numbers.entry((position, has_prize)).or_insert_with_key(|(position, _)| {
            self.unvisited.push((position.clone(), has_prize, self.sources.len()));
            self.sources.push(vec![]);
            self.sources.len() - 1
        })
    }

    /// How many positions have no way to `aim`.
    fn stranded(&self, aim: Aim) -> usize {
        let mut can = vec![false; self.sources.len()];
        let mut found: Vec<usize> = self.achieved.iter().filter(|entry| entry.1 == aim).map(|entry| entry.0).collect();
        while let Some(number) = found.pop() {
            if !std::mem::replace(&mut can[number], true) {
                found.extend(&self.sources[number]);
            }
        }
        can.iter().filter(|can| !**can).count()
    }
}

/// Remembers each room that it has proved, since the same ones come up in every world.
pub struct Prover {
    build: Build,
    proofs: Mutex<HashMap<Visit, Arc<OnceLock<Verdict>>>>,
}

impl Prover {
    pub fn new(build: &Build) -> Self {
        Prover { build: *build, proofs: Mutex::default() }
    }

    /// How many different rooms and layouts have been proved, and how many positions they have had in all.
    pub fn tally(&self) -> (usize, usize) {
        let proofs = self.proofs.lock().expect("no proof panics");
        let sound = || proofs.values().filter_map(|proof| proof.get()?.as_ref().ok());
        let layouts: HashSet<MapId> = sound().map(|proof| proof.layout).collect();
        (layouts.len(), sound().map(|proof| proof.positions).sum())
    }

    /// Follows a landing from its first room to its prize. Each room is proved in all of its layouts, whichever the
    /// plan has drawn.
    pub fn prove(&self, landing: u8, plan: Plan) -> Result<(), String> {
        let first = Visit { map: plan.rooms[0], variant: plan.variant, ..Visit::default() };
        if landing == game::LANDING_ISLET {
            return (0..).zip(plan.rooms).try_for_each(|(depth, map)| {
                let is_last = self.room(Visit { map, depth, ..first })?.next.is_none();
                (is_last == (depth + 1 == game::PLAN_ROOMS))
                    .then_some(())
                    .ok_or("its hoard is not in its vault, or not there alone".into())
            });
        }
        for is_rival_beaten in [false, true].into_iter().take(if landing == game::LANDING_HOME { 2 } else { 1 }) {
            let mut visit = Visit { is_rival_beaten, ..first };
            for rooms in 1.. {
                let Some(map) = self.room(visit)?.next else { break };
                visit.map = Some(map).filter(|_| rooms < MAX_ROOMS).ok_or("its rooms go round in a circle")?;
            }
            // The rival comes to a shrine at some counts.
            let counts = if landing == game::LANDING_HOME { 0..0 } else { 1..game::ISLE_COUNT };
            counts.into_iter().try_for_each(|fragments| self.room(Visit { fragments, ..visit }).map(drop))?;
        }
        Ok(())
    }

    fn room(&self, visit: Visit) -> Verdict {
        let own = self.layout(visit)?;
        for layout in (1..game::PUZZLE_LAYOUTS).filter(|_| own.has_layouts) {
            let Proof { layout: [group, number], next, .. } = self.layout(Visit { layout, ..visit })?;
            if next != own.next {
                return Err(format!("map {group}.{number} does not lead where its room does"));
            }
        }
        Ok(own)
    }

    fn layout(&self, visit: Visit) -> Verdict {
        if visit.variant != 0
            && let plain @ Proof { is_varied: false, .. } = self.layout(Visit { variant: 0, ..visit })?
        {
            return Ok(plain);
        }
        let cell = self.proofs.lock().expect("no proof panics").entry(visit).or_default().clone();
        let prove = || {
            let poor = self.explore(visit, false)?;
            let rich = if poor.is_trade { self.explore(visit, true)? } else { Proof::default() };
            Ok(Proof {
                positions: poor.positions + rich.positions,
                is_varied: poor.is_varied || rich.is_varied,
                ..poor
            })
        };
        cell.get_or_init(prove).clone()
    }

    /// The captain has either nothing, or a full purse and a hold full of rum.
    fn explore(&self, visit: Visit, is_rich: bool) -> Verdict {
        let mut voyage = [0; record::SIZE];
        let mut set = |field: i32, bytes: &[u8]| voyage[field as usize..][..bytes.len()].copy_from_slice(bytes);
        set(game::VOYAGE_LANDING.into(), &[1]);
        set(game::VOYAGE_TREASURE.into(), &[1]);
        set(game::VOYAGE_FRAGMENTS.into(), &[visit.fragments]);
        if is_rich {
            set(game::VOYAGE_GOLD.into(), &(game::GOLD_LIMIT as u16).to_le_bytes());
            set(game::VOYAGE_CARGO.into(), &[rules::hold_size(rules::Outfit::default())]);
        }
        let flag = game::FLAG_DUELS_WON + game::DUEL_FLAGSHIP;
        set(i32::from(game::VOYAGE_FLAGS) + i32::from(flag / 8), &[u8::from(visit.is_rival_beaten) << (flag % 8)]);
        let mut explorer = Explorer::new(&self.build, Seed(0));
        explorer.set_voyage(voyage);

        let (graph, proof) = Self::graph(&mut explorer, visit).map_err(|error| error.to_string())?;
        let [group, number] = proof.layout;
        if !graph.unvisited.is_empty() {
            return Err(format!("map {group}.{number} has more than {MAX_POSITIONS} positions"));
        }
        for (aim, verb) in [(Aim::Finish, "finished"), (Aim::Leave, "left")] {
            if let count @ 1.. = graph.stranded(aim) {
                return Err(format!(
                    "map {group}.{number} cannot be {verb} from {count} of {} positions",
                    proof.positions
                ));
            }
        }
        Ok(proof)
    }

    fn graph(explorer: &mut Explorer, visit: Visit) -> Result<(Graph, Proof), Endless> {
        // Any rooms will do for the neighbours, which are only stepped into.
        let rooms = std::array::from_fn(|depth| [game::FIRST_DUNGEON_GROUP + depth as u8, 1]);
        let (mut graph, Visit { map, layout, depth, variant, .. }) = (Graph::default(), visit);
        let draws = [Draw { layout, is_mirrored: false }; _];
        graph.number(explorer.arrive(Plan { rooms, variant, draws }, depth, map)?, false);
        let mut proof = Proof { layout: explorer.layout(), has_layouts: explorer.is_in_puzzle(), ..Proof::default() };
        let mut restarts: HashMap<(Vec<u8>, bool), usize> = HashMap::new();
        while let Some((position, has_prize, from)) = graph.unvisited.pop_if(|_| graph.sources.len() < MAX_POSITIONS) {
            graph.achieved.extend(has_prize.then_some((from, Aim::Finish)));
            // Select, a suspended voyage and a power cut all start the room over. The log leads back to the ship.
            let key = (position.saved().to_vec(), has_prize);
            if !restarts.contains_key(&key) {
                let restarted = explorer.try_out(&position, Move::Restart)?.remove(0).result;
                restarts.insert(key.clone(), graph.number(restarted, has_prize));
                graph.number(explorer.reenter(&position, depth, map, 1)?, has_prize);
            }
            graph.sources[restarts[&key]].push(from);

            for turn in explorer.turns(&position)? {
                proof.is_trade |= turn.is_trade;
                graph.achieved.extend(turn.is_prize.then_some((from, Aim::Finish)));
                let result = match turn.passage {
                    Passage::Stays => turn.result,
                    Passage::GoesOn => {
                        proof.next = Some(turn.result.map());
                        graph.achieved.push((from, Aim::Finish));
                        explorer.reenter(&turn.result, depth, map, 2)?
                    }
                    Passage::GoesBack | Passage::Embarks => {
                        graph.achieved.push((from, Aim::Leave));
                        if turn.is_prize {
                            continue;
                        }
                        explorer.reenter(&turn.result, depth, map, 1)?
                    }
                };
                let to = graph.number(result, has_prize || turn.is_prize);
                graph.sources[to].push(from);
            }
        }
        (proof.positions, proof.is_varied) = (graph.sources.len(), explorer.has_asked_variant());
        Ok((graph, proof))
    }
}
