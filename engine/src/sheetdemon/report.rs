//! What is wrong with a pack, and where.

use super::engine::Core;
use super::json::Path;
use super::{Rule, limits};
use serde::Serialize;
use std::collections::BTreeMap;
use std::fmt::Display;
use std::ops::Range;

/// The bytes of pointers and messages in one list. A long key is repeated in the pointer of each fault below it.
const TEXT_BYTES: usize = 4 << 20;

/// One error or warning.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Diagnostic {
    /// `SCHEMA`, `DUPLICATE_ID`, `UNKNOWN_REF`, `TYPE` or `LIMIT`.
    pub code: &'static str,
    /// The JSON Pointer of the value at fault, or of where a missing one belongs.
    pub pointer: String,
    /// What is wrong.
    pub message: String,
    /// The rule that is broken.
    pub rule: Rule,
    /// Whether Part A calls for this diagnostic. See also [`Rule::states_code`] and [`Rule::states_pointer`].
    pub stated: bool,
    /// Which pack the pointer is in: 0 is the first, and `n` the `n`th supplement.
    pub source: usize,
    /// The bytes at fault, in the string at the pointer; or in `pack.json`, if that does not parse.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub range: Option<Range<usize>>,
    /// A known name that is close to the unknown one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub suggestion: Option<String>,
}

/// The diagnostics of one operation.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Report {
    /// What makes the pack unusable.
    pub errors: Vec<Diagnostic>,
    /// What does not.
    pub warnings: Vec<Diagnostic>,
    /// For each locale, the percentage of the default locale's keys that it has.
    pub completeness: BTreeMap<String, u8>,
    /// How many more diagnostics there were than [`limits::DIAGNOSTICS`] allows.
    pub omitted: usize,
    #[serde(skip)]
    text_bytes: [usize; 2],
}

impl Serialize for Rule {
    fn serialize<S: serde::Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.info().id)
    }
}

impl Report {
    /// Whether there is no error.
    pub fn is_ok(&self) -> bool {
        self.errors.is_empty()
    }

    /// Adds a diagnostic, if there is room. Only then are its pointer and message spelt out.
    pub(super) fn add(&mut self, rule: Rule, at: &Path, message: impl Display) -> Option<&mut Diagnostic> {
        let list = if rule.is_warning() { &mut self.warnings } else { &mut self.errors };
        let text_bytes = &mut self.text_bytes[usize::from(rule.is_warning())];
        if list.len() >= limits::DIAGNOSTICS || *text_bytes > TEXT_BYTES {
            self.omitted += 1;
            return None;
        }
        let (pointer, message) = (at.to_string(), message.to_string());
        *text_bytes += pointer.len() + message.len();
        let (code, stated) = (rule.info().guards.unwrap_or("SCHEMA"), !rule.info().is_open());
        list.push(Diagnostic { code, pointer, message, rule, stated, source: 0, range: None, suggestion: None });
        list.last_mut()
    }

    /// Takes over the diagnostics of the pack at position `source`.
    pub(super) fn absorb(&mut self, other: Report, source: usize) {
        let placed = |diagnostic| Diagnostic { source, ..diagnostic };
        self.errors.extend(other.errors.into_iter().map(placed));
        self.warnings.extend(other.warnings.into_iter().map(placed));
        self.omitted += other.omitted;
    }
}

/// Tells the observer of each guard, and writes down those that fail.
pub(super) struct Guards<'e, 's> {
    pub engine: &'e mut Core<'s>,
    pub report: Report,
}

impl<'e, 's> Guards<'e, 's> {
    pub fn new(engine: &'e mut Core<'s>) -> Self {
        Self { engine, report: Report::default() }
    }

    pub fn fail(&mut self, rule: Rule, at: &Path, message: impl Display) -> Option<&mut Diagnostic> {
        self.engine.apply(rule);
        self.engine.apply_if(Rule::DiagnosticForm, || !rule.states_pointer());
        self.report.add(rule, at, message)
    }

    /// Gives `holds` back. An inferred check is met only when it fails, since passing it frees nothing.
    pub fn check(&mut self, rule: Rule, holds: bool, at: &Path, message: impl Display) -> bool {
        if holds {
            self.engine.apply_if(rule, || !rule.info().is_open());
        } else {
            self.fail(rule, at, message);
        }
        holds
    }
}

impl Core<'_> {
    /// A guard that ends the operation when it fails.
    pub(super) fn require(&mut self, rule: Rule, holds: bool, at: &str, message: impl Display) -> Result<(), Report> {
        let mut guards = Guards::new(self);
        if guards.check(rule, holds, &Path::At(at), message) { Ok(()) } else { Err(guards.report) }
    }
}
