//! Small things that every part of the runtime uses.

use std::{cell::RefCell, rc::Rc};

/// A part of the game that Lua functions borrow for the length of a call. No Lua may run while it is borrowed.
pub type Shared<T> = Rc<RefCell<T>>;

pub fn shared<T>(part: T) -> Shared<T> {
    Rc::new(RefCell::new(part))
}

/// As much of `text` as fits in `size` bytes.
pub fn clipped(text: &str, size: usize) -> &str {
    &text[..text.floor_char_boundary(size)]
}
