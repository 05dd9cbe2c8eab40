//! The keys that work a menu.

bitflags::bitflags! {
    #[derive(Clone, Copy, PartialEq)]
    pub struct Keys: u16 {
        const CHOOSE = 1 << 0;
        const BACK = 1 << 1;
        const SELECT = 1 << 2;
        const START = 1 << 3;
        const RIGHT = 1 << 4;
        const LEFT = 1 << 5;
        const UP = 1 << 6;
        const DOWN = 1 << 7;
        const PAGE_UP = 1 << 8;
        const PAGE_DOWN = 1 << 9;
    }
}

/// The keys in one frame.
#[derive(Clone, Copy)]
pub struct Keypad {
    /// The keys that have just gone down.
    pub pressed: Keys,
    /// The keys that have just gone down, and now and then those that are held.
    pub repeated: Keys,
}

impl Keypad {
    /// Moves `at` by one for either key, round and round `count` places.
    pub(crate) fn step(self, back: Keys, forward: Keys, at: u8, count: usize) -> u8 {
        let change = usize::from(self.repeated.contains(forward)) + count - usize::from(self.repeated.contains(back));
        ((usize::from(at) + change) % count) as u8
    }

    /// 1 for right, -1 for left, and otherwise 0.
    pub fn sideways(self) -> i32 {
        i32::from(self.repeated.contains(Keys::RIGHT)) - i32::from(self.repeated.contains(Keys::LEFT))
    }
}
