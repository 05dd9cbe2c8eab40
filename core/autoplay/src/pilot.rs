//! Finds the way over the world's real tiles, which it asks the generator for as it needs them.
//!
//! A cell that has not been sighted is taken for open water.

use std::{cmp::Reverse, collections::BinaryHeap};

use nineisles_voyage::{
    CELL_COLUMNS, CELL_ROWS, Cell, CellKind, Point, Seed, Surveyor, TileMap, WORLD_CELLS,
    compass::{ahead, bearing},
    kinds::SeaKind,
};

/// The costs of a step between two vertices: straight, slanting, where there is little room, and near a peril.
const STRAIGHT: u32 = 10;
const SLANTING: u32 = 14;
const CRAMPED: u32 = 40;
const PERILOUS: u32 = 100;
/// A ship has room where no tile this near is solid.
const SEA_ROOM: usize = 3;
/// A search gives up after this many vertices, which is some four thousand cells.
const MAX_VERTICES: usize = 1_500_000;

/// How far along a way it looks for a coast that has just come into sight, in vertices.
const SOUNDING_STEPS: usize = 60;
const CELL_VERTICES: usize = CELL_COLUMNS * CELL_ROWS;

/// A bit for each tile, row by row.
struct Tiles {
    solid: [u32; CELL_ROWS],
    harmful: [u32; CELL_ROWS],
}

pub struct Waters {
    pub(crate) surveyor: Surveyor,
    is_solid: [bool; 256],
    is_harmful: [bool; 256],
    cells: Vec<Option<Cell>>,
    tiles: Vec<Option<Box<Tiles>>>,
    is_sighted: Vec<bool>,
    has_new_coast: bool,
    /// The home port, and then the Nine Isles.
    pub plots: Vec<Point>,
}

pub fn cell_of(pixel: Point) -> Point {
    Point { x: pixel.x / 8 / CELL_COLUMNS, y: pixel.y / 8 / CELL_ROWS }
}

pub fn vertex_near(pixel: Point) -> Point {
    Point { x: (pixel.x + 4) / 8, y: (pixel.y + 4) / 8 }
}

impl Waters {
    pub fn new(seed: Seed) -> Self {
        let (mut surveyor, count) = (Surveyor::new(seed), WORLD_CELLS * WORLD_CELLS);
        let (plots, is_solid) = (surveyor.plots(), TileMap::solid_tiles());
        let is_harmful = TileMap::patch_tiles()
            .map(|patch| patch.is_some_and(|sea| !matches!(sea, SeaKind::Doldrums | SeaKind::Fog)));
        let (cells, tiles) = (vec![None; count], std::iter::repeat_with(|| None).take(count).collect());
        Waters {
            surveyor,
            is_solid,
            is_harmful,
            cells,
            tiles,
            is_sighted: vec![true; count],
            has_new_coast: false,
            plots,
        }
    }

    pub(crate) fn forget(&mut self) {
        self.is_sighted.fill(false);
    }

    /// The screen shows parts of the cells around the ship's, and the chart their coasts.
    pub(crate) fn sight_around(&mut self, here: Point) {
        let span = |middle: usize| middle.saturating_sub(1)..(middle + 2).min(WORLD_CELLS);
        for (x, y) in span(here.y).flat_map(|y| span(here.x).map(move |x| (x, y))) {
            self.has_new_coast |= !std::mem::replace(&mut self.is_sighted[y * WORLD_CELLS + x], true);
        }
    }

    pub(crate) fn take_new_coast(&mut self) -> bool {
        std::mem::take(&mut self.has_new_coast)
    }

    pub fn cell(&mut self, at: Point) -> Cell {
        *self.cells[at.y * WORLD_CELLS + at.x].get_or_insert_with(|| self.surveyor.describe(at))
    }

    /// The vertex to sail for in a cell that is marked: its berth, the water before its landmark, or else its south-east
    /// corner, which is open water beside an islet.
    pub fn approach(&mut self, at: Point) -> Point {
        let elsewhere = if self.cell(at).kind == CellKind::Sea {
            [CELL_COLUMNS / 2, CELL_ROWS * 2 / 3]
        } else {
            [CELL_COLUMNS - 1, CELL_ROWS - 1]
        };
        let [x, y] = self.cell(at).berth.map_or(elsewhere, |berth| berth.map(usize::from));
        Point { x: at.x * CELL_COLUMNS + x, y: at.y * CELL_ROWS + y }
    }

