//! Reads sx, the language of formulas. Part A shows it only by example, so text that fails here may still be valid.

use super::limits;
use std::ops::Range;

pub struct Expr<'t> {
    pub span: Range<usize>,
    pub form: Form<'t>,
}

pub enum Form<'t> {
    Null,
    Bool(bool),
    Number(f64),
    Text(&'t str),
    /// A count and a number of sides.
    Dice(f64, f64),
    /// Dice with a suffix, such as `2d20kh1`.
    OddDice,
    /// A name, and all that follows its first dot.
    Name(&'t str, Option<&'t str>),
    Call(&'t str, Vec<Expr<'t>>),
    Negate(Box<Expr<'t>>),
    Not(Box<Expr<'t>>),
    /// Operators applied from the left. A list keeps a long sum from becoming a deep tree.
    Chain(Box<Expr<'t>>, Vec<(Operator, Expr<'t>)>),
}

#[derive(Clone, Copy, PartialEq)]
pub enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}

/// Spellings, each before any that it starts with, and how tightly they bind.
const OPERATORS: [(&str, Operator, u8); 15] = [
    ("+", Operator::Add, 4),
    ("-", Operator::Subtract, 4),
    ("*", Operator::Multiply, 5),
    ("/", Operator::Divide, 5),
    ("%", Operator::Remainder, 5),
    ("==", Operator::Equal, COMPARISON),
    ("!=", Operator::Unequal, COMPARISON),
    ("<=", Operator::AtMost, COMPARISON),
    (">=", Operator::AtLeast, COMPARISON),
    ("<", Operator::Less, COMPARISON),
    (">", Operator::Greater, COMPARISON),
    ("&&", Operator::And, 2),
    ("and", Operator::And, 2),
    ("||", Operator::Or, 1),
    ("or", Operator::Or, 1),
];
const COMPARISON: u8 = 3;
const PREFIX: u8 = 6;

/// The name under which `test ? a : b` is a call.
pub const CONDITIONAL: &str = "?:";

/// The formula, or the offset of the first byte that is not understood.
pub fn parse(text: &str) -> Result<Expr<'_>, usize> {
    let mut parser = Parser { text, at: 0, depth: 0 };
    let expr = parser.expression()?;
    if parser.rest().is_empty() { Ok(expr) } else { Err(parser.at) }
}

/// The sides of a lone die such as `d20`, which is spelt like an ID.
pub fn lone_die(name: &str) -> Option<f64> {
    name.strip_prefix('d')?.parse::<u32>().ok().map(f64::from)
}

fn is_word(c: char) -> bool {
    c.is_ascii_alphanumeric() || c == '_'
}

struct Parser<'t> {
    text: &'t str,
    at: usize,
    depth: usize,
}

