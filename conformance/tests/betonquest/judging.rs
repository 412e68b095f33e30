//! Which answers are wrong, which are merely unspecified, and which rule is named.

use crossroll::language::Language;
use crossroll::language::betonquest::{Answer, BetonQuest, Case};
use crossroll::suite::{Filter, Source, Suite};
use crossroll::verdict::Verdict;
use crossroll_engine::betonquest::{Rule, Settings};
use serde_json::{Value, from_value, json};
use std::collections::HashSet;

fn case(text: &str) -> Case {
    if text.starts_with("f(") { Case::single(text, Case::of_expression("").args) } else { Case::of_expression(text) }
}

#[track_caller]
fn check(text: &str, answer: Value, expected: &str) {
    let cause = BetonQuest::judge(&case(text), BetonQuest::NEWEST, &from_value(answer).unwrap());
    assert_eq!(cause.map_or("pass".into(), |cause| cause.id().replace("betonquest/", "")), expected, "{text}");
}

fn number(text: &str) -> Value {
    json!({ "number": text, "string": text, "boolean": text.parse::<f64>().unwrap() > 0.0 })
}

fn error(code: &str) -> Value {
    json!({ "error": code })
}

#[test]
fn doubles_compare_by_value() {
    check("3 + 5", json!({ "number": 8, "string": "8.0", "boolean": true, "extra": 1 }), "pass");
    check("0 / 0", number("NaN"), "pass");
    check("2 ^ 62", number("4.6116860184273879E18"), "pass");
    check("3 + 5", number("8"), "convert/number-text:unspecified");
    check("3 + 5", json!({ "number": 8, "string": "9.0", "boolean": true }), "arithmetic/add:result");
    check("\"1.50\"", number("1.5"), "convert/string-to-boolean:result");
}

#[test]
fn an_answer_needs_all_three_forms() {
    let flaw = |answer| BetonQuest::malformed(&case("1"), &from_value(answer).unwrap());
    assert!(flaw(json!({ "number": 1, "boolean": true })).unwrap().contains("`string`"));
    assert!(flaw(error("oops")).is_some());
    assert!(from_value::<Answer>(json!({ "number": "one" })).is_err());
}

#[test]
fn one_fault_has_one_id_however_it_shows() {
    for answer in [number("1"), error("eval")] {
        check("1 2", answer, "grammar/trailing-text:result");
    }
    check("clamp(0, 2, 1) + 1", error("eval"), "subroutine/clamp-reversed:result");
    check("f(a, b: true) = 2 * 3 + b", number("NaN"), "default/boolean:result");
}

#[test]
fn the_narrowest_rule_is_blamed() {
    check("floor((2.5))", number("3"), "subroutine/floor:result");
    check("2 ^ 3 ^ 2", number("64.0"), "grammar/power-chain:result");
    check("(1", number("1"), "grammar/grouping:missed-error");
    check("sqrt(4)", error("eval"), "subroutine/sqrt:unexpected-error");
    check("sqrt(4)", error("parse"), "grammar/call:unexpected-error");
}

#[test]
fn an_open_rule_excuses_only_what_a_reading_gives() {
    check("round(2.5)", number("2"), "subroutine/round-tie:unspecified");
    check("round(2.5)", number("4"), "subroutine/round:result");
}

#[test]
fn noise_in_any_last_bit_is_never_wrong() {
    for text in ["floor(log(10, 1000))", "sin(1) + cos(2) * tan(3) - exp(0.5)", "exp(1) = exp(1) ? sin(2) : 2 ^ 0.5"] {
        for nudges in 0..81 {
            let answer = BetonQuest::answer(&case(text), &Settings::DEFAULT.with_nudges(nudges));
            let cause = BetonQuest::judge(&case(text), BetonQuest::NEWEST, &answer);
            assert!(cause.is_none_or(|cause| cause.rule.id.contains("last-bit")), "{text} {nudges}");
        }
    }
    check("sin(1)", number(&1_f64.sin().next_up().next_up().to_string()), "subroutine/sin:result");
    check("sqrt(2)", number(&2_f64.sqrt().next_up().to_string()), "subroutine/sqrt:result");
}

#[test]
fn a_limit_excuses_a_failure_but_no_wrong_value() {
    let deep = format!("{}1{}", "abs(".repeat(100), ")".repeat(100));
    check(&deep, error("parse"), "limit/nesting:unspecified");
    check(&deep, number("2.0"), "subroutine/abs:result");
    check("f(a) = {f}(a)", number("2.0"), "limit/call-depth:unspecified");
    // With no short circuit this would never end, which is no reason to give a wrong value.
    check("f(a) = true | {f}(a)", number("2.0"), "logic/or:result");

    let crash = |text| BetonQuest::suspect(&case(text), BetonQuest::NEWEST, Verdict::Crash).id();
    assert_eq!(crash(&deep), "betonquest/limit/nesting:unspecified");
    assert_eq!(crash("1 / 0"), "betonquest/arithmetic/divide:crash");
    assert_eq!(crash("-0 | 99999999999999999999"), "betonquest/convert/long-digits:crash");
}

#[test]
fn the_suite_meets_every_rule_and_binds_under_every_reading() {
    let mut suite = Suite::<BetonQuest>::open(&[], Filter::default());
    assert_eq!(suite.problems, [""; 0]);
    let readings = (1..4).map(|number| BetonQuest::settings(BetonQuest::NEWEST, &BetonQuest::every_reading(number)));
    let others: Vec<_> = readings.chain((1..27).map(|nudges| Settings::DEFAULT.with_nudges(nudges))).collect();
    let mut met = HashSet::new();
    for item in suite.next_wave().unwrap() {
        let Source::Fixture(expectation) = &item.source else { panic!("the suite has only fixtures") };
        for settings in others.iter().filter(|_| !expectation.open).chain([&Settings::DEFAULT]) {
            assert!(BetonQuest::answer(&item.case, settings).satisfies(&expectation.answer), "{:?}", item.place);
        }
        let rules = BetonQuest::explain(&item.case, BetonQuest::NEWEST);
        met.extend(rules.into_iter().filter(|rule| rule.is_open() == expectation.open).map(|rule| rule.id));
    }
    let unmet: Vec<_> = Rule::ALL.iter().filter(|rule| !met.contains(rule.info().id)).collect();
    assert!(unmet.is_empty(), "{unmet:?}");
}
