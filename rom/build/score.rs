//! Reads a score. `docs/cartridge.md` describes the format. The tests use this too, to know what should be heard.

pub const VOICES: [&str; 4] = ["harmony", "melody", "bass", "drums"];
const NOTE_NAMES: [&str; 12] = ["C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B"];
const DRUM_NAMES: [&str; 3] = ["k", "s", "h"];

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Step {
    /// In semitones from C0, or which drum.
    Note(usize),
    Hold,
    Rest,
}

#[derive(Default)]
pub struct Score {
    pub frames_per_step: u8,
    pub is_jingle: bool,
    /// Of the two pulse voices: the duty and the volume.
    pub tones: [[u8; 2]; 2],
    /// The bars of each of `VOICES`.
    pub voices: [Vec<Vec<Step>>; 4],
}

pub fn hertz(note: usize) -> f64 {
    440.0 * ((note as f64 - 57.0) / 12.0).exp2()
}

fn step(word: &str, voice: &str) -> Option<Step> {
    let (name, octave) = word.split_at_checked(word.len() - 1)?;
    match word {
        "." => Some(Step::Hold),
        "-" => Some(Step::Rest),
        _ if voice == "drums" => DRUM_NAMES.iter().position(|&drum| drum == word).map(Step::Note),
        _ => Some(Step::Note(NOTE_NAMES.iter().position(|&known| known == name)? + 12 * octave.parse::<usize>().ok()?)),
    }
}

impl Score {
    fn read_line(&mut self, line: &str) -> Option<()> {
        let voice_named = |name| VOICES.iter().position(|&voice| voice == name);
        let below = |word: &str, limit| word.parse().ok().filter(|&number: &u8| number < limit);
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            [] => {}
            ["once"] => self.is_jingle = true,
            ["step", frames] => self.frames_per_step = below(frames, 64)?,
            ["tone", voice, duty, volume] => {
                *self.tones.get_mut(voice_named(voice)?)? = [below(duty, 4)?, below(volume, 16)?]
            }
            [voice, ..] => {
                let bars = line.trim_start()[voice.len()..].split('|');
                let bars = bars.map(|bar| bar.split_whitespace().map(|word| step(word, voice)).collect());
                self.voices[voice_named(voice)?].extend(bars.collect::<Option<Vec<_>>>()?);
            }
        }
        Some(())
    }

    pub fn parse(text: &str) -> Result<Self, String> {
        let mut score = Score::default();
        for (number, line) in (1..).zip(text.lines()) {
            let unknown = || format!("line {number} is not a setting, or a voice with its notes");
            score.read_line(line.split(';').next().unwrap_or_default()).ok_or_else(unknown)?;
        }
        let first = score.voices[0].first().filter(|_| score.frames_per_step > 0).ok_or("it needs a step and a bar")?;
        let is_even = |bars: &Vec<Vec<Step>>| {
            bars.len() == score.voices[0].len() && bars.iter().all(|bar| bar.len() == first.len())
        };
        match score.voices.iter().position(|bars| !is_even(bars)) {
            Some(voice) => Err(format!("the {} has too few or too many bars, or steps in one", VOICES[voice])),
            None => Ok(score),
        }
    }
}
