//! The HuC3's microcontroller, which keeps the time and takes commands a nibble at a time.

use super::clock::RealTimeClock;

const MINUTES_PER_DAY: u64 = 1440;
/// Three nibbles of minutes and three of days.
const TIME_NIBBLES: usize = 6;
const RUNNING_TIME_AT: usize = 0x10;

#[derive(Default, serde::Serialize, serde::Deserialize)]
pub struct Huc3 {
    pub command: u8,
    result: u8,
    address: u8,
    /// The part of its memory that games use.
    nibbles: [[u8; 32]; 3],
}

impl Huc3 {
    pub fn response(&self) -> u8 {
        0x80 | self.command & 0x70 | self.result & 0x0F
    }

    pub fn execute(&mut self, clock: &mut RealTimeClock) {
        let (nibbles, argument) = (self.nibbles.as_flattened_mut(), self.command & 0x0F);
        let minutes = clock.seconds() / 60;
        let time = (minutes % MINUTES_PER_DAY) | (minutes / MINUTES_PER_DAY) << 12;
        let time: [u8; TIME_NIBBLES] = std::array::from_fn(|index| (time >> (4 * index)) as u8 & 0x0F);
        nibbles[RUNNING_TIME_AT..][..TIME_NIBBLES].copy_from_slice(&time);
        match (self.command >> 4 & 7, argument) {
            (1, _) => {
                self.result = nibbles.get(usize::from(self.address)).copied().unwrap_or(0);
                self.address = self.address.wrapping_add(1);
            }
            (3, _) => {
                nibbles.get_mut(usize::from(self.address)).into_iter().for_each(|nibble| *nibble = argument);
                self.address = self.address.wrapping_add(1);
            }
            (4, _) => self.address = self.address & 0xF0 | argument,
            (5, _) => self.address = self.address & 0x0F | argument << 4,
            (6, 0) => nibbles[..TIME_NIBBLES].copy_from_slice(&time),
            (6, 1) => {
                let time = nibbles[..TIME_NIBBLES].iter().rfold(0, |time, &nibble| time << 4 | u64::from(nibble));
                clock.set_seconds(((time >> 12) * MINUTES_PER_DAY + (time & 0xFFF)) * 60);
            }
            (6, 2) => self.result = 1,
            _ => {}
        }
    }
}
