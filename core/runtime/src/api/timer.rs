//! `timer`

use std::{rc::Rc, sync::Arc};

use mlua::{Lua, Result, Table};
use nineisles_sandbox::refusal;

use super::gui::Pixels;
use crate::{
    host::{Answer, Effect, Query},
    mods::{EFFECT_WORK, ModHandle, ModTable},
    replay::Recorder,
    run::{Bests, Caller, MAX_NAME_SIZE, MAX_SEGMENTS, Practice, Route, TimerCommand, format_time},
    shared::Shared,
    timer::{Display, MAX_MARGIN, Placement, Referee},
};

/// Each run that ends writes files.
const RUN_WORK: u64 = 500_000;
const COMMANDS: [(&str, TimerCommand); 6] = [
    ("split", TimerCommand::Split),
    ("undo_split", TimerCommand::UndoSplit),
    ("skip_split", TimerCommand::SkipSplit),
    ("pause", TimerCommand::PauseGameTime),
    ("resume", TimerCommand::ResumeGameTime),
    ("reset", TimerCommand::Reset),
];

fn checked_name(name: String) -> Result<String> {
    if (1..=MAX_NAME_SIZE).contains(&name.len()) && !name.contains(char::is_control) {
        Ok(name)
    } else {
        Err(refusal(format!("a category or a segment has a name of 1 to {MAX_NAME_SIZE} bytes")))
    }
}

fn route(options: Table) -> Result<Route> {
    let segments = options.get::<Table>("segments")?;
    let route = Route {
        category: checked_name(options.get("category")?)?,
        also: options.get::<Option<String>>("also")?.map(checked_name).transpose()?,
        segments: segments
            .sequence_values()
            .take(MAX_SEGMENTS + 1)
            .map(|name| checked_name(name?))
            .collect::<Result<_>>()?,
    };
    if route.is_plausible() { Ok(route) } else { Err(refusal(format!("a run has 1 to {MAX_SEGMENTS} segments"))) }
}

/// A segment's name, its split, the best run's split, and the best time for it.
type SegmentFacts = (Option<String>, Option<u32>, Option<u32>, Option<u32>);

pub struct TimerApi {
    pub handle: ModHandle,
    pub referee: Rc<Referee>,
    pub display: Shared<Option<Display>>,
    pub mod_table: Shared<ModTable>,
    pub recorder: Shared<Recorder>,
}

impl TimerApi {
    /// Returns whether the referee obeyed.
    fn command(&self, command: TimerCommand) -> Result<bool> {
        let caller = Caller { name: self.handle.name.to_string(), is_trusted: self.handle.is_trusted };
        let is_obeyed = self.referee.obey(&caller, command.clone());
        if is_obeyed {
            self.recorder.borrow_mut().note_timer_command(&caller, command);
        }
        Ok(is_obeyed)
    }

    fn bests(&self, category: String, is_latest: bool) -> Arc<Bests> {
        match self.handle.gateway.ask(Query::Bests { category, is_latest }) {
            Answer::Bests(bests) => bests,
            _ => Arc::default(),
        }
    }

    fn now(&self, _: &Lua, (): ()) -> Result<(Option<u32>, Option<usize>, Option<usize>)> {
        Ok(self.referee.run().map_or_else(Default::default, |run| {
            (Some(run.time.game), Some(run.splits.len()), Some(run.route.segments.len()))
        }))
    }

    fn conditions(&self, _: &Lua, (): ()) -> Result<(Option<&'static str>, u32)> {
        let conditions = self.referee.run().map(|run| run.conditions).unwrap_or_default();
        Ok((conditions.practice.map(Practice::reason), conditions.pauses))
    }

    fn segment(&self, _: &Lua, number: usize) -> Result<SegmentFacts> {
        let index = number.wrapping_sub(1);
        let Some(run) = self.referee.run().filter(|run| index < run.route.segments.len()) else {
            return Ok(Default::default());
        };
        let bests = self.bests(run.route.category.clone(), false);
        let [best_split, best_segment] =
            [&bests.splits, &bests.segments].map(|times| times.get(index).copied().flatten());
        let split = run.splits.get(index).copied().flatten().map(|time| time.game);
        Ok((Some(run.route.segments[index].clone()), split, best_split, best_segment))
    }

