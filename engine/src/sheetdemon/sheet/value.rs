//! The values of sx.

use crate::sheetdemon::limits;
use serde_json::Value;
use std::fmt;
use std::rc::Rc;

#[derive(Clone, Default)]
pub enum Val<'p> {
    #[default]
    Null,
    Bool(bool),
    Number(f64),
    Text(&'p str),
    Dice(Rc<Dice>),
    Many(Rc<[Element<'p>]>),
    /// Stored JSON that sx has no type for. It is passed on as it is.
    Opaque(&'p Value),
}

/// What `it` may be. A character is named by its position in the world.
#[derive(Clone, Copy)]
pub enum Element<'p> {
    Member(usize),
    Row { who: usize, table: &'p Value, row: &'p Value },
}

/// A sum of dice, each a count and a number of sides, and a flat part.
#[derive(Clone, Default)]
pub struct Dice {
    pub terms: Vec<(f64, f64)>,
    pub flat: f64,
}

impl<'p> Val<'p> {
    pub fn of(value: &'p Value) -> Self {
        match value {
            Value::Null => Val::Null,
            Value::Bool(value) => Val::Bool(*value),
            Value::Number(number) => number.as_f64().map_or(Val::Null, Val::Number),
            Value::String(text) => Val::Text(text),
            _ => Val::Opaque(value),
        }
    }

    pub fn dice(count: f64, sides: f64) -> Self {
        Val::Dice(Dice { terms: vec![(count, sides)], flat: 0.0 }.into())
    }

    pub fn number(&self) -> Option<f64> {
        if let Val::Number(number) = self { Some(*number) } else { None }
    }

    /// `self + sign * other`, where either may be dice.
    pub fn plus_dice(&self, sign: f64, other: &Self) -> Option<Self> {
        let as_dice = |value: &Self| match value {
            Val::Dice(dice) => Some(Dice::clone(dice)),
            _ => value.number().map(|flat| Dice { terms: Vec::new(), flat }),
        };
        let (mut sum, other) = (as_dice(self)?, as_dice(other)?);
        sum.terms.extend(other.terms.iter().map(|&(count, sides)| (sign * count, sides)));
        sum.flat += sign * other.flat;
        let fits = sum.terms.len() <= limits::DICE_TERMS && sum.flat.is_finite();
        fits.then(|| if sum.terms.is_empty() { Val::Number(sum.flat) } else { Val::Dice(sum.into()) })
    }

    pub fn to_json(&self) -> Value {
        match self {
            Val::Null | Val::Many(_) => Value::Null,
            Val::Bool(value) => (*value).into(),
            Val::Number(number) if number.fract() == 0.0 && number.abs() < 1e16 => (*number as i64).into(),
            Val::Number(number) => (*number).into(),
            Val::Text(text) => (*text).into(),
            Val::Dice(dice) => dice.to_string().into(),
            Val::Opaque(value) => Value::clone(value),
        }
    }
}

/// As `1d20-1d4+3`: the dice in the order written, and then the flat part.
impl fmt::Display for Dice {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (n, (count, sides)) in self.terms.iter().enumerate() {
            if n == 0 { write!(f, "{count}d{sides}") } else { write!(f, "{count:+}d{sides}") }?;
        }
        if self.flat == 0.0 { Ok(()) } else { write!(f, "{:+}", self.flat) }
    }
}
