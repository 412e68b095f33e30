use super::*;

const CEIL_ROUNDS: &str = "--rewrite ceil(=>round(";

fn hunt(sandbox: &Sandbox, script: &str, seed: &str, flag: &str) -> Ran {
    sandbox.run(&["hunt", "--engine", &scripted(script), "--cases", "8000", "--seed", seed, flag, "known.json"])
}

fn accepting(script: &str) -> Sandbox {
    let sandbox = Sandbox::new();
    assert_eq!(hunt(&sandbox, script, "1", "--write-known").code, 1);
    sandbox
}

#[test]
fn a_known_cause_fails_no_hunt_or_run_and_a_new_one_does() {
    let sandbox = accepting(CEIL_ROUNDS);
    assert_eq!(hunt(&sandbox, CEIL_ROUNDS, "2", "--known").code, 0);

    let sandbox = sandbox.with("f.yaml", "cases:\n  - { evaluate: 2 * ceil(7 / 3), value: 6 }\n");
    let ran = sandbox.run(&["run", "f.yaml", "--engine", &scripted(CEIL_ROUNDS), "--known", "known.json"]);
    assert_eq!((ran.code, ran.totals()), (0, json!({ "cases": 1, "wrong": 1 })));

    let ran = hunt(&sandbox, &format!("{CEIL_ROUNDS} --rewrite trunc(=>floor("), "2", "--known");
    assert_eq!((ran.code, &ran.findings()[0]["id"]), (1, &json!("ocf/function/trunc:result")));
}

#[test]
fn a_second_fault_under_a_known_rule_is_new() {
    let ran = hunt(&accepting(CEIL_ROUNDS), "--rewrite ceil(=>2*ceil(", "2", "--known");
    assert_eq!((ran.code, &ran.json["stale"][0]["why"]), (1, &json!("now fails in another way")));
}

#[test]
fn a_mended_fault_is_reported_and_dropped_when_the_list_is_rewritten() {
    let sandbox = accepting(CEIL_ROUNDS);
    let ran = hunt(&sandbox, "", "2", "--known");
    assert_eq!((ran.code, &ran.json["stale"][0]["why"]), (0, &json!("no longer fails")));
    hunt(&sandbox, "", "2", "--write-known");
    assert!(!sandbox.read("known.json").contains("ceil"));
}

#[test]
fn rewriting_the_list_keeps_its_reasons() {
    let sandbox = accepting(CEIL_ROUNDS);
    let edited = sandbox.read("known.json").replace("accepted with no reason given", "fixed in 2.0");
    let sandbox = sandbox.with("known.json", &edited);
    hunt(&sandbox, &format!("{CEIL_ROUNDS} --rewrite trunc(=>floor("), "2", "--write-known");
    assert!(["fixed in 2.0", "function/trunc"].iter().all(|part| sandbox.read("known.json").contains(part)));
}

#[test]
fn another_fixture_that_fails_for_a_known_cause_is_new() {
    let cases = "cases:\n  - { evaluate: ceil(0.2), value: 1 }\n  - { evaluate: ceil(1.7), value: 2 }\n";
    let sandbox = Sandbox::new().with("f.yaml", cases);
    let run = |script, flag| sandbox.run(&["run", "f.yaml", "--engine", &scripted(script), flag, "known.json"]);
    run(CEIL_ROUNDS, "--write-known");
    assert_eq!(run(CEIL_ROUNDS, "--known").code, 0);
    let worse = run("--rewrite ceil(=>floor(", "--known");
    assert_eq!((worse.code, &worse.findings()[0]["line"]), (1, &json!(3)));
}

#[test]
fn a_list_that_cannot_be_read_is_an_error() {
    let sandbox = Sandbox::new().with("newer.json", r#"{"crossroll":2,"language":"ocf","known":[]}"#);
    sandbox.run(&["run", "--known", "missing.json"]).refused("cannot read the known list missing.json");
    sandbox.run(&["run", "--known", "newer.json"]).refused("needs a newer Crossroll");
}
