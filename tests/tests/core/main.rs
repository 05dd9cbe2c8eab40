//! The built library, through the libretro interface.

mod clock;
mod contract;
mod extras;
mod retroarch;
