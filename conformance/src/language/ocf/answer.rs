//! Answers and expectations, and when one satisfies the other.

use super::Operation;
use crate::json;
use crossroll_engine::ocf::{self, Code};
use crossroll_engine::{Data, Map, Text};
use schemars::JsonSchema;
use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};
use serde_json::Value;

/// An answer, or an expectation: the same keys, of which it may leave some out.
#[derive(Clone, Debug, Default, PartialEq, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Answer {
    #[schemars(with = "Option<String>")]
    pub error: Option<Text>,
    #[schemars(with = "Option<Value>")]
    pub tree: Option<Data>,
    #[schemars(with = "Option<String>")]
    pub print: Option<Text>,
    #[serde(rename = "type")]
    #[schemars(with = "Option<String>")]
    pub type_name: Option<Text>,
    #[serde(default, deserialize_with = "json::present")]
    #[schemars(with = "Value")]
    pub value: Option<Data>,
    #[schemars(with = "Option<String>")]
    pub value_type: Option<Text>,
    pub total: Option<Number>,
    pub terms: Option<Vec<Term>>,
}

/// Keys that are absent are left out, and a whole decimal is written with its point.
impl Serialize for Answer {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        fn entry<M: SerializeMap>(map: &mut M, key: &str, value: &Option<impl Serialize>) -> Result<(), M::Error> {
            value.iter().try_for_each(|value| map.serialize_entry(key, value))
        }
        let mut map = serializer.serialize_map(None)?;
        entry(&mut map, "error", &self.error)?;
        entry(&mut map, "tree", &self.tree)?;
        entry(&mut map, "print", &self.print)?;
        entry(&mut map, "type", &self.type_name)?;
        match (&self.value, self.value_type.as_deref()) {
            (Some(Data::Number(decimal)), Some("decimal")) => map.serialize_entry("value", decimal)?,
            (value, _) => entry(&mut map, "value", value)?,
        }
        entry(&mut map, "valueType", &self.value_type)?;
        entry(&mut map, "total", &self.total)?;
        entry(&mut map, "terms", &self.terms)?;
        map.end()
    }
}

/// A number that is written without a point when it is whole.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(into = "Data")]
#[schemars(!into, inline)]
pub struct Number(pub f64);

