//! Which answers are wrong, which are merely unspecified, and which rule is named.

use crossroll::language::Language;
use crossroll::language::ocf::Ocf;
use crossroll::suite::{Filter, Source, Suite};
use crossroll_engine::Version;
use serde_json::{Value, from_value, json};
use std::collections::HashSet;

#[track_caller]
fn check_at(spec: Version, case: Value, answer: Value, expected: &str) {
    let cause = Ocf::judge(&from_value(case).unwrap(), spec, &from_value(answer).unwrap());
    assert_eq!(cause.map_or("pass".into(), |cause| cause.id()), expected);
}

#[track_caller]
fn check(case: Value, answer: Value, expected: &str) {
    check_at(Ocf::NEWEST, case, answer, expected);
}

fn int(value: i64) -> Value {
    json!({ "value": value, "valueType": "int" })
}

fn error(code: &str) -> Value {
    json!({ "error": code })
}

#[test]
fn the_form_of_an_answer_is_free() {
    check(json!({"evaluate": "4 / 2"}), json!({"valueType": "decimal", "value": 2.0, "extra": 1}), "pass");
    check(json!({"evaluate": "null"}), json!({"value": null, "valueType": "null", "error": null}), "pass");
    let face = json!({"value": 3, "kept": true, "exploded": false});
    check(json!({"roll": "1d6", "faces": [3]}), json!({"total": 3.0, "terms": [{"faces": [face], "sum": 3}]}), "pass");
    let term = json!({"sign": 1, "count": 1, "sides": 6, "zero": false, "modifiers": []});
    check(json!({"evaluate": "1d6"}), json!({"value": {"flat": 0, "terms": [term]}, "valueType": "dice"}), "pass");
}

#[test]
fn the_narrowest_rule_is_blamed() {
    let decimal = |value: f64| json!({"value": value, "valueType": "decimal"});
    check(json!({"evaluate": "1 / 128"}), decimal(0.007812), "ocf/decimal/ties-away:result");
    check(json!({"evaluate": "0 * -0.5"}), decimal(-0.0), "ocf/decimal/no-negative-zero:result");
    check(json!({"evaluate": "-7 % 3"}), int(2), "ocf/operator/remainder-sign:result");
    check(json!({"evaluate": "7 % 3"}), int(2), "ocf/operator/remainder:result");
    for list in ["9007199254740991, 2, -1", "9007199254740991, 4, -5"] {
        check(json!({"evaluate": format!("sumList([{list}], x)")}), int(7), "ocf/overflow/exact-sum:result");
    }
    check(json!({"evaluate": "1 % 0"}), int(0), "ocf/error/division-by-zero:missed-error");
}

#[test]
fn an_unexpected_error_is_blamed_on_the_guard_that_we_passed() {
    check(json!({"parse": "1000d6"}), error("safety-limit-exceeded"), "ocf/limit/literal-dice:unexpected-error");
    check(json!({"evaluate": "[1][0]"}), error("index-out-of-range"), "ocf/error/index-out-of-range:unexpected-error");
    check(json!({"evaluate": "1 + 1"}), error("division-by-zero"), "ocf/error/unexpected:unexpected-error");
}

#[test]
fn an_open_rule_excuses_only_what_a_reading_gives() {
    let case = json!({"evaluate": "count([null], null)"});
    check(case.clone(), int(0), "ocf/function/count-null:unspecified");
    check(case, int(2), "ocf/function/count:result");
    let both = json!({"evaluate": "count([null], null) + size(mapList([1], null))"});
    check(both, int(0), "ocf/function/count-null:unspecified");
}

#[test]
fn a_freed_part_frees_nothing_else() {
    let printed = |print| json!({"tree": {"type": "string", "value": "\u{7f}é"}, "print": print});
    check(json!({"parse": r"'\u007fé'"}), printed(r"'\u007Fé'"), "ocf/print/invisible:unspecified");
    check(json!({"parse": r"'\u007fé'"}), printed(r"'\u007f\u00e9'"), "ocf/print/string:result");
    let object = json!({"check": "[a]", "roots": ["a"], "rootTypes": {"a": {"object": {}}}});
    check(object.clone(), json!({"type": "list<object>"}), "ocf/type/object-name:unspecified");
    check(object, json!({"type": "list<int>"}), "ocf/type/list:type");
}

