//! Rulesets of sizes that no fixture should have.

use crossroll_engine::Map;
use crossroll_engine::ocf::ruleset::{Pack, Ruleset};
use crossroll_engine::ocf::{Code, Value};
use serde_json::json;

fn ruleset(rules: serde_json::Value) -> Ruleset {
    let release = serde_json::from_value(json!({ "manifest": { "id": "core" }, "rules": rules })).unwrap();
    Ruleset::load(&[Pack::from_release(&release)])
}

/// Each field reads the next, and the last has this formula.
fn chain(length: usize, last: &str) -> Ruleset {
    let formula = |at| if at == length { last.to_owned() } else { format!("n{} + 1", at + 1) };
    let fields = (1..=length).map(|at| (format!("n{at}"), json!({ "type": "integer", "formula": formula(at) })));
    ruleset(json!({ "fields": serde_json::Map::from_iter(fields) }))
}

#[test]
fn a_long_chain_needs_no_deep_stack() {
    let ruleset = chain(20_000, "1");
    assert!(ruleset.check(0).problems.is_empty());
    assert_eq!(ruleset.compute(&Map::default()).unwrap().value("core:n1"), Some(Ok(Value::Int(20_000))));
}

#[test]
fn an_error_travels_the_whole_chain() {
    let ruleset = chain(20_000, "1 % 0");
    assert_eq!(ruleset.compute(&Map::default()).unwrap().value("core:n1"), Some(Err(Code::DivisionByZero)));
}

#[test]
fn a_long_loop_is_one_problem() {
    let ruleset = chain(20_000, "n1");
    let codes: Vec<_> = ruleset.check(0).problems.iter().map(|problem| problem.code).collect();
    assert_eq!(codes, [Code::Circular]);
    assert_eq!(ruleset.compute(&Map::default()).unwrap().value("core:n7"), Some(Err(Code::Circular)));
}

#[test]
fn a_family_of_a_hundred_million_fields_is_refused() {
    let families = serde_json::Map::from_iter("abcdeghj".chars().map(|name| (name.into(), (0..10).collect())));
    let ruleset =
        ruleset(json!({ "families": families, "fields": { "n{a}{b}{c}{d}{e}{g}{h}{j}": { "type": "integer" } } }));
    assert_eq!(ruleset.problems()[0].code, Code::SafetyLimit);
}

#[test]
fn a_long_loop_is_shown_by_its_ends() {
    let message = &chain(12, "n1").check(0).problems[0].message;
    assert!(message.contains("n1 → n2 → n3 → n4 → n5 → n6 → … → n12 → n1"), "{message}");
}
