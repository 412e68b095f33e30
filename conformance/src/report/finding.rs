//! A finding, and the parts of it that every format shows.

use super::text::{self, visible};
use super::{Report, export};
use crate::json;
use crate::language::registry;
use crate::verdict::Verdict;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::fmt;
use std::sync::Arc;

/// One cause, in one engine. `rule` and `case` are null for a failure that no case is to blame for.
#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Finding {
    pub id: String,
    pub verdict: Verdict,
    pub engine: String,
    pub rule: Option<String>,
    pub case: Value,
    pub expected: Value,
    pub actual: Value,
    pub count: u64,
    pub rule_text: Option<String>,
    pub section: Option<String>,
    pub area: Option<String>,
    /// Whether it is a wrong value from a formula that passes the type check.
    pub silent: bool,
    /// Whether asking again gave another answer.
    pub flaky: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub change: Option<Change>,
    /// Why it is accepted, if the known list has it.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub known: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub note: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stderr: Option<String>,
    #[serde(flatten)]
    pub place: Option<Place>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub others: Vec<Stance>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub occurrences: Vec<Occurrence>,
}

/// How a finding stands to a baseline.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Change {
    New,
    Unchanged,
    Fixed,
}

/// Where a case is written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Place {
    pub file: Arc<str>,
    pub line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// One failure of a fixture or a recorded case.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Occurrence {
    #[serde(flatten)]
    pub place: Place,
    pub case: Value,
    pub expected: Value,
    pub actual: Value,
}

/// What another engine says to a finding's case.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Stance {
    pub engine: String,
    pub verdict: Verdict,
    /// Whether it gives the same answer as the finding's engine.
    pub agrees: bool,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub actual: Value,
}

impl Finding {
    pub fn new(id: String, verdict: Verdict, engine: String) -> Self {
        Self { id, verdict, engine, ..Self::default() }
    }

    pub fn fails(&self) -> bool {
        self.verdict.fails() && self.known.is_none()
    }

    /// Its verdict, unless it is fixed or accepted.
    pub fn label(&self) -> &'static str {
        match (self.change, &self.known) {
            (Some(Change::Fixed), _) => "fixed",
            (_, Some(_)) => "known",
            _ => self.verdict.name(),
        }
    }

    /// How often it was seen, and what else sets it apart.
    pub fn circumstances(&self) -> String {
        let times = text::plural(self.count, if self.case.is_null() { "time" } else { "case" });
        let marks = [
            (self.flaky, ", flaky"),
            (self.change == Some(Change::New), ", new"),
            (self.change == Some(Change::Unchanged), ", unchanged"),
        ];
        marks.into_iter().filter(|(applies, _)| *applies).fold(times, |text, (_, mark)| text + mark)
    }

    /// Its note, the reason that it is accepted, and what the other engines say.
    pub fn remarks(&self) -> Vec<String> {
        let says = |other: &Stance| match (other.agrees, other.verdict) {
            (true, _) => format!("{} gives the same answer", other.engine),
            (_, Verdict::Pass) => format!("{} gives the expected answer", other.engine),
            _ => format!("{} gives {}", other.engine, json::to_string(&other.actual)),
        };
        self.note.iter().chain(&self.known).cloned().chain(self.others.iter().map(says)).collect()
    }

    /// Its failures other than the one that it shows.
    pub fn further(&self) -> Vec<&Occurrence> {
        self.occurrences.iter().filter(|other| Some(&other.place) != self.place.as_ref()).collect()
    }

    /// A command for a POSIX shell that shows it again, if there is one.
    pub fn command(&self, report: &Report) -> Option<String> {
        let engine = report.engines.iter().find(|engine| engine.name == self.engine)?;
        let language = self.rule.as_ref()?.split('/').next()?;
        let case = export::yaml(&self.case);
        let mut words = match &self.place {
            // Only its file has what a recording answered, or what a fixture expects beyond the spec.
            Some(place) if engine.recorded || self.id.ends_with(":fixture") => {
                let name = place.name.iter().flat_map(|name| ["--name", name]);
                ["crossroll", "run", &place.file].into_iter().chain(name).collect()
            }
            _ => vec!["crossroll", "shrink", "--case", &case],
        };
        words.extend((language != registry::NAMES[0]).then_some(["--language", language]).into_iter().flatten());
        words.extend(engine.source.iter().filter(|_| !engine.recorded).flat_map(|source| ["--engine", source]));
        // Escaping comes first, so that the quotes are put around exactly what is shown.
        Some(shell_words::join(words.into_iter().map(visible)))
    }
}

/// Safe to show.
impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        write!(f, "{}:{}", visible(&self.file), self.line)?;
        self.name.iter().try_for_each(|name| write!(f, " ({})", text::brief(name)))
    }
}
