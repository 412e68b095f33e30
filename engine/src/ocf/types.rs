//! Static types, and the kinds that types and values share.

use super::{Engine, Observer, Rule, Settings};
use crate::Map;
use std::fmt;
use std::str::FromStr;
use std::sync::Arc;

/// The static type of a formula.
///
/// ```
/// use crossroll_engine::ocf::Type;
///
/// let list: Type = "list<int>".parse()?;
/// assert_eq!(list, Type::list(Type::Int));
/// assert!(Type::Int.assignable_to(&Type::Dice));
/// # Ok::<(), String>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
#[allow(missing_docs)]
pub enum Type {
    Int,
    Decimal,
    Bool,
    String,
    Null,
    Dice,
    /// Not known until evaluation.
    #[default]
    Dyn,
    List(Arc<Type>),
    Object(Arc<Shape>),
}

/// The keys of an object type.
#[derive(Clone, Debug, PartialEq)]
pub struct Shape {
    /// The declared keys.
    pub keys: Map<Type>,
    /// Whether other keys are `dyn` rather than unknown.
    pub open: bool,
    /// Keys that are unknown even though it is open.
    pub hidden: Vec<crate::Text>,
}

impl Type {
    /// A list of `element`.
    pub fn list(element: Type) -> Self {
        Type::List(Arc::new(element))
    }

    /// An object with these keys.
    pub fn object(keys: Map<Type>, open: bool) -> Self {
        Type::Object(Arc::new(Shape { keys, open, hidden: Vec::new() }))
    }

    /// Whether a place that expects `expected` accepts this type.
    pub fn assignable_to(&self, expected: &Type) -> bool {
        Engine::new(&Settings::NEWEST).assignable(self, expected)
    }

    /// The type of an element; `dyn` for anything but a list.
    pub(super) fn element(&self) -> &Type {
        match self {
            Type::List(element) => element,
            _ => &Type::Dyn,
        }
    }

    /// The innermost element type of a list, or the type itself.
    pub(super) fn innermost(&self) -> &Type {
        match self {
            Type::List(element) => element.innermost(),
            _ => self,
        }
    }

    /// The kinds of value that the type may hold.
    pub(super) fn kinds(&self) -> Kinds {
        match self {
            Type::Int => Kinds::INT,
            Type::Decimal => Kinds::DECIMAL,
            Type::Bool => Kinds::BOOL,
            Type::String => Kinds::STRING,
            Type::Null => Kinds::NULL,
            Type::Dice => Kinds::DICE,
            Type::Dyn => Kinds::ANY,
            Type::List(_) => Kinds::LIST,
            Type::Object(_) => Kinds::OBJECT,
        }
    }
}

impl<O: Observer> Engine<'_, O> {
    /// Whether a place that expects `expected` accepts `actual`.
    pub fn assignable(&mut self, actual: &Type, expected: &Type) -> bool {
        self.apply(Rule::Assignable);
        match (actual, expected) {
            (Type::Dyn, _) | (_, Type::Dyn) | (Type::Int, Type::Decimal | Type::Dice) => true,
            (Type::List(actual), Type::List(expected)) => match (&**actual, &**expected) {
                (Type::Int, Type::Decimal | Type::Dice) => self.reading(Rule::ListAssignable) == 0,
                (actual, expected) => self.assignable(actual, expected),
            },
            _ => actual == expected,
        }
    }
}

impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            Type::Int => "int",
            Type::Decimal => "decimal",
            Type::Bool => "bool",
            Type::String => "string",
            Type::Null => "null",
            Type::Dice => "dice",
            Type::Dyn => "dyn",
            Type::List(element) => return write!(f, "list<{element}>"),
            Type::Object(shape) => {
                let keys = shape.keys.iter().map(|(key, _)| key.as_str()).chain(shape.open.then_some("…"));
                return write!(f, "{{{}}}", keys.collect::<Vec<_>>().join(", "));
            }
        })
    }
}

impl FromStr for Type {
    type Err = String;

    fn from_str(name: &str) -> Result<Self, String> {
        let (mut inner, mut depth) = (name, 0);
        while depth < super::limits::MAX_VALUE_DEPTH
            && let Some(element) = inner.strip_prefix("list<").and_then(|rest| rest.strip_suffix('>'))
        {
            (inner, depth) = (element, depth + 1);
        }
        let element = match inner {
            "int" => Type::Int,
            "decimal" => Type::Decimal,
            "bool" => Type::Bool,
            "string" => Type::String,
            "null" => Type::Null,
            "dice" => Type::Dice,
            "dyn" => Type::Dyn,
            _ => {
                return Err(format!(
                    "{name:?} is not a type: use int, decimal, bool, string, null, dice, dyn or list<T>"
                ));
            }
        };
        Ok((0..depth).fold(element, |element, _| Type::list(element)))
    }
}

/// A set of kinds of value. Signatures are written in these, so that one table serves types and values.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Kinds(u8);

impl Kinds {
    pub const INT: Self = Self(1);
    pub const DECIMAL: Self = Self(2);
    pub const BOOL: Self = Self(4);
    pub const STRING: Self = Self(8);
    pub const NULL: Self = Self(16);
    pub const DICE: Self = Self(32);
    pub const LIST: Self = Self(64);
    pub const OBJECT: Self = Self(128);
    pub const ANY: Self = Self(255);
    pub const COMPARABLE: Self = Self(!Self::DICE.0);
    pub const NUMBER: Self = Self::INT.or(Self::DECIMAL);
    pub const ORDERED: Self = Self::NUMBER.or(Self::STRING);
    pub const ROLLABLE: Self = Self::DICE.or(Self::INT);

    pub const fn or(self, other: Self) -> Self {
        Self(self.0 | other.0)
    }

    #[inline]
    pub fn meets(self, other: Self) -> bool {
        self.0 & other.0 != 0
    }
}
