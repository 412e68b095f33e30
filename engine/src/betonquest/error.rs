//! Errors, each with its kind, the rule that was broken, and its place.

use super::Rule;
use crate::Text;
use std::fmt;
use std::ops::Range;

/// What went wrong.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum ErrorKind {
    /// The definition does not parse.
    Syntax,
    /// A variable is no parameter.
    UnknownVariable,
    /// No subroutine has the name.
    UnknownSubroutine,
    /// No function has the ID.
    UnknownFunction,
    /// The call reached another function, which does not parse. The error's rule and place are that function's.
    BrokenFunction,
    /// A call has too few arguments, or under some readings too many.
    ArgumentCount,
    /// The chosen reading of an open rule refuses the operation.
    Refused,
    /// One of our own [limits](super::limits). It says nothing about the right answer.
    Limit,
}

impl ErrorKind {
    /// `parse` or `eval`, which is all that an answer tells of an error.
    pub fn code(self) -> &'static str {
        if self == ErrorKind::Syntax { "parse" } else { "eval" }
    }
}

impl fmt::Display for ErrorKind {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(match self {
            ErrorKind::Syntax => "syntax error",
            ErrorKind::UnknownVariable => "unknown variable",
            ErrorKind::UnknownSubroutine => "unknown subroutine",
            ErrorKind::UnknownFunction => "unknown function",
            ErrorKind::BrokenFunction => "syntax error in a called function",
            ErrorKind::ArgumentCount => "wrong number of arguments",
            ErrorKind::Refused => "no result",
            ErrorKind::Limit => "limit exceeded",
        })
    }
}

/// Why a definition could not be parsed, or a call has no result.
///
/// ```
/// use crossroll_engine::betonquest::{ErrorKind, Function};
///
/// let error = Function::parse("f(a) = max(a, 2").unwrap_err();
/// assert_eq!((error.kind, error.range.start), (ErrorKind::Syntax, 15));
/// assert_eq!(error.to_string(), "syntax error: expected `,` or `)`");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Error {
    /// What went wrong.
    pub kind: ErrorKind,
    /// The rule that was broken.
    pub rule: Rule,
    /// The ID of the function at fault. Empty for a definition that was parsed on its own.
    pub function: Text,
    /// The bytes of that function's text that are at fault. Empty at its end, and for a call from outside.
    pub range: Range<usize>,
    /// What the parser expected there.
    pub expected: Option<&'static str>,
}

impl fmt::Display for Error {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match (self.expected, self.kind) {
            (Some(expected), kind) => write!(f, "{kind}: expected {expected}"),
            (None, kind @ (ErrorKind::Limit | ErrorKind::Refused)) => write!(f, "{kind}: {}", self.rule.info().text),
            (None, kind) => kind.fmt(f),
        }
    }
}

impl std::error::Error for Error {}

/// An [`Error`] that has no place yet: two bytes, so that results stay cheap.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fault {
    kind: ErrorKind,
    rule: Rule,
}

pub(super) type Outcome<T> = Result<T, Fault>;

impl Fault {
    pub fn new(kind: ErrorKind, rule: Rule) -> Self {
        Self { kind, rule }
    }

    pub fn refused(rule: Rule) -> Self {
        Self::new(ErrorKind::Refused, rule)
    }

    #[cold]
    pub fn at(self, function: &str, range: Range<usize>) -> Error {
        Error { kind: self.kind, rule: self.rule, function: function.into(), range, expected: None }
    }
}
