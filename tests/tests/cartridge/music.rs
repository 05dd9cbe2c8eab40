//! What is heard, against the scores.

#[path = "../../../rom/build/score.rs"]
mod score;

use nineisles_gameboy::{Buttons, GameBoy, Model, SAMPLE_RATE};
use nineisles_voyage::{CARTRIDGE, Seed, constants as game, helm::Helm};
use score::{Score, Step, VOICES, hertz};

use crate::{at_the_pier, poke, power_on};

const SONGS: [(&str, u8); 15] = [
    ("title", game::SONG_TITLE),
    ("sailing", game::SONG_SAILING),
    ("port", game::SONG_PORT),
    ("battle", game::SONG_BATTLE),
    ("ashore", game::SONG_ASHORE),
    ("fanfare", game::SONG_FANFARE),
    ("fragment", game::SONG_FRAGMENT),
    ("lament", game::SONG_LAMENT),
    ("trades", game::SONG_TRADES),
    ("doldrums", game::SONG_DOLDRUMS),
    ("fog", game::SONG_FOG),
    ("current", game::SONG_CURRENT),
    ("ice", game::SONG_ICE),
    ("weed", game::SONG_WEED),
    ("navy", game::SONG_NAVY),
];
const PANNING: u16 = 0xFF25;
const DRUMS: usize = 3;

fn score(name: &str) -> Score {
    Score::parse(&std::fs::read_to_string(format!("{}/../rom/music/{name}.score", env!("CARGO_MANIFEST_DIR"))).unwrap())
        .unwrap()
}

/// Each frame's sound, from the start of a song, on a page that has no sounds but its buttons'.
fn render(model: Model, song: u8, channels: u8, frames: usize, buttons: impl Fn(usize) -> Buttons) -> Vec<Vec<i16>> {
    let mut machine = power_on(&CARTRIDGE, model, 1);
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    helm.type_seed(0, Seed(0)).unwrap();
    helm.console.poke(PANNING.into(), channels * 0x11);
    helm.hold(Buttons::NONE, 60);
    ["hSong", "hCue"].into_iter().for_each(|label| poke(&mut machine, label, &[song]));
    (0..frames)
        .map(|frame| (machine.run_frame(buttons(frame)), machine.sound().iter().map(|pair| pair[0]).collect()).1)
        .collect()
}

fn swing(samples: &[i16]) -> i32 {
    i32::from(*samples.iter().max().unwrap()) - i32::from(*samples.iter().min().unwrap())
}

/// By the times at which the wave rises through its upper half.
fn pitch(samples: &[i16]) -> f64 {
    let (low, height) = (i32::from(*samples.iter().min().unwrap()), swing(samples));
    let mut is_up = true;
    let mut rises = |&at: &usize| {
        let level = 10 * (i32::from(samples[at]) - low) / height.max(1);
        let was_up = std::mem::replace(&mut is_up, false);
        is_up = if was_up { level > 3 } else { level > 5 };
        is_up && !was_up
    };
    let times: Vec<usize> = (0..samples.len()).filter(&mut rises).collect();
    times.last().map_or(0.0, |last| f64::from(SAMPLE_RATE) * (times.len() - 1) as f64 / (last - times[0]) as f64)
}

/// The frames at which a note of the voice is not heard as it is written.
fn wrong_notes(score: &Score, voice: usize, frames: &[Vec<i16>]) -> Vec<usize> {
    let (steps, length) = (score.voices[voice].concat(), usize::from(score.frames_per_step));
    let starts = (0..frames.len() - length).step_by(length).zip(steps.iter().cycle());
    let is_wrong = |&(start, step): &(usize, &Step)| match *step {
        Step::Note(_) if voice == DRUMS => start > 0 && swing(&frames[start]) <= swing(&frames[start - 1][400..]),
        Step::Note(note) => (pitch(&frames[start + 1..start + 4].concat()) / hertz(note) - 1.0).abs() > 0.015,
        _ => false,
    };
    starts.filter(is_wrong).map(|(start, _)| start).collect()
}

fn length(score: &Score) -> usize {
    score.voices[0].concat().len() * usize::from(score.frames_per_step)
}

#[test]
fn each_voice_has_its_scores_pitches_in_time_and_loops_without_a_gap() {
    for ((name, song), model) in SONGS.into_iter().zip([Model::Dmg, Model::Cgb].into_iter().cycle()) {
        let score = score(name);
        assert!(score.is_jingle || score.voices[0].len() >= 16);
        for (voice, part) in VOICES.iter().enumerate() {
            let frames = render(model, song, 1 << voice, length(&score) * if score.is_jingle { 1 } else { 2 }, |_| {
                Buttons::NONE
            });
            assert_eq!(wrong_notes(&score, voice, &frames), [0; 0], "the {part} of {name}");
            assert!(swing(&frames.concat()) > 1000, "the {part} of {name}");
        }
    }
}

#[test]
fn effects_borrow_two_channels_give_them_back_and_nothing_clips() {
    // A tick, and the dice.
    let buttons = |frame| {
        if (200..500).contains(&frame) && frame % 6 == 0 {
            [Buttons::RIGHT, Buttons::SELECT][frame / 6 % 2]
        } else {
            Buttons::NONE
        }
    };
    let score = score("battle");
    for voice in 0..4 {
        let wrong = wrong_notes(&score, voice, &render(Model::Dmg, game::SONG_BATTLE, 1 << voice, 900, buttons));
        assert!(
            wrong.iter().all(|frame| (196..510).contains(frame)) && wrong.is_empty() == matches!(voice, 1 | 2),
            "{voice}: {wrong:?}"
        );
    }
    let mut peak = SONGS.map(|(_, song)| {
        render(Model::Dmg, song, 15, 1200, buttons).concat().iter().map(|sample| sample.unsigned_abs()).max()
    });
    let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, Seed(1));
    for _ in 0..2000 {
        machine.run_frame(Buttons::B);
        peak[0] = peak[0].max(machine.sound().as_flattened().iter().map(|sample| sample.unsigned_abs()).max());
    }
    assert!(peak.iter().all(|peak| (3000..30_000).contains(&peak.unwrap())), "{peak:?}");
}

fn loudness(machine: &mut GameBoy) -> i32 {
    Helm::new(machine, &CARTRIDGE).hold(Buttons::NONE, 100);
    (0..60).map(|_| (machine.run_frame(Buttons::NONE), swing(machine.sound().as_flattened())).1).max().unwrap()
}

#[test]
fn the_music_can_be_turned_off_and_a_voyage_remembers() {
    let mut machine = at_the_pier(&CARTRIDGE, Model::Dmg, Seed(1));
    let mut helm = Helm::new(&mut machine, &CARTRIDGE);
    helm.tap(Buttons::START);
    helm.await_mode(game::MODE_CHART, "chart").unwrap();
    helm.tap(Buttons::A);
    assert!(loudness(helm.console) > 1000);
    helm.choose("Music is on").unwrap();
    assert!(loudness(helm.console) < 50);
    helm.choose("Save and quit").unwrap();
    helm.console.reset();
    assert!(loudness(helm.console) > 1000);
    helm.tap(Buttons::SELECT);
    assert!(loudness(helm.console) < 50);
    helm.tap(Buttons::SELECT);
    helm.continue_voyage(0).unwrap();
    helm.tap(Buttons::START);
    assert!(loudness(helm.console) < 50);
}
