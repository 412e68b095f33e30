//! The commands that every language has.

use super::*;
use serde_json::json;

#[test]
fn a_hunt_blames_no_engine_that_takes_other_readings() {
    let engine = "--engine '\"CROSSROLL\" serve --reading all=5'";
    let line =
        format!("hunt --language sheetdemon EXAMPLES/river-ferry EXAMPLES/fog-charms --cases 200 --seed 1 {engine}");
    Desk::new().expect(&line, 0, &["nothing wrong"]);
}

#[cfg(unix)]
#[test]
fn a_faulty_engine_is_found_and_its_case_shrunk() {
    // It declares just resolveLayout, and calls a `row` or any other structural node by a wrong ID.
    let script = r#""$1" serve | while read -r line; do
        printf '%s\n' "$line" | sed 's/"operations":\[[^]]*\]/"operations":["resolveLayout"]/; s,"page/,"page:,'
    done"#;
    let desk = Desk::new();
    let line = "hunt --language sheetdemon --cases 8 --seed 1 --engine 'sh faulty.sh \"CROSSROLL\"' --timeout 20s";
    desk.put("faulty.sh", script).expect(&format!("{line} --json a.json --export out"), 1, &[]);
    let findings = &desk.read("a.json").unwrap()["findings"];
    assert_eq!(findings[0]["id"], "sheetdemon/layout/structural-id:result", "{findings}");
    assert!(findings[1].is_null() && findings[0]["case"].to_string().len() < 500, "{findings}");
    desk.expect("run out", 0, &["1 of 1"]);
}

#[test]
fn a_recording_chooses_its_language() {
    let header = json!({ "crossroll": 1, "language": "sheetdemon", "name": "recorded" });
    let entry = json!({ "case": { "operation": "lint", "pack": { "schemaVersion": 2 } }, "answer": { "errors": [] } });
    let phrases = ["sheetdemon/identity/schema-version"];
    Desk::new().put("r.jsonl", format!("{header}\n{entry}\n")).expect("run r.jsonl", 1, &phrases);
}

#[test]
fn a_mistake_in_a_fixture_is_named() {
    for (entries, message) in [
        ("operation: lint, with: { /pack/a/b: 1 }, errors: []", "leads nowhere"),
        ("operation: lint, pak: {}, errors: []", "unknown field `pak`"),
        ("operation: lint, engineVersion: '2', errors: []", "MAJOR.MINOR.PATCH"),
        ("operation: open, files: { a: 99999999999 }, errors: []", "at most 8 MiB"),
        ("operation: resolveLayout, errors: []", "needs a `sizeClass`"),
        ("operation: lint", "needs one of"),
    ] {
        let text = format!("cases:\n  - {{ {entries} }}");
        Desk::new().put("f.yaml", text).expect("run --language sheetdemon f.yaml", 2, &["f.yaml:2", message]);
    }
}

#[test]
fn eval_takes_a_formula_and_perhaps_a_character() {
    let eval = |line: &str| Desk::new().run(&format!("eval --language sheetdemon {line}")).1;
    assert_eq!(eval("'1d6 + max(2, 3)'"), "\"1d6+3\"\n");
    assert_eq!(eval(r#"pace --pack EXAMPLES/river-ferry --snapshot '{"values":{"brawn":5}}'"#), "9\n");
    assert_eq!(eval("'1 + (2'"), "null\n  1 + (2\n      ^ SCHEMA: this bracket is never closed\n");
    assert!(eval("'7 / 2' --explain").contains("sx/division (open)"));
    Desk::new().expect("eval 1 --pack EXAMPLES/river-ferry", 2, &["--language sheetdemon"]);
}

#[test]
fn the_schema_takes_the_suite_and_refuses_an_unknown_operation() {
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    let printed = Desk::new().run("schema fixture --language sheetdemon").1;
    compiler.add_resource("urn:sheetdemon", serde_json::from_str(&printed).unwrap()).unwrap();
    let fixture = compiler.compile("urn:sheetdemon", &mut schemas).unwrap();
    let is_valid = |file: Value| schemas.validate(&file, fixture).is_ok();
    let files = crossroll_fixtures::of("sheetdemon");
    assert!(files.into_iter().all(|(_, text)| is_valid(crossroll::yaml::from_str(text).unwrap())));
    assert!(!is_valid(json!({ "cases": [{ "operation": "render" }] })));
}
