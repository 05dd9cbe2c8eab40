//! The clock in files: the record that many emulators put after a save, and the `.rtc` files of libretro cores.

use super::clock::{FLAGS, REGISTER_BITS, RealTimeClock};

/// Five running and five latched registers, each in 32 bits, and the Unix time in 64. All are little-endian.
pub const CLOCK_RECORD_SIZE: usize = 48;
const TIME_AT: usize = 40;
/// Spare bits of the running flags.
const LAPS_AT: usize = 4 * FLAGS + 1;

/// A clock as it was at a Unix time. `file` is padded with `$FF`, which tells its length and so its format.
fn parse(file: &[u8]) -> Option<(RealTimeClock, u32)> {
    let time_at = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
    let registers_at = |at, stride| std::array::from_fn(|index| file[at + stride * index] & REGISTER_BITS[index]);
    let mut clock = RealTimeClock::new();
    let time = match file.iter().rposition(|&byte| byte != 0xFF)? + 1 {
        // Gambatte: when the clock read zero.
        4 | 8 => time_at(0)?,
        // SameBoy.
        24..=32 => {
            (clock.running, clock.latched) = (registers_at(0, 1), registers_at(5, 1));
            time_at(16)?
        }
        // Older emulators wrote only 32 bits of the time.
        44 | CLOCK_RECORD_SIZE => {
            (clock.running, clock.latched, clock.laps) = (registers_at(0, 4), registers_at(20, 4), file[LAPS_AT]);
            time_at(TIME_AT)?
        }
        _ => return None,
    };
    Some((clock, time)).filter(|_| time != 0)
}

fn read(file: &[u8], unix_time: u64) -> Option<RealTimeClock> {
    let (mut clock, written_at) = parse(file)?;
    clock.wait((unix_time as u32).saturating_sub(written_at));
    Some(clock)
}

impl RealTimeClock {
    /// Goes on from the first of `files` that holds a clock.
    pub fn resume(&mut self, files: [&[u8]; 2], unix_time: u64) {
        if let Some(saved) = files.into_iter().find_map(|file| read(file, unix_time)) {
            (self.running, self.latched, self.laps) = (saved.running, saved.latched, saved.laps);
        }
    }

    /// A record that still tells the right time is left alone, so that frontends need not write the save again.
    pub fn store(&self, record: &mut [u8], unix_time: u64) {
        let is_right = |stored: RealTimeClock| {
            stored.seconds().abs_diff(self.seconds()) <= 1 && stored.running[FLAGS] == self.running[FLAGS]
        };
        if record.len() == CLOCK_RECORD_SIZE && !read(record, unix_time).is_some_and(is_right) {
            let registers = [self.running, self.latched].map(|set| set.map(|register| [register, 0, 0, 0]));
            record[..TIME_AT].copy_from_slice(registers.as_flattened().as_flattened());
            record[LAPS_AT] = self.laps;
            record[TIME_AT..].copy_from_slice(&unix_time.to_le_bytes());
        }
    }
}
