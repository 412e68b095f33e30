//! The SheetDemon engine through its public API. The harness's fixtures cover the rules one by one.

mod archives;
mod limits;
mod lint;
mod operations;

use crossroll_engine::sheetdemon::{Diagnostic, Engine, Rule, Settings};
use serde_json::Value;

fn engine() -> Engine<'static> {
    Engine::new(&Settings::DEFAULT)
}

fn read(path: &str) -> Vec<u8> {
    std::fs::read(format!("{}/../{path}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn example(name: &str) -> Value {
    serde_json::from_slice(&read(&format!("examples/sheetdemon/{name}/pack.json"))).unwrap()
}

/// Each diagnostic as its code and pointer.
fn brief(diagnostics: &[Diagnostic]) -> Vec<String> {
    diagnostics.iter().map(|diagnostic| format!("{} {}", diagnostic.code, diagnostic.pointer)).collect()
}

/// `pack` with `value` at `pointer`, whose last key may be new.
fn with(mut pack: Value, pointer: &str, value: Value) -> Value {
    let (parent, last) = pointer.rsplit_once('/').unwrap();
    match pack.pointer_mut(parent).unwrap() {
        Value::Array(items) => items[last.parse::<usize>().unwrap()] = value,
        object => object[last] = value,
    }
    pack
}

#[test]
fn the_page_of_inferred_rules_is_complete() {
    let page = String::from_utf8(read("docs/sheetdemon-inferred.md")).unwrap();
    for rule in Rule::catalogue() {
        let row = format!("| `{}` | {} |", rule.id.trim_start_matches("sheetdemon/"), rule.text.replace('|', "\\|"));
        assert_eq!(page.contains(&row), rule.is_open(), "{row}");
    }
}

#[test]
fn rule_ids_are_unique() {
    assert!(Rule::ALL.iter().all(|&rule| Rule::from_id(rule.info().id) == Some(rule)));
}
