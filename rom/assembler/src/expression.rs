//! Expressions, kept as trees until the linker knows every address.

use crate::error::Outcome;

#[derive(Clone, Debug)]
pub enum Expression {
    Number(i32),
    Address(Place),
    Bank(Place),
    Binary(&'static str, Box<[Expression; 2]>),
}

#[derive(Clone, Debug)]
pub enum Place {
    Label(String),
    /// `@`
    Here(Position),
}

/// A byte of a section.
#[derive(Clone, Copy, Debug)]
pub struct Position {
    pub section: usize,
    pub offset: usize,
}

/// What is known of addresses: little while assembling, everything while linking.
pub trait Addresses {
    /// A constant that was used before its definition.
    fn late_constant(&self, _name: &str) -> Option<i32> {
        None
    }

    fn position(&self, label: &str) -> Outcome<Position>;
    fn origin(&self, section: usize) -> Option<u16>;
    fn bank(&self, section: usize) -> Option<u16>;

    fn find(&self, place: &Place) -> Outcome<Position> {
        match place {
            Place::Label(label) => self.position(label),
            Place::Here(position) => Ok(*position),
        }
    }
}

const NOT_KNOWN_YET: &str = "a constant is needed here, but this depends on where a section is placed";

impl Expression {
    pub fn binary(self, operator: &'static str, right: Expression) -> Self {
        Expression::Binary(operator, Box::new([self, right]))
    }

    pub fn evaluate(&self, addresses: &impl Addresses) -> Outcome<i32> {
        match self {
            Expression::Number(number) => Ok(*number),
            Expression::Address(place) => {
                if let Place::Label(name) = place
                    && let Some(value) = addresses.late_constant(name)
                {
                    return Ok(value);
                }
                let position = addresses.find(place)?;
                Ok(i32::from(addresses.origin(position.section).ok_or(NOT_KNOWN_YET)?) + position.offset as i32)
            }
            Expression::Bank(place) => Ok(addresses.bank(addresses.find(place)?.section).ok_or(NOT_KNOWN_YET)?.into()),
            Expression::Binary(operator, operands) => {
                if let ("-", [Expression::Address(end), Expression::Address(start)]) = (*operator, &**operands) {
                    let (end, start) = (addresses.find(end)?, addresses.find(start)?);
                    if end.section == start.section {
                        return Ok(end.offset as i32 - start.offset as i32);
                    }
                }
                apply(operator, operands[0].evaluate(addresses)?, operands[1].evaluate(addresses)?)
            }
        }
    }
}

fn apply(operator: &str, left: i32, right: i32) -> Outcome<i32> {
    let (left, right) = (i64::from(left), i64::from(right));
    // RGBDS rounds quotients down, and gives remainders the divisor's sign.
    let quotient = || (left * right.signum()).checked_div_euclid(right.abs()).ok_or("division by zero");
    Ok(match operator {
        "+" => left + right,
        "-" => left - right,
        "*" => left * right,
        "/" => quotient()?,
        "%" => left - quotient()? * right,
        "<<" | ">>" if !(0..32).contains(&right) => return Err(format!("cannot shift by {right} bits")),
        "<<" => left << right,
        ">>" => left >> right,
        "&" => left & right,
        "|" => left | right,
        "^" => left ^ right,
        "==" => (left == right).into(),
        "!=" => (left != right).into(),
        "<" => (left < right).into(),
        ">" => (left > right).into(),
        "<=" => (left <= right).into(),
        ">=" => (left >= right).into(),
        "&&" => (left != 0 && right != 0).into(),
        "||" => (left != 0 || right != 0).into(),
        _ => unreachable!("the parser knows no operator {operator}"),
    } as i32)
}
