//! `timer`

use std::sync::Arc;

use mlua::{Lua, Result, Table};

use super::{Api, EFFECT_WORK, Library, gui::Pixels, refusal};
use crate::{
    outside::{Answer, Effect, Query},
    shared::Request,
    timer::{Conditions, Display, MAX_NAME_SIZE, MAX_SEGMENTS, Practice, Run, format_time},
};

/// Each run that ends writes files.
const RUN_WORK: u64 = 500_000;

fn checked(category: String) -> Result<String> {
    let is_sound = (1..=MAX_NAME_SIZE).contains(&category.len()) && !category.contains(char::is_control);
    is_sound
        .then_some(category)
        .ok_or_else(|| refusal(format!("a category or a segment has a name of 1 to {MAX_NAME_SIZE} bytes")))
}

fn start(api: &Api, _: &Lua, options: Table) -> Result<()> {
    let (category, also) =
        (checked(options.get("category")?)?, options.get::<Option<String>>("also")?.map(checked).transpose()?);
    let segments = options.get::<Table>("segments")?;
    let segments: Vec<String> =
        segments.sequence_values().take(MAX_SEGMENTS + 1).map(|name| checked(name?)).collect::<Result<_>>()?;
    (1..=MAX_SEGMENTS)
        .contains(&segments.len())
        .then_some(())
        .ok_or_else(|| refusal(format!("a run has 1 to {MAX_SEGMENTS} segments")))?;

    let shared = &mut *api.shared();
    shared.abandon_run();
    let practice = shared
        .is_cheating
        .then_some(Practice::Cheat)
        .or((shared.rooms.checksum() != 0).then_some(Practice::AlteredGame));
    shared.requests.push(Request::StartRun(category.clone()));
    let (start, conditions) = (shared.session.tick, Conditions { practice, pauses: 0 });
    shared.session.run = Some(Run { start, category, also, segments, frames: 0, splits: vec![], conditions });
    Ok(())
}

fn split(api: &Api, _: &Lua, (): ()) -> Result<()> {
    let shared = &mut *api.shared();
    let conditions = shared.conditions();
    let Some(run) = shared.running_run() else { return Ok(()) };
    run.splits.push(run.frames);
    let (frames, ended) = (
        run.frames,
        run.is_finished().then(|| {
            run.conditions = conditions;
            Request::EndRun(run.clone())
        }),
    );
    shared.requests.extend([Request::Split(frames)].into_iter().chain(ended));
    Ok(())
}

impl Api {
    fn bests(&self, category: String, is_latest: bool) -> Arc<crate::outside::Bests> {
        if let Answer::Bests(bests) = self.shared().outside.ask(Query::Bests { category, is_latest }) {
            bests
        } else {
            Arc::default()
        }
    }
}

pub fn install(timer: &Library) -> Result<()> {
    timer.define("start", RUN_WORK, start)?;
    timer.define("split", EFFECT_WORK, split)?;
    timer.define("reset", EFFECT_WORK, |api, _, ()| Ok(api.shared().abandon_run()))?;
    timer.define("now", 0, |api, _, ()| {
        let run = &api.shared().session.run;
        Ok((
            run.as_ref().map(|run| run.frames),
            run.as_ref().map(|run| run.splits.len()),
            run.as_ref().map(|run| run.segments.len()),
        ))
    })?;
    timer.define("category", 0, |api, _, ()| Ok(api.shared().session.run.as_ref().map(|run| run.category.clone())))?;
    timer.define("conditions", 20, |api, _, ()| {
        let conditions = api.shared().conditions();
        Ok((conditions.practice.map(Practice::reason), conditions.pauses))
    })?;
    timer.define("segment", 50, |api, _, number: usize| {
        let index = number.wrapping_sub(1);
        let of_run =
            |run: &Run| Some((run.category.clone(), run.segments.get(index)?.clone(), run.splits.get(index).copied()));
        let Some((category, name, split)) = api.shared().session.run.as_ref().and_then(of_run) else {
            return Ok((None, None, None, None));
        };
        let bests = api.bests(category, false);
        let [best_split, best_segment] =
            [&bests.splits, &bests.segments].map(|times| times.get(index).copied().flatten());
        Ok((Some(name), split, best_split, best_segment))
    })?;
    timer.define("best", EFFECT_WORK, |api, _, category: String| {
        let bests = api.bests(checked(category)?, true);
        Ok((bests.splits.last().copied().flatten(), bests.attempts))
    })?;
    timer.define("clear", RUN_WORK, |api, _, category: String| {
        Ok(api.shared().outside.emit(Effect::ClearBests(checked(category)?)))
    })?;
    timer.define("format", 20, |_, _, frames: i64| {
        Ok(format!(
            "{}{}",
            if frames < 0 { "-" } else { "" },
            format_time(frames.unsigned_abs().try_into().unwrap_or(u32::MAX))
        ))
    })?;
    timer.define("show", 200, |api, _, (Pixels(x), Pixels(y), Pixels(width), text): (_, _, _, String)| {
        let parts = text.rsplit_once("{time}").ok_or_else(|| refusal("the text needs {time} in it"))?;
        let display = Display {
            owner: api.name.to_string(),
            at: [x as i16, y as i16],
            width: width as i16,
            text: [parts.0.into(), parts.1.into()],
        };
        let too_long = || refusal(format!("the text can have about {} bytes", Display::MAX_SIZE));
        api.shared().session.display = Some(Some(display).filter(Display::is_plausible).ok_or_else(too_long)?);
        Ok(())
    })?;
    timer.define("hide", 0, |api, _, ()| {
        Ok(drop(api.shared().session.display.take_if(|display| *display.owner == *api.name)))
    })?;
    timer.define("is_race", 0, |api, _, ()| Ok(api.shared().session.is_race))?;
    timer.define("set_race", 0, |api, _, is_race: bool| {
        api.shared().session.is_race = is_race;
        Ok(())
    })
}
