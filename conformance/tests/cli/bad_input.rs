use super::*;

#[test]
fn a_bad_case_is_named_by_file_and_line_and_the_rest_still_run() {
    for (entry, message) in [
        ("valeu: 1", "f.yaml:5: unknown key `valeu`"),
        ("total: 1", "f.yaml:5: `total` is no expectation of evaluate"),
        ("parse: '1'", "f.yaml:4: `evaluate` beside `parse`"),
        ("valueType: null", "f.yaml:5: `valueType` is empty"),
        ("fields: { a: { type: int } }", "f.yaml:5: `fields`: a: `type`: \"int\" is not a field type"),
        ("fields: { a: { type: integer, value: 1.5 } }", "must be a whole number"),
        ("character: { copies: [{ type: a, equiped: true }] }", "unknown key `equiped`"),
        ("rootTypes: { item: int }", "item, which is not in roots"),
    ] {
        let text =
            format!("cases:\n  - {{ evaluate: '2', value: 2 }}\n  - name: bad\n    evaluate: '1'\n    {entry}\n");
        let ran = Sandbox::new().with("f.yaml", &text).run(&["run", "f.yaml"]);
        ran.refused(message);
        assert_eq!(ran.totals(), json!({ "cases": 1, "pass": 1 }));
    }
}

#[test]
fn a_bad_file_is_named_even_inside_a_folder() {
    for (text, message) in [
        ("cases:\n  - evaluate: 1\n", "f.yaml:2: `evaluate` must be a string"),
        ("cases:\n  - evaluate: 'a\n", "f.yaml:"),
        ("specVersion: soon\ncases: []\n", "f.yaml:1: \"soon\" is not a spec version"),
        ("description: d\ncasez:\n  - { name: n, evaluate: '1' }\n", "f.yaml:2: unknown field `casez`"),
        ("cases:\n  - { evaluate: '1', value: 1, value: 2 }\n", "f.yaml:2: duplicate"),
    ] {
        let sandbox = Sandbox::counting_to(1).with("f.yaml", text);
        sandbox.run(&["run", "."]).refused(message);
    }
}

#[test]
fn running_nothing_is_an_error() {
    let sandbox = Sandbox::new().with("empty/notes.txt", "").with("other.json", "{}");
    sandbox.run(&["run", "empty"]).refused("no case was run");
    sandbox.run(&["run", "missing"]).refused("missing: ");
    sandbox.run(&["run", "other.json"]).refused("other.json: it has no `cases`");
    sandbox.run(&["run", "--name", "no such name"]).refused("no case was run");
    sandbox.run(&["run", "--rule", "no-such-rule"]).refused("no rule's ID contains");
}

#[test]
fn files_as_editors_save_them_read_like_clean_ones() {
    let yaml = "\u{feff}# note\r\ncases:\r\n\r\n  - evaluate: y + '='\r\n    roots: &r { y: n }\r\n    value: n=\r\n";
    let json = "\u{feff}{\n\t\"cases\": [\n\t\t{\"evaluate\": \"size('\\ud83d\\ude00\\/')\", \"value\": 2e0}\n\t]\n}";
    let recording = "\u{feff}{\"crossroll\":1,\"language\":\"ocf\",\"name\":\"e\",\"version\":\"1\"}\r\n\r\n\
        {\"case\":{\"check\":\"1\"},\"answer\":{\"type\":\"int\"}}";
    let sandbox = Sandbox::new().with("é dir/a.YML", yaml).with("é dir/b.json", json).with("é dir/c.jsonl", recording);
    let ran = sandbox.run(&["run", "é dir"]);
    assert_eq!((ran.code, ran.totals()), (0, json!({ "cases": 3, "pass": 3 })), "{}", ran.stderr);
}

#[test]
fn an_anchor_may_be_used_thousands_of_times_but_not_to_explode() {
    let uses = "  - { evaluate: a, roots: *r, value: 1 }\n".repeat(3000);
    let sandbox =
        Sandbox::new().with("many.yaml", &format!("cases:\n  - {{ evaluate: a, roots: &r {{ a: 1 }} }}\n{uses}"));
    assert_eq!(sandbox.run(&["run", "many.yaml"]).totals(), json!({ "cases": 3001, "pass": 3001 }));

    let deep = format!("cases:\n  - {{ evaluate: a, value: {} }}\n", "[".repeat(100_000));
    sandbox.with("deep.yaml", &deep).run(&["run", "deep.yaml"]).refused("deep.yaml:2");
}

#[test]
fn a_release_with_a_comment_is_refused_for_that() {
    let sandbox = Sandbox::new().with("core.json", "// Ours\n{\"manifest\": {\"id\": \"core\"}}");
    sandbox.plain(&["check", "core.json"]).refused("core.json:1: it is not JSON");
}

#[test]
fn a_result_that_cannot_be_written_is_an_error() {
    let sandbox = Sandbox::counting_to(1);
    sandbox.plain(&["run", "cases.yaml", "--json", "cases.yaml/result.json"]).refused("cannot write");
}
