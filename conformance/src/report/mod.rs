//! The result of a command, as `--json` writes it. Every other format is rendered from this.

pub mod coverage;
pub mod export;
mod finding;
pub mod markdown;
pub mod markup;
pub mod merge;
pub mod summary;
pub mod terminal;
pub mod text;

use crate::protocol::Greeting;
use crate::shard::Shard;
use crate::verdict::Totals;
use anyhow::{Context, Result, ensure};
use coverage::Coverage;
pub use finding::{Change, Finding, Occurrence, Place, Stance};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::path::Path;

/// The version of the result format.
pub const VERSION: u64 = 1;

/// What a command found.
#[derive(Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
#[schemars(title = "Crossroll result")]
pub struct Report {
    /// The version of this format.
    pub crossroll: u64,
    pub command: String,
    pub language: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub certificate: Option<Certificate>,
    pub totals: Totals,
    pub engines: Vec<EngineReport>,
    /// The gravest first.
    pub findings: Vec<Finding>,
    /// After a comparison: the findings of the baseline that are gone.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub fixed: Option<Vec<Finding>>,
    pub agreement: Vec<Agreement>,
    /// Entries of the known list that no longer hold.
    pub stale: Vec<Stale>,
    pub hunts: Vec<HuntRecord>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub shard: Option<ShardRecord>,
    /// Input that was passed over on purpose.
    pub left_out: Vec<String>,
    pub notes: Vec<String>,
    /// Why an engine fails an exam, beside its findings.
    pub objections: Vec<String>,
    /// Why the job could not be done, or not in full.
    pub problems: Vec<String>,
    /// For each rule that was met, by its ID.
    pub coverage: Coverage,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct EngineReport {
    pub name: String,
    pub version: String,
    pub spec_version: String,
    /// Its command line or recording. The built-in engine has none.
    pub source: Option<String>,
    pub recorded: bool,
    pub totals: Totals,
    pub areas: Vec<Area>,
    /// How many cases it declined for each reason.
    pub unsupported: BTreeMap<String, u64>,
}

/// An engine's totals in one part of the language.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct Area {
    pub name: String,
    pub totals: Totals,
}

#[derive(Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub struct Stale {
    pub id: String,
    pub engine: String,
    pub why: String,
}

/// What it takes to repeat a hunt, and how it went.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct HuntRecord {
    pub seed: u64,
    /// How many cases each lane made.
    pub lanes: Vec<u64>,
    /// A digest of the cases that it started from.
    pub start: String,
    /// The version of the generator.
    pub generator: String,
    pub seconds: f64,
    pub interrupted: bool,
    pub added_to_corpus: Option<usize>,
}

#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct ShardRecord {
    #[serde(flatten)]
    pub shard: Shard,
    /// What is divided. All the shards of one job say the same.
    pub job: String,
}

/// What it takes to repeat an exam. Its totals are those of the result that holds it.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub struct Certificate {
    pub passed: bool,
    /// The engine's greeting, with its defaults filled in.
    pub engine: Greeting,
    /// The version of Crossroll that set the exam.
    pub crossroll_version: String,
    /// The version of the generator.
    pub generator: String,
    pub seed: u64,
    /// The embedded suite, and then each further path.
    pub suites: Vec<SuiteRecord>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize, JsonSchema)]
pub struct SuiteRecord {
    /// The embedded suite has none.
    pub path: Option<String>,
    pub cases: u64,
    /// Of its cases and expectations, whatever their layout.
    pub sha256: String,
}

/// Of the cases that two engines both answered, how many they answered alike.
#[derive(Debug, Serialize, Deserialize, JsonSchema)]
pub struct Agreement {
    pub engines: [String; 2],
    pub cases: u64,
    pub agree: u64,
}

impl ShardRecord {
    /// The engines are a part of the job: shards of two builds do not add up to a result for either.
    pub fn new(shard: Shard, work: &str, report: &Report) -> Self {
        let engines: Vec<_> =
            report.engines.iter().map(|engine| format!("{} {}", engine.name, engine.version)).collect();
        Self { shard, job: format!("{work} on {}", engines.join(" and ")) }
    }
}

impl Report {
    pub fn new(command: &str, language: &str, totals: Totals) -> Self {
        Self { crossroll: VERSION, command: command.into(), language: language.into(), totals, ..Self::default() }
    }

    pub fn read(path: &Path) -> Result<Self> {
        let read = || {
            let report: Self = crate::json::read_stored(path, VERSION)?;
            ensure!(report.shard.as_ref().is_none_or(|record| record.shard.is_valid()), "its shard does not exist");
            Ok(report)
        };
        read().with_context(|| format!("cannot read the result {}", path.display()))
    }

    pub fn rank(&mut self) {
        self.findings.sort_by_cached_key(|finding| {
            (!finding.fails(), finding.change, finding.verdict, Reverse(finding.silent), finding.id.clone())
        });
    }

    /// Adds the problems that the totals show. One shard may well have no case that its engine takes.
    pub fn note_idle_engines(&mut self) {
        if self.shard.is_some() || !self.problems.is_empty() {
            return;
        }
        if self.totals.cases == 0 {
            self.problems.push("no case was run".into());
        }
        let idle = self
            .engines
            .iter()
            .filter(|engine| engine.totals.cases > 0 && engine.totals.unsupported == engine.totals.cases);
        self.problems.extend(idle.map(|engine| format!("{} declined every case", engine.name)));
    }

    pub fn exit_code(&self) -> u8 {
        let fails = self.findings.iter().any(Finding::fails) || !self.objections.is_empty();
        if self.problems.is_empty() { fails.into() } else { 2 }
    }
}
