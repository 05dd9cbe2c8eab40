//! Turns scores into the rows of register values that `system/music.asm` plays.

use std::{error::Error, fs, path::Path};

use crate::score::{Score, Step, hertz};

const BASS: usize = 2;
const DRUMS: usize = 3;
const TRIGGER: u8 = 0x80;
const TIMED: u8 = 0x40;
/// It keeps the DAC on, so that nothing clicks.
const SILENT_ENVELOPE: u8 = 0x08;
/// The envelope and the pitch of the kick, the snare and the hat.
const DRUM_SOUNDS: [[u8; 2]; 3] = [[0x71, 0x54], [0x61, 0x34], [0x31, 0x11]];
const JINGLE_TAIL_FRAMES: u8 = 30;

/// The five registers of the voice's channel, for a note that lasts `frames`.
fn note(score: &Score, voice: usize, pitch: usize, frames: usize) -> Result<[u8; 5], String> {
    if voice == DRUMS {
        return Ok([0, 0, DRUM_SOUNDS[pitch][0], DRUM_SOUNDS[pitch][1], TRIGGER]);
    }
    let divider = (if voice == BASS { 65536.0 } else { 131072.0 } / hertz(pitch)).round() as u16;
    let [low, high] = 2048u16.checked_sub(divider).ok_or("a note is too low for its voice")?.to_le_bytes();
    if voice == BASS {
        // Its timer counts 256ths of a second, and ends it a little early.
        let length = (frames * 15 / 4).clamp(1, 256);
        return Ok([0x80, (256 - length) as u8, 0x40, low, high | TRIGGER | TIMED]);
    }
    // It fades to about half by its end.
    let [duty, volume] = score.tones[voice];
    let pace = (2 * frames / usize::from(volume.max(1))).clamp(2, 7) as u8;
    Ok([0, duty << 6, volume << 4 | pace, low, high | TRIGGER])
}

/// Each row is a bit for each channel, its registers, and the frames to the next. A last row of `$FF` ends it.
fn rows(score: &Score) -> Result<Vec<u8>, String> {
    let (voices, mut bytes) = (score.voices.each_ref().map(|bars| bars.concat()), Vec::new());
    for at in 0..voices[0].len() {
        let (mut channels, mut registers) = (0, Vec::new());
        for (voice, steps) in voices.iter().enumerate() {
            let held = steps[at + 1..].iter().take_while(|&&step| step == Step::Hold).count();
            registers.extend(match steps[at] {
                Step::Note(pitch) => note(score, voice, pitch, (1 + held) * usize::from(score.frames_per_step))?,
                // The first row also ends the notes of the song before.
                _ if at == 0 && (voice == BASS || steps.len() == 1) => [0; 5],
                _ if at == 0 || voice < BASS && steps[at] == Step::Rest && steps[at - 1] != Step::Rest => {
                    [0, 0, SILENT_ENVELOPE, 0, TRIGGER]
                }
                _ => continue,
            });
            channels |= 1 << voice;
        }
        bytes.extend([channels].into_iter().chain(registers).chain([score.frames_per_step]));
    }
    bytes.extend([0, JINGLE_TAIL_FRAMES].into_iter().filter(|_| score.is_jingle).chain([0xFF]));
    Ok(bytes)
}

/// Writes `NAME.rows` for `NAME.score`.
pub fn convert(path: &Path, out: &Path) -> Result<(), Box<dyn Error>> {
    let rows = Score::parse(&fs::read_to_string(path)?).and_then(|score| rows(&score));
    let rows = rows.map_err(|cause| format!("{}: {cause}", path.display()))?;
    Ok(fs::write(out.join(path.with_extension("rows").file_name().unwrap_or_default()), rows)?)
}
