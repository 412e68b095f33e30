use super::*;

const CASES: &str = "\
cases:
  - { evaluate: \"\\u2028😀\", value: \"\\u2028😀\" }
  - { evaluate: boom }
  - { parse: '1' }
";

/// Fills in the starter's `evaluate` with one that echoes its text, or throws.
fn starter_works(kind: &str, file: &str, command: &str, blank: &str, filled: &str) {
    let starter = Sandbox::new().plain(&["adapter", kind]).stdout;
    let sandbox = Sandbox::new().with("f.yaml", CASES).with(file, &starter);
    sandbox.run(&["run", "f.yaml", "--engine", command]).refused("declined every case");
    let ran = sandbox.with(file, &starter.replace(blank, filled)).run(&["run", "f.yaml", "--engine", command]);
    assert_eq!(ran.totals(), json!({ "cases": 3, "pass": 1, "crash": 1, "unsupported": 1 }));
}

#[test]
#[ignore = "needs Node"]
fn the_node_starter_speaks_the_protocol() {
    let filled =
        "const operations = { evaluate: (text) => ({ value: text === 'boom' ? nope : text, valueType: 'string' }),";
    starter_works("node", "a.mjs", "node a.mjs", "const operations = {", filled);
}

#[test]
#[ignore = "needs Python"]
fn the_python_starter_speaks_the_protocol() {
    let filled = r#""evaluate": lambda text, case: print(1) or {"value": nope if text == "boom" else text, "valueType": "string"},"#;
    starter_works("python", "a.py", "python3 a.py", r#"# "evaluate": lambda text, case: ...,"#, filled);
}

#[test]
#[ignore = "needs Node"]
fn the_opencharacter_adapter_builds_contexts_as_the_format_says() {
    // It has that engine's interface, but its formulas are JavaScript that reads the context `c`.
    let module = "export const formula = {
        parse: (text) => ({ ok: true, value: text }),
        evaluate: (text, c) => ({ ok: true, value: { kind: 'any', value: eval(text) } }),
        toData: ({ value }) => value,
        roundDecimal: (n) => Number(n.toFixed(6)),
    };";
    let cases = "cases:
  - { evaluate: c.field('w').value, fields: { w: { type: decimal, value: 0.1234567 } }, value: 0.123457 }
  - { evaluate: String(c.field('constructor')), fields: {}, value: undefined }
  - { evaluate: 'c.character.copies()[0].quantity', character: { copies: [{ type: a }] }, value: 1 }
  - { evaluate: typeof c.character.grants, activation: true, value: undefined }
  - { evaluate: typeof c.character, character: false, value: undefined }";
    let sandbox = Sandbox::new().with("my engine's/index.mjs", module).with("f.yaml", cases);
    sandbox.plain(&["adapter", "opencharacter", "--module", "my engine's/index.mjs", "--out", "tools/a.mjs"]);
    assert_eq!(
        sandbox.run(&["run", "f.yaml", "--engine", "node tools/a.mjs"]).totals(),
        json!({ "cases": 5, "pass": 5 })
    );
}

#[test]
#[ignore = "needs Node"]
fn a_negative_zero_reaches_us_through_node() {
    let filled = "const operations = { evaluate: () => ({ value: -0, valueType: 'decimal' }),";
    let starter = Sandbox::new().plain(&["adapter", "node"]).stdout.replace("const operations = {", filled);
    let ran = Sandbox::new().with("a.mjs", &starter).run(&["eval", "-0.0", "--engine", "node a.mjs"]);
    assert_eq!(ran.findings()[0]["rule"], "ocf/decimal/no-negative-zero");
}

#[test]
fn an_adapter_is_never_written_over_a_file() {
    let sandbox = Sandbox::new().with("a.py", "my edits");
    sandbox.plain(&["adapter", "python", "--out", "a.py"]).refused("a.py exists");
    sandbox.plain(&["adapter", "opencharacter", "--module", "./missing.js"]).refused("is no file");
}
