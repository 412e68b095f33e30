//! Reading JSON that may have any shape, and pointing into it.

use super::limits;
use serde_json::Value;
use std::fmt;

pub static NULL: Value = Value::Null;

/// Look-ups that give nothing, rather than fail, on a value of the wrong kind.
pub trait Json {
    fn at(&self, key: &str) -> &Value;
    fn items(&self) -> &[Value];
    fn entries(&self) -> impl Iterator<Item = (&str, &Value)>;

    fn text(&self, key: &str) -> Option<&str> {
        self.at(key).as_str()
    }

    /// The text under `key`, or the empty string.
    fn word(&self, key: &str) -> &str {
        self.text(key).unwrap_or_default()
    }

    fn list(&self, key: &str) -> &[Value] {
        self.at(key).items()
    }

    fn flag(&self, key: &str) -> bool {
        *self.at(key) == true
    }

    fn has(&self, key: &str) -> bool {
        !self.at(key).is_null()
    }
}

impl Json for Value {
    fn at(&self, key: &str) -> &Value {
        match self {
            // Most objects in a pack are so small that a scan beats hashing the key.
            Value::Object(map) if map.len() <= 12 => map.iter().find(|entry| entry.0 == key).map_or(&NULL, |e| e.1),
            _ => &self[key],
        }
    }

    fn items(&self) -> &[Value] {
        self.as_array().map_or(&[], Vec::as_slice)
    }

    fn entries(&self) -> impl Iterator<Item = (&str, &Value)> {
        self.as_object().into_iter().flatten().map(|(key, value)| (key.as_str(), value))
    }
}

/// A whole number, however it is written: to JSON, `2.0` is 2.
pub fn whole(value: &Value) -> Option<f64> {
    value.as_f64().filter(|number| number.fract() == 0.0)
}

pub fn is_scalar(value: &Value) -> bool {
    !value.is_array() && !value.is_object()
}

/// The length of `value` as compact JSON, or `None` if it is nested too deeply to be walked, copied or written.
pub fn measure(value: &Value) -> Option<u64> {
    fn quoted(text: &str) -> usize {
        let width = |byte| match byte {
            b'"' | b'\\' | b'\n' | b'\r' | b'\t' | 8 | 12 => 2,
            0..32 => 6,
            _ => 1,
        };
        2 + text.bytes().map(width).sum::<usize>()
    }
    fn within(value: &Value, levels: usize) -> Option<usize> {
        let (count, inside): (usize, Option<usize>) = match value {
            Value::String(text) => return Some(quoted(text)),
            Value::Array(items) => {
                let levels = levels.checked_sub(1)?;
                (items.len(), items.iter().map(|item| within(item, levels)).sum())
            }
            Value::Object(map) => {
                let levels = levels.checked_sub(1)?;
                (map.len(), map.iter().map(|(key, item)| Some(quoted(key) + 1 + within(item, levels)?)).sum())
            }
            scalar => return Some(scalar.to_string().len()),
        };
        Some(inside? + count.max(1) + 1)
    }
    within(value, limits::JSON_DEPTH).map(|bytes| bytes as u64)
}

/// A place in a document. It lives on the stack, and becomes a JSON Pointer only when it is displayed.
#[derive(Clone, Copy)]
pub enum Path<'a> {
    /// A pointer that is already spelt out.
    At(&'a str),
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

pub const ROOT: Path = Path::At("");

impl<'a> Path<'a> {
    pub fn key(&'a self, key: &'a str) -> Self {
        Path::Key(self, key)
    }

    pub fn index(&'a self, index: usize) -> Self {
        Path::Index(self, index)
    }
}

impl fmt::Display for Path<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Path::At(pointer) => f.write_str(pointer),
            Path::Key(parent, key) => write!(f, "{parent}/{}", crate::pointer::escape(key)),
            Path::Index(parent, index) => write!(f, "{parent}/{index}"),
        }
    }
}
