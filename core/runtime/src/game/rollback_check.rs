//! Finds a mod that does not roll back.

use super::assembly::{Game, Purpose};
use crate::{pad::Pad, saves::Parts, shared::shared};

impl Game {
    /// Runs a frame. Returns, for each call into a mod, its file and a checksum of all that it could have changed.
    fn trace_frame(&mut self, pad: Pad) -> Vec<(String, u32)> {
        let (trace, parts, gateway) = (shared(Vec::new()), self.parts.clone(), self.gateway.clone());
        let calls = trace.clone();
        self.mods.observer.replace(Some(Box::new(move |file| {
            let mut sum = gateway.effects_sum.borrow().clone().unwrap_or_default();
            sum.update(&parts.with_session(|session| parts.compose(&session, Parts::NONE)));
            if parts.screen.is_ready.get() {
                sum.update(bytemuck::cast_slice(parts.machine.borrow().picture().pixels()));
            }
            calls.borrow_mut().push((file.to_string(), sum.finalize()));
        })));
        self.gateway.effects_sum.replace(Some(crc32fast::Hasher::new()));
        self.run_frame(pad);
        self.gateway.effects_sum.take();
        self.mods.observer.take();
        trace.take()
    }

    /// Runs a frame, rolls it back and runs it again. Returns the file of the first mod that then did otherwise.
    pub fn run_frame_twice(&mut self, pad: impl Into<Pad>) -> Option<String> {
        let (pad, mut state) = (pad.into(), vec![0; self.state_size()]);
        self.save_state(&mut state, Purpose::Rollback);
        let first = self.trace_frame(pad);
        self.load_state(&state, Purpose::Rollback).expect("it has just been saved");
        let second = self.trace_frame(pad);
        let index = (0..first.len().max(second.len())).find(|&index| first.get(index) != second.get(index))?;
        second.get(index).or(first.get(index)).map(|(file, _)| file.clone())
    }
}
