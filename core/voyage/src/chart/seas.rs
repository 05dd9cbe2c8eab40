//! The seas of a chart: their waters, their borders and their names.

use nineisles_overlay::Font;
use rayon::prelude::*;

use super::{
    pen::Pen,
    sheet::{Ink, View},
};
use crate::{Point, WORLD_CELLS, gazetteer::Gazetteer};

/// Gives the deep water the ink of its sea, and dots each border that is known on both sides.
pub fn tint(pixels: &mut [u8], view: &View, gazetteer: &Gazetteer) {
    let ([cell_width, cell_height], mut inks) = (view.cell_pixels, [Ink::Deep; 256]);
    for sea in &gazetteer.seas {
        inks[usize::from(sea.number)] = Ink::of_sea(sea.kind);
    }
    pixels.par_chunks_mut(view.width()).take(view.height()).enumerate().for_each(|(y, row)| {
        let cell_y = view.origin.y + y / cell_height;
        for (cell_x, pixels) in (view.origin.x..).zip(row.chunks_mut(cell_width)) {
            let Some(sea) = gazetteer.sea_cells[cell_y][cell_x] else { continue };
            let borders = |x: usize, y: usize| gazetteer.sea_cells[y][x].is_some_and(|other| other != sea);
            if y % cell_height == 0 && borders(cell_x, cell_y.saturating_sub(1)) {
                pixels.iter_mut().step_by(3).for_each(dot);
            }
            if y % 3 == 0 && borders(cell_x.saturating_sub(1), cell_y) {
                dot(&mut pixels[0]);
            }
            let ink = inks[usize::from(sea)] as u8;
            pixels.iter_mut().for_each(|pixel| *pixel = if *pixel == Ink::Deep as u8 { ink } else { *pixel });
        }
    });
}

/// Borders are drawn only on water.
fn dot(pixel: &mut u8) {
    if *pixel <= Ink::Shallow as u8 {
        *pixel = Ink::SeaName as u8;
    }
}

/// Names each sea as near to the middle of what is known of it as there is room.
pub fn name(pen: &mut Pen, view: &View, gazetteer: &Gazetteer, zoom: i32) {
    let mut cells_of = vec![vec![]; 256];
    for cell in (0..WORLD_CELLS).flat_map(|y| (0..WORLD_CELLS).map(move |x| Point { x, y })) {
        if let Some(sea) = gazetteer.sea_cells[cell.y][cell.x] {
            cells_of[usize::from(sea)].push(cell);
        }
    }
    for sea in &gazetteer.seas {
        let cells = &mut cells_of[usize::from(sea.number)];
        let (x, y) = cells.iter().fold((0, 0), |(x, y), cell| (x + cell.x, y + cell.y));
        let middle = Point { x: x / cells.len(), y: y / cells.len() };
        cells.sort_by_key(|cell| cell.x.abs_diff(middle.x).pow(2) + cell.y.abs_diff(middle.y).pow(2));
        let size = [Font::Large.width(&sea.name) * zoom, Font::Large.height() * zoom];
        let mut corners = cells.iter().map(|&cell| view.centre(cell)).map(|[x, y]| [x - size[0] / 2, y - size[1] / 2]);
        if let Some(corner) = corners.find(|&corner| pen.is_free(corner, size, 1)) {
            pen.claim(corner, &sea.name, (Font::Large, zoom), Ink::SeaName);
        }
    }
}