impl<'t> Parser<'t> {
    /// Skips spaces, and gives what is left.
    fn rest(&mut self) -> &'t str {
        let rest = self.text[self.at..].trim_ascii_start();
        self.at = self.text.len() - rest.len();
        rest
    }

    fn sees(&mut self, token: &str) -> bool {
        self.rest().strip_prefix(token).is_some_and(|after| !(token.starts_with(is_word) && after.starts_with(is_word)))
    }

    fn eat(&mut self, token: &str) -> bool {
        let seen = self.sees(token);
        self.at += if seen { token.len() } else { 0 };
        seen
    }

    fn expect(&mut self, token: &str) -> Result<(), usize> {
        if self.eat(token) { Ok(()) } else { Err(self.at) }
    }

    fn nested(&mut self, parse: impl FnOnce(&mut Self) -> Result<Expr<'t>, usize>) -> Result<Expr<'t>, usize> {
        self.depth += 1;
        let expr = if self.depth > limits::FORMULA_DEPTH { Err(self.at) } else { parse(self) };
        self.depth -= 1;
        expr
    }

    fn expression(&mut self) -> Result<Expr<'t>, usize> {
        let test = self.chain(0)?;
        if !self.eat("?") {
            return Ok(test);
        }
        let then = self.nested(Self::expression)?;
        self.expect(":")?;
        let otherwise = self.nested(Self::expression)?;
        Ok(Expr {
            span: test.span.start..otherwise.span.end,
            form: Form::Call(CONDITIONAL, vec![test, then, otherwise]),
        })
    }

    fn chain(&mut self, loosest: u8) -> Result<Expr<'t>, usize> {
        let first = self.operand()?;
        let mut links = Vec::new();
        while let Some(&next) = self.rest().as_bytes().first()
            && let Some(&(token, operator, level)) =
                OPERATORS.iter().find(|(token, ..)| token.as_bytes()[0] == next && self.sees(token))
            && level >= loosest
        {
            self.at += token.len();
            links.push((operator, self.chain(level + 1)?));
        }
        Ok(match links.last() {
            Some((_, last)) => Expr { span: first.span.start..last.span.end, form: Form::Chain(first.into(), links) },
            None => first,
        })
    }

    fn operand(&mut self) -> Result<Expr<'t>, usize> {
        let (rest, start) = (self.rest(), self.at);
        let form = match rest.chars().next() {
            Some('-') if self.eat("-") => Form::Negate(self.nested(|parser| parser.chain(PREFIX))?.into()),
            Some('!') if self.eat("!") => Form::Not(self.nested(|parser| parser.chain(PREFIX))?.into()),
            Some('n') if self.eat("not") => Form::Not(self.nested(|parser| parser.chain(COMPARISON))?.into()),
            Some('+') if self.eat("+") => return self.nested(Self::operand),
            Some('(') if self.eat("(") => {
                let inner = self.nested(Self::expression)?;
                return self.expect(")").map(|()| inner);
            }
            Some(quote @ ('"' | '\'')) => {
                let (text, _) = rest[1..].split_once(quote).filter(|(text, _)| !text.contains('\\')).ok_or(start)?;
                self.at += text.len() + 2;
                Form::Text(text)
            }
            Some(first) if is_word(first) => {
                let word = &rest[..rest.find(|c| !is_word(c) && c != '.').unwrap_or(rest.len())];
                self.at += word.len();
                if first.is_ascii_digit() { numeral(word).ok_or(start)? } else { self.named(word)? }
            }
            _ => return Err(start),
        };
        Ok(Expr { span: start..self.at, form })
    }

    fn named(&mut self, word: &'t str) -> Result<Form<'t>, usize> {
        if word.split('.').any(str::is_empty) {
            return Err(self.at);
        }
        if self.text[self.at..].trim_ascii_start().starts_with('(') && self.eat("(") {
            let mut arguments = Vec::new();
            while !self.eat(")") {
                if !arguments.is_empty() {
                    self.expect(",")?;
                }
                arguments.push(self.nested(Self::expression)?);
            }
            return Ok(Form::Call(word, arguments));
        }
        Ok(match word {
            "null" => Form::Null,
            "true" | "false" => Form::Bool(word == "true"),
            _ => word.split_once('.').map_or(Form::Name(word, None), |(head, member)| Form::Name(head, Some(member))),
        })
    }
}

fn numeral(word: &str) -> Option<Form<'static>> {
    let Some((count, sides)) = word.split_once('d') else {
        return word.parse().ok().filter(|number: &f64| number.is_finite()).map(Form::Number);
    };
    let count = count.parse::<u32>().ok()?;
    Some(sides.parse::<u32>().map_or(Form::OddDice, |sides| Form::Dice(count.into(), sides.into())))
}

/// The least and most arguments of each function that we know.
fn arity(function: &str) -> Option<(usize, usize)> {
    Some(match function {
        "if" | CONDITIONAL | "clamp" => (3, 3),
        "max" | "min" => (1, usize::MAX),
        "sum" | "count" | "any" | "all" => (1, 2),
        "members" => (0, 1),
        "optiondata" | "lookup" => (2, 2),
        "floor" | "ceil" | "round" | "abs" => (1, 1),
        _ => return None,
    })
}

/// Whether we know the function, with this many arguments.
pub fn is_known(function: &str, arguments: usize) -> bool {
    arity(function).is_some_and(|(least, most)| (least..=most).contains(&arguments))
}

/// Whether Part A shows such a call.
pub fn is_shown(function: &str, arguments: usize) -> bool {
    matches!((function, arguments), ("if", 3) | ("max" | "sum" | "optiondata", 2) | ("count", 1) | ("members", 0 | 1))
}

/// What follows a scope, split into an ID and its accessor: the `hp.max` of `roster.hp.max`.
pub fn first_step(member: &str) -> (&str, Option<&str>) {
    member.split_once('.').map_or((member, None), |(id, rest)| (id, Some(rest)))
}
