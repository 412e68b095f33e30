use super::*;
use std::collections::BTreeSet;

fn hunt(sandbox: &Sandbox, engine: &str, more: &[&str]) -> Ran {
    sandbox.run(&[&["hunt", "--engine", engine, "--timeout", "20s"], more].concat())
}

fn failing_ids(ran: &Ran) -> BTreeSet<&str> {
    let failing = ran.findings().iter().filter(|finding| finding["verdict"] != "unspecified");
    failing.map(|finding| finding["id"].as_str().unwrap()).collect()
}

/// The result, less the one thing that may differ between two runs.
fn timeless(mut ran: Ran) -> Value {
    ran.json["hunts"][0]["seconds"].take();
    ran.json
}

#[test]
fn a_sound_engine_is_never_blamed_whatever_it_reads_into_the_spec() {
    let mixed = "--reading all=2 --reading ocf/type/mixed-list=1 --reading ocf/operator/dyn-branch=0";
    for flags in ["", "--spec-version 0.1", "--reading all=1", "--reading all=4", mixed] {
        let ran = hunt(&Sandbox::new(), &serve(flags), &["--cases", "60000", "--seed", "1"]);
        assert_eq!((ran.code, &ran.totals()["cases"]), (0, &json!(60000)), "{flags}: {}", ran.stdout);
        assert_eq!(ran.findings().is_empty(), !flags.contains("reading"));
    }
}

#[test]
fn a_fault_gives_one_tiny_finding_with_the_same_id_for_ten_seeds() {
    for seed in 0..10 {
        let ran = hunt(
            &Sandbox::new(),
            &scripted("--rewrite trunc(=>floor("),
            &["--cases", "8000", "--seed", &seed.to_string()],
        );
        assert_eq!(failing_ids(&ran), ["ocf/function/trunc:result"].into(), "seed {seed}: {}", ran.stdout);
        let finding = &ran.findings()[0];
        assert_eq!((&finding["case"], &finding["flaky"]), (&json!({ "evaluate": "trunc(-0.1)" }), &json!(false)));
    }
}

#[test]
fn a_wide_number_in_the_context_is_not_blamed_for_its_sign() {
    let case = r#"{"evaluate":"trunc(item.w)","roots":{"item":{"w":-8589934591.9}}}"#;
    let ran = Sandbox::new().run(&["shrink", "--case", case, "--engine", &scripted("--rewrite trunc(=>floor(")]);
    assert_eq!(ran.ids(), ["ocf/function/trunc:result"]);
}

#[test]
fn a_frequent_fault_hides_no_rare_one_and_silent_ones_come_first() {
    let engine = scripted("--rewrite ' + => - ' --rewrite ceil(=>round( --act throw --on keysOf(");
    let ran = hunt(&Sandbox::new(), &engine, &["--cases", "20000", "--seed", "1"]);
    for id in ["ocf/operator/add:result", "ocf/function/ceil:result", "ocf/grammar/call:crash"] {
        assert!(failing_ids(&ran).contains(id), "{id} is not in {}", ran.stdout);
    }
    let silent: Vec<_> = ran.findings().iter().map(|finding| finding["silent"] == true).collect();
    assert!(silent[0] && silent.is_sorted_by(|a, b| a >= b));
}

#[test]
fn the_result_depends_on_the_seed_and_not_on_jobs() {
    let (sandbox, engine) = (Sandbox::new(), scripted("--rewrite max=>min"));
    let result = |seed, jobs| timeless(hunt(&sandbox, &engine, &["--cases", "10001", "--seed", seed, "--jobs", jobs]));
    let first = result("7", "1");
    assert_eq!(first["totals"]["cases"], 10001);
    assert_eq!(first, result("7", "5"));
    assert_ne!(first["totals"], result("8", "1")["totals"]);
}

#[test]
fn a_timed_hunt_can_be_replayed() {
    let (sandbox, engine) = (Sandbox::new(), scripted("--rewrite ceil(=>round("));
    let timed = hunt(&sandbox, &engine, &["--time", "500ms"]);
    let sandbox = sandbox.with("timed.json", &crossroll::json::to_string(&timed.json));
    assert_eq!(hunt(&sandbox, &engine, &["--replay", "timed.json"]).totals(), timed.totals());
}

