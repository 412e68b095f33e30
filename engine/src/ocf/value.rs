//! The values that formulas compute.

use super::Dice;
use super::limits::{MAX_VALUE_DEPTH, MAX_VALUE_SIZE};
use super::types::Kinds;
use crate::{Data, List, Map, Text};

/// The value of a formula. `==` compares exactly, kinds included; it is not the language's `==`.
#[derive(Clone, Debug, PartialEq)]
#[allow(missing_docs)]
// A tag of a whole word puts every payload on a word, and moves of values then cost far less.
#[repr(u64)]
pub enum Value {
    Null,
    Bool(bool),
    /// A whole number within ±(2^53 - 1).
    Int(i64),
    /// A finite double, rounded to six places.
    Decimal(f64),
    String(Text),
    List(List<Value>),
    Dice(Dice),
    /// A map from context data, taken whole.
    Object(Map),
}

impl Value {
    /// The name of the value's kind, as the case format's `valueType` gives it.
    pub fn kind_name(&self) -> &'static str {
        match self {
            Value::Null => "null",
            Value::Bool(_) => "bool",
            Value::Int(_) => "int",
            Value::Decimal(_) => "decimal",
            Value::String(_) => "string",
            Value::List(_) => "list",
            Value::Dice(_) => "dice",
            Value::Object(_) => "object",
        }
    }

    /// The value as plain JSON.
    pub fn to_data(&self) -> Data {
        match self {
            Value::Null => Data::Null,
            Value::Bool(value) => (*value).into(),
            Value::Int(value) => (*value).into(),
            Value::Decimal(value) => (*value).into(),
            Value::String(text) => text.clone().into(),
            Value::List(items) => Data::list(items.iter().map(Value::to_data)),
            Value::Dice(dice) => dice.to_data(),
            Value::Object(map) => map.clone().into(),
        }
    }

    /// Formula text for the value. An object has none.
    pub fn literal(&self) -> Option<String> {
        Some(match self {
            Value::Null => "null".into(),
            Value::Bool(value) => value.to_string(),
            Value::Int(value) => value.to_string(),
            Value::Decimal(value) if value.fract() == 0.0 => format!("{value}.0"),
            Value::Decimal(value) => value.to_string(),
            Value::String(text) => super::quote(text),
            Value::List(items) => {
                format!("[{}]", items.iter().map(Value::literal).collect::<Option<Vec<_>>>()?.join(", "))
            }
            Value::Dice(dice) if dice.terms.is_empty() => format!("dieOf(0) + {}", dice.flat),
            Value::Dice(dice) => dice.to_string(),
            Value::Object(_) => return None,
        })
    }

    /// An int or decimal as a double, which holds either exactly.
    #[inline]
    pub fn as_number(&self) -> Option<f64> {
        match *self {
            Value::Int(value) => Some(value as f64),
            Value::Decimal(value) => Some(value),
            _ => None,
        }
    }

    /// Dice as they are, or an int as dice with no terms.
    pub fn into_dice(self) -> Option<Dice> {
        match self {
            Value::Dice(dice) => Some(dice),
            Value::Int(flat) => Some(Dice { terms: List::new(), flat }),
            _ => None,
        }
    }

    #[inline]
    pub(super) fn kind(&self) -> Kinds {
        match self {
            Value::Null => Kinds::NULL,
            Value::Bool(_) => Kinds::BOOL,
            Value::Int(_) => Kinds::INT,
            Value::Decimal(_) => Kinds::DECIMAL,
            Value::String(_) => Kinds::STRING,
            Value::List(_) => Kinds::LIST,
            Value::Dice(_) => Kinds::DICE,
            Value::Object(_) => Kinds::OBJECT,
        }
    }

    pub(super) fn holds_dice(&self) -> bool {
        match self {
            Value::List(items) => items.iter().any(Value::holds_dice),
            _ => matches!(self, Value::Dice(_)),
        }
    }
}

/// The room left in a value that is being built.
///
/// Shared parts count each time they appear: comparing or writing the value would visit them each time.
pub(super) struct Room(usize);

impl Room {
    pub fn new() -> Self {
        Self(MAX_VALUE_SIZE)
    }

    /// Makes room for a list's element, or tells that there is none.
    #[inline]
    pub fn admit(&mut self, element: &Value) -> bool {
        self.admit_at(element, 1)
    }

    fn admit_at(&mut self, value: &Value, depth: usize) -> bool {
        match value {
            Value::String(text) => self.take(1 + text.len()),
            Value::Dice(dice) => self.take(1 + dice.terms.len()),
            Value::List(items) => {
                depth < MAX_VALUE_DEPTH && self.take(1) && items.iter().all(|item| self.admit_at(item, depth + 1))
            }
            Value::Object(map) => self.admit_map(map),
            _ => self.take(1),
        }
    }

    fn admit_map(&mut self, map: &Map) -> bool {
        self.take(1) && map.iter().all(|(key, data)| self.take(key.len()) && self.admit_data(data))
    }

    fn admit_data(&mut self, data: &Data) -> bool {
        match data {
            Data::String(text) => self.take(1 + text.len()),
            Data::List(items) => self.take(1) && items.iter().all(|item| self.admit_data(item)),
            Data::Map(map) => self.admit_map(map),
            _ => self.take(1),
        }
    }

    #[inline]
    fn take(&mut self, size: usize) -> bool {
        self.0.checked_sub(size).map(|left| self.0 = left).is_some()
    }
}
