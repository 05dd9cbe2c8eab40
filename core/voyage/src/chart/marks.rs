//! What is drawn over the terrain: the graticule, the route, symbols, names, the compass rose and the legend.

use nineisles_overlay::Font;

use super::{
    commission::Commission,
    sheet::{Chart, FOOTER_HEIGHT, Ink, View},
};
use crate::{Atlas, CellKind, Point, Surveyor, WORLD_CELLS, seed_icons::trace_seed_icons};

/// In cells. A long route has been thinned.
const LONGEST_STEP: f64 = 8.0;
const GRATICULE_CELLS: usize = 16;
/// On a crowded chart, port names keep this far apart.
const CROWDED_GAP: i32 = 48;
const ROSE_RADIUS: i32 = 56;

type Pixel = [i32; 2];

#[derive(Clone, Copy, PartialEq)]
enum Symbol {
    Home,
    Isle,
    Port,
    Reef,
    Lair,
    Maelstrom,
}

const LEGEND: [(Symbol, &str); 6] = [
    (Symbol::Home, "Home"),
    (Symbol::Isle, "One of the Nine"),
    (Symbol::Port, "Port"),
    (Symbol::Reef, "Reef"),
    (Symbol::Lair, "Lair"),
    (Symbol::Maelstrom, "Maelstrom"),
];

struct Pen<'a> {
    chart: &'a mut Chart,
    /// The corners of what no name may cover.
    taken: Vec<[Pixel; 2]>,
}

