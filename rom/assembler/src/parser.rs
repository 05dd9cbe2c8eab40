//! Reads the operands of one line.

use crate::{
    assembler::Assembler,
    error::Outcome,
    expression::{Expression, Place},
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
    pub fn constant(&mut self, assembler: &Assembler) -> Outcome<i32> {
        self.expression(assembler)?.evaluate(assembler)
    }

    pub fn expression(&mut self, assembler: &Assembler) -> Outcome<Expression> {
        self.binary(assembler, 0)
    }

    fn binary(&mut self, assembler: &Assembler, loosest: usize) -> Outcome<Expression> {
        let mut left = self.unary(assembler)?;
        while let Some((level, operator)) =
            (loosest..PRECEDENCE.len()).find_map(|level| Some((level, self.accept_any(PRECEDENCE[level])?)))
        {
            left = left.binary(operator, self.binary(assembler, level + 1)?);
        }
        Ok(left)
    }

    fn unary(&mut self, assembler: &Assembler) -> Outcome<Expression> {
        use Expression::Number;
        Ok(match self.unread.pop().ok_or("expected a value, found the end of the line")? {
            Token::Sign("+") => self.unary(assembler)?,
            Token::Sign("-") => Number(0).binary("-", self.unary(assembler)?),
            Token::Sign("~") => Number(-1).binary("^", self.unary(assembler)?),
            Token::Sign("!") => Number(0).binary("==", self.unary(assembler)?),
            Token::Sign("(") => {
                let inner = self.expression(assembler)?;
                self.expect(")")?;
                inner
            }
            Token::Number(number) => Number(number),
            Token::Character(text) => match assembler.charmaps.encode(&text)[..] {
                [code] => Number(code.into()),
                _ => return Err(format!("'{text}' is not one character")),
            },
            Token::Name(name) if self.accept("(") => {
                let value = self.function(&name, assembler)?;
                self.expect(")")?;
                value
            }
            Token::Name(name) => match assembler.constant(&name) {
                Some(value) => Number(value),
                None => Expression::Address(place(&name, assembler)?),
            },
            token => return Err(format!("expected a value, found {token}")),
        })
    }

    fn function(&mut self, name: &str, assembler: &Assembler) -> Outcome<Expression> {
        use Expression::Number;
        Ok(match name.to_ascii_uppercase().as_str() {
            "LOW" => self.expression(assembler)?.binary("&", Number(0xFF)),
            "HIGH" => self.expression(assembler)?.binary(">>", Number(8)).binary("&", Number(0xFF)),
            "BANK" => Expression::Bank(place(&self.name()?, assembler)?),
            "DEF" => Number(assembler.is_defined(&assembler.qualify(&self.name()?)?).into()),
            "STRLEN" => Number(self.text()?.chars().count() as i32),
            _ => return Err(format!("unknown function `{name}`")),
        })
    }
}

fn place(name: &str, assembler: &Assembler) -> Outcome<Place> {
    Ok(if name == "@" { Place::Here(assembler.here()?) } else { Place::Label(assembler.qualify(name)?) })
}
