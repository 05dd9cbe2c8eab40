//! Times our core beside another through the libretro interface: `cargo bench -- [--peer CORE] [ROM]...`

use std::{fs, path::PathBuf, process::ExitCode};

use clap::Parser;
use cpu_time::ProcessTime;
use nineisles_frontend::Core;
use nineisles_tests::{outside, wandering_player};
use nineisles_voyage::{CARTRIDGE, helm::Console};

const WARM_UP_FRAMES: usize = 900;
/// The cores take turns, so that a slow spell of the machine falls on both.
const TURNS: usize = 10;
const STATE_ROUND_TRIPS: u32 = 200;

#[derive(Parser)]
struct Arguments {
    /// The core to compare with. The default is Debian's libretro-gambatte
    #[arg(long)]
    peer: Option<PathBuf>,
    /// Frames to time for each ROM
    #[arg(long, default_value_t = 10_000)]
    frames: usize,
    /// The default is our cartridge, and the games in the folder of suites
    roms: Vec<PathBuf>,
    /// Passed by cargo
    #[arg(long, hide = true)]
    bench: bool,
}

/// Each core's frames a second, and microseconds to save and load a state.
fn measure(mut cores: [Core; 2], rom: &[u8], frames: usize) -> Option<[[f64; 2]; 2]> {
    let (mut seconds, turn) = ([0.0; 2], frames.div_ceil(TURNS));
    for core in &mut cores {
        core.exchange.keeps_output = false;
        core.load(Some(rom)).then_some(())?;
        (0..WARM_UP_FRAMES).for_each(|frame| core.run_frame(wandering_player(frame)));
    }
    for first in (WARM_UP_FRAMES..).step_by(turn).take(TURNS) {
        for (core, seconds) in cores.iter_mut().zip(&mut seconds) {
            let start = ProcessTime::now();
            (first..first + turn).for_each(|frame| core.run_frame(wandering_player(frame)));
            *seconds += start.elapsed().as_secs_f64();
        }
    }
    let round_trip = |mut core: Core| {
        let (mut state, start) = (core.save(), ProcessTime::now());
        (0..STATE_ROUND_TRIPS).for_each(|_| assert!(core.save_into(&mut state) && core.restore(&state)));
        (start.elapsed() / STATE_ROUND_TRIPS).as_secs_f64() * 1e6
    };
    Some([seconds.map(|seconds| (turn * TURNS) as f64 / seconds), cores.map(round_trip)])
}

fn main() -> ExitCode {
    // Cargo runs benchmarks in their package's folder, and the paths given are from the workspace's.
    std::env::set_current_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/..")).expect("the workspace");
    let Arguments { peer, frames, roms, .. } = Arguments::parse();
    let Some(peer) = peer.or_else(|| outside::debian_core("gambatte")) else { return ExitCode::FAILURE };
    let read = |path: PathBuf| {
        let rom = fs::read(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()));
        (path.file_name().unwrap_or_default().display().to_string(), rom)
    };
    let roms: Vec<(String, Vec<u8>)> = match roms.is_empty() {
        true => outside::games()
            .into_iter()
            .flatten()
            .map(read)
            .chain([("Nine Isles".into(), CARTRIDGE.rom.into())])
            .collect(),
        false => roms.into_iter().map(read).collect(),
    };

    println!("The peer is {}.\n", peer.display());
    println!(
        "{:24}{:>10}{:>10}{:>8}{:>16}{:>16}",
        "", "our fps", "peer fps", "ratio", "our state, us", "peer state, us"
    );
    let mut logarithms = Vec::new();
    for (name, rom) in roms {
        match measure([Core::ours(&[]), Core::at(&peer, &[]).unwrap()], &rom, frames) {
            Some([[ours, theirs], [our_state, their_state]]) => {
                println!("{name:24}{ours:10.0}{theirs:10.0}{:8.2}{our_state:16.1}{their_state:16.1}", ours / theirs);
                logarithms.push((ours / theirs).ln());
            }
            None => println!("{name:24}refused by one of the cores"),
        }
    }
    println!("{:44}{:8.2}", "geometric mean", (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp());
    ExitCode::SUCCESS
}
