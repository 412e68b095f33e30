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

/// The codes of the last pack's problems.
fn problems(releases: serde_json::Value) -> Vec<Code> {
    let releases: Vec<_> = serde_json::from_value(releases).unwrap();
    let ruleset = Ruleset::load(&Vec::from_iter(releases.iter().map(Pack::from_release)));
    ruleset.check(releases.len() - 1).problems.iter().map(|problem| problem.code).collect()
}

#[test]
fn an_override_adds_its_choices_to_its_item() {
    let reading = |choice: &str| {
        let field = json!({ "type": "integer", "formula": format!("size(picksOf('fighter', '{choice}'))") });
        problems(json!([
            { "manifest": { "id": "base" }, "rules": { "contentTypes": { "class": {} } },
              "content": [{ "id": "fighter", "type": "class" }, { "id": "mage", "type": "class" }] },
            { "manifest": { "id": "more", "dependencies": { "base": "*" } }, "rules": { "fields": { "n": field } },
              "content": [{ "override": "base:fighter", "choices": [{ "id": "style" }] },
                          { "override": "base:mage", "choices": [{ "id": "school" }] }] },
        ]))
    };
    assert_eq!([reading("style"), reading("school")], [vec![], vec![Code::UnknownReference]]);
}

#[test]
fn a_template_for_several_types_may_read_the_fields_of_any() {
    let template = |id, types: &[&str]| {
        json!({
            "id": id, "type": "template", "appliesTo": Vec::from_iter(types.iter().map(|name| json!({ "type": name }))),
            "effects": [{ "target": "n", "op": "add", "value": "has(item.ac) ? item.ac : 0" }],
        })
    };
    let rules = json!({
        "contentTypes": { "weapon": {}, "armor": { "fields": { "ac": { "type": "integer" } } } },
        "fields": { "n": { "type": "integer" } },
    });
    let of = |content| problems(json!([{ "manifest": { "id": "p" }, "rules": rules, "content": content }]));
    assert_eq!(of(json!([template("both", &["weapon", "armor"])])), []);
    assert_eq!(of(json!([template("both", &["weapon", "armor"]), template("one", &["weapon"])])), [Code::UnknownName]);
}

#[test]
fn an_effects_duration_may_read_its_target() {
    let of = |value, amount| {
        let effect = json!({ "target": "n", "op": "add", "value": value, "duration": { "amount": amount } });
        let rules = json!({ "fields": { "n": { "type": "integer" } }, "effects": [effect] });
        problems(json!([{ "manifest": { "id": "p" }, "rules": rules }]))
    };
    assert_eq!([of("1", "n"), of("n", "1")], [vec![], vec![Code::Circular]]);
}

#[test]
fn a_constant_beyond_the_ints_is_a_decimal() {
    let ruleset = ruleset(json!({ "fields": { "n": { "type": "decimal", "formula": 1e20 } } }));
    assert_eq!(ruleset.compute(&Map::default()).unwrap().value("core:n"), Some(Ok(Value::Decimal(1e20))));
}

#[test]
fn a_sheet_lists_the_values_outside_their_bounds_and_limits() {
    let ruleset = ruleset(json!({ "fields": {
        "a": { "type": "integer", "input": true, "max": 5 },
        "b": { "type": "integer", "formula": "a", "limits": { "max": 4 } },
    } }));
    let issues = |a: i64| ruleset.compute(&[("core:a", a.into())].into_iter().collect()).unwrap().issues;
    assert_eq!(issues(4), []);
    assert_eq!(issues(9), [("out-of-range", "core:a".into()), ("out-of-limits", "core:b".into())]);
}
