//! A case: an operation, and what it is given.

use base64::prelude::{BASE64_STANDARD, Engine as _};
use crossroll_engine::sheetdemon::{self as engine, Engine, Report, Rule, RuleSet, Settings, SizeClass};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "camelCase")]
pub enum Operation {
    #[default]
    Lint,
    Merge,
    ResolveLayout,
    Open,
    Lock,
    SizeClass,
    Compute,
    Evaluate,
    Lookup,
    RollOps,
    DeriveMember,
    CheckItem,
    Migrate,
}

impl Operation {
    /// Whether it has to refuse a faulty pack. Part A does not say what the others make of one.
    pub fn checks_packs(self) -> bool {
        matches!(self, Self::Lint | Self::Merge | Self::Open | Self::Lock)
    }
}

/// In the order of [`Operation`]. Part A names just the first three.
pub const OPERATIONS: [&str; 13] = [
    "lint",
    "merge",
    "resolveLayout",
    "open",
    "lock",
    "sizeClass",
    "compute",
    "evaluate",
    "lookup",
    "rollOps",
    "deriveMember",
    "checkItem",
    "migrate",
];

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(deny_unknown_fields, rename_all = "camelCase")]
// A fixture has two more keys, `with` and `files`.
#[schemars(!deny_unknown_fields)]
pub struct Case {
    pub operation: Operation,
    /// For `merge`, the base, which is absent if it is not installed.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub pack: Value,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub supplements: Vec<Value>,
    #[serde(default, skip_serializing_if = "String::is_empty")]
    pub sheet_id: String,
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub snapshot: Value,
    #[serde(skip_serializing_if = "Option::is_none")]
    #[schemars(with = "Option<String>")]
    pub size_class: Option<SizeClass>,
    /// The version that the engine is to take for its own. The default is 1.0.0.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub engine_version: Option<String>,
    /// What else an extension takes, such as the formula of `evaluate`.
    #[serde(default, skip_serializing_if = "Value::is_null")]
    pub input: Value,
}

/// All that our engine has to say about a case.
#[derive(Default)]
pub struct Solved {
    pub report: Report,
    pub value: Option<Value>,
    /// The open rules that parts of the value rest on, by JSON Pointer.
    pub inferred: BTreeMap<String, Vec<Rule>>,
    pub met: RuleSet,
}

impl Case {
    pub fn lint(pack: Value) -> Self {
        Self { pack, ..Self::default() }
    }

    pub fn merge(pack: Value, supplements: Vec<Value>) -> Self {
        Self { operation: Operation::Merge, pack, supplements, ..Self::default() }
    }

    pub fn open(bytes: &[u8]) -> Self {
        Self { operation: Operation::Open, input: BASE64_STANDARD.encode(bytes).into(), ..Self::default() }
    }

    /// The bytes that `open` is given.
    pub fn bytes(&self) -> Vec<u8> {
        BASE64_STANDARD.decode(text(&self.input)).unwrap_or_default()
    }

    /// The base, and then the supplements.
    pub fn packs(&self) -> impl Iterator<Item = &Value> {
        [&self.pack].into_iter().chain(&self.supplements)
    }

    pub fn solve(&self, settings: &Settings) -> Solved {
        let versioned = self.engine_version.as_ref().and_then(|version| settings.clone().with_engine_version(version));
        let mut engine = Engine::observed(versioned.as_ref().unwrap_or(settings), RuleSet::default());
        let Self { pack, supplements, sheet_id: sheet, snapshot, input, .. } = self;
        let reported = |report, value| Solved { report, value, ..Solved::default() };
        let solved = match self.operation {
            Operation::Lint => reported(engine.lint(pack), None),
            Operation::Open => reported(engine.open(&self.bytes()).report, None),
            Operation::Merge => {
                let merged = engine.merge(pack, supplements);
                reported(merged.report, merged.pack)
            }
            Operation::SizeClass => {
                reported(Report::default(), Some(json!(engine.size_class(input.as_f64().unwrap_or_default()))))
            }
            Operation::ResolveLayout => {
                engine.resolve_layout(pack, sheet, snapshot, self.size_class.unwrap_or(SizeClass::Expanded)).into()
            }
            Operation::Lock => engine.lock(pack, supplements, input.as_array().map_or(&[], Vec::as_slice)).into(),
            Operation::Compute => engine.compute(pack, sheet, snapshot).into(),
            Operation::Evaluate => engine.evaluate(pack, sheet, snapshot, text(input)).into(),
            Operation::Lookup => engine.lookup(pack, text(&input["lookup"]), &input["key"]).into(),
            Operation::RollOps => engine.roll_ops(pack, sheet, snapshot, input).into(),
            Operation::DeriveMember => engine.derive_member(pack, sheet, snapshot, text(input)).into(),
            Operation::CheckItem => engine.check_item(pack, sheet, snapshot, input).into(),
            Operation::Migrate => engine.migrate(pack, text(input), &snapshot["values"]).into(),
        };
        Solved { met: engine.observer, ..solved }
    }
}

fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

impl From<engine::Outcome> for Solved {
    fn from(outcome: engine::Outcome) -> Self {
        match outcome {
            Ok(engine::Answer { value, inferred }) => Self { value: Some(value), inferred, ..Self::default() },
            Err(report) => Self { report, ..Self::default() },
        }
    }
}
