//! Input at and past the readers' limits.

use super::*;

const HEADER: &str = "{\"crossroll\":1,\"language\":\"ocf\",\"name\":\"e\"}\n";

#[test]
fn a_huge_file_is_refused_unread() {
    let sandbox = Sandbox::counting_to(1);
    for name in ["huge.json", "huge.jsonl"] {
        fs::File::create(sandbox.path(name)).unwrap().set_len((1 << 30) + 1).unwrap();
    }
    sandbox.plain(&["run", "huge.json"]).refused("at most 64 MiB");
    sandbox.plain(&["check", "huge.json"]).refused("at most 64 MiB");
    sandbox.plain(&["run", "huge.jsonl"]).refused("longer than 16 MiB");
    sandbox.plain(&["report", "huge.json"]).refused("at most 1024 MiB");
    sandbox.plain(&["run", "cases.yaml", "--known", "huge.json"]).refused("at most 1024 MiB");
}

#[cfg(unix)]
#[test]
fn a_stream_that_never_ends_is_refused() {
    for command in ["run", "check", "hunt"] {
        Sandbox::new().plain(&[command, "/dev/zero"]).refused("at most 64 MiB");
    }
}

#[cfg(unix)]
#[test]
fn a_stray_pipe_and_a_link_back_up_are_passed_over() {
    let sandbox = Sandbox::counting_to(2);
    assert!(Command::new("mkfifo").arg(sandbox.path("pipe.yaml")).status().unwrap().success());
    std::os::unix::fs::symlink(".", sandbox.path("again")).unwrap();
    let ran = sandbox.run(&["run", "."]);
    assert_eq!((ran.code, ran.totals()), (0, json!({ "cases": 2, "pass": 2 })));
}

#[test]
fn aliases_cannot_make_a_small_file_huge() {
    let levels = (1..12).map(|n| format!("      a{n}: &a{n} [{}]\n", format!("*a{},", n - 1).repeat(10)));
    let text = format!("cases:\n  - evaluate: a0\n    roots:\n      a0: &a0 [x]\n{}", levels.collect::<String>());
    Sandbox::new().with("f.yaml", &text).plain(&["run", "f.yaml"]).refused("once its aliases are expanded");
}

#[test]
fn unreadable_lines_beyond_a_thousand_are_counted() {
    let good = "{\"case\":{\"check\":\"1\"},\"answer\":{\"type\":\"int\"}}\n";
    let ran = Sandbox::new().with("r.jsonl", &[HEADER, &"{\n".repeat(20_000), good].concat()).run(&["run", "r.jsonl"]);
    let problems = ran.json["problems"].as_array().unwrap();
    assert_eq!((ran.code, problems.len(), ran.totals()), (2, 1001, json!({ "cases": 1, "pass": 1 })));
    assert_eq!(problems[1000], "r.jsonl: 19,000 more lines cannot be read");
}

#[test]
fn a_case_may_be_wide() {
    let map = |count: u32, value: Value| Value::from_iter((0..count).map(|n| (format!("k{n}"), value.clone())));
    let reversed = Value::from_iter((0..30_000).rev().map(|n| (format!("k{n}"), 1)));
    let int = |value: u32| json!({ "value": value, "valueType": "int" });
    let fields = map(30_000, json!({ "type": "integer", "value": 2 }));
    let lines = [
        json!({ "case": { "evaluate": "sumFields(f.value) + k29999", "fields": fields }, "answer": int(60_002) }),
        json!({ "case": { "evaluate": "r", "roots": { "r": map(30_000, json!(1)) } },
            "answer": { "value": reversed, "valueType": "object" } }),
        json!({ "case": { "evaluate": "k999", "roots": map(1000, json!(1)) }, "answer": int(1) }),
        json!({ "case": { "evaluate": "k999", "roots": map(1001, json!(1)) }, "answer": int(1) }),
    ];
    let text = HEADER.to_owned() + &lines.map(|line| format!("{line}\n")).concat();
    let ran = Sandbox::new().with("r.jsonl", &text).run(&["run", "r.jsonl"]);
    ran.refused("r.jsonl:5: `roots`: a case has at most 1000");
    assert_eq!(ran.totals(), json!({ "cases": 3, "pass": 3 }));
}
