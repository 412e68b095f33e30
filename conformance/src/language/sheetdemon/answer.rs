//! An answer: errors and warnings, and the value of an operation that has one.

use super::case::{Case, Operation, Solved};
use super::tree;
use crossroll_engine::sheetdemon::Diagnostic;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};
use std::collections::BTreeMap;

/// In a fixture, the keys that are left out are not compared.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Answer {
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Vec<Written>>")]
    pub errors: Option<Vec<Note>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<Vec<Written>>")]
    pub warnings: Option<Vec<Note>>,
    /// For each locale, a percentage.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub completeness: Option<BTreeMap<String, f64>>,
    /// The merged pack, the resolved nodes, or what an extension gives.
    #[serde(default, deserialize_with = "crate::json::present", skip_serializing_if = "Option::is_none")]
    pub value: Option<Value>,
    /// Only in a fixture: parts of the value, by JSON Pointer. Null also stands for a part that is absent.
    #[serde(default, skip_serializing_if = "Map::is_empty")]
    pub parts: Map<String, Value>,
}

/// An error or a warning.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(from = "Written", into = "Written")]
pub struct Note {
    pub code: String,
    pub pointer: String,
    pub binds: Binds,
}

/// How much of an expected diagnostic another engine has to give.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Binds {
    Presence,
    Code,
    Both,
}

/// A fixture may write `CODE /pointer`, with what Part A does not name in parentheses.
#[derive(Serialize, Deserialize, JsonSchema)]
#[serde(untagged, expecting = "a diagnostic must have a `code` and a `pointer`")]
#[schemars(inline)]
enum Written {
    Full { code: String, pointer: String },
    Short(String),
}

impl From<Written> for Note {
    fn from(written: Written) -> Self {
        match written {
            Written::Full { code, pointer } => Self { code, pointer, binds: Binds::Both },
            Written::Short(text) => {
                let binds =
                    text.find('(').map_or(Binds::Both, |at| if at == 0 { Binds::Presence } else { Binds::Code });
                let text = text.replace(['(', ')'], "");
                let (code, pointer) = text.split_once(' ').unwrap_or((&text, ""));
                Self { code: code.into(), pointer: pointer.into(), binds }
            }
        }
    }
}

impl From<Note> for Written {
    fn from(Note { code, pointer, binds }: Note) -> Self {
        match binds {
            Binds::Presence => Written::Short(format!("({code} {pointer})")),
            Binds::Code => Written::Short(format!("{code} ({pointer})")),
            Binds::Both => Written::Full { code, pointer },
        }
    }
}

impl Note {
    fn of(diagnostic: &Diagnostic) -> Self {
        Self { code: diagnostic.code.into(), pointer: diagnostic.pointer.clone(), binds: Binds::Both }
    }

    /// What Part A demands of any engine where ours gives this diagnostic.
    pub fn demanded(diagnostic: &Diagnostic) -> Self {
        let binds = match diagnostic.rule {
            rule if rule.states_pointer() => Binds::Both,
            rule if rule.states_code() => Binds::Code,
            _ => Binds::Presence,
        };
        Self { binds, ..Self::of(diagnostic) }
    }

    pub fn is_among(&self, notes: &[Note]) -> bool {
        notes.iter().any(|note| {
            (self.binds < Binds::Code || note.code == self.code)
                && (self.binds < Binds::Both || note.pointer == self.pointer)
        })
    }
}

/// Whether two lists have the same codes and pointers, in any order.
pub fn are_alike(one: &[Note], other: &[Note]) -> bool {
    let [one, other] = [one, other].map(|notes| {
        let mut pairs: Vec<_> = notes.iter().map(|note| (&note.code, &note.pointer)).collect();
        pairs.sort();
        pairs
    });
    one == other
}

impl From<&Solved> for Answer {
    fn from(Solved { report, value, .. }: &Solved) -> Self {
        let completeness = report.completeness.iter().map(|(locale, &percent)| (locale.clone(), percent.into()));
        Self {
            errors: Some(report.errors.iter().map(Note::of).collect()),
            warnings: (!report.warnings.is_empty()).then(|| report.warnings.iter().map(Note::of).collect()),
            completeness: (!report.completeness.is_empty()).then(|| completeness.collect()),
            value: value.clone(),
            parts: Map::new(),
        }
    }
}

impl Answer {
    pub const KEYS: [&str; 5] = ["errors", "warnings", "completeness", "value", "parts"];

    pub fn errors(&self) -> &[Note] {
        self.errors.as_deref().unwrap_or_default()
    }

    pub fn warnings(&self) -> &[Note] {
        self.warnings.as_deref().unwrap_or_default()
    }

    /// Whether it has all that `expected` binds it to. It may have more warnings, and further errors.
    pub fn satisfies(&self, expected: &Answer) -> bool {
        let is_same = |pointer: &str, wanted: &Value| {
            let found = self.value.as_ref().map(|value| value.pointer(pointer).unwrap_or(&Value::Null));
            found.is_some_and(|found| tree::differences(wanted, found).is_empty())
        };
        self.errors().is_empty() == expected.errors().is_empty()
            && (self.errors().is_empty() || self.value.as_ref().is_none_or(Value::is_null))
            && expected.errors().iter().all(|error| error.is_among(self.errors()))
            && expected.warnings().iter().all(|warning| warning.is_among(self.warnings()))
            && (expected.completeness.is_none() || self.completeness == expected.completeness)
            && expected.value.iter().all(|value| is_same("", value))
            && expected.parts.iter().all(|(pointer, part)| is_same(pointer, part))
    }

    /// What our own engine is held to: just the diagnostics that are listed, the parts in parentheses included.
    pub fn is_exactly(&self, expected: &Answer) -> bool {
        self.satisfies(expected)
            && are_alike(self.errors(), expected.errors())
            && expected.warnings.as_ref().is_none_or(|warnings| are_alike(self.warnings(), warnings))
    }

    /// What keeps an engine's answer from being one.
    pub(super) fn flaw(&self, case: &Case) -> Option<String> {
        match case.operation {
            Operation::Lint | Operation::Open => self.errors.is_none().then(|| "an answer with no `errors`".into()),
            _ => (self.errors().is_empty() && self.value.is_none())
                .then(|| "an answer with neither an error nor a `value`".into()),
        }
    }
}