    fn best(&self, _: &Lua, category: String) -> Result<(Option<u32>, u32, Option<u64>)> {
        let bests = self.bests(checked_name(category)?, true);
        Ok((bests.splits.last().copied().flatten(), bests.attempts, bests.sum_of_best()))
    }

    fn clear(&self, _: &Lua, category: String) -> Result<()> {
        self.handle.gateway.emit(Effect::ClearBests(checked_name(category)?));
        Ok(())
    }

    fn format(&self, _: &Lua, frames: i64) -> Result<String> {
        let sign = if frames < 0 { "-" } else { "" };
        Ok(format!("{sign}{}", format_time(frames.unsigned_abs().try_into().unwrap_or(u32::MAX))))
    }

    fn show_at(&self, placement: Placement, text: &str) -> Result<()> {
        let (before, after) = text.rsplit_once("{time}").ok_or_else(|| refusal("the text needs {time} in it"))?;
        let owner = self.handle.name.to_string();
        let display = Display { owner, placement, before_time: before.into(), after_time: after.into() };
        if !display.is_plausible() {
            return Err(refusal(format!("the text can have about {} bytes", Display::MAX_SIZE)));
        }
        self.display.replace(Some(display));
        Ok(())
    }

    fn show(&self, _: &Lua, (x, y, width, text): (Pixels, Pixels, Pixels, String)) -> Result<()> {
        self.show_at(Placement::OverGame { at: [x.0 as i16, y.0 as i16], width: width.0 as i16 }, &text)
    }

    fn show_beside(&self, _: &Lua, (side, Pixels(size), text): (String, Pixels, String)) -> Result<()> {
        let side = side.parse().map_err(|_| refusal("a side is \"right\" or \"below\""))?;
        if !(1..=MAX_MARGIN as i32).contains(&size) {
            return Err(refusal(format!("a margin has 1 to {MAX_MARGIN} pixels")));
        }
        self.show_at(Placement::Margin { side, size: size as u8 }, &text)
    }

    fn hide(&self, _: &Lua, (): ()) -> Result<()> {
        self.display.borrow_mut().take_if(|display| *display.owner == *self.handle.name);
        Ok(())
    }

    fn set_race(&self, _: &Lua, is_race: bool) -> Result<()> {
        self.mod_table.borrow_mut().is_race = is_race;
        Ok(())
    }

    pub fn install(self, lua: &Lua) -> Result<()> {
        let timer = self.handle.clone().library(lua, "timer", self)?;
        timer.define("start", RUN_WORK, |api, _, options| api.command(TimerCommand::Start(route(options)?)))?;
        for (name, command) in COMMANDS {
            timer.define(name, EFFECT_WORK, move |api, _, ()| api.command(command.clone()))?;
        }
        timer.define("now", 0, Self::now)?;
        timer.define("is_paused", 0, |api, _, ()| Ok(api.referee.run().is_some_and(|run| run.is_game_time_paused)))?;
        timer.define("category", 0, |api, _, ()| Ok(api.referee.run().map(|run| run.route.category.clone())))?;
        timer.define("conditions", 20, Self::conditions)?;
        timer.define("segment", 50, Self::segment)?;
        timer.define("best", EFFECT_WORK, Self::best)?;
        timer.define("clear", RUN_WORK, Self::clear)?;
        timer.define("format", 20, Self::format)?;
        timer.define("show", 200, Self::show)?;
        timer.define("show_beside", 200, Self::show_beside)?;
        timer.define("hide", 0, Self::hide)?;
        timer.define("is_race", 0, |api, _, ()| Ok(api.mod_table.borrow().is_race))?;
        timer.define("set_race", 0, Self::set_race)
    }
}
