//! What mods put into the cartridge: rooms and scripts in place of its own, and rooms, landmarks and rumours beside them.

mod add;
mod draft;
mod installed;
mod piece;
mod replace;
mod wording;

pub use installed::Installed;
pub use piece::Piece;
