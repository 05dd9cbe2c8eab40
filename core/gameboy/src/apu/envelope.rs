//! The volume envelope, as a CGB-E has it.

const RISING: u8 = 1 << 3;
const PACE: u8 = 7;

/// A step takes three edges of the sequencer: one counts the wait out, the next arms the step, and the third takes it.
#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Envelope {
    pub volume: u8,
    wait: u8,
    is_armed: bool,
    /// It has tried to step past 0 or 15, and moves no more until the next trigger.
    is_spent: bool,
}

impl Envelope {
    pub fn new(register: u8) -> Self {
        Envelope { volume: register >> 4, wait: register & PACE, is_armed: false, is_spent: false }
    }

    pub fn count(&mut self) {
        self.wait = self.wait.wrapping_sub((!self.is_armed).into()) & PACE;
    }

    pub fn arm(&mut self, register: u8) {
        if self.wait == 0 {
            (self.wait, self.is_armed) = (register & PACE, register & PACE != 0);
        }
    }

    pub fn step(&mut self, register: u8) {
        if std::mem::take(&mut self.is_armed) {
            self.is_spent |= self.volume == if register & RISING != 0 { 15 } else { 0 };
            self.nudge(register);
        }
    }

    fn nudge(&mut self, register: u8) {
        if !self.is_spent {
            self.volume = (self.volume + if register & RISING != 0 { 1 } else { 15 }) % 16;
        }
    }

    /// A write to NRx2 during a note disturbs the counter. Drivers use that to change the volume without a restart.
    pub fn disturb(&mut self, old: u8, new: u8) {
        if self.is_armed {
            (self.wait, self.is_armed) = (new & PACE, new & PACE != 0);
        }
        let was_still = old & PACE == 0;
        match (old & RISING != 0, new & RISING != 0) {
            (false, true) => self.volume = (if was_still && !self.is_spent { 31 } else { 30 } - self.volume) % 16,
            (was_rising, is_rising) => {
                if was_rising != is_rising {
                    self.volume = (16 - self.volume) % 16;
                }
                if was_still && (new & PACE != 0 || is_rising) {
                    self.nudge(new);
                }
            }
        }
    }
}
