//! Tells a wrong answer from one that the spec permits.

use super::blame::{self, Trace};
use super::solve::{answer, rival_errors};
use super::{Answer, Case, Operation};
use crate::json;
use crate::language::readings::{self, Trial};
use crate::verdict::{Cause, Verdict};
use crossroll_engine::ocf::{Engine, Rule, RuleSet, Settings};
use crossroll_engine::{Standing, Version};
use std::sync::Arc;

pub fn judge(case: &Case, version: Version, actual: &Answer) -> Option<Cause> {
    let settings = Settings::at(version);
    let ours = answer(case, &mut Engine::new(&settings));
    if actual.satisfies(&ours) {
        return None;
    }
    Some(match left_to_the_runner(case, &settings, &ours).or_else(|| excuse(case, &settings, actual)) {
        Some(open) => Cause::new(Verdict::Unspecified, open.info()),
        None => blame::blame(case, version, actual),
    })
}

/// The open rule under which `actual` is right.
fn excuse(case: &Case, ours: &Settings, actual: &Answer) -> Option<Rule> {
    readings::excuse(ours, Rule::info, Settings::with_reading, |settings| {
        let mut engine = Engine::observed(settings, RuleSet::default());
        let permitted = answer(case, &mut engine);
        if actual.satisfies(&permitted) {
            return Trial::Same;
        }
        let freeing = freed(case, &mut engine, &permitted, actual);
        freeing.map_or_else(|| Trial::Different(engine.observer.iter().collect()), Trial::Freed)
    })
}

/// The rule that frees the part in which two answers differ.
fn freed(case: &Case, engine: &mut Engine<RuleSet>, permitted: &Answer, actual: &Answer) -> Option<Rule> {
    let met = engine.observer;
    if let Some(rule) = met.iter().find(|rule| rule.info().standing == Standing::Frees("the answer")) {
        return Some(rule);
    }
    if let Some(code) = &actual.error {
        return (permitted.error.is_some() && rival_errors(case, engine).contains(code)).then_some(Rule::ErrorOrder);
    }
    if met.contains(Rule::HugeFace) && permitted.total.is_some() && permitted.total == actual.total {
        return Some(Rule::HugeFace);
    }
    if let (Some(ours), Some(theirs)) = (&permitted.print, &actual.print) {
        let same =
            met.contains(Rule::PrintInvisible) && permitted.tree == actual.tree && unescaped(ours) == unescaped(theirs);
        return same.then_some(Rule::PrintInvisible);
    }
    let (lists, _) = permitted.type_name.as_ref()?.split_once('{')?;
    let element = actual.type_name.as_ref()?.strip_prefix(lists)?.trim_end_matches('>');
    (element.parse::<crossroll_engine::ocf::Type>().is_err() && !element.starts_with("list<"))
        .then_some(Rule::ObjectName)
}

/// Printed text with the `\uXXXX` escapes of control and invisible characters undone.
fn unescaped(text: &str) -> String {
    let unit = |text: &str| u16::from_str_radix(text.strip_prefix("\\u")?.get(..4)?, 16).ok();
    let (mut out, mut rest) = (String::new(), text);
    while let Some(first) = rest.chars().next() {
        let units = [unit(rest), rest.get(6..).and_then(unit)];
        let invisible = char::decode_utf16(units.into_iter().map_while(|unit| unit)).next().and_then(Result::ok);
        let width = match invisible.filter(|&c| crossroll_engine::ocf::is_invisible(c)) {
            Some(character) => {
                out.push(character);
                6 * character.len_utf16()
            }
            None => {
                let width = if rest.starts_with(r"\\") { 2 } else { first.len_utf8() };
                out.push_str(&rest[..width]);
                width
            }
        };
        rest = &rest[width..];
    }
    out
}

/// Whether the case itself leaves the answer to each runner's choices.
fn left_to_the_runner(case: &Case, settings: &Settings, ours: &Answer) -> Option<Rule> {
    if json::holds_surrogate(case) {
        return Some(Rule::LoneSurrogate);
    }
    if case.operation < Operation::Evaluate {
        return None;
    }
    if case.setup.lacks_values {
        return Some(Rule::MissingValue);
    }
    let with_id = |id| Some(Case { setup: Arc::new(case.setup.with_default_id(id)?), ..case.clone() });
    let mut others = case.context().get("character").into_iter().flat_map(|_| ["", "~"]).filter_map(with_id);
    others.any(|other| answer(&other, &mut Engine::new(settings)) != *ours).then_some(Rule::DefaultIds)
}

/// The engine's rules in the order it finished with them, then those that only the harness knows of.
pub fn explain(case: &Case, version: Version) -> Vec<Rule> {
    let settings = Settings::at(version);
    let mut engine = Engine::observed(&settings, Trace::default());
    let ours = answer(case, &mut engine);
    let judged = [
        (Rule::UnexpectedError, ours.error.is_none()),
        (Rule::RoundTrip, ours.print.is_some()),
        (Rule::ObjectName, ours.type_name.as_ref().is_some_and(|name| name.contains('{'))),
        (Rule::ErrorOrder, ours.error.is_some() && rival_errors(case, &mut Engine::new(&settings)).count() > 1),
    ];
    let judged = judged.into_iter().filter_map(|(rule, met)| met.then_some(rule));
    let applied = engine.observer.in_order(Rule::ALL);
    let runner = left_to_the_runner(case, &settings, &ours).filter(|rule| !applied.contains(rule));
    applied.into_iter().chain(judged).chain(runner).collect()
}
