//! Mixing colours, and stepping along lines.

/// An opacity is in 256ths.
pub const OPAQUE: u32 = 256;

#[inline]
pub fn blend(under: u32, over: u32, opacity: u32) -> u32 {
    let mix = |mask: u32| ((under & mask) * (OPAQUE - opacity) + (over & mask) * opacity) >> 8 & mask;
    mix(0xFF00FF) | mix(0x00FF00)
}

/// The pixels of a straight line, from one end to the other.
pub fn line([x0, y0]: [i32; 2], [x1, y1]: [i32; 2]) -> impl Iterator<Item = [i32; 2]> {
    let steps = i64::from((x1 - x0).abs().max((y1 - y0).abs()).max(1));
    let at = move |from: i32, to: i32, step: i64| {
        from + (2 * i64::from(to - from) * step + steps).div_euclid(2 * steps) as i32
    };
    (0..=steps).map(move |step| [at(x0, x1, step), at(y0, y1, step)])
}
