//! The source of every choice in a scenario.

use rand::{Rng, SeedableRng};
use rand_xoshiro::SplitMix64;

pub struct Dice(SplitMix64);

impl Dice {
    pub fn new(seed: u64) -> Self {
        Dice(SplitMix64::seed_from_u64(seed))
    }

    /// Dice of their own, for a part whose throws should not shift the others'.
    pub fn fork(&mut self) -> Self {
        Dice::new(self.0.next_u64())
    }

    pub fn below(&mut self, limit: usize) -> usize {
        (self.0.next_u64() % limit as u64) as usize
    }

    pub fn one_in(&mut self, count: usize) -> bool {
        self.below(count) == 0
    }

    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }
}
