//! One thing that a mod puts into the cartridge.

use super::{add, draft::Draft, replace::replace};

#[derive(Clone, PartialEq)]
pub enum Piece {
    Replacement { label: String, source: String },
    Room { beside: String, source: String },
    Landmark { name: String, look: String, source: String },
    Rumour { subject: String, text: String },
}

impl Piece {
    /// A piece that is refused leaves the draft as it was.
    pub(super) fn put_into(&self, draft: &mut Draft) -> Result<(), String> {
        match self {
            Piece::Replacement { label, source } => replace(draft, label, source),
            Piece::Room { beside, source } => add::room(draft, beside, source),
            Piece::Landmark { name, look, source } => add::landmark(draft, name, look, source),
            Piece::Rumour { subject, text } => add::rumour(draft, subject, text),
        }
    }

    /// The cartridge with this piece alone.
    pub fn try_out(&self) -> Result<Vec<u8>, String> {
        let mut draft = Draft::new();
        self.put_into(&mut draft).map(|()| draft.rom)
    }

    /// The bytes of text that it holds.
    pub fn size(&self) -> usize {
        match self {
            Piece::Replacement { label: name, source }
            | Piece::Room { beside: name, source }
            | Piece::Rumour { subject: name, text: source } => name.len() + source.len(),
            Piece::Landmark { name, look, source } => name.len() + look.len() + source.len(),
        }
    }
}
