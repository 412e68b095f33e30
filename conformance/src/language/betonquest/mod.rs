//! The functions of BetonQuest's quest packages.

mod answer;
mod blame;
mod case;
mod feedback;
mod fixture;
mod generate;
mod judge;
mod laws;
mod package;
pub mod property;
mod reduce;

use super::{Language, Laws, Trail};
use crate::check::{Checked, Request};
use crate::fuzz::Property;
use crate::verdict::{Cause, Verdict};
pub use answer::{Answer, Number};
use arbitrary::Unstructured;
pub use case::{Case, argument};
use crossroll_engine::betonquest::{Engine, Rule, Settings};
use crossroll_engine::{Map, RuleInfo, Version};
use std::path::{Path, PathBuf};

pub struct BetonQuest;

impl Language for BetonQuest {
    const NAME: &str = "betonquest";
    /// The documentation has no versions.
    const NEWEST: Version = Version::new(0, 1);
    const OPERATIONS: &[&str] = &["call"];
    const AREAS: &[&str] = &feedback::AREAS;
    const PROPERTIES: &[Property<Self>] = &[property::BETONQUEST];

    type Case = Case;
    type Answer = Answer;
    type Settings = Settings;
    type Datum = serde_json::Value;

    fn rules() -> &'static [RuleInfo] {
        Rule::catalogue()
    }

    fn general_rule() -> &'static RuleInfo {
        Rule::Result.info()
    }

    fn fixture(entries: Map<serde_json::Value>) -> Result<(Case, Answer), String> {
        fixture::split(entries)
    }

    fn settings(_: Version, readings: &[(&RuleInfo, usize)]) -> Settings {
        let known = readings.iter().filter_map(|&(rule, reading)| Some((Rule::from_id(rule.id)?, reading)));
        known.fold(Settings::DEFAULT, |settings, (rule, reading)| settings.with_reading(rule, reading))
    }

    fn operation(_: &Case) -> &'static str {
        "call"
    }

    fn probe(_: &str) -> Case {
        Case::of_expression("1")
    }

    fn answer(case: &Case, settings: &Settings) -> Answer {
        Answer::from(&case.solve(&mut Engine::new(settings)))
    }

    fn explain(case: &Case, _: Version) -> Vec<&'static RuleInfo> {
        blame::explain(case).0.into_iter().map(Rule::info).collect()
    }

    fn satisfies(actual: &Answer, expected: &Answer) -> bool {
        actual.satisfies(expected)
    }

    fn malformed(_: &Case, answer: &Answer) -> Option<String> {
        answer.flaw()
    }

    fn judge(case: &Case, _: Version, actual: &Answer) -> Option<Cause> {
        judge::judge(case, actual)
    }

    fn suspect(case: &Case, _: Version, verdict: Verdict) -> Cause {
        judge::suspect(case, verdict)
    }

    fn follow_up(case: &Case, answer: &Answer, laws: Laws) -> Option<Case> {
        (laws == Laws::All).then(|| laws::follow_up(case, answer))?
    }

    fn broken_law(case: &Case, answer: &Answer, followed: &Answer) -> Option<Cause> {
        laws::broken(case, answer, followed)
    }

    fn is_error(answer: &Answer) -> bool {
        answer.error.is_some()
    }

    fn fresh(u: &mut Unstructured, features: u64) -> Option<Case> {
        Some(generate::fresh(u, features))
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
        // Numbers and single letters are what shrinking puts where anything would do.
        let mut parts = witness.functions.iter().flat_map(|(_, text)| {
            let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| word.len() > 1);
            words.chain(text.matches(|c: char| !c.is_alphanumeric() && c != ' '))
        });
        parts.all(|part| case.functions.iter().any(|(_, text)| text.contains(part)))
    }

    fn is_part(part: &Case, whole: &Case) -> bool {
        part.called().zip(whole.called()).is_some_and(|(part, whole)| {
            let body = part.body().to_string();
            whole.expressions().rev().skip(1).any(|inner| whole.source()[inner.range()] == body)
        })
    }

    fn size(case: &Case) -> u64 {
        reduce::size(case)
    }

    fn reductions(case: &Case, _: Version) -> impl Iterator<Item = Case> {
        reduce::reductions(case)
    }

    fn is_silent(_: &Case, actual: &Answer) -> bool {
        actual.error.is_none()
    }

    fn recognises(path: &Path) -> bool {
        package::recognises(path)
    }

    fn check(request: &Request) -> anyhow::Result<Checked> {
        package::check(request.paths)
    }

    fn cases_of(paths: &[PathBuf]) -> anyhow::Result<Vec<Case>> {
        package::cases(paths)
    }
}
