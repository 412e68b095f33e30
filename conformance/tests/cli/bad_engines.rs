use super::*;

fn run_against(script: &str, timeout: &str) -> Ran {
    Sandbox::counting_to(700).run(&["run", "cases.yaml", "--engine", &scripted(script), "--timeout", timeout])
}

/// The engine misbehaves on case 666 alone, whether or not it buffers its replies.
#[track_caller]
fn blames_one_case(act: &str, verdict: &str, timeout: &str) -> Ran {
    ["", "--buffered"]
        .map(|buffering| {
            let ran = run_against(&format!("--act {act} {buffering}"), timeout);
            assert_eq!(
                (ran.code, ran.totals()),
                (1, json!({ "cases": 700, "pass": 699, verdict: 1 })),
                "{act} {buffering}"
            );
            let [finding] = ran.findings() else { panic!("{}", ran.stdout) };
            assert_eq!((&finding["case"], &finding["verdict"]), (&json!({ "evaluate": "666" }), &json!(verdict)));
            assert!(ran.stdout.contains("cases.yaml:667") && !ran.stdout.contains('\u{1b}'), "{}", ran.stdout);
            ran
        })
        .into_iter()
        .next()
        .unwrap()
}

#[test]
fn a_death_names_its_case_and_the_tail_of_stderr() {
    let ran = blames_one_case("die", "crash", "20s");
    assert!(ran.stdout.contains(r"\u{1b}[31mout of cheese"), "{}", ran.stdout);
}

#[test]
fn a_hang_is_a_timeout() {
    blames_one_case("hang", "timeout", "1s");
}

#[test]
fn a_thrown_error_is_a_crash() {
    blames_one_case("throw", "crash", "20s");
}

#[test]
fn stray_text_is_a_protocol_fault_of_the_case_that_printed_it() {
    blames_one_case("stray", "protocol", "20s");
    blames_one_case("stray-after", "protocol", "20s");
}

#[test]
fn an_endless_line_is_a_protocol_fault() {
    blames_one_case("endless-line", "protocol", "20s");
}

#[test]
fn a_wrong_id_or_shape_is_a_protocol_fault() {
    for act in ["wrong-id", "wrong-shape", "missing-key"] {
        blames_one_case(act, "protocol", "20s");
    }
}

#[test]
fn flooding_stderr_is_harmless() {
    let ran = run_against("--act flood-stderr", "20s");
    assert_eq!((ran.code, ran.totals()), (0, json!({ "cases": 700, "pass": 700 })));
}

#[test]
fn a_death_that_no_case_repeats_is_the_engines_own() {
    let ran = run_against("--act die --at 100", "20s");
    assert_eq!((ran.code, ran.totals()), (1, json!({ "cases": 700, "pass": 700 })));
    let [finding] = ran.findings() else { panic!("{}", ran.stdout) };
    assert_eq!((&finding["id"], &finding["case"]), (&json!("engine:crash"), &Value::Null));
}

#[test]
fn slow_buffered_replies_are_no_timeout() {
    let engine = scripted("--act dawdle --on '' --buffered");
    let ran = Sandbox::counting_to(14).run(&["run", "cases.yaml", "--engine", &engine, "--timeout", "1s"]);
    assert_eq!((ran.code, ran.totals()), (0, json!({ "cases": 14, "pass": 14 })));
}

#[test]
fn many_deaths_lose_no_other_result() {
    let ran = run_against("--act die --on 77", "20s");
    assert_eq!((ran.code, ran.totals()), (1, json!({ "cases": 700, "pass": 693, "crash": 7 })));
}

#[test]
fn an_engine_that_always_dies_runs_out_of_restarts() {
    let cases = "  - { evaluate: '666' }\n".repeat(1200);
    let sandbox = Sandbox::new().with("cases.yaml", &format!("cases:\n{cases}"));
    let ran = sandbox.run(&["run", "cases.yaml", "--engine", &scripted("--act die"), "--jobs", "1"]);
    ran.refused("used up its restarts");
    assert_eq!(ran.totals(), json!({ "cases": 1000, "crash": 1000, "skipped": 200 }));
}

#[test]
fn an_engine_that_answers_nothing_blames_no_case() {
    let ran = run_against("--act hang --on ''", "300ms");
    ran.refused("flush stdout");
    assert_eq!(ran.totals(), json!({ "skipped": 700 }));
}

#[test]
fn declining_is_no_pass_and_declining_everything_is_no_run() {
    let ran = run_against("--act decline", "20s");
    assert_eq!((ran.code, ran.totals()), (0, json!({ "cases": 700, "pass": 699, "unsupported": 1 })));
    run_against("--act decline --on ''", "20s").refused("declined every case");
}

#[test]
fn an_engine_that_does_not_greet_gets_one_message() {
    for (script, cause) in [("hang", "flush stdout"), ("die", "out of cheese"), ("stray", "belongs on stderr")] {
        let ran = run_against(&format!("--act {script} --at 0"), "100ms");
        ran.refused(cause);
        assert_eq!(ran.stderr.matches("error:").count(), 1);
    }
    Sandbox::new().run(&["run", "--engine", "./no-such-engine"]).refused("cannot run `./no-such-engine`");
}

#[cfg(target_os = "linux")]
mod children {
    use super::*;
    use std::time::{Duration, Instant};

    fn eventually(what: &str, holds: impl Fn() -> bool) {
        let start = Instant::now();
        while !holds() {
            assert!(start.elapsed() < Duration::from_secs(20), "never: {what}");
            std::thread::sleep(Duration::from_millis(10));
        }
    }

    fn all_die(sandbox: &Sandbox) {
        let is_gone =
            |pid: &str| fs::read_to_string(format!("/proc/{pid}/stat")).map_or(true, |stat| stat.contains(") Z "));
        assert!(sandbox.read("pids").lines().count() >= 2);
        eventually("the engine and its child are gone", || sandbox.read("pids").lines().all(is_gone));
    }

    #[test]
    fn none_outlives_a_run() {
        let sandbox = Sandbox::counting_to(700);
        let ran = sandbox.run(&["run", "cases.yaml", "--engine", &scripted("--pids pids --act die")]);
        assert_eq!(ran.totals(), json!({ "cases": 700, "pass": 699, "crash": 1 }));
        all_die(&sandbox);
    }

    #[test]
    fn none_outlives_an_interrupt() {
        let sandbox = Sandbox::counting_to(700);
        let engine = scripted("--pids pids --act hang");
        let mut run = sandbox.command(&["run", "cases.yaml", "--engine", &engine, "--timeout", "50s"]);
        let run = run.stdout(std::process::Stdio::piped()).stderr(std::process::Stdio::piped()).spawn().unwrap();
        eventually("the engine starts", || fs::metadata(sandbox.path("pids")).is_ok_and(|file| file.len() > 0));
        Command::new("sh").args(["-c", &format!("kill -INT {}", run.id())]).status().unwrap();
        let output = run.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(String::from_utf8_lossy(&output.stderr).contains("interrupted"));
        all_die(&sandbox);
    }
}
