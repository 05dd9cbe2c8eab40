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

use crate::{
    nine_isles::NineIsles,
    voyages::{Record, Tracking},
};

const FAMILY: u32 = 1;
const DATA_VERSION: u32 = 2;
const WORK_RAM_START: usize = 0xC000;
/// The cartridge runs on a Game Boy, and so uses no more on a Game Boy Color.
const WORK_RAM_SIZE: usize = 0x2000;

/// Returns the tracking, the slot that was last started, and how many bytes those took.
fn decode_data(version: u32, bytes: &[u8]) -> Option<(Tracking, Option<u8>, usize)> {
    let mut decoder = Decoder(bytes);
    let tracking = decoder.take::<Tracking>().filter(|tracking| tracking.fleet.is_plausible())?;
    let started_slot = match version {
        1 => None,
        DATA_VERSION => decoder.take()?,
        _ => return None,
    };
    Some((tracking, started_slot, bytes.len() - decoder.0.len()))
}

impl NineIsles {
    /// The bytes of work RAM from a label on, if this build's labels are known.
    fn at_label<'a>(&self, work_ram: &'a mut [u8], label: &str, size: usize) -> Option<&'a mut [u8]> {
        let start = usize::from(self.services.cartridge.label(label)?.offset).checked_sub(WORK_RAM_START)?;
        work_ram.get_mut(start..start + size)
    }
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
        Some(Checkpoint { part, version: game::VOYAGE_VERSION.into(), bytes })
    }

    fn can_take_up(&self, checkpoint: Checkpoint) -> bool {
        checkpoint.version == u32::from(game::VOYAGE_VERSION)
            && checkpoint.bytes.len() == record::SIZE
            && checkpoint.part < game::VOYAGE_SLOTS
    }

    fn take_up(&self, checkpoint: Checkpoint) {
        if let Ok(record) = checkpoint.bytes.try_into() {
            self.continue_from(checkpoint.part, record);
        }
    }

    /// Between two voyages the cartridge may have the old save half read or half written.
    fn may_be_using_battery(&self) -> bool {
        self.voyages.slot().is_none() && !matches!(self.voyages.screen(), None | Some(Screen::Title))
    }

    fn patch_checksum(&self) -> u32 {
        self.rooms.borrow().checksum()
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
        let bytes = codec::encode(&(&*self.voyages.tracking.borrow(), self.voyages.started_slot.get()));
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

    fn redact_work_ram(&self, work_ram: &mut [u8]) {
        let Some(own_seed) = mailbox::checkpoint_record(work_ram).map(record::seed) else { return };
        for label in ["wCheckpointA", "wCheckpointB"] {
            let buffer = self.at_label(work_ram, label, record::SIZE).and_then(|it| <&mut Record>::try_from(it).ok());
            if let Some(buffer) = buffer.filter(|buffer| record::seed(buffer) != own_seed) {
                buffer.fill(0);
            }
        }
        if let Some(logbook) = self.at_label(work_ram, "wLogbook", game::LOGBOOK_SIZE.into()) {
            logbook.fill(0);
        }
    }
}
