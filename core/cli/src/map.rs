//! `nineisles map`

use std::{
    io::{Write, stdout},
    path::PathBuf,
    sync::atomic::AtomicUsize,
    time::Duration,
};

use anyhow::{Result, bail, ensure};
use indicatif::{ProgressBar, ProgressFinish};
use nineisles_voyage::{
    Point, Seed, WORLD_CELLS,
    chart::{self, Commission, MAX_REGION_SIDE},
};

use crate::output::write_file;

/// Export a world as a picture or as JSON
#[derive(clap::Args)]
pub struct Map {
    /// Eight hex digits
    #[arg(long, value_name = "S")]
    seed: Seed,
    /// A .png or a .json file
    #[arg(long, value_name = "FILE")]
    out: PathBuf,
    /// How finely a picture is drawn
    #[arg(long, value_enum, ignore_case = true, default_value_t = Scale::Cell)]
    scale: Scale,
    /// Draw only these cells, in the game's own art. The home port is at 128,128
    #[arg(long, value_name = "X,Y,WIDTH,HEIGHT", value_parser = parse_region, conflicts_with = "scale")]
    region: Option<[Point; 2]>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Scale {
    /// Six pixels to a cell
    Cell,
    /// One pixel to a tile
    Tile,
}

fn parse_region(text: &str) -> Result<[Point; 2]> {
    let numbers: Result<Vec<usize>, _> = text.split(',').map(|number| number.trim().parse()).collect();
    let Ok(&[x, y, width, height]) = numbers.as_deref() else {
        bail!("a region is four whole numbers, such as 126,125,5,5")
    };
    for (start, length) in [(x, width), (y, height)] {
        ensure!((1..=MAX_REGION_SIDE).contains(&length), "a region's sides are from 1 to {MAX_REGION_SIDE} cells");
        ensure!(start <= WORLD_CELLS - length, "the world ends at cell {}", WORLD_CELLS - 1);
    }
    Ok([Point { x, y }, Point { x: width, y: height }])
}

impl Map {
    pub fn run(self) -> Result<()> {
        let (world, progress) = (Commission::of_whole_world(self.seed), AtomicUsize::new(0));
        let spinner =
            ProgressBar::new_spinner().with_message("Surveying the world").with_finish(ProgressFinish::AndClear);
        spinner.enable_steady_tick(Duration::from_millis(100));
        match self.out.extension().unwrap_or_default().to_ascii_lowercase().to_str() {
            Some("json") => {
                ensure!(self.region.is_none() && self.scale == Scale::Cell, "JSON holds the whole world at cell scale");
                write_file(&self.out, world.to_json(&progress).as_bytes())?;
            }
            Some("png") => {
                let chart = match (self.region, self.scale) {
                    (Some([origin, size]), _) => chart::in_game_art(self.seed, origin, size),
                    (None, Scale::Cell) => world.draw(chart::Scale::Cell, &progress),
                    (None, Scale::Tile) => world.draw(chart::Scale::Tile, &progress),
                };
                write_file(&self.out, &chart.to_png())?;
            }
            _ => bail!("{} must end in .png or .json", self.out.display()),
        }
        drop(spinner);
        Ok(writeln!(stdout(), "Wrote {}", self.out.display())?)
    }
}