#[test]
fn only_declared_operations_are_generated() {
    let engine = scripted(r#"--rewrite 1=>2 --greeting '{"operations":["parse","check"]}'"#);
    let ran = hunt(&Sandbox::new(), &engine, &["--cases", "5000"]);
    assert_eq!((ran.code, ran.totals()), (0, json!({ "cases": 5000, "pass": 5000 })));
}

#[test]
fn cases_like_one_that_kills_the_engine_are_skipped_and_the_hunt_goes_on() {
    let engine = scripted("--act die --on abs( --rewrite ceil(=>round(");
    let ran = hunt(&Sandbox::new(), &engine, &["--cases", "10000", "--seed", "1"]);
    assert!(ran.code == 1 && failing_ids(&ran).contains("ocf/function/ceil:result"), "{}{}", ran.stdout, ran.stderr);
    assert!(ran.totals()["skipped"].as_u64() > Some(0));
}

#[test]
fn a_death_that_only_shrinking_runs_into_is_reported() {
    // No generated case has this text, but the way to the smallest wrong `ceil` leads through it.
    let engine = scripted("--rewrite ceil(=>round( --act die --on round(a)");
    let ran = hunt(&Sandbox::new(), &engine, &["--cases", "3000", "--seed", "1"]);
    assert_eq!(ran.totals().get("crash"), None);
    assert!(ran.findings().iter().any(|finding| finding["verdict"] == "crash"), "{}", ran.stdout);
}

#[test]
fn an_answer_that_does_not_repeat_is_marked_flaky() {
    let ran = hunt(&Sandbox::new(), &scripted("--act flake --on abs("), &["--cases", "3000", "--seed", "1"]);
    let [finding] = ran.findings() else { panic!("{}", ran.stdout) };
    assert_eq!(finding["flaky"], true);
}

#[test]
fn every_engine_is_asked_each_finding() {
    let ran = hunt(
        &Sandbox::new(),
        &scripted("--rewrite ceil(=>round("),
        &["--engine", &serve(""), "--cases", "5000", "--seed", "1"],
    );
    assert_eq!(ran.findings()[0]["others"], json!([{ "engine": "crossroll", "verdict": "pass", "agrees": false }]));
    // Only one of the two opts in to the extensions.
    let [fewer, all] = [0, 1].map(|engine| ran.json["engines"][engine]["totals"]["cases"].as_u64().unwrap());
    assert_eq!((&ran.json["agreement"][0]["cases"], all), (&json!(fewer), 5000));
}

#[test]
fn exported_findings_are_fixtures_that_only_the_faulty_engine_fails() {
    let (sandbox, engine) = (Sandbox::new(), scripted("--rewrite ceil(=>round( --rewrite \u{301}=>"));
    let found = failing_ids(&hunt(&sandbox, &engine, &["--cases", "8000", "--seed", "1", "--export", "out"])).len();
    assert!(found > 1);
    assert_eq!(sandbox.run(&["run", "out/findings.yaml"]).totals(), json!({ "cases": found, "pass": found }));
    assert_eq!(
        sandbox.run(&["run", "out/findings.yaml", "--engine", &engine]).totals(),
        json!({ "cases": found, "wrong": found })
    );
}

#[test]
fn the_corpus_grows_by_what_is_new() {
    let sandbox = Sandbox::new();
    let grow = |seed| {
        sandbox.run(&["hunt", "--cases", "20000", "--seed", seed, "--corpus", "corpus"]).json["hunts"][0]["addedToCorpus"]
            .as_u64()
    };
    let (first, second) = (grow("1").unwrap(), grow("2").unwrap());
    assert!(0 < second && second < first, "{first}, then {second}");
    assert_eq!(sandbox.run(&["run", "corpus"]).totals(), json!({ "cases": first + second, "pass": first + second }));

    assert!(sandbox.plain(&["minimise", "corpus"]).stdout.starts_with("kept "));
    let kept = sandbox.run(&["run", "corpus"]).json["totals"]["cases"].as_u64().unwrap();
    assert!(second < kept && kept < first + second, "{kept}");
    assert_eq!(fs::read_dir(sandbox.path("corpus")).unwrap().count(), 1);
}

#[test]
fn a_case_that_the_user_brings_is_shrunk_with_its_context() {
    let case = json!({ "roll": "2d6 + max(1, 3 * ceil(item.w) + n)", "roots": { "item": { "w": 2.25 } },
        "fields": { "n": { "type": "integer", "value": 4 } }, "faces": [3, 4] });
    let ran =
        Sandbox::new().run(&["shrink", "--case", &case.to_string(), "--engine", &scripted("--rewrite ceil(=>round(")]);
    assert_eq!((ran.code, &ran.findings()[0]["case"]), (1, &json!({ "evaluate": "ceil(0.1)" })));
}

#[cfg(unix)]
#[test]
fn an_interrupted_hunt_still_reports() {
    let sandbox = Sandbox::new();
    let engine = scripted("--pids pids --act flake --on '' --rewrite ' + => - '");
    let mut hunt = sandbox.command(&["hunt", "--time", "10m", "--engine", &engine, "--json", "result.json"]);
    let mut hunt = hunt.stdout(std::process::Stdio::null()).spawn().unwrap();
    while !sandbox.path("flaked").exists() {
        std::thread::sleep(std::time::Duration::from_millis(10));
    }
    std::thread::sleep(std::time::Duration::from_secs(2));
    Command::new("sh").args(["-c", &format!("kill -INT {}", hunt.id())]).status().unwrap();
    assert_eq!(hunt.wait().unwrap().code(), Some(1));
    assert!(sandbox.read("result.json").contains(r#""interrupted": true"#));
}
