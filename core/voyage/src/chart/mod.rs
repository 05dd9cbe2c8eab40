//! A world as a sea chart, or as JSON.

mod commission;
mod export;
mod legend;
mod marks;
mod pen;
mod region;
mod seas;
mod sheet;
mod terrain;

pub use commission::Commission;
pub use region::{MAX_REGION_SIDE, in_game_art};
pub use sheet::{Chart, Scale};
