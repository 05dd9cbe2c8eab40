//! Nothing that was stored is lost when the process dies, or the disk refuses, in the middle of a write.

#![cfg(unix)]

use std::{
    fs,
    path::Path,
    process::{Command, Output, Stdio},
    time::Duration,
};

/// Overwrites the first slot and finishes a run, again and again.
const WRITER: &str = "emu.on('frame', function()
  if emu.frames() % 400 == 1 then
    slots.save('kept', 'saved/1')
    timer.start({ category = 'Run', segments = { 'End' } })
  elseif emu.frames() % 400 == 2 then timer.split() end end)";
/// Loads the slot, and checks the newest in the trash.
const READER: &str = "for _, shelf in ipairs({ 'saved', 'trash' }) do
  for index = 1, math.min(slots.count(shelf), 3) do assert(slots.info(slots.id(shelf, index)).name == 'kept') end end
  emu.on('start', function() slots.load('saved/1') end) emu.on('state_load', function() print('loaded') end)";

fn run(folder: &Path, prelude: &str, source: &str, frames: u32) -> Command {
    fs::write(folder.join("m.lua"), source).unwrap();
    let mut command = Command::new("sh");
    let line = format!("{prelude} exec \"$0\" run --frames {frames} --mod m.lua --saves .");
    command.args(["-c", &line, env!("CARGO_BIN_EXE_nineisles")]).current_dir(folder);
    command
}

fn assert_whole(folder: &Path, attempts: &mut usize) {
    let Output { stdout, stderr, .. } = run(folder, "", READER, 2).output().unwrap();
    assert_eq!((&*String::from_utf8_lossy(&stdout), &*String::from_utf8_lossy(&stderr)), ("loaded\n", ""));
    let splits = fs::read_to_string(folder.join("nineisles/splits/Nine Isles/Run.lss")).unwrap();
    let now = splits.matches("<Attempt ").count();
    assert!(splits.ends_with("</Run>") && now >= std::mem::replace(attempts, now));
}

fn stocked() -> tempfile::TempDir {
    let folder = tempfile::tempdir().unwrap();
    assert!(run(folder.path(), "", WRITER, 2000).status().unwrap().success());
    folder
}

#[test]
fn a_write_that_is_cut_at_any_block_or_refused_loses_nothing() {
    let (folder, mut attempts) = (stocked(), 5);
    let size = fs::metadata(folder.path().join("nineisles/slots/Nine Isles/saved/1.mod.slot")).unwrap().len();
    for blocks in 0..size / 512 {
        // Past this limit a write kills the process, or with the signal ignored it fails as on a full disk.
        let killed = run(folder.path(), &format!("ulimit -c 0; ulimit -f {blocks};"), WRITER, 3).output().unwrap();
        let refused = run(folder.path(), &format!("trap '' XFSZ; ulimit -f {blocks};"), WRITER, 3).output().unwrap();
        assert_eq!((killed.status.code(), refused.status.code()), (None, Some(1)));
        assert!(String::from_utf8_lossy(&refused.stderr).contains("cannot write slots/Nine Isles/"));
        assert_whole(folder.path(), &mut attempts);
    }
}

#[test]
fn being_killed_at_any_moment_loses_nothing() {
    let (folder, mut attempts) = (stocked(), 5);
    for round in 0..25 {
        let mut child = run(folder.path(), "", WRITER, u32::MAX).stderr(Stdio::null()).spawn().unwrap();
        std::thread::sleep(Duration::from_millis(30 + 7 * round));
        child.kill().and_then(|()| child.wait()).unwrap();
        assert_whole(folder.path(), &mut attempts);
    }
}
