//! The official categories: a seed or Random seeds, and then the rules that it is run under.

use nineisles_runtime::run::{Edition, OLD_RULES};
use nineisles_voyage::{Seed, mailbox::Terms, record};

const RANDOM_SEEDS: &str = "Random seeds";
const NAVIGATOR: &str = " Navigator";

pub const EDITION: Edition = Edition {
    name: "rules 2",
    governs: |name| Category::named(name).is_some_and(|category| category.rules != Rules::Old),
};

#[derive(Clone, Copy, PartialEq)]
pub enum Rules {
    /// The isles are found from clues.
    Clues,
    Navigator,
    /// Those of release 0.1.0.
    Old,
}

impl Rules {
    pub fn of(record: &[u8]) -> Self {
        match (record::version(record), Terms::of(record).has_navigator) {
            (1, _) => Rules::Old,
            (_, true) => Rules::Navigator,
            (_, false) => Rules::Clues,
        }
    }
}

pub struct Category {
    /// Random seeds has none.
    pub seed: Option<Seed>,
    rules: Rules,
}

impl Category {
    /// The case of letters does not matter, because on some disks it would not tell two files of splits apart.
    pub fn named(name: &str) -> Option<Self> {
        let name = name.to_ascii_lowercase();
        let ending = |(ending, rules): (&str, Rules)| Some((name.strip_suffix(&ending.to_ascii_lowercase())?, rules));
        let (stem, rules) = [(NAVIGATOR, Rules::Navigator), (OLD_RULES, Rules::Old), ("", Rules::Clues)]
            .into_iter()
            .find_map(ending)?;
        let seed = if stem.eq_ignore_ascii_case(RANDOM_SEEDS) { None } else { Some(stem.parse().ok()?) };
        Some(Category { seed, rules })
    }

    /// Whether a voyage is on its seed and under its rules.
    pub fn admits(&self, record: &[u8]) -> bool {
        self.seed.is_none_or(|seed| seed == record::seed(record)) && self.rules == Rules::of(record)
    }
}
