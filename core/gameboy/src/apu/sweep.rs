//! Channel 1's frequency sweep.

use super::{channel::Channel, pulse::Pulse, registers::SweepControl};
use crate::{
    clock::{Dot, NEVER},
    snapshot::{Countdown, SweepDetails},
};

const MAX_FREQUENCY: u16 = 0x7FF;
/// The shift is done a bit to a microsecond.
const DOTS_PER_SHIFT: Dot = 4;
/// How long a trigger takes to reach the sweep. It is one tick less if the channel is on already.
const START_DELAY: Dot = 12;

#[derive(serde::Serialize, serde::Deserialize)]
pub struct Sweep {
    is_active: bool,
    has_subtracted: bool,
    wait: u8,
    frequency: u16,
    /// When the next frequency has been worked out, and turns the channel off if it is out of range.
    pub check_at: Dot,
    /// When the last trigger reaches the sweep.
    restarting_until: Dot,
}

fn pace_and_shift(channel: &Channel) -> (u8, u8) {
    let control = SweepControl(channel.registers[0]);
    (control.pace(), control.shift())
}

fn is_downward(channel: &Channel) -> bool {
    SweepControl(channel.registers[0]).contains(SweepControl::DOWNWARD)
}

impl Sweep {
    pub fn new() -> Self {
        Sweep { is_active: false, has_subtracted: false, wait: 0, frequency: 0, check_at: NEVER, restarting_until: 0 }
    }

    /// `tick` is the next tick of the channels' 1 MHz clock.
    pub fn trigger(&mut self, channel: &Channel, tick: Dot) {
        let (pace, shift) = pace_and_shift(channel);
        let lead_in = START_DELAY - if channel.is_on { 4 } else { 0 };
        *self = Sweep {
            is_active: pace | shift != 0,
            has_subtracted: false,
            wait: pace,
            frequency: channel.frequency(),
            check_at: if shift == 0 { NEVER } else { tick + lead_in + DOTS_PER_SHIFT * Dot::from(shift) },
            restarting_until: tick + START_DELAY,
        };
    }

    fn next_frequency(&self, channel: &Channel) -> u16 {
        let current = self.frequency & MAX_FREQUENCY;
        let change = current >> pace_and_shift(channel).1;
        if is_downward(channel) { current - change } else { current + change }
    }

    pub fn check(&mut self, channel: &mut Channel) {
        self.check_at = NEVER;
        self.has_subtracted |= is_downward(channel);
        channel.is_on &= self.next_frequency(channel) <= MAX_FREQUENCY;
    }

    pub fn clock(&mut self, channel: &mut Channel, now: Dot) {
        let (pace, shift) = pace_and_shift(channel);
        // A pace of 0 waits for 8.
        self.wait = self.wait.wrapping_sub(1) & 7;
        if self.wait != 0 {
            return;
        }
        self.wait = pace;
        if !self.is_active || pace == 0 || shift == 0 && now < self.restarting_until {
            return;
        }
        let next = self.next_frequency(channel);
        if shift != 0 {
            self.check(channel);
        }
        if shift != 0 && next <= MAX_FREQUENCY {
            self.frequency = next;
            Pulse::retune(channel, now, |channel| {
                channel.registers[3] = next as u8;
                channel.registers[4] = channel.registers[4] & !7 | (next >> 8) as u8;
            });
        }
        self.check_at = now + DOTS_PER_SHIFT * Dot::from(shift + 1);
    }

    pub fn capture(&self, now: Dot) -> SweepDetails {
        let Sweep { is_active, has_subtracted, wait, frequency, check_at, restarting_until } = *self;
        let (overflow_check, restart) = (Countdown::to(check_at, now), Countdown::to(restarting_until, now));
        SweepDetails { is_active, has_subtracted, wait, frequency, overflow_check, restart }
    }

    pub fn rebuild(details: &SweepDetails, now: Dot) -> Self {
        let SweepDetails { is_active, has_subtracted, wait, frequency, overflow_check, restart } = *details;
        let (check_at, restarting_until) = (overflow_check.end(now).unwrap_or(NEVER), restart.end(now).unwrap_or(0));
        Sweep { is_active, has_subtracted, wait, frequency, check_at, restarting_until }
    }

    pub fn write(&mut self, channel: &mut Channel, value: u8) {
        channel.registers[0] = value;
        channel.is_on &= !self.has_subtracted || is_downward(channel);
        // With no shift the shifter stands still, and never finishes.
        if SweepControl(value).shift() == 0 {
            self.check_at = NEVER;
        }
    }
}
