//! Plays a fixed sample. For more, or for one scenario of a failure's:
//!
//! ```sh
//! NINEISLES_SITTINGS=100000 NINEISLES_FIRST_SEED=1000000 cargo test -p nineisles-simulation --profile soak -- --nocapture
//! NINEISLES_SITTINGS=1 NINEISLES_FIRST_SEED=1234 cargo test -p nineisles-simulation
//! ```

use std::{str::FromStr, time::Instant};

const SAMPLE_SITTINGS: usize = 1500;
const FAILURES_SHOWN: usize = 10;

fn setting<T: FromStr>(name: &str, default: T) -> T {
    std::env::var(name).map_or(default, |text| text.parse().unwrap_or_else(|_| panic!("{name} is not a number")))
}

#[test]
fn random_sittings_keep_the_promises() {
    let (first_seed, sittings) = (setting("NINEISLES_FIRST_SEED", 0), setting("NINEISLES_SITTINGS", SAMPLE_SITTINGS));
    let start = Instant::now();
    let (tally, failures) = nineisles_simulation::simulate(first_seed, sittings);
    println!("{:.1?} for {tally:#?}", start.elapsed());
    let shown = failures[..failures.len().min(FAILURES_SHOWN)].join("\n");
    assert!(failures.is_empty(), "{} scenarios have failed\n{shown}", failures.len());
}