    /// The vertex to sail for in a cell that may hold an isle's pier, all of which face south, unless it is known to be dry.
    pub(crate) fn approach_blind(&mut self, at: Point) -> Option<Point> {
        let vertex = Point { x: at.x * CELL_COLUMNS + CELL_COLUMNS / 2, y: (at.y + 1) * CELL_ROWS - 2 };
        self.is_clear(vertex, 1).then_some(vertex)
    }

    fn tiles(&mut self, cell_x: usize, y: usize) -> Option<&Tiles> {
        let at = Point { x: cell_x.min(WORLD_CELLS - 1), y: (y / CELL_ROWS).min(WORLD_CELLS - 1) };
        self.is_sighted[at.y * WORLD_CELLS + at.x].then_some(())?;
        Some(self.tiles[at.y * WORLD_CELLS + at.x].get_or_insert_with(|| {
            let tiles = self.surveyor.dress(at).1;
            let rows = |is_marked: &[bool; 256]| {
                let bit = |bits: u32, &tile: &u8| bits << 1 | u32::from(is_marked[usize::from(tile)]);
                std::array::from_fn(|y| tiles[y * CELL_COLUMNS..][..CELL_COLUMNS].iter().rfold(0, bit))
            };
            Box::new(Tiles { solid: rows(&self.is_solid), harmful: rows(&self.is_harmful) })
        }))
    }

    fn row(&mut self, cell_x: usize, y: usize) -> u32 {
        self.tiles(cell_x, y).map_or(0, |tiles| tiles.solid[y % CELL_ROWS])
    }

    /// Whether a ship at this pixel would be in a patch that does harm.
    pub fn is_harmful(&mut self, pixel: Point) -> bool {
        let (x, y) = (pixel.x / 8, pixel.y / 8);
        self.tiles(x / CELL_COLUMNS, y).is_some_and(|tiles| tiles.harmful[y % CELL_ROWS] >> (x % CELL_COLUMNS) & 1 != 0)
    }

    /// Whether no tile within `reach` of a vertex is solid. A reach of 1 is what a ship needs.
    pub fn is_clear(&mut self, vertex: Point, reach: usize) -> bool {
        let (left, top) = (vertex.x.saturating_sub(reach), vertex.y.saturating_sub(reach));
        let (cell, mask) = (left / CELL_COLUMNS, ((1u64 << (2 * reach)) - 1) << (left % CELL_COLUMNS));
        (top..top + 2 * reach).all(|y| {
            let next = if mask >> CELL_COLUMNS == 0 { 0 } else { self.row(cell + 1, y) };
            (u64::from(self.row(cell, y)) | u64::from(next) << CELL_COLUMNS) & mask == 0
        })
    }

    /// Whether a ship could sail straight from one pixel to another.
    pub fn is_open(&mut self, from: Point, to: Point) -> bool {
        let steps = from.x.abs_diff(to.x).max(from.y.abs_diff(to.y)) / 8 + 1;
        let between = |from: usize, to: usize, step: usize| (from * (steps - step) + to * step) / steps;
        let point = |step| Point { x: between(from.x, to.x, step), y: between(from.y, to.y, step) };
        (1..=steps).all(|step| self.is_clear(vertex_near(point(step)), 1))
    }

    fn step_cost(&mut self, vertex: Point) -> [Option<u32>; 2] {
        let cell = cell_of(Point { x: vertex.x * 8, y: vertex.y * 8 });
        let is_sighted = self.is_sighted.get(cell.y * WORLD_CELLS + cell.x) == Some(&true);
        if is_sighted && matches!(self.cell(cell).kind, CellKind::Maelstrom | CellKind::Lair) {
            [Some(PERILOUS), None]
        } else if self.is_clear(vertex, SEA_ROOM) {
            [Some(STRAIGHT), Some(SLANTING)]
        } else {
            [Some(CRAMPED), None]
        }
    }
}

/// The likely cost of the whole way by a vertex, the cost so far, and its x and y.
type Candidate = Reverse<(u32, Reverse<u32>, u16, u16)>;

/// The cost of the way to a goal from each vertex, worked out from the goal toward the ship and only as far as needed.
pub struct Way {
    pub goal: Point,
    toward: Point,
    /// For each cell that has been touched: one more than each vertex's cost, or 0 where it is not known.
    costs: Vec<Option<Box<[u32; CELL_VERTICES]>>>,
    frontier: BinaryHeap<Candidate>,
    settled: usize,
}

impl Way {
    /// Both are vertices of the tiles.
    pub fn new(start: Point, goal: Point) -> Self {
        let frontier = BinaryHeap::from([Reverse((0, Reverse(0), goal.x as u16, goal.y as u16))]);
        Way { goal, toward: start, costs: vec![None; WORLD_CELLS * WORLD_CELLS], frontier, settled: 0 }
    }

