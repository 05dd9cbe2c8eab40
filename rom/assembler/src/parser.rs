//! Reads the operands of one line.

use crate::{
    charmap::Charmaps,
    error::Outcome,
    expression::{Addresses, Expression, Place, Position},
    lexer::{Token, tokenize},
};

/// RGBDS's precedence, loosest first. Unlike in C, the bitwise operators bind tighter than `+`.
const PRECEDENCE: [&[&str]; 7] = [
    &["||"],
    &["&&"],
    &["==", "!=", "<", ">", "<=", ">="],
    &["+", "-"],
    &["&", "|", "^"],
    &["<<", ">>"],
    &["*", "/", "%"],
];

/// Bounds the depth of expressions, and so the stack.
const MAX_TOKENS: usize = 256;

/// What the names in an expression mean, at the line that is being read.
pub trait Scope: Addresses {
    fn constant(&self, name: &str) -> Option<i32>;
    fn is_defined(&self, name: &str) -> bool;
    /// The full name of a label that may be local.
    fn qualify(&self, name: &str) -> Outcome<String>;
    /// Where the next byte goes.
    fn here(&self) -> Outcome<Position>;
    fn charmaps(&self) -> &Charmaps;
}

pub struct Parser {
    /// The tokens not read yet, last first.
    unread: Vec<Token>,
}

impl Parser {
    pub fn new(text: &str) -> Outcome<Self> {
        let mut unread = tokenize(text)?;
        if unread.len() > MAX_TOKENS {
            return Err(format!("a line can have at most {MAX_TOKENS} tokens"));
        }
        unread.reverse();
        Ok(Parser { unread })
    }

    pub fn peek(&self) -> Option<&Token> {
        self.unread.last()
    }

    fn unexpected<T>(&self, wanted: &str) -> Outcome<T> {
        Err(format!("expected {wanted}, found {}", self.peek().map_or("the end of the line".into(), Token::to_string)))
    }

    /// Takes the next token if it is the sign or keyword `wanted`.
    pub fn accept(&mut self, wanted: &str) -> bool {
        let is_wanted = |token: &mut Token| match token {
            Token::Sign(sign) => *sign == wanted,
            Token::Name(name) => name.eq_ignore_ascii_case(wanted),
            _ => false,
        };
        self.unread.pop_if(is_wanted).is_some()
    }

    pub fn accept_any(&mut self, choices: &[&'static str]) -> Option<&'static str> {
        choices.iter().copied().find(|choice| self.accept(choice))
    }

    pub fn expect(&mut self, wanted: &str) -> Outcome {
        if self.accept(wanted) { Ok(()) } else { self.unexpected(&format!("`{wanted}`")) }
    }

    pub fn finish(&self) -> Outcome {
        self.peek().map_or(Ok(()), |_| self.unexpected("the end of the line"))
    }

    pub fn name(&mut self) -> Outcome<String> {
        match self.unread.pop_if(|token| matches!(token, Token::Name(_))) {
            Some(Token::Name(name)) => Ok(name),
            _ => self.unexpected("a name"),
        }
    }

    pub fn text(&mut self) -> Outcome<String> {
        match self.unread.pop_if(|token| matches!(token, Token::Text(_))) {
            Some(Token::Text(text)) => Ok(text),
            _ => self.unexpected("a string"),
        }
    }

    /// An expression whose value must be known now.
    pub fn constant(&mut self, scope: &impl Scope) -> Outcome<i32> {
        self.expression(scope)?.evaluate(scope)
    }

    pub fn expression(&mut self, scope: &impl Scope) -> Outcome<Expression> {
        self.binary(scope, 0)
    }

    fn binary(&mut self, scope: &impl Scope, loosest: usize) -> Outcome<Expression> {
        let mut left = self.unary(scope)?;
        while let Some((level, operator)) =
            (loosest..PRECEDENCE.len()).find_map(|level| Some((level, self.accept_any(PRECEDENCE[level])?)))
        {
            left = left.binary(operator, self.binary(scope, level + 1)?);
        }
        Ok(left)
    }

    fn unary(&mut self, scope: &impl Scope) -> Outcome<Expression> {
        use Expression::Number;
        Ok(match self.unread.pop().ok_or("expected a value, found the end of the line")? {
            Token::Sign("+") => self.unary(scope)?,
            Token::Sign("-") => Number(0).binary("-", self.unary(scope)?),
            Token::Sign("~") => Number(-1).binary("^", self.unary(scope)?),
            Token::Sign("!") => Number(0).binary("==", self.unary(scope)?),
            Token::Sign("(") => {
                let inner = self.expression(scope)?;
                self.expect(")")?;
                inner
            }
            Token::Number(number) => Number(number),
            Token::Character(text) => match scope.charmaps().encode(&text)[..] {
                [code] => Number(code.into()),
                _ => return Err(format!("'{text}' is not one character")),
            },
            Token::Name(name) if self.accept("(") => {
                let value = self.function(&name, scope)?;
                self.expect(")")?;
                value
            }
            Token::Name(name) => match scope.constant(&name) {
                Some(value) => Number(value),
                None => Expression::Address(place(&name, scope)?),
            },
            token => return Err(format!("expected a value, found {token}")),
        })
    }

    fn function(&mut self, name: &str, scope: &impl Scope) -> Outcome<Expression> {
        use Expression::Number;
        Ok(match name.to_ascii_uppercase().as_str() {
            "LOW" => self.expression(scope)?.binary("&", Number(0xFF)),
            "HIGH" => self.expression(scope)?.binary(">>", Number(8)).binary("&", Number(0xFF)),
            "BANK" => Expression::Bank(place(&self.name()?, scope)?),
            "DEF" => Number(scope.is_defined(&scope.qualify(&self.name()?)?).into()),
            "STRLEN" => Number(self.text()?.chars().count() as i32),
            _ => return Err(format!("unknown function `{name}`")),
        })
    }
}

fn place(name: &str, scope: &impl Scope) -> Outcome<Place> {
    Ok(if name == "@" { Place::Here(scope.here()?) } else { Place::Label(scope.qualify(name)?) })
}
