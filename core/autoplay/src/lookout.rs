//! Notes what each new cell shows: the coasts around it, ports, landmarks, and the signs of isles.

use nineisles_voyage::{
    CellKind, Point, WORLD_CELLS, constants as game,
    helm::Console,
    kinds::{Relic, SeaKind},
};

use crate::{Bot, pilot::cell_of};

impl<C: Console> Bot<'_, C> {
    /// Returns whether the ship is in a cell that had not been looked at since it came there.
    pub(crate) fn look_about(&mut self) -> bool {
        let here = cell_of(self.helm.ship());
        if self.last_cell == Some(here) {
            return false;
        }
        self.waters.sight_around(here);
        // The game takes a few frames to come into a cell, and the first may be under way.
        if self.helm.byte("wEntryFrames") != 0 || self.helm.bytes("wEnteredCell") != [here.x as u8, here.y as u8] {
            return false;
        }
        self.last_cell = Some(here);

        let record = self.helm.record();
        let has_spyglass = self.helm.voyage().relics.contains(&Relic::Spyglass);
        let is_foggy = self.helm.byte("wSeaKind") == SeaKind::Fog.code();
        self.waters.surveyor.set_voyage(&record);
        self.chart_around(here, if has_spyglass { 2 } else { usize::from(!is_foggy) });

        let [isle, heading] = ["wSignIsle", "wSignHeading"].map(|label| self.helm.byte(label));
        let reach = if has_spyglass { game::SPYGLASS_REACH_SQUARED } else { game::SIGN_REACH_SQUARED };
        for search in &mut self.searches {
            search.observe(here, (isle != 0).then_some((isle, heading.into())), reach);
        }
        true
    }

    fn chart_around(&mut self, here: Point, reach: usize) {
        let span = |middle: usize| middle.saturating_sub(reach)..(middle + reach + 1).min(WORLD_CELLS);
        for cell in span(here.y).flat_map(|y| span(here.x).map(move |x| Point { x, y })) {
            if !self.charted.insert(cell) {
                continue;
            }
            match self.waters.cell(cell).kind {
                CellKind::Port => self.ports.push(cell),
                CellKind::Sea => self.landmarks.extend(self.waters.surveyor.landmark(cell).map(|kind| (cell, kind))),
                _ => {}
            }
        }
    }
}
