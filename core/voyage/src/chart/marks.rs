//! What is drawn over the terrain: the graticule, the seas, the route, symbols, names and the compass rose.

use nineisles_overlay::Font;

use super::{
    commission::Commission,
    legend,
    pen::{Pen, ROSE_RADIUS, Symbol},
    seas,
    sheet::{Chart, FOOTER_HEIGHT, Ink, View},
};
use crate::{Atlas, CellKind, Point, Surveyor, WORLD_CELLS, gazetteer::Gazetteer};

/// In cells. A long route has been thinned.
const LONGEST_STEP: f64 = 8.0;
const GRATICULE_CELLS: usize = 16;
/// A chart is crowded if its cells are narrower than this. Then the names of places keep this far from any other.
const CROWDED_CELL: i32 = 12;
const CROWDED_GAP: i32 = 18;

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

pub fn annotate(chart: &mut Chart, view: &View, atlas: &Atlas, gazetteer: &Gazetteer, commission: &Commission) {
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
    seas::tint(&mut pen.chart.pixels, view, gazetteer);

    let (route, route_name) = match (&commission.route[..], &commission.fog) {
        ([], None) => (tour(atlas), Some("The nine in turn")),
        (route, _) => (route.to_vec(), (route.len() > 1).then_some("Your route")),
    };
    let kinds =
        [(CellKind::Reef, Symbol::Reef), (CellKind::Lair, Symbol::Lair), (CellKind::Maelstrom, Symbol::Maelstrom)];
    for (kind, symbol) in kinds {
        atlas.places(kind).for_each(|cell| pen.symbol(view.centre(cell), symbol, size));
    }
    let is_crowded = cell_pixels[0] < CROWDED_CELL;
    let ports = gazetteer.ports.iter().filter(|port| port.cell != atlas.start);
    let ports = ports.map(|port| (port.cell, Symbol::Port(port.kind), port.name.clone()));
    let landmarks = gazetteer.landmarks.iter().map(|it| (it.cell, Symbol::Landmark, it.name.clone()));
    let mut places: Vec<_> = ports.chain(landmarks).collect();
    places.sort_by_key(|&(cell, symbol, _)| (symbol == Symbol::Landmark, distance(atlas.start, cell)));
    for &(cell, symbol, _) in &places {
        let [x, y] = view.centre(cell);
        pen.symbol([x, y], symbol, size);
        if !is_crowded {
            pen.taken.push([[x - size + 1, y - size + 1], [x + size - 1, y + size - 1]]);
        }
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
    let landings: Vec<_> = isles.chain([(atlas.start, Symbol::Home)]).collect();
    for &(cell, symbol) in &landings {
        let [x, y] = view.centre(cell);
        pen.symbol([x, y], symbol, size);
        pen.taken.push([[x - 9, y - 9], [x + 9, y + 9]]);
    }
    for (cell, _) in landings {
        pen.label(view.centre(cell), &surveyor.name(cell), (Font::Large, 2), Ink::Black, 0);
    }
    seas::name(&mut pen, view, gazetteer, if is_crowded { 1 } else { 2 });
    for (cell, symbol, name) in places {
        let (font, ink) =
            if symbol == Symbol::Landmark { (Font::Small, Ink::Violet) } else { (Font::Large, Ink::Black) };
        pen.label(view.centre(cell), &name, (font, 1), ink, if is_crowded { CROWDED_GAP } else { 1 });
    }

    pen.border(bottom, cell_pixels);
    legend::draw(&mut pen, bottom, commission, route_name);
}
