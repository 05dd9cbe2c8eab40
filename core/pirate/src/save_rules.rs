//! What Nine Isles says of its saves: each of its three voyages is a part of the battery save.

use std::ops::Range;

use nineisles_runtime::{
    codec::{self, Decoder},
    saves::{Checkpoint, GameData, SaveRules, Summary},
    slot::Fact,
};
use nineisles_voyage::{
    battery, constants as game,
    mailbox::{self, Screen},
    record,
};

use crate::{nine_isles::NineIsles, voyages::Tracking};

const FAMILY: u32 = 1;
const DATA_VERSION: u32 = 3;
/// The cartridge runs on a Game Boy, and so uses no more on a Game Boy Color.
const WORK_RAM_SIZE: usize = 0x2000;

/// Returns the tracking, the slot that was last started, and how many bytes those took.
fn decode_data(version: u32, bytes: &[u8]) -> Option<(Tracking, Option<u8>, usize)> {
    let mut decoder = Decoder(bytes);
    let mut tracking = decoder.take::<Tracking>().filter(|tracking| tracking.fleet.is_plausible())?;
    let started_slot = match version {
        1 => None,
        2..=DATA_VERSION => decoder.take()?,
        _ => return None,
    };
    if let Some(start) = tracking.pending_start.as_mut().filter(|_| version >= 3) {
        start.terms = decoder.take()?;
    }
    Some((tracking, started_slot, bytes.len() - decoder.0.len()))
}

impl SaveRules for NineIsles {
    fn family(&self) -> u32 {
        FAMILY
    }

    fn battery_layout(&self) -> &[Vec<Range<usize>>] {
        &self.battery_layout
    }

    fn is_part_in_use(&self, battery: &[u8], part: usize) -> bool {
        battery.try_into().is_ok_and(|save| battery::read(save, part).is_some())
    }

    fn recognizes_battery(&self, battery: &[u8]) -> Option<bool> {
        Some(battery::is_ours(battery))
    }

    fn checkpoint<'a>(&self, work_ram: &'a [u8]) -> Option<Checkpoint<'a>> {
        let (part, bytes) = (mailbox::slot(work_ram)?, mailbox::checkpoint_record(work_ram)?);
        Some(Checkpoint { part, version: record::version(bytes).into(), bytes })
    }

    fn can_take_up(&self, checkpoint: Checkpoint) -> bool {
        let is_readable = |&version: &u8| version <= self.record_version;
        u8::try_from(checkpoint.version).ok().filter(is_readable).and_then(record::size_of_version)
            == Some(checkpoint.bytes.len())
            && checkpoint.part < game::VOYAGE_SLOTS
    }

    fn take_up(&self, checkpoint: Checkpoint) {
        self.continue_from(checkpoint.part, checkpoint.bytes);
    }

    /// Between two voyages the cartridge may have the old save half read or half written.
    fn may_be_using_battery(&self) -> bool {
        self.voyages.slot().is_none() && !matches!(self.voyages.screen(), None | Some(Screen::Title))
    }

    fn patch_checksum(&self) -> u32 {
        self.content.borrow().checksum()
    }

    fn summary(&self) -> Option<Summary> {
        let voyage = self.voyages.voyage()?;
        let facts = [
            ("seed", Fact::Text(voyage.seed.to_string())),
            ("gold", Fact::Number(voyage.gold.into())),
            ("fragments", Fact::Number(voyage.fragments.into())),
        ];
        Some(Summary { frames: voyage.frames.into(), facts: facts.map(|(name, fact)| (name.into(), fact)).into() })
    }

    fn data(&self) -> Option<GameData> {
        let tracking = self.voyages.tracking.borrow();
        let mut bytes = codec::encode(&(&*tracking, self.voyages.started_slot.get()));
        if let Some(start) = tracking.pending_start {
            bytes.extend(codec::encode(&start.terms));
        }
        Some(GameData { version: DATA_VERSION, bytes })
    }

    fn measure_data(&self, version: u32, bytes: &[u8]) -> Option<usize> {
        decode_data(version, bytes).map(|(_, _, size)| size)
    }

    fn set_data(&self, data: Option<&GameData>) {
        let decoded = data.and_then(|data| decode_data(data.version, &data.bytes));
        let is_known = decoded.is_some();
        let (tracking, started_slot, _) = decoded.unwrap_or_default();
        self.voyages.tracking.replace(tracking);
        self.voyages.started_slot.set(started_slot);
        self.captain_runner.cancel_appointments();
        if !is_known {
            // The mailbox may still hold the start of a voyage that is hours old.
            self.voyages.skip_events();
        }
    }

    fn cancel_replacement(&self) {
        self.voyages.tracking.borrow_mut().pending_start = None;
        if let Some(mut ram) = self.voyages.work_ram() {
            mailbox::withdraw_start(&mut ram);
        }
    }

    fn restarted(&self) {
        self.forget_last_frame();
    }

    fn shareable_rom(&self) -> Option<&[u8]> {
        Some(&self.rom)
    }

    fn work_ram_in_use(&self) -> Option<usize> {
        Some(WORK_RAM_SIZE)
    }
}
