//! Makes the picture or the JSON that a commission asks for.

use std::sync::atomic::AtomicUsize;

use serde_json::json;

use super::{
    commission::Commission,
    marks,
    sheet::{Chart, FOOTER_HEIGHT, INKS, Scale, View},
    terrain,
};
use crate::{Atlas, Point, Surveyor, WORLD_CELLS, gazetteer::Gazetteer};

impl Commission {
    fn gazetteer(&self, atlas: &Atlas) -> Gazetteer {
        Gazetteer::of(atlas, &self.rom, self.voyage.as_deref(), |cell| self.shows(cell))
    }

    /// `progress` counts up to [`Atlas::BANDS`].
    pub fn draw(&self, scale: Scale, progress: &AtomicUsize) -> Chart {
        let (atlas, tiles) = Atlas::survey_some(self.seed, scale == Scale::Tile, |cell| self.shows(cell), progress);
        let view = View::new(scale, self.fog.as_ref());
        // A whole world of tiles keeps its size, and gives its southern rim to the legend.
        let height = view.height() + if scale == Scale::Tile && self.fog.is_none() { 0 } else { FOOTER_HEIGHT };
        let mut chart = Chart { width: view.width(), pixels: vec![0; view.width() * height], palette: INKS.into() };
        terrain::paint(&mut chart.pixels, &view, &atlas, tiles.as_ref(), self.fog.as_ref());
        marks::annotate(&mut chart, &view, &atlas, &self.gazetteer(&atlas), self);
        chart
    }

    /// `docs/formats.md` has the keys.
    pub fn to_json(&self, progress: &AtomicUsize) -> String {
        let (atlas, _) = Atlas::survey_some(self.seed, false, |cell| self.shows(cell), progress);
        let mut surveyor = Surveyor::new(self.seed);
        let mut place = |at: Point| json!({ "x": at.x, "y": at.y, "name": surveyor.name(at) });
        let letter = |at: Point| if self.shows(at) { atlas.cell(at).kind.letter() } else { '?' };
        let row = |y| (0..WORLD_CELLS).map(|x| letter(Point { x, y })).collect::<String>();
        let Gazetteer { sea_cells, seas, ports, landmarks } = self.gazetteer(&atlas);
        let digits = |sea: &Option<u8>| sea.map_or("??".into(), |number| format!("{number:02X}"));
        let world = json!({
            "version": 1,
            "seed": self.seed.to_string(),
            "start": place(atlas.start),
            "isles": atlas.isles.iter().copied().filter(|&isle| self.shows(isle)).map(&mut place).collect::<Vec<_>>(),
            "ports": ports,
            "landmarks": landmarks,
            "seas": seas,
            "sea_cells": sea_cells.iter().map(|row| row.iter().map(digits).collect()).collect::<Vec<String>>(),
            "route": self.route.iter().map(|cell| [cell.x, cell.y]).collect::<Vec<_>>(),
            "cells": (0..WORLD_CELLS).map(row).collect::<Vec<_>>(),
        });
        format!("{world:#}\n")
    }
}
