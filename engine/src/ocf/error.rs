//! Errors, each with the spec's code and the rule that was broken.

use super::Rule;
use super::syntax::Span;
use crate::Text;
use std::fmt;

/// The spec's stable error codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[allow(missing_docs)]
pub enum Code {
    Syntax,
    UnknownName,
    UnknownFunction,
    WrongArity,
    TypeMismatch,
    DivisionByZero,
    Overflow,
    NoSuchKey,
    IndexOutOfRange,
    SafetyLimit,
    InvalidFace,
    Circular,
    InvalidFamily,
    MissingDependency,
    DuplicateId,
    UnknownReference,
    /// Ours, for a field that its schema would refuse.
    InvalidField,
    /// Ours, for the warning about a literal of more than six places.
    LongDecimal,
}

impl Code {
    /// The code as the spec spells it.
    pub fn as_str(self) -> &'static str {
        match self {
            Code::Syntax => "formula-syntax",
            Code::UnknownName => "unknown-name",
            Code::UnknownFunction => "unknown-function",
            Code::WrongArity => "wrong-arity",
            Code::TypeMismatch => "type-mismatch",
            Code::DivisionByZero => "division-by-zero",
            Code::Overflow => "overflow",
            Code::NoSuchKey => "no-such-key",
            Code::IndexOutOfRange => "index-out-of-range",
            Code::SafetyLimit => "safety-limit-exceeded",
            Code::InvalidFace => "invalid-face",
            Code::Circular => "circular-formula",
            Code::InvalidFamily => "invalid-family",
            Code::MissingDependency => "missing-dependency",
            Code::DuplicateId => "duplicate-id",
            Code::UnknownReference => "unknown-reference",
            Code::InvalidField => "invalid-field",
            Code::LongDecimal => "long-decimal",
        }
    }
}

impl fmt::Display for Code {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

/// Why a formula could not be parsed, checked, evaluated or rolled.
///
/// ```
/// use crossroll_engine::ocf::{Code, Formula};
///
/// let error = Formula::parse("max(1, 2").unwrap_err();
/// assert_eq!((error.code, error.range.start), (Code::Syntax, 8));
/// assert_eq!(error.to_string(), "formula-syntax: expected `,` or `)`");
/// ```
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{code}: {}", self.explanation())]
pub struct Error {
    /// The spec's code.
    pub code: Code,
    /// The rule that was broken.
    pub rule: Rule,
    /// The bytes of the formula's text that are at fault. Empty at the end of the text, and for a roll.
    pub range: std::ops::Range<usize>,
    /// What the parser expected there.
    pub expected: Option<&'static str>,
    /// The name, function or key that is unknown or missing.
    pub name: Option<Text>,
}

impl Error {
    pub(super) fn new(code: Code, rule: Rule, at: Span) -> Self {
        Self { code, rule, range: at.range(), expected: None, name: None }
    }

    /// What is wrong, in words and without the code.
    pub fn explanation(&self) -> String {
        match (self.expected, &self.name) {
            (Some(expected), _) => format!("expected {expected}"),
            (None, Some(name)) => format!("`{name}`. {}", self.rule.info().text),
            (None, None) => self.rule.info().text.to_owned(),
        }
    }
}

/// An [`Error`] on its way up: small and `Copy`, so that results stay cheap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fault {
    pub code: Code,
    pub rule: Rule,
    pub at: Span,
    pub name: Span,
}

pub(super) type Outcome<T> = Result<T, Fault>;

impl Fault {
    pub fn new(code: Code, rule: Rule) -> Self {
        Self { code, rule, at: Span::EMPTY, name: Span::EMPTY }
    }

    pub fn mismatch(rule: Rule) -> Self {
        Self::new(Code::TypeMismatch, rule)
    }

    pub fn naming(self, name: Span) -> Self {
        Self { name, ..self }
    }

    /// The spec has a sentence of its own for an unknown name inside `has`.
    pub fn inside_has(self) -> Self {
        if self.code == Code::UnknownName { Self { rule: Rule::HasUnknown, ..self } } else { self }
    }

    /// Places the fault, unless something deeper in the formula already has.
    pub fn within(self, at: Span) -> Self {
        if self.at == Span::EMPTY { Self { at, ..self } } else { self }
    }

    pub fn into_error(self, text: &str) -> Error {
        let name = (self.name != Span::EMPTY).then(|| text[self.name.range()].into());
        Error { name, ..Error::new(self.code, self.rule, self.at) }
    }
}

/// A set of error codes.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct Codes(u32);

impl FromIterator<Code> for Codes {
    fn from_iter<I: IntoIterator<Item = Code>>(codes: I) -> Self {
        Self(codes.into_iter().fold(0, |all, code| all | 1 << code as u32))
    }
}

impl Codes {
    pub(super) fn insert(&mut self, code: Code) {
        self.0 |= 1 << code as u32;
    }

    pub(super) fn extend(&mut self, other: Codes) {
        self.0 |= other.0;
    }

    /// How many codes are in the set.
    pub fn count(self) -> u32 {
        self.0.count_ones()
    }

    /// Whether the code that the spec spells this way is in the set.
    pub fn contains(self, spelling: &str) -> bool {
        use Code::*;
        [Syntax, UnknownName, UnknownFunction, WrongArity, TypeMismatch, DivisionByZero]
            .into_iter()
            .chain([Overflow, NoSuchKey, IndexOutOfRange, SafetyLimit, InvalidFace])
            .chain([Circular, InvalidFamily, MissingDependency, DuplicateId, UnknownReference])
            .any(|code| self.0 >> code as u32 & 1 == 1 && code.as_str() == spelling)
    }
}