impl From<Number> for Data {
    fn from(number: Number) -> Self {
        Data::Number(number.0)
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Term {
    pub faces: Vec<Face>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Face {
    pub value: Number,
    #[serde(default)]
    pub kept: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    pub rerolled: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    pub exploded: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    pub success: bool,
    #[serde(default, skip_serializing_if = "is_false")]
    pub failure: bool,
}

fn is_false(flag: &bool) -> bool {
    !flag
}

impl From<&ocf::Face> for Face {
    fn from(&ocf::Face { value, kept, rerolled, exploded, success, failure }: &ocf::Face) -> Self {
        Self { value: Number(value as f64), kept, rerolled, exploded, success, failure }
    }
}

impl std::fmt::Display for Face {
    fn fmt(&self, f: &mut std::fmt::Formatter) -> std::fmt::Result {
        let dropped = !self.kept && !self.rerolled;
        let flags = [
            (self.exploded, "exploded"),
            (self.rerolled, "rerolled"),
            (dropped, "dropped"),
            (self.success, "success"),
            (self.failure, "failure"),
        ];
        write!(f, "{}", self.value.0)?;
        flags.iter().filter(|(set, _)| *set).try_for_each(|(_, flag)| write!(f, " {flag}"))
    }
}

impl Answer {
    pub const KEYS: [&str; 8] = ["error", "tree", "print", "type", "value", "valueType", "total", "terms"];

    pub fn failure(code: Code) -> Self {
        Self { error: Some(code.as_str().into()), ..Self::default() }
    }

    pub fn of_value(value: &ocf::Value) -> Self {
        Self { value: Some(value.to_data()), value_type: Some(value.kind_name().into()), ..Self::default() }
    }

    fn keys_of(operation: Operation) -> &'static [&'static str] {
        &Self::KEYS[[1..3, 3..4, 4..6, 6..8][operation as usize].clone()]
    }

    /// Reads a fixture's expectations. Unlike an engine's answer, they may hold nothing that is not compared.
    pub fn expectation(operation: Operation, entries: Map) -> Result<Self, String> {
        for (key, data) in entries.iter() {
            if key == "error" && entries.len() > 1 {
                return Err("`error` excludes every other expectation".into());
            } else if key != "error" && !Self::keys_of(operation).contains(&key.as_str()) {
                return Err(format!("`{key}` is no expectation of {}", operation.name()));
            } else if key != "value" && *data == Data::Null {
                return Err(format!("`{key}` is empty; for the word null, write 'null'"));
            }
        }
        if let Some(key) = entries.get("terms").and_then(unknown_term_key) {
            return Err(format!("`terms`: unknown key `{key}`"));
        }
        serde_json::from_value(json::to_value(&entries)).map_err(|error| format!("a bad expectation: {error}"))
    }

    pub fn missing_key(&self, operation: Operation) -> Option<&'static str> {
        let given = match operation {
            _ if self.error.is_some() => return None,
            Operation::Parse => [self.tree.is_some(), self.print.is_some()],
            Operation::Check => [self.type_name.is_some(), true],
            Operation::Evaluate => [self.value.is_some(), self.value_type.is_some()],
            Operation::Roll => [self.total.is_some(), self.terms.is_some()],
        };
        given.iter().position(|given| !given).map(|missing| Self::keys_of(operation)[missing])
    }

    /// Whether this has everything that `expected` has.
    pub fn satisfies(&self, expected: &Answer) -> bool {
        fn has<T: PartialEq>(actual: &Option<T>, expected: &Option<T>) -> bool {
            expected.is_none() || actual == expected
        }
        let same_value = |expected| self.value.as_ref().is_some_and(|actual| same_value(actual, expected));
        self.error == expected.error
            && has(&self.tree, &expected.tree)
            && has(&self.print, &expected.print)
            && has(&self.type_name, &expected.type_name)
            && has(&self.value_type, &expected.value_type)
            && has(&self.total, &expected.total)
            && has(&self.terms, &expected.terms)
            && expected.value.as_ref().is_none_or(|value| same_value(value) && !self.is_negative_zero())
    }

    /// Numbers compare by value, but for this one: the spec says that no decimal is -0.
    fn is_negative_zero(&self) -> bool {
        let zero = matches!(self.value, Some(Data::Number(value)) if value == 0.0 && value.is_sign_negative());
        zero && self.value_type.as_deref() == Some("decimal")
    }
}

/// As `==`, but a dice term may say `zero: false` or leave it out.
fn same_value(a: &Data, b: &Data) -> bool {
    const TERM_KEYS: usize = 5;
    match (a, b) {
        _ if a == b => true,
        (Data::List(a), Data::List(b)) => a.len() == b.len() && a.iter().zip(b).all(|(a, b)| same_value(a, b)),
        (Data::Map(a), Data::Map(b)) if a.get("terms").or(a.get("sides")).is_some() && a.len() <= TERM_KEYS => {
            let optional = |map: &Map, key: &str, value: &Data| {
                key == "zero" && *value == false.into() && map.get("sides").is_some()
            };
            a.iter().all(|(key, value)| b.get(key).map_or(optional(a, key, value), |other| same_value(value, other)))
                && b.iter().all(|(key, value)| a.get(key).is_some() || optional(b, key, value))
        }
        _ => false,
    }
}

fn unknown_term_key(data: &Data) -> Option<&str> {
    const KEYS: [&str; 7] = ["faces", "value", "kept", "rerolled", "exploded", "success", "failure"];
    match data {
        Data::List(items) => items.iter().find_map(unknown_term_key),
        Data::Map(map) => {
            let keys = if map.get("faces").is_some() { &KEYS[..1] } else { &KEYS[1..] };
            map.iter()
                .find_map(|(key, inner)| if keys.contains(&key.as_str()) { unknown_term_key(inner) } else { Some(key) })
        }
        _ => None,
    }
}
