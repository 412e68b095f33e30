use super::*;

fn recording(name: &str, lines: &[&str]) -> String {
    format!("{}\n{}\n", json!({ "crossroll": 1, "language": "ocf", "name": name, "version": "1" }), lines.join("\n"))
}

#[test]
fn a_recording_is_judged_as_the_live_engine_was() {
    let (sandbox, engine) = (Sandbox::counting_to(700), scripted("--rewrite 70=>71 --act wrong-id"));
    assert_eq!(sandbox.plain(&["record", "cases.yaml", "--engine", &engine, "--out", "r.jsonl"]).code, 0);
    let (live, recorded) = (sandbox.run(&["run", "cases.yaml", "--engine", &engine]), sandbox.run(&["run", "r.jsonl"]));
    assert_eq!(recorded.totals(), json!({ "cases": 700, "pass": 691, "wrong": 8, "protocol": 1 }));
    assert_eq!((live.totals(), recorded.code), (recorded.totals(), 1));
}

#[test]
fn the_deepest_trees_survive_recording() {
    let sandbox =
        Sandbox::new().with("f.yaml", &format!("cases:\n  - parse: '{}{}'\n", "[".repeat(64), "]".repeat(64)));
    assert_eq!(sandbox.plain(&["record", "f.yaml", "--engine", &serve(""), "--out", "r.jsonl"]).code, 0);
    assert_eq!(sandbox.run(&["run", "r.jsonl"]).totals(), json!({ "cases": 1, "pass": 1 }));
}

#[test]
fn with_an_engine_the_recorded_cases_are_sent_to_it_too() {
    let lines = [r#"{"case":{"evaluate":"7 % 4"},"answer":{"value":1,"valueType":"int"}}"#];
    let ran =
        Sandbox::new().with("r.jsonl", &recording("old", &lines)).run(&["run", "r.jsonl", "--engine", &serve("")]);
    assert_eq!(ran.totals(), json!({ "cases": 2, "pass": 1, "wrong": 1 }));
    assert!(ran.stdout.contains("crossroll gives the expected answer"), "{}", ran.stdout);
}

#[test]
fn two_recordings_are_compared_on_the_cases_they_share() {
    let (right, wrong) =
        (r#"{"case":{"check":"1"},"answer":{"type":"int"}}"#, r#"{"case":{"check":"1"},"answer":{"type":"dyn"}}"#);
    let shared = r#"{"case":{"check":"true"},"answer":{"type":"bool"}}"#;
    let sandbox = Sandbox::new()
        .with("a.jsonl", &recording("a", &[right, shared]))
        .with("b.jsonl", &recording("b", &[shared, wrong]));
    let ran = sandbox.run(&["run", "."]);
    assert_eq!(ran.json["agreement"], json!([{ "engines": ["a", "b"], "cases": 2, "agree": 1 }]));
    assert!(ran.stdout.contains("a gives the expected answer"), "{}", ran.stdout);
}

#[test]
fn lone_surrogates_blame_nobody_and_are_written_back_as_they_came() {
    let lines = [r#"{"case":{"evaluate":"'\ud800'"},"crash":"bad text"}"#];
    let sandbox = Sandbox::new().with("r.jsonl", &recording("e", &lines));
    assert_eq!(sandbox.run(&["run", "r.jsonl"]).totals(), json!({ "cases": 1, "unspecified": 1 }));
    assert!(sandbox.read(".result").contains(r#""'\ud800'""#));
}

#[test]
fn a_broken_line_is_named_and_the_rest_are_judged() {
    let lines = [r#"{"case":{"check":"1"},"ans"#, r#"{"case":{"check":"1"},"answer":{"type":"int"}}"#];
    let ran = Sandbox::new().with("r.jsonl", &recording("e", &lines)).run(&["run", "r.jsonl"]);
    ran.refused("r.jsonl:2: ");
    assert_eq!(ran.totals(), json!({ "cases": 1, "pass": 1 }));
}

#[test]
fn a_recording_needs_a_header_that_we_can_read() {
    for (header, message) in [
        (r#"{"case":{"check":"1"},"answer":{"type":"int"}}"#, "no header"),
        (r#"{"crossroll":2,"language":"ocf","name":"e"}"#, "needs a newer Crossroll"),
        (r#"{"crossroll":1,"language":"cobol","name":"e"}"#, "\"cobol\""),
    ] {
        Sandbox::new().with("r.jsonl", header).run(&["run", "r.jsonl"]).refused(message);
    }
}

#[test]
fn a_failed_recording_leaves_the_old_file() {
    let sandbox = Sandbox::counting_to(3).with("bad.yaml", "cases: 1").with("r.jsonl", "old");
    sandbox.plain(&["record", "cases.yaml", "bad.yaml", "--out", "r.jsonl"]).refused("bad.yaml:1");
    assert_eq!(sandbox.read("r.jsonl"), "old");
}
