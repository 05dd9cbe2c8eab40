//! What goes wrong with the computer.

use crate::world::World;

const YEAR: i64 = 365 * 86_400;

impl World {
    /// A disk that fills has room for a few more files, so a change can fail half way.
    pub fn fill_or_free_disk(&mut self) -> bool {
        let (room, mut computer) = (self.dice.below(3), self.shell.computer());
        computer.room = computer.room.xor(Some(room));
        true
    }

    /// The system's clock goes back a year, as on a handheld whose battery ran flat, or is put right.
    pub fn jump_clock(&mut self) -> bool {
        let mut computer = self.shell.computer();
        computer.clock_error = -YEAR - computer.clock_error;
        drop(computer);
        for _ in 0..self.sittings.len() {
            self.hold("", 1);
            self.switch_window();
        }
        true
    }
}
