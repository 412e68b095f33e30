//! SheetDemon packs: lint, merge and layout, and our own operations on sheets.

mod answer;
mod archive;
mod blame;
mod case;
mod check;
mod feedback;
mod fixture;
pub mod generate;
mod judge;
mod laws;
pub mod property;
mod reduce;
mod tree;

use super::{Language, Laws, Trail};
use crate::check::{Checked, Request};
use crate::fuzz::Property;
use crate::json;
use crate::verdict::{Cause, Verdict};
pub use answer::{Answer, Note};
use arbitrary::Unstructured;
pub use case::{Case, Operation};
pub use check::pack_at;
use crossroll_engine::sheetdemon::{Rule, Settings};
use crossroll_engine::{Map, RuleInfo, Version};
use serde_json::Value;
use std::path::{Path, PathBuf};

pub struct SheetDemon;

impl Language for SheetDemon {
    const NAME: &str = "sheetdemon";
    /// Part A has no version but its `schemaVersion`.
    const NEWEST: Version = Version::new(0, 1);
    const OPERATIONS: &[&str] = case::OPERATIONS.split_at(3).0;
    const EXTENSIONS: &[&str] = case::OPERATIONS.split_at(3).1;
    const AREAS: &[&str] = &feedback::AREAS;
    const PROPERTIES: &[Property<Self>] = &[property::PACKS, property::ARCHIVES, property::SX];
    const EXAM_CASES: u64 = 10_000;
    const MERGES: bool = true;

    type Case = Case;
    type Answer = Answer;
    type Settings = Settings;
    type Datum = Value;

    fn rules() -> &'static [RuleInfo] {
        Rule::catalogue()
    }

    fn general_rule() -> &'static RuleInfo {
        Rule::ValueKind.info()
    }

    fn fixture(entries: Map<Value>) -> Result<(Case, Answer), String> {
        fixture::split(entries.iter().map(|(key, value)| (key.to_string(), value.clone())))
    }

    fn settings(_: Version, readings: &[(&RuleInfo, usize)]) -> Settings {
        let take = |settings: Settings, &(rule, reading): &(&RuleInfo, usize)| match Rule::from_id(rule.id) {
            Some(rule) => settings.with_reading(rule, reading),
            None => settings,
        };
        readings.iter().fold(Settings::DEFAULT, take)
    }

    fn operation(case: &Case) -> &'static str {
        case::OPERATIONS[case.operation as usize]
    }

    fn probe(operation: &str) -> Case {
        generate::plainest(serde_json::from_value(operation.into()).unwrap_or_default())
    }

    fn answer(case: &Case, settings: &Settings) -> Answer {
        Answer::from(&case.solve(settings))
    }

    fn explain(case: &Case, _: Version) -> Vec<&'static RuleInfo> {
        case.solve(&Settings::DEFAULT).met.iter().map(Rule::info).collect()
    }

    fn satisfies(actual: &Answer, expected: &Answer) -> bool {
        actual.satisfies(expected)
    }

    fn malformed(case: &Case, answer: &Answer) -> Option<String> {
        answer.flaw(case)
    }

    fn judge(case: &Case, _: Version, actual: &Answer) -> Option<Cause> {
        judge::judge(case, actual)
    }

    fn suspect(case: &Case, _: Version, verdict: Verdict) -> Cause {
        judge::suspect(case, verdict)
    }

    fn follow_up(case: &Case, answer: &Answer, laws: Laws) -> Option<Case> {
        laws::follow_up(case, Some(answer).filter(|_| laws == Laws::All)?)
    }

    fn broken_law(case: &Case, answer: &Answer, followed: &Answer) -> Option<Cause> {
        laws::broken(case, answer, followed)
    }

    fn is_error(answer: &Answer) -> bool {
        !answer.errors().is_empty()
    }

    fn fresh(u: &mut Unstructured, features: u64) -> Option<Case> {
        generate::fresh(u, features)
    }

    fn mutated(u: &mut Unstructured, case: &Case, other: &Case) -> Option<Case> {
        generate::mutated(u, case, other)
    }

    fn listed_len() -> usize {
        generate::LISTING.positions()
    }

    fn listed(_: &mut Unstructured, position: usize, shuffle: u64) -> Option<Case> {
        generate::LISTING.get(position, shuffle)
    }

    fn fuzzed(input: &[u8]) -> Option<Case> {
        generate::fuzzed(input)
    }

    fn trail(case: &Case) -> Trail {
        feedback::trail(case)
    }

    fn is_fair(case: &Case, trail: &Trail) -> bool {
        feedback::is_fair(case, trail)
    }

    fn within(_: &Case, _: Version) -> bool {
        true
    }

    fn resembles(case: &Case, witness: &Case) -> bool {
        // Keys are the words of a pack; its IDs and numbers could be any.
        let (text, witness_json) = (json::to_string(case), json::to_value(witness));
        let mut keys = tree::places(&witness_json).into_iter().map(|(pointer, _)| tree::last_step(&pointer).to_owned());
        case.operation == witness.operation && keys.all(|key| key.parse::<usize>().is_ok() || text.contains(&key))
    }

    fn is_part(_: &Case, _: &Case) -> bool {
        // No part of a pack is a pack.
        false
    }

    fn size(case: &Case) -> u64 {
        reduce::size(case)
    }

    fn reductions(case: &Case, _: Version) -> impl Iterator<Item = Case> {
        reduce::reductions(case)
    }

    fn is_silent(_: &Case, actual: &Answer) -> bool {
        actual.errors().is_empty() && actual.value.is_some()
    }

    fn recognises(path: &Path) -> bool {
        check::recognises(path)
    }

    fn check(request: &Request) -> anyhow::Result<Checked> {
        check::check(request)
    }

    fn cases_of(paths: &[PathBuf]) -> anyhow::Result<Vec<Case>> {
        check::cases(paths)
    }
}
