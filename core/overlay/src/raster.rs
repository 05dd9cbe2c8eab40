//! Mixing colours, and stepping along lines.

use bytemuck::cast;
use wide::{u16x8, u32x4};

/// An opacity is in 256ths.
pub const OPAQUE: u32 = 256;

#[inline]
pub fn blend(under: u32, over: u32, opacity: u32) -> u32 {
    let mix = |mask: u32| ((under & mask) * (OPAQUE - opacity) + (over & mask) * opacity) >> 8 & mask;
    mix(0xFF00FF) | mix(0x00FF00)
}

/// Lays colours with alpha over opaque pixels, as [`blend`] does, four at a time.
pub fn blend_row(under: &mut [u32], colors: &[u32]) {
    let size = under.len().min(colors.len());
    let ((fours, rest), (color_fours, color_rest)) =
        (under[..size].as_chunks_mut::<4>(), colors[..size].as_chunks::<4>());
    for (four, &colors) in fours.iter_mut().zip(color_fours).filter(|(_, colors)| **colors != [0; 4]) {
        let (under, colors) = (u32x4::from(*four), u32x4::from(colors));
        let opacity: u32x4 = (colors >> 24) + (colors >> 31);
        let opacity: u16x8 = cast(opacity | opacity << 16);
        let mix = |under: u32x4, over: u32x4| {
            let [under, over] = [cast::<_, u16x8>(under), cast(over)];
            let low_bytes = u16x8::splat(0xFF);
            cast::<u16x8, u32x4>(
                ((under & low_bytes) * (u16x8::splat(OPAQUE as u16) - opacity) + (over & low_bytes) * opacity) >> 8,
            )
        };
        let green: u32x4 = mix(under >> 8, colors >> 8) << 8;
        *four = (mix(under, colors) | green & u32x4::splat(0xFF00)).to_array();
    }
    for (pixel, &color) in rest.iter_mut().zip(color_rest) {
        *pixel = blend(*pixel, color, (color >> 24) + (color >> 31));
    }
}

/// The pixels of a straight line, from one end to the other.
pub fn line([x0, y0]: [i32; 2], [x1, y1]: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    let steps = i64::from((x1 - x0).abs().max((y1 - y0).abs()).max(1));
    let at = move |from: i32, to: i32, step: i64| {
        from + (2 * i64::from(to - from) * step + steps).div_euclid(2 * steps) as i32
    };
    (0..=steps).map(move |step| [at(x0, x1, step), at(y0, y1, step)])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_blends_as_its_pixels_do() {
        let noise = |seed: u32| (seed..seed + 999).map(|number| number.wrapping_mul(0x9E37_79B1).rotate_left(number));
        let (mut row, colors): (Vec<_>, Vec<_>) = (noise(1).map(|it| it >> 8).collect(), noise(5000).collect());
        let one_by_one = row.iter().zip(&colors).map(|(&under, &over)| blend(under, over, (over >> 24) + (over >> 31)));
        let expected: Vec<u32> = one_by_one.collect();
        blend_row(&mut row, &colors);
        assert_eq!(row, expected);
    }
}