impl Pen<'_> {
    fn size(&self) -> Pixel {
        [self.chart.width as i32, (self.chart.pixels.len() / self.chart.width) as i32]
    }

    fn pixel(&mut self, [x, y]: Pixel) -> Option<&mut u8> {
        let x = usize::try_from(x).ok().filter(|&x| x < self.chart.width)?;
        self.chart.pixels.get_mut(usize::try_from(y).ok()? * self.chart.width + x)
    }

    fn fill(&mut self, [left, top]: Pixel, [width, height]: Pixel, ink: Ink) {
        for at in (top..top + height).flat_map(|y| (left..left + width).map(move |x| [x, y])) {
            self.pixel(at).into_iter().for_each(|pixel| *pixel = ink as u8);
        }
    }

    /// Asks `shape` for the ink of each pixel within `radius`.
    fn stamp(&mut self, [x, y]: Pixel, radius: i32, shape: impl Fn(i32, i32) -> Option<Ink>) {
        for (across, down) in (-radius..=radius).flat_map(|down| (-radius..=radius).map(move |across| (across, down))) {
            shape(across, down).into_iter().for_each(|ink| self.fill([x + across, y + down], [1, 1], ink));
        }
    }

    /// Only the open water and the blank parchment are ruled.
    fn rule(&mut self, from: Pixel, to: Pixel) {
        for at in nineisles_overlay::line(from, to) {
            match self.pixel(at) {
                Some(pixel) if *pixel == Ink::Deep as u8 => *pixel = Ink::Grid as u8,
                Some(pixel) if *pixel == Ink::Blank as u8 => *pixel = Ink::BlankGrid as u8,
                _ => {}
            }
        }
    }

    fn dashes(&mut self, points: &[Pixel]) {
        let pixels = points.windows(2).flat_map(|leg| nineisles_overlay::line(leg[0], leg[1]).skip(1));
        pixels.enumerate().filter(|(step, _)| step % 10 < 6).for_each(|(_, at)| self.fill(at, [2, 2], Ink::Red));
    }

    fn write(&mut self, [left, top]: Pixel, text: &str, font: Font, zoom: i32, ink: Ink) {
        font.trace(text, |x, y| self.fill([left + x * zoom - 1, top + y * zoom - 1], [zoom + 2; 2], Ink::Paper));
        font.trace(text, |x, y| self.fill([left + x * zoom, top + y * zoom], [zoom; 2], ink));
    }

    /// Writes a name on the first free side of a symbol, if one is.
    fn label(&mut self, [x, y]: Pixel, text: &str, (font, zoom): (Font, i32), gap: i32) {
        let (width, height, near) = (font.width(text) * zoom, font.height() * zoom, 4 + 4 * zoom);
        let sides = [
            [x + near, y - height / 2],
            [x - near - width, y - height / 2],
            [x - width / 2, y + near],
            [x - width / 2, y - near - height],
        ];
        let is_free = |&[left, top]: &Pixel| {
            let overlaps = |[from, to]: &[Pixel; 2]| {
                left - gap < to[0] && from[0] < left + width + gap && top - gap < to[1] && from[1] < top + height + gap
            };
            left > 8 && top > 8 && left + width < self.size()[0] - 8 && !self.taken.iter().any(overlaps)
        };
        if let Some(at) = sides.into_iter().find(is_free).or((zoom > 1).then_some(sides[0])) {
            self.write(at, text, font, zoom, Ink::Black);
            self.taken.push([at, [at[0] + width, at[1] + height]]);
        }
    }

    /// `size` is about half a cell.
    fn symbol(&mut self, at: Pixel, symbol: Symbol, size: i32) {
        let radius = if matches!(symbol, Symbol::Home | Symbol::Isle) { 9 } else { size };
        self.stamp(at, radius, |x, y| {
            let (round, square, diamond) = (f64::from(x).hypot(y.into()), x.abs().max(y.abs()), x.abs() + y.abs());
            let swirl = (f64::from(y).atan2(x.into()) / std::f64::consts::TAU * 3.0 - round).rem_euclid(3.0);
            match symbol {
                Symbol::Home if round < 3.5 || (6.0..8.0).contains(&round) => Some(Ink::Red),
                Symbol::Home if round < 9.2 => Some(if round < 6.0 { Ink::Paper } else { Ink::Black }),
                Symbol::Isle if diamond <= 9 => Some(if (3..=7).contains(&diamond) { Ink::Gold } else { Ink::Black }),
                Symbol::Port if round < f64::from(size) - 1.5 => Some(Ink::Red),
                Symbol::Port if round < f64::from(size) - 0.5 => Some(Ink::Black),
                Symbol::Reef if (x == 0 || y == 0) && square <= size / 2 => Some(Ink::Rock),
                Symbol::Lair if square < size && (y - ((x + 4 * size) % 4 - 2).abs() * size / 3).abs() <= size / 5 => {
                    Some(Ink::Black)
                }
                Symbol::Maelstrom if round < f64::from(size) && swirl < 1.2 => Some(Ink::Black),
                _ => None,
            }
        });
    }

    fn rose(&mut self, at @ [x, y]: Pixel) {
        self.stamp(at, ROSE_RADIUS, |x, y| {
            let point = |along: i32, aside: i32, length: i32| along > 0 && aside.abs() * 5 < length - along;
            let turns = |x: i32, y: i32| [(x, y), (y, -x), (-x, -y), (-y, x)];
            let long = turns(x, y).into_iter().find(|&(along, aside)| point(along, aside, ROSE_RADIUS));
            let short = turns(x + y, y - x).into_iter().find(|&(along, aside)| point(along, aside, ROSE_RADIUS));
            let ring = (x * x + y * y).isqrt() - ROSE_RADIUS / 2;
            match (long, short) {
                (Some((_, aside)), _) => Some(if aside > 0 {
                    Ink::Black
                } else if y < -x.abs() {
                    Ink::Red
                } else {
                    Ink::Paper
                }),
                (_, Some((_, aside))) => Some(if aside > 0 { Ink::Rock } else { Ink::Gold }),
                _ => (0..5).contains(&ring).then_some(if ring % 4 == 0 { Ink::Black } else { Ink::Paper }),
            }
        });
        self.write([x - 6, y - ROSE_RADIUS - 16], "N", Font::Large, 2, Ink::Black);
        self.taken.push([[x - ROSE_RADIUS, y - ROSE_RADIUS - 16], [x + ROSE_RADIUS, y + ROSE_RADIUS]]);
    }

    fn border(&mut self, height: i32, [cell_width, cell_height]: Pixel) {
        let width = self.size()[0];
        for (inset, ink) in
            (0..).zip([Ink::Black, Ink::Black, Ink::Paper, Ink::Paper, Ink::Paper, Ink::Paper, Ink::Black])
        {
            [inset, height - 1 - inset].into_iter().for_each(|y| self.fill([inset, y], [width - 2 * inset, 1], ink));
            [inset, width - 1 - inset].into_iter().for_each(|x| self.fill([x, inset], [1, height - 2 * inset], ink));
        }
        // Each bar is four leagues.
        for x in (0..width).step_by(8 * cell_width as usize) {
            [2, height - 6].into_iter().for_each(|y| self.fill([x, y], [4 * cell_width, 4], Ink::Rock));
        }
        for y in (0..height - 4 * cell_height).step_by(8 * cell_height as usize) {
            [2, width - 6].into_iter().for_each(|x| self.fill([x, y], [4, 4 * cell_height], Ink::Rock));
        }
    }

    fn footer(&mut self, top: i32, commission: &Commission, route_name: Option<&str>) {
        self.fill([0, top], [self.size()[0], FOOTER_HEIGHT as i32], Ink::Paper);
        self.write([20, top + 14], "The Nine Isles", Font::Large, 4, Ink::Black);
        self.write([20, top + 54], &format!("Ocean {}", commission.seed), Font::Large, 2, Ink::Red);
        trace_seed_icons(commission.seed, |x, y, shade| {
            self.fill(
                [260 + 2 * x, top + 53 + 2 * y],
                [2, 2],
                [Ink::Paper, Ink::Blank, Ink::Mountain, Ink::Black][usize::from(shade)],
            );
        });
        let place = |index: i32| [460 + index / 2 * 250, top + 26 + index % 2 * 32];
        for ([x, y], (symbol, name)) in (0..).map(place).zip(LEGEND) {
            self.symbol([x, y], symbol, 8);
            self.write([x + 20, y - 7], name, Font::Large, 2, Ink::Black);
        }
        let [[x, y], [_, below]] = [place(6), place(7)];
        self.fill([x - 14, below - 2], [24, 4], Ink::Rock);
        self.write([x + 20, below - 7], "Bar: 4 leagues", Font::Large, 2, Ink::Black);
        if let Some(name) = route_name {
            self.dashes(&[[x - 15, y], [x + 11, y]]);
            self.write([x + 20, y - 7], name, Font::Large, 2, Ink::Black);
        }
    }
}

