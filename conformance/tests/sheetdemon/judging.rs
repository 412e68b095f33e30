//! Which answers are wrong, which are merely unspecified, and which rule is named.

use crossroll::language::sheetdemon::generate::plainest;
use crossroll::language::sheetdemon::{Answer, Case, Operation, SheetDemon};
use crossroll::language::{Language, Laws};
use crossroll_engine::sheetdemon::{Rule, Settings};
use serde_json::{Value, from_value, json};

fn case(operation: Operation, pointer: &str, value: Value) -> Case {
    plainest(operation).with(pointer, Some(value)).unwrap()
}

fn ours(case: &Case) -> Answer {
    SheetDemon::answer(case, &Settings::DEFAULT)
}

/// Our answer, but for one part of its value.
fn altered(case: &Case, pointer: &str, part: Value) -> Value {
    let mut answer = json!(ours(case));
    *answer["value"].pointer_mut(pointer).unwrap() = part;
    answer
}

fn error(note: &str) -> Value {
    json!({ "errors": [note] })
}

#[track_caller]
fn check(case: &Case, answer: Value, expected: &str) {
    let cause = SheetDemon::judge(case, SheetDemon::NEWEST, &from_value(answer).unwrap());
    assert_eq!(cause.map_or("pass".into(), |cause| cause.id().replace("sheetdemon/", "")), expected);
}

#[test]
fn a_code_or_a_pointer_binds_only_where_part_a_names_it() {
    let licence = case(Operation::Lint, "/pack/pack/license", json!("GPL"));
    check(&licence, error("SCHEMA /pack/license"), "pass");
    check(&licence, error("TYPE /pack"), "shape/diagnostic:unspecified");
    check(&licence, json!({ "errors": [] }), "pack/license:missed-error");

    let taken = case(Operation::Merge, "/supplements/0/addSections/0/node/id", json!("main"));
    check(&taken, error("DUPLICATE_ID /addSections/0/node/id"), "shape/diagnostic:unspecified");
    check(&taken, error("SCHEMA /addSections/0/node"), "supplement/taken-node:diagnostic");

    let stranger = case(Operation::Merge, "/supplements/0/extends/id", json!("no/body"));
    check(&stranger, error("UNKNOWN_REF /extends"), "merge/base-present:diagnostic");
    check(&stranger, json!({ "errors": ["UNKNOWN_REF /extends/id"], "value": {} }), "merge/all-or-nothing:result");
}

#[test]
fn refusing_a_sound_pack_is_wrong_unless_it_leans_on_inference() {
    let (sound, formula) = (plainest(Operation::Lint), "/pack/sheets/0/fields/3/formula");
    check(&sound, error("SCHEMA /pack/license"), "pack/license:unexpected-error");
    check(&sound, error("LIMIT /sheets/0/fields"), "limit/own:unspecified");
    check(&sound, error("SCHEMA /pack/author"), "shape/usual-key:unspecified");
    for (text, expected) in [("luck", "sx/name:unexpected-error"), ("abs(luck)", "sx/library:unspecified")] {
        check(&case(Operation::Lint, formula, json!(text)), error("UNKNOWN_REF /sheets/0/fields/3/formula"), expected);
    }
    check(&case(Operation::Lint, "/pack/extra", json!(1)), error("SCHEMA /extra"), "shape/unknown-key:unspecified");
}

#[test]
fn only_lint_has_to_refuse_a_faulty_pack() {
    check(
        &case(Operation::ResolveLayout, "/pack/engine", json!(1)),
        json!({ "value": [] }),
        "sheet/admission:unspecified",
    );
    let alone = Case::lint(plainest(Operation::Merge).supplements.remove(0));
    check(&alone, error("UNKNOWN_REF /addFields/0/sheet"), "supplement/trusted:unspecified");
}

#[test]
fn a_stated_warning_is_demanded() {
    let gap = case(Operation::Lint, "/pack/strings/de", json!({ "name": "Name" }));
    let answer = |percent| json!({ "errors": [], "warnings": ["UNKNOWN_REF /strings/de"], "completeness": percent });
    check(&gap, json!({ "errors": [] }), "strings/fallback:missed-warning");
    check(&gap, answer(json!({ "de": 50.0 })), "pass");
    check(&gap, answer(json!({ "de": 33 })), "strings/completeness:unspecified");
    check(&gap, answer(json!({ "en": 50 })), "strings/fallback:result");
}

#[test]
fn a_wrong_part_of_a_value_names_its_rule() {
    let layout = plainest(Operation::ResolveLayout);
    check(&layout, altered(&layout, "/0/span", json!(12.0)), "pass");
    check(&layout, altered(&layout, "/0/span", json!(6)), "layout/default-span:result");
    let rootless = layout.with("/pack/sheets/0/layout/root/id", None).unwrap();
    check(&rootless, altered(&rootless, "/0/nodeId", json!("0")), "layout/root-id:unspecified");
    let merge = plainest(Operation::Merge);
    check(&merge, altered(&merge, "/pack/id", json!("bo/extra0")), "merge/identity:result");
}

#[test]
fn an_answer_needs_its_value() {
    assert!(SheetDemon::malformed(&plainest(Operation::Lint), &Answer::default()).is_some());
    assert!(
        SheetDemon::malformed(&plainest(Operation::Merge), &from_value(json!({ "errors": [] })).unwrap()).is_some()
    );
    assert!(
        SheetDemon::malformed(&plainest(Operation::Evaluate), &from_value(json!({ "value": null })).unwrap()).is_none()
    );
}

#[test]
fn each_law_can_be_broken() {
    let broken = |case: &Case, answer: Value, followed: Option<Value>| {
        let answer = from_value(answer).unwrap();
        let honest = ours(&SheetDemon::follow_up(case, &answer, Laws::All).unwrap());
        let followed = followed.map_or(honest, |followed| from_value(followed).unwrap());
        SheetDemon::broken_law(case, &answer, &followed).and_then(|cause| Rule::from_id(cause.rule.id))
    };
    let (merge, failed) = (plainest(Operation::Merge), case(Operation::Merge, "/supplements/0/rolls", json!([1])));
    assert_eq!(broken(&merge, json!(ours(&merge)), None), None);
    assert_eq!(broken(&merge, json!(ours(&merge)), Some(error("LIMIT"))), Some(Rule::MergedClean));
    assert_eq!(broken(&merge, altered(&merge, "/lookups", json!([])), None), Some(Rule::NothingElse));
    assert_eq!(broken(&failed, json!(ours(&failed)), None), None);
    assert_eq!(broken(&failed, json!(ours(&failed)), Some(json!(ours(&merge)))), Some(Rule::AllOrNothing));
}
