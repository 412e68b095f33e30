//! Values, and their text.

use crate::Text;
use std::fmt;

/// An argument or a result. `Display` converts it to a string.
///
/// ```
/// use crossroll_engine::betonquest::Value;
///
/// assert_eq!(Value::Double(8.0).to_string(), "8.0");
/// assert_eq!(Value::Double(12_500_000.0).to_string(), "1.25E7");
/// ```
#[derive(Clone, Debug, PartialEq)]
pub enum Value {
    /// `true` or `false`.
    Boolean(bool),
    /// A number that is written without a point, as the result of `round` is.
    Integer(i64),
    /// Any other computed number.
    Double(f64),
    /// A number literal, which keeps its spelling until it is computed with.
    Numeral(Text),
    /// A string.
    Text(Text),
}

/// The result of a call, and what it converts to.
#[derive(Clone, Debug, PartialEq)]
pub struct Output {
    /// The result itself. Its `to_string` is the third conversion.
    pub value: Value,
    /// The result as a number.
    pub number: f64,
    /// The result as a boolean.
    pub boolean: bool,
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Value::Boolean(boolean) => write!(f, "{boolean}"),
            Value::Integer(integer) => write!(f, "{integer}"),
            Value::Double(double) => write_double(f, *double),
            Value::Numeral(text) | Value::Text(text) => f.write_str(text),
        }
    }
}

/// Java's `Double.toString` as it is specified. Before Java 19, it sometimes gave other digits for the same double.
fn write_double(f: &mut fmt::Formatter<'_>, double: f64) -> fmt::Result {
    if double.is_infinite() {
        return f.write_str(if double > 0.0 { "Infinity" } else { "-Infinity" });
    }
    if double.is_nan() || double == 0.0 || (1e-3..1e7).contains(&double.abs()) {
        return write!(f, "{double:?}");
    }
    let shortest = format!("{double:E}");
    if shortest.contains('.') { f.write_str(&shortest) } else { write!(f, "{double:.1E}") }
}