fn distance(from: Point, to: Point) -> usize {
    from.x.abs_diff(to.x).pow(2) + from.y.abs_diff(to.y).pow(2)
}

/// From home through each ring of isles, the nearest first, and home again.
fn tour(atlas: &Atlas) -> Vec<Point> {
    let mut tour = vec![atlas.start];
    for mut ring in atlas.isles.chunks(3).map(<[Point]>::to_vec) {
        while let Some(nearest) = (0..ring.len()).min_by_key(|&isle| distance(tour[tour.len() - 1], ring[isle])) {
            tour.push(ring.remove(nearest));
        }
    }
    [tour, vec![atlas.start]].concat()
}

pub fn annotate(chart: &mut Chart, view: &View, atlas: &Atlas, commission: &Commission) {
    let mut pen = Pen { chart, taken: vec![] };
    let ([width, height], cell_pixels) = (pen.size(), view.cell_pixels.map(|pixels| pixels as i32));
    let (bottom, size) = (height - FOOTER_HEIGHT as i32, (cell_pixels[1] / 2).min(7));
    pen.taken.push([[0, bottom - 8], [width, height]]);
    for line in (0..WORLD_CELLS).step_by(GRATICULE_CELLS) {
        let [x, y] = view.centre(Point { x: line, y: line });
        pen.rule([x, 0], [x, bottom]);
        pen.rule([0, y], [width, y]);
    }
    let rose = [width - 2 * ROSE_RADIUS, 2 * ROSE_RADIUS];
    for point in 0..32 {
        let (sine, cosine) = (f64::from(point) * std::f64::consts::TAU / 32.0).sin_cos();
        let far = f64::from(width + height);
        pen.rule(rose, [rose[0] + (far * sine) as i32, rose[1] + (far * cosine) as i32]);
    }

    let (route, route_name) = match (&commission.route[..], &commission.fog) {
        ([], None) => (tour(atlas), Some("The nine in turn")),
        (route, _) => (route.to_vec(), (route.len() > 1).then_some("Your route")),
    };
    let kinds = [
        (CellKind::Reef, Symbol::Reef),
        (CellKind::Lair, Symbol::Lair),
        (CellKind::Maelstrom, Symbol::Maelstrom),
        (CellKind::Port, Symbol::Port),
    ];
    for (kind, symbol) in kinds {
        atlas.places(kind).for_each(|cell| pen.symbol(view.centre(cell), symbol, size));
    }
    // After a sinking the ship is back in port, without having sailed there.
    for leg in
        route.chunk_by(|from, to| commission.route.is_empty() || crate::compass::distance(*from, *to) < LONGEST_STEP)
    {
        pen.dashes(&leg.iter().map(|&cell| view.centre(cell)).collect::<Vec<_>>());
    }
    pen.rose(rose);

    let mut surveyor = Surveyor::new(commission.seed);
    let isles = atlas.isles.iter().filter(|&&isle| commission.shows(isle)).map(|&isle| (isle, Symbol::Isle));
    let landmarks: Vec<_> = isles.chain([(atlas.start, Symbol::Home)]).collect();
    for &(cell, symbol) in &landmarks {
        let [x, y] = view.centre(cell);
        pen.symbol([x, y], symbol, size);
        pen.taken.push([[x - 9, y - 9], [x + 9, y + 9]]);
    }
    landmarks.iter().for_each(|&(cell, _)| pen.label(view.centre(cell), &surveyor.name(cell), (Font::Large, 2), 0));
    let mut ports: Vec<Point> = atlas.places(CellKind::Port).filter(|&port| port != atlas.start).collect();
    ports.sort_by_key(|&port| distance(atlas.start, port));
    let gap = if cell_pixels[0] < 12 { CROWDED_GAP } else { 1 };
    ports.into_iter().for_each(|port| pen.label(view.centre(port), &surveyor.name(port), (Font::Large, 1), gap));

    pen.border(bottom, cell_pixels);
    pen.footer(bottom, commission, route_name);
}
