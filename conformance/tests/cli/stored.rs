//! What users have stored must open in every later version. Never rewrite a sample: add one for a new format.

use super::*;

fn sample(name: &str) -> String {
    format!("{}/tests/stored/{name}", env!("CARGO_MANIFEST_DIR"))
}

/// The engine that the samples were made with.
fn faulty() -> String {
    scripted("--rewrite ceil(=>round(")
}

#[test]
fn a_result_and_a_certificate_open_whole() {
    for (name, code) in [("result-1.json", 1), ("certificate-1.json", 0)] {
        let stored: Value = serde_json::from_str(&fs::read_to_string(sample(name)).unwrap()).unwrap();
        let ran = Sandbox::new().run(&["report", &sample(name)]);
        assert_eq!(ran.code, code, "{}", ran.stderr);
        for key in ["totals", "engines", "findings", "hunts", "coverage", "certificate"] {
            assert_eq!(ran.json[key], stored[key], "{key} of {name}");
        }
    }
}

#[test]
fn a_recording_is_judged() {
    let ran = Sandbox::new().run(&["run", &sample("recording-1.jsonl")]);
    assert_eq!(ran.totals(), json!({ "cases": 2, "pass": 1, "wrong": 1 }));
}

#[test]
fn a_known_list_still_accepts_its_finding() {
    let run = |known: &[&str]| {
        Sandbox::new().run(&[&["run", &sample("cases.yaml"), "--engine", &faulty()], known].concat()).code
    };
    assert_eq!((run(&[]), run(&["--known", &sample("known-1.json")])), (1, 0));
}

#[test]
fn a_corpus_holds_cases_that_can_be_sent_again() {
    let ran = Sandbox::new().run(&["run", &sample("corpus-1"), "--engine", &faulty()]);
    assert_eq!((ran.code, &ran.json["problems"]), (1, &json!([])));
}
