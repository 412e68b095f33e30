//! What our own engine can tell about a case before it is sent.

use super::solve::{Solution, solve};
use super::{Case, Operation, extension};
use crate::json;
use crate::language::Trail;
use crossroll_engine::Version;
use crossroll_engine::ocf::{Engine, Function, Observer, Rule, RuleSet, Settings};
use std::sync::LazyLock;

pub const AREAS: [&str; 7] = ["syntax", "checking", "evaluation", "decimals", "dice", "limits", "packs"];

/// The area that a stated rule takes a case to, if any. Of two, the later wins.
static DRAWN_TO: LazyLock<Vec<usize>> = LazyLock::new(|| {
    let area = |rule: &Rule| match rule.info().id.split('/').nth(1) {
        _ if rule.info().is_open() => 0,
        Some("decimal") => 3,
        Some("dice" | "roll") => 4,
        Some("limit") => 5,
        _ => 0,
    };
    Rule::ALL.iter().map(area).collect()
});

pub fn trail(case: &Case) -> Trail {
    let mut engine = Engine::observed(&Settings::NEWEST, RuleSet::default());
    let solution = solve(case, &mut engine, |_| {});
    let mut met = engine.observer;
    match &solution {
        Ok(Solution::Parsed(..)) => {
            [Rule::UnexpectedError, Rule::RoundTrip].into_iter().for_each(|rule| met.applied(rule))
        }
        Ok(_) => met.applied(Rule::UnexpectedError),
        Err(error) => met.applied(error.rule),
    }
    let rules: Vec<_> = met.iter().map(|rule| rule as usize).collect();
    // An engine that has only a parser or a checker should find its whole work in one area.
    let area = match (case.operation, rules.iter().map(|&rule| DRAWN_TO[rule]).max().unwrap_or(0)) {
        _ if extension::needed_by(case.context()).is_some() => 6,
        (_, 5) => 5,
        (Operation::Parse, _) => 0,
        (Operation::Check, _) => 1,
        (Operation::Evaluate, drawn) => drawn.max(2),
        (Operation::Roll, _) => 4,
    };
    Trail { rules, refusal: solution.err().map(|error| error.rule as usize), area }
}

pub fn is_fair(case: &Case, trail: &Trail) -> bool {
    !([Rule::ValueSize, Rule::RulesetSize].iter().any(|&rule| trail.rules.contains(&(rule as usize)))
        || (case.setup.lacks_values && case.operation >= Operation::Evaluate)
        || (!case.text.is_ascii() && json::holds_surrogate(case)))
}

/// Whether a case keeps to what a spec version has, in its formula and in its context.
pub fn within(case: &Case, version: Version) -> bool {
    if version >= Rule::Position.info().since {
        // Between 0.2 and the newest, only `fieldId` may be new.
        return version >= Settings::NEWEST.version || !case.text.contains("fieldId");
    }
    let context = case.context();
    let in_character = |key| context.get("character").is_some_and(|character| character.get(key).is_some());
    let newer_keys = ["picks", "granted", "activation", "packs"].into_iter().any(|key| context.get(key).is_some())
        || ["picks", "grants", "contentPicks", "rulesPicks", "content"].into_iter().any(in_character);
    let newer_calls =
        Function::ALL.iter().any(|function| function.since() > version && case.text.contains(function.name()));
    let reads_position = || trail(case).rules.contains(&(Rule::Position as usize));
    !(newer_keys || newer_calls || reads_position())
}
