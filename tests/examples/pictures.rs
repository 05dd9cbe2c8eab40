//! Remakes the pictures of the documents, and the golden ones of the tests: `cargo run --example pictures`

use std::{
    fs::{self, File},
    sync::atomic::AtomicUsize,
};

use nineisles_gameboy::{Model, Picture, WIDTH};
use nineisles_tests::gallery::{Gallery, SEED, contact_sheet};
use nineisles_voyage::{
    Point,
    chart::{self, Scale},
};

/// The film keeps every third frame.
const FILM_STEP: usize = 3;

/// More than one frame makes an animated PNG.
fn write(path: &str, width: usize, frames: &[&[u32]], scale: usize) {
    let mut palette = frames.concat();
    palette.sort();
    palette.dedup();
    let rgb = |color: &u32| color.to_be_bytes().into_iter().skip(1);
    let size = [width, frames[0].len() / width].map(|side| (side * scale) as u32);
    let mut encoder = png::Encoder::new(File::create(path).unwrap(), size[0], size[1]);
    let is_indexed = palette.len() <= 256;
    encoder.set_color(if is_indexed { png::ColorType::Indexed } else { png::ColorType::Rgb });
    encoder.set_compression(png::Compression::High);
    encoder.set_filter(png::Filter::NoFilter);
    if is_indexed {
        encoder.set_palette(palette.iter().flat_map(rgb).collect::<Vec<_>>());
    }
    if frames.len() > 1 {
        encoder
            .set_animated(frames.len() as u32, 0)
            .and_then(|()| encoder.set_frame_delay(FILM_STEP as u16, 60))
            .unwrap();
    }
    let mut writer = encoder.write_header().unwrap();
    for frame in frames {
        let rows = frame.chunks(width).flat_map(|row| std::iter::repeat_n(row, scale));
        let pixels = rows.flatten().flat_map(|pixel| std::iter::repeat_n(pixel, scale));
        let index = |color| palette.binary_search(color).unwrap() as u8;
        writer
            .write_image_data(&if is_indexed {
                pixels.map(index).collect::<Vec<_>>()
            } else {
                pixels.flat_map(rgb).collect()
            })
            .unwrap();
    }
    println!("Wrote {path}");
}

fn main() {
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).unwrap();
    let (dmg, cgb) = rayon::join(|| Gallery::of(Model::Dmg), || Gallery::of(Model::Cgb));
    for (gallery, model) in [(&dmg, "dmg"), (&cgb, "cgb")] {
        let pictures: Vec<&Picture> = gallery.scenes.iter().map(|scene| &*scene.1).collect();
        let (width, pixels) = contact_sheet(&pictures, Gallery::COLUMNS, 0);
        write(&format!("tests/golden/{model}.png"), width, &[&pixels], 1);
    }
    let shown = [
        (&cgb, "title"),
        (&cgb, "chart"),
        (&cgb, "landmark"),
        (&cgb, "scene"),
        (&dmg, "guardian 7"),
        (&dmg, "relics"),
        (&cgb, "dialogue"),
        (&cgb, "port 2"),
    ];
    let (width, pixels) = contact_sheet(&shown.map(|(gallery, name)| gallery.scene(name)), 4, 2);
    write("docs/images/screens.png", width, &[&pixels], 2);
    write(
        "docs/images/duel.png",
        WIDTH,
        &cgb.film.iter().step_by(FILM_STEP).map(|frame| frame.pixels()).collect::<Vec<_>>(),
        2,
    );
    fs::write("docs/images/chart.png", cgb.chart.draw(Scale::Cell, &AtomicUsize::new(0)).to_png()).unwrap();
    let home = chart::in_game_art(SEED, Point { x: 125, y: 124 }, Point { x: 7, y: 6 });
    fs::write("docs/images/home.png", home.to_png()).unwrap();
}
