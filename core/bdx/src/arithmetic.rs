//! The instructions that only compute. Every result is the same on every processor.

/// Processors differ in the NaN that they make.
pub fn cell_of(number: f32) -> u32 {
    if number.is_nan() { 0x7FC0_0000 } else { number.to_bits() }
}

const SIGN: u32 = 1 << 31;

/// `code` is the instruction's word without its low four bits.
pub fn unary(code: u16, cell: u32) -> Option<u32> {
    let (integer, float) = (cell as i32, f32::from_bits(cell));
    Some(match (code & 3, code >> 2) {
        (0, 0) => cell_of(integer as f32),
        (0, 2) => cell.wrapping_neg(),
        (0, 3) => !cell,
        (0, 4 | 8) => (integer == 0).into(),
        (0, 5) => integer.unsigned_abs(),
        (0, 6) => (integer < 0).into(),
        (0, 7) => (integer <= 0).into(),
        (0, 9) => (integer != 0).into(),
        (0, 10) => (integer >= 0).into(),
        (0, 11) => (integer > 0).into(),
        (1, 1) => float as i32 as u32,
        (1, 2) => cell ^ SIGN,
        (1, 5) => cell & !SIGN,
        (1, 6) => (float < 0.0).into(),
        (1, 7) => (float <= 0.0).into(),
        (1, 8) => (float == 0.0).into(),
        (1, 9) => (float != 0.0).into(),
        (1, 10) => (float >= 0.0).into(),
        (1, 11) => (float > 0.0).into(),
        _ => return None,
    })
}

pub fn binary(code: u16, left: u32, right: u32) -> Option<u32> {
    let [x, y] = [left, right].map(f32::from_bits);
    Some(match (code & 3, code >> 2) {
        (0, 0) => left.wrapping_add(right),
        (0, 1) => left.wrapping_sub(right),
        (0, 2) => left.wrapping_mul(right),
        (0, 3 | 4) if right == 0 => 0,
        (0, 3) => (left as i32).wrapping_div(right as i32) as u32,
        (0, 4) => (left as i32).wrapping_rem(right as i32) as u32,
        (0, 5) => left & right,
        (0, 6) => left | right,
        (0, 7) => left ^ right,
        (0, 8) => left.wrapping_shl(right),
        (0, 9) => (left as i32).wrapping_shr(right) as u32,
        (0, 10) => (left != 0 && right != 0).into(),
        (0, 11) => (left != 0 || right != 0).into(),
        (1, 0) => cell_of(x + y),
        (1, 1) => cell_of(x - y),
        (1, 2) => cell_of(x * y),
        (1, 3 | 4) if y == 0.0 => 0,
        (1, 3) => cell_of(x / y),
        (1, 4) => cell_of(libm::fmodf(x, y)),
        _ => return None,
    })
}

/// From -pi up to pi.
pub fn wrapped_radians(degrees: f32) -> f32 {
    match libm::fmodf(degrees, 360.0) {
        turn @ 180.0.. => turn - 360.0,
        turn @ ..-180.0 => turn + 360.0,
        turn => turn,
    }
    .to_radians()
}
