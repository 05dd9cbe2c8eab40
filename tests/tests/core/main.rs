//! The built library, through the libretro interface.

mod contract;
mod retroarch;
