//! Places in the world.

/// A cell, a tile or a pixel, counted from the north-west.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, serde::Serialize)]
pub struct Point {
    pub x: usize,
    pub y: usize,
}
