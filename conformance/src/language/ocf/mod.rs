//! OCF formulas.

mod answer;
mod blame;
mod case;
mod feedback;
mod generate;
mod judge;
mod laws;
mod pack;
pub mod properties;
mod reduce;
mod setup;
mod shape;
mod solve;

use super::{Language, Laws, Trail};
use crate::check::{Checked, Request};
use crate::fuzz::Property;
use crate::verdict::{Cause, Verdict};
pub use answer::Answer;
use arbitrary::Unstructured;
pub use case::{Case, Operation};
use crossroll_engine::ocf::{Engine, Error, Formula, Rule, Settings};
use crossroll_engine::{Map, RuleInfo, Version};
use std::path::Path;

pub struct Ocf;

impl Ocf {
    /// The built-in engine's error in full, where an answer has only its code.
    pub fn error(case: &Case, version: Version) -> Option<Error> {
        solve::solve(case, &mut Engine::new(&Settings::at(version)), |()| {}).err()
    }
}

impl Language for Ocf {
    const NAME: &str = "ocf";
    const NEWEST: Version = Settings::NEWEST.version;
    const OPERATIONS: &[&str] = &Operation::NAMES;
    const AREAS: &[&str] = &feedback::AREAS;
    const PROPERTIES: &[Property<Self>] =
        &[properties::ROUND_TRIP, properties::SIX_PLACES, properties::DICE_LIMITS, properties::TYPE_SOUNDNESS];

    type Case = Case;
    type Answer = Answer;
    type Settings = Settings;
    type Datum = crossroll_engine::Data;

    fn rules() -> &'static [RuleInfo] {
        Rule::catalogue()
    }

    fn general_rule() -> &'static RuleInfo {
        Rule::UnexpectedError.info()
    }

    fn fixture(mut entries: Map) -> Result<(Case, Answer), String> {
        let expectations = Answer::KEYS.iter().filter_map(|&key| Some((key, entries.remove(key)?))).collect();
        let case = Case::try_from(entries)?;
        let expected = Answer::expectation(case.operation, expectations)?;
        Ok((case, expected))
    }

    fn settings(version: Version, readings: &[(&RuleInfo, usize)]) -> Settings {
        let readings = readings.iter().filter_map(|&(rule, reading)| Some((Rule::from_id(rule.id)?, reading)));
        readings.fold(Settings::at(version), |settings, (rule, reading)| settings.with_reading(rule, reading))
    }

    fn operation(case: &Case) -> &'static str {
        case.operation.name()
    }

    fn probe(operation: &str) -> Case {
        Case::bare(Operation::named(operation).unwrap_or(Operation::Evaluate), "1")
    }

    fn answer(case: &Case, settings: &Settings) -> Answer {
        solve::answer(case, &mut Engine::new(settings))
    }

    fn explain(case: &Case, version: Version) -> Vec<&'static RuleInfo> {
        judge::explain(case, version).into_iter().map(Rule::info).collect()
    }

    fn satisfies(actual: &Answer, expected: &Answer) -> bool {
        actual.satisfies(expected)
    }

    fn malformed(case: &Case, answer: &Answer) -> Option<String> {
        answer.missing_key(case.operation).map(|key| format!("an answer with neither `error` nor `{key}`"))
    }

    fn judge(case: &Case, version: Version, actual: &Answer) -> Option<Cause> {
        judge::judge(case, version, actual)
    }

    fn suspect(case: &Case, version: Version, verdict: Verdict) -> Cause {
        blame::suspect(case, version, verdict)
    }

    fn follow_up(case: &Case, answer: &Answer, laws: Laws) -> Option<Case> {
        laws::follow_up(case, answer, laws)
    }

    fn broken_law(case: &Case, answer: &Answer, followed: &Answer) -> Option<Cause> {
        laws::broken(case, answer, followed)
    }

    fn is_error(answer: &Answer) -> bool {
        answer.error.is_some()
    }

    fn fresh(u: &mut Unstructured, features: u64) -> Option<Case> {
        generate::fresh(u, features)
    }

    fn mutated(u: &mut Unstructured, case: &Case, other: &Case) -> Option<Case> {
        generate::mutated(u, case, other)
    }

    fn listed_len() -> usize {
        generate::listed_len()
    }

    fn listed(u: &mut Unstructured, position: usize, shuffle: u64) -> Option<Case> {
        generate::listed(u, position, shuffle)
    }

    fn fuzzed(input: &[u8]) -> Option<Case> {
        generate::fuzzed::any(input)
    }

    fn trail(case: &Case) -> Trail {
        feedback::trail(case)
    }

    fn is_fair(case: &Case, trail: &Trail) -> bool {
        feedback::is_fair(case, trail)
    }

    fn within(case: &Case, version: Version) -> bool {
        feedback::within(case, version)
    }

    fn resembles(case: &Case, witness: &Case) -> bool {
        // Numbers and `a` are what shrinking puts where anything would do.
        let words = witness.text.split(|c: char| !c.is_alphabetic()).filter(|word| *word != "a");
        let symbols = witness.text.matches(|c: char| !c.is_alphanumeric() && c != ' ');
        words.chain(symbols).all(|part| case.text.contains(part))
    }

    fn is_part(part: &Case, whole: &Case) -> bool {
        // Text that does not parse has no parts.
        let is_shorter = part.text.len() < whole.text.len() && part.operation == whole.operation;
        is_shorter
            && whole.text.contains(part.text.as_str())
            && [part, whole].iter().all(|case| Formula::parse(&case.text).is_ok())
    }

    fn size(case: &Case) -> u64 {
        reduce::size(case)
    }

    fn reductions(case: &Case, version: Version) -> impl Iterator<Item = Case> {
        reduce::reductions(case, version)
    }

    fn is_silent(case: &Case, actual: &Answer) -> bool {
        let checks = || Self::answer(&case.with_operation(Operation::Check), &Settings::NEWEST).error.is_none();
        (actual.value.is_some() || actual.total.is_some()) && checks()
    }

    fn recognises(path: &Path) -> bool {
        pack::recognises(path)
    }

    fn check(request: &Request) -> anyhow::Result<Checked> {
        pack::check(request.paths)
    }
}
