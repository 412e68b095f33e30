use super::*;
use crossroll::language::ocf::Case;

fn validator(format: &str) -> impl Fn(&Value) -> Result<(), String> {
    let (mut compiler, mut schemas) = (boon::Compiler::new(), boon::Schemas::new());
    compiler
        .add_resource("urn:schema", serde_json::from_str(&Sandbox::new().plain(&["schema", format]).stdout).unwrap())
        .unwrap();
    let schema = compiler.compile("urn:schema", &mut schemas).unwrap();
    move |value| schemas.validate(value, schema).map_err(|error| format!("{value}: {error:#}"))
}

#[test]
fn what_we_write_fits_its_schema() {
    let sandbox = Sandbox::new();
    let engine = scripted("--rewrite ceil(=>round( --act throw --on 46341");
    let result = sandbox
        .run(&[
            "hunt",
            "--cases",
            "20000",
            "--seed",
            "1",
            "--engine",
            &engine,
            "--corpus",
            "corpus",
            "--write-known",
            "known",
        ])
        .json;
    validator("result")(&result).unwrap();
    validator("result")(&sandbox.run(&["run", "--engine", &engine]).json).unwrap();
    assert!(validator("certificate")(&result).is_err());
    validator("known")(&serde_json::from_str(&sandbox.read("known")).unwrap()).unwrap();
    let recording = validator("recording");
    for line in sandbox.plain(&["record", "corpus"]).stdout.lines() {
        recording(&serde_json::from_str(line).unwrap()).unwrap();
    }
    let fixture = validator("fixture");
    for (_, text) in crossroll_fixtures::of("ocf") {
        fixture(&crossroll::yaml::from_str(text).unwrap()).unwrap();
    }
}

#[test]
fn the_schema_and_the_reader_refuse_the_same_cases() {
    let protocol = validator("protocol");
    protocol(&json!({ "id": 1, "case": { "roll": "1", "faces": [] } })).unwrap();
    assert!(protocol(&json!({ "id": 1, "answer": { "total": "1" } })).is_err());
    for case in [
        json!({}),
        json!({ "parse": "1", "check": "1" }),
        json!({ "check": "1", "feilds": {} }),
        json!({ "check": "1", "fields": { "a": { "type": "int" } } }),
        json!({ "check": "1", "character": { "picks": [{ "type": "a", "equipped": true }] } }),
        json!({ "check": "1", "character": { "copies": [{}] } }),
    ] {
        assert!(protocol(&json!({ "id": 1, "case": case })).is_err() && serde_json::from_value::<Case>(case).is_err());
    }
}
