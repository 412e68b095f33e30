//! What our own engine can tell a hunt about a case before it is sent.

use super::judge::holds_lone_surrogate;
use super::solve::observe;
use super::{Case, Operation};
use crossroll_engine::Version;
use crossroll_engine::ocf::{Function, Rule, Settings};

/// The positions in the catalogue of the rules that a case meets; or nothing, if it is no case to send.
pub fn rules_met(case: &Case) -> Option<impl Iterator<Item = usize> + use<>> {
    let (rules, _) = observe(case);
    let unfair = rules.contains(Rule::ValueSize)
        || (case.setup.lacks_values && case.operation >= Operation::Evaluate)
        || (!case.text.is_ascii() && holds_lone_surrogate(case));
    (!unfair).then(|| rules.iter().map(|rule| rule as usize))
}

/// Whether a case keeps to what a spec version has, in its formula and in its context.
pub fn within(case: &Case, version: Version) -> bool {
    if version >= Rule::Position.info().since {
        // Between 0.2 and the newest, only `fieldId` may be new.
        return version >= Settings::NEWEST.version || !case.text.contains("fieldId");
    }
    let context = case.context();
    let in_character = |key| context.get("character").is_some_and(|character| character.get(key).is_some());
    let newer_keys = ["picks", "granted", "activation"].into_iter().any(|key| context.get(key).is_some())
        || ["picks", "grants", "contentPicks", "rulesPicks", "content"].into_iter().any(in_character);
    let newer_calls =
        Function::ALL.iter().any(|function| function.since() > version && case.text.contains(function.name()));
    let reads_position = || rules_met(case).is_some_and(|mut rules| rules.any(|rule| rule == Rule::Position as usize));
    !(newer_keys || newer_calls || reads_position())
}
