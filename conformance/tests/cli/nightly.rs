//! The nightly script, with stand-ins for the fuzzers.

use super::*;
use std::os::unix::fs::PermissionsExt;

/// It adds an input, or when merging keeps one; and the target that `$BROKEN` names fails as `$HOW` says.
const FUZZER: &str = r#"#!/bin/bash
for argument; do
  case $argument in -artifact_prefix=*) artifacts=${argument#*=} ;; -merge=1) merging=1 ;; -*) ;; *) first=${first:-$argument} ;; esac
done
echo input >"$first/${merging:+kept}input"
[[ ${0##*/} == "$BROKEN" && -z $merging ]] || { echo 'Done 7 runs in 1 second(s)'; exit; }
[[ $HOW == killed ]] && kill -9 $$
printf %s "$INPUT" >"$artifacts$HOW-1"
echo "ERROR: libFuzzer: $HOW"
exit 77
"#;

fn night(sandbox: &Sandbox, environment: &[(&str, &str)], arguments: &[&str]) -> (i32, String) {
    fs::create_dir_all(sandbox.path("fuzzers")).unwrap();
    for target in fs::read_dir("../fuzz/fuzz_targets").unwrap() {
        let path = sandbox.path("fuzzers").join(target.unwrap().path().file_stem().unwrap());
        fs::write(&path, FUZZER).unwrap();
        fs::set_permissions(&path, fs::Permissions::from_mode(0o755)).unwrap();
    }
    let mut script = Command::new("bash");
    script.arg(fs::canonicalize("../scripts/nightly.sh").unwrap()).args(["--time", "1s"]).args(arguments);
    script.current_dir(sandbox.path("")).env("CROSSROLL", CROSSROLL).env("FUZZERS", "fuzzers");
    let output = script.envs(environment.iter().copied()).output().unwrap();
    let summary = fs::read_to_string(sandbox.path("night/out/report.md"));
    (output.status.code().unwrap(), summary.unwrap_or(String::from_utf8(output.stderr).unwrap()))
}

#[track_caller]
fn assert_ends((code, summary): (i32, String), expected: i32, text: &str) {
    assert!(code == expected && summary.contains(text), "exit {code}: {summary}");
}

#[test]
fn a_night_that_runs_out_of_time_is_green_and_keeps_its_corpus() {
    let sandbox = Sandbox::new().with("night/corpus/fuzz/round_trip/old", "");
    for seed in ["1", "2"] {
        assert_ends(night(&sandbox, &[], &["--seed", seed]), 0, "round_trip: Done 7 runs");
    }
    let names =
        |folder| Vec::from_iter(fs::read_dir(sandbox.path(folder)).unwrap().map(|file| file.unwrap().file_name()));
    assert_eq!(names("night/corpus/fuzz/round_trip"), ["keptinput"]);
    assert_eq!(names("night/corpus/hunt").len(), 1);
}

#[test]
fn a_fuzzer_that_dies_is_red() {
    for how in ["oom", "killed", "crash"] {
        let environment = [("BROKEN", "six_places"), ("HOW", how), ("INPUT", "1 / 3")];
        assert_ends(night(&Sandbox::new(), &environment, &[]), 2, "the fuzzer six_places died");
    }
}

#[test]
fn a_crash_becomes_a_shrunk_fixture() {
    let (sandbox, engine) = (Sandbox::new(), scripted("--rewrite 777=>778"));
    let environment = [("BROKEN", "differential"), ("HOW", "crash"), ("INPUT", "max(2, 777) * 3")];
    assert_ends(night(&sandbox, &environment, &["--engine", &engine]), 1, "Crossroll: failed");
    assert!(
        sandbox
            .read("night/out/shard-1/artifacts/differential/findings.yaml")
            .contains("evaluate: \"777\"\n    value: 777")
    );
}

#[test]
fn a_corpus_that_cannot_be_saved_is_red() {
    let sandbox = Sandbox::new().with("night/corpus", "a file in the way");
    assert_ends(night(&sandbox, &[], &["--no-fuzz"]), 2, "the corpus could not be saved");
}

#[test]
fn the_report_waits_for_every_shard() {
    let sandbox = Sandbox::new();
    assert_eq!(night(&sandbox, &[], &["work", "--shard", "1/2", "--corpus", "first"]).0, 0);
    assert_ends(night(&sandbox, &[], &["report"]), 2, "shard 2/2");
    assert_eq!(night(&sandbox, &[], &["work", "--shard", "2/2", "--corpus", "first"]).0, 0);
    let (code, summary) = night(&sandbox, &[], &["report"]);
    assert_eq!(
        (code, summary.matches("Done 7 runs").count()),
        (0, fs::read_dir("../fuzz/fuzz_targets").unwrap().count())
    );
}
