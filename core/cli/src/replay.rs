//! `nineisles run --replay`

use std::{
    io::{Write, stdout},
    path::Path,
};

use anyhow::{Context, Error, Result};
use indicatif::ProgressBar;
use nineisles_gameboy::Config;
use nineisles_host::{files, thread_cpu_time};
use nineisles_pirate::{choose_profile, is_bundled};
use nineisles_runtime::{
    format_time,
    replay::{MAX_FILE_SIZE, Verdict, Verifier, read_replay},
    run::RunTime,
};

use crate::games::screenshot;

/// The files that a replay may name, and not hold.
pub struct NamedFiles {
    pub rom: Option<Vec<u8>>,
    pub boot_rom: Option<Vec<u8>>,
}

fn describe_split((name, time): &(String, Option<RunTime>)) -> String {
    format!("{:>12}  {}", time.map_or("skipped".into(), |time| format_time(time.game)), name.escape_debug())
}

fn describe(verdict: &Verdict) -> Vec<String> {
    let mut lines: Vec<String> = verdict.splits.iter().map(describe_split).collect();
    lines.push(String::from(match verdict.is_fair_start {
        Some(true) => "It is a new voyage, on this release's cartridge.",
        Some(false) => "It does not begin as a new voyage does.",
        None => "It is of another game, or of another build of Nine Isles.",
    }));
    lines.extend(verdict.rules.clone());
    if verdict.begins_in_mid_run {
        lines.push("It begins in the middle of its run, and its times count from there.".into());
    }
    if !verdict.other_mods.is_empty() {
        lines
            .push(format!("Mods that this release does not bundle: {}.", verdict.other_mods.join(", ").escape_debug()));
    }
    if verdict.corrections > 0 {
        lines.push(format!("Times that the timer was worked from the menu: {}.", verdict.corrections));
    }
    if verdict.time.real != verdict.time.game {
        lines.push(format!(
            "With the frames that its game time leaves out, it took {}.",
            format_time(verdict.time.real)
        ));
    }
    lines.extend(verdict.practice.map(|practice| format!("It is practice: {}.", practice.reason())));
    let (category, frames, pauses) = (verdict.category.escape_debug(), verdict.time.game, verdict.pauses);
    let (end, time) = (if verdict.is_finished { "finished" } else { "stopped" }, format_time(frames));
    let kind = if verdict.practice.is_some() { " as practice" } else { "" };
    lines.push(format!("Verified{kind}: {category}, {end} in {time} ({frames} frames). Pauses: {pauses}."));
    lines
}

/// Returns a screenshot of `frame`, or of the last.
pub fn verify(path: &Path, named: &NamedFiles, config: Config, frame: Option<u64>) -> Result<Vec<u8>> {
    let read = || read_replay(&files::read_up_to(path, MAX_FILE_SIZE)?).map_err(Error::msg);
    let replay = read().with_context(|| format!("cannot read {}", path.display()))?;
    let (rom, boot_rom) = (named.rom.as_deref(), named.boot_rom.as_deref());
    let verifier = Verifier { config, choose_profile, cpu_clock: thread_cpu_time, is_bundled, rom, boot_rom };
    let (mut frames, mut picture) = (0, None);
    let progress = ProgressBar::new(replay.inputs.len() as u64);
    let outcome = verifier.verify(replay, |game| {
        progress.inc(1);
        frames += 1;
        if Some(frames) == frame {
            picture = Some(screenshot(game));
        }
    });
    progress.finish_and_clear();
    let (game, verdict) = outcome.map_err(Error::msg).with_context(|| format!("{} is rejected", path.display()))?;
    writeln!(stdout(), "{}", describe(&verdict).join("\n"))?;
    Ok(picture.unwrap_or_else(|| screenshot(&game)))
}
