use super::*;

const ROUNDING: &str = "\
cases:
  - name: halves
    evaluate: 10 * round(2.5) + size('\u{200b}')
    value: 31
  - name: thirds
    evaluate: round(2 / 3)
    value: 1
  - name: untouched
    evaluate: floor(2.5)
    value: 2
";

#[test]
fn the_embedded_suite_passes_built_in_and_over_the_protocol() {
    let sandbox = Sandbox::new();
    let (direct, piped) = (sandbox.run(&["run"]), sandbox.run(&["run", "--engine", &serve("")]));
    assert_eq!((direct.code, piped.code), (0, 0), "{}{}", direct.stdout, direct.stderr);
    assert_eq!(direct.totals()["pass"], direct.totals()["cases"]);
    assert_eq!(direct.totals(), piped.totals());
}

#[test]
fn no_permitted_reading_fails_the_embedded_suite() {
    for reading in 1..=4 {
        let ran = Sandbox::new().run(&["run", "--engine", &serve(&format!("--reading all={reading}"))]);
        assert_eq!(ran.code, 0, "{}", ran.stdout);
        assert!(ran.totals()["unspecified"].as_u64() > Some(30));
    }
}

#[test]
fn a_failure_shows_its_place_formula_rule_and_diff() {
    let ran = Sandbox::new().with("f.yaml", ROUNDING).run(&[
        "run",
        "f.yaml",
        "--engine",
        &scripted("--rewrite round=>floor"),
    ]);
    assert_eq!((ran.code, ran.totals()), (1, json!({ "cases": 3, "pass": 1, "wrong": 2 })));
    for part in ["f.yaml:2 (halves)", r"size('\u{200b}')", "- expected value: 31", "+ actual   value: 21", "f.yaml:5"] {
        assert!(ran.stdout.contains(part), "{part} is not in {}", ran.stdout);
    }
    // The blame goes to the call that diverges, not to the sum or the size around it.
    assert!(ran.findings().iter().all(|finding| finding["rule"].as_str().unwrap().starts_with("ocf/function/round")));
}

#[test]
fn output_does_not_depend_on_jobs() {
    let engine = scripted("--rewrite +=>- --rewrite 7=>8 --act die --on 666");
    let sandbox = Sandbox::counting_to(2000);
    let fixtures = concat!(env!("CARGO_MANIFEST_DIR"), "/../fixtures/ocf");
    let [one, five] =
        ["1", "5"].map(|jobs| sandbox.run(&["run", "cases.yaml", fixtures, "--engine", &engine, "--jobs", jobs]));
    assert!(one.findings().len() > 3);
    assert_eq!((one.stdout, one.json), (five.stdout, five.json));
}

#[test]
fn several_engines_are_compared_with_each_other() {
    let (faulty, sound) = (scripted("--rewrite round=>floor"), serve(""));
    let ran = Sandbox::new()
        .with("f.yaml", ROUNDING)
        .run(&["run", "f.yaml", "--engine", &faulty, "--engine", &faulty, "--engine", &sound]);
    for line in [
        "scripted and scripted#2 agree on 3 of 3 cases",
        "scripted and crossroll agree on 1 of 3 cases",
        "scripted#2 gives the same answer",
        "crossroll gives the expected answer",
    ] {
        assert!(ran.stdout.contains(line), "{line} is not in {}", ran.stdout);
    }
}

#[test]
fn an_expectation_binds_on_an_open_point_except_in_a_folder_named_open() {
    let case = "cases:\n  - { parse: '5in[1]', print: '5 in [1]' }\n";
    let sandbox =
        Sandbox::new().with("suite/f.yaml", case).with("suite/open/f.yaml", case).with("open/mine/suite/f.yaml", case);
    assert_eq!(sandbox.run(&["run", "suite"]).totals(), json!({ "cases": 2, "wrong": 1, "unspecified": 1 }));
    assert_eq!(sandbox.run(&["run", "suite/open/f.yaml"]).code, 0);
    assert_eq!(sandbox.run(&["run", "open/mine/suite"]).code, 1);
}

#[test]
fn a_case_with_no_expectation_must_still_succeed() {
    let ran = Sandbox::new()
        .with("f.yaml", "cases:\n  - { evaluate: 1 / 0 }\n  - { evaluate: 1 / 2 }\n")
        .run(&["run", "f.yaml"]);
    assert_eq!(ran.totals(), json!({ "cases": 2, "pass": 1, "wrong": 1 }));
}

#[test]
fn printed_text_must_parse_back() {
    // Only the printed text has the spaces that this engine throws on.
    let sandbox = Sandbox::new().with("f.yaml", "cases:\n  - { parse: 1+2, print: 1 + 2 }\n");
    let ran = sandbox.run(&["run", "f.yaml", "--engine", &scripted("--act throw --on ' + '")]);
    assert_eq!(
        (ran.totals(), &ran.findings()[0]["case"]),
        (json!({ "cases": 1, "crash": 1 }), &json!({ "parse": "1 + 2" }))
    );
}

#[test]
fn an_engine_is_sent_only_what_it_declares() {
    let cases = "specVersion: 0.1.0\ncases:\n  - { parse: '666' }\n  - { evaluate: '1' }\n  - { evaluate: 'mapList([1], i)' }\n";
    let engine = scripted(r#"--act die --greeting '{"operations":["evaluate"],"specVersion":"0.1.0"}'"#);
    let ran = Sandbox::new().with("f.yaml", cases).run(&["run", "f.yaml", "--engine", &engine]);
    assert_eq!((ran.code, ran.totals()), (0, json!({ "cases": 3, "pass": 1, "unsupported": 2 })));
}

#[test]
fn filters_select_by_file_name_rule_and_spec_version() {
    let newer = "specVersion: 0.2.0\ncases:\n  - { name: newer, evaluate: '1' }\n";
    let sandbox = Sandbox::new().with("rounding.yaml", ROUNDING).with("newer.yaml", newer);
    for (flag, value, cases) in
        [("--file", "newer", 1), ("--name", "HALVES", 1), ("--rule", "function/round", 2), ("--spec-version", "0.1", 3)]
    {
        assert_eq!(
            sandbox.run(&["run", ".", flag, value]).totals(),
            json!({ "cases": cases, "pass": cases }),
            "{flag}"
        );
    }
}

#[test]
fn in_the_spec_package_only_the_formula_cases_are_run() {
    let sheet = "cases:\n  - { name: a sheet, character: {}, packs: [] }\n";
    let sandbox = Sandbox::new()
        .with("spec/package.json", "{}")
        .with("spec/tests/cases/formulas/a.yaml", ROUNDING)
        .with("spec/tests/cases/sheets/a.yaml", sheet)
        .with("spec/tests/cases/sheets/b.yaml", sheet);
    for path in ["spec", "spec/tests/cases"] {
        let ran = sandbox.run(&["run", path]);
        assert_eq!((ran.code, ran.totals()), (0, json!({ "cases": 3, "pass": 3 })));
        assert!(ran.stdout.contains("sheets: 2 files with no formula cases"), "{}", ran.stdout);
    }
}
