//! A checksum of what a player can see of the game. It holds across changes to the emulator's own workings.

use nineisles_gameboy::{GameBoy, Memory};

use crate::saves::SaveRules;

/// For most games it covers work RAM and the battery save.
///
/// Where the battery save has parts, a replay carries only those that were played. So it covers the part in play with
/// its checkpoint, and work RAM only if `is_strict`: once the game has listed its other parts, traces of them are there.
pub fn digest(machine: &GameBoy, rules: &dyn SaveRules, is_strict: bool) -> u32 {
    let (work_ram, battery) = (machine.memory(Memory::Work), machine.memory(Memory::Save));
    let (mut sum, layout) = (crc32fast::Hasher::new(), rules.battery_layout());
    if is_strict || layout.is_empty() {
        sum.update(work_ram);
    }
    if layout.is_empty() {
        sum.update(battery);
    } else if let Some(checkpoint) = rules.checkpoint(work_ram) {
        sum.update(checkpoint.bytes);
        for span in layout.get(usize::from(checkpoint.part)).into_iter().flatten() {
            sum.update(&battery[span.clone()]);
        }
    }
    sum.finalize()
}
