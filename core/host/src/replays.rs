//! The folder of a game's replays.

use nineisles_runtime::run::Run;

use crate::folder::{Folder, file_name};

const ENDING: &str = "replay";
const MAX_FINISHED: usize = 10_000;
const MAX_FINISHED_BY_MODS: usize = 2000;
/// How many replays of practice, and how many of unfinished runs, are kept.
const OTHERS_KEPT: usize = 20;
/// Stands before the name of the mod that timed a run, unless that is a bundled one. [`file_name`] never writes it.
const MOD_MARK: char = '+';

/// Replays of the runs that mods have timed are counted apart, so that they push none of the player's out.
pub fn write_replay(root: &Folder, run: &Run, file: &[u8]) -> Result<(), String> {
    let owner = run.owner.as_ref().filter(|owner| !owner.is_trusted);
    let stem = file_name(&run.route.category)
        + &owner.map(|it| format!("{MOD_MARK}{}", file_name(&it.name))).unwrap_or_default();
    let (folder, rotates) = match (run.is_finished(), run.is_clean()) {
        (true, true) => (root.clone(), false),
        (true, false) => (root.join("practice"), true),
        (false, _) => (root.join("unfinished"), true),
    };
    let mut kin = folder.list();
    kin.retain(|name| name.ends_with(ENDING) && name.contains(MOD_MARK) == owner.is_some());
    let limit = if owner.is_some() { MAX_FINISHED_BY_MODS } else { MAX_FINISHED };
    if !rotates && kin.len() >= limit {
        return Err(folder.failure("add to", "", format!("it has {limit} replays")));
    }
    folder.add(&stem, ENDING, file)?;
    if rotates {
        kin.sort_by_cached_key(|name| folder.metadata(name).map(|about| about.modified));
        kin.iter().rev().skip(OTHERS_KEPT - 1).try_for_each(|name| folder.remove(name))?;
    }
    Ok(())
}
