//! The clock in files: the record that many emulators put after a save, and the `.rtc` files of libretro cores.
//!
//! A record holds the clock and the system's time at one moment, and the clock moves on by the system's time since.
//! If the system's time has gone back instead, as on a handheld whose battery ran flat, the record remembers by how
//! much. That setback is left out when the system's time is put right, so the clock does not jump by it.

use super::real_time_clock::{FLAGS, REGISTER_BITS, RealTimeClock};

/// Five running and five latched registers, each in 32 bits, and the Unix time in 64. All are little-endian.
pub const CLOCK_RECORD_SIZE: usize = 48;
const LATCHED_AT: usize = 20;
const TIME_AT: usize = 40;
/// A spare byte of the running flags.
const LAPS_AT: usize = 4 * FLAGS + 1;
/// Spare bytes of the latched registers, which the next latch replaces in any emulator that reads all 32 bits.
const SETBACK_AT: [usize; 4] = [21, 22, 25, 26];
/// The setback's complement, which tells it from whatever another emulator has left in those bytes.
const SETBACK_CHECK_AT: [usize; 4] = [29, 30, 33, 34];
/// A record is written afresh after this many seconds. If the system's time goes back, the time since then is not known.
const MAX_RECORD_AGE: u32 = 600;

struct Record {
    clock: RealTimeClock,
    written_at: u32,
    /// How many seconds the system's time was behind the latest time that it is known to have shown.
    setback: u32,
}

impl Record {
    /// `file` is padded with `$FF`, which tells its length and so its format.
    fn parse(file: &[u8]) -> Option<Self> {
        let time_at = |at: usize| Some(u32::from_le_bytes(*file.get(at..)?.first_chunk()?));
        let registers_at = |at, stride| std::array::from_fn(|index| file[at + stride * index] & REGISTER_BITS[index]);
        let (mut clock, mut setback) = (RealTimeClock::new(), 0);
        let written_at = match file.iter().rposition(|&byte| byte != 0xFF)? + 1 {
            // Gambatte: when the clock read zero.
            4 | 8 => time_at(0)?,
            // SameBoy.
            24..=32 => {
                (clock.running, clock.latched) = (registers_at(0, 1), registers_at(5, 1));
                time_at(16)?
            }
            // Older emulators wrote only 32 bits of the time.
            44 | CLOCK_RECORD_SIZE => {
                (clock.running, clock.latched, clock.laps) =
                    (registers_at(0, 4), registers_at(LATCHED_AT, 4), file[LAPS_AT]);
                let [value, check] =
                    [SETBACK_AT, SETBACK_CHECK_AT].map(|places| u32::from_le_bytes(places.map(|at| file[at])));
                setback = if value == !check { value } else { 0 };
                time_at(TIME_AT)?
            }
            _ => return None,
        };
        (written_at != 0).then_some(Record { clock, written_at, setback })
    }

    /// The record in `file`, brought up to `unix_time`.
    fn read(file: &[u8], unix_time: u64) -> Option<Self> {
        let Record { mut clock, written_at, setback } = Record::parse(file)?;
        let now = unix_time as u32;
        let (seconds, setback) = match now.checked_sub(written_at) {
            None => (0, setback.saturating_add(written_at - now)),
            // The time has been put right. It need not be quite where it was, because that may have been off too.
            Some(elapsed) if elapsed >= setback - setback / 16 => (elapsed.saturating_sub(setback), 0),
            Some(elapsed) => (elapsed, setback),
        };
        clock.wait(seconds);
        Some(Record { clock, written_at: now, setback })
    }
}

impl RealTimeClock {
    /// Goes on from `record` or else from `clock_file`, with the time since that was written.
    pub fn resume(&mut self, record: &mut [u8], clock_file: &[u8], unix_time: u64) {
        let Some(saved) = Record::read(record, unix_time).or_else(|| Record::read(clock_file, unix_time)) else {
            return;
        };
        (self.running, self.latched, self.laps) = (saved.clock.running, saved.clock.latched, saved.clock.laps);
        if saved.setback != 0 {
            self.write_record(record, unix_time, saved.setback);
        }
    }

    /// A record that still tells the right time is left alone for a while, so that frontends seldom write the save.
    pub fn store(&self, record: &mut [u8], unix_time: u64) {
        let stored = Record::read(record, unix_time);
        let is_right = |Record { clock, .. }: &Record| {
            clock.seconds().abs_diff(self.seconds()) <= 1 && clock.running[FLAGS] == self.running[FLAGS]
        };
        let is_fresh = |old: Record| old.written_at.abs_diff(unix_time as u32) <= MAX_RECORD_AGE;
        if !(stored.as_ref().is_some_and(is_right) && Record::parse(record).is_some_and(is_fresh)) {
            self.write_record(record, unix_time, stored.map_or(0, |stored| stored.setback));
        }
    }

    /// Fills `record`, which has `CLOCK_RECORD_SIZE` bytes.
    fn write_record(&self, record: &mut [u8], unix_time: u64, setback: u32) {
        let registers = [self.running, self.latched].map(|set| set.map(|register| [register, 0, 0, 0]));
        record[..TIME_AT].copy_from_slice(registers.as_flattened().as_flattened());
        record[LAPS_AT] = self.laps;
        record[TIME_AT..].copy_from_slice(&unix_time.to_le_bytes());
        if setback != 0 {
            for (index, byte) in setback.to_le_bytes().into_iter().enumerate() {
                (record[SETBACK_AT[index]], record[SETBACK_CHECK_AT[index]]) = (byte, !byte);
            }
        }
    }
}
