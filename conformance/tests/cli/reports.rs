use super::*;

const HOSTILE: &str = "</script><img src=x>]]> ``` | & \u{1b}[2J\u{0}\u{ffff}";

/// An engine with a hostile name that gets a hostile formula, a whole decimal and the largest int wrong.
fn hostile_recording() -> Sandbox {
    let entry = |text: &str, answer| json!({ "case": { "evaluate": text }, "answer": answer });
    let lines = [
        json!({ "crossroll": 1, "language": "ocf", "name": HOSTILE, "version": HOSTILE }),
        entry(&format!("size('{HOSTILE}')"), json!({ "error": HOSTILE })),
        entry("0.5 - 0.5", json!({ "value": 0, "valueType": "int" })),
        entry("9007199254740990 + 1", json!({ "value": 9007199254740990u64, "valueType": "int" })),
    ];
    Sandbox::new().with("a.jsonl", &lines.map(|line| line.to_string()).join("\n"))
}

#[test]
fn text_stays_text_and_numbers_keep_their_kind_in_every_format() {
    let sandbox = hostile_recording();
    sandbox.plain(&["run", "a.jsonl", "--json", "a.json"]);
    let ran =
        sandbox.plain(&["report", "a.json", "--html", "html", "--junit", "xml", "--markdown", "md", "--badge", "svg"]);
    assert_eq!(ran.code, 1);
    let [html, xml, markdown] = ["html", "xml", "md"].map(|file| sandbox.read(file));
    for text in [&ran.stdout, &html, &xml, &markdown] {
        assert!(text.contains("value: 0.0") && text.contains("value: 9007199254740991"), "{text}");
        assert!(!text.contains(['\u{1b}', '\0', '\u{ffff}']));
    }
    assert_eq!((html.matches("</script>").count(), html.matches("<img").count()), (1, 0));
    assert!(markdown.contains(r"| ```` </script><img src=x>]]> ``` \| &"), "{markdown}");

    let junit = roxmltree::Document::parse(&xml).unwrap();
    let count = |tag| junit.descendants().filter(|node| node.has_tag_name(tag)).count().to_string();
    assert_eq!(
        [count("testcase"), count("failure")],
        ["tests", "failures"].map(|name| junit.root_element().attribute(name).unwrap())
    );
    assert!(
        junit.descendants().any(|node| node.text().is_some_and(|text| text.contains("size('</script><img src=x>]]>")))
    );
    assert!(
        roxmltree::Document::parse(&sandbox.read("svg"))
            .unwrap()
            .root_element()
            .attribute("aria-label")
            .unwrap()
            .ends_with("failing, 0.0%")
    );
}

#[cfg(unix)]
#[test]
fn the_command_of_a_finding_shows_it_again() {
    let sandbox =
        Sandbox::new().with("a.yaml", r#"cases: [{ evaluate: "size('$(touch planted) \u202e')", value: 18 }]"#);
    let found = sandbox.run(&["run", "a.yaml", "--engine", &scripted("--rewrite touch=>"), "--markdown", "md"]);
    let markdown = sandbox.read("md");
    let command = markdown.lines().find_map(|line| line.strip_prefix("crossroll")).unwrap();
    let shell = Command::new("sh")
        .args(["-c", &format!("\"$0\"{command}"), CROSSROLL])
        .current_dir(sandbox.path(""))
        .output()
        .unwrap();
    assert!(String::from_utf8(shell.stdout).unwrap().contains(&found.ids()[0]), "{command}");
    assert!(!sandbox.path("planted").exists());
}

#[test]
fn two_results_are_compared() {
    let sandbox = Sandbox::new().with(
        "a.yaml",
        "cases: [{evaluate: ceil(0.1), value: 1}, {evaluate: abs(-1), value: 1}, {evaluate: trunc(0.9), value: 0}]",
    );
    for (file, fault) in [("old.json", "ceil(=>round("), ("new.json", "trunc(=>round(")] {
        sandbox.plain(&[
            "run",
            "a.yaml",
            "--json",
            file,
            "--engine",
            &scripted(&format!("--rewrite abs(=>min( --rewrite {fault}")),
        ]);
    }
    let ran = sandbox.run(&["report", "new.json", "--baseline", "old.json"]);
    let changes: Vec<_> = ran
        .findings()
        .iter()
        .chain(ran.json["fixed"].as_array().unwrap())
        .map(|finding| json!([finding["rule"], finding["change"]]))
        .collect();
    assert_eq!(
        json!(changes),
        json!([["ocf/function/trunc", "new"], ["ocf/function/abs", "unchanged"], ["ocf/function/ceil", "fixed"]])
    );
    assert!(ran.stdout.contains("1 new, 1 fixed, 1 unchanged"));
    assert_eq!(sandbox.run(&["report", "new.json", "old.json"]).json["engines"][1]["name"], "scripted#2");
}

#[test]
fn a_result_that_cannot_be_read_is_named() {
    let sandbox = Sandbox::new().with("later.json", r#"{"crossroll":2}"#).with("cut.json", r#"{"crossroll":1,"tot"#);
    sandbox.run(&["report", "later.json"]).refused("later.json: it is in format 2");
    sandbox.run(&["report", "cut.json"]).refused("cannot read the result cut.json");
}

#[test]
fn coverage_names_the_rules_that_a_suite_misses() {
    let ran = Sandbox::new().with("a.yaml", "cases: [{evaluate: 1 / 0, error: division-by-zero}]").run(&[
        "run",
        "a.yaml",
        "--coverage",
    ]);
    assert!(
        ran.stdout.contains("ocf/operator/add 0 cases") && !ran.stdout.contains("ocf/operator/divide"),
        "{}",
        ran.stdout
    );
    assert_eq!(ran.json["coverage"]["ocf/error/division-by-zero"], json!({ "cases": 1, "refused": 1 }));
}
