//! Laws of merging: checks of an engine against itself, which hold under any reading.

use super::case::Operation;
use super::{Answer, Case, tree};
use crate::verdict::Cause;
use crossroll_engine::sheetdemon::{Rule, Settings};
use serde_json::Value;

/// After a merge, the lint of its result. After a failed one, a merge of the base alone.
pub fn follow_up(case: &Case, answer: &Answer) -> Option<Case> {
    if case.operation != Operation::Merge || case.supplements.is_empty() {
        return None;
    }
    let (operation, pack) = match answer.errors() {
        [] => (Operation::Lint, answer.value.clone()?),
        _ => (Operation::Merge, case.pack.clone()),
    };
    let follow_up = Case { operation, pack, engine_version: case.engine_version.clone(), ..Case::default() };
    (operation == Operation::Lint || follow_up.solve(&Settings::DEFAULT).report.is_ok()).then_some(follow_up)
}

pub fn broken(case: &Case, answer: &Answer, followed: &Answer) -> Option<Cause> {
    let rule = match (answer.errors(), &answer.value, &followed.value) {
        ([], ..) if !followed.errors().is_empty() => Rule::MergedClean,
        ([], Some(merged), _) if !holds_all_of(merged, &case.pack, &overridden(case)) => Rule::NothingElse,
        ([_, ..], _, Some(again))
            if followed.errors().is_empty() && !tree::differences(&case.pack, again).is_empty() =>
        {
            Rule::AllOrNothing
        }
        _ => return None,
    };
    Some(Cause::wrong(rule.info(), "law"))
}

fn overridden(case: &Case) -> Vec<&Value> {
    let entries = case.supplements.iter().filter_map(|supplement| supplement["overrideFields"].as_array()).flatten();
    entries.map(|entry| &entry["field"]["id"]).filter(|id| id.is_string()).collect()
}

/// Whether `merged` has everything in `base`, and in the same order. An overridden field keeps its ID and type.
fn holds_all_of(merged: &Value, base: &Value, overridden: &[&Value]) -> bool {
    match base {
        _ if tree::is_empty(base) => true,
        Value::Object(_) if overridden.contains(&&base["id"]) => {
            ["id", "type"].iter().all(|key| merged[key] == base[key])
        }
        Value::Object(map) => map.iter().all(|(key, value)| holds_all_of(&merged[key], value, overridden)),
        Value::Array(items) => {
            let mut rest = merged.as_array().into_iter().flatten();
            items.iter().all(|item| rest.any(|candidate| holds_all_of(candidate, item, overridden)))
        }
        _ => tree::differences(base, merged).is_empty(),
    }
}
