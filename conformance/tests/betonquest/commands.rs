//! The commands that every language has.

use super::*;
use serde_json::json;

#[test]
fn a_recording_chooses_its_language_and_its_findings_read_back_as_fixtures() {
    let lines = [
        json!({ "crossroll": 1, "language": "betonquest", "name": "recorded" }),
        json!({ "case": { "functions": { "f": "f(a, b) = -a" }, "call": "f", "args": [i64::MIN, 5.0] },
            "answer": { "number": "-9.223372036854776E18", "string": "-9223372036854775808", "boolean": false } }),
        json!({ "case": { "functions": { "f": "f(a) = a" }, "call": "f", "args": [5.0] },
            "answer": { "number": 5, "string": "5.0", "boolean": true } }),
    ];
    let folder = folder(&[("r.jsonl", &lines.map(|line| format!("{line}\n")).concat())]);
    let (code, found) = result(&folder, "run r.jsonl --export out");
    assert_eq!((code, ids(&found)), (1, vec!["betonquest/unary/negate-least-integer:result"]));
    assert_eq!(found["findings"][0]["case"], lines[1]["case"]);

    assert_eq!(crossroll(&folder, "record out --out again.jsonl").0, 0);
    assert!(fs::read_to_string(folder.path().join("again.jsonl")).unwrap().contains("[-9223372036854775808,5.0]"));
}

#[test]
fn a_mistake_in_a_fixture_is_named() {
    for (entries, message) in [
        ("args: [null], number: 1", "must be a number, a string or a boolean"),
        ("args: [1], string: 1.0", "put it in quotes"),
        ("args: [1], error: oops", "parse or eval"),
        ("args: [1], value: 1", "unknown field `value`"),
        ("args: [1]", "needs one of"),
    ] {
        let text = format!("cases:\n  - {{ functions: {{ f: 'f(a) = a' }}, call: f, {entries} }}");
        let (code, printed) = crossroll(&folder(&[("f.yaml", &text)]), "run --language betonquest f.yaml");
        assert!(code == 2 && printed.contains("f.yaml:2") && printed.contains(message), "{printed}");
    }
}

#[test]
fn a_hunt_blames_no_engine_that_takes_other_readings() {
    let line = "hunt --language betonquest --cases 4000 --seed 1 --engine '\"CROSSROLL\" serve --reading all=1'";
    let (code, found) = result(&folder(&[]), line);
    assert_eq!(code, 0, "{:?}", ids(&found));
    assert!(found["totals"]["unspecified"].as_u64() > Some(100));
}

#[test]
fn a_fault_shrinks_to_a_tiny_case() {
    use crossroll::language::Language;
    use crossroll::language::betonquest::{BetonQuest, Case};
    use crossroll_engine::betonquest::Rule;

    let functions =
        json!({ "tax": "b(rate, cap: 7) = min(cap, 2 * -rate ? 10 : 20)", "main": "calc(x, y) = 1 + {tax}(y - 4)" });
    let case = serde_json::from_value(json!({ "functions": functions, "call": "main", "args": ["abc", 4.0] })).unwrap();
    let is_faulty = |case: &Case| BetonQuest::trail(case).rules.contains(&(Rule::NegatedTruth as usize));
    let smaller = |case: &Case| {
        let mut candidates = BetonQuest::reductions(case, BetonQuest::NEWEST);
        candidates.find(|other| BetonQuest::size(other) < BetonQuest::size(case) && is_faulty(other))
    };
    let smallest = std::iter::successors(Some(case), smaller).last();
    assert_eq!(json!(smallest), json!(Case::of_expression("-0")));
}

#[test]
fn eval_takes_an_expression_or_a_definition() {
    let eval = |line: &str| crossroll(&folder(&[]), &format!("eval --language betonquest {line}"));
    assert_eq!(eval("'abs(-5) = 5'").1, "true (number 1.0, boolean true)\n");
    assert_eq!(eval("'f(a, b) = {g}(b)' x -3 --function 'g=f(x) = x'").1, "-3 (number -3.0, boolean false)\n");
    assert_eq!(eval("'f(a) = a' '\"007\"'").1, "007 (number 7.0, boolean true)\n");
    assert_eq!(eval("'f(a) = a + b' 1").1, "eval error\n  f(a) = a + b\n             ^ unknown variable\n");
    assert!(eval("'round(2.5)' --explain").1.contains("subroutine/round-tie (open)"));
    let both = eval("'round(2.5)' --engine '\"CROSSROLL\" serve --reading all=2'").1;
    assert!(both.contains("2 (number 2.0, boolean true)  unspecified"), "{both}");
    for misuse in ["1 2", "1 --field a=1", "1 --function 'f(x) = x'"] {
        assert_eq!(eval(misuse).0, 2, "{misuse}");
    }
    assert_eq!(crossroll(&folder(&[]), "eval 1 2").0, 2);
}

#[test]
fn the_schema_takes_the_suite_and_refuses_a_bad_argument() {
    let schema = serde_json::from_str(&crossroll(&folder(&[]), "schema fixture --language betonquest").1).unwrap();
    let (mut schemas, mut compiler) = (boon::Schemas::new(), boon::Compiler::new());
    compiler.add_resource("urn:fixture", schema).unwrap();
    let schema = compiler.compile("urn:fixture", &mut schemas).unwrap();
    for (path, text) in crossroll_fixtures::of("betonquest") {
        assert!(schemas.validate(&crossroll::yaml::from_str(text).unwrap(), schema).is_ok(), "{path:?}");
    }
    assert!(schemas.validate(&json!({ "cases": [{ "functions": {}, "call": "f", "args": [[]] }] }), schema).is_err());
}
