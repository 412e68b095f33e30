use super::*;

fn edited(sandbox: &Sandbox, edit: impl Fn(&mut Value)) -> &'static str {
    let mut certificate: Value = serde_json::from_str(&sandbox.read("certificate.json")).unwrap();
    edit(&mut certificate);
    fs::write(sandbox.path("edited.json"), certificate.to_string()).unwrap();
    "edited.json"
}

#[test]
fn a_sound_engine_is_certified_and_only_its_true_certificate_verifies() {
    let (sandbox, engine) = (Sandbox::counting_to(3), serve("--reading all=1"));
    let issued = sandbox.plain(&["certify", "cases.yaml", "--engine", &engine, "--json", "certificate.json"]);
    assert!(issued.code == 0 && issued.stdout.contains("certified: nothing wrong"), "{}", issued.stdout);
    let verify = |file, engine: &str| sandbox.run(&["verify", file, "--engine", engine]);

    let planted = edited(&sandbox, |certificate| certificate["engines"][0]["source"] = "touch planted".into());
    let verified = verify(planted, &engine);
    assert_eq!((verified.code, verified.json["hunts"].as_array().unwrap().len()), (0, 2), "{}", verified.stdout);
    sandbox.run(&["verify", planted]).refused("give the engine's command");
    assert!(!sandbox.path("planted").exists());

    let forged = edited(&sandbox, |certificate| {
        certificate["totals"]["pass"] = certificate["totals"]["cases"].clone();
        certificate["certificate"]["engine"]["version"] = "9".into();
        certificate["certificate"]["suites"][1]["sha256"] = "00".into();
    });
    let refused = verify(forged, &engine);
    assert_eq!(refused.code, 1);
    for objection in ["the certificate has the totals", "the certificate has the greeting", "other fixtures"] {
        assert!(refused.stdout.contains(objection), "{}", refused.stdout);
    }

    let older =
        verify(edited(&sandbox, |certificate| certificate["certificate"]["generator"] = "0.0.1".into()), &engine);
    assert!(older.code == 0 && older.stdout.contains("another version of the generator"), "{}", older.stdout);
}

#[test]
fn a_fault_that_the_suite_misses_is_refused() {
    let (sandbox, engine) = (Sandbox::new(), scripted("--rewrite '46341 =>46340 '"));
    assert_eq!(sandbox.run(&["run", "--engine", &engine]).code, 0);
    let refused = sandbox.run(&["certify", "--engine", &engine]);
    assert_eq!((refused.code, &refused.json["certificate"]["passed"]), (1, &json!(false)));
}

#[test]
fn memorised_answers_are_refused() {
    let (sandbox, engine) = (Sandbox::new(), scripted("--memorised"));
    assert_eq!(sandbox.run(&["run", "--engine", &engine]).code, 0);
    assert_eq!(sandbox.run(&["certify", "--engine", &engine]).code, 1);
}

#[test]
fn a_partial_engine_sees_what_is_left() {
    let ran = Sandbox::new().run(&["certify", "--engine", &scripted(r#"--greeting '{"operations":["parse"]}'"#)]);
    assert_eq!((ran.code, ran.findings().len()), (1, 0));
    for line in ["syntax          100%", "dice            0.0%", "declined or not declared"] {
        assert!(ran.stdout.contains(line), "{}", ran.stdout);
    }
}

#[test]
fn an_exam_cannot_be_made_easier() {
    let sandbox = Sandbox::new();
    sandbox.run(&["certify", "--seed", "1"]).refused("--seed");
    sandbox.run(&["certify", "--known", "known.json"]).refused("--known");
    sandbox
        .run(&["certify", "--engine", &scripted(r#"--greeting '{"specVersion":"0.0.1"}'"#)])
        .refused("there are exams for");
    sandbox.plain(&["run", "--json", "result.json"]);
    sandbox.run(&["verify", "result.json"]).refused("no certificate");
}
