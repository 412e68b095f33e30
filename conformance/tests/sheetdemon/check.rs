//! `crossroll check`.

use super::*;
use crossroll::language::Language;
use crossroll::language::sheetdemon::SheetDemon;
use std::io::{Cursor, Write};

fn zipped(name: &str, content: &[u8]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    zip.start_file(name, zip::write::SimpleFileOptions::default()).unwrap();
    zip.write_all(content).unwrap();
    zip.finish().unwrap().into_inner()
}

#[test]
fn the_examples_merge_into_a_pack_that_checks_clean() {
    let (desk, clean) = (Desk::new(), ["0 errors and 0 warnings", "completeness: de 100%, en 100%"]);
    desk.expect("check EXAMPLES/river-ferry EXAMPLES/fog-charms --out all.sheetpack", 0, &clean);
    desk.expect("check all.sheetpack", 0, &clean);
    desk.expect("check all.sheetpack EXAMPLES/veterans/pack.json --merged all.json", 0, &["warning[DUPLICATE_ID]"]);
    assert_eq!(desk.read("all.json").unwrap()["pack"]["id"], "crossroll/river-ferry");
}

#[test]
fn a_mistake_has_its_code_pointer_and_line() {
    let text = example("river-ferry").replace("2d6 + wits", "2d6 + witz");
    let line = 1 + text.lines().position(|line| line.contains("witz")).unwrap();
    let phrases = ["error[UNKNOWN_REF]", "/rolls/0/expr", &format!("a.json:{line}:"), "did you mean `wits`?"];
    Desk::new().put("a.json", &text).expect("check a.json", 1, &phrases);
}

#[test]
fn a_failed_merge_points_into_its_supplement_and_writes_nothing() {
    let desk = Desk::new();
    desk.put("out.json", "1").put("again.json", example("fog-charms"));
    desk.expect("check EXAMPLES/river-ferry EXAMPLES/fog-charms again.json --out out.json", 1, &["--> again.json:"]);
    assert_eq!(desk.read("out.json").unwrap(), 1);
}

#[test]
fn a_supplement_alone_says_what_is_unchecked() {
    Desk::new().expect("check EXAMPLES/fog-charms", 0, &["give the base first"]);
    Desk::new().expect("check EXAMPLES/fog-charms --out a.json", 2, &["base"]);
}

#[test]
fn the_engine_version_is_a_parameter() {
    Desk::new().expect("check EXAMPLES/river-ferry --engine-version 2.0.0", 1, &["/engine", "needs SheetDemon ^1.0.0"]);
    Desk::new().expect("check EXAMPLES/river-ferry --engine-version 2", 2, &["MAJOR.MINOR.PATCH"]);
    Desk::new().put("a.yml", "functions: {}").expect("check a.yml --out b.json", 2, &["are for SheetDemon"]);
}

#[test]
fn what_cannot_be_opened_is_an_error_of_the_pack() {
    for (name, content, phrase) in [
        ("a.json", b"{\n\"sheets\": [],\n,}".to_vec(), "a.json:3:1"),
        ("pack.json", b"\xff".to_vec(), "not UTF-8"),
        ("a.sheetpack", zipped("pack.json", &vec![b' '; 2 << 20]), "error[LIMIT]: pack.json has more than 1 MiB"),
        ("a.zip", zipped("../a", b""), "`../a` leads out of the archive"),
        ("a.sheetpack", b"PK cut short".to_vec(), "cannot read the archive"),
        ("a.sheetpack", b"no zip".to_vec(), "error[SCHEMA]"),
    ] {
        let desk = Desk::new();
        desk.put(name, content).expect(&format!("check {name}"), 1, &[phrase]);
        desk.expect(&format!("check EXAMPLES/river-ferry {name}"), 1, &[phrase]);
    }
}

#[test]
fn the_assets_in_a_folder_are_verified_in_a_merge_too() {
    let desk = Desk::new();
    desk.put("fog/pack.json", example("fog-charms")).put("fog/assets/wisp.svg", "<svg/>");
    desk.expect("check EXAMPLES/river-ferry fog --out a.json", 1, &["/assets/wisp/sha256", "1 error"]);
    assert_eq!(desk.read("a.json"), None);
    desk.expect("check fog/pack.json", 0, &["not checked (1): files of assets"]);
}

#[test]
fn packs_are_told_by_their_content() {
    for (name, text, is_pack) in [
        ("a.json", r#"{"defaultLocale": "en"}"#, true),
        ("a.txt", "\u{feff}{\"schemaVersion\": 1}", true),
        ("pack.json", r#"{"manifest": {}, "schemaVersion": 1}"#, false),
        ("a.json", r#"{"cases": [{"pack": {"schemaVersion": 1}}]}"#, false),
        ("a.yml", "functions: {a: '\"sheets\"'}", false),
    ] {
        let desk = Desk::new();
        assert_eq!(SheetDemon::recognises(&desk.put(name, text).0.path().join(name)), is_pack, "{text}");
    }
}
