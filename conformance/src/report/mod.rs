//! The result of a command, as `--json` writes it. Every other format is rendered from this.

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

#[derive(Debug, Serialize, Deserialize)]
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
    pub totals: Totals,
    /// How many cases it declined for each reason.
    pub unsupported: BTreeMap<String, u64>,
}

/// One cause, in one engine. `rule` and `case` are null for a failure that no case is to blame for.
#[derive(Clone, Debug, Serialize, Deserialize)]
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
        let (rule, case, expected, actual, count, rule_text, section, silent, flaky) = Default::default();
        let (note, stderr, place, others, occurrences) = Default::default();
        Self {
            id,
            verdict,
            engine,
            rule,
            case,
            expected,
            actual,
            count,
            rule_text,
            section,
            silent,
            flaky,
            note,
            stderr,
            place,
            others,
            occurrences,
        }
    }

    pub fn fails(&self) -> bool {
        self.verdict.fails()
    }
}

impl Report {
    pub fn new(command: &str, language: &str, totals: Totals) -> Self {
        let (engines, findings, agreement, left_out, problems) = Default::default();
        Self {
            crossroll: VERSION,
            command: command.into(),
            language: language.into(),
            totals,
            engines,
            findings,
            agreement,
            left_out,
            problems,
        }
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
