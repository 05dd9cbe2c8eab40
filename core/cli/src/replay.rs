//! `nineisles run --replay`

use std::{
    io::{Write, stdout},
    path::Path,
};

use anyhow::{Context, Error, Result, ensure};
use indicatif::ProgressBar;
use nineisles_gameboy::{Config, Picture};
use nineisles_runtime::{
    format_time,
    replay::{Replay, Verdict},
};

fn describe(verdict: &Verdict) -> Vec<String> {
    let split = |(name, frames): &(String, u32)| format!("{:>12}  {}", format_time(*frames), name.escape_debug());
    let cartridge = match verdict.is_fresh_voyage {
        Some(true) => "It is a new voyage, on this release's cartridge.",
        Some(false) => "It does not begin as a new voyage does.",
        None => "It is not a voyage on this release's cartridge.",
    };
    let others = Some(&verdict.other_mods).filter(|mods| !mods.is_empty());
    let mut lines: Vec<String> = verdict.splits.iter().map(split).chain([cartridge.into()]).collect();
    lines.extend(
        others.map(|mods| format!("Mods that this release does not bundle: {}.", mods.join(", ").escape_debug())),
    );
    lines.extend(verdict.practice.map(|reason| format!("It is practice: {reason}.")));
    let (end, time) = (if verdict.is_finished { "finished" } else { "stopped" }, format_time(verdict.frames));
    let (category, frames, pauses) = (verdict.category.escape_debug(), verdict.frames, verdict.pauses);
    lines.push(format!("Verified: {category}, {end} in {time} ({frames} frames). Pauses: {pauses}."));
    lines
}

/// Returns the picture of `frame`, or of the last.
pub fn verify(path: &Path, rom: Option<&[u8]>, config: Config, frame: Option<u64>) -> Result<Box<Picture>> {
    let replay = Replay::read(path).map_err(Error::msg).with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(rom.is_none_or(|rom| rom == replay.rom()), "{} was played on another ROM", path.display());
    let (mut frames, mut picture) = (0, None);
    let progress = ProgressBar::new(replay.inputs.len() as u64);
    let outcome = replay.verify(config, |game| {
        progress.inc(1);
        frames += 1;
        if Some(frames) == frame {
            picture = Some(game.picture().clone());
        }
    });
    progress.finish_and_clear();
    let (game, verdict) = outcome.map_err(Error::msg).with_context(|| format!("{} is rejected", path.display()))?;
    writeln!(stdout(), "{}", describe(&verdict).join("\n"))?;
    Ok(Box::new(picture.unwrap_or_else(|| game.picture().clone())))
}
