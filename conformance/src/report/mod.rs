//! The result of a command, as `--json` writes it. Every other format is rendered from this.

pub mod export;
pub mod terminal;
pub mod text;

use crate::verdict::{Totals, Verdict};
use serde::{Deserialize, Serialize};
use serde_json::Value;
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

/// The version of the result format.
pub const VERSION: u64 = 1;

#[derive(Debug, Default, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct Report {
    pub crossroll: u64,
    pub command: String,
    pub language: String,
    pub totals: Totals,
    pub engines: Vec<EngineReport>,
    /// The gravest first.
    pub findings: Vec<Finding>,
    pub agreement: Vec<Agreement>,
    /// Entries of the known list that no longer hold.
    pub stale: Vec<Stale>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub hunt: Option<HuntRecord>,
    /// Input that was passed over on purpose.
    pub left_out: Vec<String>,
    /// Why the job could not be done, or not in full.
    pub problems: Vec<String>,
}

#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct EngineReport {
    pub name: String,
    pub version: String,
    pub spec_version: String,
    /// Its command line or recording. The built-in engine has none.
    pub source: Option<String>,
    pub recorded: bool,
    pub totals: Totals,
    /// How many cases it declined for each reason.
    pub unsupported: BTreeMap<String, u64>,
}

/// One cause, in one engine. `rule` and `case` are null for a failure that no case is to blame for.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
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
    /// Whether it is a wrong value from a formula that passes the type check.
    pub silent: bool,
    /// Whether asking again gave another answer.
    pub flaky: bool,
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

#[derive(Debug, Serialize, Deserialize)]
pub struct Stale {
    pub id: String,
    pub engine: String,
    pub why: String,
}

/// What it takes to repeat a hunt, and how it went.
#[derive(Debug, Serialize, Deserialize)]
#[serde(rename_all = "camelCase")]
pub struct HuntRecord {
    pub seed: u64,
    /// How many cases each lane made.
    pub lanes: Vec<u64>,
    /// A digest of the cases that it started from.
    pub start: String,
    /// The version of Crossroll.
    pub generator: String,
    pub rules_reached: usize,
    pub rules: usize,
    pub seconds: f64,
    pub interrupted: bool,
    pub added_to_corpus: Option<usize>,
}

/// Where a case is written.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Place {
    pub file: Arc<str>,
    pub line: u64,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
}

/// One failure of a fixture or a recorded case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Occurrence {
    #[serde(flatten)]
    pub place: Place,
    pub case: Value,
    pub expected: Value,
    pub actual: Value,
}

/// What another engine says to a finding's case.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Stance {
    pub engine: String,
    pub verdict: Verdict,
    /// Whether it gives the same answer as the finding's engine.
    pub agrees: bool,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub actual: Value,
}

/// Of the cases that two engines both answered, how many they answered alike.
#[derive(Debug, Serialize, Deserialize)]
pub struct Agreement {
    pub engines: [String; 2],
    pub cases: u64,
    pub agree: u64,
}

impl Finding {
    pub fn new(id: String, verdict: Verdict, engine: String) -> Self {
        Self { id, verdict, engine, ..Self::default() }
    }

    pub fn fails(&self) -> bool {
        self.verdict.fails() && self.known.is_none()
    }
}

impl Report {
    pub fn new(command: &str, language: &str, totals: Totals) -> Self {
        Self { crossroll: VERSION, command: command.into(), language: language.into(), totals, ..Self::default() }
    }

    pub fn rank(&mut self) {
        self.findings.sort_by_cached_key(|finding| {
            (!finding.fails(), finding.verdict, Reverse(finding.silent), finding.id.clone())
        });
    }

    /// Adds the problems that the totals show.
    pub fn note_idle_engines(&mut self) {
        if self.totals.cases == 0 && self.problems.is_empty() {
            self.problems.push("no case was run".into());
        }
        let idle = self
            .engines
            .iter()
            .filter(|engine| engine.totals.cases > 0 && engine.totals.unsupported == engine.totals.cases);
        self.problems.extend(idle.map(|engine| format!("{} declined every case", engine.name)));
    }

    pub fn exit_code(&self) -> u8 {
        if self.problems.is_empty() { self.findings.iter().any(Finding::fails).into() } else { 2 }
    }
}