    fn cost(&self, at: Point) -> Option<u32> {
        let (cell, vertex) = Self::place_of(at);
        self.costs.get(cell)?.as_ref()?[vertex].checked_sub(1)
    }

    fn place_of(at: Point) -> (usize, usize) {
        (at.y / CELL_ROWS * WORLD_CELLS + at.x / CELL_COLUMNS, at.y % CELL_ROWS * CELL_COLUMNS + at.x % CELL_COLUMNS)
    }

    /// Whether the next stretch from the pixel `ship` is still clear of every coast that is known.
    pub fn is_sound(&mut self, waters: &mut Waters, ship: Point) -> bool {
        let Some(mut at) = Self::vertex_of(waters, ship).filter(|&at| self.cost(at).is_some()) else { return false };
        (0..SOUNDING_STEPS).all(|_| {
            let around = (0..8).map(|heading| ahead(at, heading, 1));
            at = around.chain([at]).min_by_key(|&next| self.cost(next).unwrap_or(u32::MAX)).unwrap_or(at);
            at == self.goal || waters.step_cost(at)[1].is_some()
        })
    }

    /// It is a little high, which trades a slightly longer way for a much smaller search.
    fn estimate(&self, at: Point) -> u32 {
        let (x, y) = (at.x.abs_diff(self.toward.x) as u32, at.y.abs_diff(self.toward.y) as u32);
        (STRAIGHT * x.max(y) + (SLANTING - STRAIGHT) * x.min(y)) * 9 / 8
    }

    /// Searches on until the way from `target` is known.
    fn reach(&mut self, waters: &mut Waters, target: Point) -> Option<u32> {
        if self.cost(target).is_none() {
            self.toward = target;
            let entries = std::mem::take(&mut self.frontier).into_iter().filter_map(|Reverse((_, cost, x, y))| {
                let at = Point { x: x.into(), y: y.into() };
                self.cost(at).is_none().then(|| Reverse((cost.0 + self.estimate(at), cost, x, y)))
            });
            self.frontier = entries.collect();
        }
        while self.cost(target).is_none() && self.settled < MAX_VERTICES {
            let Reverse((_, Reverse(cost), x, y)) = self.frontier.pop()?;
            let at = Point { x: x.into(), y: y.into() };
            if self.cost(at).is_some() {
                continue;
            }
            let (cell, vertex) = Self::place_of(at);
            self.costs.get_mut(cell)?.get_or_insert_with(|| Box::new([0; CELL_VERTICES]))[vertex] = cost + 1;
            self.settled += 1;
            let step_cost = waters.step_cost(at);
            for (heading, step) in (0..8).filter_map(|heading| Some((heading, step_cost[heading % 2]?))) {
                let next = ahead(at, heading, 1);
                if self.cost(next).is_none() && waters.is_clear(next, 1) {
                    let entry = (cost + step + self.estimate(next), Reverse(cost + step), next.x as u16, next.y as u16);
                    self.frontier.push(Reverse(entry));
                }
            }
        }
        self.cost(target)
    }

    /// The vertex of clear water that a ship at this pixel is at, or else the nearest.
    fn vertex_of(waters: &mut Waters, ship: Point) -> Option<Point> {
        let nearest = vertex_near(ship);
        let around = [0, 2, 4, 6, 1, 3, 5, 7].map(|heading| ahead(nearest, heading, 1));
        [nearest].into_iter().chain(around).find(|&vertex| waters.is_clear(vertex, 1))
    }

    /// The heading for a ship at the pixel `ship`, if there is a way from there.
    pub fn heading(&mut self, waters: &mut Waters, ship: Point) -> Option<usize> {
        let mut at = Self::vertex_of(waters, ship)?;
        self.reach(waters, at)?;
        let is_roomy = waters.is_clear(at, SEA_ROOM);
        for _ in 0..if is_roomy { 5 } else { 2 } {
            let mut is_passable = |heading: &usize| {
                heading.is_multiple_of(2) || [7, 1].iter().all(|side| waters.is_clear(ahead(at, heading + side, 1), 1))
            };
            let around = (0..8).filter(&mut is_passable).map(|heading| ahead(at, heading, 1));
            at = around.chain([at]).min_by_key(|&next| self.cost(next).unwrap_or(u32::MAX))?;
        }
        Some(bearing(ship, Point { x: at.x * 8, y: at.y * 8 }))
    }
}
