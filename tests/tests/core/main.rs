//! The built library, through the libretro interface.

mod battery;
mod contract;
mod extras;
mod guests;
mod retroarch;