#[test]
fn another_error_is_excused_only_if_it_applies_and_the_order_is_open() {
    let open = "ocf/error/order:unspecified";
    check(json!({"evaluate": "1 / 0 + nope"}), error("unknown-name"), open);
    check(json!({"evaluate": "sumList([0, 1], x == 0 ? 1 / x : nope)"}), error("unknown-name"), open);
    check(json!({"check": "floor(nope, 1)"}), error("unknown-name"), open);
    check(json!({"check": "countFields(countGrants(grant.a) > 0)", "activation": true}), error("type-mismatch"), open);
    check(json!({"check": "countFields(maxList([], a) > 0)"}), error("type-mismatch"), open);
    check(json!({"check": "fieldOf(0)"}), error("wrong-arity"), open);
    check(json!({"parse": "1001d6 +"}), error("formula-syntax"), open);
    for text in ["$ 1001d6".into(), format!("]{}", " + 1".repeat(63))] {
        check(json!({ "parse": text }), error("safety-limit-exceeded"), open);
    }

    let missed = "ocf/error/division-by-zero:missed-error";
    check(json!({"evaluate": "1 / 0 + nope"}), error("overflow"), missed);
    check(json!({"evaluate": "1 / 0 > 0 && nope"}), error("unknown-name"), missed);
    check(json!({"evaluate": "sumList([1], nope, 1 / 0 > 0)"}), error("unknown-name"), missed);
    check(json!({"parse": "1001d6"}), error("formula-syntax"), "ocf/limit/literal-dice:missed-error");
}

#[test]
fn an_engine_is_judged_at_its_own_spec_version() {
    let (old, case) = (Version::new(0, 1), json!({"evaluate": "sumList([5], i)", "roots": {"i": 7}}));
    check_at(old, case.clone(), int(7), "pass");
    check(case, int(0), "pass");
    check_at(old, json!({"evaluate": "picksOf('a')", "picks": {"a": []}}), error("unknown-function"), "pass");
}

#[test]
fn every_guard_has_a_fixture_that_passes_it_and_one_that_trips_it() {
    let suite = Suite::<Ocf>::open(&[], Filter::default());
    let binding =
        suite.fixtures().iter().filter(|item| matches!(&item.source, Source::Fixture(expected) if !expected.open));
    let trails: Vec<_> = binding.map(|item| Ocf::trail(&item.case)).collect();
    for (position, rule) in Ocf::rules().iter().enumerate().filter(|(_, rule)| rule.guards.is_some()) {
        assert!(trails.iter().any(|trail| trail.refusal == Some(position)), "nothing trips {}", rule.id);
        assert!(
            trails.iter().any(|trail| trail.refusal.is_none() && trail.rules.contains(&position)),
            "nothing passes {}",
            rule.id
        );
    }
}

#[test]
fn every_rule_has_a_fixture_and_every_stated_rule_a_binding_one() {
    let items = Suite::<Ocf>::open(&[], Filter::default()).next_wave().unwrap();
    let mut met = HashSet::new();
    for item in &items {
        let Source::Fixture(expectation) = &item.source else { panic!("the suite has only fixtures") };
        let rules = Ocf::explain(&item.case, Ocf::NEWEST);
        met.extend(rules.into_iter().filter(|rule| rule.is_open() == expectation.open).map(|rule| rule.id));
    }
    let unmet: Vec<_> = Ocf::rules().iter().map(|rule| rule.id).filter(|id| !met.contains(id)).collect();
    assert!(unmet.is_empty(), "{unmet:?}");
    assert_eq!(met.len(), Ocf::rules().len(), "rule IDs are unique");
}
