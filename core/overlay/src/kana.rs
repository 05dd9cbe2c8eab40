//! Kana, and the signs that go with them, in seven rows of eight pixels.

use font8x8::legacy::HIRAGANA_LEGACY;

use crate::art::{self, bit_rows};

/// The letters of `katakana.font`, in its order.
const SHEET: &str = "アイウエオカキクケコサシスセソタチツテトナニヌネノハヒフヘホマミ\
                     ムメモヤユヨラリルレロワヲンァィゥェォャュョッー、。「」・♂♀…";
/// In Unicode a voiced letter follows its plain one, and a half-voiced one follows that.
const VOICED: &str = "カキクケコサシスセソタチツテトハヒフヘホ";
const HALF_VOICED: &str = "ハヒフヘホ";
const VOICED_MARK: [u8; 8] = [0b101, 0b101, 0, 0, 0, 0, 0, 0];
const HALF_VOICED_MARK: [u8; 8] = [0b111, 0b101, 0b111, 0, 0, 0, 0, 0];

/// Each letter and its rows. The leftmost pixel of a row is its highest bit.
pub fn letters() -> Vec<(char, [u8; 8])> {
    let tiles = art::tiles(include_str!("katakana.font"), 7);
    let mut letters = Vec::new();
    for (letter, rows) in SHEET.chars().zip(tiles.iter().map(bit_rows)) {
        let marked = |mark: [u8; 8]| std::array::from_fn(|y| rows[y] | mark[y]);
        let after = |steps| (letter..).nth(steps).unwrap_or(letter);
        letters.push((letter, rows));
        letters.extend(VOICED.contains(letter).then(|| (after(1), marked(VOICED_MARK))));
        letters.extend(HALF_VOICED.contains(letter).then(|| (after(2), marked(HALF_VOICED_MARK))));
        letters.extend((letter == 'ウ').then(|| ('ヴ', marked(VOICED_MARK))));
    }
    letters.extend(('\u{3040}'..='ん').zip(HIRAGANA_LEGACY).map(|(letter, rows)| (letter, rows.map(u8::reverse_bits))));
    letters.push(('\u{3000}', [0; 8]));
    letters
}
