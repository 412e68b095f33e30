//! That the fixtures cover every rule, and bind an engine to nothing but Part A.

use crossroll::examine::Expectation;
use crossroll::language::Language;
use crossroll::language::sheetdemon::{Answer, Case, Note, SheetDemon};
use crossroll::suite::{Filter, Source, Suite};
use crossroll_engine::sheetdemon::{Rule, Settings};
use std::collections::HashSet;
use std::sync::LazyLock;

static SUITE: LazyLock<Suite<SheetDemon>> = LazyLock::new(|| Suite::open(&[], Filter::default()));

fn fixtures() -> impl Iterator<Item = (&'static str, &'static Case, &'static Expectation<SheetDemon>)> {
    assert_eq!(SUITE.problems, [""; 0]);
    SUITE.fixtures().iter().map(|item| match &item.source {
        Source::Fixture(expected) => (item.place.name.as_deref().unwrap(), &item.case, expected),
        Source::Recording(..) => unreachable!(),
    })
}

#[test]
fn our_engine_gives_exactly_what_each_fixture_lists() {
    for (name, case, expected) in fixtures() {
        let answer = SheetDemon::answer(case, &Settings::DEFAULT);
        assert!(answer.is_exactly(&expected.answer), "{name}: {answer:?}");
    }
}

#[test]
fn every_rule_has_a_fixture_and_every_stated_guard_a_binding_one_on_each_side() {
    let (mut kept, mut broken) = (HashSet::new(), HashSet::new());
    for (_, case, expected) in fixtures() {
        let solved = case.solve(&Settings::DEFAULT);
        let mut failed: Vec<_> = solved.report.errors.iter().chain(&solved.report.warnings).map(|d| d.rule).collect();
        failed.extend(solved.value.and_then(|value| Rule::from_id(value["rule"].as_str()?)));
        for rule in solved.met.iter().filter(|rule| rule.info().is_open() == expected.open) {
            if failed.contains(&rule) { &mut broken } else { &mut kept }.insert(rule);
        }
    }
    let is_covered = |rule: &Rule| match rule.info() {
        // Every override is a warning.
        info if info.is_open() || *rule == Rule::Override => kept.contains(rule) || broken.contains(rule),
        // Part A does not show how a lookup or an effect that exists is named.
        _ if matches!(rule, Rule::LookupRef | Rule::EffectRef) => broken.contains(rule),
        info => kept.contains(rule) && (info.guards.is_none() || broken.contains(rule)),
    };
    assert_eq!(Vec::from_iter(Rule::ALL.iter().filter(|rule| !is_covered(rule))), [&Rule::Json; 0]);
}

#[test]
fn a_binding_fixture_rests_on_no_inference() {
    let mut faults = Vec::new();
    for (name, case, Expectation { answer: expected, .. }) in fixtures().filter(|fixture| !fixture.2.open) {
        let solved = case.solve(&Settings::DEFAULT);
        let diagnostics = solved.report.errors.iter().chain(&solved.report.warnings);
        let demanded: Vec<_> = diagnostics.clone().filter(|found| found.stated).map(Note::demanded).collect();
        let parts = expected.parts.keys().map(String::as_str).chain(expected.value.as_ref().map(|_| ""));
        let mut free = solved.inferred.clone();
        free.retain(|_, rules| rules.iter().any(|rule| rule.info().readings().is_empty()));
        let is_free = |part: &str| free.keys().any(|at| at.starts_with(part) || part.starts_with(at));
        let readings = solved.met.iter().map(|rule| rule.info().readings().len()).max().unwrap_or(0);
        let holds_under = |reading| {
            let settings = SheetDemon::settings(SheetDemon::NEWEST, &SheetDemon::every_reading(reading));
            Answer::from(&case.solve(&settings)).satisfies(expected)
        };
        let holds = expected.errors().iter().chain(expected.warnings()).all(|note| demanded.contains(note))
            && (!solved.report.is_ok() || demanded.len() == diagnostics.count())
            && !parts.into_iter().any(is_free)
            && (1..readings).all(holds_under);
        faults.extend((!holds).then_some(name));
    }
    assert_eq!(faults, [""; 0]);
}
