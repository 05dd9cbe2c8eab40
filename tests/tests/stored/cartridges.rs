//! States, slots and battery saves of other cartridges. `probe.asm` says what their program does.

use std::time::SystemTime;

use libretro_rs::sys::RETRO_MEMORY_SAVE_RAM;
use nineisles_tests::stored;
use nineisles_voyage::helm::Console;
use serde::Deserialize;

use crate::session::{A, Session};

/// A second and a half, so that no clock is near a tick when it is read.
const FRAMES: usize = 90;
const CLOCK_RECORD_SIZE: usize = 48;

const TIMER_INTERRUPTS_AT: u16 = 0xC000;
const REPORT_AT: u16 = 0xC001;
const REPORT_SIZE: usize = 24;
const CLOCK_AT: u16 = 0xC006;

#[derive(Deserialize)]
struct Sample {
    files: [String; 2],
    board: String,
    is_color: bool,
    model: String,
    rom_checksum: u32,
    outcome: Outcome,
}

/// What there is to see and hear in the frames after a load.
#[derive(Debug, Deserialize)]
struct Outcome {
    report: [u8; REPORT_SIZE],
    picture_checksum: u32,
    battery_checksum: u32,
    timer_interrupts: u8,
    /// The periods of the tone on the left, and on the right.
    periods: [usize; 2],
}

fn count_periods(sound: &[[i16; 2]], side: usize) -> usize {
    const AUDIBLE: i16 = 500;
    let mut is_high: Vec<bool> = sound
        .iter()
        .map(|pair| pair[side])
        .filter(|level| level.saturating_abs() > AUDIBLE)
        .map(|level| level > 0)
        .collect();
    is_high.dedup();
    is_high.len() / 2
}

fn open(file: &str, rom: &[u8], model: &str) -> Outcome {
    let mut session = Session::new(model);
    session.resume(Some(rom), &format!("PROBE {:08X}", crc32fast::hash(rom)), file);
    // A machine that has been rebuilt may start with a click.
    session.hold(0, FRAMES / 3);
    let mut sound = vec![];
    for _ in FRAMES / 3..FRAMES {
        session.core.run(0);
        sound.extend(&session.core.exchange.sound);
    }
    let picture_checksum = session.picture_checksum();
    session.hold(A, 3);
    let core = &mut session.core;
    let mut report = [0; REPORT_SIZE];
    core.read_all(REPORT_AT, &mut report);
    let battery = core.memory(RETRO_MEMORY_SAVE_RAM);
    // A clock's record, which follows the RAM, has the real time in it.
    let battery_checksum = crc32fast::hash(&battery[..battery.len() / 256 * 256]);
    let periods = [0, 1].map(|side| count_periods(&sound, side));
    Outcome { report, picture_checksum, battery_checksum, timer_interrupts: core.read(TIMER_INTERRUPTS_AT), periods }
}

/// The phases of the timer and of the tones are finer than a frame, so their counts may be a little off.
fn is_alike(one: &Outcome, other: &Outcome) -> bool {
    let exact = |outcome: &Outcome| (outcome.report, outcome.picture_checksum, outcome.battery_checksum);
    exact(one) == exact(other)
        && one.timer_interrupts.abs_diff(other.timer_interrupts) <= 1
        && (0..2).all(|side| one.periods[side].abs_diff(other.periods[side]) <= 2)
}

fn assert_each_opens_whole(ending: &str) {
    let samples: Vec<Sample> = serde_json::from_str(&stored::text("cartridges/outcomes.json")).unwrap();
    assert!(samples.len() > 2 * stored::BOARDS.len());
    let mut faults = vec![];
    for Sample { files, board, is_color, model, rom_checksum, outcome: expected } in samples {
        let rom = stored::probe(&board, is_color);
        assert_eq!(crc32fast::hash(&rom), rom_checksum, "the {board} cartridge is no longer built as it was");
        let file = files.iter().find(|file| file.ends_with(ending)).unwrap();
        let outcome = open(file, &rom, &model);
        if !is_alike(&outcome, &expected) {
            faults.push(format!("{file}\n  gave {expected:?}\n  gives {outcome:?}"));
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

#[test]
fn a_state_of_each_mapper_and_model_opens_whole() {
    assert_each_opens_whole(".state.gz");
}

#[test]
fn a_slot_of_each_mapper_and_model_opens_whole() {
    assert_each_opens_whole(".slot");
}

/// Returns what the program reads from the clock, and the seconds since the battery save was written.
fn read_clock(board: &str, file: &str) -> ([u64; 6], u64) {
    let (mut session, save) = (Session::new("dmg"), stored::read(file));
    assert!(session.core.load(Some(&stored::probe(board, false))));
    session.core.fill_memory(RETRO_MEMORY_SAVE_RAM, &save);
    session.hold(A, 20);
    let ram_size = save.len() - CLOCK_RECORD_SIZE;
    assert!(session.core.memory(RETRO_MEMORY_SAVE_RAM)[..ram_size] == save[..ram_size]);
    let mut clock = [0; 6];
    session.core.read_all(CLOCK_AT, &mut clock);
    let written_at = u64::from_le_bytes(*save.last_chunk().unwrap());
    (clock.map(u64::from), SystemTime::UNIX_EPOCH.elapsed().unwrap().as_secs().saturating_sub(written_at))
}

#[test]
fn the_clock_in_a_battery_save_has_gone_on_since_it_was_written() {
    const DAY: u64 = 24 * 60 * 60;
    const SLACK: u64 = 90;
    let is_near = |time: u64, expected: u64, days: u64| {
        (time + SLACK + days * DAY - expected % (days * DAY)) % (days * DAY) <= 2 * SLACK
    };

    let ([seconds, minutes, hours, days, flags, _], elapsed) = read_clock("mbc3", "cartridges/mbc3.srm.gz");
    let time = (days + 256 * (flags & 1)) * DAY + (hours * 60 + minutes) * 60 + seconds;
    assert!(is_near(time, 300 * DAY + 14 * 60 * 60 + elapsed, 512), "{time} after {elapsed}");

    let (nibbles, elapsed) = read_clock("huc3", "cartridges/huc3.srm.gz");
    let [minutes, days] = [0, 3].map(|at| nibbles[at] | nibbles[at + 1] << 4 | nibbles[at + 2] << 8);
    let time = days * DAY + minutes * 60;
    assert!(is_near(time, 0x321 * DAY + 0x2A5 * 60 + elapsed, 4096), "{time} after {elapsed}");
}
